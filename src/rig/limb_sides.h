/* What limb.c, which measures a limb, shares with limb_reach.c, which solves it. */
#ifndef KEYBONE_RIG_LIMB_SIDES_H
#define KEYBONE_RIG_LIMB_SIDES_H

#include "keybone/rig/limb.h"

/* In pixels. Pivots nearer than this are one point. */
#define NO_LENGTH 1e-3F

/* The bones on the two sides of a joint, in its frame. Both point toward the tip. */
typedef struct {
    vec3s incoming, outgoing;
} JointSides;

/* Where joints share a pivot, the last of them has both sides and the others have no `outgoing`. */
JointSides limb_sides(const Limb *limb, size_t joint);

#endif
