/* What every style needs in order to fill a picture's cells. */
#ifndef KEYBONE_RENDER_PICTURE_H
#define KEYBONE_RENDER_PICTURE_H

#include "raster.h"

/* Returns an empty picture of the camera's size. */
Picture picture_create(const Camera *camera);
Ink ink_of_side(Side side);
/* Every style of cells ends with this, which adds the raster's marks and labels to its figure. */
void picture_add_marks(Picture *picture, const Raster *raster, PictureStyle style);

#endif
