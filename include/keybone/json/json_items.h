/* The text of a list or an object, cut into its items and what stands between them. Every byte but
 * the brackets and the commas is in exactly one span. */
#ifndef KEYBONE_JSON_JSON_ITEMS_H
#define KEYBONE_JSON_JSON_ITEMS_H

#include "keybone/json/json.h"

/* A zeroed span is empty. */
typedef struct {
    const char *start, *end;
} JsonSpan;

/* An item is written as LEAD HEAD VALUE GAP , TRAIL */
typedef struct {
    const JsonNode *node;
    JsonSpan lead;  /* white space, and the comments above it */
    JsonSpan head;  /* its name and colon; empty in a list */
    JsonSpan gap;   /* up to its comma; empty if it has none */
    JsonSpan trail; /* the comments that end its line, without the line end */
} JsonItem;

typedef struct {
    JsonSpan opening; /* the comments that end the line of the opening bracket */
    const JsonItem *items;
    size_t count;
    JsonSpan closing; /* what comes before the closing bracket */
    bool trailing_comma;
} JsonItems;

/* The container must have nodes for its children. NULL gives no items. */
JsonItems json_items_of(Arena *arena, const JsonNode *container);

static inline size_t json_span_length(JsonSpan span)
{
    return span.start ? (size_t)(span.end - span.start) : 0;
}

JsonSpan json_span_of_text(const char *text);
/* The value's text, or an empty span for NULL. */
JsonSpan json_span_of(const JsonNode *node);
bool json_spans_equal(JsonSpan a, JsonSpan b);
/* Finds the first comment in `rest` and moves `rest` past it. Strings are passed over. */
bool json_next_comment(JsonSpan *rest, JsonSpan *comment);
bool json_has_comment(JsonSpan span);

#endif
