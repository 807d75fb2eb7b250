/* Joins two rotation keys as orientations. */
#ifndef KEYBONE_ANIM_SLERP_H
#define KEYBONE_ANIM_SLERP_H

#include "keybone/anim/key.h"

/* Goes the share `u` of the shortest arc from the orientation of rest + from to that of rest + to,
 * and returns the angles there, less `rest`. All are in degrees, and turn about X, then Y, then Z.
 */
Vec3 slerp_angles(Vec3 rest, Vec3 from, Vec3 to, double u);

#endif
