/* Inverse kinematics: turns a chain of bones so that a point on the last of them reaches a goal. */
#ifndef KEYBONE_RIG_LIMB_H
#define KEYBONE_RIG_LIMB_H

#include "keybone/rig/joint.h"

typedef struct {
    size_t bone;
    Rotation turn; /* as in Joint */
    Frame link;    /* the next joint's frame, or the tip, as this joint carries it */
    /* A positive turn about the hinge bends the joint further. It is in the joint's frame, and is
     * zero for the first joint and for one that has no length on one of its sides. */
    vec3s hinge;
    bool is_straight; /* so its hinge is a guess */
} LimbJoint;

typedef struct {
    Frame base;        /* of the first joint, in the model's coordinates */
    LimbJoint *joints; /* from the hip or shoulder down */
    size_t count;
} Limb;

/* Takes `last` and its nearest ancestors, `count` bones in all, as they stand in `pose`. `tip` is a
 * point in the model's coordinates that `last` carries. `rest` is the same rig at rest, and `last`
 * must not be flat (pose_joint_is_flat). The caller frees the limb.
 *
 * A straight joint will bend as it does at rest, or else the natural way: a leg's knee forward, an
 * arm's elbow backward, and upward in a limb that lies along the body. */
Limb limb_take(const Pose *pose, const Pose *rest, size_t last, size_t count, vec3s tip);
void limb_free(Limb *limb);

/* Has a straight joint bend the way that it is bent with this turn. Returns false, and changes
 * nothing, if it is straight with that turn too. */
bool limb_bend_like(Limb *limb, size_t joint, Rotation turn);
/* In the model's coordinates. */
vec3s limb_tip(const Limb *limb);
/* Changes the joints' turns so that the tip is at the goal, or as near as it can be. */
void limb_reach(Limb *limb, vec3s goal);

#endif
