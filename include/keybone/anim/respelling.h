/* Many sets of angles give one pose: whole turns can be added on any axis, and there is a second
 * set, (x + 180, 180 - y, z + 180). The arithmetic here is on the angles themselves, with no
 * matrix, so that the results are exact. */
#ifndef KEYBONE_ANIM_RESPELLING_H
#define KEYBONE_ANIM_RESPELLING_H

#include "keybone/anim/key.h"

/* What decides the second set of a bone's keys. */
typedef struct {
    size_t middle_axis; /* the one that is turned about second, and whose angle is reflected */
    double rest;        /* the rig's own angle on that axis, to which a key is added */
} EulerFrame;

/* A change of a key's angles that keeps its pose: angle * factor + offset, on each axis. */
typedef struct {
    bool second_set; /* it goes over to the other set, and so one factor is -1 */
    Vec3 factor, offset;
} Respelling;

/* The one that goes to the set that is asked for, and adds no whole turns. */
Respelling respelling_to_set(EulerFrame frame, bool second_set);
Vec3 respelling_apply(const Respelling *respelling, Vec3 angles);
/* Adds the whole turns that bring the angles nearest to `near`, on some of the axes. */
void respelling_turn_near(Respelling *respelling, Vec3 angles, Vec3 near, AxisSet axes);
/* The one that brings the angles nearest to `near`. In a tie they stay as they are. */
Respelling respelling_nearest(EulerFrame frame, Vec3 angles, Vec3 near);

#endif
