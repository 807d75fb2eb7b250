/* Unified diffs, as `patch` reads them. */
#ifndef KEYBONE_BASE_LINE_DIFF_H
#define KEYBONE_BASE_LINE_DIFF_H

#include "keybone/base/buffer.h"

/* Adds nothing when the texts are equal. */
void line_diff(const char *path, const Buffer *before, const Buffer *after, Buffer *out);

enum { PLACE_END = '\t' };

/* The same for texts in which each line is a place, PLACE_END and what is compared. It shows only
 * the changed lines, each under its place, and so is for people and not for `patch`. */
void line_diff_by_place(const char *path, const Buffer *before, const Buffer *after, Buffer *out);

/* A line that both texts have, by its offset in each. */
typedef struct {
    size_t before, after;
    size_t length; /* with its line end */
} KeptLine;

typedef ARRAY(KeptLine) KeptLines;

/* The lines that the diff leaves alone, in order. The caller frees them. */
KeptLines line_diff_kept(const Buffer *before, const Buffer *after);

#endif
