/* Yes Steve Model, a Java mod that gives players models of their own. What is known of it comes
 * from OpenYSM, and the closed mod may differ. */
#include "row.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return folder_holds(folder, "ysm.json", file_is_regular) ? SIGN_OWN_FILE : SIGN_NONE;
}

const Target target_ysm = {
    .name = "ysm",
    .title = "YSM",
    .full_title = "Yes Steve Model",

    .molang = true,
    .dialect = DIALECT_YSM,

    .bare_values = true,
    .short_lists = SHORT_LIST_ZEROED,
    .loop_words = true,
    .more_loop_words = NAMES("true", "false"),
    .length_rule = LENGTH_OR_FOR_EVER,
    .code_decides_loop = true,
    .smooth_leaving = true,
    .smooth_arriving = true,
    .spline_case = SPLINE_LOWER_CASE,
    .spline_ends = SPLINE_NEVER_WRAPS,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
    .clip_members = NAMES("loop", "animation_length", "bones", "sound_effects", "timeline"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "lerp_mode"),

    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_LOOP_WITHOUT_LENGTH] = {.cost = COST_RISK},
            [FAULT_EFFECT_LIST] = {.cost = COST_FILE},
            [FAULT_BAD_TIME] = {.cost = COST_FILE},
            [FAULT_NOT_A_KEY] = {.cost = COST_FILE},
            [FAULT_BAD_VALUE] = {.cost = COST_RISK},
            [FAULT_LIST_OF_ONE] = {.cost = COST_RISK, .outcome = "YSM plays the rest as 0"},
            [FAULT_SHORT_LIST] = {.cost = COST_RISK, .outcome = "YSM plays the rest as 0"},
            [FAULT_EMPTY_KEY] = {.cost = COST_FILE},
            [FAULT_VECTOR_KEY] = {.cost = COST_FILE},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_RISK},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_RISK},
        },

    .needs = {.one_effect_a_time = true, .timeline_is_molang = true},
    .recognise_folder = recognise_folder,
};
