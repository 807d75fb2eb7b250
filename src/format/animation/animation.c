/* The table of Bedrock-format animation JSON, and what concerns a file as a whole:
 *
 *     {"animations": {CLIP: {"loop": true, "bones": {BONE: {CHANNEL: {TIME: KEY}}}}}}
 */
#include "operations.h"

#include "keybone/base/text.h"

#include <string.h>

Clip *animation_read_clip(const char *name, const char *text, size_t length, Runtime runtime)
{
    return format_read_clip(&ANIMATION_FORMAT, NULL, name, text, length, runtime);
}

static bool recognises(const JsonNode *outline)
{
    return json_is(animation_clips(outline), JSON_OBJECT);
}

static void list_clips(Arena *arena, const JsonNode *outline, ListedClips *clips)
{
    (void)arena;
    JSON_EACH (member, animation_clips(outline))
        ARRAY_PUSH(*clips, (ListedClip){member->name, member->member_start, member});
}

/* Keys are laid out like the file's first key that is an object. That one is found by a search of
 * the text, because parsing all the keys of a large file would be slow. */
static JsonStyle learn_style(const char *text, size_t length)
{
    JsonStyle style = json_style_of(text, length);
    const char *at = strstr(text, "\"post\"");
    if (!at)
        at = strstr(text, "\"vector\"");
    if (!at)
        return style;
    while (at > text && *at != '{')
        at--;
    json_style_follow(&style, at);
    return style;
}

static void put_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                     const JsonNew *value, const char *after)
{
    const JsonNode *clips = animation_clips(outline);
    if (after && !json_get(clips, name))
        json_edit_insert(edit, clips, json_get(clips, after), name, value);
    else
        json_edit_put(edit, clips, name, value);
}

/* The clip has no length, so it is as long as its keys until it is given one. */
static void add_empty_clip(JsonEdit *edit, const JsonNode *outline, const char *name)
{
    put_clip(edit, outline, name, json_new_container(&edit->arena, JSON_NEW_OBJECT), NULL);
}

static void rename_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                        const char *new_name)
{
    JSON_EACH (member, animation_clips(outline))
        if (text_equal(member->name, name))
            json_edit_rename(edit, member, new_name);
}

static void remove_clip(JsonEdit *edit, const JsonNode *outline, const char *name)
{
    json_edit_remove_named(edit, animation_clips(outline), name);
}

const Format ANIMATION_FORMAT = {
    .recognises = recognises,
    .list_clips = list_clips,
    .clips_object = animation_clips,
    .shape = &ANIMATION_SHAPE,
    .list_bones = animation_list_bones,
    .read_signs = animation_read_signs,
    .keys_may_tell_target = animation_keys_may_tell_target,
    .read_header = animation_read_header,
    .learn_style = learn_style,

    .add_empty_clip = add_empty_clip,
    .put_clip = put_clip,
    .rename_clip = rename_clip,
    .remove_clip = remove_clip,

    .read_clip = animation_fill_clip,
    .effect_names = EFFECT_MEMBERS,
    .property_text = animation_property_text,
    .effect_text = animation_effect_text,
    .differing_member = animation_differing_member,
    .list_clocked_members = animation_list_clocked_members,
    .each_member_molang = animation_each_member_molang,
    .place_of = animation_place_of,

    .write_channels = animation_write_channels,
    .rename_bone = animation_rename_bone,
    .set_loop = animation_set_loop,
    .set_loop_start = animation_set_loop_start,
    .set_length = animation_set_length,
    .set_property = animation_set_property,
    .mirror_clip = animation_mirror_clip,

    .add_effect = animation_add_effect,
    .extend_effect = animation_extend_effect,
    .change_effect = animation_change_effect,
    .move_effects = animation_move_effects,
    .remove_effects = animation_remove_effects,
};
