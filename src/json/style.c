/* Infers how a file is laid out, and writes new values in the same layout.
 *
 * The style comes from examples: the first line end, the root's first member and the first list.
 * Callers refine it with an example close to where they will write. */
#include "keybone/json/json_edit.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "lexical.h"

#include <stdio.h>
#include <string.h>

/* How many bytes into a file to look for its first list. */
enum { LIST_SEARCH_LIMIT = 1 << 14 };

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
        return; /* an empty one shows nothing of the layout */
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
    char *out = style->colon;
    if (colon > name_end)
        *out++ = ' ';
    *out++ = ':';
    if (is_space(colon[1]))
        *out++ = ' ';
    *out = '\0';
}

/* The root's first member shows one level of indentation and the spacing of colons. */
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

static void follow_first_list(JsonStyle *style, const char *root)
{
    for (const char *at = root; *at && at < root + LIST_SEARCH_LIMIT; at = json_skip_trivia(at)) {
        if (*at == '[') {
            json_style_follow(style, at);
            return;
        }
        if (*at == '"')
            at = json_skip_string(at);
        else
            at++;
    }
}

JsonStyle json_style_of(const char *text, size_t length)
{
    const char *newline = memchr(text, '\n', length);
    const char *root = json_skip_trivia(text + text_bom_length(text));
    const char *first_break = strchr(root, '\n');
    const bool uses_crlf = newline && newline > text && newline[-1] == '\r';
    JsonStyle style = {
        .newline = uses_crlf ? "\r\n" : "\n",
        .indent = "  ",
        .one_line = !first_break || !*json_skip_trivia(first_break),
        .colon = ": ",
        .spaced = true,
    };
    if (*root == '{') {
        const char *name = json_skip_trivia(root + 1);
        if (*name == '"')
            follow_first_member(&style, text, name);
    }
    follow_first_list(&style, root);
    return style;
}

bool json_styles_agree(const JsonStyle *a, const JsonStyle *b)
{
    return a->one_line == b->one_line && a->tall_lists == b->tall_lists &&
           text_equal(a->indent, b->indent) && text_equal(a->colon, b->colon);
}

const char *json_indent_at(Arena *arena, const char *text, const char *first_indent, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    if (at == text)
        return first_indent;
    return arena_strndup(arena, at, strspn(at, " \t"));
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
    if (container->last)
        container->last->next = value;
    else
        container->first = value;
    container->last = value;
}

/* Whether each child of the container, which has some, gets its own line. */
static bool is_tall(const JsonNew *container, const JsonStyle *style)
{
    const JsonNewKind kind = container->kind;
    if (style->one_line)
        return false;
    if (kind == JSON_NEW_LIST)
        return style->tall_lists || container->first->kind == JSON_NEW_OBJECT;
    return kind == JSON_NEW_OBJECT || style->tall_records;
}

static void write_child(const JsonNew *child, const JsonStyle *style, const char *indent,
                        Buffer *out)
{
    if (child->name) {
        json_quote(out, child->name);
        buffer_add(out, style->colon);
    }
    json_new_write(child, style, indent, out);
    if (child->next)
        buffer_add_char(out, ',');
}

static void write_children_tall(const JsonNew *container, const JsonStyle *style,
                                const char *indent, Buffer *out)
{
    Buffer inner_indent = {0};
    buffer_printf(&inner_indent, "%s%s", indent, style->indent);
    for (const JsonNew *child = container->first; child; child = child->next) {
        buffer_add(out, style->newline);
        buffer_add(out, inner_indent.data);
        write_child(child, style, inner_indent.data, out);
    }
    buffer_add(out, style->newline);
    buffer_add(out, indent);
    buffer_free(&inner_indent);
}

static void write_children_inline(const JsonNew *container, const JsonStyle *style,
                                  const char *indent, Buffer *out)
{
    const bool padded =
        container->kind == JSON_NEW_LIST ? style->padded_lists : style->padded_records;
    if (padded)
        buffer_add_char(out, ' ');
    for (const JsonNew *child = container->first; child; child = child->next) {
        write_child(child, style, indent, out);
        if (child->next && style->spaced)
            buffer_add_char(out, ' ');
    }
    if (padded)
        buffer_add_char(out, ' ');
}

void json_new_write(const JsonNew *value, const JsonStyle *style, const char *indent, Buffer *out)
{
    if (value->kind == JSON_NEW_TEXT) {
        buffer_add(out, value->text);
        return;
    }
    const char *brackets = value->kind == JSON_NEW_LIST ? "[]" : "{}";
    buffer_add_char(out, brackets[0]);
    if (value->first && is_tall(value, style))
        write_children_tall(value, style, indent, out);
    else if (value->first)
        write_children_inline(value, style, indent, out);
    buffer_add_char(out, brackets[1]);
}
