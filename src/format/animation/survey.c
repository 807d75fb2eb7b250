/* Quick looks at a whole file that read no clip: which bones it keys, and what in it tells the
 * runtime that it was written for. */
#include "operations.h"

#include "axis_members.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

void animation_list_bones(const JsonNode *outline, BoneNames *bones)
{
    JSON_EACH (clip, animation_clips(outline))
        JSON_EACH (bone, animation_bones(clip))
            if (bone->name)
                ARRAY_PUSH(*bones, bone->name);
}

static bool is_named(const JsonNode *node, const char *name)
{
    return node && node->name && text_equal(node->name, name);
}

static bool is_molang(Arena *arena, const JsonNode *node)
{
    const bool names_a_curve =
        is_named(node, "lerp_mode") || (node->name && text_starts_with(node->name, "easing"));
    if (node->kind != JSON_STRING || names_a_curve)
        return false;
    double number = 0;
    return !number_parse(json_string(arena, node), &number);
}

/* Whether it leaves an axis out in any target. */
static bool is_skip_word(Arena *arena, const JsonNode *node)
{
    for (size_t i = 0; node->kind == JSON_STRING && i < target_count(); i++)
        if (animation_is_skip_word(arena, target_at(i), node))
            return true;
    return false;
}

static void look_at_values(Arena *arena, const JsonNode *node, ContentSigns *signs)
{
    if (is_molang(arena, node))
        signs->molang = true;
    if (is_named(node, "easingX") || is_named(node, "easingY") || is_named(node, "easingZ") ||
        is_skip_word(arena, node))
        signs->player_library_member = true;
    if (is_named(node, "vector"))
        signs->vector = true;
    if (is_named(node, "easing") && json_get(node->parent, "post"))
        signs->easing_beside_post = true;
    JSON_EACH (child, node)
        look_at_values(arena, child, signs);
}

static void look_at_bone(Arena *arena, const JsonNode *bone, ContentSigns *signs)
{
    if (json_get(bone, channel_name(CHANNEL_BEND)))
        signs->player_library_member = true;
    for (ChannelKind kind = 0; kind < CHANNEL_BEND; kind++) {
        const JsonNode *channel = json_get(bone, channel_name(kind));
        if (channel)
            look_at_values(arena, channel, signs);
    }
}

void animation_read_signs(const JsonNode *root, ContentSigns *signs)
{
    Arena arena = {0};
    if (json_get(root, "model") && json_get(root, "parents"))
        signs->player_library_member = true;
    JSON_EACH (clip, animation_clips(root)) {
        if (text_starts_with(clip->name, "animation."))
            signs->prefixed_name = true;
        if (json_get(clip, "loopTick") || json_get(clip, "player_animation_library"))
            signs->player_library_member = true;
        JSON_EACH (bone, animation_bones(clip))
            look_at_bone(&arena, bone, signs);
    }
    arena_free(&arena);
}

bool animation_keys_may_tell_target(const char *text)
{
    /* The first is left open, so that it finds "easingX" too. */
    if (strstr(text, "\"easing") || strstr(text, "\"vector\"") || strstr(text, "\"bend\""))
        return true;
    for (size_t i = 0; i < target_count(); i++)
        for (const char *const *word = target_at(i)->skip_words; word && *word; word++)
            if (strstr(text, *word))
                return true;
    return false;
}

const char *animation_find_clips_name(const char *text)
{
    return strstr(text, "\"animations\"");
}

bool animation_node_is_clip(const JsonNode *node)
{
    if (!node->name || !is_named(node->parent, "animations"))
        return false;
    const JsonNode *holder = node->parent->parent;
    return holder->parent == NULL;
}

bool animation_node_is_bone(const JsonNode *node)
{
    return node->name && is_named(node->parent, "bones");
}
