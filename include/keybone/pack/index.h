/* What is known of the packs that a run or an editor session works in. Each folder is listed once
 * and each file is parsed once, at the first question that needs it.
 *
 * The subcommand owns the index, and its documents share it through their resolvers. Everything
 * that these functions return belongs to the index, and lasts until it is refreshed or freed.
 * Paths keep the spelling of the folder that was asked about. */
#ifndef KEYBONE_PACK_INDEX_H
#define KEYBONE_PACK_INDEX_H

#include "keybone/rig/rig.h"

typedef struct PackIndex PackIndex;

/* `base` is a pack that supplies what the others lack, or NULL. Nothing is read yet. */
NEVER_NULL PackIndex *pack_index_create(const char *base);
void pack_index_free(PackIndex *index);
const char *pack_index_base(const PackIndex *index);
/* Forgets all that was read, so that files which have appeared or changed since are seen. */
void pack_index_refresh(PackIndex *index);
/* Counts the refreshes, so that what was worked out from the index can tell when it is stale. */
size_t pack_index_generation(const PackIndex *index);

/* A file as it stands in the editor, saved or not. */
typedef struct {
    const Buffer *text; /* NULL if the file is not open, so that the disk is read */
    uint64_t revision;  /* differs for each state of the text */
} OpenText;

typedef OpenText OpenTextReader(const void *context, const char *path);

/* From now on a file is asked of `read` before it is read from the disk. */
void pack_index_read_through(PackIndex *index, OpenTextReader *read, const void *context);

/* Files. `part` is a folder of the pack, such as "textures" or "bedrock/models", or "" for all of
 * it. Lists are sorted, and leave out what folder_find_json does. */

/* The files at any depth below a part. */
NEVER_NULL const Strings *pack_index_files(PackIndex *index, const char *pack, const char *part);
/* Those of them that end in .json. */
NEVER_NULL const Strings *pack_index_json_files(PackIndex *index, const char *pack,
                                                const char *part);
/* The files directly in a folder. */
NEVER_NULL const Strings *pack_index_files_in(PackIndex *index, const char *folder);
/* The folders directly in a folder. */
NEVER_NULL const Strings *pack_index_folders_in(PackIndex *index, const char *folder);
/* The whole path of a file such as "textures/cow.png", or NULL if the pack has no such file. */
const char *pack_index_find(PackIndex *index, const char *pack, const char *relative);
/* Adds copies of what pack_index_json_files gives for a whole folder, which may be relative. Rigs
 * and textures are looked for by absolute paths, and this shares their listings. */
void pack_index_list_json(PackIndex *index, const char *folder, Strings *paths);
/* The same for the files whose names pass a test. */
void pack_index_list_named(PackIndex *index, const char *folder,
                           bool (*is_wanted)(const char *path), Strings *paths);
/* What path_absolute_folder gives. */
NEVER_NULL const char *pack_index_folder_of(PackIndex *index, const char *path);

/* Contents. */

/* Appends a file's text, unsaved changes included. The text is not kept. */
bool pack_index_read(const PackIndex *index, const char *path, Buffer *out, Error *error);
/* A file's root with all its nodes. It is NULL if the file cannot be read or parsed, and then
 * `error`, unless it is NULL, says why. */
const JsonNode *pack_index_json(PackIndex *index, const char *path, Error *error);
/* The geometries of one file. There are none if it is no rig or cannot be read. */
NEVER_NULL const GeometrySet *pack_index_geometries(PackIndex *index, const char *path);

/* Anything else that should be worked out only once, such as a table from the names of clips to
 * the entities that play them. A kind is a static constant, and is told apart by its address. */
typedef struct {
    size_t size;
    /* Fills a zeroed table, and may ask the index for others. If it is NULL, the caller does. */
    void (*fill)(PackIndex *index, const char *key, void *table);
    void (*release)(void *table); /* frees what the table holds; it may be NULL */
} IndexTableKind;

/* The table of a kind for a key, which is usually a path. The key is copied, and `fill` is given
 * the copy. */
NEVER_NULL void *pack_index_table(PackIndex *index, const IndexTableKind *kind, const char *key);
/* For strings and nodes that should last as long as the tables. */
NEVER_NULL Arena *pack_index_arena(PackIndex *index);

#endif
