/* Turns the raster into characters. Cubes that are large on the screen are drawn as outlines with
 * a flat fill. Where cubes are too small for that, lines would be noise, so they are shaded and
 * only the figure's rim is drawn. */
#include "raster.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 3, SAMPLES_A_CELL = SAMPLES * SAMPLES };

/* The cells that a cube must show to get an outline. */
static const float OUTLINE_CELLS = 2.5F;
/* A rig is crowded if it has many cubes, and most have no face of this many cells. */
static const double CROWDED_CELLS = 12;
enum { FEW_CUBES = 16 };
/* A cell is shaded darker beside one that is this many pixels nearer, which parts limb from body.
 */
static const float SHADOW_DEPTH = 1.5F;

/* A face narrower than this has no room for a line and a fill of its own. */
static const float SLIVER_CELLS = 2.8F;
/* Columns a row, from which a line is drawn column by column. */
static const float SHALLOW_SLANT = 2.2F;

/* From dark to light. */
static const char *const SHADES[] = {
    [INK_CENTRE] = "-=+*", [INK_LEFT] = "..::", [INK_RIGHT] = "%%##", [INK_SELECTED] = "@@@@"};
static const char FILLS[] = {
    [INK_CENTRE] = ' ', [INK_LEFT] = '.', [INK_RIGHT] = '#', [INK_SELECTED] = '@'};

typedef struct {
    Raster raster;
    Picture picture;
    const Camera *camera;
    const Side *sides;
    size_t selected;
    bool crowded;
    float nearest, furthest;
    bool *lined; /* for each cell */
} Sketch;

Side *render_find_sides(const Rig *rig)
{
    Side *sides = mem_alloc(rig->bone_count, sizeof *sides);
    Pairing *pairing = pairing_create(&(PairingRules){.rig = rig}, NULL);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        sides[i] = bone_name_side(bone->name);
        if (sides[i] == SIDE_NONE && bone->parent != NOT_FOUND)
            sides[i] = sides[bone->parent];
        if (sides[i] == SIDE_NONE && pairing_partner(pairing, bone->name) != bone->name)
            sides[i] = bone->pivot.axis[0] > 0 ? SIDE_LEFT : SIDE_RIGHT;
    }
    pairing_free(pairing);
    return sides;
}

static Ink ink_of(const Sketch *sketch, size_t bone)
{
    return ink_of_bone(sketch->sides, sketch->selected, bone);
}

static PictureCell inked(char glyph, Ink ink)
{
    return (PictureCell){.glyph = (unsigned char)glyph, .ink = ink};
}

static PictureCell *cell_at(const Sketch *sketch, int x, int y)
{
    const Picture *picture = &sketch->picture;
    return x < 0 || y < 0 || x >= picture->width || y >= picture->height
               ? NULL
               : &picture->cells[y * picture->width + x];
}

/* Halves round away from the origin, which keeps left and right alike. */
static int nearest_cell(float coordinate, float origin)
{
    return (int)(origin + roundf((coordinate - origin) * 1.0001F));
}

static bool is_outlined(const Sketch *sketch, const ProjectedCube *cube)
{
    return !sketch->crowded && (float)cube->samples_won >= OUTLINE_CELLS * SAMPLES_A_CELL;
}

/* By the cubes' sizes, not by the pose, so that the look does not change during a clip. */
static bool is_crowded(const Pose *pose, const Camera *camera)
{
    const Rig *rig = pose_rig(pose);
    size_t small = 0;
    size_t count = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        for (size_t j = 0; j < rig->bones[i].cube_count && !rig->bones[i].never_render;
             j++, count++) {
            const double *size = rig->bones[i].cubes[j].size.axis;
            const double face = fmax(fabs(size[0] * size[1]),
                                     fmax(fabs(size[1] * size[2]), fabs(size[0] * size[2])));
            small += face * (double)(camera->x_scale * camera->y_scale) < CROWDED_CELLS ? 1 : 0;
        }
    }
    return count > FEW_CUBES && small * 2 > count;
}

static void find_depth_range(Sketch *sketch)
{
    const Raster *raster = &sketch->raster;
    sketch->nearest = HUGE_VALF;
    sketch->furthest = -HUGE_VALF;
    for (int i = 0; i < raster->width * raster->height; i++) {
        if (raster->samples[i].depth < HUGE_VALF) {
            sketch->nearest = lesser(sketch->nearest, raster->samples[i].depth);
            sketch->furthest = greater(sketch->furthest, raster->samples[i].depth);
        }
    }
}

static bool is_in_shadow(const Sketch *sketch, int x, int y, const Sample *sample)
{
    static const int around[][2] = {{-1, 0}, {1, 0}, {0, -1}};
    const ProjectedCube *cubes = sketch->raster.cubes.items;
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const Sample *other = raster_at(&sketch->raster, (x + around[i][0]) * SAMPLES + 1,
                                        (y + around[i][1]) * SAMPLES + 1);
        if (other && cubes[other->cube].bone != cubes[sample->cube].bone &&
            other->depth < sample->depth - SHADOW_DEPTH)
            return true;
    }
    return false;
}

