/* Renames a bone in one file: in clips, rigs, render controllers, posers and Molang. */
#include "rename_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/pack/poser.h"
#include "keybone/rig/rig.h"
#include "keybone/target/pack_names.h"

#include <string.h>

/* Most runtimes find a bone in any letter case. */
static bool is_old_name(const Renamer *renamer, const char *name)
{
    return text_equal_folded(name, renamer->rename->from);
}

/* Replaces a bone's name between single quotes, in the Molang of a string. */
static void replace_in_molang(Renamer *renamer, const JsonNode *node, size_t offset)
{
    const PackRename *rename = renamer->rename;
    if (strchr(rename->to, '\''))
        renamer->clash = "its Molang names the bone, and a name there cannot have a ' in it";
    Buffer quoted = {0};
    json_quote(&quoted, rename->to);
    buffer_truncate(&quoted, quoted.length - 1);
    renamer_replace(renamer, json_string_place(node, offset),
                    json_string_place(node, offset + strlen(rename->from)), quoted.data + 1);
    buffer_free(&quoted);
}

/* Whether the quoted word that opens at `quote` is the old name. */
static bool quotes_old_name(const Renamer *renamer, const char *quote)
{
    const char *from = renamer->rename->from;
    return text_starts_with_folded(quote + 1, from) && quote[1 + strlen(from)] == '\'';
}

/* The opening quote of the next quoted word, or NULL. */
static const char *next_quoted_word(const char *quote)
{
    const char *closing = strchr(quote + 1, '\'');
    return closing ? strchr(closing + 1, '\'') : NULL;
}

/* Molang names a bone in quotes, to queries such as bone_origin. */
static void rename_in_molang(Renamer *renamer, const JsonNode *node, const char *text)
{
    if (!text_contains_folded(text, "bone"))
        return;
    for (const char *quote = strchr(text, '\''); quote; quote = next_quoted_word(quote))
        if (quotes_old_name(renamer, quote))
            replace_in_molang(renamer, node, (size_t)(quote + 1 - text));
}

void rename_bone_in_molang_below(Renamer *renamer, const JsonNode *node)
{
    if (json_is(node, JSON_STRING))
        rename_in_molang(renamer, node, json_string(renamer->arena, node));
    JSON_EACH (child, node)
        rename_bone_in_molang_below(renamer, child);
}

/* The name of the function whose brackets hold `at`, without its namespace, or "". */
static const char *enclosing_function(Arena *arena, const char *text, const char *at)
{
    for (size_t depth = 1; depth > 0;) {
        if (at == text)
            return "";
        at--;
        if (*at == ')')
            depth++;
        else if (*at == '(')
            depth--;
    }
    while (at > text && is_space(at[-1]))
        at--;
    const char *start = at;
    while (start > text && is_word_character(start[-1]))
        start--;
    return text_to_lower(arena_strndup(arena, start, (size_t)(at - start)));
}

/* In a poser the same word may be a clip, a pose or an aspect, so the function decides. */
static void rename_in_poser_molang(Renamer *renamer, const JsonNode *node, const char *text)
{
    static const char *const take_bones[] = {POSER_BONE_FUNCTIONS, NULL};
    static const char *const take_clips[] = {POSER_CLIP_FUNCTIONS, "array", NULL};
    for (const char *quote = strchr(text, '\''); quote; quote = next_quoted_word(quote)) {
        if (!quotes_old_name(renamer, quote))
            continue;
        const char *function = enclosing_function(renamer->arena, text, quote);
        if (text_is_one_of(function, take_bones) || strstr(function, "bone")) {
            replace_in_molang(renamer, node, (size_t)(quote + 1 - text));
        } else if (!text_is_one_of(function, take_clips)) {
            TextPlace place = {0};
            text_advance(&place, renamer->text, (size_t)(node->start - renamer->text));
            strings_printf(renamer->warnings, "%s:%zu:%zu: '%s' stays, as it may not mean the bone",
                           renamer->path, place.line, place.column, renamer->rename->from);
        }
    }
}

static bool is_bone_of_poser(const JsonNode *node)
{
    static const char *const top_members[] = {POSER_BONE_MEMBERS, NULL};
    if (!node->name)
        return false;
    if (!node->parent->parent)
        return text_is_one_of(node->name, top_members);
    return text_equal(node->name, "part") && node_is_within(node, 2, "transformedParts");
}

