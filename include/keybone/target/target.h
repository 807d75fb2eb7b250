/* The runtimes. Each is one row of a table that says how it reads and plays a file. */
#ifndef KEYBONE_TARGET_TARGET_H
#define KEYBONE_TARGET_TARGET_H

#include "keybone/base/easing.h"
#include "keybone/base/error.h"

typedef enum { TARGET_MOVES, TARGET_BEDROCK, TARGET_GECKOLIB, TARGET_COUNT } TargetId;

/* What a spline takes as the key before its segment, and at a channel's two ends. */
typedef enum {
    SPLINE_WRAPS_TO_LAST_PLAYED, /* in a loop: the last key before the clip's end */
    SPLINE_WRAPS_TO_SECOND_LAST, /* in a loop of three keys or more */
    SPLINE_STARTS_FLAT           /* never looks back, never wraps */
} SplineEnds;

typedef struct {
    TargetId id;
    const char *name;  /* as typed */
    const char *title; /* in sentences */

    bool molang;
    bool bare_values; /* one number may stand for a channel or a key */
    bool short_lists; /* a list of fewer than three values counts */
    bool loop_words;  /* `loop` may be text */
    bool folds_bone_case;
    bool merges_bone_case; /* `Head` replaces an earlier `head` */
    bool keeps_file_order; /* keys are not sorted by time */
    bool effects_lengthen; /* effects count toward an implied length */
    bool relative_to;
    bool scripts;    /* anim_time_update, blend_weight, delays, overrides and timelines count */
    bool turn_lists; /* a rotation may be [{"y": a}, {"x": b}] */
    bool drops_odd_clips; /* one key that it cannot read costs the clip */
    bool never_endless;   /* a clip with a length or a timed key lasts at least an instant */
    bool player_only;     /* it moves the Moves player, and no other rig */
    bool geckolib_molang; /* its own functions, and speeds by the tick */

    bool smooth_leaving;  /* catmullrom on a key bends the segment after it */
    bool smooth_arriving; /* and the one before it */
    SplineEnds spline_ends;
    bool splines_need_numbers;
    double (*ease)(Easing easing, double u); /* NULL if it has no easings */
    /* A key has one curve name: `easing` beside `vector`, or `lerp_mode` beside `post`. */
    bool one_curve_a_key;
    bool post_alone_from_rest; /* after a linear key, a missing `pre` is the default */
    double pre_lead;           /* `pre` is a linear key this many seconds early */

    bool prefixed_names; /* clips are called animation.something */
    /* The members that it knows; each list ends in NULL. */
    const char *const *file_members, *const *clip_members, *const *bone_members,
                                                               *const *key_members;
} Target;

const Target *target_get(TargetId id);
/* NULL, with an error that lists the names, if there is none. */
const Target *target_find(const char *name, Error *error);

#endif
