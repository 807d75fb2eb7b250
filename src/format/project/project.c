/* The table of Blockbench's projects. Clips are a list, and so are the keys of all a bone's
 * channels, in no order:
 *
 *     {"animations": [{"uuid": ..., "name": CLIP, "animators": {GROUP'S UUID: {"keyframes": [
 *         {"channel": "rotation", "time": 0.5, "data_points": [{"x": 0, "y": 90, "z": 0}]}]}}}]}
 */
#include "parts.h"
#include "shape.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

bool project_is_named(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_folded(dot, ".bbmodel");
}

bool project_is_compressed(const char *text)
{
    return text_starts_with(text + text_bom_length(text), "<lz>");
}

static bool recognises(const JsonNode *outline)
{
    const JsonNode *clips = json_get(outline, "animations");
    if (clips && clips->kind != JSON_ARRAY && clips->kind != JSON_NULL)
        return false;
    return outliner_is_in(outline) || json_get(json_get(outline, "meta"), "model_format");
}

const Format PROJECT_FORMAT = {
    .recognises = recognises,
    .list_clips = project_list_clips,
    .name_member = "name",
    .own_target = project_own_target,
    .shape = &PROJECT_SHAPE,
    .find_clash = project_find_clash,
    .read_header = project_read_header,
    .free_header = project_free_header,
    .learn_style = json_style_of,

    .add_empty_clip = project_add_empty_clip,
    .put_clip = project_put_clip,
    .rename_clip = project_rename_clip,
    .remove_clip = project_remove_clip,

    .read_clip = project_fill_clip,
    .effect_names = EFFECT_MEMBERS,
    .property_text = project_property_text,
    .effect_text = project_effect_text,
    .differing_member = project_differing_member,
    .list_clocked_members = project_list_clocked_members,
    .each_member_molang = project_each_member_molang,
    .place_of = project_place_of,

    .refuse_channel = project_refuse_channel,
    .write_channels = project_write_channels,
    .rename_bone = project_rename_bone,
    .set_loop = project_set_loop,
    .set_length = project_set_length,
    .set_property = project_set_property,
    .move_marker = project_move_marker,
    .mirror_clip = project_mirror_clip,

    .add_effect = project_add_effect,
    .extend_effect = project_extend_effect,
    .change_effect = project_change_effect,
    .move_effects = project_move_effects,
    .remove_effects = project_remove_effects,
};
