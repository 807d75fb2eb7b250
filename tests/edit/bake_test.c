/* The bake and simplify commands. */
#include "check/findings.h"
#include "check/random_clip.h"

static const double TOLERANCES[] = {0.1, 0.1, 0.01, 1};

/* NULL if the command fails. */
static const char *expect_same_motion(TargetId target, const char *text, const char *command)
{
    const double tolerance = RANDOM_ITEM(TOLERANCES);
    Session *session = session_on_text(target, text);
    session->bake_length = RANDOM_CLIP_BAKE_LENGTH;
    const Outcome outcome = attempt(session, formatted("%s %g", command, tolerance));
    if (!expect_that(outcome.error == ERROR_NONE, "refused: %s\nof %s", outcome.message, text))
        return NULL;
    const double gap = gap_in_degrees(clip_in(target, text, RANDOM_CLIP),
                                      clip_in(target, outcome.text, RANDOM_CLIP));
    expect_that(gap <= tolerance + 1e-9, "%s is off by %g, not %g\nin %s\nof %s", command, gap,
                tolerance, outcome.text, text);
    const Findings *before = findings_in(target, text);
    const Findings *after = findings_in(target, outcome.text);
    ARRAY_EACH (const Finding, finding, after->list)
        expect_that(count_of_rule(before, finding->rule->name) > 0 ||
                        text_equal(finding->rule->name, "loop-seam"),
                    "%s: %s\nin %s\nof %s", finding->rule->name, finding->message, outcome.text,
                    text);
    return outcome.text;
}

static void expect_bakes(TargetId target)
{
    static const char *const curves[] = {"\"ease", "\"step", "catmullrom", " * "};
    for (size_t round = 0; round < random_rounds(50); round++) {
        const char *text = random_file(target);
        const char *out = expect_same_motion(target, text, "bake");
        for (size_t i = 0; out && i < COUNT_OF(curves); i++)
            expect_that(!strstr(out, curves[i]), "left: %s\nin %s\nof %s", curves[i], out, text);
    }
}

/* The keys that are not selected must play as before too. */
static void expect_bakes_in_part(TargetId target)
{
    for (size_t round = 0; round < random_rounds(50); round++) {
        const char *text = random_file(target);
        const Channel *channel = clip_in(target, text, RANDOM_CLIP)->bones[0].channels;
        while (channel->count == 0)
            channel++;
        const size_t first = random_below(channel->count);
        const size_t last = first + random_below(channel->count - first);
        const char *times = formatted("%g", channel->keys[first].time);
        if (random_below(2))
            times = formatted("%s..%g", times, channel->keys[last].time);
        expect_same_motion(
            target, text, formatted("select head %s %s; bake", channel_name(channel->kind), times));
    }
}

static void expect_simplifies(TargetId target)
{
    size_t before = 0;
    size_t after = 0;
    for (size_t round = 0; round < random_rounds(50); round++) {
        const char *text = round % 4 ? random_dense_file(target) : random_file(target);
        const char *out = expect_same_motion(target, text, "simplify");
        before += clip_key_count(clip_in(target, text, RANDOM_CLIP));
        after += clip_key_count(clip_in(target, out ? out : text, RANDOM_CLIP));
    }
    expect_that(after * 10 < before * 9, "%zu of %zu keys are left", after, before);
}

TEST(moves_bakes_within_the_tolerance)
{
    expect_bakes(TARGET_MOVES);
    expect_bakes_in_part(TARGET_MOVES);
}

TEST(moves_simplifies_within_the_tolerance)
{
    expect_simplifies(TARGET_MOVES);
}

TEST(bedrock_bakes_within_the_tolerance)
{
    expect_bakes(TARGET_BEDROCK);
    expect_bakes_in_part(TARGET_BEDROCK);
}

TEST(bedrock_simplifies_within_the_tolerance)
{
    expect_simplifies(TARGET_BEDROCK);
}

TEST(geckolib_bakes_within_the_tolerance)
{
    expect_bakes(TARGET_GECKOLIB);
    expect_bakes_in_part(TARGET_GECKOLIB);
}

