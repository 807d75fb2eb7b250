/* Where a rig's bones and cubes are at one moment of a clip. */
#ifndef KEYBONE_RIG_POSE_H
#define KEYBONE_RIG_POSE_H

#include "keybone/anim/rotation.h"
#include "keybone/rig/rig.h"

/* Corner k of a cube is on the far side in x, y and z by bits 0, 1 and 2. */
enum { CORNER_COUNT = 8 };

typedef struct {
    float axis[AXIS_COUNT];
} Point;

static inline vec3s point_to_floats(Point point)
{
    return (vec3s){{point.axis[0], point.axis[1], point.axis[2]}};
}

typedef struct Pose Pose;
typedef struct BaseClips BaseClips;

/* Starts at rest. The rig must outlive it. */
NEVER_NULL Pose *pose_create(const Rig *rig);
/* The copy stands as the pose does now, and has its turn, scale and muted and hidden bones. */
NEVER_NULL Pose *pose_copy(const Pose *pose);
void pose_free(Pose *pose);
const Rig *pose_rig(const Pose *pose);

/* Samples the clip, if there is one, together with the pose's base, and moves the bones. */
void pose_play(Pose *pose, const Clip *clip, double local_time, MolangScope *scope);
/* What the latest pose_play sampled, for each of the clip's bones. The pose must have no base. */
const BoneValues *pose_clip_values(const Pose *pose);

typedef struct {
    const char *name;
    BoneValues values;
    bool relative_to_entity;
    bool keyed; /* else it is at rest, and shows no prop */
} MovedBone;

/* Moves the bones to values that have been worked out elsewhere. */
void pose_hold(Pose *pose, const MovedBone *bones, size_t count, const Target *target);

/* What the clips have made of the bone's channels. */
const BoneValues *pose_values(const Pose *pose, size_t bone);
/* Gives one bone other values, and places it under its parent. Its descendants stay where they are
 * until they are placed in turn. */
void pose_place_bone(Pose *pose, size_t bone, const BoneValues *values);
/* A bone's own rotation, with its rest rotation, when its channel has that value. */
Rotation bone_rotation(const RigBone *bone, Vec3 degrees);

/* False if the bone is never rendered, or is hidden by a scale of 0 or by pose_set_hidden. */
bool pose_shows_bone(const Pose *pose, size_t bone);
Point pose_pivot(const Pose *pose, size_t bone);
/* Its own and its ancestors' together. */
Rotation pose_rotation(const Pose *pose, size_t bone);
void pose_cube(const Pose *pose, size_t bone, size_t cube, Point corners[CORNER_COUNT]);
/* The lowest corner of the bone and its descendants, or false if they have no cube. Cubes that the
 * game does not draw are passed over, and so are the props of descendants. */
bool pose_lowest_corner(const Pose *pose, size_t bone, Point *lowest);
/* The same for its own cubes alone. */
bool pose_own_lowest_corner(const Pose *pose, size_t bone, Point *lowest);
/* Applies the turn of the whole rig, and nothing else, to a point or a direction. */
Point pose_turned(const Pose *pose, Point point);

/* These count from the next posing. The turn is of the whole rig: seen from the front afterwards,
 * it looks as it would from `yaw` degrees round its left side and `pitch` degrees above. */
void pose_set_turn(Pose *pose, double yaw, double pitch);
/* Has pose_play lay its clip over these (keybone/rig/base_clips.h), or over none for NULL. They are
 * not copied, so they must still be valid then. */
void pose_set_base(Pose *pose, const BaseClips *base);
/* A muted bone stays at rest, whatever the clip says. */
void pose_set_muted(Pose *pose, size_t bone, bool muted);
/* Leaves the bone's own cubes out of pictures. Its children are not affected. */
void pose_set_hidden(Pose *pose, size_t bone, bool hidden);
/* The bone that the user has selected, or NOT_FOUND. It shows its prop, or the one that it holds.
 */
void pose_set_selected(Pose *pose, size_t bone);

/* Scales the whole rig about its origin, along its own axes. */
void pose_set_scale(Pose *pose, Vec3 scale);
/* Raises the whole rig by so many pixels. */
void pose_set_lift(Pose *pose, double pixels);
/* Adds a turn to one bone, to show where its pivot is; NOT_FOUND for none. */
void pose_set_spin(Pose *pose, size_t bone, Vec3 degrees);

#endif
