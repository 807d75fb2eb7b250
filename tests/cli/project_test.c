/* Project files: what they state, how they combine, their faults, and writing to them. */
#include "keybone/base/file.h"
#include "keybone/base/image.h"
#include "support/program.h"

#define PATHS(entries) "{'version': 1, 'paths': [" entries "]}"
#define GEOMETRY(id, bone)                                                                         \
    "{'description': {'identifier': 'geometry." id "'}, 'bones': [{'name': 'hull', 'cubes': "      \
    "[{'origin': [0, 0, 0], 'size': [4, 4, 4], 'uv': [0, 0]}]}, {'name': '" bone "'}]}"
#define NEWT "p/clips/newt.json"
#define WORLD "sample " NEWT " --time 0 --world"

static void put_project(const char *text)
{
    put_file("p/.keybone.json", quoted(text));
}

static void put_image(const char *path, Colour colour)
{
    Buffer png = {0};
    Error error;
    require(image_add_png(&(Image){1, 1, &colour}, &png, &error) &&
                file_write(path, png.data, png.length, &error),
            "%s", error.message);
    buffer_free(&png);
}

/* The clip loops with a jump, which is the finding loop-seam. */
static void put_files(void)
{
    const char *clips = quoted("{'format_version': '1.8.0', 'animations': {'animation.a': "
                               "{'loop': true, 'animation_length': 1, 'bones': {'hull': "
                               "{'rotation': {'0.0': [0, 0, 0], '1.0': [40, 0, 0]}}}}}}");
    put_file(NEWT, clips);
    put_file("p/old/yak.json", clips);
    put_file("p/art/one.json", quoted("{'minecraft:geometry': [" GEOMETRY("one", "crest") "]}"));
    put_file("p/art/two.json", quoted("{'minecraft:geometry': [" GEOMETRY("a", "fin") ", " GEOMETRY(
                                   "b", "horn") "]}"));
    put_image("p/art/red.png", (Colour){255, 0, 0, 255});
    put_image("p/art/blue.png", (Colour){0, 0, 255, 255});
}

TEST(flags_beat_the_nearer_file_which_beats_later_and_earlier_entries)
{
    put_files();
    put_project(
        PATHS("{'match': '**', 'target': 'moves'}, {'match': 'clips/*', 'target': 'tacz'}"));
    expect_contains(keybone("list p").out, "newt.json (tacz)");
    expect_contains(keybone("list p").out, "yak.json (moves)");
    put_file("p/clips/.keybone.json", quoted(PATHS("{'match': 'newt.json', 'target': 'pal'}")));
    expect_contains(keybone("list " NEWT).out, "(pal)");
    expect_contains(keybone("list " NEWT " --target geckolib").out, "(geckolib)");
    put_file("p/clips/.keybone.json", quoted(PATHS("{'match': '*', 'target': null}")));
    expect_contains(keybone("list " NEWT).out, "(bedrock)");
}

TEST(the_stated_rig_and_geometry_are_used_unless_a_flag_gives_others)
{
    put_files();
    put_project(PATHS("{'match': '**', 'rig': 'art/two.json', 'geometry': 'geometry.b'}"));
    expect_contains(keybone(WORLD).out, "horn");
    expect_contains(keybone(WORLD " --geometry geometry.a").out, "fin");
    expect_contains(keybone(WORLD " --rig p/art/one.json").out, "crest");
    put_project(PATHS("{'match': '**', 'rig': 'art/two.json', 'geometry': 'geometry.b'},"
                      "{'match': '**', 'rig': 'art/one.json'}"));
    expect_contains(keybone(WORLD).out, "crest");
}

TEST(the_stated_texture_paints_as_the_flag_would)
{
    put_files();
    const char *render = "render " NEWT " --rig p/art/one.json --style blocks --flat";
    const Run red = keybone(formatted("%s --texture p/art/red.png", render));
    const Run blue = keybone(formatted("%s --texture p/art/blue.png", render));
    expect(!text_equal(red.out, blue.out));
    put_project(PATHS("{'match': '**', 'texture': 'art/red.png'}"));
    expect_text(keybone(render).out, red.out);
    expect_text(keybone(formatted("%s --texture p/art/blue.png", render)).out, blue.out);
}

TEST(ignored_rules_and_excluded_files_are_left_out)
{
    put_files();
    put_project(PATHS("{'match': 'clips', 'ignore': 'loop-seam'}"));
    expect_lacks(keybone("check p").out, "newt.json");
    expect_contains(keybone("check p").out, "yak.json");
    expect_lacks(keybone("run " NEWT " -c check").err, "loop-seam");
    put_project(PATHS("{'match': 'old/**', 'exclude': true}"));
    expect_lacks(keybone("check p").out, "yak.json");
    expect_lacks(keybone("list p").out, "yak.json");
    expect_contains(keybone("list p/old").err, "excludes all of it");
    expect_contains(keybone("check p/old/yak.json").out, "loop-seam");
}

TEST(it_is_taken_as_people_type_it)
{
    static const char *const rows[] = {
        "\xEF\xBB\xBF// rigs\r\n{'paths': [{'match': './clips/', 'rig': './art/one.json',},],}\r\n",
        PATHS("{'match': 'clips\\\\newt.json', 'rig': 'art\\\\one.json'}"),
        PATHS("{'match': '.\\clips\\newt.json', 'rig': 'old\\..\\art\\one.json'}"),
        PATHS("{'match': 'clips\\', 'rig': 'art/one.json'}"),
        PATHS("{'match': ['x', '/Clips/*.JSON'], 'rig': 'art/one.json', 'comment': 'why'}"),
    };
    put_files();
    EACH_ROW (i, rows) {
        put_project(rows[i]);
        const Run run = keybone(WORLD);
        expect_contains(run.out, "crest");
        expect_text(run.err, "");
    }
}