/* A partly covered cell, by where its covered samples lie. */
static char rim_glyph(int covered, int x_sum, int y_sum)
{
    if (abs(y_sum) >= 2 * abs(x_sum) && y_sum != 0)
        return (char)(y_sum > 0 ? (covered > 2 ? '_' : '.') : (covered > 2 ? '"' : '\''));
    if (abs(x_sum) >= 2 * abs(y_sum))
        return '|';
    if (covered <= 2)
        return y_sum > 0 ? '.' : '\'';
    return (x_sum > 0) == (y_sum > 0) ? '/' : '\\';
}

static void fill_cell(const Sketch *sketch, int x, int y)
{
    const Sample *front = NULL;
    int covered = 0;
    int x_sum = 0;
    int y_sum = 0;
    float light = 0;
    for (int i = 0; i < SAMPLES_A_CELL; i++) {
        const Sample *sample =
            raster_at(&sketch->raster, x * SAMPLES + i % SAMPLES, y * SAMPLES + i / SAMPLES);
        if (!sample)
            continue;
        front = !front || sample->depth < front->depth ? sample : front;
        covered++;
        x_sum += i % SAMPLES - 1;
        y_sum += i / SAMPLES - 1;
        light += 0.6F * sample->light + 0.4F * (sketch->furthest - sample->depth) /
                                            (sketch->furthest - sketch->nearest + 1e-3F);
    }
    const Sample *middle = raster_at(&sketch->raster, x * SAMPLES + 1, y * SAMPLES + 1);
    if (!front)
        return;
    const ProjectedCube *cube = &sketch->raster.cubes.items[(middle ? middle : front)->cube];
    const Ink ink = ink_of(sketch, cube->bone);
    if (is_outlined(sketch, cube)) {
        if (middle)
            *cell_at(sketch, x, y) = inked(FILLS[ink], ink);
    } else if (covered * 2 > SAMPLES_A_CELL || (x_sum == 0 && y_sum == 0)) {
        const float level = light / (float)covered * 6 - 1.4F -
                            (is_in_shadow(sketch, x, y, middle ? middle : front) ? 2.0F : 0.0F);
        *cell_at(sketch, x, y) = inked(SHADES[ink][(int)lesser(greater(level, 0), 3)], ink);
    } else if (covered > 1) {
        *cell_at(sketch, x, y) = inked(rim_glyph(covered, x_sum, y_sum), ink);
    }
}

/* A point on a cube's edge shows if the cube itself, or nothing nearer, is at a sample beside it.
 */
static bool edge_shows(const Sketch *sketch, size_t cube, Point at)
{
    /* A point right on a sample looks to both sides of it, so that left and right come out alike.
     */
    static const float slack = 0.01F;
    const float column = raster_x(&sketch->raster, at.axis[0]);
    const float row = raster_y(&sketch->raster, at.axis[1]);
    bool hidden = false;
    for (int y = (int)floorf(row - slack); y <= (int)ceilf(row + slack); y++) {
        for (int x = (int)floorf(column - slack); x <= (int)ceilf(column + slack); x++) {
            const Sample *sample = raster_at(&sketch->raster, x, y);
            if (sample && sample->cube == cube)
                return true;
            hidden = hidden || (sample && sample->depth < at.axis[2] - 0.05F);
        }
    }
    return !hidden;
}

static void put_line(const Sketch *sketch, int x, int y, char glyph, Ink ink)
{
    PictureCell *cell = cell_at(sketch, x, y);
    if (!cell)
        return;
    bool *lined = &sketch->lined[cell - sketch->picture.cells];
    const bool crossing = *lined && (cell->glyph == '+' || (cell->glyph == '-' && glyph == '|') ||
                                     (cell->glyph == '|' && glyph == '-'));
    *cell = inked((char)(crossing ? '+' : glyph),
                  *lined && cell->ink == INK_SELECTED ? INK_SELECTED : ink);
    *lined = true;
}

/* A steep line slants only in the rows where it changes column, and a shallow one climbs through
 * the heights that a cell can show. The offsets are the line's from the middle of the cell. */
static char line_glyph(float across, float down, float column_offset, float row_offset)
{
    const float slant = fabsf(across) / (fabsf(down) + 1e-6F);
    if (slant < SHALLOW_SLANT)
        return (char)(slant < 0.8F && fabsf(column_offset) + slant / 2 <
                                          0.501F + (slant < 0.05F ? 1.0F : 0.0F)
                          ? '|'
                      : (across > 0) == (down > 0) ? '\\'
                                                   : '/');
    if (fabsf(down) < 0.75F)
        return '-';
    return (char)(row_offset < -0.25F ? '\'' : row_offset > 0.25F ? '_' : '-');
}

