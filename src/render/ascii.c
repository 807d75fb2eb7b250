/* Draws a rig in ASCII as the outlines of its cubes, from 3x3 samples a cell. It shows no texture.
 *
 * A cube that is large on the screen gets a flat fill here and an outline from outline.c. Lines on
 * small cubes would be noise, so those are shaded instead, and only the figure's rim is drawn. */
#include "keybone/rig/mesh.h"
#include "sketch.h"
#include "styles.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_A_SIDE = 3, SAMPLES_A_CELL = SAMPLES_A_SIDE * SAMPLES_A_SIDE, MIDDLE_SAMPLE = 1 };

/* A cube gets an outline only if it shows in at least this many cells. */
static const float OUTLINE_CELLS = 2.5F;
/* A cell is darkened beside a bone that is this many pixels nearer, to set limb off from body. */
static const float SHADOW_DEPTH = 1.5F;

/* The glyphs of shaded cubes, from dark to light. */
static const char *const SHADES[] = {
    [INK_CENTRE] = "-=+*", [INK_LEFT] = "..::", [INK_RIGHT] = "%%##", [INK_SELECTED] = "@@@@"};
enum { LIGHTEST_SHADE = 3 };
/* The glyphs inside outlined cubes. */
static const char FILLS[] = {
    [INK_CENTRE] = ' ', [INK_LEFT] = '.', [INK_RIGHT] = '#', [INK_SELECTED] = '@'};

/* A summary of those samples of a cell that show a cube. */
typedef struct {
    int count;
    int x_sum, y_sum; /* of their offsets from the middle, so x_sum > 0 if they lie to the right */
    float brightness_sum;
    const Sample *nearest;
} Coverage;

static bool is_outlined(const ProjectedCube *cube)
{
    const Mesh *mesh = cube->shape->mesh;
    if (mesh && mesh->edge_count == 0)
        return false;
    return (float)cube->visible_samples >= OUTLINE_CELLS * SAMPLES_A_CELL;
}

/* A held tool's parts are too thin for a fill or an outline, so each is drawn as one line. */
static bool is_stick(const Sketch *sketch, const ProjectedCube *cube)
{
    return sketch->rig->bones[cube->bone].prop == PROP_HELD;
}

/* Finds the range of depths, and counts the samples that show each cube. */
static void survey_samples(Sketch *sketch)
{
    const Raster *raster = &sketch->raster;
    sketch->nearest = HUGE_VALF;
    sketch->furthest = -HUGE_VALF;
    for (int i = 0; i < raster->width * raster->height; i++) {
        if (raster->samples[i].depth < HUGE_VALF) {
            raster->cubes.items[raster->samples[i].cube].visible_samples++;
            sketch->nearest = lesser(sketch->nearest, raster->samples[i].depth);
            sketch->furthest = greater(sketch->furthest, raster->samples[i].depth);
        }
    }
}

static const Sample *middle_sample(const Sketch *sketch, int x, int y)
{
    return raster_at(&sketch->raster, x * SAMPLES_A_SIDE + MIDDLE_SAMPLE,
                     y * SAMPLES_A_SIDE + MIDDLE_SAMPLE);
}

/* Returns a value from 0 to 1. Nearness counts too, so that parallel faces can be told apart. */
static float brightness_of(const Sketch *sketch, const Sample *sample)
{
    const float depth_range = sketch->furthest - sketch->nearest + 1e-3F;
    return 0.6F * sample->light + 0.4F * (sketch->furthest - sample->depth) / depth_range;
}

static Coverage coverage_of(const Sketch *sketch, int x, int y)
{
    Coverage coverage = {0};
    for (int down = 0; down < SAMPLES_A_SIDE; down++) {
        for (int across = 0; across < SAMPLES_A_SIDE; across++) {
            const Sample *sample =
                raster_at(&sketch->raster, x * SAMPLES_A_SIDE + across, y * SAMPLES_A_SIDE + down);
            if (!sample)
                continue;
            if (!coverage.nearest || sample->depth < coverage.nearest->depth)
                coverage.nearest = sample;
            coverage.count++;
            coverage.x_sum += across - MIDDLE_SAMPLE;
            coverage.y_sum += down - MIDDLE_SAMPLE;
            coverage.brightness_sum += brightness_of(sketch, sample);
        }
    }
    return coverage;
}

