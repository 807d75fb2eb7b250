/* Zip archives as folders that cannot be written: "pack.zip/animations/a.json". Entries are read
 * into memory, and an archive stays open once it has been looked into. file.c and
 * folder.c are built on this, so of file.h it uses only the size limit. */
#ifndef KEYBONE_BASE_ARCHIVE_H
#define KEYBONE_BASE_ARCHIVE_H

#include "keybone/base/file.h"

typedef enum { ENTRY_OUTSIDE, ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER } EntryKind;

/* An archive itself is a folder, also within another. ENTRY_OUTSIDE: none is on the path. */
EntryKind archive_entry_kind(const char *path);
bool archive_read(const char *path, Buffer *out, Error *error);
/* Adds the names in a folder. */
void archive_list(const char *path, Strings *names);
/* Whether the path ends like an archive's, such as in ".zip". */
bool archive_name_fits(const char *path);
/* Says why a file with such a name cannot be read as a file. */
void archive_explain_not_a_file(const char *path, Error *error);

#endif
