/* Draws a mesh into a raster, one triangle at a time. A sample is inside a triangle when both of
 * its coordinates along the triangle's edges are positive, and together they are at most 1. A mesh
 * need not be closed, so both sides of each face are drawn. */
#include "raster_mesh.h"

#include "keybone/rig/mesh.h"

enum { TRIANGLE_CORNERS = 3 };

/* `shares` are the corners' places across or down a texture of `count` texels. A sample on the
 * triangle's edge must not show a neighbouring face's texel, whichever way the shares were rounded.
 */
static TexelSlope slope_of(const float shares[TRIANGLE_CORNERS], int count)
{
    static const float SLACK = 0.01F; /* of a texel */
    const float size = (float)count;
    const float low = lesser(shares[0], lesser(shares[1], shares[2])) * size;
    const float high = greater(shares[0], greater(shares[1], shares[2])) * size;
    const float first = clamped(floorf(low + SLACK), 0, size - 1);
    return (TexelSlope){.at_corner = shares[0] * size,
                        .along_u = (shares[1] - shares[0]) * size,
                        .along_v = (shares[2] - shares[0]) * size,
                        .first = first,
                        .last = clamped(floorf(high - SLACK), first, size - 1)};
}

static inline size_t texel_along(const TexelSlope *slope, float u, float v)
{
    const float at = slope->at_corner + u * slope->along_u + v * slope->along_v;
    return (size_t)(int)clamped(at, slope->first, slope->last);
}

Colour triangle_texel(const Triangle *triangle, float u, float v)
{
    const Image *texture = triangle->texture;
    return texture->pixels[texel_along(&triangle->rows, u, v) * (size_t)texture->width +
                           texel_along(&triangle->columns, u, v)];
}

bool next_triangle(const Raster *raster, const ProjectedCube *cube, TriangleWalk *walk,
                   Triangle *triangle)
{
    const Mesh *mesh = cube->shape->mesh;
    if (walk->face == mesh->face_count)
        return false;
    const MeshFace *face = &mesh->faces[walk->face];
    /* These run clockwise, as a cube's face does. */
    const size_t order[TRIANGLE_CORNERS] = {0, walk->triangle + 2, walk->triangle + 1};
    Point points[TRIANGLE_CORNERS];
    float us[TRIANGLE_CORNERS];
    float vs[TRIANGLE_CORNERS];
    for (size_t k = 0; k < TRIANGLE_CORNERS; k++) {
        const MeshCorner *corner = &face->corners[order[k]];
        const Point at = cube_point(cube->shape, cube->corners, corner->vertex);
        points[k] =
            (Point){{raster_x(raster, at.axis[0]), raster_y(raster, at.axis[1]), at.axis[2]}};
        us[k] = corner->u;
        vs[k] = corner->v;
    }
    *triangle = (Triangle){.face = {.corner = points[0],
                                    .u = difference(points[1], points[0]),
                                    .v = difference(points[2], points[0]),
                                    .selected = raster_selects(raster, cube->bone)}};
    if (raster->skin.texture) {
        triangle->texture = skin_for(&raster->skin, face->texture).texture;
        triangle->columns = slope_of(us, triangle->texture->width);
        triangle->rows = slope_of(vs, triangle->texture->height);
    }
    if (++walk->triangle + 2 == face->corner_count)
        *walk = (TriangleWalk){.face = walk->face + 1};
    return true;
}

static void fill_triangle(const Raster *raster, const Camera *camera, const Triangle *triangle)
{
    const Face face = triangle->face;
    const Span columns = span_of(&face, 0, raster->width);
    const Span rows = span_of(&face, 1, raster->height);
    const float scale = 1 / signed_area(&face);
    /* Of two faces in one plane, the one that is turned to the eye shows. */
    const float slack = shows_front(&face) ? DEPTH_SLACK : -DEPTH_SLACK;
    float light = -1; /* until it is needed */
    for (int y = rows.first; y <= rows.last; y++) {
        const float dy = (float)y - face.corner.axis[1];
        for (int x = columns.first; x <= columns.last; x++) {
            const float dx = (float)x - face.corner.axis[0];
            const float u = (dx * face.v.axis[1] - dy * face.v.axis[0]) * scale;
            const float v = (dy * face.u.axis[0] - dx * face.u.axis[1]) * scale;
            if (u < -EDGE_SLACK || v < -EDGE_SLACK || u + v > 1 + EDGE_SLACK)
                continue;
            const Colour texel = triangle->texture ? triangle_texel(triangle, u, v) : face.flat;
            if (triangle->texture && !texel.alpha)
                continue;
            Sample *sample = raster_sample(raster, x, y);
            if (face.selected)
                sample->in_selection = true;
            const float depth = face.corner.axis[2] + u * face.u.axis[2] + v * face.v.axis[2];
            if (depth > sample->depth + slack)
                continue;
            if (light < 0)
                light = light_on(raster, camera, &face);
            sample->depth = depth;
            sample->light = light;
            sample->cube = (uint32_t)raster->cubes.count;
            sample->texel = texel;
        }
    }
}

void raster_draw_mesh(Raster *raster, const Camera *camera, const ProjectedCube *cube)
{
    Triangle triangle;
    for (TriangleWalk walk = {0}; next_triangle(raster, cube, &walk, &triangle);)
        if (shows_front(&triangle.face) || shows_back(&triangle.face))
            fill_triangle(raster, camera, &triangle);
}
