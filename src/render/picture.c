/* A picture is a grid of terminal cells. This file makes one, and turns it into lines of text with
 * a colour code wherever the colour changes. */
#include "picture.h"

#include "keybone/base/terminal_colours.h"
#include "keybone/base/text.h"

#include <stdlib.h>

Picture picture_create(const Camera *camera)
{
    const size_t count = (size_t)camera->width * (size_t)camera->height;
    return (Picture){camera->width, camera->height, mem_alloc(count, sizeof(PictureCell))};
}

static bool look_the_same(Colour a, Colour b, bool direct)
{
    if (a.alpha != b.alpha)
        return false;
    if (direct)
        return colour_rgb(a) == colour_rgb(b);
    return colour_terminal_index(a) == colour_terminal_index(b);
}

static void change_colour(Colour *current, Colour wanted, ColourLayer layer, bool direct,
                          Buffer *out)
{
    if (look_the_same(*current, wanted, direct))
        return;
    *current = wanted;
    colour_add_sequence(wanted, layer, direct, out);
}

static uint32_t shown_glyph(const PictureCell *cell)
{
    return cell->ink == INK_NONE ? ' ' : cell->glyph;
}

/* Adds a line that has no trailing spaces, and that leaves the terminal in its default colours. */
static void add_row(const PictureCell *row, int width, bool direct, Buffer *out)
{
    static const Colour TERMINAL_DEFAULT = {0};
    Colour fore = TERMINAL_DEFAULT;
    Colour back = TERMINAL_DEFAULT;
    while (width > 0 && shown_glyph(&row[width - 1]) == ' ')
        width--;
    for (int x = 0; x < width; x++) {
        change_colour(&fore, row[x].fore, SET_FOREGROUND, direct, out);
        change_colour(&back, row[x].back, SET_BACKGROUND, direct, out);
        utf8_encode(out, shown_glyph(&row[x]));
    }
    change_colour(&fore, TERMINAL_DEFAULT, SET_FOREGROUND, direct, out);
    change_colour(&back, TERMINAL_DEFAULT, SET_BACKGROUND, direct, out);
    buffer_add_char(out, '\n');
}

void picture_add_text(const Picture *picture, bool direct_colour, Buffer *out)
{
    for (int y = 0; y < picture->height; y++)
        add_row(&picture->cells[(size_t)y * (size_t)picture->width], picture->width, direct_colour,
                out);
}

void picture_free(Picture *picture)
{
    free(picture->cells);
    *picture = (Picture){0};
}
