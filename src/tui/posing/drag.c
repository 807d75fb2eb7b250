/* A drag that poses changes nothing until the button is let go. Until then its command is only
 * tried (trial.h), once for each frame however many events have come. So the drag is one step to
 * undo, and cancelling it leaves no trace. */
#include "drag.h"

#include "../cursor.h"
#include "../messages.h"
#include "../playback.h"
#include "../trial.h"
#include "posing.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/command/trial.h"

enum { ORBIT_DEGREES_PER_COLUMN = 5 };

/* Nearer to the pivot than this many columns, one cell would be too large a turn. */
static const float SHORTEST_LEVER = 3;
/* A reach holds a bone at least this share of its length from the pivot. */
static const float NEAREST_HOLD = 0.5F;

static void end_posing(Editor *editor, Touch *touch)
{
    trial_show(editor, NULL);
    preview_hold_cameras(editor, false);
    mem_replace_string(&touch->command, NULL);
}

void touch_press(Editor *editor, Touch *touch, Mouse mouse)
{
    /* The terminal may not have reported the end of the last drag. */
    end_posing(editor, touch);
    touch->state = TOUCH_PRESSED;
    touch->start = touch->last = mouse;
    touch->view = preview_view_under(editor, mouse);
    strings_free(&touch->under);
    if (touch->view != NOT_FOUND && session_clip(editor->session))
        preview_pick(editor, touch->view, mouse, &touch->under);
}

/* Clicks */

static bool is_cursor_on(const Editor *editor, const char *bone)
{
    return editor->cursor->bone && text_equal_folded(editor->cursor->bone, bone);
}

/* The first click's list is kept, since selecting a bone may move a magnified view. */
static bool is_click_again(const Editor *editor, const Touch *touch)
{
    if (touch->start.x != touch->clicked.x || touch->start.y != touch->clicked.y)
        return false;
    return touch->clicked_bones.count > 0 &&
           is_cursor_on(editor, touch->clicked_bones.items[touch->clicked_index]);
}

static void say_clicked(Editor *editor, const Touch *touch)
{
    static const char *const effects[TOOL_COUNT] = {"turns it", "moves it", "leads its limb"};
    const Strings *bones = &touch->clicked_bones;
    Buffer text = {0};
    buffer_printf(&text, "%s: a drag %s", bones->items[touch->clicked_index],
                  effects[posing_tool(editor)]);
    if (bones->count > 1)
        buffer_printf(&text, "; click again for %s",
                      bones->items[(touch->clicked_index + 1) % bones->count]);
    strings_add(&editor->messages->lines, text.data);
    buffer_free(&text);
}

static void select_bone(Editor *editor, const char *bone)
{
    cursor_drop_selection(editor);
    posing_go_to_bone(editor, bone);
    mem_replace_string(&pose_mode_of(editor)->stepped_to, NULL);
}

static void click(Editor *editor, Touch *touch)
{
    if (is_click_again(editor, touch)) {
        touch->clicked_index = (touch->clicked_index + 1) % touch->clicked_bones.count;
    } else {
        strings_free(&touch->clicked_bones);
        touch->clicked_bones = touch->under;
        touch->under = (Strings){0};
        touch->clicked = touch->start;
        touch->clicked_index = 0;
    }
    if (touch->clicked_bones.count == 0)
        return;
    select_bone(editor, touch->clicked_bones.items[touch->clicked_index]);
    if (touch->clicked_index > 0)
        mem_replace_string(&pose_mode_of(editor)->stepped_to, editor->cursor->bone);
    say_clicked(editor, touch);
}

/* Drags */

/* A row is twice as tall as a column is wide. */
static void orbit(Editor *editor, Mouse from, Mouse to)
{
    Buffer command = {0};
    buffer_printf(&command, "orbit %d %d", (from.x - to.x) * ORBIT_DEGREES_PER_COLUMN,
                  (to.y - from.y) * 2 * ORBIT_DEGREES_PER_COLUMN);
    editor_run(editor, command.data);
    buffer_free(&command);
}

static vec2s on_screen(const Grip *grip, vec3s vector)
{
    return (vec2s){{glms_vec3_dot(vector, grip->right), glms_vec3_dot(vector, grip->up)}};
}

/* How far the pointer is from where the button was pressed. */
static vec2s travel_to(const Touch *touch, Mouse mouse)
{
    const vec2s cells = {{(float)(mouse.x - touch->start.x), (float)(touch->start.y - mouse.y)}};
    return glms_vec2_div(cells, touch->cells_a_pixel);
}

