/* Random clips, from every target to every target. */
#include "check/findings.h"
#include "check/random_clip.h"
#include "keybone/export.h"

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

static void expect_exports(TargetId from, TargetId to)
{
    static const double tolerances[] = {0.1, 0.1, 0.01, 1};
    for (size_t round = 0; round < random_rounds(50); round++) {
        const char *text = random_file(from);
        const ExportOptions options = {.to = target_get(to),
                                       .tolerance = RANDOM_ITEM(tolerances),
                                       .length = RANDOM_CLIP_BAKE_LENGTH};
        Export export;
        Error error = {0};
        const bool done = export_document(session_on_text(from, text), &options, &export, &error);
        const char *out = kept(&export.text);
        export_free(&export);
        if (!expect_that(done, "refused: %s\nof %s", error.message, text))
            continue;
        const double gap =
            gap_in_degrees(clip_in(from, text, RANDOM_CLIP), clip_in(to, out, RANDOM_CLIP));
        expect_that(gap <= options.tolerance, "off by %g, not %g\nin %s\nof %s", gap,
                    options.tolerance, out, text);
        expect_nothing_new(from, text, to, out);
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
