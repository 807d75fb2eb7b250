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

#endif
