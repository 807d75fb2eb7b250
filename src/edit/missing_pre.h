/* Some targets approach a key that has `post` alone as if its `pre` were the default. An operation
 * on values treats that default as the key's `pre`, and writes it down only once it is another
 * value. For example, `offset 1 0 0` makes {"post": [40, 0, 0]} into {"pre": [1, 0, 0], "post":
 * [41, 0, 0]}, while `multiply 2` adds nothing. */
#ifndef KEYBONE_EDIT_MISSING_PRE_H
#define KEYBONE_EDIT_MISSING_PRE_H

#include "keybone/edit/draft.h"

/* The value that the target reaches the key with. */
Value key_arrival(const Key *key, ChannelKind kind);
/* Call this before changing a key's values: it puts the arrival into key->pre. */
void missing_pre_expose(Key *key, ChannelKind kind);
/* Call this afterwards. The `pre` stays missing if it is still the default and `keep` is false.
 * Otherwise it is written, and the user is told. */
void missing_pre_settle(ClipDraft *draft, const ChannelDraft *channel, Key *key, bool keep);

#endif
