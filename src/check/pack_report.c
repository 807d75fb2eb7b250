/* How the rules about a pack report a finding. */
#include "pack_check.h"

#include "keybone/base/text.h"

#include <math.h>

/* A finding about a string points at the string, and any other at the name of its member. */
static TextPlace place_of_node(const PackFile *file, const JsonNode *node)
{
    const char *at = node->kind == JSON_STRING ? node->start : node->member_start;
    TextPlace place = {0};
    text_advance(&place, file->text, (size_t)(at - file->text));
    return place;
}

Finding *pack_report(PackCheck *pack, const char *rule, const PackFile *file, const JsonNode *node,
                     const char *format, ...)
{
    if (file->in_base || project_ignores(file->path, rule))
        return NULL;
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);

    Findings *findings = pack->findings;
    const TextPlace place = place_of_node(file, node);
    Error unused;
    const Finding finding = {.rule = check_find_rule(rule, &unused),
                             .severity = SEVERITY_WARNING,
                             .file = arena_strdup(&findings->arena, file->path),
                             .line = place.line,
                             .column = place.column,
                             .message = buffer_move_to_arena(&message, &findings->arena),
                             .channel = CHANNEL_COUNT,
                             .time = (double)NAN};
    ARRAY_PUSH(findings->list, finding);
    return &findings->list.items[findings->list.count - 1];
}
