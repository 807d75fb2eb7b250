/* Draws the figure in pixels, over the cells that stand in for it on a slow link. */
#include "../playback.h"
#include "preview_parts.h"

#include "keybone/term/terminal.h"

#include <math.h>

/* The same view with a pixel for each of its cells. The camera takes a cell to be twice as tall as
 * it is wide, which few fonts are, so the picture is shrunk about its middle until it fits. */
static Camera camera_in_pixels(const Camera *cells, ImageSize cell)
{
    Camera pixels = *cells;
    pixels.width = cells->width * cell.width;
    pixels.height = cells->height * cell.height;
    const float column = fminf((float)cell.width, (float)cell.height / 2);
    const float row = 2 * column;
    pixels.x_scale = cells->x_scale * column;
    pixels.y_scale = cells->y_scale * row;
    pixels.x_origin =
        (float)(pixels.width - 1) / 2 + (cells->x_origin - (float)(cells->width - 1) / 2) * column;
    pixels.y_origin =
        (float)(pixels.height - 1) / 2 + (cells->y_origin - (float)(cells->height - 1) / 2) * row;
    return pixels;
}

/* The way back, from that view to cells. */
static Camera camera_in_cells(const Camera *pixels, ImageSize cell)
{
    Camera cells = *pixels;
    cells.width = pixels->width / cell.width;
    cells.height = pixels->height / cell.height;
    cells.x_scale = pixels->x_scale / (float)cell.width;
    cells.y_scale = pixels->y_scale / (float)cell.height;
    cells.x_origin = (pixels->x_origin + 0.5F) / (float)cell.width - 0.5F;
    cells.y_origin = (pixels->y_origin + 0.5F) / (float)cell.height - 0.5F;
    return cells;
}

Camera shot_draw_pixels(const Shot *shot, Area area, const Camera *camera, Paint paint)
{
    if (area.width == 0 || area.height == 0)
        return *camera;
    const Camera pixels = camera_in_pixels(camera, terminal_cell_size());
    paint.texture = shot_texture(shot);
    area_place_image(area, render_image(shot->preview->pose, &pixels, &paint), shot->pixels,
                     playback_is_moving(shot->editor));
    return camera_in_cells(&pixels, terminal_cell_size());
}
