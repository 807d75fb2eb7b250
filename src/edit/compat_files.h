/* The compat files of the pack that holds the open file, as they stand in the session. */
#ifndef KEYBONE_EDIT_COMPAT_FILES_H
#define KEYBONE_EDIT_COMPAT_FILES_H

#include "keybone/edit/session.h"

typedef struct {
    const char *path;
    const char *text;
    const JsonNode *root;
} CompatFile;

typedef struct {
    Arena arena;
    Session *session;
    const char *namespace_folder; /* it holds `animations` and `compat` */
    ARRAY(CompatFile) files;      /* in order of path, and only those in the present layout */
} CompatFiles;

/* Fails if the open file is in no such pack, or if a compat file cannot be read. The caller frees
 * the result either way. */
bool compat_files_read(Session *session, CompatFiles *compat, Error *error);
void compat_files_free(CompatFiles *compat);

/* The file for a new entry: the one that is named like the open file, or else the first, or else a
 * new one. It may move the others in memory. */
NEVER_NULL const CompatFile *compat_files_choose(CompatFiles *compat);
/* Whether any animation file of the pack has a clip of that name. */
bool compat_pack_has_clip(const CompatFiles *compat, const char *name);

JsonEdit compat_file_begin_edit(const CompatFile *file);
/* Opens the file in the session, and applies and frees the edit. */
bool compat_file_apply(CompatFiles *compat, const CompatFile *file, JsonEdit *edit, Error *error);

#endif
