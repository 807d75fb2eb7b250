/* What the files that bake and recognise easings share. */
#ifndef KEYBONE_ANIM_BAKED_PARTS_H
#define KEYBONE_ANIM_BAKED_PARTS_H

#include "keybone/anim/baked_easing.h"

#include <stdint.h>

/* A bake with fewer or more inner keys is not recognised. */
enum { LEAST_INNER_KEYS = 3, MOST_INNER_KEYS = 2000 };

/* A baked value has two decimals or more, so it is less than this far from its curve. */
#define COARSEST_ROUNDING 0.00501

/* Bit i stands for baked_curve_at(i). */
typedef uint64_t CurveSet;

/* baked_curves.c */

const BakedCurve *baked_curve_at(size_t index);
/* At least those curves that have made about that share of their change at the share `u` of their
 * time. */
CurveSet baked_curves_near(double u, double share);

/* baked_easing.c */

/* Whether the time is a whole number of so many milliseconds. */
bool time_is_on_grid(double time, int milliseconds);
/* The tolerance at which the curve's bake gives the keys that lie between the segment's
 * ends, which are in one array. It is 0 if there is none. */
double segment_baked_tolerance(Segment segment, const BakedCurve *curve);
/* Whether the keys are those of a bake at the usual tolerance that need not be distinctive. */
bool segment_may_be_old_bake(Segment segment, const BakedCurve *curve);

#endif
