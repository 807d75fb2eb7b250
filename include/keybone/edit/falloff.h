/* Proportional editing. While the session has a falloff, a change to the selected keys of a channel
 * also moves the keys within that many seconds of them, by a share that fades smoothly to 0. In a
 * loop the seconds are counted across the seam too, so a closed loop stays closed. */
#ifndef KEYBONE_EDIT_FALLOFF_H
#define KEYBONE_EDIT_FALLOFF_H

#include "keybone/edit/draft.h"

/* Call this once for a channel, after changing or adding its selected keys (`draft.selected`) and
 * before the commit. It works out how far they have moved, and passes a share of that on to the
 * other keys. A new key counts as moved from the value that the channel played at its time. It does
 * nothing while the falloff is off. */
bool falloff_spread(ClipDraft *draft, ChannelDraft *channel, Error *error);

/* The same for a change that is known: the keys before the selected ones get a share of `earlier`,
 * and those after them a share of `later`. */
bool falloff_add(ClipDraft *draft, ChannelDraft *channel, Vec3 earlier, Vec3 later, Error *error);
/* The same for keys that were multiplied. With a share of 0.5, a factor of 3 becomes 2. */
bool falloff_multiply(ClipDraft *draft, ChannelDraft *channel, Vec3 factors, Error *error);

/* The times of a channel's first and last selected key, and how far a change reaches from them. */
typedef struct {
    const Clip *clip;
    double first, last;
    double seconds;
} FalloffReach;

/* The share, from 0 to 1, for a key that is not selected. */
double falloff_share(const FalloffReach *reach, double time);

#endif
