/* Places in a cube, as shares from 0 to 1 of its three edges. The first corner is at 0, 0, 0, and a
 * corner's number has a bit for each axis; see pose.h. */
#ifndef KEYBONE_RENDER_CUBE_PLACE_H
#define KEYBONE_RENDER_CUBE_PLACE_H

#include "raster.h"

typedef struct {
    float share[AXIS_COUNT];
} CubePlace;

static inline float corner_share(size_t corner, size_t axis)
{
    return (float)(corner >> axis & 1);
}

/* `across` and `down` are shares of the face, from the top left of its texture. */
static inline CubePlace place_on_face(size_t face, float across, float down)
{
    const unsigned char *ring = FACE_RING[face];
    CubePlace place;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const float start = corner_share(ring[0], axis);
        place.share[axis] = start + across * (corner_share(ring[1], axis) - start) +
                            down * (corner_share(ring[3], axis) - start);
    }
    return place;
}

#endif
