/* Works back from where a posed bone should be to the values that put it there. These functions
 * know how each kind of bone is placed, so their callers need not. */
#ifndef KEYBONE_RIG_JOINT_H
#define KEYBONE_RIG_JOINT_H

#include "keybone/rig/pose.h"

/* A system of coordinates, which may be scaled, sheared or mirrored. */
typedef struct {
    mat3s axes;
    vec3s origin;
} Frame;

/* From a point in the frame to the coordinates that the frame is given in, and back. */
vec3s frame_to_outer(Frame frame, vec3s point);
vec3s frame_to_inner(Frame frame, vec3s point);

/* A bone turns about the origin of a frame that depends only on its position and its ancestors. */
typedef struct {
    Frame frame;   /* in the model's coordinates */
    Rotation turn; /* in that frame, with the rest rotation */
} Joint;

Joint pose_joint(const Pose *pose, size_t bone);
/* The joint's frame once it has turned. A point of the bone stays the same in it. */
Frame pose_bone_frame(const Pose *pose, size_t bone);
/* Whether an ancestor is scaled to 0 on some axis. Nothing can be worked back through that. */
bool pose_joint_is_flat(const Pose *pose, size_t bone);

/* The joint's turn once the bone has turned about an axis of the model, as in rotation_about. */
Rotation pose_turn_about(const Pose *pose, size_t bone, vec3s axis, double degrees);
/* The joint's turn with which pose_rotation would be `orientation`. */
Rotation pose_turn_for(const Pose *pose, size_t bone, Rotation orientation);
/* The joint's turn if the rotation channel had this value. */
Rotation pose_turn_of_angles(const Pose *pose, size_t bone, Vec3 degrees);
/* The value of the rotation channel that gives the joint this turn, as near to `near` as can be. */
Vec3 pose_angles_for(const Pose *pose, size_t bone, Rotation turn, Vec3 near);
/* The value of the position channel that moves the bone by so much in the model's coordinates. */
Vec3 pose_position_for(const Pose *pose, size_t bone, vec3s shift);

#endif
