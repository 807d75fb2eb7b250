/* Draws the figure in pixels, over the cells that stand in for it on a slow link.
 *
 * A sharp picture takes longer to draw and encode than a mouse takes to move on. So during a drag
 * the picture is a draft, of fewer pixels and colours, until the pointer rests. */
#include "../playback.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"
#include "keybone/term/terminal.h"

#include <math.h>

/* Seconds without a move, after which a drag gets a sharp picture. */
static const double POINTER_REST = 0.15;
/* All views of a draft together have about this many pixels at most. */
static const double DRAFT_PIXELS = 100000;

void preview_start_draft(Preview *preview)
{
    preview->draft.is_wanted = true;
    preview->draft.until = clock_now() + POINTER_REST;
}

int preview_sharpen_on_pause(Editor *editor)
{
    PreviewDraft *draft = &preview_of(editor)->draft;
    if (draft->is_wanted && clock_now() < draft->until)
        return clock_milliseconds_until(draft->until);
    if (draft->is_shown)
        editor->stale = true;
    *draft = (PreviewDraft){0};
    return -1;
}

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

/* Gives the pixels that a cell has in a draft. */
static ImageSize draft_cell_size(const Shot *shot, const Camera *pixels, ImageSize cell)
{
    const double count = (double)pixels->width * pixels->height * (double)shot->preview->view_count;
    const int divisor = (int)ceil(sqrt(count / DRAFT_PIXELS));
    return (ImageSize){max_int(cell.width / divisor, 1), max_int(cell.height / divisor, 1)};
}

/* The same view with another number of pixels to each cell. */
static Camera camera_resampled(const Camera *pixels, ImageSize cell, ImageSize new_cell)
{
    const float across = (float)new_cell.width / (float)cell.width;
    const float down = (float)new_cell.height / (float)cell.height;
    Camera camera = *pixels;
    camera.width = pixels->width / cell.width * new_cell.width;
    camera.height = pixels->height / cell.height * new_cell.height;
    camera.x_scale = pixels->x_scale * across;
    camera.y_scale = pixels->y_scale * down;
    camera.x_origin = (pixels->x_origin + 0.5F) * across - 0.5F;
    camera.y_origin = (pixels->y_origin + 0.5F) * down - 0.5F;
    return camera;
}

/* Kitty stretches an image over its cells. Sixel cannot, so there the pixels are repeated. */
static Image render_draft(const Shot *shot, const Camera *pixels, const Paint *paint)
{
    const ImageSize cell = terminal_cell_size();
    const Camera coarse = camera_resampled(pixels, cell, draft_cell_size(shot, pixels, cell));
    Image draft = render_image(shot->preview->pose, &coarse, paint);
    if (shot->pixels == PIXELS_KITTY)
        return draft;
    const Image enlarged = image_enlarged(&draft, (ImageSize){pixels->width, pixels->height});
    image_free(&draft);
    return enlarged;
}

Camera shot_draw_pixels(const Shot *shot, Area area, const Camera *camera, Paint paint)
{
    if (area.width == 0 || area.height == 0)
        return *camera;
    Preview *preview = shot->preview;
    const Camera pixels = camera_in_pixels(camera, terminal_cell_size());
    paint.texture = shot_texture(shot);
    const bool is_draft = preview->draft.is_wanted;
    const Image image = is_draft ? render_draft(shot, &pixels, &paint)
                                 : render_image(preview->pose, &pixels, &paint);
    area_place_image(area, image, shot->pixels, is_draft || playback_is_moving(shot->editor));
    preview->draft.is_shown = is_draft;
    return camera_resampled(&pixels, terminal_cell_size(), (ImageSize){1, 1});
}
