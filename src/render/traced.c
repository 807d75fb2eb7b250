/* Draws a textured or crowded rig in ASCII. A texture cuts shapes out of the cubes, and a crowded
 * rig's are too small for an outline each. So the lines go round the figure, round the selection,
 * and where one bone stands in front of another.
 *
 * A contour runs between samples, in steps across and down. Each cell collects the steps that fall
 * in it, and if they are enough it gets the glyph that follows them best. The other cells get a
 * fill, in one of three tones.
 *
 * The selection is a dense band just inside its edge. Every other cell looks the same whatever is
 * selected, so moving the selection repaints little, and a large one keeps its markings. The editor
 * asks for stripes across a large one, which repaint less still. */
#include "eyes.h"
#include "styles.h"
#include "tracing.h"

#include <math.h>
#include <stdlib.h>

enum { FOCUS_COUNT = FOCUS_DIMMED + 1 };
/* An underscore lies at the very bottom of its cell, so it also stands for a level contour that is
 * up to this many samples below the cell. */
enum { UNDERSCORE_REACH = 1 };
/* The thickness of the selection's band, at its sides and at its top and bottom. */
enum { BAND_COLUMNS = 2, BAND_ROWS = 1 };
/* A band of more pieces than this is long. Each piece costs a terminal a move and a colour. */
enum { MOST_PIECES = 8 };

/* A step in depth gets a line if it is at least as deep as this many columns are wide. A crowded
 * rig has many more steps, and only the deep ones tell its parts apart. */
static const float STEP_COLUMNS = 0.5F, CROWDED_STEP_COLUMNS = 2.5F;

/* Returns the raster as a row of cells shows it: with the selection, or as if there were none. */
static Raster raster_for_row(const Tracing *tracing, int row)
{
    Raster raster = tracing->raster;
    if (tracing->skipped_rows[row])
        raster.focus = NULL;
    return raster;
}

