/* GeckoLib, the animation library of many Java mods. It is played as version 4, and a fault costs
 * what it does in the worse of 4 and 5.5. */
#include "row.h"

#include <math.h>

static const double BACK_OVERSHOOT = 1.70158;

static double square(double x)
{
    return x * x;
}

static double back_in(double u, double overshoot)
{
    return u * u * ((overshoot + 1) * u - overshoot);
}

static double standard_in(Easing easing, double u)
{
    easing.direction = EASING_IN;
    return easing_standard(easing, u);
}

static double argument_or(Easing easing, double fallback)
{
    return easing.has_argument ? easing.argument : fallback;
}

/* The curve is the lowest of four parabolas. The first bounce falls back by `h`, the second by
 * its square and the third by its cube. */
static double bounce_in(double u, double h)
{
    const double rise = 7.5625 * u * u;
    const double first = 30.25 * h * square(u - 6.0 / 11) + 1 - h;
    const double second = 121 * h * h * square(u - 9.0 / 11) + 1 - h * h;
    const double third = 484 * h * h * h * square(u - 10.5 / 11) + 1 - h * h * h;
    return fmin(fmin(rise, first), fmin(second, third));
}

/* Fewer than two steps is an error in the game, and is shown here as two. Each step is taken at the
 * moment it is reached, except the last, which is taken just after. */
static double steps_in(double u, double count)
{
    const double steps = fmax(2, floor(count));
    const double reached = u * steps;
    if (u >= 1)
        return 1;
    if (fabs(reached - (steps - 1)) < 1e-9)
        return (steps - 2) / steps;
    return fmin(floor(reached + 1e-9), steps - 1) / steps;
}

static double curve_in(Easing easing, double u)
{
    switch (easing.family) {
    case EASING_QUINT:
        /* GeckoLib's easeInQuint is really a quartic. */
        if (easing.direction == EASING_IN)
            return square(u * u);
        return standard_in(easing, u);
    case EASING_EXPO:
        return exp2(10 * u - 10);
    case EASING_BACK:
        return back_in(u, BACK_OVERSHOOT * argument_or(easing, 1));
    case EASING_ELASTIC:
        return 1 - pow(cos(u * M_PI / 2), 3) * cos(argument_or(easing, 1) * u * M_PI);
    case EASING_BOUNCE:
        return bounce_in(u, argument_or(easing, 0.5));
    case EASING_STEPS:
        return steps_in(u, argument_or(easing, 2));
    default:
        return standard_in(easing, u);
    }
}

static double ease(Easing easing, double u)
{
    return easing_directed(curve_in, easing, u);
}

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    if (!folder_is_namespace(folder))
        return SIGN_NONE;
    if (folder_holds(folder, "geo", file_is_folder) ||
        folder_holds(folder, "geckolib", file_is_folder))
        return SIGN_SUBFOLDERS;
    return SIGN_NONE;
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
    .dialect =
        {
            .title = "GeckoLib",
            .functions = MOLANG_JAVA_FUNCTIONS,
            .arcs_take_degrees = true,
            .lacks_structs = true,
        },
    .speeds_by_tick = true,

    .bare_values = true,
    .short_lists = true,
    .keeps_file_order = true,
    .drops_odd_clips = true,
    .loop_words = true,
    .more_loop_words = NAMES("true", "false", "loop", "play_once"),
    .smooth_arriving = true,
    .spline_ends = SPLINE_STARTS_FLAT,
    .ease = ease,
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

    .recognise_folder = recognise_folder,
    .recognise_content = recognise_content,
};
