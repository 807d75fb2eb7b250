/* The members that add pivots to a rig and hang bones from them:
 *
 *     "model": {"hip": {"pivot": [0, 12, 0]}}, "parents": {"head": "hip"}
 *
 * Either may stand in a clip. Both together may stand at the top of the file, and there they serve
 * each clip that has none of its own. */
#include "operations.h"

#include "keybone/base/text.h"

#include <string.h>

/* The text of the file's two members. */
typedef struct {
    const char *pivots, *parents;
} Header;

static const char *copy_text(Arena *arena, const JsonNode *node)
{
    return arena_strndup(arena, node->start, (size_t)(node->end - node->start));
}

void *animation_read_header(Arena *arena, const JsonNode *outline)
{
    const JsonNode *pivots = json_get(outline, "model");
    const JsonNode *parents = json_get(outline, "parents");
    if (!json_is(pivots, JSON_OBJECT) || !json_is(parents, JSON_OBJECT))
        return NULL;
    const Header header = {copy_text(arena, pivots), copy_text(arena, parents)};
    return arena_copy(arena, &header, 1, sizeof header);
}

/* The text is valid JSON, and is copied. */
static const JsonNode *parse_copy(Arena *arena, const char *text)
{
    Error unused;
    return json_parse(arena, "", arena_strdup(arena, text), strlen(text), JSON_DEPTH_LIMIT,
                      &unused);
}

static const JsonNode *if_filled(const JsonNode *node)
{
    return json_is(node, JSON_OBJECT) && node->first ? node : NULL;
}

void animation_read_links(Clip *clip, const void *header)
{
    const Header *file = header;
    if (!clip->runtime.target->links_bones)
        return;
    if (file) {
        clip->file_pivots = if_filled(parse_copy(&clip->arena, file->pivots));
        clip->file_parents = if_filled(parse_copy(&clip->arena, file->parents));
    }
    const JsonNode *pivots = if_filled(json_get(clip->node, "model"));
    const JsonNode *parents = if_filled(json_get(clip->node, "parents"));
    clip->pivots = pivots ? pivots : clip->file_pivots;
    clip->parents = parents ? parents : clip->file_parents;
}

const char *animation_spell_bone_like(Arena *arena, const Target *target, const char *name,
                                      const char *example)
{
    const bool is_camel_case = !text_equal(bone_played_name(arena, target, example), example);
    if (!is_camel_case)
        return name;
    Buffer spelled = {0};
    for (const char *at = name; *at; at++) {
        const bool starts_word = at[0] == '_' && is_lower(at[1]);
        if (starts_word)
            buffer_add_char(&spelled, to_upper(*++at));
        else
            buffer_add_char(&spelled, *at);
    }
    return buffer_move_to_arena(&spelled, arena);
}

typedef struct {
    const Clip *clip;
    const MirrorRules *rules;
    Arena *arena;
} Mirror;

static const char *mirrored_name(const Mirror *mirror, const char *written)
{
    const Target *target = mirror->clip->runtime.target;
    const char *played = bone_played_name(mirror->arena, target, written);
    const char *other = mirror->rules->locator(mirror->rules->context, played);
    return other ? animation_spell_bone_like(mirror->arena, target, other, written) : written;
}

/* Each member is named for a bone, and holds either its pivot or its parent's name. */
static void mirror_members(const Mirror *mirror, JsonEdit *edit, const JsonNode *object)
{
    JSON_EACH (member, object) {
        json_edit_rename(edit, member, mirrored_name(mirror, member->name));
        const char *parent = json_string(mirror->arena, member);
        const char *new_parent = parent ? mirrored_name(mirror, parent) : NULL;
        if (new_parent != parent)
            json_edit_replace(edit, member, json_new_string(mirror->arena, new_parent));
        const JsonNode *x = json_first(json_get(member, "pivot"));
        double number = 0;
        if (json_number(x, &number) && number != 0)
            json_edit_replace(
                edit, x,
                json_new_text(mirror->arena,
                              format_toggle_sign(mirror->arena, copy_text(mirror->arena, x))));
    }
}

static const JsonNode *mirrored_copy(const Mirror *mirror, JsonStyle style, const JsonNode *object)
{
    const JsonNode *copy = parse_copy(mirror->arena, copy_text(mirror->arena, object));
    JsonEdit edit = json_edit_begin(copy->start, "", style);
    Buffer text = {0};
    mirror_members(mirror, &edit, copy);
    json_edit_render(&edit, copy, &text);
    json_edit_free(&edit);
    const JsonNode *mirrored = parse_copy(mirror->arena, buffer_text(&text));
    buffer_free(&text);
    return mirrored;
}

/* The same value, to be laid out afresh where it is put. */
static JsonNew *new_tree(Arena *arena, const JsonNode *node)
{
    if (!node->first)
        return json_new_copy(arena, node);
    JsonNew *tree =
        json_new_container(arena, node->kind == JSON_OBJECT ? JSON_NEW_OBJECT : JSON_NEW_LIST);
    JSON_EACH (child, node)
        json_new_add(tree, child->name, new_tree(arena, child));
    return tree;
}

/* The file's member serves other clips too, so it stays. If it is not symmetric, the clip gets a
 * mirrored one of its own, which a second mirror takes away again. */
static void mirror_link(const Mirror *mirror, JsonEdit *edit, const char *name,
                        const JsonNode *played, const JsonNode *of_file)
{
    if (!played)
        return;
    const JsonNode *mirrored = mirrored_copy(mirror, edit->style, played);
    if (json_same_meaning(mirrored, played))
        return;
    if (played == of_file)
        json_edit_put(edit, mirror->clip->node, name, new_tree(mirror->arena, mirrored));
    else if (json_same_meaning(mirrored, of_file))
        json_edit_remove(edit, played);
    else
        mirror_members(mirror, edit, played);
}

void animation_mirror_links(JsonEdit *edit, const Clip *clip, const MirrorRules *rules)
{
    const Mirror mirror = {clip, rules, &edit->arena};
    if (clip->node->kind != JSON_OBJECT)
        return;
    mirror_link(&mirror, edit, "model", clip->pivots, clip->file_pivots);
    mirror_link(&mirror, edit, "parents", clip->parents, clip->file_parents);
}
