/* Blockbench's preview, which plays the clips of a project. The GeckoLib plugin adds easings to it.
 */
#include "geckolib.h"

#include <math.h>

enum { DEFAULT_STEPS = 5 };

/* The plugin's curves are the mod's, but for a true easeInQuint and for the steps. */
static double plugin_ease(Easing easing, double u)
{
    if (easing.family == EASING_NONE)
        return u;
    if (easing.family == EASING_QUINT)
        return easing_standard(easing, u);
    if (easing.family != EASING_STEPS)
        return geckolib_ease(easing, u);
    const double steps = easing.has_argument ? fmax(easing.argument, 2) : DEFAULT_STEPS;
    return fmin(floor(steps * u + 1e-9), steps - 1) / steps;
}

/* The members are named as commands and animation JSON name them. */
#define PREVIEW_TRAITS                                                                             \
    .name = "blockbench", .title = "Blockbench", .full_title = "Blockbench", .molang = true,       \
    .dialect = {.title = "Blockbench", .last_statement_counts = true}, .scripts = true,            \
    .loop_words = true, .length_rule = LENGTH_OR_FOR_EVER, .rests_after_end = true,                \
    .loop_shows_end = true, .length_covers_keys = true, .bone_names = BONE_NAMES_ANY_CASE,         \
    .relative_to = true, .smooth_leaving = true, .smooth_arriving = true,                          \
    .spline_ends = SPLINE_WRAPS_TO_SECOND_LAST, .jump_rule = JUMP_AFTER_KEY,                       \
    .curve_naming = NAMES_CURVE_BY_MODE, .file_members = NAMES("format_version", "animations"),    \
    .clip_members = NAMES("loop", "animation_length", "bones", "anim_time_update", "blend_weight", \
                          "start_delay", "loop_delay", "override_previous_animation",              \
                          "particle_effects", "sound_effects", "timeline"),                        \
    .bone_members = NAMES("position", "rotation", "scale", "relative_to"),                         \
    .key_members = NAMES("pre", "post", "lerp_mode")

const Target target_blockbench = {
    PREVIEW_TRAITS,
    .costs =
        {
            [FAULT_CLIP_NOT_OBJECT] = {.cost = COST_CLIP},
            [FAULT_BAD_TIME] = {.cost = COST_RISK},
            [FAULT_NOT_A_KEY] = {.cost = COST_KEY},
            [FAULT_BAD_VALUE] = {.cost = COST_RISK},
            [FAULT_EXPONENT] = {.cost = COST_RISK},
            [FAULT_UNKNOWN_EASING] = {.cost = COST_RISK},
            [FAULT_MOLANG_SYNTAX] = {.cost = COST_RISK},
            [FAULT_UNKNOWN_FUNCTION] = {.cost = COST_RISK},
        },
};

static const Target WITH_EASINGS = {
    PREVIEW_TRAITS,
    .shown_as = &target_blockbench,
    .ease = plugin_ease,
};

/* The second is the plugin's format before Blockbench 5. */
static const char *const FORMATS_WITH_EASINGS[] = {"geckolib_model", "animated_entity_model", NULL};

const Target *target_for_projects(const char *model_format)
{
    if (model_format && text_is_one_of(model_format, FORMATS_WITH_EASINGS))
        return &WITH_EASINGS;
    return &target_blockbench;
}

/* Only the generic format allows them, and a format that Blockbench does not know opens as that. */
bool target_allows_quaternions(const char *model_format)
{
    static const char *const others[] = {"bedrock",     "bedrock_old", "modded_entity",
                                         "azure_model", "figura",      NULL};
    if (!model_format)
        return true;
    return !text_is_one_of(model_format, others) &&
           !text_is_one_of(model_format, FORMATS_WITH_EASINGS);
}
