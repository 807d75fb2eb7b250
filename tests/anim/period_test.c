/* The period of a clip that is only Molang. Each wanted period is worked out in its row's comment,
 * or is 360 divided by the degrees a second. */
#include "keybone/anim/period.h"
#include "support/program.h"
#include "support/script.h"

#include <math.h>

static const char *clip_text(const char *channel, const char *value)
{
    return formatted("{'bones': {'head': {'%s': %s}}}", channel, value);
}

static Period period_of(TargetId target, const char *channel, const char *value)
{
    return clip_find_period(clip_of(target, clip_text(channel, value)), &(MolangInputs){0}, 0.1);
}

static Period period_of_x(const char *molang)
{
    return period_of(TARGET_BEDROCK, "position", formatted("['%s', 0, 0]", molang));
}

TEST(a_period_is_read_from_the_expression)
{
    static const struct {
        const char *molang;
        double seconds;
    } rows[] = {
        {"math.sin(q.anim_time * 90) * 3", 4},
        {"math.cos(-40 - q.life_time * 20 * 9 / 2)", 4},
        {"math.cos(q.anim_time * 38.17)", 360 / 38.17},
        {"math.sin(q.anim_time * 120) + math.cos(q.anim_time * 170)", 36}, /* 12 and 17 rounds */
        {"math.sin(q.anim_time * 229.2) * math.cos(q.anim_time * 343.8)", 360 / 114.6},
        {"math.sin(q.anim_time * 90 + 30 * math.sin(q.anim_time * 60))", 12},
        {"math.mod(q.anim_time * 2, 3)", 1.5},
        {"q.anim_time / 4 - math.floor(q.anim_time / 4)", 4},
        {"math.mod(math.floor(q.anim_time * 5), 3)", 0.6},
        {"math.sin(math.lerp(10, 190, q.anim_time))", 2},
        {"math.sin(q.anim_time * math.pi * 10)", 36 / M_PI},
        {"t.a = q.anim_time * 45; v.b = t.a * 2; return math.sin(v.b);", 4},
        {"t.a = 0; loop(3, {t.a = t.a + q.anim_time;}); return math.sin(t.a * 60);", 2},
        {"math.sin(q.anim_time * 180) > 0 ? 2 : math.cos(q.anim_time * 120)", 6},
        {"math.sin(q.anim_time * 180) > 0 ? {return 1;}; return math.sin(q.anim_time * 90);", 4},
        {"1 > 2 ? q.anim_time : math.sin(q.anim_time * 360)", 1},
        {"math.sin(q.anim_time * (v.speed ?? 180))", 2},
        {"math.sin(q.anim_time * 360) + 0 * math.sin(q.anim_time * 7)", 1},
        {"math.sin(q.anim_time * 360 + v.phase) * v.size", 1},
        {"math.sin(q.anim_time * 18000)", 0.06}, /* the first whole round after a tick */
    };
    EACH_ROW (i, rows) {
        const Period period = period_of_x(rows[i].molang);
        expect_equal(period.kind, PERIOD_FOUND);
        expect_near(period.seconds, rows[i].seconds, 1e-6);
    }
}

TEST(none_is_made_up)
{
    static const struct {
        const char *molang;
        PeriodKind kind;
    } rows[] = {
        {"q.anim_time * 90", PERIOD_NONE},
        {"math.sin(q.anim_time * q.anim_time * 360)", PERIOD_NONE},
        {"math.sin(q.anim_time * 360) * math.exp(-q.anim_time / 1000)", PERIOD_NONE},
        {"q.anim_time < 500 ? math.sin(q.anim_time * 360) : 0", PERIOD_NONE},
        {"math.sin(math.min(q.anim_time, 1) * 180)", PERIOD_NONE},
        /* Only sampling shows that the first round is negative. */
        {"math.mod(q.anim_time - 1, 2)", PERIOD_NONE},
        {"math.sin(q.anim_time)", PERIOD_TOO_LONG},
        {"math.sin(q.anim_time * 90) + math.sin(q.anim_time * 90.3)", PERIOD_TOO_LONG},
        {"math.sin(q.anim_time * v.speed)", PERIOD_NEEDS_INPUT},
        {"math.cos(q.anim_time * 0)", PERIOD_STILL},
    };
    EACH_ROW (i, rows)
        expect_equal(period_of_x(rows[i].molang).kind, rows[i].kind);
}

