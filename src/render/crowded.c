/* Draws a crowded rig in ASCII. Its cubes are too small for an outline each, so the lines go round
 * the figure, round the selection, and where one bone stands well in front of another.
 *
 * A contour runs between samples, in steps across and down. Each cell collects the steps that fall
 * in it, and if they are enough it gets the glyph that follows them best. The other cells get a
 * fill, in one of three tones. */
#include "contour.h"
#include "picture.h"
#include "styles.h"
#include "tint.h"

#include <math.h>
#include <stdlib.h>

/* The samples are square, since a cell is twice as high as it is wide. */
enum { ACROSS = 3, DOWN = 6, SAMPLES_A_CELL = ACROSS * DOWN };
enum { FOCUS_COUNT = FOCUS_DIMMED + 1 };
/* An underscore lies at the very bottom of its cell, so it also stands for a level contour that is
 * up to this many samples below the cell. */
enum { UNDERSCORE_REACH = 1 };

/* A rig is crowded if it has more than a few cubes, and most have no face of this many cells. */
static const double CROWDED_CELLS = 12;
enum { FEW_CUBES = 16 };
/* A step in depth gets a line if it is at least as deep as this many columns are wide. */
static const float STEP_COLUMNS = 2.5F;

/* A cell is dark or light if its brightness differs from the usual by more than this share. */
static const float TONE_MARGIN = 0.25F;

typedef enum { TONE_DARK, TONE_USUAL, TONE_LIGHT } Tone;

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
    float usual_brightness;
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
        if (bone->never_render || bone->prop != PROP_NONE)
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
    if (!contour.owner)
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

/* This is true of nearly all neighbours, and is much quicker to tell than a contour. */
static bool show_the_same(const Sample *a, const Sample *b)
{
    return a->cube == b->cube && (a->depth == HUGE_VALF) == (b->depth == HUGE_VALF);
}

/* The picture's border is no contour, since the figure goes on beyond it. */
static void trace_contours(const Tracing *tracing)
{
    const Raster *raster = &tracing->raster;
    for (int y = 0; y < raster->height; y++) {
        const Sample *row = raster_sample(raster, 0, y);
        for (int x = 0; x < raster->width; x++) {
            if (x > 0 && !show_the_same(&row[x], &row[x - 1]))
                trace_step(tracing, x, y, true);
            if (y > 0 && !show_the_same(&row[x], &row[x - raster->width]))
                trace_step(tracing, x, y, false);
        }
    }
}

/* In cells, whether it runs across or down. */
static float stroke_length(const Stroke *stroke)
{
    const float across = (float)stroke->level / ACROSS;
    const float down = (float)stroke->upright / DOWN;
    return sqrtf(across * across + down * down);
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

/* `y` is the stroke's distance from the top of its cell, in samples. */
static char level_glyph(float y)
{
    if (y < 0.4F * DOWN)
        return '"';
    return y < 0.72F * DOWN ? '-' : '_';
}

static char stroke_glyph(const Stroke *stroke)
{
    /* These are shares of the steps that run down. The cell's own diagonal has two thirds. */
    static const float MOST_LEVEL = 0.34F;
    static const float LEAST_STANDING = 0.55F;
    static const float LEAST_UPRIGHT = 0.85F;
    static const float LEAST_LEAN = 0.25F;
    const float count = (float)(stroke->upright + stroke->level);
    const float steepness = (float)stroke->upright / count;
    const float x = stroke->x_sum / count;
    const float y = stroke->y_sum / count;
    /* The covariance is positive if the stroke falls to the right, and near 0 if it turns back. */
    const float lean = stroke->xy_sum / count - x * y;
    const bool leans = fabsf(lean) > LEAST_LEAN;
    const int least_height = leans ? DOWN / 2 : DOWN / 2 + 1;
    if (steepness < MOST_LEVEL)
        return level_glyph(y);
    if (stroke->upright < least_height)
        return y < DOWN / 2.0F ? '\'' : '.';
    if (leans && steepness < LEAST_UPRIGHT)
        return lean > 0 ? '\\' : '/';
    if (steepness > LEAST_STANDING)
        return '|';
    return level_glyph(y);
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
    int covered;
    int of_focus[FOCUS_COUNT];
    const Sample *nearest;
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
            interior.of_focus[raster->focus[raster_bone(raster, sample)]]++;
            if (!interior.nearest || sample->depth < interior.nearest->depth)
                interior.nearest = sample;
            tint_add(&interior.tint, sample);
        }
    }
    return interior;
}

static Focus main_focus(const Interior *interior)
{
    Focus most = FOCUS_PLAIN;
    for (Focus focus = FOCUS_PLAIN; focus <= FOCUS_DIMMED; focus++)
        if (interior->of_focus[focus] > interior->of_focus[most])
            most = focus;
    return most;
}

/* Some light is added, so that the grain of a nearly black texture is no great difference. */
static float brightness_of(Tint tint)
{
    const Colour colour = tint_average(tint);
    return 0.3F * (float)colour.red + 0.6F * (float)colour.green + 0.1F * (float)colour.blue + 25;
}

