/* Two random sets of edits are made to one file, apart and together. The edits are the editor's own
 * commands, which share no code with the merge. */
#include "keybone/base/line_diff.h"
#include "keybone/check/diff.h"
#include "merging.h"
#include "support/files.h"
#include "support/script.h"

enum { ROUNDS = 40, CLIPS = 2, BONES = 3, CHANNELS = 2, TIMES = 5 };

static const char *const BONE_NAMES[BONES] = {"head", "body", "tail"};
static const char *const CHANNEL_NAMES[CHANNELS] = {"rotation", "position"};

static const char EMPTY_PROJECT[] =
    "{'meta':{'format_version':'4.10','model_format':'bedrock'},'elements':[],'outliner':["
    "{'name':'head','uuid':'00000000-0000-0000-0000-000000000001','children':[]},"
    "{'name':'body','uuid':'00000000-0000-0000-0000-000000000002','children':[]},"
    "{'name':'tail','uuid':'00000000-0000-0000-0000-000000000003','children':[]}]}";

typedef struct {
    const char *target;
    const char *empty;
    const char *curve; /* a command that changes one key's curve */
} Layout;

static const Layout LAYOUTS[] = {
    {"bedrock", "{\n  'format_version': '1.8.0',\n  'animations': {}\n}\n", "lerp catmullrom"},
    {"bedrock", "{'format_version':'1.8.0','animations':{}}", "lerp catmullrom"},
    {"bedrock",
     "// Top.\r\n{\r\n\t'format_version' : '1.8.0',\r\n\t'x' : [\r\n\t\t1\r\n\t], // "
     "List.\r\n\t'animations' : {},\r\n}",
     "lerp catmullrom"},
    {"moves", "{\n    'animations': {}\n}\n", "ease easeInQuad"},
    {"geckolib", "{\n\t'animations': {}\n}\n", "ease easeOutBack"},
    {"blockbench", EMPTY_PROJECT, "lerp catmullrom"},
};

static Session *opened(const Layout *layout, const char *text)
{
    put_file("a.json", text);
    Session *session = session_on_file("a.json");
    perform(session, formatted("target %s; default-lerp linear", layout->target));
    return session;
}

static const char *after(const Layout *layout, const char *text, const Buffer *script)
{
    return perform(opened(layout, text), buffer_text(script));
}

typedef struct {
    Buffer base, ours, theirs;
    unsigned last_value; /* no two keys get the same, so that no pair of edits looks like a move */
} Scripts;

static const char *random_edit(const char *curve, bool exists, unsigned value)
{
    const size_t kind = random_below(5);
    if (!exists)
        return formatted("key %u 1 2", value);
    if (kind == 0)
        return "delete";
    if (kind == 1 && curve)
        return curve;
    return formatted("set _ %u _", value);
}

static void add_edit(const char *curve, const char *place, bool exists, Scripts *scripts,
                     Buffer *script)
{
    buffer_printf(script, "%s; %s\n", place, random_edit(curve, exists, ++scripts->last_value));
}

/* With `overlap`, some keys are edited by both sides. */
static Scripts random_scripts(const Layout *layout, bool overlap)
{
    Scripts scripts = {0};
    buffer_add(&scripts.base, "new animation.c0; length 3; new animation.c1; length 3\n");
    for (size_t i = 0; i < (size_t)CLIPS * BONES * CHANNELS; i++) {
        const size_t density = random_below(4);
        /* An easing needs a key before it that nobody deletes. */
        const char *curve = text_starts_with(layout->curve, "ease") ? NULL : layout->curve;
        for (size_t time = 0; time < TIMES; time++) {
            const char *place = formatted("clip animation.c%zu; select %s %s %g",
                                          i / BONES / CHANNELS, BONE_NAMES[i / CHANNELS % BONES],
                                          CHANNEL_NAMES[i % CHANNELS], (double)time * 0.25);
            const bool exists = random_below(4) < density;
            const size_t editor = random_below(6);
            if (exists)
                add_edit(curve, place, false, &scripts, &scripts.base);
            if (editor == 0 || (overlap && editor == 2))
                add_edit(curve, place, exists, &scripts, &scripts.ours);
            if (editor == 1 || (overlap && editor == 2))
                add_edit(curve, place, exists, &scripts, &scripts.theirs);
            if (exists && editor > 2)
                curve = layout->curve;
        }
    }
    return scripts;
}

static void scripts_free(Scripts *scripts)
{
    buffer_free(&scripts->base);
    buffer_free(&scripts->ours);
    buffer_free(&scripts->theirs);
}

/* A project's uuids and the order of its keyframes depend on the order of the edits. */
static bool play_the_same(const Layout *layout, const char *a, const char *b)
{
    Document *first = opened(layout, a)->document;
    Diff diff = diff_documents(first, opened(layout, b)->document);
    const bool same = diff.clips.count == 0;
    diff_free(&diff);
    return same;
}

static const char *lines_between(const char *wanted, const char *got)
{
    Buffer texts[2] = {0};
    Buffer lines = {0};
    buffer_add(&texts[0], wanted);
    buffer_add(&texts[1], got);
    line_diff("a.json", &texts[0], &texts[1], &lines);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return kept(&lines);
}

TEST(merging_edits_to_different_keys_equals_making_both)
{
    EACH_ROW (i, LAYOUTS) {
        const Layout *layout = &LAYOUTS[i];
        const Target *target = opened(layout, quoted(layout->empty))->document->runtime.target;
        for (size_t round = 0; round < ROUNDS; round++) {
            Scripts scripts = random_scripts(layout, false);
            const char *base = after(layout, quoted(layout->empty), &scripts.base);
            const char *ours = after(layout, base, &scripts.ours);
            const char *theirs = after(layout, base, &scripts.theirs);
            const char *both = after(layout, ours, &scripts.theirs);
            const MergeResult result = merged_for(target, base, ours, theirs);
            scripts_free(&scripts);
            require(result.conflicts == 0, "%s\nbase %s\nmerged %s", result.reasons, base,
                    result.text);
            require(play_the_same(layout, result.text, both), "%s",
                    lines_between(both, result.text));
            expect(play_the_same(layout, merged_for(target, base, theirs, ours).text, both));
            /* A second merge finds their changes made, and leaves every byte alone. */
            expect_text(merged_for(target, base, result.text, theirs).text, result.text);
        }
    }
}

/* `merged` itself checks each choice between the markers. */
TEST(any_choice_between_the_markers_is_json)
{
    EACH_ROW (i, LAYOUTS) {
        size_t conflicts = 0;
        for (size_t round = 0; round < ROUNDS / 4; round++) {
            Scripts scripts = random_scripts(&LAYOUTS[i], true);
            const char *base = after(&LAYOUTS[i], quoted(LAYOUTS[i].empty), &scripts.base);
            const char *ours = after(&LAYOUTS[i], base, &scripts.ours);
            conflicts += merged(base, ours, after(&LAYOUTS[i], base, &scripts.theirs)).conflicts;
            scripts_free(&scripts);
        }
        expect(conflicts >= ROUNDS / 4);
    }
}
