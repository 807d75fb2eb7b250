/* What is decided about a stretch of a channel before it is baked. */
#ifndef KEYBONE_EDIT_BAKE_PLAN_H
#define KEYBONE_EDIT_BAKE_PLAN_H

#include "keybone/edit/bake.h"

typedef struct {
    const Baker *baker;
    const Part *kept[AXIS_COUNT]; /* the Molang that an axis keeps, or NULL if it is sampled */
} Stretch;

/* GeckoLib's ramp from `pre` to `post` is a jump only if no millisecond falls inside it. */
bool has_ramp(const Baker *baker, const Key *key);
/* Decides which axes keep their Molang, and checks that the others can be sampled. */
bool plan_stretch(Stretch *stretch, double from, double to, Error *error);

#endif