/* Whether the cell to the left, to the right or above shows another bone that is well in front. */
static bool is_in_shadow(const Sketch *sketch, int x, int y, const Sample *sample)
{
    static const int NEIGHBOURS[][2] = {{-1, 0}, {1, 0}, {0, -1}};
    const Raster *raster = &sketch->raster;
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        const Sample *other = middle_sample(sketch, x + NEIGHBOURS[i][0], y + NEIGHBOURS[i][1]);
        if (other && raster_bone(raster, other) != raster_bone(raster, sample) &&
            other->depth < sample->depth - SHADOW_DEPTH)
            return true;
    }
    return false;
}

/* The usual brightnesses are spread over the four shades, and a shadow is two shades darker. */
static char shade_glyph(const Coverage *coverage, Ink ink, bool in_shadow)
{
    float shade = coverage->brightness_sum / (float)coverage->count * 6 - 1.4F;
    if (in_shadow)
        shade -= 2;
    return SHADES[ink][(int)clamped(shade, 0, LIGHTEST_SHADE)];
}

/* Picks the glyph of a partly covered cell, by where in the cell the covered samples lie. */
static char rim_glyph(const Coverage *coverage)
{
    const int sideways = abs(coverage->x_sum);
    const int vertical = abs(coverage->y_sum);
    const bool at_top_or_bottom = vertical > 0 && vertical >= 2 * sideways;
    const bool at_one_side = sideways >= 2 * vertical;
    const bool low = coverage->y_sum > 0;
    const bool right = coverage->x_sum > 0;
    if (at_one_side)
        return '|';
    if (coverage->count <= 2)
        return low ? '.' : '\'';
    if (at_top_or_bottom)
        return low ? '_' : '"';
    return right == low ? '/' : '\\';
}

/* The bones that the selection carries have its colour but their own fill, or a selected body would
 * make one blob of the whole figure. */
static Ink fill_ink(const Sketch *sketch, size_t bone)
{
    if (sketch->raster.focus[bone] == FOCUS_CARRIED)
        return ink_of_side(sketch->raster.paint->sides[bone]);
    return sketch_ink(sketch, bone);
}

static void fill_cell(const Sketch *sketch, int x, int y)
{
    const Coverage coverage = coverage_of(sketch, x, y);
    if (!coverage.nearest)
        return;
    const Sample *middle = middle_sample(sketch, x, y);
    const Sample *sample = middle ? middle : coverage.nearest;
    const ProjectedCube *cube = &sketch->raster.cubes.items[sample->cube];
    if (is_stick(sketch, cube))
        return;
    const Ink ink = sketch_ink(sketch, cube->bone);
    const Ink fill = fill_ink(sketch, cube->bone);
    const bool mostly_covered = coverage.count * 2 > SAMPLES_A_CELL;
    const bool evenly_covered = coverage.x_sum == 0 && coverage.y_sum == 0;
    PictureCell *cell = sketch_cell(sketch, x, y);
    if (is_outlined(cube)) {
        if (middle)
            *cell = ascii_cell(FILLS[fill], ink);
    } else if (mostly_covered || evenly_covered) {
        *cell = ascii_cell(shade_glyph(&coverage, fill, is_in_shadow(sketch, x, y, sample)), ink);
    } else if (coverage.count > 1) {
        *cell = ascii_cell(rim_glyph(&coverage), ink);
    }
}

static void draw_lines(const Sketch *sketch)
{
    const ProjectedCube *cubes = sketch->raster.cubes.items;
    const size_t count = sketch->raster.cubes.count;
    for (size_t i = 0; i < count; i++) {
        if (is_stick(sketch, &cubes[i]))
            sketch_draw_stick(sketch, i);
        else if (is_outlined(&cubes[i]))
            sketch_outline_cube(sketch, i);
    }
    for (size_t i = 0; i < count; i++)
        if (sketch->rig->bones[cubes[i].bone].has_face && is_outlined(&cubes[i]))
            sketch_draw_face(sketch, i);
}

Picture render_sketch(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const size_t cells = (size_t)camera->width * (size_t)camera->height;
    Sketch sketch = {
        .raster = raster_draw(pose, camera, paint, (Grain){SAMPLES_A_SIDE, SAMPLES_A_SIDE, 1, 1}),
        .picture = picture_create(camera),
        .rig = pose_rig(pose),
        .camera = camera,
        .has_line = mem_alloc(cells, sizeof(bool)),
    };
    survey_samples(&sketch);
    for (int y = 0; y < camera->height; y++)
        for (int x = 0; x < camera->width; x++)
            fill_cell(&sketch, x, y);
    draw_lines(&sketch);
    picture_add_marks(&sketch.picture, &sketch.raster, PICTURE_ASCII);
    raster_free(&sketch.raster);
    free(sketch.has_line);
    return sketch.picture;
}