/* Adds the step on the left side of a sample if `upright` is set, and else the one on its top. */
static void trace_step(const Tracing *tracing, int x, int y, bool upright)
{
    const int row = (upright ? y : y - 1 - UNDERSCORE_REACH) / DOWN;
    const Raster raster = raster_for_row(tracing, row);
    const Sample *sample = raster_at(&raster, x, y);
    const Sample *before = upright ? raster_at(&raster, x - 1, y) : raster_at(&raster, x, y - 1);
    const Contour contour = contour_between(&raster, before, sample, tracing->least_step);
    if (!contour.owner)
        return;
    /* A step on the border of two cells goes to the one that has its owner. */
    const int column = (upright && contour.owner == before ? x - 1 : x) / ACROSS;
    Stroke *stroke = &tracing->cells[row * tracing->picture.width + column].strokes[contour.kind];
    const float across = (float)(x - column * ACROSS) + (upright ? 0 : 0.5F);
    const float down = (float)(y - row * DOWN) + (upright ? 0.5F : 0);
    stroke_add_step(stroke, across, down, upright);
    if (!stroke->owner || contour.owner->depth < stroke->owner->depth)
        stroke->owner = contour.owner;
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

/* Returns the most needed contour that crosses enough of the cell. Its owner is NULL if none does.
 */
static Stroke chosen_stroke(const TracedCell *cell)
{
    static const float LEAST_LENGTHS[CONTOUR_COUNT] = {
        [CONTOUR_STEP] = 0.8F, [CONTOUR_SILHOUETTE] = 0.55F, [CONTOUR_SELECTION] = 0.55F};
    for (ContourKind kind = CONTOUR_SELECTION; kind > CONTOUR_NONE; kind--)
        if (stroke_length(&cell->strokes[kind]) >= LEAST_LENGTHS[kind])
            return cell->strokes[kind];
    /* The figure's outline may be part selection and part silhouette. */
    Stroke both = cell->strokes[CONTOUR_SELECTION];
    stroke_merge(&both, &cell->strokes[CONTOUR_SILHOUETTE]);
    if (stroke_length(&both) >= LEAST_LENGTHS[CONTOUR_SILHOUETTE])
        return both;
    return (Stroke){0};
}

/* The mean of orange and black stripes is a brown that the texture does not have. So the texels are
 * parted into those darker than the mean and the others, and the larger part stands for the cell.
 */
static Tint prevailing_tint(const Raster *raster, int column, int row, Tint all)
{
    if (all.count == 0)
        return all;
    const int64_t sum = all.red + all.green + all.blue;
    Tint darker = {0};
    Tint lighter = {0};
    for (int y = row * DOWN; y < (row + 1) * DOWN; y++) {
        for (int x = column * ACROSS; x < (column + 1) * ACROSS; x++) {
            const Sample *sample = raster_sample(raster, x, y);
            if (sample->depth == HUGE_VALF)
                continue;
            const Colour texel = sample->texel;
            const bool is_darker = (texel.red + texel.green + texel.blue) * all.count < sum;
            tint_add(is_darker ? &darker : &lighter, sample);
        }
    }
    return darker.count > lighter.count ? darker : lighter;
}

static Interior interior_of(const Raster *raster, int column, int row)
{
    Interior interior = {0};
    int of_focus[FOCUS_COUNT] = {0};
    for (int y = row * DOWN; y < (row + 1) * DOWN; y++) {
        for (int x = column * ACROSS; x < (column + 1) * ACROSS; x++) {
            const Sample *sample = raster_sample(raster, x, y);
            if (sample->depth == HUGE_VALF)
                continue;
            interior.covered++;
            of_focus[raster->focus[raster_bone(raster, sample)]]++;
            if (!interior.nearest || sample->depth < interior.nearest->depth)
                interior.nearest = sample;
            tint_add(&interior.tint, sample);
        }
    }
    interior.tint = prevailing_tint(raster, column, row, interior.tint);
    interior.selected = of_focus[FOCUS_SELECTED] + of_focus[FOCUS_CARRIED];
    if (!is_mostly_covered(&interior))
        return interior;
    for (Focus focus = FOCUS_PLAIN; focus <= FOCUS_DIMMED; focus++)
        if (of_focus[focus] > of_focus[interior.focus])
            interior.focus = focus;
    return interior;
}

static bool is_in_selection(const Interior *interior)
{
    return interior && (interior->focus == FOCUS_SELECTED || interior->focus == FOCUS_CARRIED);
}

/* The band follows the picture's border too, or a selection that fills the picture would not show.
 * A striped selection is all band, in the rows that are not skipped. */
static bool is_in_band(const Tracing *tracing, int column, int row)
{
    if (!is_in_selection(interior_at(tracing, column, row)))
        return false;
    if (tracing->is_striped)
        return true;
    for (int across = -BAND_COLUMNS; across <= BAND_COLUMNS; across++)
        if (!is_in_selection(interior_at(tracing, column + across, row)))
            return true;
    for (int down = -BAND_ROWS; down <= BAND_ROWS; down++)
        if (!is_in_selection(interior_at(tracing, column, row + down)))
            return true;
    return false;
}

static bool has_hidden_outline(const Raster *raster, int column, int row)
{
    for (int y = row * DOWN; y < (row + 1) * DOWN; y++)
        for (int x = column * ACROSS; x < (column + 1) * ACROSS; x++)
            if (raster_sample(raster, x, y)->mark == MARK_HIDDEN_OUTLINE)
                return true;
    return false;
}

/* A piece is a run of cells that show the selection's band or its hidden outline. */
static int pieces_in_row(const Tracing *tracing, int row)
{
    int pieces = 0;
    bool was_in_piece = false;
    for (int column = 0; column < tracing->picture.width; column++) {
        const bool is_in_piece =
            is_in_band(tracing, column, row) || has_hidden_outline(&tracing->raster, column, row);
        if (is_in_piece && !was_in_piece)
            pieces++;
        was_in_piece = is_in_piece;
    }
    return pieces;
}

static void erase_hidden_outline(const Raster *raster, int row)
{
    for (int y = row * DOWN; y < (row + 1) * DOWN; y++) {
        for (int x = 0; x < raster->width; x++) {
            Sample *sample = raster_sample(raster, x, y);
            if (sample->mark == MARK_HIDDEN_OUTLINE)
                sample->stroke = 0;
        }
    }
}

/* Of a covered selection's outline, stripes would leave only two specks to a row. */
static void stripe_covered_part(const Raster *raster, int row)
{
    for (int x = ACROSS / 2; x < raster->width; x += ACROSS) {
        Sample *sample = raster_sample(raster, x, row * DOWN + DOWN / 2);
        if (!sample->in_selection || raster_selects(raster, raster_bone(raster, sample)) ||
            sample->mark > MARK_HIDDEN_OUTLINE)
            continue;
        sample->mark = MARK_HIDDEN_OUTLINE;
        sample->stroke = ':';
    }
}

/* Stripes the rows from `top` to before `end`, which hold one part of the selection. The stripes
 * lie on the same rows of the picture whatever is selected, so a step from a bone to its child
 * leaves the child's alone. A part that lies between two of those rows gets one across its middle.
 */
static void stripe_part(const Tracing *tracing, int top, int end, int spacing)
{
    const int first_stripe = (top + spacing - 1) / spacing * spacing;
    for (int row = top; row < end; row++) {
        const bool is_stripe = first_stripe < end ? row % spacing == 0 : row == (top + end) / 2;
        if (is_stripe && tracing->raster.selection_is_covered)
            stripe_covered_part(&tracing->raster, row);
        if (is_stripe)
            continue;
        tracing->skipped_rows[row] = true;
        erase_hidden_outline(&tracing->raster, row);
    }
}

/* Puts stripes in the place of a long band. */
static void stripe_if_large(Tracing *tracing)
{
    const int height = tracing->picture.height;
    int pieces = 0;
    for (int row = 0; row < height; row++)
        pieces += pieces_in_row(tracing, row);
    if (pieces <= MOST_PIECES)
        return;
    const int spacing = pieces <= 2 * MOST_PIECES ? 2 : 4;
    tracing->is_striped = true;
    int top = 0;
    for (int row = 0; row <= height; row++) {
        if (row < height && pieces_in_row(tracing, row) > 0)
            continue;
        stripe_part(tracing, top, row, spacing);
        top = row + 1;
    }
}

/* Returns 0 if the cell is better filled. A small glyph would make a hole in a cell that is nearly
 * covered. */
static char line_glyph(const Stroke *stroke, const Interior *interior)
{
    if (!stroke->owner)
        return 0;
    const char glyph = stroke_glyph(stroke);
    const bool is_small = glyph == '.' || glyph == '\'' || glyph == '"';
    if (is_small && interior->covered * 4 > SAMPLES_A_CELL * 3)
        return 0;
    return glyph;
}

static PictureCell traced_cell(const Tracing *tracing, int column, int row)
{
    const Raster *raster = &tracing->raster;
    const TracedCell *cell = &tracing->cells[row * tracing->picture.width + column];
    const Interior *interior = &cell->interior;
    const Stroke stroke = chosen_stroke(cell);
    const char line = line_glyph(&stroke, interior);
    const char marking = marking_glyph(tracing, interior);
    if (marking && !line)
        return (PictureCell){.glyph = (unsigned char)marking,
                             .ink = side_ink(raster, interior->nearest)};
    /* The band wins over a line, since a thin bone may have no cells but those of its edge. */
    const bool yields_to_line = line && interior->selected * 2 <= SAMPLES_A_CELL;
    const bool is_marked = !tracing->skipped_rows[row];
    if (is_marked && !yields_to_line && is_in_band(tracing, column, row))
        return (PictureCell){.glyph = interior->focus == FOCUS_SELECTED ? '@' : '#',
                             .ink = INK_SELECTED};
    if (line) {
        const Ink ink = !is_marked || (is_in_selection(interior) && !yields_to_line)
                            ? side_ink(raster, stroke.owner)
                            : raster_ink(raster, raster_bone(raster, stroke.owner));
        return (PictureCell){.glyph = (unsigned char)line, .ink = ink};
    }
    if (is_mostly_covered(interior))
        return filled_cell(tracing, column, row);
    return (PictureCell){0};
}

/* A colour that is only one cell wide is usually a blend of its neighbours, and starts no run. */
static Tint tint_for_run(const Tracing *tracing, int column, int row)
{
    const Tint own = interior_at(tracing, column, row)->tint;
    const Interior *next = interior_at(tracing, column + 1, row);
    return next && tints_are_alike(own, next->tint) ? own : (Tint){0};
}

/* A selection that other bones cover is outlined in colons, which the faint fill would swallow. */
static void embolden_hidden_outline(const Tracing *tracing, Tinter *tinter)
{
    const Picture *picture = &tracing->picture;
    for (int i = 0; i < picture->width * picture->height; i++) {
        PictureCell *cell = &picture->cells[i];
        if (cell->ink != INK_SELECTED || cell->glyph != ':')
            continue;
        cell->glyph = '*';
        tint_cell(tinter, cell, tracing->cells[i].interior.tint);
    }
}

static bool dims_any_bone(const Raster *raster, const Rig *rig)
{
    for (size_t i = 0; i < rig->bone_count; i++)
        if (raster->focus[i] == FOCUS_DIMMED)
            return true;
    return false;
}

Picture render_traced(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const int width = camera->width;
    const int cells = width * camera->height;
    const bool is_crowded = render_is_crowded(pose_rig(pose), camera);
    const float step_columns = is_crowded ? CROWDED_STEP_COLUMNS : STEP_COLUMNS;
    /* Each cell of an axis hides one of the fill, and the head is often only a few cells wide. */
    Paint own_paint = *paint;
    own_paint.short_axes = true;
    Tracing tracing = {.rig = pose_rig(pose),
                       .raster = raster_draw(pose, camera, &own_paint, (Grain){ACROSS, DOWN, 1, 1}),
                       .picture = picture_create(camera),
                       .cells = mem_alloc((size_t)cells, sizeof(TracedCell)),
                       .skipped_rows = mem_alloc((size_t)camera->height, sizeof(bool)),
                       .least_step = step_columns / camera->x_scale};
    tracing.is_faint = paint->faint_fill || dims_any_bone(&tracing.raster, pose_rig(pose));
    for (int i = 0; i < cells; i++)
        tracing.cells[i].interior = interior_of(&tracing.raster, i % width, i / width);
    if (paint->stripes_large_selection)
        stripe_if_large(&tracing);
    trace_contours(&tracing);
    survey_tones(&tracing);
    Tinter tinter = tinter_for(paint);
    for (int i = 0; i < cells; i++) {
        tracing.picture.cells[i] = traced_cell(&tracing, i % width, i / width);
        tint_cell(&tinter, &tracing.picture.cells[i], tint_for_run(&tracing, i % width, i / width));
    }
    picture_add_eyes(&tracing.picture, &tracing.raster, tracing.rig, tracing.has_dark_markings);
    picture_add_marks(&tracing.picture, &tracing.raster, PICTURE_ASCII);
    embolden_hidden_outline(&tracing, &tinter);
    raster_free(&tracing.raster);
    free(tracing.cells);
    free(tracing.skipped_rows);
    return tracing.picture;
}
