/* GeckoLib, the animation library of many Java mods. It is played as version 4, and a fault costs
 * what it does in the worse of 4 and 5.5. */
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
    .newer_version = "5.5",

    .molang = true,
    .dialect = DIALECT_GECKOLIB4,
    .speeds_by_tick = true,

    .bare_values = true,
    .short_lists = true,
    .keeps_file_order = true,
    .drops_odd_clips = true,
    .loop_words = true,
    .more_loop_words = NAMES("true", "false", "loop", "play_once"),
    .code_decides_loop = true,
    .smooth_arriving = true,
    .spline_ends = SPLINE_STARTS_FLAT,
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
            [FAULT_LOOSE_JSON] = {.cost = COST_RISK},
            [FAULT_COMMENT] = {.cost = COST_NOTHING},
            [FAULT_NO_FORMAT_VERSION] = {.cost = COST_RISK, .who = "GeckoLib 5.5"},
            [FAULT_FOREIGN_MEMBER] = {.cost = COST_NOTHING},
            [FAULT_IGNORED_MEMBER] = {.cost = COST_RISK},
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONES_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BONE_NOT_OBJECT] = {.cost = COST_BONE},
            [FAULT_EMPTY_BONES] = {.cost = COST_NOTHING},
            [FAULT_CLIP_NAME] = {.cost = COST_NOTHING},
            [FAULT_EFFECT_TIME] = {.cost = COST_RISK},
            [FAULT_SECOND_LAYER_BONE] = {.cost = COST_NOTHING},
            [FAULT_BAD_TIME] = {.cost = COST_FILE,
                                .outcome = "GeckoLib 4 reads it as 0, and 5.5 rejects the file"},
            [FAULT_COLLIDING_TIMES] = {.cost = COST_RISK},
            [FAULT_UNSORTED_TIMES] =
                {.cost = COST_CHANNEL,
                 .outcome = "GeckoLib 4 plays the keys out of order and 5.5 drops the channel",
                 .summary = "GeckoLib 4 plays keys in file order, and 5.5 drops the channel"},
            [FAULT_LATE_ZERO] = {.cost = COST_CLIP,
                                 .outcome = "GeckoLib 4 drops the clip and 5.5 drops the channel"},
            [FAULT_BARE_KEY] = {.cost = COST_CLIP,
                                .who = "GeckoLib 4",
                                .summary = "GeckoLib 4 the clip"},
            [FAULT_BARE_CHANNEL] = {.cost = COST_NOTHING},
            [FAULT_NOT_A_KEY] = {.cost = COST_KEY},
            [FAULT_BAD_VALUE] = {.cost = COST_CLIP, .outcome = "GeckoLib 4 cannot read it"},
            [FAULT_LIST_OF_ONE] = {.cost = COST_CLIP},
            [FAULT_EMPTY_KEY] = {.cost = COST_CLIP,
                                 .outcome = "GeckoLib 4 drops the clip and 5.5 the key",
                                 .who = "GeckoLib 4"},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_UNKNOWN_LERP_MODE] = {.cost = COST_RISK},
            [FAULT_EASING_ON_FIRST_KEY] = {.cost = COST_NOTHING},
            [FAULT_EASING_BESIDE_POST] = {.cost = COST_RISK},
            [FAULT_BAD_EASING_ARGS] = {.cost = COST_CLIP},
            [FAULT_VERSIONS_DIFFER] = {.cost = COST_RISK,
                                       .who = "GeckoLib 4",
                                       .summary = "GeckoLib 4 and 5.5 play the key differently"},
            [FAULT_POST_WITHOUT_PRE] = {.cost = COST_NOTHING},
            [FAULT_MOLANG_NEAR_SMOOTH] = {.cost = COST_NOTHING},
            [FAULT_ANY_MOLANG] = {.cost = COST_NOTHING},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_CLIP},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_CLIP},
            [FAULT_MISTYPED_NAMESPACE] = {.cost = COST_RISK},
            [FAULT_NO_RETURN] = {.cost = COST_NOTHING},
        },

    .needs = {.one_effect_a_time = true, .one_script_a_time = true},
    .recognise_folder = recognise_folder,
    .recognise_content = recognise_content,
};
