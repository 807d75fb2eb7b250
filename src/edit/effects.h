/* The sounds, particles and timeline entries of a draft's clip. */
#ifndef KEYBONE_EDIT_EFFECTS_H
#define KEYBONE_EDIT_EFFECTS_H

#include "keybone/edit/draft.h"

/* Gives an effect's new time. */
typedef double TimeMap(const void *context, double time);

/* Both act on the effects that the session's selection holds, and add their number to *count. */
bool effects_retime(ClipDraft *draft, TimeMap *map, const void *context, size_t *count,
                    Error *error);
void effects_delete(ClipDraft *draft, size_t *count);
/* After a change of the whole clip's time: notes the members that read the clock and stayed. */
void effects_name_unfollowed(const ClipDraft *draft);

#endif