static void draw_edge(const Sketch *sketch, size_t cube, Point from, Point to)
{
    const Camera *camera = sketch->camera;
    const float origin[2] = {camera->x_origin, camera->y_origin};
    const float across = to.axis[0] - from.axis[0];
    const float down = to.axis[1] - from.axis[1];
    const bool steep = fabsf(across) < SHALLOW_SLANT * fabsf(down);
    const size_t along = steep;
    const float extent = to.axis[along] - from.axis[along];
    if (fabsf(extent) < 0.4F)
        return;
    const int first =
        nearest_cell(greater(lesser(from.axis[along], to.axis[along]), -1), origin[along]);
    const int last = nearest_cell(lesser(greater(from.axis[along], to.axis[along]),
                                         (float)(along ? camera->height : camera->width)),
                                  origin[along]);
    for (int step = first; step <= last; step++) {
        const float u = lesser(greater(((float)step - from.axis[along]) / extent, 0), 1);
        const Point at = {{from.axis[0] + across * u, from.axis[1] + down * u,
                           from.axis[2] + (to.axis[2] - from.axis[2]) * u}};
        const int x = nearest_cell(at.axis[0], origin[0]);
        const int y = nearest_cell(at.axis[1], origin[1]);
        if (edge_shows(sketch, cube, at))
            put_line(sketch, x, y,
                     line_glyph(across, down, at.axis[0] - (float)x, at.axis[1] - (float)y),
                     ink_of(sketch, sketch->raster.cubes.items[cube].bone));
    }
}

static float distance_to_line(Point point, Point from, Point to)
{
    const float across = to.axis[0] - from.axis[0];
    const float down = to.axis[1] - from.axis[1];
    return fabsf(across * (point.axis[1] - from.axis[1]) - down * (point.axis[0] - from.axis[0])) /
           (hypotf(across, down) + 1e-6F);
}

/* An edge between two shown faces is left out if either is a sliver, where it would double the rim.
 */
static bool is_worth_drawing(const ProjectedCube *cube, unsigned first, unsigned second)
{
    int faces = 0;
    bool sliver = false;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        int shared = 0;
        float breadth = 0;
        for (size_t i = 0; cube->faces_shown >> face & 1 && i < FACE_CORNERS; i++) {
            const unsigned corner = FACE_RING[face][i];
            shared += corner == first || corner == second ? 1 : 0;
            breadth = greater(breadth, distance_to_line(cube->corners[corner], cube->corners[first],
                                                        cube->corners[second]));
        }
        faces += shared == 2 ? 1 : 0;
        sliver = sliver || (shared == 2 && breadth < SLIVER_CELLS);
    }
    return faces == 1 || (faces == 2 && !sliver);
}

static void draw_outline(const Sketch *sketch, size_t index)
{
    const ProjectedCube *cube = &sketch->raster.cubes.items[index];
    for (unsigned bit = 1; bit < CORNER_COUNT; bit <<= 1)
        for (unsigned corner = 0; corner < CORNER_COUNT; corner++)
            if (!(corner & bit) && is_worth_drawing(cube, corner, corner | bit))
                draw_edge(sketch, index, cube->corners[corner], cube->corners[corner | bit]);
}

static void mark(const Sketch *sketch, Point point, PictureCell what)
{
    const Point at = camera_project(sketch->camera, point);
    if (!(fabsf(at.axis[0]) < 1e6F && fabsf(at.axis[1]) < 1e6F))
        return;
    PictureCell *cell = cell_at(sketch, nearest_cell(at.axis[0], sketch->camera->x_origin),
                                nearest_cell(at.axis[1], sketch->camera->y_origin));
    if (cell)
        *cell = what;
}

static void draw_ground(const Sketch *sketch)
{
    const Camera *camera = sketch->camera;
    for (int x = 0; !camera->tilted && camera->view != VIEW_TOP && fabsf(camera->y_origin) < 1e6F &&
                    x < camera->width;
         x++) {
        PictureCell *cell = cell_at(sketch, x, (int)camera->y_origin);
        if (cell && cell->ink == INK_NONE)
            *cell = inked('~', INK_GROUND);
    }
}

Picture render_ascii(const Pose *pose, const Camera *camera, const Side *sides, size_t selected)
{
    const Rig *rig = pose_rig(pose);
    const size_t cells = (size_t)camera->width * (size_t)camera->height;
    Sketch sketch = {
        .raster = raster_draw(pose, camera, NULL, SAMPLES, SAMPLES),
        .picture = picture_create(camera),
        .camera = camera,
        .sides = sides,
        .selected = selected,
        .crowded = is_crowded(pose, camera),
        .lined = mem_alloc(cells, sizeof(bool)),
    };
    find_depth_range(&sketch);
    for (int y = 0; y < camera->height; y++)
        for (int x = 0; x < camera->width; x++)
            fill_cell(&sketch, x, y);
    for (size_t i = 0; i < sketch.raster.cubes.count; i++)
        if (is_outlined(&sketch, &sketch.raster.cubes.items[i]))
            draw_outline(&sketch, i);
    draw_ground(&sketch);
    for (size_t i = 0; rig->cube_count == 0 && i < rig->bone_count; i++)
        mark(&sketch, pose_pivot(pose, i), inked('o', ink_of(&sketch, i)));
    if (selected != NOT_FOUND)
        mark(&sketch, pose_pivot(pose, selected), inked('O', INK_PIVOT));
    raster_free(&sketch.raster);
    free(sketch.lined);
    return sketch.picture;
}
