/* What every style needs in order to fill a picture's cells. */
#ifndef KEYBONE_RENDER_PICTURE_H
#define KEYBONE_RENDER_PICTURE_H

#include "keybone/render/render.h"

/* Returns an empty picture of the camera's size. */
Picture picture_create(const Camera *camera);
/* `selected` is a bone or NOT_FOUND. */
Ink ink_of_bone(const Side *sides, size_t selected, size_t bone);

#endif
