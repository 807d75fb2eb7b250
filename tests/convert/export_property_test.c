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
    const ExportOptions options = {.to = target_get(to),
                                   .tolerance = tolerance,
                                   .length = RANDOM_CLIP_BAKE_LENGTH,
                                   .prefix = "x"};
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

/* The target whose random keys have the shapes that this one reads. */
static TargetId spelled_like(TargetId target)
{
    switch (target) {
    case TARGET_GECKOLIB5:
    case TARGET_PAL:
        return TARGET_GECKOLIB;
    case TARGET_COBBLEMON:
    case TARGET_YSM:
        return TARGET_BEDROCK;
    case TARGET_TACZ:
        return TARGET_MOVES;
    default:
        return target;
    }
}

static void expect_exports(TargetId from)
{
    static const double tolerances[] = {0.1, 0.1, 0.01, 1};
    for (TargetId to = 0; to < ALL_TARGET_COUNT; to++) {
        const bool is_much_used = from < TARGET_COUNT && to < TARGET_COUNT;
        for (size_t round = 0; round < random_rounds(is_much_used ? 50 : 20); round++) {
            const char *text = random_file(spelled_like(from));
            /* The clip keeps its own clock in every dialect. */
            if (target_get(from)->dialect.clock_is_variable && strstr(text, "q.anim_time"))
                text = replaced(text, "q.anim_time", "v.anim_time");
            expect_export(from, to, text, RANDOM_ITEM(tolerances));
        }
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
        for (TargetId to = 0; to < ALL_TARGET_COUNT; to++)
            expect_export(rows[i].from, to, text, 0.01);
    }
}

TEST(from_moves)
{
    expect_exports(TARGET_MOVES);
}

TEST(from_bedrock)
{
    expect_exports(TARGET_BEDROCK);
}

TEST(from_geckolib)
{
    expect_exports(TARGET_GECKOLIB);
}

TEST(from_geckolib5)
{
    expect_exports(TARGET_GECKOLIB5);
}

TEST(from_cobblemon)
{
    expect_exports(TARGET_COBBLEMON);
}

TEST(from_ysm)
{
    expect_exports(TARGET_YSM);
}

TEST(from_tacz)
{
    expect_exports(TARGET_TACZ);
}

TEST(from_pal)
{
    expect_exports(TARGET_PAL);
}
