/* Converts between a bone's Euler angles and cglm's matrices, which are indexed by column and then
 * by row. cglm has no inverse of glm_euler_zyx, so that one is written here. */
#include "keybone/anim/rotation.h"

#include "keybone/anim/respelling.h"
#include "keybone/base/number.h"

#include <cglm/struct.h>
#include <math.h>

/* The game's signs: R = Rz(-z) * Ry(y) * Rx(-x). */
static const float SIGNS[AXIS_COUNT] = {-1, 1, -1};
/* A sine or cosine below this cannot be told from 0 in floats. */
static const float NOISE = 1e-5F;

vec3s vec3_to_floats(Vec3 value)
{
    vec3s result;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        result.raw[axis] = (float)number_limited(value.axis[axis]);
    return result;
}

Vec3 vec3_from_floats(vec3s value)
{
    return (Vec3){{(double)value.x, (double)value.y, (double)value.z}};
}

Rotation rotation_none(void)
{
    return glms_mat3_identity();
}

static vec3s signed_radians(Vec3 degrees)
{
    vec3s radians;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        radians.raw[axis] = SIGNS[axis] * glm_rad((float)fmod(degrees.axis[axis], 360));
    return radians;
}

static double signed_degrees(double radians, size_t axis)
{
    return (double)SIGNS[axis] * radians * 180 / M_PI;
}

Rotation rotation_from_euler(Vec3 degrees)
{
    return glms_mat4_pick3(glms_euler_zyx(signed_radians(degrees)));
}

Rotation rotation_from_euler_xzy(Vec3 degrees)
{
    return glms_mat4_pick3(glms_euler_yzx(signed_radians(degrees)));
}

Rotation rotation_about(vec3s axis, float radians)
{
    const float length = glms_vec3_norm(axis);
    if (!isnormal(length))
        return rotation_none();
    return glms_mat4_pick3(glms_rotate_make(radians, glms_vec3_divs(axis, length)));
}

vec3s rotation_key_axis(size_t axis)
{
    vec3s direction = glms_vec3_zero();
    direction.raw[axis] = SIGNS[axis];
    return direction;
}

/* glm_quat_from_vecs would give no turn at all for an angle below 0.03 degrees. */
Rotation rotation_between(vec3s from, vec3s to, vec3s fallback_axis)
{
    from = glms_vec3_normalize(from);
    to = glms_vec3_normalize(to);
    vec3s axis = glms_vec3_cross(from, to);
    const float sine = glms_vec3_norm(axis);
    const float cosine = glms_vec3_dot(from, to);
    if (cosine < 0 && sine < NOISE) {
        axis = glms_vec3_sub(fallback_axis, glms_vec3_proj(fallback_axis, from));
        if (glms_vec3_norm(axis) < NOISE)
            axis = glms_vec3_ortho(from);
    }
    return rotation_about(axis, atan2f(sine, cosine));
}

Rotation rotation_multiply(Rotation second, Rotation first)
{
    return glms_mat3_mul(second, first);
}

Rotation rotation_inverse(Rotation rotation)
{
    return glms_mat3_transpose(rotation);
}

Vec3 rotation_apply(Rotation rotation, Vec3 point)
{
    return vec3_from_floats(glms_mat3_mulv(rotation, vec3_to_floats(point)));
}

double rotation_distance(Rotation a, Rotation b)
{
    const Rotation turn = rotation_multiply(a, rotation_inverse(b));
    const vec3s axis = {{turn.m12 - turn.m21, turn.m20 - turn.m02, turn.m01 - turn.m10}};
    return (double)glm_deg(atan2f(glms_vec3_norm(axis), glms_mat3_trace(turn) - 1));
}

/* In gimbal lock X and Z turn about one line. Z is then `z_in_lock`, and X takes the rest. X is
 * always worked out from what Z leaves, so that the two agree however near the lock is. */
static Vec3 decompose(Rotation rotation, double z_in_lock)
{
    const float cos_y = hypotf(rotation.m00, rotation.m01);
    const double y = signed_degrees(atan2((double)-rotation.m02, (double)cos_y), 1);
    double z = z_in_lock;
    if (cos_y > NOISE)
        z = signed_degrees(atan2((double)rotation.m01, (double)rotation.m00), 2);
    const Rotation without_z = rotation_multiply(rotation_from_euler((Vec3){{0, 0, -z}}), rotation);
    const double x = signed_degrees(atan2((double)-without_z.m21, (double)without_z.m11), 0);
    return (Vec3){{x, y, z}};
}

Vec3 rotation_to_plain_euler(Rotation rotation)
{
    return decompose(rotation, 0);
}

Vec3 rotation_to_euler(Rotation rotation, Vec3 near)
{
    const Vec3 angles = decompose(rotation, near.axis[2]);
    const Respelling nearest = respelling_nearest((EulerFrame){.middle_axis = 1}, angles, near);
    return respelling_apply(&nearest, angles);
}

/* In a mirror that exchanges Y and Z, the angles (x, y, z) of one order are (-x, z, y) of the
 * other. */
static Vec3 angles_in_other_order(Vec3 degrees)
{
    return (Vec3){{-degrees.axis[0], degrees.axis[2], degrees.axis[1]}};
}

Vec3 rotation_to_euler_xzy(Rotation rotation, Vec3 near)
{
    glm_mat3_swap_col(rotation.raw, 1, 2);
    glm_mat3_swap_row(rotation.raw, 1, 2);
    return angles_in_other_order(rotation_to_euler(rotation, angles_in_other_order(near)));
}
