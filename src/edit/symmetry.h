/* What closing a loop needs from symmetry.c. */
#ifndef KEYBONE_EDIT_SYMMETRY_H
#define KEYBONE_EDIT_SYMMETRY_H

#include "keybone/edit/draft.h"

/* Replaces the twin's channel with the mirror of the bone's, and adds the number of its old keys to
 * `replaced`. If `bone` is NULL or has no such channel, the twin loses its own. */
bool symmetry_copy_to_twin(ClipDraft *draft, const Bone *bone, ChannelKind kind, const char *twin,
                           double phase, size_t *replaced, Error *error);

#endif
