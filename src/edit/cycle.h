/* What shifting shares with the operations on symmetry. */
#ifndef KEYBONE_EDIT_CYCLE_H
#define KEYBONE_EDIT_CYCLE_H

#include "keybone/edit/draft.h"

/* Fills the channel with another one's motion, `seconds` later round the clip's length and perhaps
 * mirrored. `source` is a channel of the draft's clip, and may be the same one. */
bool cycle_copy_shifted(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error);

#endif
