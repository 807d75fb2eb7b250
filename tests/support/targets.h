/* Short names for the targets that the tests have expected values for. */
#ifndef KEYBONE_SUPPORT_TARGETS_H
#define KEYBONE_SUPPORT_TARGETS_H

#include "keybone/target/target.h"

typedef enum { TARGET_MOVES, TARGET_BEDROCK, TARGET_GECKOLIB, TARGET_COUNT } TargetId;

static inline const Target *target_get(TargetId id)
{
    static const char *const names[TARGET_COUNT] = {"moves", "bedrock", "geckolib"};
    Error unused;
    return target_find(names[id], &unused);
}

#endif
