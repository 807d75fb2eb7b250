/* Bézier keys, curves of single axes, skipped axes and bends: the text that edits leave, and seeded
 * runs that hold each operation to the motion that it means. */
#include "support/script.h"

#include "keybone/anim/axis_curve.h"

#include <math.h>

#define AT(time) "select head rotation " time "; "
#define BEZIER(value, arguments)                                                                   \
    "{'vector': " value ", 'easing': 'bezier', 'easingArgs': " arguments "}"
#define ARC                                                                                        \
    "{'0': " BEZIER("[0, 0, 0]", "[0, -0.1, 8, 0.25]") ", '1': " BEZIER("[10, 0, 0]",              \
                                                                        "[-2, -0.5, 0, 0.1]") "}"
#define GAP "{'0': [0, 0, 0], '1': ['pal.skip', 4, 0], '2': [10, 0, 0]}"
#define ONLY_Z(z) "['pal.disabled', 'pal.disabled', " z "]"

TEST(edits_change_only_what_they_must)
{
    static const EditCase rows[] = {
        {TARGET_PAL, ARC, "stretch 2",
         "{'0': " BEZIER("[0, 0, 0]", "[0, -0.2, 8, 0.5]") ", '2.0': " BEZIER(
             "[10, 0, 0]", "[-2, -1, 0, 0.2]") "}"},
        {TARGET_PAL, ARC, "multiply 2",
         "{'0': " BEZIER("[0, 0, 0]", "[0, -0.1, 16, 0.25]") ", '1': " BEZIER(
             "[20, 0, 0]", "[-4, -0.5, 0, 0.1]") "}"},
        {TARGET_PAL, ARC, AT("1") "offset 1 2 3",
         "{'0': " BEZIER("[0, 0, 0]", "[0, -0.1, 8, 0.25]") ", '1': " BEZIER(
             "[11, 2, 3]", "[-2, -0.5, 0, 0.1]") "}"},
        {TARGET_PAL, ARC, "lerp linear",
         "{'0': {'vector': [0, 0, 0]}, '1': {'vector': [10, 0, 0]}}"},
        {TARGET_PAL, ARC, "flip; flip", ARC},
        {TARGET_PAL, "{'0': [1, 2, 3]}", "lerp bezier",
         "{'0': " BEZIER("[1, 2, 3]", "[0, -0.1, 0, 0.1]") "}"},
        {TARGET_PAL, "{'0': [1, 2, 3]}", "handle left 0.3 5 5 5",
         "{'0': " BEZIER("[1, 2, 3]", "[5, -0.3, 0, 0.1]") "}"},
        {TARGET_PAL, "{'0': " BEZIER("[1, 2, 3]", "[0, -0.1, 0, 0.1]") "}",
         "handle right 0.1 _ 7 _",
         "{'0': {'vector': [1, 2, 3], 'easing': 'bezier', 'easingArgs': [0, -0.1, 0, 0.1], "
         "'easingY': 'bezier', 'easingArgsY': [0, -0.1, 7, 0.1]}}"},
        {TARGET_GECKOLIB, "{'0': [1, 2, 3]}", "lerp bezier", FAILS("with ease")},
        {TARGET_BEDROCK, "{'0': [1, 2, 3]}", "handle left -1 0 0 0", FAILS("with ease")},
        {TARGET_PAL, GAP, "offset 1 1 1",
         "{'0': [1, 1, 1], '1': ['pal.skip', 5, 1], '2': [11, 1, 1]}"},
        {TARGET_PAL, GAP, AT("1") "set 5 _ _", "{'0': [0, 0, 0], '1': [5, 4, 0], '2': [10, 0, 0]}"},
        {TARGET_PAL, "{'0': " ONLY_Z("0") ", '2': " ONLY_Z("8") "}", AT("1") "key",
         "{'0': " ONLY_Z("0") ", '1.0': " ONLY_Z("4") ", '2': " ONLY_Z("8") "}"},
        {TARGET_PAL, "{'0': " ONLY_Z("3") "}", "flip", "{'0': " ONLY_Z("-3") "}"},
        {TARGET_PAL, "{'0': [0, 0, 0], '1': {'vector': [1, 1, 1], 'easingX': 'easeInQuad'}}",
         AT("1") "ease constant",
         "{'0': [0, 0, 0], '1': {'vector': [1, 1, 1], 'easing': 'constant'}}"},
        {TARGET_PAL,
         "{'0': [0, 0, 0], '1': {'pre': [1, 1, 1], 'post': [2, 2, 2], 'easing': 'easeInQuad'}}",
         AT("1") "post 3 _ _",
         "{'0': [0, 0, 0], '1': {'pre': [1, 1, 1], 'post': [3, 2, 2], 'easing': 'easeInQuad'}}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

#define BENT(bone, keys) "'" bone "': {'bend': {" keys "}}"

TEST(a_bend_is_edited_like_any_channel)
{
    static const EditCase rows[] = {
        {TARGET_PAL, BENT("rightArm", "'0': {'value': 0}, '1': {'value': 90}"), "flip; stretch 2",
         BENT("leftArm", "'0': {'value': 0}, '2.0': {'value': 90}")},
        {TARGET_PAL, BENT("rightArm", "'0': {'value': 0}, '1': {'value': 90}"),
         "select right_arm bend 0.5; key",
         BENT("rightArm", "'0': {'value': 0}, '0.5': {'value': 45}, '1': {'value': 90}")},
        {TARGET_PAL, "'torso': {'bend': 60}", "select torso bend; offset 5 0 0",
         "'torso': {'bend': 65}"},
        {TARGET_PAL, "'rightArm': {'bend': 6}, 'head': {'bend': 1}", "select rightArm; delete",
         "'head': {'bend': 1}"},
        {TARGET_GECKOLIB, "'torso': {'bend': 60}", "select torso bend", FAILS("no channel 'bend'")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_bones);
}

static const char *file_of_clip(const char *members)
{
    return file_of_clips(formatted("'a': {%s}", members));
}

#define LOOPING(length, start, time)                                                               \
    "'animation_length': " length ", " start "'bones': {'head': {'rotation': {'" time              \
    "': [1, 0, 0]}}}"

TEST(the_loop_start_and_the_links_follow_the_clip)
{
    static const EditCase rows[] = {
        {TARGET_PAL, LOOPING("1", "'loopTick': 0.5, ", "1"), "stretch 3",
         LOOPING("3", "'loopTick': 1.5, ", "3.0")},
        {TARGET_PAL, LOOPING("1", "'loopTick': 0.5, ", "1"), "loop off", LOOPING("1", "", "1")},
        {TARGET_PAL, LOOPING("1", "'loopTick': 0.5, ", "0"), "length 0.25",
         FAILS("starts again at 0.5 s")},
        {TARGET_PAL,
         "'model': {'left_hip': {'pivot': [4.0, 12, 1]}}, 'parents': {'leftLeg': 'left_hip'}",
         "flip",
         "'model': {'right_hip': {'pivot': [-4.0, 12, 1]}}, 'parents': {'rightLeg': 'right_hip'}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clip);
}

static const char *linked_file(const char *parents, const char *members)
{
    return quoted(formatted("{'model': {'hip': {'pivot': [0, 12, 0]}}, 'parents': {%s}, "
                            "'animations': {'a': {'loop': true%s}}}",
                            parents, members));
}

TEST(a_mirrored_clip_gets_its_own_links_only_if_the_files_are_lopsided)
{
    const char *even = linked_file("'left_arm': 'hip', 'right_arm': 'hip'", "");
    const char *lopsided = linked_file("'left_arm': 'hip'", "");
    expect_text(edited(TARGET_PAL, even, "flip"), even);
    expect_text(edited(TARGET_PAL, lopsided, "flip"),
                linked_file("'left_arm': 'hip'", ", 'parents': {'right_arm': 'hip'}"));
    expect_text(edited(TARGET_PAL, lopsided, "flip; flip"), lopsided);
}

/* Seeded clips */

enum { ROUNDS = 40, KEY_COUNT = 5 };
static const double LENGTH = 1;

static unsigned pick(unsigned *state, unsigned count)
{
    *state = *state * 1103515245U + 12345U;
    return (*state >> 16) % count;
}

static int pick_value(unsigned *state)
{
    return (int)pick(state, 41) - 20;
}

/* `axis` is "" for the members that the axes share. */
static const char *random_curve(unsigned *state, const char *axis)
{
    static const char *const names[] = {"linear", "easeInQuad", "easeOutQuint", "catmullrom"};
    if (pick(state, 2))
        return formatted(", 'easing%s': '%s'", axis, names[pick(state, COUNT_OF(names))]);
    const int left = pick_value(state) / 4;
    const int right = pick_value(state) / 4;
    const double seconds = 0.04 * (1 + pick(state, 3));
    return formatted(", 'easing%s': 'bezier', 'easingArgs%s': [%d, -0.08, %d, %g]", axis, axis,
                     left, right, seconds);
}

/* In every other clip, no key has a Z. */
static const char *random_keys(unsigned seed)
{
    unsigned state = seed;
    const char *keys = "";
    for (int i = 0; i < KEY_COUNT; i++) {
        const char *parts[AXIS_COUNT];
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            parts[axis] = pick(&state, 5) ? formatted("%d", pick_value(&state)) : "'pal.skip'";
        if (seed % 2)
            parts[2] = "'pal.disabled'";
        const char *shared = pick(&state, 3) ? random_curve(&state, "") : "";
        const char *own = pick(&state, 3) ? "" : random_curve(&state, "Y");
        keys = formatted("%s%s'%g': {'vector': [%s, %s, %s]%s%s}", keys, i ? ", " : "",
                         LENGTH * i / (KEY_COUNT - 1), parts[0], parts[1], parts[2], shared, own);
    }
    return keys;
}

static const char *random_file(unsigned seed)
{
    return file_of_clips(
        formatted("'a': {'animation_length': 1, 'bones': {'head': {'rotation': {%s}}}}, "
                  "'b': {'animation_length': 1}",
                  random_keys(seed)));
}

/* The new motion at a time is `factors` times the old one at time * scale + offset, round the loop.
 */
typedef struct {
    const char *script;
    double scale, offset;
    Vec3 factors;
    double tolerance;
    bool is_as_played; /* it follows the game's steps around a Bézier, and not the true curve */
} Meaning;

static Vec3 rotation_at(const Clip *clip, double time, const Meaning *meaning)
{
    MolangScope scope = {0};
    Sampler sampler = sampler_for(clip, &scope);
    sampler.ideal_beziers = !meaning->is_as_played;
    return channel_sample(&clip->bones[0].channels[CHANNEL_ROTATION], &sampler, time);
}

static double largest_miss(const Clip *before, const Clip *after, const Meaning *meaning)
{
    double worst = 0;
    for (int step = 1; step < 100; step += 2) {
        const double time = after->length * step / 100;
        const double old_time = fmod(time * meaning->scale + meaning->offset, LENGTH);
        const Vec3 old = rotation_at(before, old_time, meaning);
        const Vec3 now = rotation_at(after, time, meaning);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            worst =
                fmax(worst, fabs(now.axis[axis] - old.axis[axis] * meaning->factors.axis[axis]));
    }
    return worst;
}

static AxisSet unkeyed_axes(const Clip *clip)
{
    return clip->bones[0].channels[CHANNEL_ROTATION].unkeyed_axes;
}

TEST(operations_keep_the_motion_that_they_mean)
{
    static const Meaning rows[] = {
        {"flip", 1, 0, {{1, -1, -1}}, 1e-9, false},
        {"copy; delete; paste mirrored", 1, 0, {{1, -1, -1}}, 1e-9, false},
        {"multiply 2 -0.5 3", 1, 0, {{2, -0.5, 3}}, 1e-6, false},
        {"stretch 2", 0.5, 0, {{1, 1, 1}}, 0.11, false},
        {"reverse", -1, 1, {{1, 1, 1}}, 0.11, false},
        {"shift 0.4", 1, 0.6, {{1, 1, 1}}, 0.11, false},
        {"bake", 1, 0, {{1, 1, 1}}, 0.11, true},
        {"select head rotation 0.5; bake", 1, 0, {{1, 1, 1}}, 0.11, true},
        {"simplify", 1, 0, {{1, 1, 1}}, 0.11, true},
        {"merge a", 1, 0, {{2, 2, 2}}, 0.11, false},
        {"clip b; merge a; clip a; delete; merge b", 1, 0, {{1, 1, 1}}, 0.22, false},
    };
    for (unsigned seed = 1; seed <= ROUNDS; seed++) {
        const char *file = random_file(seed);
        const Clip *before = clip_in(TARGET_PAL, file, "a");
        EACH_ROW (i, rows) {
            const char *text = edited(TARGET_PAL, file, formatted("clip a; %s", rows[i].script));
            const Clip *after = clip_in(TARGET_PAL, text, "a");
            const double miss = largest_miss(before, after, &rows[i]);
            expect_that(miss <= rows[i].tolerance && !after->dropped,
                        "seed %u: '%s' is off by %g\n%s", seed, rows[i].script, miss, file);
            expect_that(unkeyed_axes(before) == unkeyed_axes(after),
                        "seed %u: '%s' changed which axes are keyed", seed, rows[i].script);
        }
        expect_text(edited(TARGET_PAL, file, "clip a; flip; flip"), file);
    }
}

TEST(a_bezier_is_split_and_reversed_without_baking)
{
    const char *file = file_of_rotation("{'0': [0, 1, 2], '0.5': [3, 2, 1], '1': " BEZIER(
        "[10, 4, 0]", "[-2, -0.2, 3, 0.1]") ", '1.5': [0, 0, 0]}");
    const Clip *before = clip_in(TARGET_PAL, file, "a");
    const char *scripts[] = {AT("0.8") "key", AT("1.2") "key", "reverse; reverse",
                             "stretch 2; stretch 0.5"};
    EACH_ROW (i, scripts) {
        const Clip *after = clip_in(TARGET_PAL, edited(TARGET_PAL, file, scripts[i]), "a");
        const double gap = largest_gap(before, after, "head", CHANNEL_ROTATION, 0, 1.5);
        expect_that(gap < 0.15, "'%s' is off by %g", scripts[i], gap);
        expect_that(clip_key_count(after) <= 5, "'%s' added keys", scripts[i]);
    }
}

TEST(a_loop_of_beziers_is_shifted_without_baking)
{
    const char *file =
        file_of_rotation("{'0': " BEZIER("[0, 0, 0]", "[0, -0.1, 30, 0.3]") ", '1': " BEZIER(
            "[0, 0, 0]", "[-20, -0.3, 0, 0.1]") "}");
    const Clip *after = clip_in(TARGET_PAL, edited(TARGET_PAL, file, "shift 0.4"), "a");
    const Meaning shift = {"shift 0.4", 1, 0.6, {{1, 1, 1}}, 0.001, false};
    expect_equal(clip_key_count(after), 3);
    expect(largest_miss(clip_in(TARGET_PAL, file, "a"), after, &shift) <= shift.tolerance);
}