static void visit_poser(Renamer *renamer, const JsonNode *node)
{
    const char *text = json_string(renamer->arena, node);
    if (text && is_bone_of_poser(node) && is_old_name(renamer, text))
        renamer_replace_value(renamer, node, renamer->rename->to);
    else if (text)
        rename_in_poser_molang(renamer, node, text);
    JSON_EACH (child, node)
        visit_poser(renamer, child);
}

void rename_bone_in_poser(Renamer *renamer)
{
    visit_poser(renamer, renamer->root);
    const char *own_name = poser_group_of(renamer->arena, renamer->path);
    if (!json_get(renamer->root, "rootBone") && is_old_name(renamer, own_name))
        strings_printf(renamer->warnings,
                       "%s has no rootBone, so it took the bone of its own name; add "
                       "\"rootBone\": \"%s\" unless that is the rig's first bone",
                       renamer->path, renamer->rename->to);
}

/* Counts a bone that a clip keys or a rig has, or finds that it forbids the rename. */
static void meet_bone(Renamer *renamer, const char *bone)
{
    const char *to = renamer->rename->to;
    if (!is_old_name(renamer, bone)) {
        if (text_equal_folded(bone, to))
            renamer->clash = arena_printf(renamer->arena, "it already has a bone '%s'", bone);
        return;
    }
    renamer->definitions++;
    const Target *runtime = renamer->owner ? renamer->owner : renamer->target;
    const bool rig_is_fixed = runtime && runtime->player == OWN_PLAYER_JAVA;
    if (rig_is_fixed && rig_is_java_player_bone(bone) && !rig_is_java_player_bone(to))
        renamer->clash =
            arena_printf(renamer->arena, "%s has its own rig, where '%s' would move nothing",
                         runtime->title, to);
}

/* A rig lists its bones: {"bones": [{"name": BONE, "parent": BONE}]}. */
static bool is_member_of_rig_bone(const JsonNode *node)
{
    return node_is_within(node, 2, "bones") && !node->parent->name;
}

/* A render controller hides bones: {"part_visibility": [{BONE: false}]}. */
static bool is_visibility_of_bone(const JsonNode *node)
{
    return node->name && node_is_within(node, 2, "part_visibility");
}

/* A player's animation file may add bones, {"model": {BONE: {...}}}, and link them, {"parents":
 * {BONE: BONE}}. Both stand in a clip or at the top of the file. */
static bool is_entry_of(const Renamer *renamer, const JsonNode *node, const char *table)
{
    if (!node->name || !node_is_within(node, 1, table) || !animation_clips(renamer->root))
        return false;
    const JsonNode *holder = node->parent->parent;
    return holder == renamer->root || animation_node_is_clip(holder);
}

static void rename_in_name(Renamer *renamer, const JsonNode *node)
{
    const bool is_bone = animation_node_is_bone(node) || is_entry_of(renamer, node, "model") ||
                         is_entry_of(renamer, node, "parents");
    if (is_bone)
        meet_bone(renamer, node->name);
    if ((is_bone || is_visibility_of_bone(node)) && is_old_name(renamer, node->name))
        renamer_replace_name(renamer, node, renamer->rename->to);
}

static void rename_in_string(Renamer *renamer, const JsonNode *node, const char *text)
{
    const bool of_rig_bone = is_member_of_rig_bone(node);
    const bool defines_bone = of_rig_bone && node_is_within(node, 0, "name");
    const bool names_parent =
        (of_rig_bone && node_is_within(node, 0, "parent")) || is_entry_of(renamer, node, "parents");
    if (defines_bone)
        meet_bone(renamer, text);
    if ((defines_bone || names_parent) && is_old_name(renamer, text))
        renamer_replace_value(renamer, node, renamer->rename->to);
    else
        rename_in_molang(renamer, node, text);
}

static void visit(Renamer *renamer, const JsonNode *node)
{
    rename_in_name(renamer, node);
    if (node->kind == JSON_STRING)
        rename_in_string(renamer, node, json_string(renamer->arena, node));
    JSON_EACH (child, node)
        visit(renamer, child);
}

void rename_bone_in_file(Renamer *renamer)
{
    if (file_is_poser(renamer->path, renamer->root))
        rename_bone_in_poser(renamer);
    else
        visit(renamer, renamer->root);
}
