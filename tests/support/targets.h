/* Short names for the targets that the tests have expected values for. */
#ifndef KEYBONE_SUPPORT_TARGETS_H
#define KEYBONE_SUPPORT_TARGETS_H

#include "keybone/target/target.h"

/* Most tables have a column for each of the first TARGET_COUNT. */
typedef enum {
    TARGET_MOVES,
    TARGET_BEDROCK,
    TARGET_GECKOLIB,
    TARGET_COUNT,
    TARGET_GECKOLIB5 = TARGET_COUNT,
    TARGET_COBBLEMON,
    TARGET_YSM,
    TARGET_TACZ,
    TARGET_PAL,
    ALL_TARGET_COUNT
} TargetId;

static inline const Target *target_get(TargetId id)
{
    static const char *const names[ALL_TARGET_COUNT] = {
        "moves", "bedrock", "geckolib", "geckolib5", "cobblemon", "ysm", "tacz", "pal"};
    Error unused;
    return target_find(names[id], &unused);
}

#endif
