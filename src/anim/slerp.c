/* The shortest arc between two orientations, on cglm's quaternions. */
#include "slerp.h"

#include "keybone/anim/rotation.h"
#include "keybone/base/number.h"

#include <cglm/struct.h>

/* The decimals after these are the noise of floats. */
enum { ANGLE_DECIMALS = 4 };

static versors orientation(Vec3 rest, Vec3 key)
{
    return glms_mat3_quat(rotation_from_euler(vec3_add(rest, key, 1)));
}

Vec3 slerp_angles(Vec3 rest, Vec3 from, Vec3 to, double u)
{
    const versors start = orientation(rest, from);
    versors end = orientation(rest, to);
    /* A quaternion and its negative are one orientation, and the nearer is the shorter way. */
    if (glms_quat_dot(start, end) < 0)
        glm_vec4_negate(end.raw);
    const versors between = glms_quat_normalize(glms_quat_slerp(start, end, (float)u));
    Vec3 angles = vec3_add(rotation_to_plain_euler(glms_quat_mat3(between)), rest, -1);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        angles.axis[axis] = number_round(angles.axis[axis], ANGLE_DECIMALS);
    return angles;
}
