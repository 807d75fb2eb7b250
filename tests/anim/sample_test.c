/* Halfway along a segment, a spline is (9 * (P1 + P2) - P0 - P3) / 16. */
#include "keybone/anim/rotation.h"
#include "support/clips.h"

#define SMOOTH "'lerp_mode': 'catmullrom'"
#define ALL_SMOOTH                                                                                 \
    "'0': {'post': [0,0,0], " SMOOTH "}, '1': {'post': [16,0,0], " SMOOTH                          \
    "}, '2': {'post': [48,0,0], " SMOOTH "}, '3': {'post': [0,0,0], " SMOOTH "}"

typedef struct {
    const char *keys;
    double time;
    double moves, bedrock, geckolib; /* NAN where it is not defined */
} Case;

static void expect_case(const char *members, const Case *row)
{
    const double wanted[TARGET_COUNT] = {row->moves, row->bedrock, row->geckolib};
    for (TargetId target = 0; target < TARGET_COUNT; target++) {
        const Clip *clip = clip_of(
            target, formatted("{%s 'bones': {'b': {'rotation': {%s}}}}", members, row->keys));
        const double x = played(clip, "b", CHANNEL_ROTATION, row->time).axis[0];
        expect_that(isnan(wanted[target]) || fabs(x - wanted[target]) < 0.001,
                    "%s gives %g, not %g", target_get(target)->name, x, wanted[target]);
    }
}

TEST(jumps_and_ends_hold_their_sides)
{
    static const char keys[] = "'1': {'pre': [3,0,0], 'post': [5,0,0]}, '2': {'pre': [9,0,0], "
                               "'post': [350,0,0]}, '3': [-10,0,0]";
    static const Case rows[] = {
        {keys, 0, 3, 3, 3},       {keys, 1, 5, 5, 5},         {keys, 1.5, 7, 7, 5 + 2 / 0.999},
        {keys, 2, 350, 350, 350}, {keys, 2.5, 170, 170, 170}, {keys, 3.5, -10, -10, -10},
    };
    EACH_ROW (i, rows)
        expect_case("'loop': true, 'animation_length': 4,", &rows[i]);
}

TEST(targets_differ_on_which_segment_is_smooth)
{
    static const char post_alone[] =
        "'0': [0,0,0], '1': {'post': [16,0,0], " SMOOTH "}, '2': [48,0,0], '3': [32,0,0]";
    static const char with_pre[] = "'0': [0,0,0], '1': {'pre': [16,0,0], 'post': [16,0,0], " SMOOTH
                                   "}, '2': [48,0,0], '3': [32,0,0]";
    static const Case rows[] = {
        {post_alone, 0.5, 6, 0, 6},
        {post_alone, 1.5, 34, 34, 32},
        {post_alone, 2.5, 40, 40, 40},
        {with_pre, 0.5, 6, 8, 8 / 0.999},
        {ALL_SMOOTH, 1.5, 36, 36, 35},
        {ALL_SMOOTH, 0.5, 6, 6, 6},
        {ALL_SMOOTH, 2.5, 26, 26, 24},
        {"'0': [6,0,0], '1': {'post': [20,0,0]}", 0.5, 13, 3, 13},
        {"'0': {'pre': [99,0,0], 'post': [0,0,0]}, '1': {'pre': [16,0,0], 'post': [16,0,0], " SMOOTH
         "}, '2': [48,0,0], '9': {'pre': [32,0,0], 'post': [99,0,0]}",
         1.5, 34, 34, NAN},
    };
    EACH_ROW (i, rows)
        expect_case("", &rows[i]);
}

TEST(splines_wrap_in_a_loop)
{
    expect_case("'loop': true,", &(Case){ALL_SMOOTH, 0.5, 3, 3, 6});
    expect_case("'loop': true,", &(Case){ALL_SMOOTH, 2.5, 25, 25, 24});
    expect_case("'loop': true, 'animation_length': 4,", &(Case){ALL_SMOOTH, 0.5, 6, 3, 6});
    expect_case("'loop': true,",
                &(Case){"'0': {'post': [0,0,0], " SMOOTH "}, '1': {'post': [16,0,0], " SMOOTH "}",
                        0.5, 8, 8, 8});
}

