/* How the Java mods' own loaders read and play a clip. Halfway along a segment, a spline is
 * (9 * (P1 + P2) - P0 - P3) / 16. */
#include "check/findings.h"
#include "support/clips.h"
#include "support/script.h"

#define SMOOTH "'lerp_mode': 'catmullrom'"
#define SMOOTH_JUMP                                                                                \
    "{'0': [0,0,0], '1': {'pre': [16,0,0], 'post': [32,0,0], " SMOOTH                              \
    "}, '2': [48,0,0], '3': [0,0,0]}"
#define RAMP "'bones': {'b': {'position': {'0': [0,0,0], '2': [8,0,0]}}}"

typedef struct {
    TargetId target;
    ChannelKind kind;
    const char *channel;
    double time;
    Vec3 wanted;
} Case;

static void expect_cases(const Case *rows, size_t count)
{
    for (const Case *row = rows; row < rows + count; row++) {
        const char *text =
            formatted("{'animation_length': 3, 'loop': true, 'bones': {'b': {'%s': %s}}}",
                      channel_name(row->kind), row->channel);
        MolangScope scope = {0};
        BoneValues values;
        clip_sample(clip_of(row->target, text), row->time, &scope, NULL, &values);
        molang_scope_free(&scope);
        const Vec3 got = values.channel[row->kind];
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            expect_that(fabs(got.axis[axis] - row->wanted.axis[axis]) < 0.001,
                        "%s plays %s at %g s as %g on axis %zu, not %g",
                        target_get(row->target)->name, row->channel, row->time, got.axis[axis],
                        axis, row->wanted.axis[axis]);
    }
}

TEST(a_smooth_key_bends_both_sides_and_never_wraps)
{
    static const char keys[] = "{'0': [0,0,0], '1': {'post': [16,0,0], " SMOOTH
                               "}, '2': {'post': [48,0,0], " SMOOTH "}, '3': [0,0,0]}";
    for (TargetId target = TARGET_COBBLEMON; target <= TARGET_TACZ; target++) {
        const Case rows[] = {{target, CHANNEL_POSITION, keys, 0.5, {{6}}},
                             {target, CHANNEL_POSITION, keys, 1.5, {{36}}},
                             {target, CHANNEL_POSITION, keys, 2.5, {{26}}}};
        expect_cases(rows, COUNT_OF(rows));
    }
}

TEST(each_mod_has_its_own_side_of_a_jump)
{
    static const char late[] =
        "{'1': {'pre': [4,0,0], 'post': [6,0,0]}, '2': {'pre': [8,0,0], 'post': [2,0,0]}}";
    static const char smooth_end[] =
        "{'0': [0,0,0], '1': {'pre': [4,0,0], 'post': [6,0,0], " SMOOTH "}}";
    static const Case rows[] = {
        {TARGET_YSM, CHANNEL_POSITION, SMOOTH_JUMP, 1.5, {{45}}},
        {TARGET_TACZ, CHANNEL_POSITION, SMOOTH_JUMP, 1.5, {{36}}},
        {TARGET_TACZ, CHANNEL_POSITION, SMOOTH_JUMP, 1, {{16}}},
        {TARGET_COBBLEMON, CHANNEL_POSITION, late, 0.5, {{4}}},
        {TARGET_TACZ, CHANNEL_POSITION, late, 0.5, {{6}}},
        {TARGET_TACZ, CHANNEL_POSITION, late, 2.5, {{2}}},
        {TARGET_TACZ, CHANNEL_POSITION, smooth_end, 2, {{4}}},
        {TARGET_GECKOLIB5, CHANNEL_POSITION, late, 2, {{5}}},
        {TARGET_GECKOLIB, CHANNEL_POSITION, late, 2, {{2}}},
    };
    expect_cases(rows, COUNT_OF(rows));
}

