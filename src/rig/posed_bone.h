/* What pose.c, which places bones, shares with joint.c, which works back from their places. */
#ifndef KEYBONE_RIG_POSED_BONE_H
#define KEYBONE_RIG_POSED_BONE_H

#include "keybone/rig/pose.h"

/* Matrices are stored as plain floats and copied to the stack for cglm, which needs an alignment
 * that malloc does not promise. */
typedef struct {
    float cell[4][4];
} StoredMatrix;

typedef struct {
    BoneValues values;
    bool relative_to_entity;
    bool keyed;
    bool collapsed; /* it or an ancestor is scaled to nothing */
    bool hidden;
    bool muted;
    StoredMatrix joint; /* the frame that it turns in, with its origin at the centre of the turn */
    StoredMatrix matrix;
    Rotation orientation; /* the rotations alone, its ancestors' included */
    size_t first_cube;    /* in the pose's rest_corners */
} PosedBone;

const PosedBone *pose_bone(const Pose *pose, size_t bone);

#endif
