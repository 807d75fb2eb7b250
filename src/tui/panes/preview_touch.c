/* Relates the screen to the model: which bones are under the pointer, and which way the screen's
 * directions run. */
#include "preview_touch.h"

#include "../cursor.h"
#include "../pane.h"
#include "../stage_view.h"
#include "preview_parts.h"

/* The caller frees the shot's scope, unless this gives false. */
static bool begin_at_playhead(Editor *editor, Shot *shot)
{
    Session *session = editor->session;
    return shot_begin(shot, editor, session->document, session_clip(session), editor->cursor->time);
}

/* The projections of the model's three axes are the columns of a rotation, whose rows are thus the
 * screen's directions. A projected row grows downward. */
static void find_directions(const Pose *pose, View view, Figure *figure)
{
    const Camera unscaled = {.view = view, .x_scale = 1, .y_scale = 1};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Point unit = {{0}};
        unit.axis[axis] = 1;
        const Point seen = camera_project(&unscaled, pose_turned(pose, unit));
        figure->right.raw[axis] = seen.axis[0];
        figure->up.raw[axis] = -seen.axis[1];
        figure->away.raw[axis] = seen.axis[2];
    }
}

bool preview_figure(Editor *editor, size_t view, Figure *figure)
{
    Shot shot;
    if (!begin_at_playhead(editor, &shot))
        return false;
    const Preview *preview = shot.preview;
    *figure = (Figure){.pose = preview->pose, .sides = preview->sides, .bone = shot.selected};
    find_directions(preview->pose, preview_view_at(preview, view), figure);
    pose_set_turn(preview->pose, 0, 0);
    shot_pose_at(&shot, shot.time);
    molang_scope_free(&shot.scope);
    return true;
}

bool preview_shows_clip(const Editor *editor)
{
    return !editor->stage->shown && !preview_is_spinning(preview_of(editor));
}

size_t preview_view_under(const Editor *editor, Mouse mouse)
{
    const Preview *preview = preview_of(editor);
    for (size_t view = 0; view < preview->drawn_count; view++)
        if (area_holds_mouse(preview->drawn[view].area, mouse))
            return view;
    return NOT_FOUND;
}

DrawnView preview_drawn_view(const Editor *editor, size_t view)
{
    return preview_of(editor)->drawn[view];
}

void preview_pick(Editor *editor, size_t view, Mouse mouse, Strings *bones)
{
    Shot shot;
    if (!begin_at_playhead(editor, &shot))
        return;
    const Preview *preview = shot.preview;
    const Rig *rig = pose_rig(preview->pose);
    shot_pose_at(&shot, shot.time);
    PickedBones picked = render_pick(preview->pose, &preview->drawn[view].camera,
                                     shot_find_texture(&shot, NULL), mouse.x, mouse.y);
    ARRAY_EACH (const size_t, bone, picked)
        strings_add_once(bones, rig->bones[*bone].name);
    if (picked.count > 0)
        for (size_t i = rig->bones[picked.items[0]].parent; i != NOT_FOUND;
             i = rig->bones[i].parent)
            strings_add_once(bones, rig->bones[i].name);
    ARRAY_FREE(picked);
    molang_scope_free(&shot.scope);
}

void preview_hold_cameras(Editor *editor, bool held)
{
    preview_of(editor)->holds_cameras = held;
}
