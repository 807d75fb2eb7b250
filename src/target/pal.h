/* How PlayerAnimationLibrary reads and plays a file. playerAnimator's files are previewed so too.
 */
#ifndef KEYBONE_TARGET_PAL_H
#define KEYBONE_TARGET_PAL_H

#include "geckolib.h"

double pal_ease(Easing easing, double u);

#define PAL_TRAITS                                                                                 \
    .name = "pal", .title = "PAL", .full_title = "PlayerAnimationLibrary", .molang = true,         \
    .dialect = DIALECT_PAL, .speeds_by_tick = true, .bare_values = true, .object_constants = true, \
    .bare_side_is_x = true, .short_lists = SHORT_LIST_SPREAD, .keeps_file_order = true,            \
    .loop_words = true, .more_loop_words = NAMES("true", "false", "loop", "play_once"),            \
    .code_decides_loop = true, .rests_after_end = true, .has_loop_start = true,                    \
    .bone_names = BONE_NAMES_SNAKE_CASE, .bends = true, .links_bones = true,                       \
    .player = OWN_PLAYER_LIBRARY, .smooth_arriving = true, .spline_ends = SPLINE_STARTS_FLAT,      \
    .outer_controls = OUTER_CONTROLS_RAW_IF_VARYING, .ease = pal_ease, .hold_easing = true,        \
    .curve_naming = NAMES_CURVE_BY_AXIS, .skip_words = NAMES("pal.disabled", "pal.skip"),          \
    .pre_lead = 0.001,                                                                             \
    .file_members =                                                                                \
        NAMES("format_version", "animations", "geckolib_format_version", "model", "parents"),      \
    .clip_members =                                                                                \
        NAMES("loop", "animation_length", "bones", "particle_effects", "sound_effects",            \
              "timeline", "loopTick", "model", "parents", "player_animation_library"),             \
    .bone_members = NAMES("position", "rotation", "scale", "bend"),                                \
    .key_members =                                                                                 \
        NAMES("pre", "post", "vector", "lerp_mode", "easing", "easingArgs", "value", "easingX",    \
              "easingY", "easingZ", "easingArgsX", "easingArgsY", "easingArgsZ"),                  \
    .needs = {.names_are_ids = true, .one_effect_a_time = true, .one_script_a_time = true}

#endif