TEST(odd_values_play_as_each_mod_reads_them)
{
    static const char capital[] =
        "{'0': [0,0,0], '1': {'post': [16,0,0], 'lerp_mode': 'CatmullRom'}, '2': [0,0,0]}";
    static const Case rows[] = {
        {TARGET_YSM, CHANNEL_SCALE, "[3]", 0, {{3, 0, 0}}},
        {TARGET_YSM, CHANNEL_SCALE, "[3, 4]", 0, {{3, 4, 0}}},
        {TARGET_GECKOLIB5, CHANNEL_SCALE, "[3]", 0, {{3, 3, 3}}},
        {TARGET_COBBLEMON, CHANNEL_SCALE, "3", 0, {{3, 3, 3}}},
        {TARGET_TACZ, CHANNEL_SCALE, "['2.5', 'q.a + 1', 2]", 0, {{0, 0, 2}}},
        {TARGET_COBBLEMON, CHANNEL_POSITION, capital, 0.5, {{8}}},
        {TARGET_TACZ, CHANNEL_POSITION, capital, 0.5, {{9}}},
        {TARGET_TACZ, CHANNEL_ROTATION, capital, 0.5, {{8}}},
    };
    expect_cases(rows, COUNT_OF(rows));
}

TEST(geckolib_5_5_has_a_loader_of_its_own)
{
    static const Case rows[] = {
        {TARGET_GECKOLIB5,
         CHANNEL_POSITION,
         "{'0': [0,0,0], '1': {'post': [16,0,0], 'lerp_mode': 'easeInQuad'}}",
         0.5,
         {{8}}},
        {TARGET_GECKOLIB5,
         CHANNEL_POSITION,
         "{'0': [0,0,0], '1': {'vector': [16,0,0], 'easing': 'step', 'lerp_mode': 'easeInQuad'}}",
         0.5,
         {{4}}},
        {TARGET_GECKOLIB5,
         CHANNEL_POSITION,
         "{'0': [0,0,0], '1': {'post': {'vector': [16,0,0], 'easing': 'easeInQuad'}}}",
         0.5,
         {{4}}},
        {TARGET_GECKOLIB5, CHANNEL_POSITION, "{'0': [2,0,0], '1': {}, '2': [6,0,0]}", 1, {{4}}},
        /* After the last key, the controls are 0, 16, 16 and 16. */
        {TARGET_GECKOLIB5,
         CHANNEL_POSITION,
         "{'0': [0,0,0], '1': {'vector': [16,0,0], 'easing': 'catmullrom'}}",
         1.5,
         {{17}}},
        {TARGET_GECKOLIB5,
         CHANNEL_POSITION,
         "{'0': [0,0,0], '1': {'vector': [16,0,0], 'easing': 'catmullrom'}}",
         2.5,
         {{16}}},
        {TARGET_GECKOLIB5, CHANNEL_SCALE, "{'2': [5,5,5], '1': [3,3,3]}", 1, {{1, 1, 1}}},
    };
    expect_cases(rows, COUNT_OF(rows));
}

/* P0 is 16 radians, which is 916.732 degrees, and has the wrong sign on X and Y. The other three
 * controls come to (9 * (16 + 32) - 32) / 16 = 25. */
TEST(geckolib_4_takes_an_expression_beside_a_rotation_spline_for_radians)
{
    static const char keys[] =
        "{'0': ['16+v.a', 16, '16+v.a'], '1': {'vector': [32, 32, 32], 'easing': 'catmullrom'}}";
    static const Case rows[] = {
        {TARGET_GECKOLIB, CHANNEL_ROTATION, keys, 0.5, {{25 + 57.2958, 24, 25 - 57.2958}}},
        {TARGET_GECKOLIB, CHANNEL_POSITION, keys, 0.5, {{24, 24, 24}}},
        {TARGET_GECKOLIB5, CHANNEL_ROTATION, keys, 0.5, {{24, 24, 24}}},
    };
    expect_cases(rows, COUNT_OF(rows));
}

