/* Adds a raster's marks to a picture of cells that already holds the figure. ASCII shows a mark by
 * its stroke and Braille by its dots. Blocks have it already, in the colours of the samples, and
 * get only the labels. */
#include "keybone/base/terminal_colours.h"
#include "marks.h"
#include "picture.h"

#include "keybone/base/braille.h"

/* How the styles of lines treat each mark. */
static const struct {
    Ink ink;
    bool covers_figure;
} LOOKS[MARK_COUNT] = {
    [MARK_NONE] = {INK_CENTRE, false},         [MARK_GROUND] = {INK_GROUND, false},
    [MARK_WATER] = {INK_WATER, true},          [MARK_BOX] = {INK_BOX, false},
    [MARK_ONION_EARLIER] = {INK_ONION, false}, [MARK_ONION_LATER] = {INK_ONION, false},
    [MARK_TRAIL] = {INK_TRAIL, false},         [MARK_HIDDEN_OUTLINE] = {INK_SELECTED, true},
    [MARK_AXIS_X] = {INK_AXIS_X, true},        [MARK_AXIS_Y] = {INK_AXIS_Y, true},
    [MARK_AXIS_Z] = {INK_AXIS_Z, true},        [MARK_PIVOT] = {INK_PIVOT, true},
};

/* The marks of one cell that have a stroke. */
typedef struct {
    Mark mark;     /* the one that shows */
    char stroke;   /* that mark's */
    uint32_t dots; /* of them all, as the bits of a Braille character */
} CellMarks;

static CellMarks marks_in_cell(const Raster *raster, int column, int row)
{
    CellMarks marks = {0};
    for (int down = 0; down < raster->y_samples; down++) {
        for (int across = 0; across < raster->x_samples; across++) {
            const Sample *sample = raster_sample(raster, column * raster->x_samples + across,
                                                 row * raster->y_samples + down);
            if (!sample->stroke)
                continue;
            marks.dots |= braille_dot(across * BRAILLE_ACROSS / raster->x_samples,
                                      down * BRAILLE_DOWN / raster->y_samples);
            if (sample->mark > marks.mark) {
                marks.mark = sample->mark;
                marks.stroke = sample->stroke;
            }
        }
    }
    return marks;
}

static void mark_cell(PictureCell *cell, CellMarks marks, PictureStyle style)
{
    if (marks.mark == MARK_NONE)
        return;
    const bool takes_cell = cell->ink == INK_NONE || LOOKS[marks.mark].covers_figure;
    uint32_t glyph = (unsigned char)marks.stroke;
    if (style == PICTURE_BRAILLE) {
        glyph = BRAILLE_BLANK | cell->glyph | marks.dots;
        cell->glyph = glyph;
    }
    if (takes_cell)
        *cell = (PictureCell){.glyph = glyph, .ink = LOOKS[marks.mark].ink};
}

static uint32_t glyph_among_blocks(const Label *label)
{
    if (label->mark == MARK_GROUND && label->glyph == GROUND_AT_TOP)
        return U'▔';
    if (label->glyph == '-')
        return U'─';
    return label->glyph == '|' ? U'│' : (unsigned char)label->glyph;
}

/* Each mark has a bright colour for dark terminals and a deep one for light terminals. On the
 * figure it takes the one that stands out, and the figure's colour is shaded only as far as the
 * mark needs, so that a label makes no hole in it. */
static void colour_on_figure(PictureCell *cell, Mark mark, Colour figure)
{
    static const float LEAST_CONTRAST = 0.24F; /* in Oklab's lightness, from 0 to 1 */
    enum { SHADE_STEP = 32, MOST_SHADE = 224 };
    static const Background SIDES[] = {BACKGROUND_DARK, BACKGROUND_LIGHT};
    for (int shade = 0; shade <= MOST_SHADE; shade += SHADE_STEP) {
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            cell->fore = mark_colour(mark, SIDES[i]);
            cell->back = colour_mixed(figure, background_colour(SIDES[i]), shade);
            if (fabsf(colour_lightness(cell->fore) - colour_lightness(cell->back)) >=
                LEAST_CONTRAST)
                return;
        }
    }
}

static void add_label(Picture *picture, const Raster *raster, const Label *label,
                      PictureStyle style)
{
    PictureCell *cell = &picture->cells[label->row * picture->width + label->column];
    if (label->mark == MARK_GROUND && cell->ink != INK_NONE)
        return;
    *cell = (PictureCell){.glyph = (unsigned char)label->glyph, .ink = LOOKS[label->mark].ink};
    if (style != PICTURE_BLOCKS || label->mark == MARK_NONE)
        return;
    cell->glyph = glyph_among_blocks(label);
    cell->fore = mark_colour(label->mark, raster->paint->background);
    const Sample *middle =
        raster_at(raster, label->column * raster->x_samples + raster->x_samples / 2,
                  label->row * raster->y_samples + raster->y_samples / 2);
    if (middle && label->mark != MARK_GROUND)
        colour_on_figure(cell, label->mark, middle->colour);
}

void picture_add_marks(Picture *picture, const Raster *raster, PictureStyle style)
{
    for (int y = 0; y < picture->height && style != PICTURE_BLOCKS; y++)
        for (int x = 0; x < picture->width; x++)
            mark_cell(&picture->cells[y * picture->width + x], marks_in_cell(raster, x, y), style);
    ARRAY_EACH (const Label, label, raster->labels)
        add_label(picture, raster, label, style);
}
