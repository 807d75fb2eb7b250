/* What a file's own text says about it. */
#include "keybone/pack/pack.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const JsonNode *parse_clips(Arena *arena, const char *text, size_t length, size_t levels)
{
    Error error;
    const JsonNode *clips =
        json_get(json_parse(arena, "", text, length, levels, &error), "animations");
    return json_is(clips, JSON_OBJECT) ? clips : NULL;
}

static void look_at_values(Arena *arena, ContentSigns *signs, const JsonNode *node)
{
    const char *text = json_string(arena, node);
    double number = 0;
    const bool names_a_curve = node->name && (text_starts_with(node->name, "easing") ||
                                              text_equal(node->name, "lerp_mode"));
    if (text && !names_a_curve && !number_parse(text, &number))
        signs->molang = true;
    if (node->name && text_equal(node->name, "vector"))
        signs->vector = true;
    if (node->name && text_equal(node->name, "easing") && json_get(node->parent, "post"))
        signs->easing_beside_post = true;
    JSON_EACH (child, node)
        look_at_values(arena, signs, child);
}

static void look_at_bone(Arena *arena, ContentSigns *signs, const JsonNode *bone)
{
    if (bone->name && rig_is_moves_bone(bone->name))
        signs->player_bone = true;
    else if (bone->name)
        signs->other_bone = true;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const JsonNode *channel = json_get(bone, channel_name(kind));
        if (channel)
            look_at_values(arena, signs, channel);
    }
}

static void look_at_clips(Arena *arena, ContentSigns *signs, const JsonNode *clips)
{
    JSON_EACH (clip, clips) {
        if (text_starts_with(clip->name, "animation."))
            signs->prefixed_name = true;
        JSON_EACH (bone, json_get(clip, "bones"))
            look_at_bone(arena, signs, bone);
    }
}

/* The keys are most of a file, so they are read only when they can change the answer: when the text
 * has a telling member, or when the names alone point away from the reference. */
const Target *pack_guess_target(const char *text, size_t length, const JsonNode *outline)
{
    Arena arena = {0};
    ContentSigns signs = {0};
    bool keys_matter = strstr(text, "\"easing\"") || strstr(text, "\"vector\"");
    if (!keys_matter) {
        const JsonNode *clips = outline ? json_get(outline, "animations")
                                        : parse_clips(&arena, text, length, BONE_LEVEL);
        look_at_clips(&arena, &signs, clips);
        keys_matter = target_of_content(&signs) != target_reference();
    }
    if (keys_matter)
        look_at_clips(&arena, &signs, parse_clips(&arena, text, length, JSON_DEPTH_LIMIT));
    arena_free(&arena);
    return target_of_content(&signs);
}

static const char *describe_compat_file(const JsonNode *root)
{
    for (size_t i = 0; i < target_count(); i++) {
        const TargetPack *pack = &target_at(i)->pack;
        for (const char *const *name = pack->compat_members; name && *name; name++)
            if (json_get(root, *name))
                return pack->compat_description;
    }
    return NULL;
}

const char *pack_describe_other_file(const JsonNode *root)
{
    static const struct {
        const char *member_prefix;
        const char *description;
    } kinds[] = {
        {"minecraft:geometry", "a rig (geometry) file; give it with --rig"},
        {"geometry.", "a rig (geometry) file; give it with --rig"},
        {"animation_controllers", "an animation controller file"},
        {"render_controllers", "a render controller file"},
        {"minecraft:client_entity", "a client entity file"},
        {"minecraft:attachable", "an attachable file"},
        {"minecraft:entity", "a behaviour pack's entity file"},
        {"outliner", "a Blockbench project (.bbmodel); export its animations from Blockbench"},

        {"emote", "an Emotecraft emote"},
        {"keybone_graph", "a blend graph; 'keybone simulate' and the editor play it"},
        {"modules", "a pack's manifest"},
    };
    const char *compat = describe_compat_file(root);
    if (compat)
        return compat;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        JSON_EACH (member, root)
            if (member->name && text_starts_with(member->name, kinds[i].member_prefix))
                return kinds[i].description;
    return NULL;
}

bool pack_looks_like_animations(const char *path, const char *text, size_t length)
{
    /* Entities, controllers and compat files have an `animations` too, but deeper down. */
    enum { OPENING_BYTES = 400 };
    const bool named_so =
        text_ends_with(path, ".animation.json") || target_of_namespace(path, "animations/");
    const char *member = strstr(text, "\"animations\"");
    if (!member && !named_so)
        return false;
    Arena arena = {0};
    Error error;
    const JsonNode *root = json_parse(&arena, path, text, length, 1, &error);
    const char *inner = root || !member ? NULL : strchr(text, '{');
    inner = inner ? strchr(inner + 1, '{') : NULL;
    const bool animations =
        root ? (json_get(root, "animations") || named_so) && !pack_describe_other_file(root)
             : named_so || (member - text < OPENING_BYTES && (!inner || inner > member));
    arena_free(&arena);
    return animations;
}

void pack_list_bones(const JsonNode *outline, Strings *bones)
{
    NameIndex seen = {.folded = true};
    JSON_EACH (clip, json_get(outline, "animations"))
        JSON_EACH (bone, json_get(clip, "bones"))
            if (bone->name && names_put(&seen, bone->name, 0) == NOT_FOUND)
                strings_add(bones, bone->name);
    names_free(&seen);
}
