/* Cuts a container's text into items, and decides which item each comment belongs to: one that ends
 * a line belongs to what comes before it on that line, and any other to what follows. */
#include "keybone/json/json_items.h"

#include "layout.h"
#include "lexical.h"

#include <string.h>

/* The comments from `start` to the end of its line, or nothing if the line goes on after them. */
static JsonSpan comments_ending_line(const char *start)
{
    const char *end = start;
    const char *at = json_skip_blanks(start);
    while (json_skip_comment(at) > at) {
        end = json_skip_comment(at);
        at = json_skip_blanks(end);
    }
    const bool ends_line = *at == '\n' || *at == '\r';
    return (JsonSpan){start, ends_line ? end : start};
}

JsonItems json_items_of(Arena *arena, const JsonNode *container)
{
    JsonItems list = {0};
    if (!container)
        return list;
    JsonItem *items = arena_alloc(arena, container->count, sizeof *items);
    list.items = items;
    list.opening = comments_ending_line(container->start + 1);
    const char *at = list.opening.end;
    JSON_EACH (node, container) {
        const char *comma = json_comma_after(node);
        JsonItem *item = &items[list.count++];
        *item = (JsonItem){.node = node,
                           .lead = {at, node->member_start},
                           .head = {node->member_start, node->start},
                           .gap = {node->end, comma ? comma : node->end},
                           .trail = comments_ending_line(comma ? comma + 1 : node->end)};
        at = item->trail.end;
        list.trailing_comma = comma != NULL;
    }
    list.closing = (JsonSpan){at, container->end - 1};
    return list;
}

JsonSpan json_span_of_text(const char *text)
{
    return (JsonSpan){text, text + strlen(text)};
}

JsonSpan json_span_of(const JsonNode *node)
{
    return node ? (JsonSpan){node->start, node->end} : (JsonSpan){0};
}

bool json_spans_equal(JsonSpan a, JsonSpan b)
{
    const size_t length = json_span_length(a);
    if (length != json_span_length(b))
        return false;
    return length == 0 || a.start == b.start || memcmp(a.start, b.start, length) == 0;
}

bool json_next_comment(JsonSpan *rest, JsonSpan *comment)
{
    if (json_span_length(*rest) == 0 || !memchr(rest->start, '/', json_span_length(*rest)))
        return false;
    for (const char *at = rest->start; at < rest->end;) {
        if (*at == '/') {
            *comment = (JsonSpan){at, json_skip_comment(at)};
            rest->start = comment->end;
            return true;
        }
        at = *at == '"' ? json_skip_string(at) : at + 1;
    }
    return false;
}

bool json_has_comment(JsonSpan span)
{
    JsonSpan comment;
    return json_next_comment(&span, &comment);
}
