#ifndef KEYBONE_EDIT_WRITE_KEYS_H
#define KEYBONE_EDIT_WRITE_KEYS_H

#include "keybone/edit/draft.h"

/* Changes a channel that is in the text into the draft's. */
void write_channel(ClipDraft *draft, ChannelDraft *channel);
/* The whole of a channel, for one that is not in the text yet. */
JsonNew *new_channel(ClipDraft *draft, ChannelDraft *channel);

#endif
