/* Copying whole clips between files, targets and formats. */
#include "support/program.h"

#include "keybone/base/file.h"

#define FILE_OF(clips) "{'animations': {" clips "}}"
#define HOP                                                                                        \
    "{'loop': true, 'animation_length': 2, 'anim_time_update': 'q.life_time', 'blend_weight': "    \
    "0.5, "                                                                                        \
    "'bones': {'body': {'rotation': {'0.0': [0, 0, 0], '1.0': [10, 20, 30]}, "                     \
    "'position': ['q.anim_time * 4', 2, 3], 'relative_to': {'rotation': 'entity'}}}, "             \
    "'sound_effects': {'0.5': [{'effect': 'thud'}, {'effect': 'squeak'}]}, "                       \
    "'particle_effects': {'1.5': {'effect': 'dust', 'locator': 'toe', 'bind_to_actor': false, "    \
    "'pre_effect_script': 'v.size = 2;'}}, 'timeline': {'0.25': ['v.a = 1;', '/say hop']}}"
#define PROJECT(version, uuid, clips)                                                              \
    "{'meta': {'format_version': '" version "', 'model_format': 'free'}, 'elements': [], "         \
    "'groups': [{'name': 'body', 'uuid': '" uuid "'}], "                                           \
    "'outliner': [{'name': 'body', 'uuid': '" uuid "', 'children': []}], 'animations': [" clips    \
    "]}"
#define FIRST_UUID "11111111-1111-4111-8111-111111111111"
#define SECOND_UUID "22222222-2222-4222-8222-222222222222"
#define NOD                                                                                        \
    "{'uuid': 'n', 'name': 'nod', 'loop': 'hold', 'length': 1, 'markers': [{'time': 0.5}], "       \
    "'animators': {'" FIRST_UUID "': {'name': 'body', 'type': 'bone', 'keyframes': ["              \
    "{'channel': 'rotation', 'time': 0, 'color': 3, 'data_points': [{'x': 0, 'y': 0, 'z': 0}]}, "  \
    "{'channel': 'rotation', 'time': 1, 'data_points': [{'x': 10, 'y': 20, 'z': 30}]}]}}}"

static const char *pose_of(const char *file, const char *clip)
{
    return keybone(formatted("sample %s --clip %s --time 0.5 --json", file, clip)).out;
}

TEST(the_text_comes_whole_with_the_other_files_indentation)
{
    put_file("from.json", quoted("{\n\t'animations': {\n\t\t'animation.a.sit': {}, // of sit\n"
                                 "\t\t// above\n\t\t'animation.a.hop': {\n"
                                 "\t\t\t'loop': true, // inside\n\t\t\t'mod:tag': {\n"
                                 "\t\t\t\t'text': 'a\n\tb'\n\t\t\t}\n\t\t} /* after */\n\t}\n}\n"));
    put_file("to.json",
             quoted("{\r\n  'animations': {\r\n    'animation.b.c': {}\r\n  }\r\n}\r\n"));
    const Run run = keybone("run from.json --clip *hop -c 'copy-clip to.json'");
    expect_text(run.out, get_file("from.json"));
    expect_text(get_file("to.json"),
                quoted("{\r\n  'animations': {\r\n    'animation.b.c': {},\r\n    // above\r\n"
                       "    /* after */\r\n    'animation.a.hop': {\r\n"
                       "      'loop': true, // inside\r\n      'mod:tag': {\r\n"
                       "        'text': 'a\n\tb'\r\n      }\r\n    }\r\n  }\r\n}\r\n"));
}

TEST(a_clash_is_refused_unless_forced)
{
    put_file("from.json", quoted(FILE_OF("'animation.a.hop': " HOP)));
    put_file("to.json", quoted(FILE_OF("'animation.a.hop': {}")));
    expect_failure(keybone("run from.json -c 'copy-clip to.json'"), 1, "copy-clip! replaces it");
    expect_failure(keybone("run from.json -c 'copy-clip ./from.json'"), 1, "needs a name");
    expect_equal(keybone("run from.json -c 'copy-clip! to.json'").status, 0);
    expect_text(get_file("to.json"), get_file("from.json"));
}

TEST(a_new_file_is_made_only_if_the_script_keeps_the_copy)
{
    static const char *const scripts[] = {
        "'copy-clip new.json; undo'", "'copy-clip new.json; bogus'", "'copy-clip new.json; quit!'",
        "'copy-clip new.json' --dry-run"};
    put_file("from.json", quoted(FILE_OF("'animation.a.hop': " HOP)));
    EACH_ROW (i, scripts) {
        keybone(formatted("run from.json -c %s", scripts[i]));
        expect(!file_exists("new.json"));
    }
    keybone(
        "run from.json -o out.json -c 'copy-clip new.json; copy-clip ./new.json animation.a.two'");
    expect_equal(occurrences(get_file("new.json"), quoted(HOP)), 2);
    expect_text(get_file("out.json"), get_file("from.json"));
}

