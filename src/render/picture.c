/* Pictures of cells, in any style, and their text. */
#include "raster.h"

#include "keybone/base/text.h"

#include <stdlib.h>

Ink ink_of_bone(const Side *sides, size_t selected, size_t bone)
{
    if (bone == selected)
        return INK_SELECTED;
    return sides[bone] == SIDE_LEFT ? INK_LEFT : sides[bone] == SIDE_RIGHT ? INK_RIGHT : INK_CENTRE;
}

Picture picture_create(const Camera *camera)
{
    return (Picture){
        camera->width, camera->height,
        mem_alloc((size_t)camera->width * (size_t)camera->height, sizeof(PictureCell))};
}

/* A rig with no cubes has only its pivots to show, which ASCII marks. */
Picture render_picture(PictureStyle style, const Pose *pose, const Camera *camera,
                       const Paint *paint)
{
    if (style == PICTURE_ASCII || pose_rig(pose)->cube_count == 0)
        return render_ascii(pose, camera, paint->sides, paint->selected);
    return (style == PICTURE_BRAILLE ? render_braille : render_blocks)(pose, camera, paint);
}

enum { SET_FOREGROUND = 38, SET_BACKGROUND = 48 };

/* The code after each one that sets a colour puts the terminal's own back. */
static void change_colour(Colour *current, Colour wanted, int code, bool direct, Buffer *out)
{
    if (current->alpha == wanted.alpha &&
        (direct ? colour_rgb(*current) == colour_rgb(wanted)
                : colour_terminal_index(*current) == colour_terminal_index(wanted)))
        return;
    *current = wanted;
    if (!wanted.alpha)
        buffer_printf(out, "\033[%dm", code + 1);
    else if (direct)
        buffer_printf(out, "\033[%d;2;%d;%d;%dm", code, wanted.red, wanted.green, wanted.blue);
    else
        buffer_printf(out, "\033[%d;5;%dm", code, colour_terminal_index(wanted));
}

void picture_add_text(const Picture *picture, bool direct_colour, Buffer *out)
{
    for (int y = 0; y < picture->height; y++) {
        const PictureCell *row = &picture->cells[(size_t)y * (size_t)picture->width];
        Colour fore = {0};
        Colour back = {0};
        int end = picture->width;
        while (end > 0 && (row[end - 1].ink == INK_NONE || row[end - 1].glyph == ' '))
            end--;
        for (int x = 0; x <= end; x++) {
            const PictureCell cell = x < end ? row[x] : (PictureCell){0};
            change_colour(&fore, cell.fore, SET_FOREGROUND, direct_colour, out);
            change_colour(&back, cell.back, SET_BACKGROUND, direct_colour, out);
            utf8_encode(out, x == end ? '\n' : cell.ink == INK_NONE ? ' ' : cell.glyph);
        }
    }
}

void picture_free(Picture *picture)
{
    free(picture->cells);
    *picture = (Picture){0};
}
