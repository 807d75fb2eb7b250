/* Rigs and clips for the tests of posing, and where their bones are in the world. */
#ifndef KEYBONE_SUPPORT_POSES_H
#define KEYBONE_SUPPORT_POSES_H

#include "keybone/rig/pose.h"
#include "support/script.h"

/* A multiple of 0.01 from -limit to limit. */
double random_within(double limit);
Vec3 random_vector(double limit);
/* "X Y Z" */
const char *vector_words(Vec3 vector);

typedef enum { SCALES_NONE, SCALES_EVEN, SCALES_UNEVEN, SCALES_COUNT } Scales;

enum { RANDOM_BONES = 6 };

/* A chain of bones b0 to b5, each with a cube and a rest rotation, and a clip `a` of 1 s that keys
 * them at 0, 0.5 and 1 s. Where the target plays them, the clip has splines, Molang, and bones that
 * are relative to the entity. `sway` is how far its angles get from those at 0 s. */
Session *random_chain(TargetId target, Scales scales, double sway);
/* Such a chain in a Blockbench project of that format version, with linear keys. */
Session *random_project(const char *version, Scales scales, double sway);
/* A body with two legs: thigh_l, shin_l and foot_l, which hang straight from y = 12, and the same
 * with _r. It has a straight arm (arm, forearm, hand) and a tail (tail0 to tail5) too. The text is
 * the inside of clip `a`. */
Session *biped(TargetId target, const char *clip);
/* Any bones, as for geometry_file. */
Session *session_with_rig(TargetId target, const char *bones, const char *clip);

/* The open clip's pose at a time on its own clock. The caller frees it. */
Pose *pose_at(Session *session, double time);
size_t bone_place(const Pose *pose, const char *bone);
Vec3 vector_of(Point point);
Vec3 world_pivot(Session *session, const char *bone, double time);
/* The height of the lowest corner of the bone's own first cube. */
double cube_bottom(Session *session, const char *bone, double time);
double length_between(Vec3 a, Vec3 b);

#endif
