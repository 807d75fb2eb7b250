/* The geometry and texture that a pack's entities give to a clip. */
#ifndef KEYBONE_PACK_ENTITY_LOOK_H
#define KEYBONE_PACK_ENTITY_LOOK_H

#include "keybone/pack/pack.h"

/* The strings belong to the index. */
typedef struct {
    const char *geometry; /* an id */
    const char *texture;  /* a file that exists, or NULL */
    const char *source;   /* the entity's file */
} Look;

typedef struct {
    PackIndex *index;
    const char *pack;          /* the folder that has entity/ and textures/ */
    const char *file;          /* the animation file, or NULL */
    const char *clip;          /* or NULL */
    const char *geometry;      /* if given, the entity must have it, and need not name the clip */
    const GeometrySet *usable; /* if given, the geometry must be in it */
} LookRequest;

/* Zeroed if no entity fits. */
Look entity_find_look(const LookRequest *request);
/* The same for an entity that has been chosen already, given by its description. */
Look entity_look_of(const JsonNode *description, const LookRequest *request);

#endif
