/* Operations work on the keys that the target plays. One that it skips, such as a key at "0,5",
 * would start to play once it is mended, so the user is told that it was passed over. */
#ifndef KEYBONE_EDIT_SKIPPED_H
#define KEYBONE_EDIT_SKIPPED_H

#include "keybone/edit/session.h"

/* Adds a note if the times could take in a skipped key of the channel, which belongs to `clip`. */
void note_skipped_keys(Session *session, const Clip *clip, const char *bone, const Channel *channel,
                       Times times);

#endif
