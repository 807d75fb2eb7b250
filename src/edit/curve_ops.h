/* What the lerp modes and the easings share. */
#ifndef KEYBONE_EDIT_CURVE_OPS_H
#define KEYBONE_EDIT_CURVE_OPS_H

#include "keybone/edit/draft.h"

/* GeckoLib arrives at a key with a `pre` in a straight line. So a `pre` that only repeats the
 * `post` is removed, and a real jump is refused. */
bool can_bend_arrival(ClipDraft *draft, const ChannelDraft *channel, Key *key, Error *error);

#endif