TEST(an_easing_shapes_the_segment_that_arrives)
{
    static const Case rows[] = {
        {"'0': [0,0,0], '1': {'pre': [16,0,0], 'post': [16,0,0], 'easing': 'easeInQuad'}", 0.5, 4,
         8, 8 / 0.999},
        {"'0': [0,0,0], '1': {'post': [16,0,0], 'easing': 'easeInQuad'}", 0.5, 4, NAN, 8},
        {"'0': [0,0,0], '1': {'vector': [16,0,0], 'easing': 'EASEINQUAD'}", 0.5, 4, NAN, 4},
        {"'0': {'vector': [0,0,0], 'easing': 'easeInQuad'}, '1': [16,0,0]", 0.5, 8, NAN, 8},
        {"'0': [0,0,0], '1': {'vector': [16,0,0], 'easing': 'ease_in_quad'}", 0.5, 4, NAN, 8},
        {"'0': [0,0,0], '1': {'vector': [32,0,0], 'easing': 'easeInQuint'}", 0.5, 1, NAN, 2},
        {"'0': [0,0,0], '1': {'vector': [10,0,0], 'easing': 'easeOutBack'}", 0.5, 10.877, NAN,
         10.877},
        {"'0': [0,0,0], '1': {'vector': [16,0,0], " SMOOTH "}", 0.25, 3.25, NAN, 4},
        {"'0': [0,0,0], '1': {'post': [16,0,0], 'lerp_mode': 'CatmullRom', 'easing': 'easeInQuad'}",
         0.5, 3.25, NAN, 8},
        {"'0': [0,0,0], '1': {'post': [16,0,0], 'lerp_mode': 'step'}", 0.8, 12.8, NAN, 8},
    };
    EACH_ROW (i, rows)
        expect_case("", &rows[i]);
}

TEST(geckolib_steps_by_its_argument)
{
    static const char five[] =
        "'0': [0,0,0], '1': {'vector': [50,0,0], 'easing': 'step', 'easingArgs': [5]}";
    static const Case rows[] = {{five, 0.1, NAN, NAN, 0},
                                {five, 0.45, NAN, NAN, 20},
                                {five, 0.8, NAN, NAN, 30},
                                {five, 0.95, NAN, NAN, 40},
                                {five, 1, NAN, NAN, 50}};
    /* The game rejects fewer than two steps, and they are shown as two: floor(0.6 * 2) / 2 * 50. */
    static const char *const unusable[] = {"[1]", "[0]", "[-3]"};
    EACH_ROW (i, rows)
        expect_case("", &rows[i]);
    EACH_ROW (i, unusable) {
        const Clip *clip = clip_of(TARGET_GECKOLIB, formatted("{'bones': {'b': {'scale': {%s}}}}",
                                                              replaced(five, "[5]", unusable[i])));
        expect_near(played(clip, "b", CHANNEL_SCALE, 0.6).axis[0], 25, 1e-9);
    }
}

TEST(a_loop_wraps_and_other_clips_stop)
{
    static const char ramp[] = "'0': [0,0,0], '2': [20,0,0]";
    expect_case("'loop': true,", &(Case){ramp, 4.5, 5, 5, 5});
    expect_case("'loop': true,", &(Case){ramp, 2, 0, 0, 0});
    expect_case("'loop': 'hold_on_last_frame',", &(Case){ramp, 4.5, 20, 20, 20});
    expect_case("'animation_length': 1,", &(Case){ramp, 1.5, 10, 10, 10});
    const Clip *endless = clip_of(
        TARGET_BEDROCK, "{'loop': true, 'bones': {'b': {'rotation': ['q.anim_time', 0, 0]}}}");
    expect_vector(played(endless, "b", CHANNEL_ROTATION, 70), 70, 0, 0);
}

/* The small X makes the turns out of order, and hardly changes the pose. */
TEST(turns_that_end_near_gimbal_lock_keep_their_pose)
{
    const Rotation wanted = rotation_from_euler((Vec3){{0, 90, 40}});
    for (int i = 1; i <= 10; i++) {
        const Clip *clip = clip_of(
            TARGET_BEDROCK,
            formatted(
                "{'bones': {'b': {'rotation': [{'y': 45}, {'x': %g}, {'y': 45}, {'z': 40}]}}}",
                i * 0.0005));
        const Vec3 angles = played(clip, "b", CHANNEL_ROTATION, 0);
        const double miss = rotation_distance(rotation_from_euler(angles), wanted);
        expect_that(miss < 0.01, "the pose is off by %g degrees", miss);
    }
}
