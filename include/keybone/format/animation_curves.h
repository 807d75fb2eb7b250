/* How a key of animation JSON names its curves, for a target that has one name for each. */
#ifndef KEYBONE_FORMAT_ANIMATION_CURVES_H
#define KEYBONE_FORMAT_ANIMATION_CURVES_H

#include "keybone/anim/axis_curve.h"

/* The members that override `easing` and `easingArgs` for one axis. */
extern const char *const AXIS_EASING[AXIS_COUNT];
extern const char *const AXIS_ARGUMENTS[AXIS_COUNT];

/* Either may be NULL. */
typedef struct {
    const JsonNode *name, *arguments;
} CurveNodes;

/* The axis's own members, or else those that the key's axes share. */
CurveNodes animation_curve_nodes(const JsonNode *key, size_t axis);
/* Returns false, with a straight curve, for a name that is NULL or bends nothing in the target. */
bool animation_find_curve(const Target *target, const char *name, AxisCurve *curve);
AxisCurve animation_read_curve(Arena *arena, const Target *target, CurveNodes nodes);

#endif
