/* A mesh's triangles in a raster. */
#ifndef KEYBONE_RENDER_RASTER_MESH_H
#define KEYBONE_RENDER_RASTER_MESH_H

#include "raster_face.h"

/* How a triangle's two coordinates become a texture's column or row. */
typedef struct {
    float at_corner, along_u, along_v;
    float first, last; /* the texels that it covers */
} TexelSlope;

typedef struct {
    Face face;            /* its area is positive if its outside is turned to the eye */
    const Image *texture; /* or NULL */
    TexelSlope columns, rows;
} Triangle;

/* A zeroed TriangleWalk is at a mesh's start. */
typedef struct {
    size_t face, triangle; /* a quad has two triangles */
} TriangleWalk;

/* Returns false when the mesh has no more. */
bool next_triangle(const Raster *raster, const ProjectedCube *cube, TriangleWalk *walk,
                   Triangle *triangle);
/* `u` and `v` are shares of its two edges. It must have a texture. */
Colour triangle_texel(const Triangle *triangle, float u, float v);
/* Draws the mesh of the cube that is about to be added to the raster. */
void raster_draw_mesh(Raster *raster, const Camera *camera, const ProjectedCube *cube);

#endif
