#include "uv.h"

#include <math.h>

static FaceUv rectangle(double u, double v, double width, double height)
{
    return (FaceUv){(float)u, (float)v, (float)width, (float)height, 0, true};
}

void cube_set_box_uv(Cube *cube, double u, double v, bool mirror)
{
    /* A size such as 3.9999999 is an editor's 4. */
    static const double slack = 1e-6;
    const double w = floor(cube->size.axis[0] + slack);
    const double h = floor(cube->size.axis[1] + slack);
    const double d = floor(cube->size.axis[2] + slack);
    FaceUv *faces = cube->faces;
    cube->has_uv = true;
    faces[mirror ? FACE_WEST : FACE_EAST] = rectangle(u, v + d, d, h);
    faces[FACE_NORTH] = rectangle(u + d, v + d, w, h);
    faces[mirror ? FACE_EAST : FACE_WEST] = rectangle(u + d + w, v + d, d, h);
    faces[FACE_SOUTH] = rectangle(u + 2 * d + w, v + d, w, h);
    faces[FACE_UP] = rectangle(u + d, v, w, d);
    faces[FACE_DOWN] = rectangle(u + d + w, v + d, w, -d);
    for (size_t i = 0; mirror && i < FACE_COUNT; i++) {
        faces[i].u += faces[i].width;
        faces[i].width = -faces[i].width;
    }
}

FaceUv cube_face_uv(const Cube *cube, CubeFace face, double u, double v)
{
    return rectangle(u, v, cube->size.axis[face == FACE_EAST || face == FACE_WEST ? 2 : 0],
                     cube->size.axis[face == FACE_UP || face == FACE_DOWN ? 2 : 1]);
}
