#include "support/program.h"
#include "support/pty.h"
#include "support/script.h"

static const char *put_jab(void)
{
    const char *text = file_of_clips(
        "'jab_right': {'bones': {'right_arm': {'rotation': {'0': [0, 0, 0], '2': [80, 8, 0]}}}}");
    put_file("a.json", text);
    return text;
}

static const char *output_of(const char *arguments)
{
    const Run run = keybone(arguments);
    expect_that(run.status == 0, "%s: %s", arguments, run.err);
    return run.out;
}

TEST(list_sample_and_render_describe_a_file)
{
    put_jab();
    expect_contains(output_of("list a.json --json"),
                    quoted("'name':'jab_right','length':2,'loop':'off','bones':1,'keys':2"));
    const char *sample = output_of("sample a.json --time 0.5 --world --json");
    expect_contains(sample, quoted("'rotation':[20,2,0]"));
    expect_contains(sample, quoted("'right_arm':{'pivot':[-5,22,0]"));
    const char *picture = output_of("render a.json --size 40x20");
    expect_equal(occurrences(picture, "\n"), 20);
    expect_contains(picture, "#");
    expect_lacks(keybone_with_input(file_of_clips("'a\\u001b': {}"), "list -").out, "\x1b");
}

TEST(a_result_goes_where_it_is_sent)
{
    const char *text = put_jab();
    const char *wanted = replaced(text, "jab_right", "b");
    expect_text(output_of("run a.json -c 'rename b'"), wanted);
    expect_text(keybone_with_input(text, "run - -c 'rename b'").out, wanted);
    expect_contains(output_of("run a.json -c 'rename b' -i --dry-run"), formatted("\n+%s", wanted));
    expect_text(output_of("run a.json -c 'rename b' -o b.json"), "");
    expect_text(get_file("b.json"), wanted);
    expect_text(get_file("a.json"), text);
    expect_text(output_of("run a.json -c 'rename b' -i"), "");
    expect_text(get_file("a.json"), wanted);
}

TEST(mirror_and_export_write_their_files)
{
    put_jab();
    expect_failure(keybone("mirror a.json --check"), 1, "has no twin");
    expect_text(output_of("mirror a.json -i"), "");
    expect_vector(played(clip_in(TARGET_MOVES, get_file("a.json"), "jab_left"), "left_arm",
                         CHANNEL_ROTATION, 2),
                  80, -8, 0);
    expect_equal(keybone("mirror a.json --check").status, 0);
    const char *out = output_of("export a.json --to bedrock --prefix hero");
    expect_vector(played(clip_in(TARGET_BEDROCK, out, "animation.hero.jab_left"), "leftArm",
                         CHANNEL_ROTATION, 1),
                  40, -4, 0);
}

TEST(a_failure_has_its_exit_code_and_writes_nothing)
{
    static const struct {
        const char *arguments;
        int status;
        const char *reason;
    } rows[] = {
        {"run a.json -i -c 'flip; write b.json; clip gone'", 1, "gone"},
        {"run a.json bad.json -i -c flip", 2, "bad.json:2:1: "},
        {"run a.json -i -c flipp", 2, "flipp"},
        {"export a.json -o b.json", 2, "--to"},
        {"render a.json -o a.json", 2, "would replace"},
        {"render a.json -o 1.json", 2, "would replace"},
        {"simulate a.json --time 1 --json -o a.json", 2, "would replace"},
        {"list gone.json", 2, "gone.json"},
        {"list 1.json", 2, "rig"},
        {"list 2.json", 2, "controller"},
        {"list 3.json", 2, "Emotecraft"},
    };
    const char *text = put_jab();
    put_file("bad.json", "{\n?");
    put_file("1.json", geometry_file("geometry.a", ""));
    put_file("2.json", quoted("{'animation_controllers': {}}"));
    put_file("3.json", quoted("{'emote': {}}"));
    EACH_ROW (i, rows) {
        const Run run = keybone(rows[i].arguments);
        expect_equal(run.status, rows[i].status);
        expect_contains(run.err, rows[i].reason);
        expect_text(run.out, "");
        expect_text(get_file("a.json"), text);
        expect_text(get_file("b.json"), NULL);
    }
}

TEST(a_twin_that_differs_is_refused_only_if_it_was_asked_for)
{
    const char *text = file_of_clips("'a_left': {'bones': {'head': {'rotation': [0, 7, 0]}}}, "
                                     "'a_right': {'bones': {'head': {'rotation': [0, 3, 0]}}}");
    put_file("a.json", text);
    const Run reported = keybone("mirror a.json");
    expect_equal(reported.status, 0);
    expect_text(reported.out, text);
    expect_contains(reported.err, "a_left");
    expect_failure(keybone("mirror a.json --clip a_right"), 1, "is not the mirror of");
    expect_text(output_of("mirror a.json --force"), replaced(text, "7", "-3"));
    expect_text(output_of("mirror a.json --clip a_left --force"), replaced(text, "3", "-7"));
}

TEST(help_lists_what_there_is_and_a_mistake_gets_the_nearest_name)
{
    expect_contains(output_of("--help"), "simulate");
    expect_contains(output_of("run --help"), "offset X Y Z");
    expect_contains(output_of("edit --help"), "Ctrl+S");
    expect_contains(output_of("help cycle"), "--per-block ROWS");
    expect_contains(output_of("check --rules"), "loop-seam");
    expect_contains(keybone("list a.json --jsno").err, "did you mean '--json'");
    expect_contains(keybone("mirorr").err, "did you mean 'mirror'");
}

