/* The forms of channels, keys and clips, as each target reads them. */
#include "support/clips.h"

typedef struct {
    const char *channel;
    double time;
    Vec3 value;
} Form;

/* Scale shows a default for what it is, since that is not 0. */
static void expect_form(TargetId target, const Form *form)
{
    const Clip *clip = clip_of(
        target, formatted("{'animation_length': 9, 'bones': {'b': {'scale': %s}}}", form->channel));
    test_vector(HERE, played(clip, "b", CHANNEL_SCALE, form->time), form->value);
}

TEST(moves_reads_its_forms)
{
    static const Form rows[] = {
        {"[2, 3, 4]", 5, {{2, 3, 4}}},
        {"2", 0, {{1, 1, 1}}},
        {"{'vector': [2, 3, 4]}", 0, {{1, 1, 1}}},
        {"{'0': [2, 3, 4, 5]}", 0, {{2, 3, 4}}},
        {"{'0': {'vector': [2, 3, 4]}}", 0, {{2, 3, 4}}},
        {"{'0': {'pre': [2, 3, 4]}}", 1, {{2, 3, 4}}},
        {"{'1': {'pre': 2, 'vector': 3}}", 0, {{2, 2, 2}}},
        {"{'1': {'pre': 2, 'vector': 3}}", 1, {{3, 3, 3}}},
        {"{'0': {'post': 2, 'vector': 3}}", 0, {{2, 2, 2}}},
        {"{'0': [3, 3, 3], '1': {}}", 0.5, {{2, 2, 2}}},
        {"['12.5', '2 + 2', 3]", 0, {{12.5, 1, 3}}},
        {"{'0': {'pre': [5, 6, 7], 'post': ['q.x', 3, 4]}}", 0, {{5, 3, 4}}},
        {"{'0': [2, 3]}", 0, {{1, 1, 1}}},
        {"{'0': {'pre': [5, 6, 7], 'post': [2]}}", 0, {{5, 6, 7}}},
        {"{'0': [2, 2, 2], '1': 8, 'soon': [9, 9, 9], '1.5': null, '2': [4, 4, 4]}",
         1,
         {{3, 3, 3}}},
        {"{'1': [2, 2, 2], '1.0': [3, 3, 3]}", 1, {{3, 3, 3}}},
        {"{'2': [4, 4, 4], '0': [2, 2, 2]}", 1, {{3, 3, 3}}},
    };
    EACH_ROW (i, rows)
        expect_form(TARGET_MOVES, &rows[i]);
}

TEST(bedrock_reads_its_forms)
{
    static const Form rows[] = {
        {"2", 0, {{2, 2, 2}}},
        {"[2]", 0, {{2, 2, 2}}},
        {"'q.anim_time * 2'", 3, {{6, 6, 6}}},
        {"['12.5', '2 + 2', 3]", 0, {{12.5, 4, 3}}},
        {"{'0': 2, '2': [4]}", 1, {{3, 3, 3}}},
        {"{'1': {'pre': 2, 'post': [3]}}", 0, {{2, 2, 2}}},
        {"{'2': [4, 4, 4], '0': [2, 2, 2]}", 1, {{3, 3, 3}}},
        {"['1 +', 2, 3]", 0, {{1, 2, 3}}},
        {"{'0': [2, 2, 2], 'soon': [9, 9, 9], '1': null, '2': [4, 4, 4]}", 1, {{3, 3, 3}}},
        {"{'0': [0, 0, 0], '2': ['q.anim_time', 'q.key_frame_lerp_time', 0]}", 1, {{0.5, 0.25, 0}}},
    };
    EACH_ROW (i, rows)
        expect_form(TARGET_BEDROCK, &rows[i]);
}

TEST(geckolib_reads_its_forms)
{
    static const Form rows[] = {
        {"2", 0, {{2, 2, 2}}},
        {"{'vector': [2, '1 + 2', 4]}", 0, {{2, 3, 4}}},
        {"{'0': {'vector': [2, 4, 6]}, '2': {'vector': [4, 8, 0]}}", 1, {{3, 6, 3}}},
        {"{'1': {'pre': {'vector': [2, 3, 4]}, 'post': {'vector': [5, 6, 7]}}}", 0, {{2, 3, 4}}},
        {"{'1': {'post': {'vector': [5, 6, 7]}}}", 2, {{5, 6, 7}}},
    };
    EACH_ROW (i, rows)
        expect_form(TARGET_GECKOLIB, &rows[i]);
}

TEST(what_a_game_would_not_load_is_marked)
{
    static const char *const channels[] = {"{'0': 2}", "{'0': {'post': 2}}", "{'0': {}}",
                                           "{'1': [1, 1, 1], '0': [2, 2, 2]}"};
    EACH_ROW (i, channels)
        expect(clip_of(TARGET_GECKOLIB, formatted("{'bones': {'b': {'scale': %s}}}", channels[i]))
                   ->dropped);
    expect(clip_of(TARGET_MOVES, "{'bones': []}")->dropped);
    expect(!clip_of(TARGET_MOVES, "{'bones': {'head': 3}}")->dropped);
}

TEST(each_target_has_its_loop_words)
{
    static const struct {
        const char *word;
        LoopMode by_target[TARGET_COUNT];
    } rows[] = {
        {"true", {LOOP_ON, LOOP_ON, LOOP_ON}},
        {"false", {LOOP_OFF, LOOP_OFF, LOOP_OFF}},
        {"'hold_on_last_frame'", {LOOP_OFF, LOOP_HOLD, LOOP_HOLD}},
        {"'play_once'", {LOOP_OFF, LOOP_OFF, LOOP_OFF}},
    };
    EACH_ROW (i, rows)
        for (TargetId target = 0; target < TARGET_COUNT; target++)
            expect_equal(clip_of(target, formatted("{'loop': %s}", rows[i].word))->loop,
                         rows[i].by_target[target]);
    expect(clip_of(TARGET_GECKOLIB, "{'loop': 'loop'}")->loop == LOOP_ON);
    expect(clip_of(TARGET_GECKOLIB, "{'loop': 'true'}")->loop == LOOP_ON);
    expect(clip_of(TARGET_MOVES, "{'loop': 'true'}")->loop == LOOP_OFF);
}

TEST(a_missing_length_is_implied)
{
    const char *text =
        "{'bones': {'unknown': {'scale': {'1.5': [1, 1, 1]}}}, 'timeline': {'2.5': 'v.a = 1;'}}";
    expect_equal(clip_of(TARGET_MOVES, text)->length, 1.5);
    expect_equal(clip_of(TARGET_BEDROCK, text)->length, 2.5);
    expect_equal(clip_of(TARGET_GECKOLIB, text)->length, 1.5);
    expect_equal(
        clip_of(TARGET_MOVES, replaced(text, "'bones'", "'animation_length': 1, 'bones'"))->length,
        1);
}

TEST(a_written_length_in_moves_is_never_zero)
{
    expect_near(clip_of(TARGET_MOVES, "{'animation_length': 0}")->length, 0.0001, 1e-9);
}
