/* Finds which of several files has a clip, for the twins that a pack keeps in different files. */
#ifndef KEYBONE_EDIT_CLIP_HOMES_H
#define KEYBONE_EDIT_CLIP_HOMES_H

#include "keybone/store/document.h"

typedef struct ClipHomes ClipHomes;

/* The files are opened at the first search that needs them, and those that cannot be read are left
 * out. Both arguments must outlive the result. */
NEVER_NULL ClipHomes *clip_homes_create(PackIndex *index, const Strings *paths);
void clip_homes_free(ClipHomes *homes);
/* The first file that has `clip` and not `unless`, among those in which a clip's name means the
 * same as in `file`. NULL if there is none. */
Document *clip_homes_find(ClipHomes *homes, const char *file, const char *clip, const char *unless);

#endif
