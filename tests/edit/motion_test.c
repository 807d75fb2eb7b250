/* Random clips are rearranged in time, and must then play as the first clip did on another clock.
 */
#include "support/script.h"

enum { CLIPS_A_TARGET = 25 };

static const double LENGTH = 2;
/* One baking may be off by 0.1 degrees. */
static const double ONCE = 0.101;

static const char *random_value(void)
{
    return formatted("[%d, %d, %d]", (int)random_below(120) - 60, (int)random_below(40),
                     -(int)random_below(20));
}

static const char *random_key(TargetId target)
{
    const char *value = random_value();
    const char *easing = easing_name(easing_at(random_below(EASING_COUNT)));
    switch (random_below(5)) {
    case 0:
        return formatted("{'pre': %s, 'post': %s}", random_value(), value);
    case 1:
        return formatted(target == TARGET_GECKOLIB ? "{'vector': %s, 'easing': 'catmullrom'}"
                                                   : "{'post': %s, 'lerp_mode': 'catmullrom'}",
                         value);
    case 2:
    case 3:
        if (target == TARGET_BEDROCK)
            return formatted("{'pre': %s, 'post': %s, 'lerp_mode': 'catmullrom'}", value, value);
        return formatted(target == TARGET_GECKOLIB ? "{'vector': %s, 'easing': '%s'}"
                                                   : "{'post': %s, 'easing': '%s'}",
                         value, easing);
    default:
        return value;
    }
}

static const char *random_channel(TargetId target)
{
    static const char *const times[] = {"0.0", "0.2083", "0.5", "0.9", "1.25", "1.7", "2.0"};
    Buffer keys = {0};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (random_below(4) > 0 || i == 2)
            buffer_add_listed(&keys, ", ", formatted("'%s': %s", times[i], random_key(target)));
    return formatted("{%s}", kept(&keys));
}

static const char *random_clip(TargetId target, const char *name, bool loops)
{
    const char *position = target == TARGET_MOVES
                               ? "[1, 2, 3]"
                               : "['math.sin(q.anim_time * 100) * 3', 2, 'q.anim_time']";
    return formatted("'%s': {'loop': %s, 'animation_length': 2, 'bones': {'right_arm': "
                     "{'rotation': %s, 'position': %s}}}",
                     name, loops ? "true" : "false", random_channel(target), position);
}

/* GeckoLib's millisecond between `pre` and `post` does not stretch, so a stretch leaves it out. */
static Vec3 value_at(const Clip *clip, const char *bone, ChannelKind kind, double time,
                     bool stretched)
{
    Target ideal = *clip->runtime.target;
    MolangScope scope = {0};
    Sampler sampler = sampler_for(clip, &scope);
    if (stretched)
        ideal.pre_lead = 0;
    sampler.target = &ideal;
    require(clip_find_bone(clip, bone), "%s is missing", bone);
    const Vec3 value = channel_sample(&clip_find_bone(clip, bone)->channels[kind], &sampler, time);
    molang_scope_free(&scope);
    return value;
}

typedef struct {
    const char *script;
    const char *bone;     /* that is looked at afterwards */
    double scale, offset; /* its time, to the first clip's */
    double tolerance;
    double length;
} Rearrangement;

/* Keys are on whole milliseconds or at 0.2083, so none of these times falls on a jump. */
static void expect_rearranged(TargetId target, const char *text, const Rearrangement *how)
{
    const Clip *before = clip_in(target, text, "a");
    const Clip *after = clip_in(target, edited(target, text, how->script), "a");
    const bool mirrored = !text_equal(how->bone, "right_arm");
    const bool stretched = how->length != LENGTH;
    double worst = 0;
    expect_near(after->length, how->length, 1e-9);
    for (int step = 0; step * 0.007 + 0.001 < how->length; step++) {
        const double time = step * 0.007 + 0.001;
        const double old_time = fmod(time * how->scale + how->offset, LENGTH);
        if (fabs(remainder(old_time, 0.05)) < 0.0015)
            continue;
        for (ChannelKind kind = CHANNEL_POSITION; kind <= CHANNEL_ROTATION; kind++) {
            const Vec3 wanted = value_at(before, "right_arm", kind, old_time, stretched);
            const Vec3 got = value_at(after, how->bone, kind, time, stretched);
            for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
                const bool negated = mirrored && (kind == CHANNEL_POSITION) == (axis == 0);
                worst = fmax(worst, fabs(got.axis[axis] - (negated ? -1 : 1) * wanted.axis[axis]));
            }
        }
    }
    expect_that(worst <= how->tolerance, "%s is off by %g in %s: %s", how->script, worst,
                target_get(target)->name, text);
}

