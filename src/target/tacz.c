/* Timeless and Classics Zero, a Java mod whose gun packs hold animations. It has no Molang and no
 * easings, and its code decides when a clip loops. */
#include "row.h"

#include <stdlib.h>

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    if (!text_equal(path_name(folder), "animations"))
        return SIGN_NONE;
    char *space = path_folder(folder);
    const bool is_gun_pack = folder_holds(space, "guns/display", file_is_folder) ||
                             folder_holds(space, "display/guns", file_is_folder) ||
                             (folder_holds(space, "pack.json", file_is_regular) &&
                              folder_holds(space, "guns", file_is_folder));
    free(space);
    return is_gun_pack ? SIGN_LOADED_FOLDER : SIGN_NONE;
}

const Target target_tacz = {
    .name = "tacz",
    .title = "TACZ",
    .full_title = "Timeless and Classics Zero",

    .bare_values = true,
    .text_is_zero = true,
    .length_rule = LENGTH_OF_KEYS,
    .code_decides_loop = true,
    .effects_lengthen = true,
    .smooth_leaving = true,
    .smooth_arriving = true,
    .spline_case = SPLINE_LOWER_CASE_IN_ROTATION,
    .spline_ends = SPLINE_NEVER_WRAPS,
    .jump_rule = JUMP_LOST_IN_SPLINES,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
    .clip_members = NAMES("loop", "animation_length", "bones", "sound_effects"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "lerp_mode"),

    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_EFFECT_LIST] = {.cost = COST_RISK},
            [FAULT_BAD_TIME] = {.cost = COST_FILE},
            [FAULT_BARE_KEY] = {.cost = COST_CRASH},
            [FAULT_BARE_SIDE] = {.cost = COST_CRASH},
            [FAULT_TEXT_CHANNEL] = {.cost = COST_FILE},
            [FAULT_EMPTY_CHANNEL] = {.cost = COST_FILE},
            [FAULT_NOT_A_KEY] = {.cost = COST_CRASH},
            [FAULT_BAD_VALUE] = {.cost = COST_RISK},
            [FAULT_LIST_OF_ONE] = {.cost = COST_FILE},
            [FAULT_SHORT_LIST] = {.cost = COST_FILE},
            [FAULT_QUOTED_NUMBER] = {.cost = COST_RISK, .outcome = "TACZ plays it as 0"},
            [FAULT_EMPTY_KEY] = {.cost = COST_CRASH},
            [FAULT_VECTOR_KEY] = {.cost = COST_CRASH},
            [FAULT_LOST_JUMP] = {.cost = COST_RISK},
            [FAULT_ANY_MOLANG] = {.cost = COST_RISK, .outcome = "TACZ plays it as 0"},
            [FAULT_MISTYPED_NAMESPACE] = {.cost = COST_NOTHING},
        },

    .needs = {.one_effect_a_time = true},
    .recognise_folder = recognise_folder,
};
