/* What the operations on left and right share. */
#ifndef KEYBONE_EDIT_MIRROR_H
#define KEYBONE_EDIT_MIRROR_H

#include "keybone/edit/pairing.h"

/* Adds the mirror's changes to an edit of the clip's text, and to `notes` what it left alone. */
void mirror_clip(Session *session, const Clip *clip, JsonEdit *edit, Strings *notes);
/* Adds, for every input that changes sign in a mirror, its full name. */
void mirror_list_inputs(const Session *session, Strings *inputs);

#endif
