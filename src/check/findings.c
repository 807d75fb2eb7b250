/* A list of findings: their order, their places, and the one for a file that does not open. */
#include "checker.h"

#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

void check_unopened(const Error *error, Findings *findings)
{
    const char *rule = error->content == CONTENT_NO_CLIPS ? "no-animations" : "syntax";
    const char *reason = error->message + error->reason_at;
    Error unused;
    const Finding finding = {
        .rule = check_find_rule(rule, &unused),
        .severity = SEVERITY_ERROR,
        .line = error->line,
        .column = error->column,
        .message = arena_printf(&findings->arena, "%s, so none of the file loads", reason),
        .channel = CHANNEL_COUNT,
        .time = (double)NAN,
    };
    ARRAY_PUSH(findings->list, finding);
}

static int compare_findings(const void *first, const void *second)
{
    const Finding *a = first;
    const Finding *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->rule != b->rule)
        return rule_index(a->rule) < rule_index(b->rule) ? -1 : 1;
    return strcmp(a->message, b->message);
}

bool finding_stands_for(const Finding *listed, const Finding *other)
{
    if (listed->rule != other->rule)
        return false;
    if (listed->repeats == 0)
        return listed->offset == other->offset;
    return text_equal(listed->cause, other->cause ? other->cause : other->message);
}

/* The same words many times over in one file come from one habit of its author or their tool, so
 * the words become the cause. Errors are left apart, since each has to be mended. */
static void name_habits(Findings *findings)
{
    enum { LEAST_FOR_A_HABIT = 5 };
    NameIndex counts = {0};
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (finding->cause || finding->severity == SEVERITY_ERROR)
            continue;
        const size_t count = names_get(&counts, finding->message);
        names_put(&counts, finding->message, count == NOT_FOUND ? 1 : count + 1);
    }
    ARRAY_EACH (Finding, finding, findings->list) {
        const size_t count = finding->cause ? NOT_FOUND : names_get(&counts, finding->message);
        if (count != NOT_FOUND && count >= LEAST_FOR_A_HABIT)
            finding->cause = finding->message;
    }
    names_free(&counts);
}

/* Findings are folded only if they weigh the same and the same can be done about them, so that no
 * error or fix hides behind a milder finding. */
static const char *folding_key(Arena *arena, const Finding *finding)
{
    return arena_printf(arena, "%s %d %d %d %s", finding->rule->name, (int)finding->severity,
                        (int)finding->fixable, (int)finding->withheld, finding->cause);
}

static void fold_repeats(Findings *findings, bool keep_places)
{
    Arena scratch = {0};
    NameIndex first_of_key = {0};
    Finding *list = findings->list.items;
    size_t kept = 0;
    for (size_t i = 0; i < findings->list.count; i++) {
        if (list[i].cause) {
            const char *key = folding_key(&scratch, &list[i]);
            const size_t first = names_get(&first_of_key, key);
            if (first != NOT_FOUND) {
                list[first].repeats++;
                list[i].listed_as = first;
                if (keep_places)
                    ARRAY_PUSH(findings->folded, list[i]);
                continue;
            }
            names_put(&first_of_key, key, kept);
        }
        list[kept++] = list[i];
    }
    findings->list.count = kept;
    names_free(&first_of_key);
    arena_free(&scratch);
}

void findings_tidy(Findings *findings, CheckOptions options)
{
    array_sort(findings->list.items, findings->list.count, sizeof(Finding), compare_findings);
    if (options.keep_repeats)
        return;
    name_habits(findings);
    gather_missing_bones(findings);
    fold_repeats(findings, options.keep_places);
    ARRAY_EACH (Finding, finding, findings->list)
        if (finding->repeats > 0 && !sums_up_missing_bones(finding))
            finding->message = arena_printf(&findings->arena, "%s (and %zu more like it)",
                                            finding->message, finding->repeats);
}

/* The findings are in the order of the text, so this reads it only once. */
static void locate(Finding *findings, size_t count, const char *text)
{
    TextPlace place = {0};
    for (size_t i = 0; i < count; i++) {
        text_advance(&place, text, findings[i].offset);
        findings[i].line = place.line;
        findings[i].column = place.column;
    }
}

void findings_locate(Findings *findings, const Document *document)
{
    locate(findings->list.items, findings->list.count, document->file.text.data);
    locate(findings->folded.items, findings->folded.count, document->file.text.data);
}

size_t findings_count(const Findings *findings, Severity severity)
{
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        if (finding->severity == severity)
            count++;
    return count;
}

void findings_free(Findings *findings)
{
    ARRAY_FREE(findings->list);
    ARRAY_FREE(findings->folded);
    arena_free(&findings->arena);
}
