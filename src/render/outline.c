/* Draws the edges of a cube as ASCII lines. Each edge is walked one row or column at a time, and
 * the raster's depths say which of those steps are hidden. */
#include "sketch.h"

#include "keybone/rig/mesh.h"

#include <math.h>

/* A face narrower than this many cells has no room for both a line and a fill. */
static const float SLIVER_CELLS = 2.8F;
/* A line's slant is the columns it crosses in one row. From this slant on, it counts as shallow. */
static const float SHALLOW_SLANT = 2.2F;
/* A face that covers fewer cells than this is seen edge on. */
static const float LEAST_AREA = 0.01F;
/* Keeps a divisor from being 0. */
static const float TINY = 1e-6F;

/* A cube cannot hide an edge of a face that it shows, but one part of a mesh can hide another. On a
 * slanting face the sample beside an edge is a little nearer than the edge, which is allowed for.
 */
static bool may_hide_own_edge(const Sketch *sketch, const Sample *sample, Point at)
{
    const float row_height = 1 / sketch->camera->y_scale; /* in the rig's pixels */
    return sketch->raster.cubes.items[sample->cube].shape->mesh &&
           sample->depth < at.axis[2] - row_height;
}

/* A point on an edge is visible if a sample beside it shows its own cube, or none is nearer. */
static bool is_visible(const Sketch *sketch, size_t cube, Point at)
{
    /* A point exactly on a sample looks to both sides, so that left and right come out alike. */
    static const float SAMPLE_SLACK = 0.01F;
    static const float DEPTH_SLACK = 0.05F;
    const float column = raster_x(&sketch->raster, at.axis[0]);
    const float row = raster_y(&sketch->raster, at.axis[1]);
    const int left = (int)floorf(column - SAMPLE_SLACK);
    const int right = (int)ceilf(column + SAMPLE_SLACK);
    const int top = (int)floorf(row - SAMPLE_SLACK);
    const int bottom = (int)ceilf(row + SAMPLE_SLACK);
    bool hidden = false;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const Sample *sample = raster_at(&sketch->raster, x, y);
            if (!sample)
                continue;
            if (sample->cube == cube && !may_hide_own_edge(sketch, sample, at))
                return true;
            if (sample->depth < at.axis[2] - DEPTH_SLACK)
                hidden = true;
        }
    }
    return !hidden;
}

static bool lines_cross(uint32_t drawn, char added)
{
    return drawn == '+' || (drawn == '-' && added == '|') || (drawn == '|' && added == '-');
}

/* Where two lines share a cell, the selected bone keeps its ink. */
static void put_line(const Sketch *sketch, int x, int y, char glyph, Ink ink)
{
    PictureCell *cell = sketch_cell(sketch, x, y);
    if (!cell)
        return;
    bool *has_line = &sketch->has_line[cell - sketch->picture.cells];
    if (*has_line && lines_cross(cell->glyph, glyph))
        glyph = '+';
    if (*has_line && cell->ink == INK_SELECTED)
        ink = INK_SELECTED;
    *cell = ascii_cell(glyph, ink);
    *has_line = true;
}

/* A steep line is a bar in the rows where it stays within one column, and slants in the others.
 * `column_offset` is how far it passes from the middle of the cell. */
static char steep_glyph(float slant, bool falls_to_the_right, float column_offset)
{
    const bool upright = slant < 0.05F;
    const bool stays_in_column = slant < 0.8F && fabsf(column_offset) + slant / 2 < 0.501F;
    if (upright || stays_in_column)
        return '|';
    return falls_to_the_right ? '\\' : '/';
}

/* A shallow line climbs through the three heights that a cell can show, unless it is nearly level.
 * `row_offset` is how far it passes below the middle of the cell. */
static char shallow_glyph(float down, float row_offset)
{
    if (fabsf(down) < 0.75F)
        return '-';
    if (row_offset < -0.25F)
        return '\'';
    if (row_offset > 0.25F)
        return '_';
    return '-';
}

