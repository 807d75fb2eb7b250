/* Random clips, with every kind of key, are edited in every target. At every millisecond the result
 * must play the stated change of the motion before, or the notes must own up to the difference. The
 * stated change is worked out here, from samples of the clip as it was. */
#include "support/script.h"

#include <stdlib.h>

enum { CLIPS_A_TARGET = 40, LENGTH_MS = 1000 };

static const double TOLERANCE = 0.1 + 1e-6;

static const char *random_value(void)
{
    return formatted("[%d, %d, %d]", (int)random_below(720) - 360, (int)random_below(40),
                     -(int)random_below(20));
}

static const char *random_key(TargetId target, bool splines)
{
    const char *value = random_value();
    const char *member =
        target == TARGET_GECKOLIB || target == TARGET_GECKOLIB5 ? "vector" : "post";
    switch (random_below(splines ? 9 : 7)) {
    case 0:
        return formatted("{'pre': %s, 'post': %s}", random_value(), value);
    case 1:
        return formatted("{'pre': %s, 'post': %s}", value, value);
    case 2:
        return formatted("{'post': %s}", value);
    case 3:
        return formatted("{'pre': %s}", value);
    case 4:
        return formatted("{'%s': %s, 'easing': '%s'}", member, value,
                         easing_name(easing_at(random_below(EASING_COUNT))));
    case 7:
        return formatted("{'%s': %s, 'lerp_mode': 'catmullrom'}",
                         target == TARGET_GECKOLIB5 ? "vector" : "post", value);
    case 8:
        return formatted("{'pre': %s, 'post': %s, 'lerp_mode': 'catmullrom'}", random_value(),
                         value);
    default:
        return value;
    }
}

static const char *random_clip(TargetId target, const char *name, double length, bool splines)
{
    static const double shares[] = {0, 0.1, 0.2083, 0.5, 0.52, 0.75, 0.9167, 1};
    const bool ends_at_last_key = target_get(target)->length_rule == LENGTH_OF_KEYS;
    Buffer keys = {0};
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        if (random_below(3) > 0 || shares[i] == 0.5 || (shares[i] == 1 && ends_at_last_key))
            buffer_add_listed(
                &keys, ", ",
                formatted("'%.4f': %s", shares[i] * length, random_key(target, splines)));
    const bool loops = length < 1 || random_below(3) > 0;
    return formatted("'%s': {'loop': %s, 'animation_length': %g, 'bones': {'right_arm': "
                     "{'rotation': {%s}}}}",
                     name, loops ? "true" : "false", length, kept(&keys));
}

typedef struct {
    const char *script;
    const char *bone;     /* that is looked at afterwards */
    double pace, start;   /* the old time is the new time * pace + start, wrapped */
    Vec3 factor, offset;  /* the new value is the old value * factor + offset */
    double merged_length; /* of a clip 'b' whose motion is added; 0 for none */
    bool without_splines;
} Edit;

static const Vec3 SAME = {{1, 1, 1}};
static const Vec3 MIRRORED = {{1, -1, -1}};

