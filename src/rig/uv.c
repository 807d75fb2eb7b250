/* Finds where a cube's faces lie on the texture. Box UV unfolds a cube of width w, height h and
 * depth d from one corner (u, v):
 *
 *            | up    | down  |
 *     | east | north | west | south |
 */
#include "uv.h"

#include <math.h>

static FaceUv rectangle(double u, double v, double width, double height)
{
    return (FaceUv){(float)u, (float)v, (float)width, (float)height, .drawn = true};
}

/* East and west change places, and every face is read from right to left. */
static void mirror_faces(FaceUv faces[FACE_COUNT])
{
    const FaceUv east = faces[FACE_EAST];
    faces[FACE_EAST] = faces[FACE_WEST];
    faces[FACE_WEST] = east;
    for (size_t i = 0; i < FACE_COUNT; i++) {
        faces[i].u += faces[i].width;
        faces[i].width = -faces[i].width;
    }
}

void cube_set_box_uv(Cube *cube, double u, double v, bool mirror)
{
    /* Sizes are rounded down, but 3.9999999 is a modelling program's way to write 4. */
    static const double slack = 1e-6;
    const double w = floor(cube->size.axis[0] + slack);
    const double h = floor(cube->size.axis[1] + slack);
    const double d = floor(cube->size.axis[2] + slack);
    FaceUv *faces = cube->faces;
    cube->has_uv = true;
    faces[FACE_EAST] = rectangle(u, v + d, d, h);
    faces[FACE_NORTH] = rectangle(u + d, v + d, w, h);
    faces[FACE_WEST] = rectangle(u + d + w, v + d, d, h);
    faces[FACE_SOUTH] = rectangle(u + 2 * d + w, v + d, w, h);
    faces[FACE_UP] = rectangle(u + d, v, w, d);
    faces[FACE_DOWN] = rectangle(u + d + w, v + d, w, -d);
    if (mirror)
        mirror_faces(faces);
}

FaceUv cube_face_uv(const Cube *cube, CubeFace face, double u, double v)
{
    const double *size = cube->size.axis;
    if (face == FACE_EAST || face == FACE_WEST)
        return rectangle(u, v, size[2], size[1]);
    if (face == FACE_UP || face == FACE_DOWN)
        return rectangle(u, v, size[0], size[2]);
    return rectangle(u, v, size[0], size[1]);
}
