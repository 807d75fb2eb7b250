/* GeckoLib 4, the animation library of many Java mods. Its fork AzureLib plays as it does, and
 * nothing tells their folders apart, so AzureLib's own members and words are known here too. */
#include "geckolib.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return geckolib_folder_sign(folder, GECKOLIB_4);
}

static Likeness recognise_content(const ContentSigns *signs)
{
    return signs->vector ? LIKENESS_LIKELY : LIKENESS_NONE;
}

const Target target_geckolib = {
    .name = "geckolib",
    .title = "GeckoLib",
    .full_title = "GeckoLib",
    .newer_version = &target_geckolib5,

    .molang = true,
    .dialect = DIALECT_GECKOLIB4,
    .speeds_by_tick = true,

    .bare_values = true,
    .object_constants = true,
    .short_lists = SHORT_LIST_SPREAD,
    .keeps_file_order = true,
    .loop_words = true,
    .more_loop_words =
        NAMES("true", "false", "loop", "play_once",
              /* AzureLib's */ "once", "hold", "ping_pong", "repeat_x_times", "freeze_on_frame"),
    .code_decides_loop = true,
    .smooth_arriving = true,
    .spline_ends = SPLINE_STARTS_FLAT,
    .outer_controls = OUTER_CONTROLS_RAW,
    .ease = geckolib_ease,
    .in_quint_is_quart = true,
    .curve_naming = NAMES_CURVE_BY_FORM,
    .pre_lead = 0.001,

    .file_members = NAMES("format_version", "animations", "geckolib_format_version",
                          /* AzureLib's */ "azurelib_format_version", "includes"),
    .clip_members =
        NAMES("loop", "animation_length", "bones", "particle_effects", "sound_effects", "timeline",
              /* AzureLib's */ "repeat_times", "freeze_at"),
    .bone_members = NAMES("position", "rotation", "scale"),
    .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing", "easingArgs"),

    .costs =
        {
            [FAULT_LOOSE_JSON] = {.cost = COST_FILE},
            [FAULT_COMMENT] = {.cost = COST_FILE},
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_QUOTED_LENGTH] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_EFFECT_LIST] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_SOUND_WITHOUT_EFFECT] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_BAD_TIME] = {.cost = COST_RISK,
                                .outcome =
                                    "GeckoLib 4 reads it as 0, and 5.5 drops the whole file"},
            [FAULT_UNSORTED_TIMES] =
                {.cost = COST_RISK,
                 .outcome = "GeckoLib 4 plays the keys out of order, and 5.5 drops the channel",
                 .summary = "GeckoLib 4 plays keys in file order"},
            [FAULT_LATE_ZERO] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_BARE_KEY] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_BARE_SIDE] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_NOT_A_KEY] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_BAD_VALUE] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_LIST_OF_ONE] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_SHORT_LIST] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_EMPTY_KEY] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_NESTED_VECTOR] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_EASING_BESIDE_POST] = {.cost = COST_RISK},
            [FAULT_BAD_EASING_ARGS] = {.cost = COST_CLIP, .who = "GeckoLib 4"},
            [FAULT_VERSIONS_DIFFER] = {.cost = COST_RISK,
                                       .who = "GeckoLib 4",
                                       .summary = "GeckoLib 4 and 5.5 play the key differently"},
            [FAULT_SPLINE_UNITS] = {.cost = COST_RISK, .who = "GeckoLib 4"},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_CLIP},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_CLIP},
            [FAULT_MISTYPED_NAMESPACE] = {.cost = COST_RISK},
            [FAULT_NO_RETURN] = {.cost = COST_NOTHING},
        },

    .needs = {.one_effect_a_time = true, .one_script_a_time = true},
    .pack.model_folder = "geo",
    .pack.geometry = {.cubes_turn_about_origin = true, .ignores_bone_mirror = true},
    .recognise_folder = recognise_folder,
    .recognise_content = recognise_content,
};
