/* cglm has quaternions too, but only of floats, whose noise would be written into baked keys.
 *
 * Blockbench works with X and Y negated. That is the same rotation seen after a half turn about Z,
 * which changes no arc, so the signs of the keys can stay as they are here. */
#include "slerp.h"

#include <math.h>

typedef struct {
    double x, y, z, w;
} Quaternion;

static const double RADIANS_A_DEGREE = M_PI / 180;

static Quaternion from_angles(Vec3 degrees)
{
    double c[AXIS_COUNT];
    double s[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        c[axis] = cos(degrees.axis[axis] * RADIANS_A_DEGREE / 2);
        s[axis] = sin(degrees.axis[axis] * RADIANS_A_DEGREE / 2);
    }
    return (Quaternion){.x = s[0] * c[1] * c[2] - c[0] * s[1] * s[2],
                        .y = c[0] * s[1] * c[2] + s[0] * c[1] * s[2],
                        .z = c[0] * c[1] * s[2] - s[0] * s[1] * c[2],
                        .w = c[0] * c[1] * c[2] + s[0] * s[1] * s[2]};
}

static Vec3 to_angles(Quaternion q)
{
    const double sin_y = fmin(fmax(2 * (q.w * q.y - q.x * q.z), -1), 1);
    Vec3 radians = {{0, asin(sin_y), 0}};
    if (fabs(sin_y) < 0.9999999) {
        radians.axis[0] = atan2(2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y));
        radians.axis[2] = atan2(2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.y * q.y + q.z * q.z));
    } else {
        /* In gimbal lock X and Z turn about one axis, so Z takes all of it. */
        radians.axis[2] = atan2(2 * (q.w * q.z - q.x * q.y), 1 - 2 * (q.x * q.x + q.z * q.z));
    }
    return vec3_add((Vec3){{0}}, radians, 1 / RADIANS_A_DEGREE);
}

static Quaternion slerp(Quaternion a, Quaternion b, double u)
{
    const double dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const double arc = acos(fmin(fabs(dot), 1));
    double of_a = 1 - u;
    double of_b = u;
    if (arc > 1e-6) {
        of_a = sin(of_a * arc) / sin(arc);
        of_b = sin(of_b * arc) / sin(arc);
    }
    /* A quaternion and its negative are one orientation, and the nearer is the shorter way. */
    if (dot < 0)
        of_b = -of_b;
    return (Quaternion){of_a * a.x + of_b * b.x, of_a * a.y + of_b * b.y, of_a * a.z + of_b * b.z,
                        of_a * a.w + of_b * b.w};
}

Vec3 slerp_angles(Vec3 rest, Vec3 from, Vec3 to, double u)
{
    const Quaternion start = from_angles(vec3_add(rest, from, 1));
    const Quaternion end = from_angles(vec3_add(rest, to, 1));
    return vec3_add(to_angles(slerp(start, end, u)), rest, -1);
}
