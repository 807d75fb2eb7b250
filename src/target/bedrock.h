/* How Bedrock reads and plays a clip, for its own row and for those that are shown as it. */
#ifndef KEYBONE_TARGET_BEDROCK_H
#define KEYBONE_TARGET_BEDROCK_H

#include "row.h"

/* clang-format off */
#define PLAYS_AS_BEDROCK \
    .name = "bedrock", \
    .title = FORMAT_TITLE, \
    .full_title = "Bedrock Edition", \
    .molang = true, \
    .dialect_follows_engine = true, \
    .scripts = true, \
    .bare_values = true, \
    .short_lists = true, \
    .turn_lists = true, \
    .strict_words = true, \
    .loop_words = true, \
    .effects_lengthen = true, \
    .folds_bone_case = true, \
    .relative_to = true, \
    .has_player = true, \
    .smooth_leaving = true, \
    .spline_ends = SPLINE_WRAPS_TO_SECOND_LAST, \
    .post_alone_from_rest = true, \
    .file_members = NAMES("format_version", "animations"), \
    .clip_members = NAMES("loop", "animation_length", "bones", "anim_time_update", "blend_weight", \
                          "start_delay", "loop_delay", "override_previous_animation", \
                          "particle_effects", "sound_effects", "timeline"), \
    .bone_members = NAMES("position", "rotation", "scale", "relative_to"), \
    .key_members = NAMES("pre", "post", "lerp_mode"), \
    .played_key_members = NAMES("pre", "post", "vector", "lerp_mode")
/* clang-format on */

#endif
