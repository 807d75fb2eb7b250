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
    COST_CLIP,
    COST_LATER_CLIPS, /* the clip, and every clip after it in the file */
    COST_FILE
} Cost;

static inline bool cost_is_loss(Cost cost)
{
    return cost >= COST_VALUE;
}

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
    FAULT_EFFECT_TIME,
    FAULT_SECOND_LAYER_BONE,

    FAULT_BAD_TIME,
    FAULT_COLLIDING_TIMES,
    FAULT_UNSORTED_TIMES,
    FAULT_LATE_ZERO,    /* the key that is out of order is the one at time 0 */
    FAULT_BARE_KEY,     /* one number as a key */
    FAULT_BARE_CHANNEL, /* one number as a channel */
    FAULT_NOT_A_KEY,
    FAULT_BAD_VALUE,
    FAULT_LIST_OF_ONE, /* [v] in place of [v, v, v] */
    FAULT_EMPTY_KEY,

    FAULT_UNKNOWN_EASING,
    FAULT_UNKNOWN_LERP_MODE,
    FAULT_EASING_ON_FIRST_KEY,
    FAULT_EASING_BESIDE_POST,
    FAULT_BAD_EASING_ARGS,
    FAULT_VERSIONS_DIFFER, /* a key that `newer_version` plays in another way */
    FAULT_POST_WITHOUT_PRE,
    FAULT_MOLANG_NEAR_SMOOTH,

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
} FaultCost;

#endif
