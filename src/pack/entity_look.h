/* The geometry and texture that a pack's entities give to a clip. */
#ifndef KEYBONE_PACK_ENTITY_LOOK_H
#define KEYBONE_PACK_ENTITY_LOOK_H

#include "keybone/pack/pack.h"

typedef struct {
    char *geometry; /* an id */
    char *texture;  /* a file that exists, or NULL */
} Look;

typedef struct {
    PackIndex *index;          /* or NULL */
    const char *pack;          /* the folder that has entity/ and textures/ */
    const char *file;          /* the animation file, or NULL */
    const char *clip;          /* or NULL */
    const char *geometry;      /* if given, the entity must have it, and need not name the clip */
    const GeometrySet *usable; /* if given, the geometry must be in it */
} LookRequest;

/* Zeroed if no entity fits. The caller frees it. */
Look entity_find_look(const LookRequest *request);
void look_free(Look *look);

#endif
