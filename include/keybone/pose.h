/* Where a rig's bones and cubes are at one moment of a clip. */
#ifndef KEYBONE_POSE_H
#define KEYBONE_POSE_H

#include "keybone/rig.h"

/* Corner k of a cube is on the far side in x, y and z by bits 0, 1 and 2. */
enum { CORNER_COUNT = 8 };

typedef struct {
    float axis[AXIS_COUNT];
} Point;

typedef struct Pose Pose;

/* Starts at rest. The rig must outlive it. */
NEVER_NULL Pose *pose_create(const Rig *rig);
void pose_free(Pose *pose);
const Rig *pose_rig(const Pose *pose);

/* Samples the clip, if there is one, and moves the bones. */
void pose_play(Pose *pose, const Clip *clip, double local_time, MolangScope *scope);
/* What the latest pose_play sampled, for each of the clip's bones. */
const BoneValues *pose_clip_values(const Pose *pose);

/* False if the bone is never rendered, or is hidden by a scale of 0. */
bool pose_shows_bone(const Pose *pose, size_t bone);
Point pose_pivot(const Pose *pose, size_t bone);
void pose_cube(const Pose *pose, size_t bone, size_t cube, Point corners[CORNER_COUNT]);

/* Both count from the next pose_play. The turn is of the whole rig: seen from the front afterwards,
 * it looks as it would from `yaw` degrees round its left side and `pitch` degrees above. */
void pose_set_turn(Pose *pose, double yaw, double pitch);
/* A muted bone stays at rest, whatever the clip says. */
void pose_set_muted(Pose *pose, size_t bone, bool muted);

#endif