/* A bone that is taken at its pivot is turned as if it were taken a little way along. */
static vec2s find_lever(const Touch *touch, const Camera *camera)
{
    const Grip *grip = &touch->grip;
    const vec2s cells = {
        {(float)touch->start.x - camera->x_origin, camera->y_origin - (float)touch->start.y}};
    const vec2s pointer = glms_vec2_div(cells, touch->cells_a_pixel);
    const vec2s lever = glms_vec2_sub(pointer, on_screen(grip, grip->pivot));
    const float shortest = SHORTEST_LEVER / camera->x_scale;
    if (glms_vec2_norm(lever) >= shortest)
        return lever;
    vec2s along = on_screen(grip, grip->direction);
    const bool points_at_eye = glms_vec2_norm(along) < 0.1F;
    if (points_at_eye)
        along = (vec2s){{0, 1}};
    return glms_vec2_scale_as(along, shortest);
}

/* Holds the bone by the point of its axis that is nearest to the pointer. */
static void hold_at_lever(Grip *grip, vec2s lever)
{
    const vec3s way = glms_vec3_scale(grip->direction, grip->length);
    const vec2s seen = on_screen(grip, way);
    const float share = glms_vec2_dot(lever, seen) / glms_vec2_norm2(seen);
    if (share < 1)
        grip->held = glms_vec3_muladds(way, fmaxf(share, NEAREST_HOLD), grip->pivot);
}

/* Whether the selected bone is in the middle of the figure, and the touched one on a side. */
static bool is_limb_of_trunk(Editor *editor, const Touch *touch, size_t touched)
{
    Figure figure;
    return preview_figure(editor, touch->view, &figure) && figure.bone != NOT_FOUND &&
           figure.sides[figure.bone] == SIDE_NONE && figure.sides[touched] != SIDE_NONE;
}

/* A drag on the hand is not meant for the chest, even if that is selected. It takes the chest only
 * if the user has stepped to that on purpose, or if it has no cubes to be taken by. Outside pose
 * mode, where the hand would not be posed, it does take a selected arm. */
static bool prefers_descendant(Editor *editor, const Touch *touch)
{
    const char *front = touch->under.items[0];
    const char *stepped_to = pose_mode_of(editor)->stepped_to;
    if (!editor->cursor->bone || is_cursor_on(editor, front))
        return false;
    if (stepped_to && is_cursor_on(editor, stepped_to))
        return false;
    const Rig *rig = document_rig(editor->session->document);
    const RigBone *selected = rig_find_bone(rig, editor->cursor->bone);
    const RigBone *touched = rig_find_bone(rig, front);
    if (!selected || !touched || selected->cube_count == 0 ||
        !rig_bone_is_within(touched, rig, selected))
        return false;
    return pose_mode_is_on(editor) ||
           is_limb_of_trunk(editor, touch, (size_t)(touched - rig->bones));
}

/* The mark of the pivot is a handle, whatever is drawn under it. */
static bool is_on_pivot_mark(Editor *editor, const Touch *touch)
{
    Figure figure;
    if (!preview_figure(editor, touch->view, &figure) || figure.bone == NOT_FOUND)
        return false;
    const Camera camera = preview_drawn_view(editor, touch->view).camera;
    const Point pivot = pose_pivot(figure.pose, figure.bone);
    const vec3s place = {{pivot.axis[0], pivot.axis[1], pivot.axis[2]}};
    const float x = camera.x_origin + glms_vec3_dot(place, figure.right) * camera.x_scale;
    const float y = camera.y_origin - glms_vec3_dot(place, figure.up) * camera.y_scale;
    return fabsf(x - (float)touch->start.x) <= 0.5F && fabsf(y - (float)touch->start.y) <= 0.5F;
}

static bool holds_selected_bone(Editor *editor, const Touch *touch)
{
    if (is_on_pivot_mark(editor, touch))
        return true;
    if (touch->under.count == 0 || prefers_descendant(editor, touch))
        return false;
    for (size_t i = 0; i < touch->under.count; i++)
        if (is_cursor_on(editor, touch->under.items[i]))
            return true;
    return false;
}

/* Outside pose mode only the selected bone is posed, so that the rest of the figure is still a
 * place to orbit from. */
static TouchState begin_drag(Editor *editor, Touch *touch)
{
    if (touch->view == NOT_FOUND || editor->playback->on || !preview_shows_clip(editor))
        return TOUCH_ORBITING;
    if (!holds_selected_bone(editor, touch)) {
        if (touch->under.count == 0 || !pose_mode_is_on(editor))
            return TOUCH_ORBITING;
        select_bone(editor, touch->under.items[0]);
    }
    Error error;
    if (!grip_take(editor, touch->view, &touch->grip, &error)) {
        strings_add(&editor->messages->lines, error.message);
        editor->messages->last_is_error = true;
        return TOUCH_SPENT;
    }
    const Camera camera = preview_drawn_view(editor, touch->view).camera;
    touch->cells_a_pixel = (vec2s){{camera.x_scale, camera.y_scale}};
    touch->lever = find_lever(touch, &camera);
    hold_at_lever(&touch->grip, touch->lever);
    touch->degrees = 0;
    touch->is_proven = false;
    preview_hold_cameras(editor, true);
    return TOUCH_POSING;
}

