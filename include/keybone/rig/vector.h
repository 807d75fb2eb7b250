/* Products of vectors. */
#ifndef KEYBONE_RIG_VECTOR_H
#define KEYBONE_RIG_VECTOR_H

#include "keybone/anim/key.h"

static inline double vec3_dot(Vec3 a, Vec3 b)
{
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return (Vec3){{a.axis[1] * b.axis[2] - a.axis[2] * b.axis[1],
                   a.axis[2] * b.axis[0] - a.axis[0] * b.axis[2],
                   a.axis[0] * b.axis[1] - a.axis[1] * b.axis[0]}};
}

#endif
