/* The preview shows the rig posed at the playhead, or the entity on the stage. This file gathers
 * what is to be drawn into a Shot, and lays out one view of it or several. preview_parts.h says
 * which of the other files does each step. */
#include "preview.h"

#include "../cursor.h"
#include "../overlay.h"
#include "../playback.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_parts.h"

static void draw_divider(Area area, int x, int y, int height)
{
    area_fill(area_part(area, x, y, 1, height), area_glyph(area, DIVIDER_GLYPH, '|'), STYLE_DIM);
}

static Camera choose_camera(Shot *shot, Area figure, size_t index)
{
    const Camera *last = &shot->preview->cameras[index];
    const bool still_fits = last->width == figure.width && last->height == figure.height;
    if (shot->preview->holds_cameras && still_fits)
        return *last;
    return shot_camera(shot, figure, index);
}

/* A view is a line of caption with the figure below it. */
static void draw_view(Shot *shot, Area area, size_t index)
{
    Preview *preview = shot->preview;
    const Area figure = area_part(area, 0, 1, area.width, area.height - 1);
    Camera camera = choose_camera(shot, figure, index);
    if (index == 0) {
        shot_choose_style(shot, &camera);
        /* The style goes by the figure's size, which in turn goes by whether it has a texture. */
        if (shot_frame_clip(shot))
            camera = choose_camera(shot, figure, index);
    }
    shot_draw_caption(shot, area, preview_view_at(preview, index), index == 0);
    Camera drawn = shot_draw_figure(shot, figure, &camera);
    drawn.x_origin += (float)figure.x;
    drawn.y_origin += (float)figure.y;
    preview->cameras[index] = camera;
    preview->drawn[index] = (DrawnView){figure, drawn};
    preview->drawn_count = index + 1;
}

/* Chooses the grid in which the views come nearest to being square. */
static int grid_columns(Area area, int view_count)
{
    if (view_count == 4)
        return area.width > 3 * area.height ? 4 : 2;
    if (area.width > area.height)
        return view_count;
    return 1;
}

static void draw_views(Shot *shot, Area area)
{
    const int count = (int)shot->preview->view_count;
    const int columns = grid_columns(area, count);
    /* The width includes a divider, which the last column does without. */
    const int width = (area.width + 1) / columns;
    const int height = area.height / (count / columns);
    for (int i = 0; i < count; i++) {
        const int column = i % columns;
        const int x = column * width;
        const int y = i / columns * height;
        if (column > 0)
            draw_divider(area, x - 1, y, height);
        draw_view(shot, area_part(area, x, y, width - 1, height), (size_t)i);
    }
}

static void draw_shot(Shot *shot, Area area)
{
    /* Posing runs the clip's Molang, so variables that it assigns are not listed as unset. */
    shot_pose_at(shot, shot->time);
    Strings footnotes = shot_list_footnotes(shot, area);
    const int height = area.height - (int)footnotes.count;
    draw_views(shot, area_part(area, 0, 0, area.width, height));
    for (size_t i = 0; i < footnotes.count; i++)
        area_text_fitted(area, 0, height + (int)i, area.width, STYLE_DIM, footnotes.items[i]);
    strings_free(&footnotes);
}

/* Gives the index in the rig of the cursor's bone, or NOT_FOUND. */
static size_t selected_bone(const Editor *editor, const Rig *rig)
{
    const Row *row = cursor_row(editor);
    if (editor->stage->steering || !row || row->kind == ROW_EFFECT)
        return NOT_FOUND;
    const RigBone *bone = rig_find_bone(rig, row->name);
    if (!bone)
        return NOT_FOUND;
    return (size_t)(bone - rig->bones);
}

static const Rig *rig_of(const Shot *shot)
{
    if (shot->frame)
        return shot->frame->rig;
    return document_clip_rig(shot->document, shot->clip_name);
}

static const BaseClips *base_of(const Shot *shot)
{
    if (!shot->frame)
        return preview_base(shot->editor, shot->document, shot->clip_name);
    const Scene *scene = shot->editor->stage->scene;
    return scene->clip ? preview_base(shot->editor, scene->document, scene->clip) : NULL;
}

bool shot_begin(Shot *shot, Editor *editor, Document *document, const Clip *clip, double time)
{
    const bool is_open_clip = clip == session_clip(editor->session);
    *shot = (Shot){.editor = editor,
                   .preview = preview_of(editor),
                   .document = document,
                   .time = time,
                   .selected = NOT_FOUND};
    if (editor->stage->shown && !overlay_covers_all(editor))
        shot->frame = stage_view_frame(editor);
    if (clip && !shot->frame) {
        shot->clip = shot->unedited = clip;
        shot->clip_name = clip->name;
    }
    if (shot->clip && is_open_clip) {
        shot->time = trial_time(editor, time);
        if (trial_clip(editor))
            shot->clip = trial_clip(editor);
    }
    const Rig *rig = rig_of(shot);
    if (!rig)
        return false;
    if (is_open_clip)
        shot->selected = selected_bone(editor, rig);
    shot->base = base_of(shot);
    shot_prepare_pose(shot, rig);
    pose_set_selected(shot->preview->pose, shot->selected);
    shot->scope = playback_scope_in(editor, document);
    return true;
}

void preview_draw(Editor *editor, Area area, Document *document, const Clip *clip, double time)
{
    enum { LEAST_WIDTH = 4 };
    preview_of(editor)->drawn_count = 0;
    if (area.width < LEAST_WIDTH)
        return;
    const bool beside_other_panes = area.x > 0;
    if (beside_other_panes) {
        draw_divider(area, 0, 0, area.height);
        area = area_part(area, 1, 0, area.width - 1, area.height);
    }
    Shot shot;
    if (!shot_begin(&shot, editor, document, clip, time)) {
        preview_draw_no_rig(area);
        return;
    }
    shot_frame_clip(&shot);
    draw_shot(&shot, area);
    molang_scope_free(&shot.scope);
}
