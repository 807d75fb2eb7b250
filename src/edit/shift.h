/* What shifting shares with stagger and the operations on symmetry. */
#ifndef KEYBONE_EDIT_SHIFT_H
#define KEYBONE_EDIT_SHIFT_H

#include "keybone/edit/draft.h"

/* Fills the channel with another one's motion, `seconds` later round the clip's length and perhaps
 * mirrored. `source` is a channel of the draft's clip, and may be the same one. */
bool shift_copy_channel(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error);
/* The same shift as one from 0 up to, but not including, the length. */
double shift_wrapped_seconds(double seconds, double length);

#endif
