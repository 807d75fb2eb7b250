/* The daily tools, by the exact text that they leave. */
#include "support/files.h"
#include "support/script.h"

#define AT(time) "select head rotation " time "; "
#define PEAK "{'0': [0, 0, 0], '0.5': [40, 4, 0], '2': [8, 0, 0]}"

static const char *file_of_clip(const char *members)
{
    return file_of_clips(formatted("'a': {%s}", members));
}

TEST(values_are_multiplied_rounded_tweened_and_reset)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, PEAK, "multiply -0.5",
         "{'0': [0, 0, 0], '0.5': [-20, -2, 0], '2': [-4, 0, 0]}"},
        {TARGET_BEDROCK, "['v.a + 1', 'return v.b;', 3]", "multiply 2 3 _",
         "['(v.a + 1) * 2', 'return v.b * 3;', 3]"},
        {TARGET_MOVES, "[1.49, -2.51, 7.0]", "round", "[1, -3, 7.0]"},
        {TARGET_MOVES, "[11, -8, 2.4]", "round 5", "[10, -10, 0]"},
        {TARGET_MOVES, PEAK, "round 0", FAILS("the step must be more than 0")},
        {TARGET_MOVES, PEAK, AT("0.5") "tween",
         "{'0': [0, 0, 0], '0.5': [2, 0, 0], '2': [8, 0, 0]}"},
        {TARGET_MOVES, PEAK, AT("1") "tween 0.75",
         "{'0': [0, 0, 0], '0.5': [40, 4, 0], '1.0': [16, 1, 0], '2': [8, 0, 0]}"},
        {TARGET_MOVES, PEAK, AT("2") "tween", FAILS("a tween needs a key on each side")},
        {TARGET_MOVES, PEAK, AT("1") "reset",
         "{'0': [0, 0, 0], '0.5': [40, 4, 0], '1.0': [0, 0, 0], '2': [8, 0, 0]}"},
        {TARGET_MOVES, PEAK, AT("0.5") "times 3 'offset 1 0 0'; repeat; undo",
         "{'0': [0, 0, 0], '0.5': [43, 4, 0], '2': [8, 0, 0]}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

#define CLIP(length, sound, keys)                                                                  \
    "'animation_length': " length ", 'sound_effects': {" sound                                     \
    "}, 'bones': {'head': {'rotation': {" keys "}}}"
#define HIT                                                                                        \
    CLIP("2", "'0.5': {'effect': 'a'}, '1.5': {'effect': 'b'}",                                    \
         "'0': [0, 0, 0], '1': [1, 0, 0], '1.5': [2, 0, 0]")
#define CLOSE CLIP("1", "", "'0': [0, 0, 0], '0.49': [1, 0, 0], '0.503': [2, 0, 0]")

TEST(effects_and_the_length_follow_the_keys)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, HIT, "goto 1; select-after; stretch 0.5",
         CLIP("1.5", "'0.5': {'effect': 'a'}, '1.25': {'effect': 'b'}",
              "'0': [0, 0, 0], '1': [1, 0, 0], '1.25': [2, 0, 0]")},
        {TARGET_BEDROCK, HIT, AT("1..") "stretch 0.5",
         CLIP("2", "'0.5': {'effect': 'a'}, '1.5': {'effect': 'b'}",
              "'0': [0, 0, 0], '1': [1, 0, 0], '1.25': [2, 0, 0]")},
        {TARGET_BEDROCK, HIT, AT("1.5") "select-column; move 0.25",
         CLIP("2", "'0.5': {'effect': 'a'}, '1.75': {'effect': 'b'}",
              "'0': [0, 0, 0], '1': [1, 0, 0], '1.75': [2, 0, 0]")},
        {TARGET_BEDROCK, HIT, "reverse",
         CLIP("2", "'0.5': {'effect': 'b'}, '1.5': {'effect': 'a'}",
              "'0.5': [2, 0, 0], '1': [1, 0, 0], '2.0': [0, 0, 0]")},
        {TARGET_BEDROCK, HIT, "select-effects sound 0.5; move 1",
         FAILS("at 0.5 s and 1.5 s would collide")},
        {TARGET_BEDROCK, HIT, "select-effects sound 0.5; delete",
         CLIP("2", "'1.5': {'effect': 'b'}", "'0': [0, 0, 0], '1': [1, 0, 0], '1.5': [2, 0, 0]")},
        {TARGET_BEDROCK, HIT, "goto 1.5; effect sound c paw",
         CLIP("2", "'0.5': {'effect': 'a'}, '1.5': {'effect': 'c', 'locator': 'paw'}",
              "'0': [0, 0, 0], '1': [1, 0, 0], '1.5': [2, 0, 0]")},
        {TARGET_BEDROCK, HIT, "effect timeline 'v.a = (;'", FAILS("the Molang does not parse")},
        {TARGET_BEDROCK, HIT, "stretch 2 1", FAILS("would move to before 0 s")},
        {TARGET_BEDROCK, HIT, "stretch 0", FAILS("the factor must be from 0.001 to 1000")},
        {TARGET_BEDROCK, CLOSE, "snap 10", FAILS("the keys at 0.49 and 0.503 s would collide")},
        {TARGET_BEDROCK, CLOSE, "snap! 10", CLIP("1", "", "'0': [0, 0, 0], '0.5': [2, 0, 0]")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

TEST(keys_that_collide_or_go_are_named)
{
    Session *session = session_on_text(TARGET_BEDROCK, file_of_clip(CLOSE));
    expect_contains(attempt(session, "snap 10").message, "0.49 and 0.503");
    expect_contains(attempt(session, "snap! 10").notes, "only the one at 0.503 s was kept");
}

TEST(reversing_swaps_the_sides_and_turns_the_easing_round)
{
    expect_edit(&(EditCase){TARGET_MOVES,
                            "{'0.0': [0, 0, 0], '0.25': {'pre': [1, 0, 0], 'post': [2, 0, 0], "
                            "'easing': 'easeInQuad'}, '1.0': [3, 0, 0]}",
                            "reverse",
                            "{'0.0': [3, 0, 0], '0.75': {'pre': [2, 0, 0], 'post': [1, 0, 0]}, "
                            "'1.0': {'post': [0, 0, 0], 'easing': 'easeOutQuad'}}"},
                file_of_rotation);
}

TEST(molang_that_cannot_follow_is_named)
{
    Session *session = session_on_text(
        TARGET_BEDROCK, file_of_clip("'animation_length': 1, 'bones': {'head': {'rotation': "
                                     "['q.life_time', 'q.anim_time * 9', 0]}}"));
    const Outcome outcome = attempt(session, "stretch 2");
    expect_contains(outcome.notes, "query.life_time keeps its own pace");
    expect_contains(outcome.text, "(q.anim_time * 0.5) * 9");
}

#define ARM(side, keys) "'" side "_arm': {'rotation': {" keys "}}"
#define SWING "'0.0': [10, 2, 0], '0.5': [-10, 4, 0]"
#define LOOP(bones) "'loop': true, 'animation_length': 1, 'bones': {" bones "}"

TEST(keys_and_poses_are_pasted_also_mirrored)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "select right_arm rot 0; copy; goto 1; paste",
         LOOP(ARM("right", SWING ", '1.0': [10, 2, 0]"))},
        {TARGET_MOVES, LOOP(ARM("right", SWING)),
         "select right_arm; copy; select left_arm * 0.25; paste",
         LOOP(ARM("right", SWING) ", " ARM("left", "'0.25': [10, 2, 0], '0.75': [-10, 4, 0]"))},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "goto 0.25; copy-pose; goto 0.5; paste mirrored",
         LOOP(ARM("right", "'0.0': [10, 2, 0], '0.5': [0, 0, 0]") ", " ARM("left",
                                                                           "'0.5': [0, -3, 0]"))},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "paste", FAILS("nothing has been copied")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

