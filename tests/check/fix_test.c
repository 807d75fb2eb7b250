/* What --fix leaves alone, and what it says about the motion. */
#include "support/program.h"
#include "support/script.h"

static const char SMOOTH_POST[] =
    "{'0': {'vector': [0, 0, 0]}, '1': {'post': [10, 0, 0], 'easing': 'easeInQuad'}}";

static const char *put_newt(void)
{
    const char *text = file_of_clips("'wag': {'bones': {'hull': {}, 'tail_tip': {'rotation': "
                                     "{'0': [0, 0, 0], '1': [7, 0, 0]}}}},"
                                     "'nap': {'bones': {'hull': {}, 'tail_tip': {}}}");
    put_file("assets/zoo/geo/newt.geo.json",
             geometry_file("geometry.newt", "{'name': 'hull'}, {'name': 'tailTip'}"));
    put_file("assets/zoo/animations/newt.animation.json", text);
    return text;
}

TEST(a_bone_is_renamed_only_when_its_rule_is_asked_for)
{
    const char *text = put_newt();
    Run run = keybone("check assets --fix");
    expect_equal(occurrences(run.out, "[unknown-bone]"), 1);
    expect_contains(run.err, "--fix --rule unknown-bone");
    expect_text(get_file("assets/zoo/animations/newt.animation.json"), text);
    expect_contains(keybone("check assets --json").out, "\"fix_needs\":\"--rule\"");

    run = keybone("check assets --fix --rule unknown-bone");
    expect_text(run.out, "");
    expect_contains(run.err, "'wag': tailTip rotation changes by up to 7 degrees, at 1 s");
    expect_lacks(run.err, "'nap'");
    expect_lacks(get_file("assets/zoo/animations/newt.animation.json"), "tail_tip");
}

TEST(the_rule_flag_runs_only_the_rules_that_it_names)
{
    const char *text = file_of_clips("'a': {'loop': 'true', 'animation_length': '2'}");
    put_file("a.json", text);
    expect_text(keybone("check a.json --target moves --fix --rule bad-length").out, "");
    expect_text(get_file("a.json"), replaced(text, "\"2\"", "2"));
    expect_failure(keybone("check a.json --rule bad-lenght"), 2, "did you mean 'bad-length'");
}

/* Half way, a straight line is at 5 and easeInQuad at 2.5. */
TEST(a_fix_says_how_far_the_motion_changes)
{
    put_file("a.json", file_of_rotation(SMOOTH_POST));
    Run run = keybone("check a.json --target geckolib --fix --dry-run");
    expect_contains(run.err, "a.json: fixing easing-beside-post changes the motion of");
    expect_contains(run.err, "rotation changes by up to 2.5 degrees, at 0.5 s");
    run = keybone("check a.json --target geckolib --fix --json");
    expect_contains(run.out, "\"changes_motion\":true");
    expect_contains(run.out, "2.5 degrees");
}

TEST(a_fix_that_keeps_the_motion_says_nothing_of_it)
{
    put_file("a.json", file_of_rotation("{'1': [1, 2, 3], '1.0': [1, 2, 3]}"));
    const Run run = keybone("check a.json --target bedrock --fix --dry-run");
    expect_contains(run.err, "1 would be fixed");
    expect_lacks(run.err, "motion");
    expect_contains(keybone("check a.json --target bedrock --fix --json").out,
                    "\"changes_motion\":false");
}

TEST(the_fix_command_says_that_a_clip_starts_to_loop)
{
    put_file("a.json", file_of_clips("'a': {'loop': 'true'}"));
    expect_contains(keybone("run a.json --target moves -c fix").err,
                    "its loop goes from off to on");
}

TEST(a_guessed_target_gets_no_fix_that_another_runtime_would_notice)
{
    const char *text = file_of_rotation("{'0': {'vector': [0, 0, 0]}, '1': {'vector': [9, 0, 0], "
                                        "'easing': 'in_quad'}}");
    put_file("a.json", text);
    const Run run = keybone("check a.json --fix");
    expect_text(get_file("a.json"), text);
    expect_contains(run.out, "the target is a guess");
    expect_contains(run.err, "--target or .keybone.json");
    expect_contains(keybone("check a.json --json").out, "\"fix_needs\":\"--target\"");
    keybone("run a.json -i -c \"fix unknown-easing\"");
    expect_text(get_file("a.json"), text);

    keybone("check a.json --fix --target geckolib");
    expect_text(get_file("a.json"), replaced(text, "in_quad", "easeInQuad"));
}

