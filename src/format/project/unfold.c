/* Shows how two versions of a project differ. Blockbench saves a project as one line, images and
 * all, so each version is first unfolded into one line for each key, setting, cube and texture. */
#include "parts.h"

#include "keybone/base/line_diff.h"
#include "keybone/base/text.h"

#include <string.h>

/* In bytes. A longer string is an image, or something else that no one would read. */
enum { LONGEST_STRING = 400, SHOWN_OF_LONG_STRING = 24 };

typedef struct {
    Arena arena;
    Buffer *out;
} Unfolder;

/* The hash lets a change to the hidden part show. */
static void add_scalar(Unfolder *unfolder, const JsonNode *node)
{
    const size_t length = (size_t)(node->end - node->start);
    size_t shown = length > LONGEST_STRING ? SHOWN_OF_LONG_STRING : length;
    while (shown < length && utf8_continues(node->start[shown]))
        shown++;
    text_escape(unfolder->out, node->start, shown);
    if (shown < length)
        buffer_printf(unfolder->out, "...\" (%zu bytes, hash %08x)", length,
                      (unsigned)name_hash(arena_strndup(&unfolder->arena, node->start, length)));
}

static void add_member(Unfolder *unfolder, const JsonNode *node)
{
    if (node->name) {
        json_quote(unfolder->out, node->name);
        buffer_add_char(unfolder->out, ':');
    }
    if (node->kind != JSON_ARRAY && node->kind != JSON_OBJECT) {
        add_scalar(unfolder, node);
        return;
    }
    buffer_add_char(unfolder->out, node->kind == JSON_ARRAY ? '[' : '{');
    JSON_EACH (child, node) {
        add_member(unfolder, child);
        if (child->next)
            buffer_add_char(unfolder->out, ',');
    }
    buffer_add_char(unfolder->out, node->kind == JSON_ARRAY ? ']' : '}');
}

static void add_line(Unfolder *unfolder, const char *place, const JsonNode *node)
{
    text_escape(unfolder->out, place, strlen(place));
    buffer_add_char(unfolder->out, PLACE_END);
    add_member(unfolder, node);
    buffer_add_char(unfolder->out, '\n');
}

/* A list gets a line for each item. */
static void add_lines(Unfolder *unfolder, const char *place, const char *list_place,
                      const JsonNode *node)
{
    if (node->kind != JSON_ARRAY || !node->first) {
        add_line(unfolder, place, node);
        return;
    }
    JSON_EACH (item, node)
        add_line(unfolder, list_place, item);
}

static const char *name_of(Unfolder *unfolder, const JsonNode *node, const char *otherwise)
{
    const char *name = json_string(&unfolder->arena, json_get(node, "name"));
    return name ? name : otherwise;
}

static void unfold_animator(Unfolder *unfolder, const char *clip, const JsonNode *animator)
{
    const char *name = name_of(unfolder, animator, animator->name);
    const char *place = arena_printf(&unfolder->arena, "%s, %s", clip, name);
    const char *own_place =
        arena_printf(&unfolder->arena, "%s (animator %s)", place, animator->name);
    JSON_EACH (member, animator)
        add_lines(unfolder, own_place, place, member);
}

static void unfold_clip(Unfolder *unfolder, const JsonNode *clip)
{
    const char *place =
        arena_printf(&unfolder->arena, "clip %s", name_of(unfolder, clip, "unnamed"));
    if (clip->kind != JSON_OBJECT) {
        add_line(unfolder, place, clip);
        return;
    }
    JSON_EACH (member, clip) {
        const bool holds_animators = member->kind == JSON_OBJECT && member->first;
        if (!holds_animators) {
            add_lines(unfolder, place,
                      arena_printf(&unfolder->arena, "%s, %s", place, member->name), member);
            continue;
        }
        JSON_EACH (animator, member)
            unfold_animator(unfolder, place, animator);
    }
}

/* The tree is one value that may be long, so each of its groups gets lines of its own. */
static void unfold_outliner(Unfolder *unfolder, const JsonNode *list)
{
    JSON_EACH (entry, list) {
        if (entry->kind != JSON_OBJECT) {
            add_line(unfolder, "outliner", entry);
            continue;
        }
        JSON_EACH (member, entry) {
            if (text_equal(member->name, "children"))
                unfold_outliner(unfolder, member);
            else
                add_line(unfolder, "outliner", member);
        }
    }
}

static void unfold_member(Unfolder *unfolder, const JsonNode *member)
{
    if (text_equal(member->name, "outliner")) {
        unfold_outliner(unfolder, member);
    } else if (text_equal(member->name, "animations")) {
        JSON_EACH (clip, member)
            unfold_clip(unfolder, clip);
    } else {
        add_lines(unfolder, "the project", member->name, member);
    }
}

/* Returns false if the text is not a project. */
static bool unfold(const Buffer *text, Buffer *out)
{
    Unfolder unfolder = {.out = out};
    Error ignored;
    const JsonNode *root = json_parse(&unfolder.arena, "", buffer_text(text), text->length,
                                      JSON_DEPTH_LIMIT, &ignored);
    const bool is_project = format_of(root) == &PROJECT_FORMAT;
    JSON_EACH (member, is_project ? root : NULL)
        unfold_member(&unfolder, member);
    arena_free(&unfolder.arena);
    return is_project;
}

static bool is_one_line(const Buffer *text)
{
    const char *line_end = strchr(buffer_text(text), '\n');
    return !line_end || line_end[strspn(line_end, "\r\n")] == '\0';
}

bool project_show_change(const char *path, const Buffer *before, const Buffer *after, Buffer *out)
{
    Buffer old_lines = {0};
    Buffer new_lines = {0};
    const bool unfolds =
        is_one_line(before) && unfold(before, &old_lines) && unfold(after, &new_lines);
    if (unfolds)
        line_diff_by_place(path, &old_lines, &new_lines, out);
    buffer_free(&old_lines);
    buffer_free(&new_lines);
    return unfolds;
}