static Vec3 meant_at(const Edit *edit, const Clip *before, const Clip *other, double time)
{
    const double old_time = round(fmod(time * edit->pace + edit->start, 1) * 1e9) / 1e9;
    const Vec3 old = played(before, "right_arm", CHANNEL_ROTATION, old_time);
    Vec3 meant = edit->offset;
    if (other)
        meant = played(other, "right_arm", CHANNEL_ROTATION, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        meant.axis[axis] += old.axis[axis] * edit->factor.axis[axis];
    return meant;
}

static double gap(Vec3 a, Vec3 b)
{
    return fmax(fabs(a.axis[0] - b.axis[0]),
                fmax(fabs(a.axis[1] - b.axis[1]), fabs(a.axis[2] - b.axis[2])));
}

/* A jump is taken to last up to a millisecond, as GeckoLib's does. Played backward, it has no one
 * right value at the moment of its key, and slowed down it stays as short as it was. */
static bool is_inside_a_jump(const Edit *edit, const Clip *before, double time)
{
    const Channel *channel = &clip_find_bone(before, "right_arm")->channels[CHANNEL_ROTATION];
    const double old_time = time * edit->pace + edit->start;
    for (size_t i = 0; i < channel->count; i++) {
        const double ahead = channel->keys[i].time - old_time;
        if (edit->pace < 0 && fabs(ahead) < 1e-9)
            return true;
        const bool stretched = edit->pace > 0 && edit->pace != 1;
        if (stretched && channel->keys[i].has_pre && ahead > 1e-9 &&
            ahead < 0.001 * fmax(edit->pace, 1) - 1e-9)
            return true;
    }
    return false;
}

/* The error that the notes state, or else the tolerance. */
static double allowed_error(const char *notes)
{
    static const char words[] = "off by up to ";
    const char *stated = strstr(notes, words);
    return stated ? strtod(stated + strlen(words), NULL) + 0.0001 : TOLERANCE;
}

/* Gives whether the edit stayed within the tolerance without stating an error. */
static bool expect_as_stated(TargetId target, const Edit *edit)
{
    const char *clips = random_clip(target, "a", 1, !edit->without_splines);
    if (edit->merged_length > 0)
        clips = formatted("%s, %s", clips, random_clip(target, "b", edit->merged_length, true));
    const char *text = file_of_clips(clips);
    const Outcome outcome = attempt(session_on_text(target, text), edit->script);
    require(outcome.error == ERROR_NONE, "%s fails: %s", edit->script, outcome.message);
    const Clip *before = clip_in(target, text, "a");
    const Clip *other = edit->merged_length > 0 ? clip_in(target, text, "b") : NULL;
    const Clip *after = clip_in(target, outcome.text, "a");
    const double allowed = allowed_error(outcome.notes);
    for (int tick = 1; tick < LENGTH_MS / fabs(edit->pace); tick++) {
        const double time = tick / 1000.0;
        if (is_inside_a_jump(edit, before, time))
            continue;
        const Vec3 got = played(after, edit->bone, CHANNEL_ROTATION, time);
        /* Rounding can put a time on either side of a jump. */
        double error = HUGE_VAL;
        for (int side = -1; side <= 1; side++)
            error = fmin(error, gap(got, meant_at(edit, before, other, time + side * 1e-8)));
        if (!expect_that(error <= allowed, "%s is off by %g at %g s in %s: %s\n%s", edit->script,
                         error, time, target_get(target)->name, text, outcome.notes))
            break;
    }
    return allowed == TOLERANCE;
}

static void expect_within_tolerance(const Edit *edit)
{
    for (TargetId target = 0; target < TARGET_PAL; target++)
        for (int i = 0; i < CLIPS_A_TARGET; i++)
            expect_that(expect_as_stated(target, edit), "%s states an error in %s", edit->script,
                        target_get(target)->name);
}

TEST(a_shift_is_within_tolerance)
{
    expect_within_tolerance(&(Edit){"shift 0.5", "right_arm", 1, 0.5, .factor = SAME});
    expect_within_tolerance(&(Edit){"shift 0.333", "right_arm", 1, 0.667, .factor = SAME});
    expect_within_tolerance(&(Edit){"shift -0.0417", "right_arm", 1, 0.0417, .factor = SAME});
}

TEST(a_reverse_is_within_tolerance)
{
    expect_within_tolerance(&(Edit){"reverse", "right_arm", -1, 1, .factor = SAME});
}

TEST(a_merge_is_within_tolerance)
{
    expect_within_tolerance(&(Edit){"merge b", "right_arm", 1, .factor = SAME, .merged_length = 1});
    expect_within_tolerance(
        &(Edit){"merge b", "right_arm", 1, .factor = SAME, .merged_length = 0.3});
}

TEST(a_mirror_is_within_tolerance)
{
    expect_within_tolerance(&(Edit){"flip", "left_arm", 1, .factor = MIRRORED});
    expect_within_tolerance(&(Edit){"symmetrize", "left_arm", 1, .factor = MIRRORED});
    expect_within_tolerance(&(Edit){"symmetrize 0.25", "left_arm", 1, 0.75, .factor = MIRRORED});
}

/* A `pre` that has to be written can bend a spline, which notes_test.c covers. */
TEST(arithmetic_on_keys_is_that_arithmetic_on_the_motion)
{
    expect_within_tolerance(&(Edit){"multiply 2 -1 0.5", "right_arm", 1, .factor = {{2, -1, 0.5}}});
    expect_within_tolerance(&(Edit){"offset 1 0 -3", "right_arm", 1, .factor = SAME,
                                    .offset = {{1, 0, -3}}, .without_splines = true});
    expect_within_tolerance(&(Edit){"set _ 7 _", "right_arm", 1, .factor = {{1, 0, 1}},
                                    .offset = {{0, 7, 0}}, .without_splines = true});
    expect_within_tolerance(&(Edit){"round 1", "right_arm", 1, .factor = SAME});
}

TEST(a_change_of_speed_is_within_the_error_that_it_states)
{
    for (TargetId target = 0; target < TARGET_PAL; target++) {
        for (int i = 0; i < CLIPS_A_TARGET; i++) {
            expect_as_stated(target, &(Edit){"speed 2", "right_arm", 2, .factor = SAME});
            expect_as_stated(target, &(Edit){"stretch 2", "right_arm", 0.5, .factor = SAME});
        }
    }
}
