/* Draws a crowded rig in ASCII. Its cubes are too small for an outline each, so the lines go round
 * the figure, round the selection, and where one bone stands well in front of another.
 *
 * A contour runs between samples, in steps across and down. Each cell collects the steps that fall
 * in it, and if they are enough it gets the glyph that follows them best. The other cells get a
 * quiet fill. */
#include "contour.h"
#include "picture.h"
#include "styles.h"
#include "tint.h"

#include <math.h>
#include <stdlib.h>

/* The samples are square, since a cell is twice as high as it is wide. */
enum { ACROSS = 4, DOWN = 8 };
/* An underscore lies at the very bottom of its cell, so it also stands for a level contour that is
 * up to this many samples below the cell. */
enum { UNDERSCORE_REACH = 1 };

/* A rig is crowded if it has more than a few cubes, and most have no face of this many cells. */
static const double CROWDED_CELLS = 12;
enum { FEW_CUBES = 16 };
/* A step in depth gets a line if it is at least as deep as this many columns are wide. */
static const float STEP_COLUMNS = 2.5F;

/* The steps of contour in one cell. Places are in samples, from the cell's top left corner. */
typedef struct {
    int upright, level; /* how many steps run down, and how many across */
    float x_sum, y_sum, xy_sum;
    const Sample *owner; /* the nearest of the samples whose edge it is */
    Tint tint;
} Stroke;

typedef struct {
    Stroke strokes[CONTOUR_COUNT];
} CellStrokes;

typedef struct {
    Raster raster;
    Picture picture;
    CellStrokes *cells;
    float least_step; /* in the rig's pixels */
    float usual_tone;
} Tracing;

static double largest_face_area(const Cube *cube)
{
    const double *size = cube->size.axis;
    return fmax(fabs(size[0] * size[1]), fmax(fabs(size[1] * size[2]), fabs(size[0] * size[2])));
}

/* This goes by the cubes' sizes and not by the pose, so that the look is the same all through a
 * clip. */
bool render_is_crowded(const Rig *rig, const Camera *camera)
{
    const double cells_a_square_pixel = (double)(camera->x_scale * camera->y_scale);
    size_t small = 0;
    size_t count = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        if (bone->never_render)
            continue;
        count += bone->cube_count;
        for (size_t j = 0; j < bone->cube_count; j++)
            if (largest_face_area(&bone->cubes[j]) * cells_a_square_pixel < CROWDED_CELLS)
                small++;
    }
    return count > FEW_CUBES && small * 2 > count;
}

/* Adds the step on the left side of a sample if `upright` is set, and else the one on its top. */
static void trace_step(const Tracing *tracing, int x, int y, bool upright)
{
    const Raster *raster = &tracing->raster;
    const Sample *sample = raster_at(raster, x, y);
    const Sample *before = upright ? raster_at(raster, x - 1, y) : raster_at(raster, x, y - 1);
    const Contour contour = contour_between(raster, before, sample, tracing->least_step);
    if (contour.kind == CONTOUR_NONE)
        return;
    /* A step on the border of two cells goes to the one that has its owner. */
    const int column = (upright && contour.owner == before ? x - 1 : x) / ACROSS;
    const int row = (upright ? y : y - 1 - UNDERSCORE_REACH) / DOWN;
    Stroke *stroke = &tracing->cells[row * tracing->picture.width + column].strokes[contour.kind];
    const float across = (float)(x - column * ACROSS) + (upright ? 0 : 0.5F);
    const float down = (float)(y - row * DOWN) + (upright ? 0.5F : 0);
    if (upright)
        stroke->upright++;
    else
        stroke->level++;
    stroke->x_sum += across;
    stroke->y_sum += down;
    stroke->xy_sum += across * down;
    if (!stroke->owner || contour.owner->depth < stroke->owner->depth)
        stroke->owner = contour.owner;
    tint_add(&stroke->tint, contour.owner);
}

/* The picture's border is no contour, since the figure goes on beyond it. */
static void trace_contours(const Tracing *tracing)
{
    for (int y = 0; y < tracing->raster.height; y++) {
        for (int x = 0; x < tracing->raster.width; x++) {
            if (x > 0)
                trace_step(tracing, x, y, true);
            if (y > 0)
                trace_step(tracing, x, y, false);
        }
    }
}

/* In cells, whether it runs across or down. */
static float stroke_length(const Stroke *stroke)
{
    return hypotf((float)stroke->level / ACROSS, (float)stroke->upright / DOWN);
}

static void merge_stroke(Stroke *stroke, const Stroke *more)
{
    stroke->upright += more->upright;
    stroke->level += more->level;
    stroke->x_sum += more->x_sum;
    stroke->y_sum += more->y_sum;
    stroke->xy_sum += more->xy_sum;
    if (!stroke->owner) {
        stroke->owner = more->owner;
        stroke->tint = more->tint;
    }
}

static char level_glyph(float height)
{
    if (height < 0.4F)
        return '"';
    return height < 0.72F ? '-' : '_';
}

