/* Copies a whole clip into another file, which may have another target or format. */
#ifndef KEYBONE_CONVERT_COPY_CLIP_H
#define KEYBONE_CONVERT_COPY_CLIP_H

#include "keybone/edit/session.h"

typedef struct {
    const char *path; /* of a file that is made if it is missing */
    const char *name; /* NULL for the clip's own, changed as far as the new target needs */
    bool force;       /* a clip of that name is replaced */
} ClipCopy;

/* Copies the selected clip. The other file is opened in the session, which stays where it is. */
bool clip_copy_to_file(Session *session, const ClipCopy *copy, Error *error);

#endif
