/* The table of Bedrock-format animation JSON, and what concerns a file as a whole:
 *
 *     {"animations": {CLIP: {"loop": true, "bones": {BONE: {CHANNEL: {TIME: KEY}}}}}}
 */
#include "operations.h"

#include <string.h>

const char *const EFFECT_MEMBERS[] = {"sound_effects", "particle_effects", "timeline", NULL};

const JsonNode *animation_clips(const JsonNode *root)
{
    return json_get(root, "animations");
}

const JsonNode *animation_bones(const JsonNode *clip)
{
    return json_get(clip, "bones");
}

Clip *animation_read_clip(const char *name, const char *text, size_t length, Runtime runtime)
{
    return format_read_clip(&ANIMATION_FORMAT, NULL, name, text, length, runtime);
}

static bool recognises(const JsonNode *outline)
{
    return json_is(animation_clips(outline), JSON_OBJECT);
}

static void list_clips(const JsonNode *outline, ListedClips *clips)
{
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

const Format ANIMATION_FORMAT = {
    .recognises = recognises,
    .list_clips = list_clips,
    .clips_object = animation_clips,
    .list_bones = animation_list_bones,
    .read_signs = animation_read_signs,
    .keys_may_tell_target = animation_keys_may_tell_target,
    .learn_style = learn_style,
    .read_clip = animation_fill_clip,
    .write_channels = animation_write_channels,
};
