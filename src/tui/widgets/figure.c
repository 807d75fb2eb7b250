/* Poses and frames a figure. The preview lends its style. */
#include "figure.h"

#include "../panes/preview_cells.h"
#include "../playback.h"

#include "keybone/stage/walk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In seconds: how long a clip that does not loop rests at its end before it plays again. */
static const double REST_SECONDS = 0.4;

Figure figure_make(const Rig *rig, const Image *texture)
{
    Figure figure = {.pose = pose_create(rig),
                     .sides = render_find_sides(rig),
                     .solids = solids_find(rig, texture),
                     .framed_view = VIEW_COUNT};
    if (texture) {
        const size_t count = (size_t)texture->width * (size_t)texture->height;
        figure.texture = (Image){texture->width, texture->height, mem_alloc(count, sizeof(Colour))};
        memcpy(figure.texture.pixels, texture->pixels, count * sizeof(Colour));
    }
    return figure;
}

void figure_free(Figure *figure)
{
    pose_free(figure->pose);
    free(figure->sides);
    image_free(&figure->texture);
    solids_free(figure->solids);
}

void figure_reframe(Figure *figure)
{
    figure->framed_view = VIEW_COUNT;
}

static void pose_figure(Editor *editor, Figure *figure, FigureShot shot, MolangScope *scope)
{
    const Clip *clip = shot.clip;
    double seconds = shot.seconds;
    if (clip && clip->loop != LOOP_ON && clip->length > 0)
        seconds = fmin(fmod(seconds, clip->length + REST_SECONDS), clip->length);
    scope->life_time = seconds;
    walk_set_queries(&editor->playback->assumed, editor->session->document->runtime.target,
                     seconds);
    pose_set_selected(figure->pose, shot.selected);
    pose_play(figure->pose, clip, clip ? clip_local_time(clip, seconds) : 0, scope);
}

void figure_draw(Editor *editor, Figure *figure, Area area, FigureShot shot)
{
    if (area.width < 1 || area.height < 1)
        return;
    MolangScope scope = playback_scope(editor);
    if (figure->framed_view != shot.view)
        figure->framing = framing_of_clip(figure->solids, shot.view, figure->pose, shot.clip,
                                          &scope, &editor->playback->assumed);
    figure->framed_view = shot.view;
    pose_figure(editor, figure, shot, &scope);
    molang_scope_free(&scope);

    const Viewport viewport = {area.width, area.height, CELL_ASPECT};
    Camera camera = framing_camera(&figure->framing, shot.view, viewport);
    camera_follow(&camera, solids_bounds(figure->solids, shot.view, figure->pose));
    const Paint paint = {.sides = figure->sides,
                         .selected = shot.selected,
                         .texture = figure->texture.pixels ? &figure->texture : NULL,
                         .ground = true};
    preview_draw_pose(editor, area, figure->pose, &camera, paint);
}
