/* Files in the test's own folder. */
#ifndef KEYBONE_SUPPORT_FILES_H
#define KEYBONE_SUPPORT_FILES_H

#include "support/test.h"

/* Makes the folders on the way too. */
void put_file(const char *path, const char *text);
/* NULL if it cannot be read. */
const char *get_file(const char *path);
/* Hidden entries count. */
size_t count_entries(const char *folder);
/* A path that `make check` passes in the environment. */
const char *path_from_environment(const char *name);

#endif
