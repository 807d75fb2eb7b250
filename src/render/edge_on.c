/* Draws the cubes that would vanish because all that is painted on them is seen edge on: a fin from
 * the front, or a bird's leg from the side. Each becomes a line, so that the figure keeps its limbs
 * and a selected one can be found. */
#include "marks.h"
#include "raster_mesh.h"

/* A face is walked in no more steps than this along each edge. */
enum { MOST_STEPS = 256 };
/* An edge that is shorter than this, in the rig's pixels, is the thickness of a sheet. */
static const float NO_LENGTH = 0.05F;
/* The lines are lit as a face that is turned to the eye is. */
static const float LIGHT = 0.7F;

/* A face as a corner and two edges. Across and down are in samples, and depth in the rig's pixels.
 */
typedef struct {
    Point corner, edges[2];
    const FaceUv *uv;
} Facet;

static Point in_samples(const Raster *raster, Point point)
{
    return (Point){
        {raster_x(raster, point.axis[0]), raster_y(raster, point.axis[1]), point.axis[2]}};
}

static Facet facet_of(const Raster *raster, const ProjectedCube *cube, size_t face)
{
    const unsigned char *ring = FACE_RING[face];
    Facet facet = {.corner = in_samples(raster, cube->corners[ring[0]]),
                   .edges = {in_samples(raster, cube->corners[ring[1]]),
                             in_samples(raster, cube->corners[ring[3]])},
                   .uv = &cube->shape->faces[face]};
    for (size_t edge = 0; edge < 2; edge++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            facet.edges[edge].axis[axis] -= facet.corner.axis[axis];
    return facet;
}

static float seen_length(Point edge)
{
    return sqrtf(edge.axis[0] * edge.axis[0] + edge.axis[1] * edge.axis[1]);
}

static float longer_edge(const Facet *facet)
{
    return greater(seen_length(facet->edges[0]), seen_length(facet->edges[1]));
}

/* Whether the face is at least a sample thick, and so has been drawn already. */
static bool is_broad(const Facet *facet)
{
    const float *u = facet->edges[0].axis;
    const float *v = facet->edges[1].axis;
    return fabsf(u[0] * v[1] - u[1] * v[0]) > longer_edge(facet);
}

/* The sides of a sheet have no area, and a face of a sample or two makes no line. */
static bool makes_line(const Facet *facet)
{
    for (size_t edge = 0; edge < 2; edge++)
        if (seen_length(facet->edges[edge]) + fabsf(facet->edges[edge].axis[2]) < NO_LENGTH)
            return false;
    return longer_edge(facet) > 2;
}

/* There is a step for each texel, and at least `least`. */
static int steps_over(const Skin *skin, const FaceUv *uv, float least)
{
    const Skin own = skin_for(skin, uv->texture);
    const float texels =
        greater(fabsf(uv->width * own.texel_scale[0]), fabsf(uv->height * own.texel_scale[1]));
    return (int)clamped(ceilf(greater(texels, least)), 1, MOST_STEPS);
}

static float share_at(int step, int steps)
{
    return ((float)step + 0.5F) / (float)steps;
}

static bool is_painted(const Skin *skin, const FaceUv *uv)
{
    const int steps = steps_over(skin, uv, 1);
    for (int down = 0; down < steps; down++)
        for (int across = 0; across < steps; across++)
            if (skin_texel(skin, uv, share_at(across, steps), share_at(down, steps)).alpha)
                return true;
    return false;
}

/* A line that is behind another cube still counts for the outline of the selection. */
static void plot(const Raster *raster, uint32_t cube, Point at, Colour texel)
{
    const int x = (int)roundf(at.axis[0]);
    const int y = (int)roundf(at.axis[1]);
    if (!texel.alpha || x < 0 || y < 0 || x >= raster->width || y >= raster->height)
        return;
    Sample *sample = raster_sample(raster, x, y);
    if (raster_selects(raster, raster->cubes.items[cube].bone))
        sample->in_selection = true;
    if (sample->depth < HUGE_VALF)
        return;
    sample->depth = at.axis[2];
    sample->light = LIGHT;
    sample->cube = cube;
    sample->texel = texel;
    raster->cubes.items[cube].visible_samples += !raster->is_pixels;
}

static Point point_on(const Facet *facet, float across, float down)
{
    Point at = facet->corner;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        at.axis[axis] += across * facet->edges[0].axis[axis] + down * facet->edges[1].axis[axis];
    return at;
}

static void draw_facet(const Raster *raster, uint32_t cube, const Facet *facet)
{
    const int columns = steps_over(&raster->skin, facet->uv, seen_length(facet->edges[0]));
    const int rows = steps_over(&raster->skin, facet->uv, seen_length(facet->edges[1]));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const float across = share_at(column, columns);
            const float down = share_at(row, rows);
            plot(raster, cube, point_on(facet, across, down),
                 skin_texel(&raster->skin, facet->uv, across, down));
        }
    }
}

static void draw_if_edge_on(const Raster *raster, uint32_t cube)
{
    Facet facets[FACE_COUNT];
    for (size_t i = 0; i < FACE_COUNT; i++) {
        facets[i] = facet_of(raster, &raster->cubes.items[cube], i);
        if (facets[i].uv->drawn && is_broad(&facets[i]) && is_painted(&raster->skin, facets[i].uv))
            return;
    }
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (facets[i].uv->drawn && !is_broad(&facets[i]) && makes_line(&facets[i]))
            draw_facet(raster, cube, &facets[i]);
}

static Facet facet_of_triangle(const Triangle *triangle)
{
    return (Facet){.corner = triangle->face.corner, .edges = {triangle->face.u, triangle->face.v}};
}

static void draw_triangle(const Raster *raster, uint32_t cube, const Triangle *triangle)
{
    const Facet facet = facet_of_triangle(triangle);
    const int steps = (int)clamped(ceilf(longer_edge(&facet)), 1, MOST_STEPS);
    for (int row = 0; row < steps; row++) {
        for (int column = 0; row + column < steps; column++) {
            const float across = share_at(column, steps);
            const float down = share_at(row, steps);
            plot(raster, cube, point_on(&facet, across, down),
                 triangle_texel(triangle, across, down));
        }
    }
}

/* A mesh is seen edge on if all of its triangles together are no thicker than a sample. */
static bool mesh_is_edge_on(const Raster *raster, const ProjectedCube *cube)
{
    const Point diagonal = difference(in_samples(raster, cube->corners[CORNER_COUNT - 1]),
                                      in_samples(raster, cube->corners[0]));
    float area = 0;
    Triangle triangle;
    for (TriangleWalk walk = {0}; next_triangle(raster, cube, &walk, &triangle);) {
        area += fabsf(signed_area(&triangle.face)) / 2;
        if (area > seen_length(diagonal))
            return false;
    }
    return true;
}

static void draw_mesh_if_edge_on(const Raster *raster, uint32_t index)
{
    const ProjectedCube *cube = &raster->cubes.items[index];
    if (!mesh_is_edge_on(raster, cube))
        return;
    Triangle triangle;
    for (TriangleWalk walk = {0}; next_triangle(raster, cube, &walk, &triangle);)
        draw_triangle(raster, index, &triangle);
}

void raster_add_edge_on_cubes(const Raster *raster)
{
    if (!raster->skin.texture)
        return;
    for (uint32_t cube = 0; cube < raster->cubes.count; cube++) {
        const Cube *shape = raster->cubes.items[cube].shape;
        if (shape->mesh)
            draw_mesh_if_edge_on(raster, cube);
        else if (shape->has_uv)
            draw_if_edge_on(raster, cube);
    }
}
