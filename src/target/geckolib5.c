/* GeckoLib from version 5.5, which has a new loader. Its easings and Molang are version 4's. */
#include "geckolib.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return geckolib_folder_sign(folder, GECKOLIB_5_5);
}

const Target target_geckolib5 = {
    .name = "geckolib5",
    .title = "GeckoLib 5.5",
    .full_title = "GeckoLib 5.5",

    .molang = true,
    .dialect = DIALECT_GECKOLIB5,
    .speeds_by_tick = true,

    .bare_values = true,
    .object_constants = true,
    .short_lists = SHORT_LIST_SPREAD,
    .skips_empty_keys = true,
    .keeps_file_order = true,
    .loop_words = true,
    .more_loop_words = NAMES("true", "false", "loop", "play_once"),
    .code_decides_loop = true,
    .smooth_arriving = true,
    .spline_ends = SPLINE_STARTS_FLAT,
    .jump_rule = JUMP_HALFWAY,
    .overshoots_last_key = true,
    .ease = geckolib_ease,
    .in_quint_is_quart = true,
    .curve_naming = NAMES_CURVE_BESIDE_VECTOR,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
    .clip_members =
        NAMES("loop", "animation_length", "bones", "particle_effects", "sound_effects", "timeline"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing", "easingArgs"),

    .costs =
        {
            [FAULT_LOOSE_JSON] = {.cost = COST_FILE},
            [FAULT_COMMENT] = {.cost = COST_FILE},
            [FAULT_NO_FORMAT_VERSION] = {.cost = COST_FILE},
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_QUOTED_LENGTH] = {.cost = COST_FILE},
            [FAULT_EFFECT_LIST] = {.cost = COST_FILE},
            [FAULT_SOUND_WITHOUT_EFFECT] = {.cost = COST_FILE},
            [FAULT_TIMELINE_LIST] = {.cost = COST_FILE},
            [FAULT_RELATIVE_TO] = {.cost = COST_FILE},
            [FAULT_BAD_TIME] = {.cost = COST_FILE},
            [FAULT_UNSORTED_TIMES] = {.cost = COST_CHANNEL},
            [FAULT_LATE_ZERO] = {.cost = COST_CHANNEL},
            [FAULT_EMPTY_CHANNEL] = {.cost = COST_FILE},
            [FAULT_NOT_A_KEY] = {.cost = COST_FILE},
            [FAULT_BAD_VALUE] = {.cost = COST_FILE},
            [FAULT_SHORT_LIST] = {.cost = COST_FILE},
            [FAULT_LONG_LIST] = {.cost = COST_FILE},
            [FAULT_EMPTY_KEY] = {.cost = COST_RISK, .outcome = "GeckoLib 5.5 skips it"},
            [FAULT_NESTED_VECTOR] = {.cost = COST_FILE},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_NULL_EASING] = {.cost = COST_FILE},
            [FAULT_EASING_BESIDE_POST] = {.cost = COST_RISK},
            [FAULT_BAD_EASING_ARGS] = {.cost = COST_FILE},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_CLIP},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_CLIP},
        },

    .needs = {.one_effect_a_time = true, .one_script_a_time = true},
    .pack.model_folder = "geckolib/models",
    .pack.animation_folder = "geckolib/animations",
    .pack.geometry = {.cubes_turn_about_origin = true},
    .recognise_folder = recognise_folder,
};
