/* Cobblemon, a Java mod with a loader of its own. Any fault in any clip loses the whole file. */
#include "row.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    if (folder_is_in_namespace(folder, "bedrock"))
        return SIGN_LOADED_FOLDER;
    const bool is_copy = text_equal(path_name(folder), "bedrock") &&
                         folder_holds(folder, "pokemon/animations", file_is_folder);
    return is_copy ? SIGN_STRAY_FOLDER : SIGN_NONE;
}

const Target target_cobblemon = {
    .name = "cobblemon",
    .title = "Cobblemon",
    .full_title = "Cobblemon",

    .molang = true,
    .dialect = DIALECT_COBBLEMON,

    .bare_values = true,
    .more_loop_words = NAMES("true", "false"),
    .length_rule = LENGTH_OR_FOR_EVER,
    .rests_after_end = true,
    .prefixed_names = true,
    .smooth_leaving = true,
    .smooth_arriving = true,
    .spline_case = SPLINE_LOWER_CASE,
    .spline_ends = SPLINE_NEVER_WRAPS,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
    .clip_members =
        NAMES("loop", "animation_length", "bones", "particle_effects", "sound_effects", "timeline"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "lerp_mode"),

    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_FILE},
            [FAULT_LOOP_WITHOUT_LENGTH] = {.cost = COST_RISK},
            [FAULT_BAD_TIME] = {.cost = COST_FILE},
            [FAULT_BARE_KEY] = {.cost = COST_FILE},
            [FAULT_BARE_SIDE] = {.cost = COST_FILE},
            [FAULT_BARE_CHANNEL] = {.cost = COST_FILE},
            [FAULT_NOT_A_KEY] = {.cost = COST_FILE},
            [FAULT_BAD_VALUE] = {.cost = COST_FILE},
            [FAULT_LIST_OF_ONE] = {.cost = COST_FILE},
            [FAULT_SHORT_LIST] = {.cost = COST_FILE},
            [FAULT_EMPTY_KEY] = {.cost = COST_FILE},
            [FAULT_VECTOR_KEY] = {.cost = COST_FILE},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_FILE},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_RISK},
        },

    .needs = {.names_hold_file_name = true,
              .timeline_is_molang = true,
              .particles_must_exist = true},
    .pack.has_posers = true,
    .pack.geometry = {.ignores_bone_mirror = true,
                      .ignores_bone_inflate = true,
                      .needs_whole_box_uv = true,
                      .has_root_alias = true},
    .recognise_folder = recognise_folder,
};
