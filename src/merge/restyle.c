/* Writes a value from a file of another layout as our file would have it. Numbers and strings keep
 * their spelling. A container that holds comments gets a line for each item and each comment. */
#include "merger.h"

static JsonNew *rebuild(Arena *arena, const Shape *shape, const JsonNode *node, bool in_key)
{
    if (node->kind != JSON_OBJECT && node->kind != JSON_ARRAY)
        return json_new_copy(arena, node);
    in_key = in_key || shape->role == SHAPE_KEY;
    JsonNewKind kind = in_key ? JSON_NEW_RECORD : JSON_NEW_OBJECT;
    if (node->kind == JSON_ARRAY)
        kind = JSON_NEW_LIST;
    JsonNew *value = json_new_container(arena, kind);
    JSON_EACH (child, node)
        json_new_add(value, child->name,
                     rebuild(arena, shape_of_child(shape, child), child, in_key));
    return value;
}

static void add_comments(JsonSpan span, const char *before_each, Buffer *out)
{
    JsonSpan comment;
    while (json_next_comment(&span, &comment)) {
        buffer_add(out, before_each);
        buffer_append(out, comment.start, json_span_length(comment));
    }
}

static void restyle_commented(Arena *arena, const Shape *shape, const JsonNode *node,
                              const JsonStyle *style, const char *indent, Buffer *out)
{
    const JsonItems list = json_items_of(arena, node);
    const char *inner = arena_printf(arena, "%s%s", indent, style->indent);
    const char *new_line = arena_printf(arena, "%s%s", style->newline, inner);
    buffer_add_char(out, *node->start);
    add_comments(list.opening, " ", out);
    for (size_t i = 0; i < list.count; i++) {
        const JsonItem *item = &list.items[i];
        add_comments(item->lead, new_line, out);
        add_comments(item->head, new_line, out);
        add_comments(item->gap, new_line, out);
        buffer_add(out, new_line);
        if (item->node->name) {
            json_quote(out, item->node->name);
            buffer_add(out, style->colon);
        }
        restyle_value(shape_of_child(shape, item->node), item->node, style, inner, out);
        if (i + 1 < list.count)
            buffer_add_char(out, ',');
        add_comments(item->trail, " ", out);
    }
    add_comments(list.closing, new_line, out);
    buffer_printf(out, "%s%s%c", style->newline, indent, node->end[-1]);
}

void restyle_value(const Shape *shape, const JsonNode *node, const JsonStyle *style,
                   const char *indent, Buffer *out)
{
    Arena arena = {0};
    JsonStyle here = *style;
    here.one_line = style->one_line || !indent;
    if (json_has_comment(json_span_of(node)))
        restyle_commented(&arena, shape, node, style, indent ? indent : "", out);
    else
        json_new_write(rebuild(&arena, shape, node, false), &here, indent ? indent : "", out);
    arena_free(&arena);
}
