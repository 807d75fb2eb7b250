/* Adds a raster's marks to a picture of cells that already holds the figure. ASCII shows a mark by
 * its stroke and Braille by its dots. Blocks have it already, in the colours of the samples. */
#include "marks.h"
#include "picture.h"

enum { BLANK_BRAILLE = 0x2800, BRAILLE_ACROSS = 2, BRAILLE_DOWN = 4 };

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
    static const uint32_t DOT_BITS[BRAILLE_DOWN][BRAILLE_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    CellMarks marks = {0};
    for (int down = 0; down < raster->y_samples; down++) {
        for (int across = 0; across < raster->x_samples; across++) {
            const Sample *sample = raster_sample(raster, column * raster->x_samples + across,
                                                 row * raster->y_samples + down);
            if (!sample->stroke)
                continue;
            marks.dots |= DOT_BITS[down * BRAILLE_DOWN / raster->y_samples]
                                  [across * BRAILLE_ACROSS / raster->x_samples];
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
        glyph = BLANK_BRAILLE | cell->glyph | marks.dots;
        cell->glyph = glyph;
    }
    if (takes_cell)
        *cell = (PictureCell){.glyph = glyph, .ink = LOOKS[marks.mark].ink};
}

/* Among blocks a label takes its mark's colour, on a shade of the figure that it covers. */
static PictureCell label_cell(const Raster *raster, const Label *label, PictureStyle style)
{
    enum { BACKGROUND_SHARE = 190 };
    PictureCell cell = {.glyph = (unsigned char)label->glyph, .ink = LOOKS[label->mark].ink};
    const Sample *middle =
        raster_at(raster, label->column * raster->x_samples + raster->x_samples / 2,
                  label->row * raster->y_samples + raster->y_samples / 2);
    if (style != PICTURE_BLOCKS || label->mark == MARK_NONE)
        return cell;
    const Background background = raster->paint->background;
    cell.fore = mark_colour(label->mark, background);
    if (middle && middle->texel.alpha)
        cell.back = colour_mixed(middle->texel, background_colour(background), BACKGROUND_SHARE);
    return cell;
}

void picture_add_marks(Picture *picture, const Raster *raster, PictureStyle style)
{
    for (int y = 0; y < picture->height && style != PICTURE_BLOCKS; y++)
        for (int x = 0; x < picture->width; x++)
            mark_cell(&picture->cells[y * picture->width + x], marks_in_cell(raster, x, y), style);
    ARRAY_EACH (const Label, label, raster->labels)
        picture->cells[label->row * picture->width + label->column] =
            label_cell(raster, label, style);
}