TEST(a_guessed_target_still_gets_the_fixes_that_harm_no_runtime)
{
    static const char *const rows[][2] = {
        {"{'0': [0, 0, 0], '0,5': [4, 0, 0]}", "{'0': [0, 0, 0], '0.5': [4, 0, 0]}"},
        {"{'0': [0, 0, 0], '1': [4, 0, 0],}", "{'0': [0, 0, 0], '1': [4, 0, 0]}"},
    };
    EACH_ROW (i, rows) {
        put_file("a.json", file_of_rotation(rows[i][0]));
        keybone("check a.json --fix");
        expect_text(get_file("a.json"), file_of_rotation(rows[i][1]));
    }
}

static const struct {
    const char *path, *text, *called;
} OTHER_FILES[] = {
    {"mod/a.json", "{'animations': {'cry': 'q.x()'}, 'poses': {},}", "a poser"},
    {"mod/bedrock/posers/b.json", "{'animations': {},}", "a poser"},
    {"mod/ysm.json", "{'spec': 2, 'animations': {},}", "a model's list"},
    {"mod/c.json", "{'model': 'a:b', 'texture': 'a:c', 'animations': {'idle': 'x'},}", "display"},
    {"mod/d.json", "{'animations': {'walk': {'loop': true, 'speed': 2}},}", "holds no clip"},
    {"mod/e.json", "{'animations': true, 'volume': 3,}", "holds no clip"},
    {"mod/f.json", "{'format_version': '1.8.0', 'animations': {'a': 'animation.a'},}", "no clip"},
    {"mod/g.json", "{'volume': 3, 'animations': {},}", "holds no clip"},
};

TEST(a_file_with_no_clip_is_passed_over_and_never_edited)
{
    EACH_ROW (i, OTHER_FILES)
        put_file(OTHER_FILES[i].path, quoted(OTHER_FILES[i].text));
    put_file("mod/broken.json", quoted("{'animations': {'cry': 'q.x()' 'poses': {}}"));
    const Run run = keybone("check mod --fix");
    expect_equal(run.status, 0);
    expect_contains(run.err, "0 files");
    expect_lacks(keybone("list mod --json").out, ".json");
    EACH_ROW (i, OTHER_FILES) {
        const char *path = OTHER_FILES[i].path;
        expect_failure(keybone(formatted("check %s --fix", path)), 2, OTHER_FILES[i].called);
        expect_failure(keybone(formatted("run %s -i -c \"new a\"", path)), 2, "not an animation");
        expect_text(get_file(path), quoted(OTHER_FILES[i].text));
    }
}

TEST(an_empty_or_damaged_animation_file_is_still_one)
{
    static const char *const rows[][2] = {
        {"a/x.json", "{'animations': {}}"},
        {"b/x.json", "{'format_version': '1.8.0', 'animations': {'a': 3}}"},
        {"c/x.json", "{'format_version': '1.8.0', 'animations': []}"},
        {"d/x.json", "{'animations': {'a': {'loop': true}}}"},
        {"e/x.json", "{'animations': {'a': {'bones': {"},
        {"f/x.animation.json", "{'animations': {'a': 'b'}}"},
        {"g/x.animation.json", ""},
    };
    EACH_ROW (i, rows) {
        put_file(rows[i][0], quoted(rows[i][1]));
        expect_contains(keybone(formatted("check %.1s", rows[i][0])).err, "1 file:");
    }
}

TEST(a_warning_that_recurs_is_listed_once_and_fixed_everywhere)
{
    Buffer clips = {0};
    for (int i = 0; i < 6; i++)
        buffer_add_listed(&clips, ", ", formatted("'a%d': {'loop': 'true'}", i));
    const char *text = file_of_clips(kept(&clips));
    put_file("a.json", text);
    const Run run = keybone("check a.json --target moves");
    expect_equal(occurrences(run.out, "\n"), 1);
    expect_contains(run.out, "(and 5 more like it)");
    expect_contains(run.err, "--fix mends 6");
    expect_equal(occurrences(keybone("check a.json --target moves --rule loop-not-true").out, "\n"),
                 6);
    expect_contains(keybone("check a.json --target moves --fix").err, "6 fixed");
    expect_lacks(get_file("a.json"), "\"true\"");
}

TEST(smooth_keys_in_a_mod_are_rewritten_for_the_newer_version_only_on_request)
{
    const char *text =
        file_of_rotation("{'0': [0, 0, 0], '1': {'post': [9, 0, 0], 'lerp_mode': 'catmullrom'}}");
    put_file("assets/zoo/geo/newt.geo.json", geometry_file("geometry.newt", "{'name': 'head'}"));
    put_file("assets/zoo/animations/newt.animation.json", text);
    expect_contains(keybone("check assets --fix").err, "0 warnings, 1 note");
    expect_text(get_file("assets/zoo/animations/newt.animation.json"), text);
    expect_contains(keybone("check assets --fix --target geckolib").err, "1 fixed");
}
