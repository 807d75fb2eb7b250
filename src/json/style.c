/* Learns how a file is laid out, and writes new values the same way. */
#include "keybone/json/json_edit.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "lexical.h"

#include <stdio.h>
#include <string.h>

enum { BYTES_JUDGED = 1 << 14 };

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

void json_style_follow(JsonStyle *style, const char *open)
{
    const char *after_blanks = open + 1 + strspn(open + 1, " \t");
    const bool tall = is_line_end(*after_blanks) || text_starts_with(after_blanks, "//");
    const bool padded = after_blanks > open + 1;
    if (*after_blanks == '}' || *after_blanks == ']')
        return;
    if (*open == '{') {
        style->tall_records = tall;
        style->padded_records = padded;
        return;
    }
    style->tall_lists = tall;
    style->padded_lists = padded;
    const char *item_end = json_skip_number(after_blanks);
    if (*item_end == ',')
        style->spaced = item_end[1] == ' ';
}

void json_style_follow_colon(JsonStyle *style, const char *name)
{
    const char *name_end = json_skip_string(name);
    const char *colon = json_skip_trivia(name_end);
    snprintf(style->colon, sizeof style->colon, "%s:%s", colon > name_end ? " " : "",
             is_space(colon[1]) ? " " : "");
}

static void follow_first_member(JsonStyle *style, const char *text, const char *name)
{
    const char *line = name;
    while (line > text && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    if (line > text && line[-1] == '\n' && (size_t)(name - line) < sizeof style->indent)
        snprintf(style->indent, sizeof style->indent, "%.*s", (int)(name - line), line);

    json_style_follow_colon(style, name);
    style->spaced = text_ends_with(style->colon, " ");
    style->padded_records = style->spaced && !style->one_line;
}

JsonStyle json_style_of(const char *text, size_t length)
{
    const char *newline = memchr(text, '\n', length);
    const char *root = json_skip_trivia(text + text_bom_length(text));
    const char *first_break = strchr(root, '\n');
    JsonStyle style = {
        .newline = newline && newline > text && newline[-1] == '\r' ? "\r\n" : "\n",
        .indent = "  ",
        .one_line = !first_break || !*json_skip_trivia(first_break),
        .colon = ": ",
        .spaced = true,
    };
    const char *name = *root == '{' ? json_skip_trivia(root + 1) : root;
    if (*root == '{' && *name == '"')
        follow_first_member(&style, text, name);
    for (const char *at = root; *at && at < root + BYTES_JUDGED; at = json_skip_trivia(at)) {
        if (*at == '[') {
            json_style_follow(&style, at);
            break;
        }
        at = *at == '"' ? json_skip_string(at) : at + 1;
    }
    return style;
}

const char *json_indent_at(Arena *arena, const char *text, const char *first_indent, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at == text ? first_indent : arena_strndup(arena, at, strspn(at, " \t"));
}

JsonNew *json_new_container(Arena *arena, JsonNewKind kind)
{
    JsonNew *value = arena_alloc(arena, 1, sizeof *value);
    value->kind = kind;
    return value;
}

JsonNew *json_new_text(Arena *arena, const char *text)
{
    JsonNew *value = json_new_container(arena, JSON_NEW_TEXT);
    value->text = text;
    return value;
}

JsonNew *json_new_string(Arena *arena, const char *text)
{
    Buffer quoted = {0};
    json_quote(&quoted, text);
    return json_new_text(arena, buffer_move_to_arena(&quoted, arena));
}

JsonNew *json_new_number(Arena *arena, double value)
{
    return json_new_text(arena, arena_strdup(arena, number_text(value).text));
}

JsonNew *json_new_copy(Arena *arena, const JsonNode *node)
{
    return json_new_text(arena,
                         arena_strndup(arena, node->start, (size_t)(node->end - node->start)));
}

void json_new_add(JsonNew *container, const char *name, JsonNew *value)
{
    value->name = name;
    *(container->last ? &container->last->next : &container->first) = value;
    container->last = value;
}

/* What follows a bracket or a comma: a new line, a space or nothing. */
static void add_gap(Buffer *out, const JsonStyle *style, const char *indent, bool space)
{
    if (indent)
        buffer_add(out, style->newline);
    buffer_add(out, indent ? indent : space ? " " : "");
}

void json_new_write(const JsonNew *value, const JsonStyle *style, const char *indent, Buffer *out)
{
    if (value->kind == JSON_NEW_TEXT) {
        buffer_add(out, value->text);
        return;
    }
    const bool list = value->kind == JSON_NEW_LIST;
    const bool padded = list ? style->padded_lists : style->padded_records;
    const bool tall =
        !style->one_line &&
        (list ? style->tall_lists : value->kind == JSON_NEW_OBJECT || style->tall_records);
    Buffer inner = {0};
    if (tall)
        buffer_printf(&inner, "%s%s", indent, style->indent);
    buffer_add_char(out, list ? '[' : '{');
    for (const JsonNew *child = value->first; child; child = child->next) {
        add_gap(out, style, inner.data, child == value->first ? padded : style->spaced);
        if (child->name) {
            json_quote(out, child->name);
            buffer_add(out, style->colon);
        }
        json_new_write(child, style, tall ? inner.data : indent, out);
        if (child->next)
            buffer_add_char(out, ',');
        else
            add_gap(out, style, tall ? indent : NULL, padded);
    }
    buffer_add_char(out, list ? ']' : '}');
    buffer_free(&inner);
}
