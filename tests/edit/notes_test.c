/* Commands do what they say, or say what else they did. */
#include "support/script.h"

#include <stdlib.h>

static Outcome run_on(TargetId target, const char *text, const char *script)
{
    const Outcome outcome = attempt(session_on_text(target, text), script);
    expect_that(outcome.error == ERROR_NONE, "%s fails: %s", script, outcome.message);
    return outcome;
}

static double head_x(TargetId target, const char *text, ChannelKind kind, double time)
{
    return played(clip_in(target, text, "a"), "head", kind, time).axis[0];
}

/* Bedrock plays x from 40 at 0.5 s down to 0 at 1 s, so it is 0.8 at 0.99 s. */
static const char POST_ALONE[] =
    "{'0.0': [0, 0, 0], '0.5': [40, 0, 0], '1.0': {'post': [40, 0, 0], "
    "'lerp_mode': 'catmullrom'}, '2.0': [80, 0, 0]}";

TEST(a_missing_pre_is_changed_as_the_rest_value_and_written_only_with_a_word)
{
    static const struct {
        const char *script;
        double x; /* at 0.99 s */
        bool writes_pre;
    } rows[] = {
        {"offset 1 0 0", 1.8, true},
        {"offset 1 0 0 pre", 1.78, true},
        {"offset 0 0 0", 0.8, false},
        {"multiply 2", 1.6, false},
        {"round 7", 0.84, false},
        {"set _ 5 _", 0.8, true},
        {"select head rotation 1; set 10 0 0", 10.6, true},
        {"select head rotation 1; key 10 0 0", 10.6, true},
        {"select head rotation 1; key", 0.8, false},
        {"select head rotation 1; post 10 0 0", 0.8, false},
        {"select head rotation 1; split", 0.8, true},
        {"select head rotation 1; reset", 0.8, false},
        {"select head rotation 1; tween 0.5", 59.6, true},
        {"select head rotation 0.75; tween", 0.8, false},
        {"select head rotation 0.75; key", 0.8, false},
    };
    EACH_ROW (i, rows) {
        const Outcome outcome =
            run_on(TARGET_BEDROCK, file_of_rotation(POST_ALONE), rows[i].script);
        expect_near(head_x(TARGET_BEDROCK, outcome.text, CHANNEL_ROTATION, 0.99), rows[i].x, 1e-9);
        if (rows[i].writes_pre)
            expect_contains(outcome.notes, "head rotation at 1 s got a 'pre'");
        else
            expect_lacks(outcome.text, "pre");
    }
}

TEST(a_missing_pre_of_a_scale_is_multiplied)
{
    const char *text =
        file_of_bones("'head': {'scale': {'0': [3, 3, 3], '1': {'post': [3, 3, 3]}}}");
    const Outcome outcome = run_on(TARGET_BEDROCK, text, "multiply 2");
    expect_near(head_x(TARGET_BEDROCK, outcome.text, CHANNEL_SCALE, 0.5), 4, 1e-9);
    expect_contains(outcome.notes, "got a 'pre'");
}

TEST(a_spline_that_a_new_pre_bends_is_named)
{
    const char *text = file_of_rotation("{'0': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, "
                                        "'1': [5, 0, 0], '2': {'post': [40, 0, 0]}}");
    expect_contains(run_on(TARGET_BEDROCK, text, "offset 1 0 0").notes,
                    "that bends the spline from 0 s");
}

TEST(a_shifted_seam_is_not_reached_early)
{
    const char *text = file_of_rotation(
        "{'0.0': [0, 0, 0], '0.5': [0, 0, 0], '0.6': [90, 0, 0], '1.0': [360, 0, 0]}");
    const char *shifted = run_on(TARGET_GECKOLIB, text, "shift 0.5").text;
    expect_near(head_x(TARGET_GECKOLIB, shifted, CHANNEL_ROTATION, 0.499), 359.325, 0.1);
    expect_near(head_x(TARGET_GECKOLIB, shifted, CHANNEL_ROTATION, 0.5), 0, 0);
}

TEST(a_curve_that_cannot_be_baked_has_its_error_stated)
{
    const char *text =
        file_of_rotation("{'0': {'vector': [0, 'v.lean', 0]}, "
                         "'1': {'vector': [80, 'v.lean', 0], 'easing': 'easeInQuad'}}");
    const Outcome outcome = run_on(TARGET_GECKOLIB, text, "shift 0.5");
    const Clip *shifted = clip_in(TARGET_GECKOLIB, outcome.text, "a");
    double worst = 0;
    for (int tick = 1; tick < 1000; tick++) {
        const double old_time = (tick + 500) % 1000 / 1000.0;
        const double x = played(shifted, "head", CHANNEL_ROTATION, tick / 1000.0).axis[0];
        worst = fmax(worst, fabs(x - 80 * old_time * old_time));
    }
    static const char words[] = "head rotation is off by up to ";
    const char *stated = strstr(outcome.notes, words);
    require(stated, "no error is stated: %s", outcome.notes);
    expect_near(strtod(stated + strlen(words), NULL), worst, 0.001);
}

TEST(a_key_with_an_odd_time_is_mirrored)
{
    static const char before[] = "{'0': [0, 10, 0], '0,5': [0, 40, 0], 'end': {'post': [0, 1, 2]}, "
                                 "'note': 'by eye', '1': [0, 20, 0]}";
    static const char after[] =
        "{'0': [0, -10, 0], '0,5': [0, -40, 0], 'end': {'post': [0, -1, -2]}, "
        "'note': 'by eye', '1': [0, -20, 0]}";
    for (TargetId target = 0; target < TARGET_COUNT; target++)
        expect_edit(&(EditCase){target, before, "flip", after}, file_of_rotation);
}

