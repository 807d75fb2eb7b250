/* Drags keys and the playhead along the timeline, for the dopesheet and the curves. A key is moved
 * by running the same commands that the keyboard would. An `x` is a column of the screen. */
#include "tracks.h"

#include "../cursor.h"
#include "../messages.h"
#include "../timeline.h"

#include "keybone/base/number.h"

#include <math.h>

static double time_at(const Editor *editor, const Tracks *tracks, int x)
{
    return editor->timeline->start + (x - tracks->area.x) * editor->timeline->step;
}

/* Gives the time of the frame that is nearest to a column, and never one before 0. */
static double frame_time_at(const Editor *editor, const Tracks *tracks, int x)
{
    const double frame = round(time_at(editor, tracks, x) * editor->cursor->fps);
    return frame_time(editor, fmax(frame, 0));
}

/* If several keys share the column, the one nearest to the column's own time is taken. */
double tracks_key_time(Editor *editor, const Tracks *tracks, const Row *row, int x)
{
    const double wanted = time_at(editor, tracks, x);
    KeyTimes key_times = row_key_times(editor, row);
    double best = NAN;
    ARRAY_EACH (const double, time, key_times) {
        if (timeline_column(editor->timeline, *time) != x - tracks->area.x)
            continue;
        if (isnan(best) || fabs(*time - wanted) <= fabs(best - wanted))
            best = *time;
    }
    ARRAY_FREE(key_times);
    return best;
}

void tracks_choose_row(Editor *editor, size_t row)
{
    cursor_drop_selection(editor);
    cursor_go_to_row(editor, row);
    cursor_settle(editor);
}

void tracks_press(Editor *editor, Tracks *tracks, const Row *row, Mouse mouse)
{
    const double key_time = tracks_key_time(editor, tracks, row, mouse.x);
    if (isnan(key_time)) {
        cursor_go_to_time(editor, frame_time_at(editor, tracks, mouse.x));
        tracks->drag = (Drag){.kind = DRAG_PLAYHEAD};
    } else {
        cursor_go_to_time(editor, key_time);
        tracks->drag = (Drag){.kind = DRAG_KEY, .start = mouse, .time = key_time};
    }
}

/* Each move replaces the one before it, so the whole drag is one step to undo. */
static void drag_key(Editor *editor, Tracks *tracks, Mouse mouse, double value_per_row)
{
    Drag *drag = &tracks->drag;
    if (drag->changed) {
        editor_run(editor, "undo");
        strings_free(&editor->messages->lines);
    }
    /* A key that is dragged straight up or down keeps its time, even if that is off the grid. */
    double seconds = 0;
    if (mouse.x != drag->start.x)
        seconds = frame_time_at(editor, tracks, mouse.x) - drag->time;
    const double unit = channel_unit(cursor_channel_kind(editor));
    const double steps = round((drag->start.y - mouse.y) * value_per_row / unit);
    const uint64_t revision = editor->session->document->file.revision;
    Buffer command = {0};
    /* `times 1` makes a single undo step of the two commands. */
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

void tracks_drag(Editor *editor, Tracks *tracks, Mouse mouse, double value_per_row)
{
    if (tracks->drag.kind == DRAG_KEY) {
        drag_key(editor, tracks, mouse, value_per_row);
    } else if (tracks->drag.kind == DRAG_PLAYHEAD) {
        const Area area = tracks->area;
        const int x = clamp_int(mouse.x, area.x, area.x + area.width - 1);
        cursor_go_to_time(editor, frame_time_at(editor, tracks, x));
    }
}

void tracks_zoom(Editor *editor, Mouse wheel)
{
    editor_run(editor, wheel.action == MOUSE_WHEEL_UP ? "zoom in" : "zoom out");
}
