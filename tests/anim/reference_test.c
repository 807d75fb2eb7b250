/* Values that come from outside Keybone, for every target, on keys that are unevenly spaced.
 *
 * - GeckoLib: what the loader and the sampler of GeckoLib 4.9.2 give for these keys.
 * - Bedrock and Moves: calculated apart from Keybone by the rules of each runtime, since
 *   neither game can be run in a test. Bedrock's loop is what Blockbench 5.1.5 plays. */
#include "support/clips.h"

#define SMOOTH "'lerp_mode': 'catmullrom'"

enum { SAMPLES = 3 };

static const double TIMES[SAMPLES] = {0.2, 0.85, 1.8};

typedef struct {
    const char *keys;
    double moves[SAMPLES], bedrock[SAMPLES], geckolib[SAMPLES]; /* x at each of TIMES */
} Reference;

static const Reference REFERENCES[] = {
    {"'0': [0,0,0], '0.5': [10,0,0], '1.5': [30,0,0], '2': [-6,0,0]",
     {4, 17, 8.4},
     {4, 17, 8.4},
     {4, 17, 8.4}},
    {"'0': {'post': [0,0,0], " SMOOTH "}, '0.5': {'post': [10,0,0], " SMOOTH "}, "
     "'1.5': {'post': [30,0,0], " SMOOTH "}, '2': {'post': [-6,0,0], " SMOOTH "}",
     {2.8, 18.49013, 8.496},
     {2.8, 18.49013, 8.496},
     {2.8, 17.75075, 7.536}},
    {"'0': [0,0,0], '0.5': {'post': [10,0,0], " SMOOTH "}, '1.5': [30,0,0], '2': [-6,0,0]",
     {2.8, 18.49013, 8.4},
     {0, 18.49013, 8.4},
     {2.8, 17, 8.4}},
    {"'0': [0,0,0], '0.5': {'pre': [10,0,0], 'post': [10,0,0], " SMOOTH "}, "
     "'1.5': {'post': [30,0,0], " SMOOTH "}, '2': [-6,0,0]",
     {2.8, 18.49013, 8.496},
     {4, 18.49013, 8.496},
     {4.00802, 17.75075, 8.4}},
    {"'0': [0,0,0], '0.5': {'pre': [10,0,0], 'post': [-6,0,0]}, "
     "'1.5': {'pre': [30,0,0], 'post': [0,0,0]}, '2': [10,0,0]",
     {4, 6.6, 6},
     {4, 6.6, 6},
     {4.00802, 6.61261, 6}},
    {"'0': {'post': [0,0,0], " SMOOTH "}, '0.5': {'pre': [10,0,0], 'post': [-6,0,0], " SMOOTH "}, "
     "'1.5': {'pre': [30,0,0], 'post': [0,0,0], " SMOOTH "}, '2': {'post': [10,0,0], " SMOOTH "}",
     {2.8, 5.72412, 6.528},
     {2.8, 5.72412, 6.528},
     {4.00802, 6.61261, 6.24}},
};

static double x_at(TargetId target, const char *members, const char *keys, double time)
{
    const Clip *clip =
        clip_of(target, formatted("{%s, 'bones': {'b': {'position': {%s}}}}", members, keys));
    return played(clip, "b", CHANNEL_POSITION, time).axis[0];
}

TEST(every_target_plays_its_reference_values)
{
    static const char length[] = "'animation_length': 2.5";
    EACH_ROW (i, REFERENCES) {
        const Reference *row = &REFERENCES[i];
        for (size_t t = 0; t < SAMPLES; t++) {
            expect_near(x_at(TARGET_MOVES, length, row->keys, TIMES[t]), row->moves[t], 1e-4);
            expect_near(x_at(TARGET_BEDROCK, length, row->keys, TIMES[t]), row->bedrock[t], 1e-4);
            expect_near(x_at(TARGET_GECKOLIB, length, row->keys, TIMES[t]), row->geckolib[t], 1e-4);
        }
    }
}

TEST(a_smooth_bedrock_loop_plays_as_in_blockbench)
{
    static const char keys[] =
        "'0': {'post': [5,0,0], " SMOOTH "}, '0.25': {'post': [35,0,0], " SMOOTH "}, "
        "'1.25': {'post': [-25,0,0], " SMOOTH "}, '2': {'post': [5,0,0], " SMOOTH "}";
    static const struct {
        double time, x;
    } rows[] = {{0.1, 21.32}, {0.6, 17.07125}, {1.6, -16.973333}, {1.9, 0.306667}};
    EACH_ROW (i, rows)
        expect_near(x_at(TARGET_BEDROCK, "'loop': true", keys, rows[i].time), rows[i].x, 1e-4);
}