TEST(geckolib_simplifies_within_the_tolerance)
{
    expect_simplifies(TARGET_GECKOLIB);
}

static const char *loop_of(const char *keys)
{
    return file_of_clips(formatted(
        "'" RANDOM_CLIP "': {'loop': true, 'bones': {'head': {'rotation': {%s}}}}", keys));
}

TEST(a_loops_splines_survive_changes_at_its_other_end)
{
    static const char *const rows[][2] = {
        {"'0': [0, 0, 0], '0.1': [1, 0, 0], '0.2': [2, 0, 0], '0.6': [6, 0, 0], '0.7': {'pre': [0, "
         "0, 0], 'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, '0.71': [0, 0, 0], '0.72': [0, 0, "
         "0], '0.8': [0, 0, 0]",
         "simplify"},
        {"'0': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, '0.1': [50, 0, 0], '0.2': [-40, 0, "
         "0], '0.3': ['90 * q.anim_time', 0, 0]",
         "select head rotation 0.3..0.3; bake"},
    };
    EACH_ROW (i, rows)
        expect_same_motion(TARGET_BEDROCK,
                           edited(TARGET_BEDROCK, loop_of(rows[i][0]), "length 0.8"), rows[i][1]);
}

TEST(where_splines_never_wrap_a_bake_leaves_the_loops_other_end_alone)
{
    const char *text =
        loop_of("'0': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, '0.2': [30, 0, 0], "
                "'0.4': [5, 0, 0], '0.6': [40, 0, 0], "
                "'0.8': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}");
    const char *out =
        expect_same_motion(TARGET_COBBLEMON, edited(TARGET_COBBLEMON, text, "length 0.8"),
                           "select head rotation 0.6..0.8; bake");
    const Channel *channel =
        &clip_in(TARGET_COBBLEMON, out, RANDOM_CLIP)->bones[0].channels[CHANNEL_ROTATION];
    expect(key_is_smooth(&channel->keys[0]) && channel->keys[1].time == 0.2);
    expect(!key_is_smooth(&channel->keys[channel->count - 1]));
}

TEST(simplify_drops_only_what_the_motion_does_not_need)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK,
         "{'0': [0, 0, 0], '1': [5, 0, 0], '2': [10, 0, 0], '3': [10, 0, 0], '4': [10, 0, 0], '5': "
         "[0, 0, 0]}",
         "simplify", "{'0': [0, 0, 0], '2': [10, 0, 0], '4': [10, 0, 0], '5': [0, 0, 0]}"},
        {TARGET_MOVES, "{'0': [0, 0, 0], '1': [5.2, 0, 0], '2': [10, 0, 0]}", "simplify",
         "{'0': [0, 0, 0], '1': [5.2, 0, 0], '2': [10, 0, 0]}"},
        {TARGET_MOVES, "{'0': [0, 0, 0], '1': [5.2, 0, 0], '2': [10, 0, 0]}", "simplify 0.25",
         "{'0': [0, 0, 0], '2': [10, 0, 0]}"},
        {TARGET_BEDROCK, "{'0': [0, 0, 0], '1': ['v.a', 0, 0], '2': [0, 0, 0]}", "simplify",
         "{'0': [0, 0, 0], '1': ['v.a', 0, 0], '2': [0, 0, 0]}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(bake_needs_its_inputs_and_a_length)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "['v.a * 2', 0, 0]", "bake", FAILS("its Molang needs variable.a")},
        {TARGET_BEDROCK, "['v.a * 2', 0, 0]", "var v.a 4; bake", "[8, 0, 0]"},
        {TARGET_BEDROCK, "['q.anim_time', 0, 0]", "bake",
         FAILS("the clip has no length to bake up to")},
        {TARGET_BEDROCK, "['math.random(0, 9)', 0, 0]", "bake",
         FAILS("its Molang is random; give --seed")},
        {TARGET_MOVES, "{'0': [0, 0, 0], '2': ['3 * 4', 0, 0]}", "bake",
         "{'0': [0, 0, 0], '2': [12, 0, 0]}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}