/* `across` and `down` are the extent of the whole line, in cells. */
static char line_glyph(float across, float down, float column_offset, float row_offset)
{
    const float slant = fabsf(across) / (fabsf(down) + TINY);
    if (slant < SHALLOW_SLANT)
        return steep_glyph(slant, (across > 0) == (down > 0), column_offset);
    return shallow_glyph(down, row_offset);
}

/* Walks a steep edge row by row, and a shallow one column by column. */
static void draw_edge(const Sketch *sketch, size_t cube, Point from, Point to)
{
    static const float SHORTEST_EDGE_CELLS = 0.4F;
    const Camera *camera = sketch->camera;
    const float origin[2] = {camera->x_origin, camera->y_origin};
    const int size[2] = {camera->width, camera->height};
    const float across = to.axis[0] - from.axis[0];
    const float down = to.axis[1] - from.axis[1];
    const bool steep = fabsf(across) < SHALLOW_SLANT * fabsf(down);
    const size_t axis = steep ? 1 : 0;
    const float start = from.axis[axis];
    const float end = to.axis[axis];
    if (fabsf(end - start) < SHORTEST_EDGE_CELLS)
        return;
    /* The walk is clipped to one cell beyond the picture. */
    const int first = nearest_cell(greater(lesser(start, end), -1), origin[axis]);
    const int last = nearest_cell(lesser(greater(start, end), (float)size[axis]), origin[axis]);
    const Ink ink = sketch_ink(sketch, sketch->raster.cubes.items[cube].bone);
    for (int step = first; step <= last; step++) {
        const float share = clamped(((float)step - start) / (end - start), 0, 1);
        const Point at = {{from.axis[0] + across * share, from.axis[1] + down * share,
                           from.axis[2] + (to.axis[2] - from.axis[2]) * share}};
        if (!is_visible(sketch, cube, at))
            continue;
        const int x = nearest_cell(at.axis[0], origin[0]);
        const int y = nearest_cell(at.axis[1], origin[1]);
        const char glyph = line_glyph(across, down, at.axis[0] - (float)x, at.axis[1] - (float)y);
        put_line(sketch, x, y, glyph, ink);
    }
}

static float distance_to_line(Point point, Point from, Point to)
{
    const float across = to.axis[0] - from.axis[0];
    const float down = to.axis[1] - from.axis[1];
    return fabsf(across * (point.axis[1] - from.axis[1]) - down * (point.axis[0] - from.axis[0])) /
           (hypotf(across, down) + TINY);
}

static bool face_has_corner(size_t face, unsigned corner)
{
    for (size_t i = 0; i < FACE_CORNERS; i++)
        if (FACE_RING[face][i] == corner)
            return true;
    return false;
}

/* Returns how many cells a face reaches from its edge between two corners. */
static float face_breadth(const ProjectedCube *cube, size_t face, unsigned from, unsigned to)
{
    const Point *corners = cube->corners;
    float breadth = 0;
    for (size_t i = 0; i < FACE_CORNERS; i++)
        breadth = greater(
            breadth, distance_to_line(corners[FACE_RING[face][i]], corners[from], corners[to]));
    return breadth;
}

/* An edge of just one shown face is part of the cube's rim, and is always drawn. An edge between
 * two is left out if either is a sliver, because it would look like a doubled rim. */
static bool is_worth_drawing(const ProjectedCube *cube, unsigned from, unsigned to)
{
    int faces = 0;
    bool has_sliver = false;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const bool shown = cube->faces_shown & (1U << face);
        if (!shown || !face_has_corner(face, from) || !face_has_corner(face, to))
            continue;
        faces++;
        if (face_breadth(cube, face, from, to) < SLIVER_CELLS)
            has_sliver = true;
    }
    return faces == 1 || (faces == 2 && !has_sliver);
}

/* How a face of a mesh lies in the picture. */
typedef struct {
    bool faces_eye;
    float breadth; /* how many cells it reaches from an edge */
} Slope;