TEST(keys_are_copied_from_another_file_and_its_target)
{
    put_file(
        "other.json",
        file_of_rotation("{'0': [0, 0, 0], '1': {'post': [80, 0, 0], 'easing': 'easeInQuad'}}"));
    put_file("own.json", file_of_clips("'animation.a': {}"));
    const char *text =
        perform(session_on_file("own.json"), "open other.json; copy; open own.json; paste");
    expect_near(
        played(clip_in(TARGET_BEDROCK, text, "animation.a"), "head", CHANNEL_ROTATION, 0.5).axis[0],
        20, 0.1);
    expect_lacks(text, "easing");
}

TEST(loops_are_closed_and_sides_kept_alike)
{
#define WALK                                                                                       \
    ARM("right", SWING ", '1.0': [10, 2, 0]")                                                      \
    ", " ARM("left", "'0.0': [-10, -4, 0], '0.5': [10, -2, 0], '1.0': [-10, -4, 0]")
    static const EditCase rows[] = {
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "close-loop; symmetrize 0.5", LOOP(WALK)},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "symmetrize 0.5; close-loop", LOOP(WALK)},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "symmetry 0.5; close-loop", LOOP(WALK)},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "symmetry 0.5; close-loop; undo",
         LOOP(ARM("right", SWING))},
        {TARGET_MOVES, LOOP(WALK),
         "symmetry 0.5; select left_arm rot 0; delete; undo; symmetry off; select left_arm; delete",
         LOOP(ARM("right", SWING ", '1.0': [10, 2, 0]"))},
        {TARGET_MOVES, LOOP(ARM("right", "'0': [0, 0, 0], '1': [360, 0, 0]")), "close-loop",
         LOOP(ARM("right", "'0': [0, 0, 0], '1': [360, 0, 0]"))},
        {TARGET_MOVES, LOOP(WALK), "symmetrize 0.5", FAILS("select only the side to copy from")},
        {TARGET_MOVES, LOOP(ARM("right", SWING)), "symmetrize 1.5",
         FAILS("the phase is a share of the loop")},
        {TARGET_MOVES, "'bones': {" ARM("right", SWING) "}", "close-loop",
         FAILS("the clip ends on its last key")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

TEST(a_bone_is_selected_with_its_children)
{
    expect_edit(&(EditCase){TARGET_MOVES,
                            "'right_arm': {'rotation': [1, 0, 0]}, 'right_item': {'rotation': [2, "
                            "0, 0]}, 'right_leg': {'rotation': [3, 0, 0]}",
                            "select waist rotation; select-children; offset 10 0 0",
                            "'right_arm': {'rotation': [11, 0, 0]}, 'right_item': {'rotation': "
                            "[12, 0, 0]}, 'right_leg': {'rotation': [3, 0, 0]}"},
                file_of_bones);
}

TEST(merged_molang_is_joined_and_scales_multiply)
{
    const char *text =
        edited(TARGET_BEDROCK,
               file_of_clips(
                   "'a': {'bones': {'fin': {'rotation': ['v.a', 'v.b', 1], 'scale': [2, 2, 2]}}}, "
                   "'b': {'bones': {'fin': {'rotation': [-4, '-v.c', 2], 'scale': [3, 1, 0.5]}}}"),
               "merge b");
    expect_contains(text,
                    quoted("{'rotation': ['v.a - 4', 'v.b + (-v.c)', 3], 'scale': [6, 2, 1]}"));
}

TEST(a_short_loop_repeats_through_a_merge)
{
    const char *text =
        edited(TARGET_BEDROCK,
               file_of_clips("'a': {'animation_length': 2.5}, 'b': {'loop': true, 'bones': "
                             "{'head': {'rotation': {'0': [0, 0, 0], '1': [10, 0, 0]}}}}"),
               "merge b");
    const Clip *clip = clip_in(TARGET_BEDROCK, text, "a");
    expect_vector(played(clip, "head", CHANNEL_ROTATION, 1.9), 9, 0, 0);
    expect_vector(played(clip, "head", CHANNEL_ROTATION, 2.5), 5, 0, 0);
}

TEST(properties_are_set_and_removed)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "'loop': true", "property blend 0.5", "'loop': true, 'blend_weight': 0.5"},
        {TARGET_BEDROCK, "'loop': true", "property override on",
         "'loop': true, 'override_previous_animation': true"},
        {TARGET_BEDROCK, "'loop': true, 'loop_delay': 2", "property loop_delay", "'loop': true"},
        {TARGET_MOVES, "'loop': true", "property face glad", "'loop': true, 'face': 'glad'"},
        {TARGET_BEDROCK, "'loop': true", "property anim_time_update 'q.a +'",
         FAILS("neither a number nor Molang")},
        {TARGET_BEDROCK, "'loop': true", "property colour 1",
         FAILS("there is no property 'colour'")},
        {TARGET_BEDROCK, "'loop': true", "property loop_delay -1",
         FAILS("a delay cannot be below 0")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

TEST(effects_share_a_time_as_a_list)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "'timeline': {'0.0': 'v.a=1;'}", "add-effect timeline 'v.b=2;'",
         "'timeline': {'0.0': ['v.a=1;', 'v.b=2;']}"},
        {TARGET_BEDROCK, "'timeline': {'0.0': ['v.a=1;']}", "add-effect timeline 'v.b=2;'",
         "'timeline': {'0.0': ['v.a=1;', 'v.b=2;']}"},
        {TARGET_BEDROCK, "'animation_length': 1, 'timeline': {'0.0': '/a', '1.0': '/b'}",
         "shift 0.25", "'animation_length': 1, 'timeline': {'0.25': ['/b', '/a']}"},
        {TARGET_BEDROCK,
         "'animation_length': 1, 'timeline': {'0.0': '/a', '0.9': '/c', '1.0': '/b'}", "shift 0.25",
         "'animation_length': 1, 'timeline': {'0.15': '/c', '0.25': ['/b', '/a']}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

TEST(what_a_tool_does_besides_its_job_is_said)
{
    static const struct {
        const char *script, *note;
    } rows[] = {
        {"speed 2", "the Molang of blend_weight was left"},
        {"reverse", "the Molang of timeline was left"},
        {"goto 0.5; select-after; stretch 0.5", "1 channel had no key at 0.5 s"},
        {"effect timeline /b", "changed the entry at 0.0 s"},
        {"select right_leg; symmetrize 0.5", "taken to end at 1 s"},
        {"length 1; select right_leg rotation 0; copy; goto 5; paste", "past the clip's end"},
        {"copy-pose; new b; select head rotation 0; key 5 0 0; clip b; paste",
         "1 channel that the pose does not move went to rest"},
    };
    const char *text =
        file_of_clip("'blend_weight': 'q.anim_time', 'timeline': {'0.0': 'v.a=q.anim_time;'}, "
                     "'bones': {'right_leg': {'rotation': {'0': [0, 0, 0], '1': [9, 0, 0]}}}");
    EACH_ROW (i, rows)
        expect_contains(attempt(session_on_text(TARGET_BEDROCK, text), rows[i].script).notes,
                        rows[i].note);
}

TEST(molang_on_another_clock_is_named_as_its_runtime_spells_it)
{
    const char *text = file_of_clip("'animation_length': 1, 'bones': {'head': {'rotation': "
                                    "['q.anim_time * 9', 0, 0]}}");
    static const char *const scripts[] = {"speed 2", "reverse", "bake"};
    EACH_ROW (i, scripts) {
        const Outcome outcome = attempt(session_on_text(TARGET_COBBLEMON, text), scripts[i]);
        expect_contains(outcome.notes, "the entity's age (query.anim_time)");
        expect_lacks(outcome.notes, "life_time");
    }
    text = replaced(text, "anim_time", "life_time");
    const Outcome outcome = attempt(session_on_text(TARGET_BEDROCK, text), "reverse");
    expect_contains(outcome.notes, "the motion follows query.life_time");
    expect_lacks(outcome.notes, "no motion");
}

#define WRAPPED(members) "{'0': [0, 0, 0], '1': {'post': {'vector': [10, 0, 0]" members "}}}"
#define UNWRAPPED(easing) "{'0': [0, 0, 0], '1': {'vector': [10, 0, 0], 'easing': '" easing "'}}"
#define ON_LAST_KEY "select head rotation 1; "

/* GeckoLib 5.5 reads an easing inside the wrapping. Version 4 needs it beside `vector`, and neither
 * loads a `vector` within a `vector`. */
TEST(a_wrapped_post_is_eased_where_its_runtime_looks)
{
    static const EditCase rows[] = {
        {TARGET_GECKOLIB5, WRAPPED(", 'easing': 'easeInQuad'"), ON_LAST_KEY "ease easeOutBack",
         WRAPPED(", 'easing': 'easeOutBack'")},
        {TARGET_GECKOLIB5, WRAPPED(", 'easing': 'easeInQuad'"), ON_LAST_KEY "ease none",
         WRAPPED("")},
        {TARGET_GECKOLIB5, WRAPPED(""), ON_LAST_KEY "lerp catmullrom",
         WRAPPED(", 'easing': 'catmullrom'")},
        {TARGET_GECKOLIB, WRAPPED(""), ON_LAST_KEY "ease easeOutBack", UNWRAPPED("easeOutBack")},
        {TARGET_PAL, WRAPPED(""), ON_LAST_KEY "ease easeOutBack", UNWRAPPED("easeOutBack")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}