/* The turn is in whole degrees, which is finer than a cell anyway. */
static void follow_round(Touch *touch, Mouse mouse, Buffer *command, Buffer *report)
{
    const vec2s now = glms_vec2_add(touch->lever, travel_to(touch, mouse));
    const float radians =
        atan2f(glms_vec2_cross(touch->lever, now), glms_vec2_dot(touch->lever, now));
    const bool is_on_pivot = glms_vec2_norm(now) * touch->cells_a_pixel.x < 1;
    if (!is_on_pivot)
        touch->degrees += angle_wrapped((double)glm_deg(radians) - touch->degrees);
    const double degrees = round(touch->degrees);
    if (degrees != 0)
        grip_add_turn(touch->grip.away, degrees, command);
    buffer_printf(report, "%.0f degrees %s", fabs(degrees),
                  degrees > 0 ? "anticlockwise" : "clockwise");
}

static void follow_along(const Touch *touch, Tool tool, Mouse mouse, Buffer *command,
                         Buffer *report)
{
    const Grip *grip = &touch->grip;
    const vec2s travel = travel_to(touch, mouse);
    /* Tenths of a pixel keep the keys tidy, unless the view is magnified so far that they show. */
    const int decimals = touch->cells_a_pixel.x > 5 ? 2 : 1;
    const double right = number_round((double)travel.x, decimals);
    const double up = number_round((double)travel.y, decimals);
    const vec3s offset =
        glms_vec3_muladds(grip->up, (float)up, glms_vec3_scale(grip->right, (float)right));
    buffer_printf(report, "%s px %s, %s %s", number_text(fabs(right)).text,
                  right < 0 ? "left" : "right", number_text(fabs(up)).text, up < 0 ? "down" : "up");
    if (right == 0 && up == 0)
        return;
    if (tool == TOOL_MOVE)
        grip_add_slide(offset, command);
    else
        grip_add_reach(grip, offset, command);
}

/* A trial fails in silence. So the first command of a drag is checked, and if it fails, it is run
 * in earnest for the sake of its error: without auto-key, say, there may be no key to change. */
static bool prove(Editor *editor, Touch *touch)
{
    Clip *clip = command_try(editor->session, touch->command);
    touch->is_proven = clip != NULL;
    clip_free(clip);
    rows_build(editor);
    if (!touch->is_proven)
        editor_run(editor, touch->command);
    return touch->is_proven;
}

static void pose(Editor *editor, Touch *touch, Mouse mouse)
{
    static const char *const verbs[TOOL_COUNT] = {"Turning", "Moving", "Reaching with"};
    const Tool tool = posing_tool(editor);
    Buffer command = {0};
    Buffer report = {0};
    buffer_printf(&report, "%s %s: ", verbs[tool], editor->cursor->bone);
    if (tool == TOOL_TURN)
        follow_round(touch, mouse, &command, &report);
    else
        follow_along(touch, tool, mouse, &command, &report);
    mem_replace_string(&touch->command, command.data);
    if (!touch->command || touch->is_proven || prove(editor, touch)) {
        trial_show(editor, touch->command);
        strings_printf(&editor->messages->lines, "%s; Esc cancels", report.data);
    } else {
        end_posing(editor, touch);
        touch->state = TOUCH_SPENT;
    }
    buffer_free(&command);
    buffer_free(&report);
}

void touch_drag(Editor *editor, Touch *touch, Mouse mouse)
{
    /* Some terminals report a move within the cell. */
    const bool has_moved = mouse.x != touch->start.x || mouse.y != touch->start.y;
    if (touch->state == TOUCH_PRESSED && has_moved)
        touch->state = begin_drag(editor, touch);
    if (touch->state == TOUCH_ORBITING)
        orbit(editor, touch->last, mouse);
    else if (touch->state == TOUCH_POSING)
        pose(editor, touch, mouse);
    touch->last = mouse;
}

static void finish_posing(Editor *editor, Touch *touch)
{
    messages_clear(editor->messages);
    if (touch->command)
        editor_run(editor, touch->command);
    else
        strings_add(&editor->messages->lines, "Nothing changed");
    end_posing(editor, touch);
    /* The channel may have had no row until now. */
    if (cursor_is_alone(editor))
        posing_go_to_bone(editor, editor->cursor->bone);
}

void touch_release(Editor *editor, Touch *touch)
{
    if (touch->state == TOUCH_PRESSED)
        click(editor, touch);
    else
        strings_free(&touch->clicked_bones);
    if (touch->state == TOUCH_POSING)
        finish_posing(editor, touch);
    touch->state = TOUCH_NONE;
}

void touch_cancel(Editor *editor, Touch *touch)
{
    if (touch->state != TOUCH_POSING)
        return;
    end_posing(editor, touch);
    strings_add(&editor->messages->lines, "The drag is cancelled");
    touch->state = TOUCH_SPENT;
}

void touch_free(Touch *touch)
{
    strings_free(&touch->under);
    strings_free(&touch->clicked_bones);
    mem_free(touch->command);
}
