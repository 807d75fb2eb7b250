/* The program's one implementation of rotations, on cglm. Its floats are good to about 0.00002
 * degrees, so round an angle to four decimals or fewer before it goes into a file. */
#ifndef KEYBONE_ANIM_ROTATION_H
#define KEYBONE_ANIM_ROTATION_H

#include "keybone/anim/key.h"

#include <cglm/types-struct.h>

/* Unlike cglm's mat4, a mat3 needs no special alignment, so it may be kept anywhere. */
typedef mat3s Rotation;

/* Between the doubles of keys and the floats of cglm. */
vec3s vec3_to_floats(Vec3 value);
Vec3 vec3_from_floats(vec3s value);

Rotation rotation_none(void);
/* The angles are a bone's, in degrees and in the file's signs: R = Rz(-z) * Ry(y) * Rx(-x). */
Rotation rotation_from_euler(Vec3 degrees);
/* The same where Z turns before Y, as in a held item of Moves: R = Ry(y) * Rz(-z) * Rx(-x). */
Rotation rotation_from_euler_xzy(Vec3 degrees);
/* The sign is the textbook's: a quarter turn about +Z takes +X to +Y. The axis may have any length,
 * and one of length 0 gives no rotation. */
Rotation rotation_about(vec3s axis, float radians);
/* The axis for rotation_about that a positive X, Y or Z of a rotation key turns about. */
vec3s rotation_key_axis(size_t axis);
/* The shortest turn from one direction to another. Between opposite directions every way round is
 * as short, and it takes the one whose axis is nearest to `fallback_axis`. */
Rotation rotation_between(vec3s from, vec3s to, vec3s fallback_axis);

/* The rotation that turns by `first` and then by `second`. */
Rotation rotation_multiply(Rotation second, Rotation first);
Rotation rotation_inverse(Rotation rotation);
Vec3 rotation_apply(Rotation rotation, Vec3 point);
/* The angle of the turn from one to the other, from 0 to 180 degrees. */
double rotation_distance(Rotation a, Rotation b);

/* The angles with Y from -90 to 90, and X and Z from -180 to 180. */
Vec3 rotation_to_plain_euler(Rotation rotation);
/* Many sets of angles give one rotation. These return the set nearest to `near`, in degrees. */
Vec3 rotation_to_euler(Rotation rotation, Vec3 near);
Vec3 rotation_to_euler_xzy(Rotation rotation, Vec3 near);

#endif
