/* The inverses of the steps by which pose.c places a bone. */
#include "keybone/rig/joint.h"

#include "posed_bone.h"

#include <cglm/struct.h>
#include <math.h>
#include <string.h>

vec3s frame_to_outer(Frame frame, vec3s point)
{
    return glms_vec3_add(frame.origin, glms_mat3_mulv(frame.axes, point));
}

vec3s frame_to_inner(Frame frame, vec3s point)
{
    return glms_mat3_mulv(glms_mat3_inv(frame.axes), glms_vec3_sub(point, frame.origin));
}

static Frame frame_of(const StoredMatrix *stored)
{
    mat4s matrix;
    memcpy(&matrix, stored, sizeof *stored);
    return (Frame){glms_mat4_pick3(matrix), glms_vec3(matrix.col[3])};
}

static Rotation parent_orientation(const Pose *pose, size_t bone)
{
    const size_t parent = pose_rig(pose)->bones[bone].parent;
    return parent == NOT_FOUND ? rotation_none() : pose_rotation(pose, parent);
}

/* The axes that the bone's position is counted along. For a child of the waist of Moves these have
 * the waist's scale, which its joint's frame lacks. */
static mat3s position_axes(const Pose *pose, size_t bone)
{
    const size_t parent = pose_rig(pose)->bones[bone].parent;
    if (parent == NOT_FOUND)
        return frame_of(&pose_bone(pose, bone)->joint).axes;
    return frame_of(&pose_bone(pose, parent)->matrix).axes;
}

Joint pose_joint(const Pose *pose, size_t bone)
{
    const PosedBone *posed = pose_bone(pose, bone);
    const Vec3 degrees = posed->values.channel[CHANNEL_ROTATION];
    return (Joint){frame_of(&posed->joint), pose_turn_of_angles(pose, bone, degrees)};
}

Frame pose_bone_frame(const Pose *pose, size_t bone)
{
    const Joint joint = pose_joint(pose, bone);
    return (Frame){glms_mat3_mul(joint.frame.axes, joint.turn), joint.frame.origin};
}

bool pose_joint_is_flat(const Pose *pose, size_t bone)
{
    static const float least_volume = 1e-12F;
    const float volume = fabsf(glms_mat3_det(position_axes(pose, bone)));
    return !isfinite(volume) || volume < least_volume;
}

/* Under an unevenly scaled parent no turn is rigid. This one at least leaves the points of the axis
 * where they are. */
Rotation pose_turn_about(const Pose *pose, size_t bone, vec3s axis, double degrees)
{
    const Joint joint = pose_joint(pose, bone);
    mat3s axes = joint.frame.axes;
    if (pose_joint_is_flat(pose, bone))
        axes = parent_orientation(pose, bone);
    vec3s own_axis = glms_mat3_mulv(glms_mat3_inv(axes), glms_vec3_normalize(axis));
    const bool is_mirrored = glms_mat3_det(axes) < 0;
    if (is_mirrored)
        own_axis = glms_vec3_negate(own_axis);
    const float radians = glm_rad((float)fmod(degrees, 360));
    return rotation_multiply(rotation_about(own_axis, radians), joint.turn);
}

Rotation pose_turn_for(const Pose *pose, size_t bone, Rotation orientation)
{
    return rotation_multiply(rotation_inverse(parent_orientation(pose, bone)), orientation);
}

Rotation pose_turn_of_angles(const Pose *pose, size_t bone, Vec3 degrees)
{
    const Rotation own = bone_rotation(&pose_rig(pose)->bones[bone], degrees);
    return pose_bone(pose, bone)->relative_to_entity ? pose_turn_for(pose, bone, own) : own;
}

Vec3 pose_angles_for(const Pose *pose, size_t bone, Rotation turn, Vec3 near)
{
    const RigBone *rest = &pose_rig(pose)->bones[bone];
    if (pose_bone(pose, bone)->relative_to_entity)
        turn = rotation_multiply(parent_orientation(pose, bone), turn);
    near = vec3_add(near, rest->rotation, 1);
    if (rest->role == BONE_HELD_ITEM)
        return vec3_add(rotation_to_euler_xzy(turn, near), rest->rotation, -1);
    return vec3_add(rotation_to_euler(turn, near), rest->rotation, -1);
}

Vec3 pose_position_for(const Pose *pose, size_t bone, vec3s shift)
{
    const vec3s own_shift = glms_mat3_mulv(glms_mat3_inv(position_axes(pose, bone)), shift);
    const Vec3 position = pose_values(pose, bone)->channel[CHANNEL_POSITION];
    return vec3_add(position, vec3_from_floats(own_shift), 1);
}
