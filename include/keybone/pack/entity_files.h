/* The files of a Bedrock pack that say how an entity plays its clips. */
#ifndef KEYBONE_PACK_ENTITY_FILES_H
#define KEYBONE_PACK_ENTITY_FILES_H

#include "keybone/pack/pack.h"
#include "keybone/stage/stage.h"

typedef struct {
    Arena arena;
    const char *id;
    const JsonNode *description;
    ControllerList controllers;
    Rig *rig, *baby_rig;          /* either may be NULL */
    char *texture, *baby_texture; /* the same */
} EntityFiles;

typedef struct {
    PackIndex *index; /* its base supplies what the pack lacks */
    const char *pack;
    const char *id; /* with or without its namespace; NULL for the only entity, or by `clip` */
    const char *file, *clip; /* or NULL */
    /* Or NULL. Without an id, the entity must have this geometry, and then need not name `clip`. */
    const char *geometry;
} EntityRequest;

/* The file of the entity that a request with a clip or a geometry means, or NULL. It belongs to the
 * index. */
const char *entity_files_path(const EntityRequest *request);

/* `notes` hears of files that cannot be read. The caller frees the files either way. They do not
 * refer to the index. */
bool entity_files_load(const EntityRequest *request, EntityFiles *files, Strings *notes,
                       Error *error);
void entity_files_free(EntityFiles *files);
/* Adds the ids of a pack's entities, with their namespaces and without. */
void entity_files_list(const char *pack, Strings *ids);

#endif
