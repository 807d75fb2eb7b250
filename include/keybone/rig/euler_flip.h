/* The game moves each angle on its own. So between two keys that are spelled far apart
 * (keybone/anim/respelling.h) a bone spins, however near their poses are. That is a flip. */
#ifndef KEYBONE_RIG_EULER_FLIP_H
#define KEYBONE_RIG_EULER_FLIP_H

#include "keybone/anim/respelling.h"
#include "keybone/rig/rig.h"

/* Without a rig, or for a bone that it lacks, the rest pose is taken to be unturned. */
EulerFrame euler_frame_of(const Rig *rig, const char *bone);

typedef struct {
    size_t axis;     /* on which the keys are farthest apart */
    double written;  /* how far that is, in degrees */
    double shortest; /* the largest change of an angle once the key is respelled */
    bool second_set; /* it is a gimbal flip, and no mere whole turn */
} EulerFlip;

/* Whether the segment that arrives at keys[index] of a rotation has a flip that is very unlikely to
 * be meant. A spin that is keyed on purpose, such as from 0 to 360, has none. */
bool channel_flips_at(const Channel *channel, size_t index, EulerFrame frame, EulerFlip *flip);
/* False if no frame could give the channel a flip. It is quick, and spares looking for the rig. */
bool channel_may_flip(const Channel *channel);

#endif
