/* Rotations that are worked out to be written to files, where cglm's floats would show as noise. */
#ifndef KEYBONE_RIG_ROTATION_H
#define KEYBONE_RIG_ROTATION_H

#include "keybone/anim/clip.h"

typedef struct {
    double cell[AXIS_COUNT][AXIS_COUNT]; /* by row, then column */
} Rotation;

/* The angles are a bone's, in degrees and in the file's signs. */
Rotation rotation_from_euler(Vec3 degrees);
/* The rotation that turns by `first` and then by `second`. */
Rotation rotation_multiply(Rotation second, Rotation first);
Rotation rotation_inverse(Rotation rotation);
Vec3 rotation_apply(Rotation rotation, Vec3 point);
/* Many sets of angles give one rotation. This returns the set nearest to `near`, in degrees. */
Vec3 rotation_to_euler(Rotation rotation, Vec3 near);

#endif