static void expect_for_random_clips(const Rearrangement *how)
{
    for (TargetId target = 0; target < TARGET_COUNT; target++)
        for (int i = 0; i < CLIPS_A_TARGET; i++)
            expect_rearranged(target, file_of_clips(random_clip(target, "a", i % 3 > 0)), how);
}

TEST(a_reversed_clip_plays_backward)
{
    expect_for_random_clips(&(Rearrangement){"reverse", "right_arm", -1, LENGTH, ONCE, LENGTH});
}

TEST(reversing_twice_plays_as_before)
{
    expect_for_random_clips(
        &(Rearrangement){"reverse; reverse", "right_arm", 1, 0, 2 * ONCE, LENGTH});
}

TEST(a_stretched_clip_plays_slower)
{
    expect_for_random_clips(&(Rearrangement){"stretch 2.5", "right_arm", 0.4, 0, 1e-6, 5});
    expect_for_random_clips(&(Rearrangement){"speed 2", "right_arm", 2, 0, 1e-6, 1});
}

TEST(stretching_and_back_gives_the_first_text)
{
    for (TargetId target = 0; target < TARGET_COUNT; target++) {
        for (int i = 0; i < CLIPS_A_TARGET; i++) {
            const char *text = file_of_clips(random_clip(target, "a", true));
            expect_text(edited(target, text, "speed 3; stretch 3"), text);
            expect_text(edited(target, text, "stretch 0.7; speed 0.7"), text);
        }
    }
}

TEST(a_shifted_loop_plays_later)
{
    expect_for_random_clips(
        &(Rearrangement){"shift 0.75", "right_arm", 1, LENGTH - 0.75, ONCE, LENGTH});
    expect_for_random_clips(&(Rearrangement){"shift -0.333", "right_arm", 1, 0.333, ONCE, LENGTH});
}

TEST(a_symmetrized_twin_plays_the_mirror_a_phase_later)
{
    expect_for_random_clips(
        &(Rearrangement){"select right_arm; symmetrize", "left_arm", 1, 0, ONCE, LENGTH});
    expect_for_random_clips(
        &(Rearrangement){"select right_arm; symmetrize 0.5", "left_arm", 1, 1, ONCE, LENGTH});
    expect_for_random_clips(
        &(Rearrangement){"symmetrize 0.1865", "left_arm", 1, LENGTH - 0.373, ONCE, LENGTH});
}

TEST(a_merged_clip_plays_the_sum)
{
    for (int i = 0; i < CLIPS_A_TARGET * TARGET_COUNT; i++) {
        const TargetId target = (TargetId)(i % TARGET_COUNT);
        const char *text = file_of_clips(formatted("%s, %s", random_clip(target, "a", i % 2),
                                                   random_clip(target, "b", i % 4 > 1)));
        const Clip *clips[] = {clip_in(target, text, "a"), clip_in(target, text, "b"),
                               clip_in(target, edited(target, text, "merge b"), "a")};
        double worst = 0;
        for (int step = 0; step < 285; step++) {
            for (ChannelKind kind = CHANNEL_POSITION; kind <= CHANNEL_ROTATION; kind++) {
                double x[COUNT_OF(clips)];
                for (size_t c = 0; c < COUNT_OF(clips); c++)
                    x[c] = value_at(clips[c], "right_arm", kind, step * 0.007, false).axis[0];
                worst = fmax(worst, fabs(x[0] + x[1] - x[2]));
            }
        }
        expect_that(worst <= ONCE, "off by %g in %s: %s", worst, target_get(target)->name, text);
    }
}
