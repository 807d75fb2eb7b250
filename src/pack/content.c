/* What a file's own text says about it: which target it was written for, and whether it is an
 * animation file at all. */
#include "keybone/pack/pack.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* Keys count only if `root` has nodes for them. */
static const Target *target_by_signs(const Format *format, const JsonNode *root)
{
    ContentSigns signs = {0};
    BoneNames bones = {0};
    format->read_signs(root, &signs);
    format->list_bones(root, &bones);
    for (size_t i = 0; i < bones.count; i++) {
        if (rig_is_java_player_bone(bones.items[i]))
            signs.player_bone = true;
        else
            signs.other_bone = true;
    }
    ARRAY_FREE(bones);
    return target_of_content(&signs);
}

/* The keys are most of a file, so they are read only when they can change the answer: when the text
 * has a telling member, or when the names alone point away from the reference. */
static const Target *guess_target(Arena *arena, const char *text, size_t length,
                                  const JsonNode *outline)
{
    const Format *format = format_of(outline);
    if (!format)
        return target_reference();
    if (!format->keys_may_tell_target(text) &&
        target_by_signs(format, outline) == target_reference())
        return target_reference();
    Error ignored;
    return target_by_signs(format, json_parse(arena, "", text, length, JSON_DEPTH_LIMIT, &ignored));
}

const Target *pack_guess_target(const char *text, size_t length, const JsonNode *outline)
{
    Arena arena = {0};
    Error ignored;
    if (!outline)
        outline = json_parse(&arena, "", text, length, BONE_LEVEL, &ignored);
    const Target *target = guess_target(&arena, text, length, outline);
    arena_free(&arena);
    return target;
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

/* For a text that does not parse. Entities, controllers and compat files have a member of the same
 * name as the one that holds clips, but inside a second brace. */
static bool opens_with_clips(const char *text, const char *member)
{
    enum { OPENING_BYTES = 400 };
    if (member - text >= OPENING_BYTES)
        return false;
    const char *first_brace = strchr(text, '{');
    if (!first_brace)
        return true;
    const char *second_brace = strchr(first_brace + 1, '{');
    return !second_brace || second_brace > member;
}

bool pack_looks_like_animations(const char *path, const char *text, size_t length)
{
    const bool path_says_so =
        text_ends_with(path, ".animation.json") || target_of_namespace(path, "animations/");
    const char *member = animation_find_clips_name(text);
    if (!member && !path_says_so)
        return false;
    Arena arena = {0};
    Error ignored;
    const JsonNode *root = json_parse(&arena, path, text, length, 1, &ignored);
    bool looks_so = false;
    if (!root)
        looks_so = path_says_so || opens_with_clips(text, member);
    else if (!pack_describe_other_file(root))
        looks_so = path_says_so || animation_clips(root);
    arena_free(&arena);
    return looks_so;
}

void pack_list_bones(const JsonNode *outline, Strings *bones)
{
    const Format *format = format_of(outline);
    if (!format)
        return;
    BoneNames keyed = {0};
    NameIndex seen = {.folded = true};
    format->list_bones(outline, &keyed);
    for (size_t i = 0; i < keyed.count; i++) {
        const size_t earlier = names_put(&seen, keyed.items[i], i);
        if (earlier == NOT_FOUND)
            strings_add(bones, keyed.items[i]);
    }
    names_free(&seen);
    ARRAY_FREE(keyed);
}
