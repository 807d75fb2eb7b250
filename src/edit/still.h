/* An operation on time has nothing to do in a pose or in an empty clip. That is no failure, so that
 * one script can run over all the clips of a pack. */
#ifndef KEYBONE_EDIT_STILL_H
#define KEYBONE_EDIT_STILL_H

#include "keybone/edit/draft.h"

/* Whether the selection is a pose or a whole empty clip, with no effects. A selection that misses,
 * such as a misspelled bone, is not still. */
bool draft_is_still(const ClipDraft *draft);
/* As draft_commit, but it says so if the clip's text stays as it was. */
bool draft_commit_retimed(ClipDraft *draft, Error *error);

#endif
