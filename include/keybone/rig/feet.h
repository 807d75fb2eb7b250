/* Finds a creature's feet by where its cubes touch the ground. Names play no part. */
#ifndef KEYBONE_RIG_FEET_H
#define KEYBONE_RIG_FEET_H

#include "keybone/rig/pose.h"

/* Places in a rig's list of bones. */
typedef ARRAY(size_t) BoneList;

/* One bone for each foot of a pose that stands: the lowest bone that carries the whole sole. A leg
 * without a knee is its own foot. A tail or a belly on the ground counts only if nothing touches on
 * either side of it. The caller frees the list. */
BoneList pose_find_feet(const Pose *standing);

/* The lowest part of a bone and its descendants. */
typedef struct {
    vec3s middle;  /* of its underside */
    float breadth; /* its width or its length, whichever is more */
} Sole;

/* False if they have no cube. */
bool pose_find_sole(const Pose *standing, size_t bone, Sole *sole);

/* The point with which a foot touches the ground, or would touch it first. */
typedef struct {
    size_t bone;     /* the foot, or the toe that has the point */
    vec3s point;     /* in the model */
    vec3s own_point; /* in that bone's frame */
} Contact;

/* False if the foot and its descendants show no cube. */
bool pose_find_contact(const Pose *pose, size_t foot, Contact *contact);
/* How far that same point has moved in a later pose. A foot that rolls does not move it. */
vec3s contact_travel(const Contact *contact, const Pose *later);

#endif
