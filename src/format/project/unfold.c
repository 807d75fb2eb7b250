/* Shows how two versions of a project differ. Blockbench saves a project as one line, images and
 * all, so each version is first unfolded into one line for each key, setting, cube and texture. */
#include "parts.h"

#include "keybone/base/line_diff.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

/* In bytes. A longer string is an image, or something else that no one would read. */
enum { LONGEST_STRING = 400, SHOWN_OF_LONG_STRING = 24 };

typedef struct {
    Arena arena;
    Outliner outliner;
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

static void begin_line(Unfolder *unfolder, const char *place)
{
    text_escape(unfolder->out, place, strlen(place));
    buffer_add_char(unfolder->out, PLACE_END);
}

static void add_line(Unfolder *unfolder, const char *place, const JsonNode *node)
{
    begin_line(unfolder, place);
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

static bool is_about_handles(const JsonNode *member)
{
    return text_starts_with(member->name, "bezier_");
}

/* A Bézier key's handles would double the length of its line, so they get lines of their own. */
static void unfold_keyframe(Unfolder *unfolder, const char *place, const JsonNode *keyframe)
{
    Arena *arena = &unfolder->arena;
    const char *separator = "";
    begin_line(unfolder, place);
    buffer_add_char(unfolder->out, '{');
    JSON_EACH (member, keyframe) {
        if (is_about_handles(member))
            continue;
        buffer_add(unfolder->out, separator);
        add_member(unfolder, member);
        separator = ",";
    }
    buffer_add(unfolder->out, "}\n");
    const char *channel = json_string(arena, json_get(keyframe, "channel"));
    double time = 0;
    project_keyframe_time(arena, keyframe, &time);
    const char *own_place = arena_printf(arena, "%s %s at %s", place, channel ? channel : "key",
                                         number_text(time).text);
    JSON_EACH (member, keyframe)
        if (is_about_handles(member))
            add_line(unfolder, own_place, member);
}

static void unfold_animator(Unfolder *unfolder, const char *clip, const JsonNode *animator)
{
    const char *name = name_of(unfolder, animator, animator->name);
    const char *place = arena_printf(&unfolder->arena, "%s, %s", clip, name);
    const char *own_place =
        arena_printf(&unfolder->arena, "%s (animator %s)", place, animator->name);
    JSON_EACH (member, animator) {
        if (member != project_keyframes(animator) || !member->first) {
            add_lines(unfolder, own_place, place, member);
            continue;
        }
        JSON_EACH (keyframe, member) {
            if (keyframe->kind == JSON_OBJECT)
                unfold_keyframe(unfolder, place, keyframe);
            else
                add_line(unfolder, place, keyframe);
        }
    }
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

/* From format 5.0 on, a branch has only its group's uuid. */
static const char *group_name(Unfolder *unfolder, const JsonNode *branch)
{
    const char *uuid = json_string(&unfolder->arena, json_get(branch, "uuid"));
    const size_t bone = uuid ? names_get(&unfolder->outliner.by_uuid, uuid) : NOT_FOUND;
    if (bone == NOT_FOUND)
        return name_of(unfolder, branch, "unnamed");
    return unfolder->outliner.bones.items[bone].saved_name;
}

/* Places are not compared, so without this line a move to another parent might not show. */
static void add_parent_line(Unfolder *unfolder, const char *child, const char *parent)
{
    const char *line = arena_printf(&unfolder->arena, "%s is in %s", child, parent);
    begin_line(unfolder, "outliner");
    text_escape(unfolder->out, line, strlen(line));
    buffer_add_char(unfolder->out, '\n');
}

/* The tree is one value that may be long, so each of its groups gets lines of its own. */
static void unfold_outliner(Unfolder *unfolder, const JsonNode *list, const char *parent)
{
    Arena *arena = &unfolder->arena;
    JSON_EACH (entry, list) {
        if (entry->kind != JSON_OBJECT) {
            add_parent_line(unfolder, json_new_copy(arena, entry)->text, parent);
            continue;
        }
        const char *name = group_name(unfolder, entry);
        add_parent_line(unfolder, name, parent);
        JSON_EACH (member, entry)
            if (!text_equal(member->name, "children"))
                add_line(unfolder, arena_printf(arena, "outliner, %s", name), member);
        unfold_outliner(unfolder, json_get(entry, "children"), name);
    }
}

static void unfold_member(Unfolder *unfolder, const JsonNode *member)
{
    if (text_equal(member->name, "outliner")) {
        unfold_outliner(unfolder, member, "no group");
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
    if (is_project)
        outliner_read(&unfolder.outliner, root);
    JSON_EACH (member, is_project ? root : NULL)
        unfold_member(&unfolder, member);
    outliner_free(&unfolder.outliner);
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