static char stroke_glyph(const Stroke *stroke)
{
    const float count = (float)(stroke->upright + stroke->level);
    const float x = stroke->x_sum / count;
    const float y = stroke->y_sum / count;
    /* This is positive if the stroke falls to the right, and near 0 if it has no one slope. */
    const float lean = stroke->xy_sum / count - x * y;
    const bool leans = fabsf(lean) > 0.45F;
    const float rise = (float)stroke->upright / count;
    const bool is_short = stroke->upright < DOWN / 2;
    if (rise < 0.34F)
        return level_glyph(y / DOWN);
    if (is_short || (!leans && stroke->upright <= DOWN / 2))
        return y < DOWN / 2.0F ? '\'' : '.';
    if (leans && rise < 0.85F)
        return lean > 0 ? '\\' : '/';
    if (rise > 0.55F)
        return '|';
    return level_glyph(y / DOWN);
}

/* Returns the most needed contour that crosses enough of the cell. Its owner is NULL if none does.
 */
static Stroke chosen_stroke(const CellStrokes *cell)
{
    static const float LEAST_LENGTHS[CONTOUR_COUNT] = {
        [CONTOUR_STEP] = 0.8F, [CONTOUR_SILHOUETTE] = 0.55F, [CONTOUR_SELECTION] = 0.55F};
    for (ContourKind kind = CONTOUR_SELECTION; kind > CONTOUR_NONE; kind--)
        if (stroke_length(&cell->strokes[kind]) >= LEAST_LENGTHS[kind])
            return cell->strokes[kind];
    /* The figure's outline may be part selection and part silhouette. */
    Stroke both = cell->strokes[CONTOUR_SELECTION];
    merge_stroke(&both, &cell->strokes[CONTOUR_SILHOUETTE]);
    if (stroke_length(&both) >= LEAST_LENGTHS[CONTOUR_SILHOUETTE])
        return both;
    return (Stroke){0};
}

/* What a cell's samples show. */
typedef struct {
    int covered, selected;
    const Sample *sample; /* the nearest to the eye */
    Tint tint;
} Interior;

static Interior interior_of(const Raster *raster, int column, int row)
{
    Interior interior = {0};
    for (int y = row * DOWN; y < (row + 1) * DOWN; y++) {
        for (int x = column * ACROSS; x < (column + 1) * ACROSS; x++) {
            const Sample *sample = raster_at(raster, x, y);
            if (!sample)
                continue;
            interior.covered++;
            if (raster->focus[raster_bone(raster, sample)] == FOCUS_SELECTED)
                interior.selected++;
            if (!interior.sample || sample->depth < interior.sample->depth)
                interior.sample = sample;
            tint_add(&interior.tint, sample);
        }
    }
    return interior;
}

static float tone_of(Tint tint)
{
    const Colour colour = tint_average(tint);
    return (0.3F * (float)colour.red + 0.6F * (float)colour.green + 0.1F * (float)colour.blue);
}

static char fill_glyph(const Tracing *tracing, const Interior *interior, Ink ink)
{
    if (ink == INK_SELECTED)
        return '%';
    if (interior->tint.count == 0)
        return ':';
    const float tone = tone_of(interior->tint) / tracing->usual_tone;
    if (tone < 0.7F)
        return '.';
    return tone > 1.3F ? '#' : ':';
}

static void draw_cell(const Tracing *tracing, int column, int row, Colour *previous)
{
    const Raster *raster = &tracing->raster;
    const int at = row * tracing->picture.width + column;
    const Stroke stroke = chosen_stroke(&tracing->cells[at]);
    const Interior interior = interior_of(raster, column, row);
    PictureCell *cell = &tracing->picture.cells[at];
    if (interior.selected * 3 >= ACROSS * DOWN * 2) {
        *cell = (PictureCell){.glyph = '@', .ink = INK_SELECTED};
    } else if (stroke.owner) {
        cell->glyph = (unsigned char)stroke_glyph(&stroke);
        cell->ink = raster_ink(raster, raster_bone(raster, stroke.owner));
        tint_cell(cell, stroke.tint, raster->paint, previous);
    } else if (interior.covered * 2 >= ACROSS * DOWN) {
        cell->ink = raster_ink(raster, raster_bone(raster, interior.sample));
        cell->glyph = (unsigned char)fill_glyph(tracing, &interior, cell->ink);
        tint_cell(cell, interior.tint, raster->paint, previous);
    }
}

Picture render_crowded(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const size_t cells = (size_t)camera->width * (size_t)camera->height;
    Tracing tracing = {.raster = raster_draw(pose, camera, paint, (Grain){ACROSS, DOWN, 1, 1}),
                       .picture = picture_create(camera),
                       .cells = mem_alloc(cells, sizeof(CellStrokes)),
                       .least_step = STEP_COLUMNS / camera->x_scale};
    Tint all = {0};
    for (int i = 0; i < tracing.raster.width * tracing.raster.height; i++)
        if (tracing.raster.samples[i].depth < HUGE_VALF)
            tint_add(&all, &tracing.raster.samples[i]);
    tracing.usual_tone = tone_of(all) + 1;
    trace_contours(&tracing);
    for (int row = 0; row < camera->height; row++) {
        Colour previous = {0};
        for (int column = 0; column < camera->width; column++)
            draw_cell(&tracing, column, row, &previous);
    }
    picture_add_marks(&tracing.picture, &tracing.raster, PICTURE_ASCII);
    raster_free(&tracing.raster);
    free(tracing.cells);
    return tracing.picture;
}
