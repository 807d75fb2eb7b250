/* The expected figures are worked by hand from Java Edition's rules. */
#include "keybone/base/number.h"
#include "keybone/stage/entity.h"
#include "support/test.h"

static Entity after(Entity entity, Controls controls, int ticks)
{
    for (int i = 0; i < ticks; i++)
        entity_tick(&entity, &controls);
    return entity;
}

TEST(the_limb_swing_settles_at_four_times_the_step)
{
    const Controls walk = {.speed = 4.3};
    expect_near(after((Entity){0}, walk, 1).swing_amount, 0.344, 1e-9);
    expect_near(after((Entity){0}, walk, 2).swing, 0.344 + 0.5504, 1e-9);
    expect_near(after((Entity){0}, walk, 60).swing_amount, 0.86, 1e-6);
    expect_near(after((Entity){0}, (Controls){.speed = 9}, 60).swing_amount, 1, 1e-6);
    expect_near(after((Entity){0}, walk, 20).position.axis[2], 4.3, 1e-9);
}

TEST(a_moving_body_snaps_to_its_heading_and_holds_the_head_within_75_degrees)
{
    const Entity turned =
        after((Entity){0}, (Controls){.speed = 2, .heading = 90, .look = LOOK_BY_ANGLES}, 1);
    expect_equal(turned.body_yaw, 90);
    expect_equal(turned.head_yaw, 15);
    expect_near(turned.position.axis[0], -0.1, 1e-9);
}

TEST(a_still_body_waits_for_the_head_and_then_follows_it)
{
    /* The head turns 10 a tick, and last strays over 15 degrees at tick 6. */
    const Controls look = {.look = LOOK_BY_ANGLES, .look_yaw = 60};
    expect_equal(after((Entity){0}, look, 3).head_yaw, 30);
    expect_equal(after((Entity){0}, look, 16).body_yaw, 0);
    expect_near(after((Entity){0}, look, 21).body_yaw, 60 - 75 * 0.5, 1e-9);
    expect_equal(after((Entity){0}, look, 26).body_yaw, 60);
}

TEST(the_head_aims_at_a_target_and_comes_back_without_one)
{
    const Entity aimed =
        after((Entity){0}, (Controls){.look = LOOK_AT_TARGET, .target = {{-3, 1.62 + 2.5, 4}}}, 5);
    expect_near(aimed.head_yaw, 36.8699, 1e-4);
    expect_near(aimed.head_pitch, -26.5651, 1e-4);
    expect_near(after(aimed, (Controls){0}, 1).head_yaw, 26.8699, 1e-4);
    expect_equal(after(aimed, (Controls){0}, 1).head_pitch, 0);
}

TEST(no_steering_twists_the_neck_past_its_limits_in_any_frame)
{
    Entity entity = {0};
    Controls controls = {0};
    double widest = 0;
    for (int tick = 0; tick < 4000; tick++) {
        if (tick % 7 == 0)
            controls = (Controls){.speed = (double)random_below(3),
                                  .heading = (double)random_below(720),
                                  .strafes = random_below(4) == 0,
                                  .look = (LookKind)random_below(3),
                                  .look_yaw = (double)random_below(720),
                                  .look_pitch = (double)random_below(180) - 90};
        const Entity next = after(entity, controls, 1);
        const Entity drawn = entity_between(&entity, &next, (double)random_below(11) / 10);
        widest = fmax(widest, fabs(angle_wrapped(drawn.head_yaw - drawn.body_yaw)));
        expect(fabs(drawn.head_pitch) <= 40);
        entity = next;
    }
    expect_near(widest, 75, 1e-9);
}

TEST(a_jump_peaks_at_a_block_and_a_quarter_and_lands)
{
    expect_near(after((Entity){0}, (Controls){.jump = true}, 6).position.axis[1], 1.2522, 1e-4);
    const Entity landed = after((Entity){0}, (Controls){.jump = true}, 12);
    expect_equal(landed.position.axis[1], 0);
    expect_near(landed.fallen, 1.2522, 1e-4);
}
