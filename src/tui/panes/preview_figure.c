/* Draws the figure in one view. The renderer makes the picture, with all its marks, and this file
 * copies it to the canvas. */
#include "../messages.h"
#include "../playback.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_cells.h"
#include "preview_parts.h"

#include "keybone/term/terminal.h"

#include <math.h>

static const Style INK_STYLES[INK_COUNT] = {
    [INK_NONE] = STYLE_PLAIN,    [INK_CENTRE] = STYLE_PLAIN,     [INK_LEFT] = STYLE_LEFT,
    [INK_RIGHT] = STYLE_RIGHT,   [INK_SELECTED] = STYLE_WARNING, [INK_PIVOT] = STYLE_ERROR,
    [INK_GROUND] = STYLE_DIM,    [INK_ONION] = STYLE_DIM,        [INK_TRAIL] = STYLE_DIM,
    [INK_WATER] = STYLE_AXIS_Z,  [INK_BOX] = STYLE_AXIS_Y,       [INK_AXIS_X] = STYLE_AXIS_X,
    [INK_AXIS_Y] = STYLE_AXIS_Y, [INK_AXIS_Z] = STYLE_AXIS_Z,
};

/* The texture is read again when the entity changes between its adult's rig and its baby's. */
static const Image *stage_texture(Editor *editor, const Rig *rig)
{
    StageView *view = editor->stage;
    if (view->textured != rig) {
        const EntityFiles *files = &view->scene->files;
        const char *path = rig == files->rig ? files->texture : files->baby_texture;
        Error error;
        image_free(&view->texture);
        view->textured = rig;
        if (!path && !rig->path)
            view->texture = rig_player_skin();
        else if (path && !pack_read_texture(path, rig, &view->texture, &error))
            strings_add(&editor->messages->lines, error.message);
    }
    if (!view->texture.pixels)
        return NULL;
    return &view->texture;
}

/* A texture or a rig that the user gave wins over the entity's own. */
const Image *shot_find_texture(const Shot *shot, Strings *notes)
{
    const Resolver *resolver = shot->document->resolver;
    if (shot->frame && !resolver_texture_is_given(resolver) && !resolver_rig_is_given(resolver))
        return stage_texture(shot->editor, shot->frame->rig);
    return document_clip_texture(shot->document, shot->clip_name, notes);
}

const Image *shot_texture(const Shot *shot)
{
    return shot_find_texture(shot, &shot->editor->messages->lines);
}

static Camera put_picture(Area area, PictureStyle style, const Pose *pose, const Camera *camera,
                          const Paint *paint)
{
    /* Lines and fills agree only if the origin is on a cell. */
    Camera on_cells = *camera;
    on_cells.x_origin = roundf(camera->x_origin);
    on_cells.y_origin = roundf(camera->y_origin);
    Picture picture = render_picture(style, pose, &on_cells, paint);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const PictureCell *cell = &picture.cells[y * area.width + x];
            if (cell->fore.alpha > 0)
                area_put_coloured(area, x, y, cell->glyph, cell->fore, cell->back);
            else if (cell->ink != INK_NONE)
                area_put(area, x, y, cell->glyph, INK_STYLES[cell->ink]);
        }
    }
    picture_free(&picture);
    return on_cells;
}

static Camera draw_cells(const Shot *shot, Area area, const Camera *camera, Paint paint)
{
    const Preview *preview = shot->preview;
    /* An outline reads well without a texture, so for it a missing one is not worth a message. */
    if (shot->style != PICTURE_ASCII || render_is_crowded(pose_rig(preview->pose), camera))
        paint.texture = shot_texture(shot);
    else
        paint.texture = shot_find_texture(shot, NULL);
    paint.coloured_lines = shot->coloured_lines;
    paint.faint_fill = true;
    /* A moving selection changes its size, and would flicker between a band and stripes. */
    paint.stripes_large_selection = !playback_is_moving(shot->editor);
    paint.main_colours_only = playback_is_moving(shot->editor);
    paint.block_glyphs = preview->style.block_glyphs;
    return put_picture(area, shot->style, preview->pose, camera, &paint);
}

void preview_draw_pose(Editor *editor, Area area, const Pose *pose, const Camera *camera,
                       Paint paint)
{
    const Preview *preview = preview_of(editor);
    const bool is_crowded = render_is_crowded(pose_rig(pose), camera);
    paint.background = preview_background(preview);
    paint.coloured_lines = terminal_has_many_colours() && !terminal_is_slow();
    paint.faint_fill = true;
    paint.main_colours_only = true;
    paint.block_glyphs = preview->style.block_glyphs;
    put_picture(area, preview_cell_style(preview, is_crowded), pose, camera, &paint);
    area_mark_picture(area);
}

Camera shot_draw_figure(Shot *shot, Area area, const Camera *camera)
{
    Marks marks = {0};
    const Paint paint = shot_paint(shot, &marks);
    Camera drawn = draw_cells(shot, area, camera, paint);
    if (shot->pixels != PIXELS_NONE)
        drawn = shot_draw_pixels(shot, area, camera, paint);
    if (paint.pivots)
        marks_draw_size(area, camera, shot->preview->pose);
    area_mark_picture(area);
    marks_free(&marks);
    return drawn;
}
