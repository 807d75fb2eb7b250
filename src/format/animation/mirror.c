/* Mirrors a clip by changing single numbers and strings where they stand. It walks the JSON, not
 * the keys as read, so that keys which the target skips are mirrored too, and a second mirror gives
 * the first text back. */
#include "operations.h"

#include "axis_members.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

typedef struct {
    JsonEdit *edit;
    const Target *target;
    const MirrorRules *rules;
    const char *bone; /* the current bone and channel */
    ChannelKind kind;
} Mirror;

/* How deep in a channel a node stands. At LEVEL_VALUE it is a key's `pre`, `post` or `vector`. */
typedef enum { LEVEL_CHANNEL, LEVEL_KEY, LEVEL_VALUE } Level;

/* The mirror of one number or string on one axis. */
static JsonNew *mirror_scalar(const Mirror *mirror, const JsonNode *node, size_t axis)
{
    Arena *arena = &mirror->edit->arena;
    if (animation_is_skip_word(arena, mirror->target, node))
        return json_new_copy(arena, node);
    return format_mirror_scalar(arena, mirror->rules, mirror->bone, node,
                                mirror_negates(mirror->kind, axis));
}

/* One value for all three axes has to become three, unless they still agree. `whole` is the scalar
 * itself, or a list that holds only that. */
static void mirror_uniform(const Mirror *mirror, const JsonNode *whole, const JsonNode *scalar)
{
    const bool is_side =
        whole->name && (text_equal(whole->name, "pre") || text_equal(whole->name, "post"));
    const bool is_x_alone = is_side && mirror->target->bare_side_is_x;
    if (is_x_alone || mirror->kind == CHANNEL_BEND) {
        json_edit_replace(mirror->edit, scalar, mirror_scalar(mirror, scalar, 0));
        return;
    }
    JsonNew *list = json_new_container(&mirror->edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, mirror_scalar(mirror, scalar, axis));
    if (text_equal(list->first->text, list->last->text))
        json_edit_replace(mirror->edit, scalar, list->first);
    else
        json_edit_replace(mirror->edit, whole, list);
}

static void mirror_part(const Mirror *mirror, const JsonNode *node, size_t axis)
{
    if (is_scalar(node) && axis < AXIS_COUNT)
        json_edit_replace(mirror->edit, node, mirror_scalar(mirror, node, axis));
}

/* The list holds a value's axes, or turns such as {"y": 90}. */
static void mirror_list(const Mirror *mirror, const JsonNode *list)
{
    if (list->count == 1 && is_scalar(list->first) &&
        mirror->target->short_lists == SHORT_LIST_SPREAD) {
        mirror_uniform(mirror, list, list->first);
        return;
    }
    size_t axis = 0;
    JSON_EACH (item, list) {
        mirror_part(mirror, item, axis);
        JSON_EACH (turn, item)
            mirror_part(mirror, turn, animation_turn_axis(turn));
        axis++;
    }
}

/* A whole channel or key that is one number or string. Three values in its place would start to
 * play in a target that passes over one. */
static void mirror_bare(const Mirror *mirror, const JsonNode *node)
{
    if (mirror->target->bare_values)
        mirror_uniform(mirror, node, node);
    else if (mirror->kind != CHANNEL_SCALE)
        mirror->rules->left_unplayed(mirror->rules->context, mirror->bone);
}

/* A key's time may be misspelled, as in "0,5" or "end". Such a key is mirrored too, since it plays
 * once it is mended. A text under a name without digits is taken for a comment. */
static bool is_key(const JsonNode *member)
{
    if (is_scalar(member))
        return strpbrk(member->name, "0123456789") != NULL;
    return !text_starts_with(member->name, "easingArgs");
}

static void mirror_node(const Mirror *mirror, const JsonNode *node, Level level)
{
    static const char *const value_members[] = {"pre", "post", "vector", NULL};
    if (node->kind == JSON_ARRAY)
        mirror_list(mirror, node);
    else if (is_scalar(node) && level == LEVEL_VALUE)
        mirror_uniform(mirror, node, node);
    else if (is_scalar(node))
        mirror_bare(mirror, node);
    if (node->kind != JSON_OBJECT)
        return;
    if (target_has_axis_curves(mirror->target) && level != LEVEL_VALUE)
        animation_mirror_handles(mirror->edit, mirror->target, mirror->kind, node);
    JSON_EACH (member, node) {
        const bool is_angle = mirror->kind == CHANNEL_BEND && text_equal(member->name, "value");
        if (is_angle || text_is_one_of(member->name, value_members))
            mirror_node(mirror, member, LEVEL_VALUE);
        else if (level == LEVEL_CHANNEL && is_key(member))
            mirror_node(mirror, member, LEVEL_KEY);
    }
}

static void mirror_bone(Mirror *mirror, const JsonNode *bone)
{
    const MirrorRules *rules = mirror->rules;
    Arena *arena = &mirror->edit->arena;
    mirror->bone = bone_played_name(arena, mirror->target, bone->name);
    const char *partner = rules->bone(rules->context, mirror->bone);
    if (!text_equal(partner, mirror->bone))
        json_edit_rename(mirror->edit, bone,
                         animation_spell_bone_like(arena, mirror->target, partner, bone->name));
    if (bone->kind != JSON_OBJECT)
        return;
    JSON_EACH (channel, bone) {
        mirror->kind = channel_named(channel->name);
        if (mirror->kind < channel_kinds_of(mirror->target))
            mirror_node(mirror, channel, LEVEL_CHANNEL);
    }
}

static void mirror_effects(const Mirror *mirror, const JsonNode *node)
{
    if (node->name && node->kind == JSON_STRING)
        format_mirror_effect_member(mirror->edit, mirror->rules, node);
    JSON_EACH (child, node)
        mirror_effects(mirror, child);
}

void animation_mirror_clip(JsonEdit *edit, const Clip *clip, const MirrorRules *rules)
{
    Mirror mirror = {.edit = edit, .target = clip->runtime.target, .rules = rules};
    JSON_EACH (bone, animation_bones(clip->node))
        if (bone->name)
            mirror_bone(&mirror, bone);
    animation_mirror_links(edit, clip, rules);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (clip->effects[kind].node)
            mirror_effects(&mirror, clip->effects[kind].node);
}
