/* A list of findings: where they are, how many, and the one for a file that does not open. */
#include "keybone/base/text.h"
#include "keybone/check/check.h"

#include <math.h>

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

/* The findings are in the order of the text, so this reads it only once. */
void findings_locate(Findings *findings, const Document *document)
{
    TextPlace place = {0};
    ARRAY_EACH (Finding, finding, findings->list) {
        text_advance(&place, document->file.text.data, finding->offset);
        finding->line = place.line;
        finding->column = place.column;
    }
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
    arena_free(&findings->arena);
}
