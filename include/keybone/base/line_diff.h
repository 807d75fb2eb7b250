/* Unified diffs, as `patch` reads them. */
#ifndef KEYBONE_BASE_LINE_DIFF_H
#define KEYBONE_BASE_LINE_DIFF_H

#include "keybone/base/buffer.h"

/* Adds nothing when the texts are equal. */
void line_diff(const char *path, const Buffer *before, const Buffer *after, Buffer *out);

#endif
