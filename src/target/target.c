#include "keybone/target/target.h"

#include "keybone/base/text.h"

#define NAMES(...)                                                                                 \
    (const char *const[])                                                                          \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const Target TARGETS[TARGET_COUNT] = {
    {
        .id = TARGET_MOVES,
        .name = "moves",
        .never_endless = true,
        .player_only = true,
        .title = "Moves",
        .folds_bone_case = true,
        .merges_bone_case = true,
        .smooth_leaving = true,
        .smooth_arriving = true,
        .spline_ends = SPLINE_WRAPS_TO_LAST_PLAYED,
        .ease = easing_standard,
        .file_members = NAMES("format_version", "animations"),
        .clip_members = NAMES("loop", "animation_length", "bones", "face"),
        .bone_members = NAMES("position", "rotation", "scale"),
        .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing"),
    },
    {
        .id = TARGET_BEDROCK,
        .name = "bedrock",
        .scripts = true,
        .turn_lists = true,
        .title = "Bedrock",
        .molang = true,
        .bare_values = true,
        .short_lists = true,
        .loop_words = true,
        .folds_bone_case = true,
        .effects_lengthen = true,
        .relative_to = true,
        .smooth_leaving = true,
        .spline_ends = SPLINE_WRAPS_TO_SECOND_LAST,
        .splines_need_numbers = true,
        .post_alone_from_rest = true,
        .prefixed_names = true,
        .file_members = NAMES("format_version", "animations"),
        .clip_members =
            NAMES("loop", "animation_length", "bones", "anim_time_update", "blend_weight",
                  "start_delay", "loop_delay", "override_previous_animation", "particle_effects",
                  "sound_effects", "timeline"),
        .bone_members = NAMES("position", "rotation", "scale", "relative_to"),
        .key_members = NAMES("pre", "post", "lerp_mode"),
    },
    {
        .id = TARGET_GECKOLIB,
        .name = "geckolib",
        .drops_odd_clips = true,
        .geckolib_molang = true,
        .title = "GeckoLib",
        .molang = true,
        .bare_values = true,
        .short_lists = true,
        .loop_words = true,
        .keeps_file_order = true,
        .smooth_arriving = true,
        .spline_ends = SPLINE_STARTS_FLAT,
        .ease = easing_geckolib,
        .one_curve_a_key = true,
        .pre_lead = 0.001,
        .file_members = NAMES("format_version", "animations", "geckolib_format_version"),
        .clip_members = NAMES("loop", "animation_length", "bones", "particle_effects",
                              "sound_effects", "timeline"),
        .bone_members = NAMES("position", "rotation", "scale"),
        .key_members = NAMES("pre", "post", "vector", "lerp_mode", "easing", "easingArgs"),
    },
};

const Target *target_get(TargetId id)
{
    return &TARGETS[id];
}

const Target *target_find(const char *name, Error *error)
{
    for (size_t i = 0; i < TARGET_COUNT; i++)
        if (text_equal_folded(name, TARGETS[i].name))
            return &TARGETS[i];
    error_set(error, ERROR_INPUT,
              "there is no target '%s'; the targets are moves, bedrock and geckolib", name);
    return NULL;
}
