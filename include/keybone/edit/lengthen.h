/* In a target with `length_covers_keys`, an edit that puts a key past the end lengthens the clip.
 */
#ifndef KEYBONE_EDIT_LENGTHEN_H
#define KEYBONE_EDIT_LENGTHEN_H

#include "keybone/edit/session.h"

/* How the open clip ended before an edit. */
typedef struct {
    const Document *document; /* NULL if the clip is not to be lengthened */
    size_t index;
    double length, last_time;
} ClipEnd;

ClipEnd clip_end_before_edit(Session *session);
bool clip_lengthen_after_edit(Session *session, ClipEnd before, Error *error);

#endif
