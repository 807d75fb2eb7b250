/* Random clips, from every target to every target. */
#include "check/findings.h"
#include "check/random_clip.h"
#include "keybone/convert/export.h"

static void expect_nothing_new(TargetId from, const char *text, TargetId to, const char *out)
{
    /* Keys cannot run on from one round to the next, as these do, and the seam is then real. */
    const Clip *source = clip_in(from, text, RANDOM_CLIP);
    const bool runs_on = source->length == 0 || source->molang_uses & MOLANG_USES_LIFE_TIME;
    const Findings *before = findings_in(from, text);
    const Findings *after = findings_in(to, out);
    ARRAY_EACH (const Finding, finding, after->list)
        expect_that(finding->severity != SEVERITY_ERROR &&
                        (count_of_rule(before, finding->rule->name) > 0 ||
                         (runs_on && text_equal(finding->rule->name, "loop-seam"))),
                    "%s: %s\nin %s\nof %s", finding->rule->name, finding->message, out, text);
}

static void expect_export(TargetId from, TargetId to, const char *text, double tolerance)
{
    const ExportOptions options = {
        .to = target_get(to), .tolerance = tolerance, .length = RANDOM_CLIP_BAKE_LENGTH};
    Export export;
    Error error = {0};
    Strings notes = {0};
    Document *document = session_on_text(from, text)->document;
    const bool done = export_document(document, &options, &export, &notes, &error);
    strings_free(&notes);
    const char *out = kept(&export.text);
    export_free(&export);
    if (!expect_that(done, "refused: %s\nof %s", error.message, text))
        return;
    const double gap =
        gap_in_degrees(clip_in(from, text, RANDOM_CLIP), clip_in(to, out, RANDOM_CLIP));
    expect_that(gap <= tolerance, "off by %g, not %g\nin %s\nof %s", gap, tolerance, out, text);
    expect_nothing_new(from, text, to, out);
}

static void expect_exports(TargetId from, TargetId to)
{
    static const double tolerances[] = {0.1, 0.1, 0.01, 1};
    for (size_t round = 0; round < random_rounds(50); round++) {
        const char *text = random_file(from);
        expect_export(from, to, text, RANDOM_ITEM(tolerances));
    }
}

TEST(shapes_that_chance_seldom_draws)
{
    static const struct {
        TargetId from;
        const char *keys;
    } rows[] = {
        {TARGET_MOVES, "'0': {'pre': [90, 0, 0], 'post': [0, 0, 0]}, '0.4': [-90, 0, 0], '0.5': "
                       "{'post': [90, 0, 0], 'easing': 'easeInBack'}"},
        {TARGET_BEDROCK, "'0': [0, 0, 0], '0.05': {'pre': [90, 0, 0], 'post': [0, 0, 0]}"},
        {TARGET_BEDROCK, "'0': ['q.anim_time', 0, 0], '0.05': {'post': [0, 0, 0]}, '0.4': [90, 0, "
                         "0], '0.45': {'post': [9, 0, 0]}"},
        {TARGET_BEDROCK, "'0': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, '0.2': "
                         "['q.anim_time * 9', 0, 0], '0.5': {'post': ['q.anim_time * 9', 0, 0]}"},
        {TARGET_BEDROCK, "'0': ['math.floor(q.anim_time * 4)', 0, 0]"},
        {TARGET_GECKOLIB, "'0': ['q.anim_time', 0, 0], '0.1667': {'pre': ['q.anim_time', 0, 0], "
                          "'post': [70, 0, 0]}"},
    };
    EACH_ROW (i, rows) {
        const char *text = file_of_clips(formatted(
            "'" RANDOM_CLIP
            "': {'loop': true, 'animation_length': 0.5, 'bones': {'head': {'rotation': {%s}}}}",
            rows[i].keys));
        for (TargetId to = 0; to < TARGET_COUNT; to++)
            expect_export(rows[i].from, to, text, 0.01);
    }
}

TEST(moves_to_moves)
{
    expect_exports(TARGET_MOVES, TARGET_MOVES);
}

TEST(moves_to_bedrock)
{
    expect_exports(TARGET_MOVES, TARGET_BEDROCK);
}

TEST(moves_to_geckolib)
{
    expect_exports(TARGET_MOVES, TARGET_GECKOLIB);
}

TEST(bedrock_to_moves)
{
    expect_exports(TARGET_BEDROCK, TARGET_MOVES);
}

TEST(bedrock_to_bedrock)
{
    expect_exports(TARGET_BEDROCK, TARGET_BEDROCK);
}

TEST(bedrock_to_geckolib)
{
    expect_exports(TARGET_BEDROCK, TARGET_GECKOLIB);
}

TEST(geckolib_to_moves)
{
    expect_exports(TARGET_GECKOLIB, TARGET_MOVES);
}

TEST(geckolib_to_bedrock)
{
    expect_exports(TARGET_GECKOLIB, TARGET_BEDROCK);
}

TEST(geckolib_to_geckolib)
{
    expect_exports(TARGET_GECKOLIB, TARGET_GECKOLIB);
}
