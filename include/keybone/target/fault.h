/* The odd shapes that a file can have, and what one costs in a runtime. */
#ifndef KEYBONE_TARGET_FAULT_H
#define KEYBONE_TARGET_FAULT_H

#include <stdbool.h>

/* In rising order. From COST_VALUE on, the runtime drops or rejects something. */
typedef enum {
    COST_UNSTATED, /* the target's table leaves the fault out, so it has its usual cost */
    COST_NOTHING,
    COST_RISK,  /* it is not known to lose anything, but may not play as it was meant to */
    COST_VALUE, /* the default plays in its place */
    COST_KEY,
    COST_CHANNEL,
    COST_BONE,
    COST_CRASH, /* the clip loads, and the runtime throws an exception when it gets there */
    COST_CLIP,
    COST_LATER_CLIPS, /* the clip, and every clip after it in the file */
    COST_FILE
} Cost;

static inline bool cost_is_loss(Cost cost)
{
    return cost >= COST_VALUE;
}

/* Whether a clip that has such a fault cannot be played at all. */
static inline bool cost_stops_clip(Cost cost)
{
    return cost >= COST_CRASH;
}

/* What a runtime does at that cost, as in "drops the clip". */
const char *cost_outcome(Cost cost);

/* Most are described by the rule of the same name in doc/checking.md. */
typedef enum {
    FAULT_LOOSE_JSON,
    FAULT_COMMENT,
    FAULT_NO_FORMAT_VERSION,
    FAULT_FOREIGN_MEMBER,
    FAULT_IGNORED_MEMBER,

    FAULT_CLIP_NOT_OBJECT,
    FAULT_BONES_NOT_OBJECT,
    FAULT_BONE_NOT_OBJECT,
    FAULT_EMPTY_BONES,
    FAULT_CLIP_NAME,
    FAULT_QUOTED_LENGTH,
    FAULT_LOOP_WITHOUT_LENGTH,
    FAULT_CLIP_ID,
    FAULT_LOOP_START,
    FAULT_EFFECT_TIME,
    FAULT_EFFECT_LIST, /* a list of sounds or particles at one time */
    FAULT_SOUND_WITHOUT_EFFECT,
    FAULT_TIMELINE_LIST, /* two or more scripts at one time */
    FAULT_RELATIVE_TO,
    FAULT_SECOND_LAYER_BONE,

    FAULT_BAD_TIME,
    FAULT_COLLIDING_TIMES,
    FAULT_UNSORTED_TIMES,
    FAULT_LATE_ZERO,    /* the key that is out of order is the one at time 0 */
    FAULT_BARE_KEY,     /* one number as a key */
    FAULT_BARE_SIDE,    /* one number as a key's `pre`, `post` or `vector` */
    FAULT_BARE_CHANNEL, /* one number as a position or rotation */
    FAULT_BARE_SCALE,   /* one number as a scale */
    FAULT_TEXT_CHANNEL, /* one string as a channel, where one number would do */
    FAULT_EMPTY_CHANNEL,
    FAULT_NOT_A_KEY,
    FAULT_BAD_VALUE,   /* a value or a part of one is null, true, false or a container */
    FAULT_LIST_OF_ONE, /* [v] in place of [v, v, v] */
    FAULT_SHORT_LIST,  /* any other list of fewer than three */
    FAULT_LONG_LIST,
    FAULT_QUOTED_NUMBER,
    FAULT_EXPONENT, /* a number such as 1e-7 */
    FAULT_EMPTY_KEY,
    FAULT_VECTOR_KEY,    /* a key has its value under `vector` */
    FAULT_NESTED_VECTOR, /* a `vector` holds another */

    FAULT_UNKNOWN_EASING,
    FAULT_NULL_EASING,
    FAULT_UNKNOWN_LERP_MODE,
    FAULT_EASING_ON_FIRST_KEY,
    FAULT_EASING_BESIDE_POST,
    FAULT_BAD_EASING_ARGS,
    FAULT_VERSIONS_DIFFER, /* a key that `newer_version` plays in another way */
    FAULT_POST_WITHOUT_PRE,
    FAULT_MOLANG_NEAR_SMOOTH,
    FAULT_LOST_JUMP,    /* see JUMP_LOST_IN_SPLINES */
    FAULT_SPLINE_UNITS, /* see OuterControls */

    FAULT_ANY_MOLANG,
    FAULT_MOLANG_SYNTAX,
    FAULT_UNKNOWN_FUNCTION,
    FAULT_MISTYPED_NAMESPACE,
    FAULT_NO_RETURN,

    /* A target's table may state any of the above. The costs of those below need no stating. */
    STATED_FAULT_COUNT,
    FAULT_UNREADABLE,     /* not JSON, or no clips: the file, everywhere */
    FAULT_LIKELY_MISTAKE, /* such as a key past the end: a risk, everywhere */
    FAULT_UNDEFINED_CLIP, /* a risk wherever a pack's other files name its clips */
    FAULT_ONLY_PREVIEWED, /* a risk in a target that has a `preview_note` */
    FAULT_IN_COMPAT_PACK  /* a risk in PACK_OF_COMPAT_FILES */
} Fault;

/* What a runtime does about one fault. The texts may be NULL. */
typedef struct {
    Cost cost;
    /* It ends a finding, after "so". Without it the finding says what the cost is. */
    const char *outcome;
    /* The version that pays the cost, such as "Name 4", where the title would say too much. */
    const char *who;
    /* The runtime's clause in `check --rules`, for a rule whose text has "{summaries}". */
    const char *summary;
    /* Rows leave this out. Where a fault is a risk only because `newer_version` loses something, it
     * is that loss, and `who` is that version. */
    Cost newer_cost;
} FaultCost;

#endif
