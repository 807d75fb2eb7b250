/* Chooses what each view of the preview looks at. The camera is fitted to all that the clip reaches
 * and not to the pose at the playhead, so that the figure moves and the camera stays still. */
#include "../playback.h"
#include "preview_parts.h"

#include "keybone/base/text.h"

#include <math.h>

/* A cell of the terminal is twice as tall as it is wide. */
enum { CELL_ASPECT = 2 };
/* The camera follows a jump, but lets the figure rise in the pane by up to so many rig pixels. */
static const float HEADROOM = 6;

void preview_reframe(Preview *preview)
{
    mem_replace_string(&preview->framed_clip, NULL);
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

/* While a clip is edited its bounds only widen, so that the figure does not jump about. Measuring a
 * whole clip is slow, so after an edit that waits until the clip is played. Until then shot_camera
 * widens the bounds by the pose at the playhead. */
void shot_frame_clip(const Shot *shot)
{
    Preview *preview = shot->preview;
    Playback *playback = shot->editor->playback;
    const uint64_t revision = shot->document->file.revision;
    const char *name = shot->clip ? shot->clip->name : "";
    const bool same_clip = preview->framed_clip && text_equal(preview->framed_clip, name);
    const bool playing_edits = playback->on && preview->framed_revision != revision;
    if (same_clip && !playing_edits)
        return;
    MolangScope scope = playback_scope_in(shot->editor, shot->document);
    for (size_t i = 0; i < preview->view_count; i++) {
        if (!same_clip)
            preview->bounds[i] = (Bounds){0};
        bounds_add_clip(&preview->bounds[i], preview_view_at(preview, i), preview->pose, shot->clip,
                        &scope, &playback->assumed);
    }
    molang_scope_free(&scope);
    mem_replace_string(&preview->framed_clip, name);
    preview->framed_revision = revision;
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
    camera->y_origin += roundf((lift - rise_in_pane) * camera->y_scale);
}

Camera shot_camera(Shot *shot, Area area, size_t index)
{
    Preview *preview = shot->preview;
    const View view = preview_view_at(preview, index);
    pose_set_lift(preview->pose, 0);
    shot_pose_at(shot, shot->time);
    if (!shot->editor->playback->on)
        bounds_add_pose(&preview->bounds[index], view, preview->pose);
    Bounds bounds = preview->bounds[index];
    if (shot->frame)
        bounds = widen_for_stage(bounds);
    Camera camera = camera_fit(view, bounds, area.width, area.height, CELL_ASPECT);
    magnify(shot, area, &camera);
    camera.tilted = view == VIEW_TOP || (preview->orbiting && preview->pitch != 0);
    if (shot->frame && !camera.tilted)
        follow_height(shot, &camera);
    return camera;
}