TEST(a_fault_is_reported_once_with_its_place)
{
    static const struct {
        const char *text, *message;
    } rows[] = {
        {"{'paths': [\n}", "p/.keybone.json:2:1: "},
        {"{'version': 2, 'paths': 7}", ":1:13: version 2 needs a newer Keybone"},
        {"[]", ":1:1: a project file is an object"},
        {PATHS("\n{'target': 'pal'}"), ":2:1: this entry has no 'match'"},
        {PATHS("\n{'match': '../*'}"), ":2:11: 'match' reaches only"},
        {PATHS("\n{'match': 'x', 'target': 'gecko'}"), ":2:26: there is no target 'gecko'"},
        {PATHS("\n{'match': 'x', 'ignore': ['loop-seem']}"), ":2:27: there is no rule 'loop-seem'"},
        {PATHS("\n{'match': 'x', 'exclude': 'old'}"), ":2:27: 'exclude' is true or false"},
        {PATHS("\n{'match': '**', 'rig': 'a.json'}"), ":2:24: the rig cannot be used: there is no"},
        {PATHS("\n{'match': '**', 'texture': 'a.png'}"), ":2:28: the texture cannot be used"},
        {PATHS("\n{'match': '**', 'rig': 'art/two.json', 'geometry': 'c'}"), ":2:52: the rig"},
    };
    put_files();
    EACH_ROW (i, rows) {
        put_project(rows[i].text);
        const Run run = keybone("check p");
        expect_failure(run, 2, rows[i].message);
        expect_equal(occurrences(run.err, ".keybone.json:"), 1);
        expect_failure(keybone(WORLD), 2, rows[i].message);
    }
    expect_equal(keybone(WORLD " --rig player").status, 0);
}

TEST(a_mistyped_member_is_one_warning)
{
    put_files();
    put_project(PATHS("\n{'match': '**', 'traget': 'pal'}"));
    const Run run = keybone("list p");
    expect_equal(run.status, 0);
    expect_text(
        run.err,
        "p/.keybone.json:2:17: warning: 'traget' means nothing here; did you mean 'target'?\n");
}

TEST(remember_starts_a_file_at_the_root_and_adds_to_one_entry)
{
    put_files();
    put_file("p/.git/HEAD", "");
    const Run run = keybone("run " NEWT " -i -c 'rig p/art/two.json geometry.b; remember; "
                            "texture p/art/red.png; target pal; remember'");
    expect_contains(run.err, "p/.keybone.json gets the texture and target");
    expect_text(get_file("p/.keybone.json"),
                quoted("{\n  'version': 1,\n  'paths': [\n    {'match': 'clips/newt.json', "
                       "'rig': 'art/two.json', 'geometry': 'geometry.b', 'target': 'pal', "
                       "'texture': 'art/red.png'}\n  ]\n}\n"));
    expect_failure(keybone("run " NEWT " -i -c remember"), 1, "no new rig");
}

TEST(a_mod_outside_a_repository_gets_its_file_above_assets)
{
    put_file("m/assets/zoo/animations/entity/a.json", quoted("{'animations': {'idle': {}}}"));
    keybone("run m/assets/zoo/animations/entity/a.json -i -c 'target geckolib5; remember'");
    expect_contains(get_file("m/.keybone.json"), "\"assets/zoo/animations/entity/a.json\"");
}

TEST(remember_changes_only_what_it_must)
{
    static const struct {
        const char *before, *after;
    } rows[] = {
        {"{'paths': [ // ours\r\n\t{ 'match': 'old', 'exclude': true } // gone\r\n]}",
         "{'paths': [ // ours\r\n\t{ 'match': 'old', 'exclude': true }, // gone\r\n"
         "\t{ 'match': 'clips/newt.json', 'rig': 'art/one.json' }\r\n]}"},
        {PATHS("{'match': '.\\clips\\newt.json', 'rig': 'art/two.json', 'geometry': 'geometry.a'}"),
         PATHS("{'match': '.\\clips\\newt.json', 'rig': 'art/one.json'}")},
        {PATHS("\n {'match': 'clips/newt.json', 'target': 'pal'},\n {'match': '**', 'rig': "
               "'player'}\n"),
         PATHS("\n {'match': '**', 'rig': 'player'},\n"
               " {'match': 'clips/newt.json', 'target': 'pal', 'rig': 'art/one.json'}\n")},
    };
    put_files();
    EACH_ROW (i, rows) {
        put_project(rows[i].before);
        expect_equal(keybone("run " NEWT " -i -c 'rig p/art/one.json; remember'").status, 0);
        expect_text(get_file("p/.keybone.json"), quoted(rows[i].after));
    }
}

TEST(a_script_remembers_for_all_its_files_or_for_none)
{
    put_files();
    put_project("{}");
    expect_equal(keybone("run " NEWT " -i -c 'remember target; clip none'").status, 1);
    expect_equal(keybone("run " NEWT " --dry-run -c 'remember target'").status, 0);
    expect_text(get_file("p/.keybone.json"), "{}");
    expect_equal(keybone("run " NEWT " p/old/yak.json -i --target pal -c remember").status, 0);
    expect_equal(occurrences(keybone("list p").out, "(pal)"), 2);
}
