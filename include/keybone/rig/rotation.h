/* Rotations that are worked out to be written to files, where cglm's floats would show as noise. */
#ifndef KEYBONE_RIG_ROTATION_H
#define KEYBONE_RIG_ROTATION_H

#include "keybone/anim/clip.h"

typedef struct {
    double cell[AXIS_COUNT][AXIS_COUNT]; /* by row, then column */
} Rotation;

/* From a bone's degrees. */
Rotation rotation_of(Vec3 degrees);
/* The one that turns by `first` and then by `second`. */
Rotation rotation_after(Rotation second, Rotation first);
Rotation rotation_undone(Rotation rotation);
Vec3 rotation_turn(Rotation rotation, Vec3 point);
/* Of all the degrees that give it, those nearest to `near`. */
Vec3 rotation_angles(Rotation rotation, Vec3 near);

#endif
