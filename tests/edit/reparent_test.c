#include "keybone/rig/pose.h"
#include "support/program.h"
#include "support/script.h"

static double largest_move(const Rig *before, const Rig *after)
{
    Pose *poses[] = {pose_create(before), pose_create(after)};
    double largest = 0;
    for (size_t i = 0; i < before->bone_count; i++) {
        Point corners[2][CORNER_COUNT];
        pose_cube(poses[0], i, 0, corners[0]);
        pose_cube(poses[1], (size_t)(rig_find_bone(after, before->bones[i].name) - after->bones), 0,
                  corners[1]);
        for (size_t k = 0; k < (size_t)CORNER_COUNT * AXIS_COUNT; k++)
            largest = fmax(largest, (double)fabsf(corners[0][k / 3].axis[k % 3] -
                                                  corners[1][k / 3].axis[k % 3]));
    }
    pose_free(poses[0]);
    pose_free(poses[1]);
    return largest;
}

static const char *random_vector(size_t range)
{
    const size_t parts[] = {random_below(range), random_below(range), random_below(range)};
    return formatted("[%zu,%zu,%zu]", parts[0] * 15, parts[1] * 15, parts[2] * 15);
}

TEST(any_new_parent_keeps_the_rest_pose)
{
    static const char *const bones[] = {"'name':'a'", "'name':'b','parent':'a'",
                                        "'name':'c','parent':'b'", "'name':'d'",
                                        "'name':'e','parent':'d'"};
    static const char *const moves[] = {"b e", "b none", "c a", "d c", "a e"};
    for (size_t round = 0; round < 30; round++) {
        Buffer list = {0};
        for (size_t i = 0; i < COUNT_OF(bones); i++)
            buffer_add_listed(&list, ",",
                              formatted("{%s,'pivot':%s,'rotation':%s,'cubes':[{'origin':%s,'size':"
                                        "[1,2,3],'rotation':[9,0,0]%s}]}",
                                        bones[i], random_vector(3), random_vector(24),
                                        random_vector(2), i % 2 ? ",'pivot':[1,1,1]" : ""));
        const char *text = geometry_file("geometry.g", kept(&list));
        put_file("g.geo.json", text);
        const Run run =
            keybone(formatted("run g.geo.json -c 'reparent %s'", moves[round % COUNT_OF(moves)]));
        expect(!text_equal(run.out, text));
        expect_near(largest_move(rig_in(text, "geometry.g"), rig_in(run.out, "geometry.g")), 0,
                    0.001);
    }
}

TEST(without_turned_parents_only_the_parent_changes_and_it_can_be_undone)
{
    const char *text =
        geometry_file("geometry.g", "{'name':'a','pivot':[1,2,3]},{'name':'b'},{'name':'c', /* "
                                    "mine */ 'parent':'a','pivot':[0.10,5,0],'rotation':[5,0,0]}");
    put_file("g.geo.json", text);
    put_file("g.json", file_of_bones("'c':{'rotation':[1,0,0]}"));
    expect_equal(keybone("run g.json -i -c 'reparent c b; undo'").status, 0);
    expect_text(get_file("g.geo.json"), text);
    expect_contains(keybone("run g.json -i -c 'reparent c b; reparent b c'").err,
                    "'b' cannot hang from 'c'");
    expect_text(get_file("g.geo.json"), text);
    expect_equal(keybone("run g.json -i -c 'reparent c b'").status, 0);
    expect_text(get_file("g.geo.json"), replaced(text, "\"parent\":\"a\"", "\"parent\":\"b\""));
    expect_contains(keybone("run g.json --rig player -c 'reparent head root'").err, "built-in");
}

TEST(locators_move_with_a_bone_that_leaves_a_turned_parent)
{
    put_file("g.geo.json",
             geometry_file("geometry.g",
                           "{'name':'a','rotation':[0,90,0]},{'name':'b','parent':'a','pivot':[1,0,"
                           "0],'locators':{'p':[2,0,0],'q':{'offset':[1,5,0]}}}"));
    const char *text = keybone("run g.geo.json -c 'reparent b none'").out;
    expect_contains(text,
                    quoted("'pivot':[0,0,-1],'locators':{'p':[1,0,-1],'q':{'offset':[0,5,-1]}}"));
}

TEST(a_rig_takes_its_script_however_that_is_spelled)
{
    static const char *const scripts[] = {
        "# why\nreparent b a\n", "# why\rreparent b a\r",    "\r\nreparent b a\r\n",
        "; \"reparent\" b a",    "\xEF\xBB\xBFreparent b a", "pair a b; reparent b a",
    };
    put_file("g.geo.json", geometry_file("geometry.g", "{'name':'a'},{'name':'b'}"));
    EACH_ROW (i, scripts) {
        put_file("script", scripts[i]);
        expect_contains(keybone("run g.geo.json -f script").out, "\"parent\"");
    }
    const Run other = keybone("run g.geo.json -c 'new reparent # reparent'");
    expect_equal(other.status, 2);
    expect_contains(other.err, "not an animation file");
}
