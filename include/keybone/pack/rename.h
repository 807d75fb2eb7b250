/* Renaming a clip or a bone in every file of a pack. */
#ifndef KEYBONE_PACK_RENAME_H
#define KEYBONE_PACK_RENAME_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

typedef enum { RENAME_CLIP, RENAME_BONE } RenameKind;

typedef struct {
    RenameKind kind;
    const char *from, *to;
} PackRename;

typedef struct {
    char *path;
    Buffer before, after;
} RenamedFile;

typedef ARRAY(RenamedFile) RenamedFiles;

/* Works out the new texts, and writes nothing. The caller frees the files either way. */
bool pack_rename(const char *folder, const PackRename *rename, RenamedFiles *files, Error *error);
void renamed_files_free(RenamedFiles *files);

#endif