TEST(a_bare_value_that_is_not_reached_is_named)
{
    const char *text = file_of_bones("'head': {'rotation': 5, 'position': [1, 0, 0]}");
    expect_contains(run_on(TARGET_MOVES, text, "flip").notes, "was left as it is, in: head");
    expect_contains(run_on(TARGET_MOVES, text, "multiply 2").notes,
                    "head rotation: passed over its one value");
}

TEST(a_skipped_key_that_is_not_reached_is_named)
{
    static const char *const rows[] = {
        "speed 2",    "move 1",       "snap 3",          "shift 0.25",
        "reverse",    "offset 1 0 0", "round 7",         "multiply 2",
        "symmetrize", "copy",         "lerp catmullrom", "clip b; merge a",
        "simplify",   "delete",       "close-loop",      "select * * 0.2..1; set 1 2 3"};
    const char *text = file_of_clips(
        "'a': {'animation_length': 1, 'bones': {'right_arm': {'rotation': {'0': [0, 10, 0], "
        "'0,5': [0, 40, 0], '1': [0, 20, 0]}}}}, 'b': {}");
    EACH_ROW (i, rows)
        expect_contains(run_on(TARGET_MOVES, text, rows[i]).notes,
                        "right_arm rotation: passed over the key at '0,5', which Moves skips");
    expect_text(run_on(TARGET_MOVES, text, "select * * 1; offset 1 0 0").notes, "");
}

TEST(an_effect_with_an_odd_time_is_named)
{
    const char *text = file_of_clips("'a': {'timeline': {'0,5': '/say a', '1': '/say b'}}");
    expect_contains(run_on(TARGET_BEDROCK, text, "speed 2").notes,
                    "timeline: passed over the entry at '0,5'");
}

TEST(a_still_clip_leaves_nothing_to_do)
{
    static const char *const clips[] = {
        "{}", "{'loop': true, 'bones': {'head': {'rotation': [11, 0, 0]}}}",
        "{'bones': {'head': {'rotation': ['v.lean', 0, 0], 'scale': [2, 2, 2]}}}",
        "{'animation_length': 0, 'bones': {'head': {'rotation': [11, 0, 0]}}}"};
    static const char *const rows[] = {"speed 1.2", "stretch 2", "move 1",
                                       "snap 24",   "shift 0.5", "reverse"};
    for (size_t kind = 0; kind < COUNT_OF(clips) * TARGET_COUNT; kind++) {
        const char *text = file_of_clips(formatted("'a': %s", clips[kind / TARGET_COUNT]));
        EACH_ROW (i, rows) {
            const Outcome outcome = run_on((TargetId)(kind % TARGET_COUNT), text, rows[i]);
            expect_contains(outcome.notes, "nothing to do: there is no motion");
            expect_text(outcome.text, text);
        }
    }
}

TEST(a_change_of_time_that_changes_no_key_says_so)
{
    static const char *const rows[] = {"speed 1", "move 0", "snap 10", "shift 1", "merge b"};
    const char *text = file_of_clips(
        "'a': {'bones': {'head': {'rotation': {'0': [0, 0, 0], '1': [9, 0, 0]}}}}, 'b': {}");
    EACH_ROW (i, rows) {
        const Outcome outcome = run_on(TARGET_BEDROCK, text, rows[i]);
        expect_contains(outcome.notes, "nothing to do");
        expect_text(outcome.text, text);
    }
}

TEST(the_length_of_a_pose_follows_its_speed)
{
    const char *text =
        file_of_clips("'a': {'animation_length': 3, 'bones': {'head': {'rotation': [11, 0, 0]}}}");
    expect_text(run_on(TARGET_BEDROCK, text, "speed 2").text, replaced(text, ": 3,", ": 1.5,"));
}

TEST(a_selection_that_misses_is_still_a_failure)
{
    const char *text = file_of_rotation("[11, 0, 0]");
    expect_contains(attempt(session_on_text(TARGET_BEDROCK, text), "select haed; move 1").message,
                    "'haed' has no keys in this clip");
}

TEST(a_list_of_turns_can_be_edited_once_it_is_baked_as_the_message_says)
{
    const char *text = file_of_rotation("[{'x': 4}, {'y': 2}]");
    expect_contains(attempt(session_on_text(TARGET_BEDROCK, text), "offset 1 0 0").message,
                    "bake it first");
    const char *after = run_on(TARGET_BEDROCK, text, "bake; offset 1 0 0").text;
    expect_near(head_x(TARGET_BEDROCK, after, CHANNEL_ROTATION, 0), 5, 1e-9);
}

TEST(a_paste_puts_time_0_of_a_whole_clip_on_the_playhead_and_otherwise_the_first_key)
{
    const char *text = file_of_rotation("{'0.25': [5, 0, 0]}");
    expect_text(run_on(TARGET_BEDROCK, text, "copy; goto 1; paste").text,
                file_of_rotation("{'0.25': [5, 0, 0], '1.25': [5, 0, 0]}"));
    expect_text(run_on(TARGET_BEDROCK, text, "select head rotation 0..1; copy; goto 1; paste").text,
                file_of_rotation("{'0.25': [5, 0, 0], '1.0': [5, 0, 0]}"));
}

TEST(a_reverse_that_pins_the_length_replaces_one_that_cannot_be_read)
{
    const char *file = file_of_clips("'a': {'animation_length': 'x', 'bones': {'head': "
                                     "{'rotation': {'0.25': [0, 0, 0], '1': [9, 0, 0]}}}}");
    const char *text = run_on(TARGET_BEDROCK, file, "reverse").text;
    expect_equal(occurrences(text, "animation_length"), 1);
    expect_equal(clip_in(TARGET_BEDROCK, text, "a")->length, 1);
}