TEST(each_mod_has_its_own_loop_and_length)
{
    static const struct {
        TargetId target;
        const char *members;
        double local_time; /* after 5 s */
        bool has_ended;
    } rows[] = {
        {TARGET_COBBLEMON, "'loop': 'true', 'animation_length': 2,", 1, false},
        {TARGET_COBBLEMON, "'loop': true,", 5, false},
        {TARGET_COBBLEMON, "'loop': true, 'animation_length': 0,", 5, false},
        {TARGET_COBBLEMON, "'animation_length': 3,", 3, true},
        {TARGET_COBBLEMON, "'loop': 'hold_on_last_frame', 'animation_length': 3,", 3, true},
        {TARGET_YSM, "'loop': true,", 5, false},
        {TARGET_YSM, "'loop': 'loop', 'animation_length': 3,", 3, false},
        {TARGET_TACZ, "'loop': true, 'animation_length': 1,", 2, false},
        {TARGET_TACZ, "'sound_effects': {'3': {'effect': 'a'}}, 'timeline': {'4': 'a'},", 3, false},
        {TARGET_GECKOLIB5, "'loop': 'loop',", 1, false},
    };
    EACH_ROW (i, rows) {
        const Clip *clip = clip_of(rows[i].target, formatted("{%s " RAMP "}", rows[i].members));
        expect(clip_local_time(clip, 5) == rows[i].local_time);
        expect_equal(clip_has_ended(clip, 5), rows[i].has_ended);
    }
}

TEST(what_is_lost_follows_from_the_costs)
{
    static const struct {
        TargetId target;
        Cost cost;
        const char *position;
    } rows[] = {
        {TARGET_GECKOLIB, COST_CLIP, "{'0': 1}"},
        {TARGET_GECKOLIB, COST_CLIP, "['1 ? 2', 0, 0]"},
        {TARGET_GECKOLIB5, COST_FILE, "{}"},
        {TARGET_COBBLEMON, COST_FILE, "{'0': {'vector': [1, 2, 3]}}"},
        {TARGET_TACZ, COST_CRASH, "{'0': {'vector': [1, 2, 3]}}"},
        {TARGET_TACZ, COST_FILE, "{'0': 1, '1': [1]}"},
    };
    EACH_ROW (i, rows) {
        const char *text = formatted("{'bones': {'b': {'position': %s}}}", rows[i].position);
        const Clip *clip = clip_of(rows[i].target, text);
        expect(clip->dropped);
        expect_equal(clip->dropped_cost, rows[i].cost);
        expect(!clip_of(TARGET_MOVES, text)->dropped);
    }
}

TEST(looping_a_clip_gives_it_the_length_that_it_needs)
{
    Session *session = session_on_text(TARGET_COBBLEMON, file_of_clips("'a': {" RAMP "}"));
    perform(session, "loop on");
    const Clip *clip = session_clip(session);
    expect(clip->loop == LOOP_ON && clip->length_written && clip->length == 2);
}

TEST(an_edit_writes_only_what_the_mod_plays)
{
    const char *in_quotes = file_of_rotation("['2.5', 1, 1]");
    expect_text(edited(TARGET_TACZ, in_quotes, "set 4 _ _"), file_of_rotation("[4, 1, 1]"));

    const char *text = file_of_clips(
        "'a': {'animation_length': 3, 'sound_effects': {'0.0': {'effect': 'a'}}, " RAMP "}");
    expect_contains(edited(TARGET_TACZ, text, "stretch 2"), "\"animation_length\": 6");
    expect_refused(session_on_text(TARGET_GECKOLIB, text), "add-effect sound b",
                   "cannot load a list");
    expect_contains(edited(TARGET_COBBLEMON, text, "add-effect sound b"), "\"b\"");
}

TEST(a_jump_that_is_never_played_is_reported)
{
    static const char *const rows[][2] = {
        {SMOOTH_JUMP, "is lost [lost-jump]"},
        {"{'1': {'pre': [1,0,0], 'post': [2,0,0]}, '2': [0,0,0]}", "never plays [lost-jump]"},
    };
    EACH_ROW (i, rows) {
        const char *text = file_of_rotation(rows[i][0]);
        expect_contains(findings_text(findings_in(TARGET_TACZ, text)), rows[i][1]);
        expect_text(findings_text(findings_in(TARGET_YSM, text)), "");
    }
}