/* The script's second file is a pipe, so the run waits there until the first has been changed. */
TEST(a_run_in_place_merges_with_a_change_made_meanwhile)
{
    static const char *const cases[][2] = {{"'a': {}, 'x': {}", "'a': {'loop': true}, 'x': {}"},
                                           {"'a': {'loop': false}", "'a': {'loop': false}"}};
    EACH_ROW (i, cases) {
        put_file("a.json", file_of_clips("'a': {}"));
        put_file("theirs", file_of_clips(cases[i][0]));
        Pty *pty = pty_start(
            "rm -f pipe; mkfifo pipe; trap '' HUP; { cp theirs a.json; cat theirs; } >pipe &",
            "run a.json -i -c 'loop on; open pipe'");
        expect_equal(pty_finish(pty), i);
        expect_text(get_file("a.json"), file_of_clips(cases[i][1]));
    }
}

TEST(select_before_and_an_unset_variable_do_as_they_say)
{
    put_jab();
    expect_contains(output_of("run a.json -c 'goto 1; select-before; set 5 _ _'"),
                    quoted("'0': [5, 0, 0], '2': [80, 8, 0]"));
    put_file("v.json", file_of_rotation("['v.a', 0, 0]"));
    expect_contains(output_of("run v.json -c 'var v.a 3; bake'"), "[3, 0, 0]");
    expect_contains(keybone("run v.json -c 'var v.a 3; var v.a; bake'").err, "variable.a");
}

TEST(of_several_files_none_is_written_if_one_cannot_be)
{
    const char *text = put_jab();
    expect_failure(keybone("run a.json -i -c 'write missing/b.json; write c.json; loop on'"), 1,
                   "missing/b.json: cannot write");
    expect_failure(keybone("run a.json -i -c 'write c.json; write missing/b.json; loop on'"), 1,
                   "missing/b.json: cannot write");
    expect(!file_exists("c.json"));
    expect_text(get_file("a.json"), text);
}

TEST(a_picture_or_a_listing_replaces_its_own_kind_but_not_the_texture)
{
    put_jab();
    for (int i = 0; i < 2; i++)
        expect_text(output_of("simulate a.json --time 1 --json -o out.json"), "");
#ifdef HAVE_STB
    for (int i = 0; i < 2; i++)
        expect_text(output_of("render a.json --size 8x8 -o skin.png"), "");
    expect_contains(keybone("render a.json --texture skin.png -o skin.png").err, "the texture");
#endif
}

TEST(a_twin_in_another_file_of_the_pack_is_compared_and_not_made_again)
{
    static const char files[] =
        "p/assets/punchy_moves/animations/r.json p/assets/punchy_moves/animations/l.json";
    const char *left = file_of_clips("'a_left': {'bones': {'head': {'rotation': [0, -3, 0]}}}, "
                                     "'b_left': {}");
    put_file("p/assets/punchy_moves/animations/r.json",
             file_of_clips("'a_right': {'bones': {'head': {'rotation': [0, 3, 0]}}}, 'b': {}"));
    put_file("p/assets/punchy_moves/animations/l.json", left);
    expect_equal(keybone(formatted("mirror %s --check", files)).status, 0);
    expect_text(output_of(formatted("mirror %s --force --dry-run", files)), "");
    put_file("p/assets/punchy_moves/animations/l.json", replaced(left, "-3", "5"));
    expect_failure(keybone(formatted("mirror %s --check", files)), 1, "is not the mirror of");
    const Run forced = keybone(formatted("mirror %s --force --dry-run", files));
    expect_contains(forced.out, formatted("\n+%s", left));
    expect_lacks(forced.out, "r.json");
}

TEST(having_nothing_to_work_on_is_said_once)
{
    put_file("a.json", file_of_clips("'a': {}"));
    put_file("b.json", file_of_clips("'b': {}"));
    put_file("empty/note.txt", "");
    expect_equal(occurrences(keybone("mirror a.json b.json -i").err, "no clip has a side"), 1);
    expect_contains(keybone("check empty").err, "no animation files were found");
}

TEST(a_sided_bone_stays_itself_where_its_entitys_rig_has_no_partner)
{
    put_file("p/manifest.json", quoted("{'header': {}}"));
    put_file("p/models/crab.geo.json",
             geometry_file("geometry.crab", "{'name': 'right_claw', 'pivot': [-3, 0, 0]}"));
    put_file("p/entity/crab.json",
             quoted("{'minecraft:client_entity': {'description': {'identifier': 'a:crab', "
                    "'geometry': {'default': 'geometry.crab'}, "
                    "'animations': {'snap': 'animation.snap_right'}}}}"));
    put_file("p/animations/a.json",
             file_of_clips(
                 "'animation.loose_right': {'bones': {'right_claw': {'rotation': [0, 4, 0]}}}, "
                 "'animation.snap_right': {'bones': {'right_claw': {'rotation': [0, 5, 0]}}}"));
    const char *text = output_of("mirror p/animations/a.json");
    expect_contains(text, quoted("'left_claw': {'rotation': [0, -4, 0]}"));
    expect_contains(text, quoted("'right_claw': {'rotation': [0, -5, 0]}"));
}
