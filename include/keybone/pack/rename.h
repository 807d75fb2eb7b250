/* Renaming a clip, a bone or an effect in every file of a pack, or in one creature's files. */
#ifndef KEYBONE_PACK_RENAME_H
#define KEYBONE_PACK_RENAME_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"
#include "keybone/pack/index.h"

typedef enum { RENAME_CLIP, RENAME_BONE, RENAME_EFFECT } RenameKind;

typedef struct {
    RenameKind kind;
    const char *from, *to;
    /* The creatures that it is limited to, each by its name or by one of its files. If it is NULL
     * or empty, the whole pack is renamed in. */
    const Strings *only;
} PackRename;

typedef struct {
    char *path;
    Buffer before, after;
} RenamedFile;

typedef ARRAY(RenamedFile) RenamedFiles;

/* Works out the new texts, and writes nothing. `warnings` hears of what may still use the old name.
 * The caller frees the files either way. */
bool pack_rename(const char *folder, const PackRename *rename, RenamedFiles *files,
                 Strings *warnings, Error *error);
/* The same for the text of a Blockbench project. */
bool pack_rename_in_project(const char *path, const Buffer *text, const PackRename *rename,
                            RenamedFiles *files, Strings *warnings, Error *error);
void renamed_files_free(RenamedFiles *files);

/* For a rename within one animation file: says which posers name the old clip or bone, and whether
 * a mod's code may. */
void pack_warn_of_old_name(PackIndex *index, const char *path, const Target *target,
                           const PackRename *rename, Strings *warnings);

#endif
