/* Clicks, drags and the wheel. Whatever changes the file is done by a command. */
#include "editor.h"

#include "keybone/base/number.h"
#include "keybone/edit/operations.h"

#include <math.h>

enum { WHEEL_ROWS = 3, ORBIT_DEGREES_A_COLUMN = 5 };

static bool is_inside(Area area, Mouse mouse)
{
    return mouse.x >= area.x && mouse.x < area.x + area.width && mouse.y >= area.y &&
           mouse.y < area.y + area.height;
}

static double time_at(const Editor *editor, int x)
{
    return editor->timeline.start + (x - editor->tracks.x) * editor->timeline.step;
}

static double frame_at(const Editor *editor, int x)
{
    return frame_time(editor, fmax(round(time_at(editor, x) * editor->fps), 0));
}

/* The time of a key or effect that is drawn in that column of a row, or NAN. */
static double key_time_at(Editor *editor, const Row *row, int x)
{
    Moments moments = row_moments(editor, row);
    double best = NAN;
    ARRAY_EACH (const double, time, moments)
        if (timeline_column(&editor->timeline, *time) == x - editor->tracks.x &&
            !(fabs(best - time_at(editor, x)) < fabs(*time - time_at(editor, x))))
            best = *time;
    ARRAY_FREE(moments);
    return best;
}

static double value_a_row(const Editor *editor)
{
    return (editor->curve_high - editor->curve_low) / max_int(editor->tracks.height - 2, 1);
}

static void choose_nearest_axis(Editor *editor, Mouse mouse)
{
    const Key *key = cursor_key(editor);
    const double value =
        editor->curve_high - (mouse.y - editor->tracks.y - 1) * value_a_row(editor);
    for (size_t axis = 0; key && axis < AXIS_COUNT; axis++)
        if (fabs(key->post.part[axis].number - value) <
            fabs(key->post.part[editor->axis].number - value) - 1e-9)
            editor->axis = axis;
}

/* A key of a wider selection takes the rest along. */
static bool grab_selection(Editor *editor, const Row *row, Mouse mouse)
{
    cursor_to_selection(editor);
    const double time = key_time_at(editor, row, mouse.x);
    if (cursor_is_alone(editor) || isnan(time) ||
        !(editor->session->selection.whole_clip || dopesheet_row_is_selected(editor, row)) ||
        !times_hold(editor->session->selection.times, time))
        return false;
    editor->drag = (Drag){DRAG_KEY, mouse, time, false};
    return true;
}

static void press_sheet(Editor *editor, Mouse mouse)
{
    const bool ruler = mouse.y == editor->tracks.y;
    const size_t row = editor->top_row + (size_t)(mouse.y - editor->tracks.y - 1);
    const bool on_row = !ruler && (editor->shows_curves || row < editor->rows.count);
    const bool again = on_row && !editor->shows_curves && row == editor->cursor_row;
    playback_stop(editor);
    if (on_row && !editor->shows_curves && mouse.x >= editor->tracks.x &&
        grab_selection(editor, &editor->rows.items[row], mouse))
        return;
    if (on_row) {
        cursor_drop_selection(editor);
        cursor_go_to_row(editor, editor->shows_curves ? editor->cursor_row : row);
        rows_build(editor);
        cursor_settle(editor);
    }
    if (mouse.x < editor->tracks.x) {
        if (again && cursor_row(editor)->kind == ROW_BONE)
            editor_run(editor, "fold");
        return;
    }
    const double key_time = on_row && cursor_row(editor)
                                ? key_time_at(editor, cursor_row(editor), mouse.x)
                                : (double)NAN;
    cursor_go_to_time(editor, isnan(key_time) ? frame_at(editor, mouse.x) : key_time);
    editor->drag = (Drag){isnan(key_time) ? DRAG_PLAYHEAD : DRAG_KEY, mouse, key_time, false};
    if (editor->shows_curves && !isnan(key_time))
        choose_nearest_axis(editor, mouse);
}

/* Each move replaces the one before it, so the whole drag is one step to undo. */
static void drag_key(Editor *editor, Mouse mouse)
{
    Drag *drag = &editor->drag;
    if (drag->changed) {
        editor_run(editor, "undo");
        strings_free(&editor->messages);
    }
    const double seconds = mouse.x == drag->start.x ? 0 : frame_at(editor, mouse.x) - drag->time;
    const double unit = channel_unit(cursor_channel_kind(editor));
    const double steps =
        editor->shows_curves ? round((drag->start.y - mouse.y) * value_a_row(editor) / unit) : 0;
    const uint64_t revision = editor->session->document->file.revision;
    Buffer command = {0};
    if (steps != 0)
        buffer_printf(&command, "times 1 \"move %s; nudge %s\"", number_text(seconds).text,
                      number_text(steps).text);
    else if (seconds != 0)
        buffer_printf(&command, "move %s", number_text(seconds).text);
    else
        editor_say(editor, "Nothing changed");
    editor_run(editor, buffer_text(&command));
    drag->changed = editor->session->document->file.revision != revision;
    buffer_free(&command);
}

static void drag_preview(Editor *editor, Mouse mouse)
{
    Buffer command = {0};
    buffer_printf(&command, "orbit %d %d",
                  (editor->drag.start.x - mouse.x) * ORBIT_DEGREES_A_COLUMN,
                  (mouse.y - editor->drag.start.y) * 2 * ORBIT_DEGREES_A_COLUMN);
    editor->drag.start = mouse;
    editor_run(editor, command.data);
    buffer_free(&command);
}

static void turn_wheel(Editor *editor, Mouse mouse)
{
    const bool up = mouse.action == MOUSE_WHEEL_UP;
    if (is_inside(editor->layout.preview, mouse))
        editor_run(editor, up ? "magnify in" : "magnify out");
    else if (is_inside(editor->layout.inspector, mouse))
        editor_run(editor, up ? "nudge 1" : "nudge -1");
    else if (mouse.y == editor->tracks.y || editor->shows_curves)
        editor_run(editor, up ? "zoom in" : "zoom out");
    else
        for (int i = 0; i < WHEEL_ROWS; i++)
            editor_run(editor, up ? "row -1" : "row 1");
}

void mouse_handle(Editor *editor, Mouse mouse)
{
    const DragKind kind = editor->drag.kind;
    if (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN) {
        turn_wheel(editor, mouse);
    } else if (mouse.action != MOUSE_DRAG) {
        editor->drag = (Drag){.kind = DRAG_NONE};
        if (mouse.action == MOUSE_PRESS && is_inside(editor->layout.preview, mouse))
            editor->drag = (Drag){.kind = DRAG_PREVIEW, .start = mouse};
        else if (mouse.action == MOUSE_PRESS && is_inside(editor->layout.inspector, mouse))
            inspector_click(editor, mouse.x - editor->layout.inspector.x,
                            mouse.y - editor->layout.inspector.y);
        else if (mouse.action == MOUSE_PRESS && is_inside(editor->layout.sheet, mouse) &&
                 editor->rows.count)
            press_sheet(editor, mouse);
    } else if (kind == DRAG_KEY) {
        drag_key(editor, mouse);
    } else if (kind == DRAG_PLAYHEAD) {
        cursor_go_to_time(editor,
                          frame_at(editor, clamp_int(mouse.x, editor->tracks.x,
                                                     editor->tracks.x + editor->tracks.width - 1)));
    } else if (kind == DRAG_PREVIEW) {
        drag_preview(editor, mouse);
    }
}
