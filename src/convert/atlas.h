/* Joins the textures that a project's faces wear into the one that a geometry can have. */
#ifndef KEYBONE_CONVERT_ATLAS_H
#define KEYBONE_CONVERT_ATLAS_H

#include "keybone/rig/write_geometry.h"

typedef struct {
    Image image;
    UvSize uv_size;
    UvPlace *places; /* one for each of the rig's textures, but only those that are used are set */
    Strings overrun; /* the textures whose faces reach further outside them than was allowed for */
} Atlas;

/* Fails if the atlas would be larger than an image may be. The caller frees it in either case. */
bool atlas_make(const Rig *rig, Atlas *atlas, Error *error);
void atlas_free(Atlas *atlas);

#endif
