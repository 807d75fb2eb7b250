/* Finds clips by the ends of their names, from a dot on: "animation.fox.walk" has the endings
 * ".fox.walk" and ".walk". */
#ifndef KEYBONE_CHECK_CLIP_ENDINGS_H
#define KEYBONE_CHECK_CLIP_ENDINGS_H

#include "keybone/format/clip_table.h"

typedef struct {
    const char *text; /* points into the clip's name */
    size_t name_length;
    size_t clip;
} ClipEnding;

typedef struct {
    ARRAY(ClipEnding) sorted; /* by text, and then with the shortest name first */
    NameIndex firsts;         /* where each text starts in `sorted` */
} ClipEndings;

/* Leaves out the clips whose names `except` has too. The result lasts while `clips` is unchanged.
 */
ClipEndings clip_endings_list(const ClipTable *clips, const ClipTable *except);
/* The clip with the shortest name that ends so and is not `taken`, or NOT_FOUND. */
size_t clip_endings_find(const ClipEndings *endings, const char *ending, const bool *taken);
void clip_endings_free(ClipEndings *endings);

#endif