static Slope slope_of(const ProjectedCube *cube, const MeshFace *face, Point from, Point to)
{
    Slope slope = {0};
    float area = 0; /* twice over, and negative if the corners run anticlockwise */
    Point last =
        cube_point(cube->shape, cube->corners, face->corners[face->corner_count - 1].vertex);
    for (size_t k = 0; k < face->corner_count; k++) {
        const Point next = cube_point(cube->shape, cube->corners, face->corners[k].vertex);
        area += (last.axis[0] - next.axis[0]) * (last.axis[1] + next.axis[1]);
        slope.breadth = greater(slope.breadth, distance_to_line(next, from, to));
        last = next;
    }
    slope.faces_eye = area < -LEAST_AREA;
    return slope;
}

/* A mesh shows its rim, which is where its surface ends or turns away, and its creases. */
static void outline_mesh(const Sketch *sketch, size_t index)
{
    const ProjectedCube *cube = &sketch->raster.cubes.items[index];
    const Mesh *mesh = cube->shape->mesh;
    for (const MeshEdge *edge = mesh->edges; edge < mesh->edges + mesh->edge_count; edge++) {
        const Point from = cube_point(cube->shape, cube->corners, edge->from);
        const Point to = cube_point(cube->shape, cube->corners, edge->to);
        const Slope one = slope_of(cube, &mesh->faces[edge->faces[0]], from, to);
        const Slope other = slope_of(cube, &mesh->faces[edge->faces[1]], from, to);
        const bool is_rim = edge->faces[0] == edge->faces[1] || one.faces_eye != other.faces_eye;
        const bool has_room = lesser(one.breadth, other.breadth) >= SLIVER_CELLS;
        if (is_rim || (edge->is_crease && has_room))
            draw_edge(sketch, index, from, to);
    }
}

/* A corner's number has a bit for each axis, so an edge joins two that differ in one bit. */
void sketch_outline_cube(const Sketch *sketch, size_t index)
{
    const ProjectedCube *cube = &sketch->raster.cubes.items[index];
    if (cube->shape->mesh) {
        outline_mesh(sketch, index);
        return;
    }
    for (unsigned bit = 1; bit < CORNER_COUNT; bit <<= 1) {
        for (unsigned from = 0; from < CORNER_COUNT; from++) {
            const unsigned to = from | bit;
            if (from != to && is_worth_drawing(cube, from, to))
                draw_edge(sketch, index, cube->corners[from], cube->corners[to]);
        }
    }
}

/* The length of the edge from the first corner along one of the cube's axes, in the rig's pixels.
 */
static float edge_length(const Camera *camera, const ProjectedCube *cube, unsigned bit)
{
    const float *from = cube->corners[0].axis;
    const float *to = cube->corners[bit].axis;
    return hypotf(hypotf((to[0] - from[0]) / camera->x_scale, (to[1] - from[1]) / camera->y_scale),
                  to[2] - from[2]);
}

static Point halfway(Point a, Point b)
{
    return (Point){
        {(a.axis[0] + b.axis[0]) / 2, (a.axis[1] + b.axis[1]) / 2, (a.axis[2] + b.axis[2]) / 2}};
}

void sketch_draw_stick(const Sketch *sketch, size_t index)
{
    enum { LAST_CORNER = CORNER_COUNT - 1 };
    const ProjectedCube *cube = &sketch->raster.cubes.items[index];
    unsigned longest = 1;
    for (unsigned bit = 2; bit < CORNER_COUNT; bit <<= 1)
        if (edge_length(sketch->camera, cube, bit) > edge_length(sketch->camera, cube, longest))
            longest = bit;
    /* The line joins the middles of the two end faces. */
    const Point *corners = cube->corners;
    draw_edge(sketch, index, halfway(corners[0], corners[LAST_CORNER ^ longest]),
              halfway(corners[longest], corners[LAST_CORNER]));
}
