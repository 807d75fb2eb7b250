/* Chooses what each view of the preview looks at. The camera is fitted to all that the clip reaches
 * and not to the pose at the playhead, so that the figure moves and the camera stays still. */
#include "../playback.h"
#include "preview_cells.h"
#include "preview_parts.h"

#include "keybone/base/text.h"

#include <math.h>

/* A cell of the terminal is twice as tall as it is wide. */
/* The camera follows a jump, but lets the figure rise in the pane by up to so many rig pixels. */
static const float HEADROOM = 6;

void preview_reframe(Preview *preview)
{
    mem_replace_string(&preview->framed_clip, NULL);
    solids_free(preview->solids);
    preview->solids = NULL;
}

View preview_view_at(const Preview *preview, size_t index)
{
    static const View four_views[MOST_VIEWS] = {VIEW_FRONT, VIEW_LEFT, VIEW_TOP, VIEW_BACK};
    /* An orbit turns the pose, and looks at that from the front. */
    if (preview->orbiting)
        return VIEW_FRONT;
    if (preview->view_count == MOST_VIEWS)
        return four_views[index];
    if (index == 0)
        return preview->view;
    /* The second of two views is at a right angle to the first. */
    if (preview->view == VIEW_FRONT || preview->view == VIEW_BACK)
        return VIEW_LEFT;
    return VIEW_FRONT;
}

/* ASCII shows a small rig's texture too, but for a built-in player's. It does well enough without
 * one, so there a missing texture is not worth a message. */
static const Image *shown_texture(const Shot *shot)
{
    if (preview_uses_texture(shot->preview))
        return shot_texture(shot);
    const bool is_built_in = !pose_rig(shot->preview->pose)->path;
    if (shot->frame || is_built_in)
        return NULL;
    return document_clip_texture(shot->document, shot->clip_name, NULL);
}

static void update_solids(const Shot *shot)
{
    Preview *preview = shot->preview;
    const Image *texture = shown_texture(shot);
    const Colour *texels = texture ? texture->pixels : NULL;
    if (preview->solids && preview->framed_texels == texels)
        return;
    preview_reframe(preview);
    preview->solids = solids_find(pose_rig(preview->pose), texture);
    preview->framed_texels = texels;
}

static Framing measure_clip(const Shot *shot, View view)
{
    const Preview *preview = shot->preview;
    MolangScope scope = playback_scope_in(shot->editor, shot->document);
    const Framing framing = framing_of_clip(preview->solids, view, preview->pose, shot->clip,
                                            &scope, &shot->editor->playback->assumed);
    molang_scope_free(&scope);
    return framing;
}

/* While a clip is edited its framing only widens, so that the figure does not jump about. Measuring
 * a whole clip is slow, so after an edit that waits until the clip is played. Until then
 * shot_camera widens the framing by the pose at the playhead. */
bool shot_frame_clip(const Shot *shot)
{
    Preview *preview = shot->preview;
    update_solids(shot);
    const uint64_t revision = shot->document->file.revision;
    const char *name = shot->clip ? shot->clip->name : "";
    const bool same_clip = preview->framed_clip && text_equal(preview->framed_clip, name);
    const bool playing_edits = shot->editor->playback->on && preview->framed_revision != revision;
    if (same_clip && !playing_edits)
        return false;
    for (size_t i = 0; i < preview->view_count; i++) {
        const Framing measured = measure_clip(shot, preview_view_at(preview, i));
        preview->clip_bounds[i] = measured.whole;
        if (!same_clip)
            preview->framings[i] = measured;
    }
    mem_replace_string(&preview->framed_clip, name);
    preview->framed_revision = revision;
    return true;
}

/* Makes the bounds even on both sides, so that the entity stays in the middle as it turns, and adds
 * room for the ground and for a jump. */
static Bounds widen_for_stage(Bounds bounds)
{
    const float reach = fmaxf(-bounds.left, bounds.right);
    bounds.left = -reach;
    bounds.right = reach;
    bounds.bottom = fminf(bounds.bottom, -1);
    bounds.top += HEADROOM / 2;
    return bounds;
}

/* The view closes in on the selected bone's pivot at rest, which holds still as the clip plays. */
static void magnify(const Shot *shot, Area area, Camera *camera)
{
    const Preview *preview = shot->preview;
    if (preview->magnification == 1)
        return;
    Point focus = {{(float)area.width / 2, (float)area.height / 2, 0}};
    if (preview->magnification > 1 && shot->selected != NOT_FOUND) {
        pose_play(preview->pose, NULL, 0, NULL);
        focus = camera_project(camera, pose_pivot(preview->pose, shot->selected));
    }
    camera_magnify(camera, (float)preview->magnification, focus);
}

/* Lifts the figure to the entity's height. It rises in the pane by a third of that, up to HEADROOM,
 * and the camera rises by the rest. */
static void follow_height(const Shot *shot, Camera *camera)
{
    const float lift = (float)shot->frame->entity.position.axis[1] * PIXELS_PER_BLOCK;
    const float rise_in_pane = fminf(lift / 3, HEADROOM);
    pose_set_lift(shot->preview->pose, (double)lift);
    /* Seen from above, a height is foreshortened. */
    const Point up = camera_project(camera, pose_turned(shot->preview->pose, (Point){{0, 1, 0}}));
    camera->y_origin += roundf((lift - rise_in_pane) * (camera->y_origin - up.axis[1]));
}

/* Nothing tells beforehand how the entity will stand, so the camera holds all the poses so far. */
static Camera stage_camera(const Shot *shot, size_t index, Viewport viewport)
{
    const View view = preview_view_at(shot->preview, index);
    Framing *framing = &shot->preview->framings[index];
    if (!shot->editor->playback->on)
        bounds_add_pose(&framing->whole, view, shot->preview->pose);
    return camera_fit(view, widen_for_stage(framing->whole), viewport.width, viewport.height,
                      viewport.cell_aspect);
}

/* An edit that stays inside the pane leaves the camera alone. */
static Camera clip_camera(const Shot *shot, size_t index, Viewport viewport)
{
    Preview *preview = shot->preview;
    const View view = preview_view_at(preview, index);
    Framing *framing = &preview->framings[index];
    const Bounds pose = solids_bounds(preview->solids, view, preview->pose);
    const Bounds wanted = shot->editor->playback->on ? preview->clip_bounds[index] : pose;
    Camera camera = framing_camera(framing, view, viewport);
    if (!camera_shows(&camera, wanted)) {
        framing_widen(framing, wanted);
        camera = framing_camera(framing, view, viewport);
    }
    /* A magnified view stays with the selected bone. */
    if (preview->magnification <= 1)
        camera_follow(&camera, pose);
    return camera;
}

Camera shot_camera(Shot *shot, Area area, size_t index)
{
    Preview *preview = shot->preview;
    const Viewport viewport = {area.width, area.height, CELL_ASPECT};
    pose_set_lift(preview->pose, 0);
    shot_pose_at(shot, shot->time);
    Camera camera =
        shot->frame ? stage_camera(shot, index, viewport) : clip_camera(shot, index, viewport);
    magnify(shot, area, &camera);
    if (shot->frame)
        follow_height(shot, &camera);
    return camera;
}
