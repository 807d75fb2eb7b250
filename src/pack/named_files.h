/* The rigs or the images below a folder, looked up by their names. No file is opened. */
#ifndef KEYBONE_PACK_NAMED_FILES_H
#define KEYBONE_PACK_NAMED_FILES_H

#include "asset_name.h"
#include "keybone/pack/index.h"

typedef struct {
    const char *path;
    const char *subfolder; /* below the folder that was searched: "entity/mob", or "" */
    AssetName name;
} NamedFile;

/* How a file's name is related to the one that is looked for, which is fire_newt in the examples.
 * The order is from far to close. */
typedef enum {
    KIN_NONE,
    KIN_SHORTER,   /* newt, fire */
    KIN_IN_FOLDER, /* fire_newt/red */
    KIN_LONGER,    /* fire_newt_red, baby_fire_newt */
    KIN_SAME
} Kinship;

typedef struct {
    const NamedFile *file;
    Kinship kinship;
    size_t distance; /* the number of words that one of the names has more than the other */
} Relative;

typedef ARRAY(Relative) Relatives;

/* Where to search. */
typedef struct {
    const char *folder;
    bool shallow; /* its subfolders are left out */
} SearchFolder;

typedef ARRAY(SearchFolder) SearchFolders;

/* The files there, of every kind. */
NEVER_NULL const Strings *search_folder_files(PackIndex *index, SearchFolder where);
/* Adds the files of that very name. */
void named_files_find_same(PackIndex *index, SearchFolder where, AssetName name, Relatives *found);
/* Adds the files of related names, other than those. One may be added more than once. */
void named_files_find_similar(PackIndex *index, SearchFolder where, AssetName name,
                              Relatives *found);
/* Adds all the files, as KIN_NONE. */
void named_files_list(PackIndex *index, SearchFolder where, Relatives *found);

#endif
