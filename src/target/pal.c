/* PlayerAnimationLibrary, which animates the player for Java mods. It reads and samples much as
 * GeckoLib 4 does. */
#include "geckolib.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return folder_is_in_namespace(folder, "player_animations") ? SIGN_LOADED_FOLDER : SIGN_NONE;
}

const Target target_pal = {
    .name = "pal",
    .title = "PAL",
    .full_title = "PlayerAnimationLibrary",

    .molang = true,
    .dialect = DIALECT_PAL,
    .speeds_by_tick = true,

    .bare_values = true,
    .object_constants = true,
    .bare_side_is_x = true,
    .short_lists = SHORT_LIST_SPREAD,
    .keeps_file_order = true,
    .loop_words = true,
    .more_loop_words = NAMES("true", "false", "loop", "play_once"),
    .code_decides_loop = true,
    .rests_after_end = true,
    .smooth_arriving = true,
    .spline_ends = SPLINE_STARTS_FLAT,
    .outer_controls = OUTER_CONTROLS_RAW_IF_VARYING,
    .ease = geckolib_ease,
    .in_quint_is_quart = true,
    .one_curve_a_key = true,
    .pre_lead = 0.001,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
    .clip_members =
        NAMES("loop", "animation_length", "bones", "particle_effects", "sound_effects", "timeline"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing", "easingArgs"),

    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BAD_TIME] = {.cost = COST_RISK},
            [FAULT_UNSORTED_TIMES] = {.cost = COST_RISK},
            [FAULT_LATE_ZERO] = {.cost = COST_CLIP},
            [FAULT_BARE_KEY] = {.cost = COST_CLIP},
            [FAULT_NOT_A_KEY] = {.cost = COST_CLIP},
            [FAULT_BAD_VALUE] = {.cost = COST_CLIP},
            [FAULT_LIST_OF_ONE] = {.cost = COST_CLIP},
            [FAULT_SHORT_LIST] = {.cost = COST_CLIP},
            [FAULT_NESTED_VECTOR] = {.cost = COST_CLIP},
            [FAULT_SPLINE_UNITS] = {.cost = COST_RISK},
            [FAULT_EMPTY_KEY] = {.cost = COST_CLIP},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_EASING_BESIDE_POST] = {.cost = COST_RISK},
            [FAULT_BAD_EASING_ARGS] = {.cost = COST_CLIP},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_VALUE},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_VALUE},
        },

    .needs = {.names_are_ids = true, .one_effect_a_time = true, .one_script_a_time = true},
    .recognise_folder = recognise_folder,
};