TEST(files_are_joined_and_split)
{
    put_file("a.json", quoted(FILE_OF("'animation.a.hop': " HOP ", 'animation.a.sit': {}")));
    put_file("b.json", quoted(FILE_OF("'animation.b.hop': " HOP)));
    keybone("run a.json b.json --each *hop -c 'copy-clip hops.json; delete-clip' -i");
    expect_equal(occurrences(get_file("hops.json"), quoted(HOP)), 2);
    expect_text(get_file("a.json"), quoted(FILE_OF("'animation.a.sit': {}")));
    expect_lacks(get_file("b.json"), "hop");
}

TEST(a_clip_is_converted_for_the_other_files_target)
{
    put_file("punchy_moves/a.json",
             quoted(FILE_OF("'Wave': {'bones': {'right_arm': {'rotation': {'0.0': [0, 0, 0], "
                            "'1.0': {'post': [80, 0, 0], 'easing': 'easeInQuad'}}}}}, "
                            "'other': {}")));
    put_file("rp/manifest.json", quoted("{'format_version': 2, 'header': {}, 'modules': []}"));
    const Run run = keybone("run punchy_moves/a.json -c 'copy-clip rp/me.json'");
    expect_contains(run.err, "converted from moves to bedrock");
    expect_contains(run.err, "named 'animation.me.wave'");
    expect_lacks(get_file("rp/me.json"), "easing");
    expect_lacks(get_file("rp/me.json"), "other");
    const char *rotation = strstr(pose_of("rp/me.json", "*wave"), "\"rotation\":[");
    require(rotation, "the copy has no pose");
    expect_near(strtod(strchr(rotation, '[') + 1, NULL), 80 * 0.5 * 0.5, 0.1);
}

TEST(a_clip_goes_into_a_project_and_back_with_all_its_members)
{
    put_file("from.json", quoted(FILE_OF("'animation.a.hop': " HOP)));
    put_file("m.bbmodel", quoted(PROJECT("5.0", FIRST_UUID, "")));
    expect_equal(keybone("run from.json -c 'copy-clip m.bbmodel'").status, 0);
    const char *project = get_file("m.bbmodel");
    expect_contains(project, quoted("'animators': {'" FIRST_UUID "'"));
    /* Version 5 has the other sign on X and Y of a rotation. */
    expect_contains(project, "-20");
    expect_contains(pose_of("m.bbmodel", "*hop"),
                    quoted("'position':[2,2,3],'rotation':[5,10,15]"));

    expect_equal(keybone("run m.bbmodel -c 'copy-clip back.json'").status, 0);
    static const char *const members[] = {"'loop': true",
                                          "'animation_length': 2",
                                          "'q.life_time'",
                                          "'0.5'",
                                          "'entity'",
                                          "'thud'",
                                          "'squeak'",
                                          "'locator': 'toe'",
                                          "'v.size = 2;'",
                                          "'bind_to_actor': false",
                                          "['v.a = 1;', '/say hop']"};
    EACH_ROW (i, members)
        expect_contains(get_file("back.json"), quoted(members[i]));
    expect_text(pose_of("back.json", "*hop"), pose_of("from.json", "*hop"));

    expect_equal(keybone("run from.json -c 'copy-clip! m.bbmodel'").status, 0);
    expect_text(get_file("m.bbmodel"), project);
}

TEST(between_projects_a_clip_keeps_its_markers_and_takes_the_new_signs_and_groups)
{
    put_file("old.bbmodel", quoted(PROJECT("4.10", FIRST_UUID, NOD)));
    put_file("new.bbmodel", quoted(PROJECT("5.0", SECOND_UUID, "")));
    expect_equal(keybone("run old.bbmodel -c 'copy-clip new.bbmodel'").status, 0);
    const char *copy = get_file("new.bbmodel");
    expect_contains(copy, quoted("'markers': [{'time': 0.5}]"));
    expect_contains(copy, quoted("'color': 3"));
    expect_contains(copy, quoted("{'x': -10, 'y': -20, 'z': 30}"));
    expect_lacks(copy, FIRST_UUID);
}

TEST(a_project_is_never_made_and_says_which_bones_it_lacks)
{
    put_file("from.json", quoted(FILE_OF("'animation.a.b': {'bones': {'fin': {'scale': 2}}}")));
    put_file("m.bbmodel", quoted(PROJECT("5.0", FIRST_UUID, "")));
    expect_failure(keybone("run from.json -c 'copy-clip no.bbmodel'"), 2, "no project there");
    expect_contains(keybone("run from.json -c 'copy-clip m.bbmodel'").err,
                    "retarget-from RIG pairs them: fin");
}

TEST(a_paste_of_a_whole_clip_says_what_it_leaves_behind)
{
    put_file("a.json", quoted(FILE_OF("'animation.a.hop': " HOP)));
    expect_contains(keybone("run a.json -c 'copy; new animation.a.b; paste'").err,
                    "left behind the clip's loop, length, sound_effects, particle_effects, "
                    "timeline, anim_time_update and blend_weight; copy-clip");
    expect_lacks(keybone("run a.json -c 'select body; copy; new animation.a.b; paste'").err,
                 "left behind");
}
