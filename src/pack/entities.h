/* A pack's client entities and attachables, and the one rule by which an entity is chosen. */
#ifndef KEYBONE_PACK_ENTITIES_H
#define KEYBONE_PACK_ENTITIES_H

#include "keybone/pack/pack.h"
#include "name_lists.h"

typedef struct {
    const char *path;
    const char *pack; /* the folder that holds it: the pack's or its base's */
    const char *id;   /* NULL if the file gives none */
    const JsonNode *description;
    unsigned engine; /* its min_engine_version, or 0 */
    bool is_attachable, is_in_base;
} ClientEntity;

typedef ARRAY(const ClientEntity *) ClientEntities;

/* The entities and then the attachables, each with the base's first. They belong to the index.
 * `notes`, unless NULL, hears of the files that cannot be read. */
NEVER_NULL const ClientEntities *entities_of_pack(PackIndex *index, const char *pack,
                                                  Strings *notes);
/* Those of them that name a clip. Each item is a ClientEntity. */
NameList entities_with_clip(PackIndex *index, const char *pack, const char *clip);
/* The `description` of a client entity or an attachable, or NULL for a file of another kind. */
const JsonNode *entity_description(const JsonNode *root);
/* The geometries that the pack's entities can use, with those of the base. */
NEVER_NULL const GeometrySet *entities_geometries(PackIndex *index, const char *pack);

typedef struct {
    const char *pack;
    const char *id;   /* with or without its namespace. If it is given, nothing below counts. */
    const char *file; /* an entity that is named like this animation file is preferred; or NULL */
    const char *clip; /* the entity must name it; or NULL */
    const char *geometry; /* the entity must have it, and then need not name the clip; or NULL */
    bool needs_id;        /* an entity without one is left out */
} EntityWish;

/* NULL if none fits, or if the wish has no id, clip or geometry. */
const ClientEntity *entities_choose(PackIndex *index, const EntityWish *wish);

#endif