/* A texture's markings show by being darker or lighter than the figure as a whole. Without a
 * texture, the tones tell left from right. */
static Tone tone_of(const Tracing *tracing, Tint tint, Ink side)
{
    const float share = brightness_of(tint) / tracing->usual_brightness;
    if (tint.count == 0 && side != INK_CENTRE)
        return side == INK_LEFT ? TONE_DARK : TONE_LIGHT;
    if (share < 1 - TONE_MARGIN)
        return TONE_DARK;
    return share > 1 + TONE_MARGIN ? TONE_LIGHT : TONE_USUAL;
}

static PictureCell filled_cell(const Tracing *tracing, const Interior *interior)
{
    /* A figure looks most solid in dense glyphs, but beside a selection the rest must be faint. */
    static const char *const FILLS[FOCUS_COUNT] = {[FOCUS_PLAIN] = ":#%",
                                                   [FOCUS_SELECTED] = "@@@",
                                                   [FOCUS_CARRIED] = "###",
                                                   [FOCUS_DIMMED] = ".:="};
    const Raster *raster = &tracing->raster;
    const Focus focus = main_focus(interior);
    const Ink side = ink_of_side(raster->paint->sides[raster_bone(raster, interior->nearest)]);
    const char glyph = FILLS[focus][tone_of(tracing, interior->tint, side)];
    const bool is_selected = focus == FOCUS_SELECTED || focus == FOCUS_CARRIED;
    return (PictureCell){.glyph = (unsigned char)glyph, .ink = is_selected ? INK_SELECTED : side};
}

/* Returns 0 if the cell is better filled. A small glyph would make a hole in a cell that is nearly
 * covered, and a bone that is selected may be too thin to have any cells but those of its edge. */
static char line_glyph(const Stroke *stroke, const Interior *interior)
{
    const int selected = interior->of_focus[FOCUS_SELECTED] + interior->of_focus[FOCUS_CARRIED];
    if (!stroke->owner || selected * 2 > SAMPLES_A_CELL)
        return 0;
    const char glyph = stroke_glyph(stroke);
    const bool is_small = glyph == '.' || glyph == '\'' || glyph == '"';
    if (is_small && interior->covered * 4 > SAMPLES_A_CELL * 3)
        return 0;
    return glyph;
}

static void draw_cell(const Tracing *tracing, int column, int row, Tinter *tinter)
{
    const Raster *raster = &tracing->raster;
    const int at = row * tracing->picture.width + column;
    const Stroke stroke = chosen_stroke(&tracing->cells[at]);
    const Interior interior = interior_of(raster, column, row);
    const char line = line_glyph(&stroke, &interior);
    PictureCell *cell = &tracing->picture.cells[at];
    if (line) {
        cell->glyph = (unsigned char)line;
        cell->ink = raster_ink(raster, raster_bone(raster, stroke.owner));
        tint_cell(tinter, cell, stroke.tint);
    } else if (interior.covered * 2 >= SAMPLES_A_CELL) {
        *cell = filled_cell(tracing, &interior);
        tint_cell(tinter, cell, interior.tint);
    }
}

/* A selection that other bones cover is outlined in colons, which the faint fill would swallow. */
static void embolden_hidden_outline(const Tracing *tracing, Tinter *tinter)
{
    const Picture *picture = &tracing->picture;
    for (int i = 0; i < picture->width * picture->height; i++) {
        PictureCell *cell = &picture->cells[i];
        if (cell->ink != INK_SELECTED || cell->glyph != ':')
            continue;
        const Interior interior =
            interior_of(&tracing->raster, i % picture->width, i / picture->width);
        cell->glyph = '*';
        tint_cell(tinter, cell, interior.tint);
    }
}

static float usual_brightness(const Raster *raster)
{
    /* Every few rows are enough for an average. */
    Tint all = {0};
    for (int y = 0; y < raster->height; y += DOWN / 2)
        for (int x = 0; x < raster->width; x++)
            if (raster_at(raster, x, y))
                tint_add(&all, raster_at(raster, x, y));
    return brightness_of(all);
}

Picture render_crowded(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const size_t cells = (size_t)camera->width * (size_t)camera->height;
    Tracing tracing = {.raster = raster_draw(pose, camera, paint, (Grain){ACROSS, DOWN, 1, 1}),
                       .picture = picture_create(camera),
                       .cells = mem_alloc(cells, sizeof(CellStrokes)),
                       .least_step = STEP_COLUMNS / camera->x_scale};
    tracing.usual_brightness = usual_brightness(&tracing.raster);
    trace_contours(&tracing);
    Tinter tinter = tinter_create(&tracing.raster, pose_rig(pose));
    for (int row = 0; row < camera->height; row++)
        for (int column = 0; column < camera->width; column++)
            draw_cell(&tracing, column, row, &tinter);
    picture_add_marks(&tracing.picture, &tracing.raster, PICTURE_ASCII);
    embolden_hidden_outline(&tracing, &tinter);
    raster_free(&tracing.raster);
    free(tracing.cells);
    return tracing.picture;
}
