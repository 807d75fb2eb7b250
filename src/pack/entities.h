/* A pack's client entities and attachables, and the one rule by which an entity is chosen. */
#ifndef KEYBONE_PACK_ENTITIES_H
#define KEYBONE_PACK_ENTITIES_H

#include "keybone/pack/pack.h"

typedef struct {
    const char *path;
    const char *id; /* NULL if the file gives none */
    const JsonNode *description;
    unsigned engine; /* its min_engine_version, or 0 */
} ClientEntity;

typedef ARRAY(ClientEntity) ClientEntities;

/* Adds the entity that a parsed file describes, if it describes one. `root` may be NULL. */
void entities_add(ClientEntities *entities, Arena *arena, const char *path, const JsonNode *root);
/* "cow" for "minecraft:cow". It points into the id. */
const char *entity_short_id(const char *id);

typedef struct {
    const char *pack;
    const char *id;   /* with or without its namespace. If it is given, nothing below counts. */
    const char *file; /* an entity that is named like this animation file is preferred; or NULL */
    const char *clip; /* the entity must name it; or NULL */
    bool clip_is_optional; /* one that names the clip is only preferred */
} EntityWish;

/* NULL if none fits. */
const ClientEntity *entities_choose(const ClientEntities *entities, const EntityWish *wish,
                                    Arena *arena);

#endif
