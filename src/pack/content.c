/* What a file's own text says about it: which target it was written for, and which bones it keys.
 */
#include "keybone/pack/pack.h"

#include "keybone/format/animation.h"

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
    if (format->own_target)
        return format->own_target(outline);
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

void pack_list_bones(const JsonNode *outline, Strings *bones)
{
    const Format *format = format_of(outline);
    if (!format || !format->list_bones)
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
