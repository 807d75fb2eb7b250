/* Globs for paths, and paths that are relative to a folder. All of it goes by spelling alone. */
#ifndef KEYBONE_BASE_PATH_GLOB_H
#define KEYBONE_BASE_PATH_GLOB_H

#include "keybone/base/buffer.h"

/* Whether the pattern matches the path or a folder above it, in any letter case. `*`, `?` and
 * [sets] stay within one name, and `**` stands for any number of folders. Both must be tidy. */
bool path_matches(const char *path, const char *pattern);
/* Adds a pattern that matches the path literally. */
void path_add_as_pattern(Buffer *out, const char *path);

/* Returns the path without `.`, repeated slashes, a final slash, or a name that `..` cancels. The
 * current folder becomes "". The caller frees it. */
char *path_tidy(const char *path);
/* Returns the part of an absolute path that is below an absolute folder, or NULL if it is not in
 * it. The result points into the path. */
const char *path_below(const char *path, const char *folder);
/* Returns the way from one absolute folder to an absolute path, with `..` where that is needed. The
 * caller frees it. */
char *path_relative(const char *path, const char *folder);

#endif