TEST(a_rotation_repeats_after_a_whole_turn_and_axes_share_their_variables)
{
    expect_near(period_of(TARGET_BEDROCK, "rotation", "[0, 'q.life_time * -60', 0]").seconds, 6, 0);
    const char *shared = "['v.a = q.anim_time * 90; return 0;', 'math.sin(v.a)', 0]";
    expect_near(period_of(TARGET_BEDROCK, "position", shared).seconds, 4, 0);
    expect_near(period_of(TARGET_GECKOLIB, "scale", "['query.anim_time % 3', 1, 1]").seconds, 3, 0);
}

/* The clip `a` repeats after 6 s, though neither bone does by itself, and `b` after 1.5707 s. */
static const char *two_clips(void)
{
    return file_of_clips(
        "'a': {'bones': {'head': {'rotation': ['math.sin(q.anim_time * 180) * 30', 0, 0]}, "
        "'body': {'position': [0, 'math.cos(q.anim_time * 120)', 0]}}}, "
        "'b': {'loop': true, 'bones': {'head': {'rotation': ['math.cos(q.life_time * 229.2) * 20', "
        "0, 0]}}}");
}

static void expect_a_in_many_rounds(const Clip *clip)
{
    expect_near(clip->length, 6, 0);
    for (int step = 0; step < 400; step++) {
        const double time = step * 0.0731;
        expect_near(played(clip, "head", CHANNEL_ROTATION, time).axis[0], 30 * sin(time * M_PI),
                    0.1);
        expect_near(played(clip, "body", CHANNEL_POSITION, time).axis[1], cos(time * M_PI * 2 / 3),
                    0.01);
    }
}

TEST(an_export_makes_each_clip_a_loop_of_its_own_period_and_says_so)
{
    put_file("in.json", two_clips());
    const Run run = keybone("export in.json --target bedrock --to moves");
    require(run.status == 0, "%s", run.err);
    expect_contains(run.err, "clip 'a' had no length; its Molang repeats every 6 s");
    expect_contains(run.err, "clip 'b' had no length; its Molang repeats every 1.570681 s");
    expect_a_in_many_rounds(clip_in(TARGET_MOVES, run.out, "a"));
    expect_near(played(clip_in(TARGET_MOVES, run.out, "b"), "head", CHANNEL_ROTATION, 20).axis[0],
                20 * cos(20 * 229.2 * M_PI / 180), 0.1);

    const Run given = keybone("export in.json --target bedrock --to moves --length 2");
    expect_near(clip_in(TARGET_MOVES, given.out, "a")->length, 2, 0);
    expect_lacks(given.err, "repeats");
}

TEST(so_does_an_export_for_java_edition)
{
    put_file("in.json", two_clips());
    const Run run = keybone("export in.json --target bedrock --to java");
    require(run.status == 0, "%s", run.err);
    expect_contains(run.out, "withLength(6.0F)");
    expect_equal(occurrences(run.out, ".looping()"), 2);
    expect_lacks(run.err, "runs on");
}

TEST(a_given_input_can_settle_the_period)
{
    put_file("in.json", file_of_rotation("['math.sin(q.anim_time * v.speed)', 0, 0]"));
    const Run refused = keybone("export in.json --target bedrock --to moves");
    expect_equal(refused.status, 1);
    expect_contains(refused.err, "it has no period while variable.speed has no value");
    const Run run = keybone("export in.json --target bedrock --to moves --var v.speed=720");
    expect_contains(run.err, "repeats every 0.5 s");
}

TEST(baking_a_part_takes_the_period_of_the_whole_clip)
{
    const Outcome outcome =
        attempt(session_on_text(TARGET_BEDROCK, two_clips()), "clip a; select head; bake");
    expect_contains(outcome.notes, "repeats every 6 s, so it is now a loop of that length");
    expect_a_in_many_rounds(clip_in(TARGET_BEDROCK, outcome.text, "a"));
}

TEST(reverse_and_shift_work_within_the_period)
{
    static const struct {
        const char *script;
        double scale, offset; /* of the time at which the source had that pose */
    } rows[] = {{"clip a; reverse", -1, 0}, {"clip a; shift 0.25", 1, -0.25}};
    EACH_ROW (i, rows) {
        Session *session = session_on_text(TARGET_BEDROCK, two_clips());
        const Outcome outcome = attempt(session, rows[i].script);
        expect_contains(outcome.notes, "repeats every 6 s");
        const Clip *clip = clip_in(TARGET_BEDROCK, outcome.text, "a");
        for (int step = 0; step < 40; step++) {
            const double time = step * 0.37;
            expect_near(played(clip, "head", CHANNEL_ROTATION, time).axis[0],
                        30 * sin((time * rows[i].scale + rows[i].offset) * M_PI), 1e-6);
        }
        expect_text(perform(session, "undo"), two_clips());
    }
}
