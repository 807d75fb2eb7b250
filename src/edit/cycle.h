/* What shifting shares with stagger and the operations on symmetry. */
#ifndef KEYBONE_EDIT_CYCLE_H
#define KEYBONE_EDIT_CYCLE_H

#include "keybone/edit/draft.h"

/* Fills the channel with another one's motion, `seconds` later round the clip's length and perhaps
 * mirrored. `source` is a channel of the draft's clip, and may be the same one. */
bool cycle_copy_shifted(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error);
/* The same shift as one from 0 up to, but not including, the length. */
double cycle_wrapped_seconds(double seconds, double length);
/* Refuses a source whose motion is not simply its keys in order of time. */
bool cycle_check_is_ordered(const ChannelDraft *channel, const Channel *source, Error *error);
/* Whether the keys, and not only their Molang, give other values at other times. */
bool keys_make_motion(const Channel *channel);

#endif
