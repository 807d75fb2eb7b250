/* Until the button is let go the drag's command is only tried (trial.h), and the curves and the
 * model show that trial. So the drag is one step to undo, and cancelling it leaves no trace. */
#include "handle_drag.h"

#include "../cursor.h"
#include "../messages.h"
#include "../pane.h"
#include "../timeline.h"
#include "../trial.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"
#include "keybone/term/terminal.h"

#include <math.h>

enum { TIME_DECIMALS = 3, MOST_VALUE_DECIMALS = 6 };

void handle_drag_begin(Editor *editor, HandleDrag *drag, const ShownHandle *handle, Mouse mouse)
{
    *drag = (HandleDrag){HANDLE_DRAG_HELD, *handle, mouse, handle->offset};
    handle_mode_of(editor)->side = handle->side;
}

/* A handle that goes straight along a row or a column keeps its other number as it is. Otherwise
 * the value gets as few decimals as tell the rows apart. */
static Handle offset_at(const Editor *editor, const HandleDrag *drag, Mouse mouse,
                        double value_per_row)
{
    Handle offset = drag->handle.offset;
    const int columns = mouse.x - drag->start.x;
    const int rows = drag->start.y - mouse.y;
    const int decimals = (int)fmin(fmax(ceil(-log10(value_per_row)), 0), MOST_VALUE_DECIMALS);
    if (columns != 0)
        offset.time = number_round(offset.time + columns * editor->timeline->step, TIME_DECIMALS);
    if (rows != 0)
        offset.value = number_round(offset.value + rows * value_per_row, decimals);
    return handle_kept_on_side(&drag->handle, offset);
}

void handle_drag_follow(Editor *editor, HandleDrag *drag, Mouse mouse, double value_per_row)
{
    if (drag->state != HANDLE_DRAG_HELD)
        return;
    drag->offset = offset_at(editor, drag, mouse, value_per_row);
    Buffer text = {0};
    handle_add_command(editor, &drag->handle, drag->offset, &text);
    trial_show(editor, text.data);
    buffer_free(&text);
    /* The pose at a key does not depend on its handles, so there the model plays the segment. */
    if (cursor_key(editor) && !trial_is_playing(editor))
        trial_play(editor, drag->handle.segment);
    handle_describe(&drag->handle, drag->offset, &text);
    strings_printf(&editor->messages->lines, "Handle %s%s; Esc cancels", text.data,
                   drag->handle.is_linked ? ", linked" : "");
    buffer_free(&text);
}

/* The command selects the handle's key, which takes the cursor there, so the cursor is put back. */
static void place_handle(Editor *editor, const HandleDrag *drag)
{
    const double playhead = editor->cursor->time;
    const ChannelKind row_channel = editor->cursor->channel;
    char *bone = mem_strdup(editor->cursor->bone);
    Buffer command = {0};
    handle_add_command(editor, &drag->handle, drag->offset, &command);
    editor_run(editor, command.data);
    buffer_free(&command);
    handle_mode_of(editor)->switches_link = false;
    cursor_drop_selection(editor);
    cursor_go_to_bone(editor, bone, row_channel);
    cursor_go_to_time(editor, playhead);
    mem_free(bone);
}

void handle_drag_finish(Editor *editor, HandleDrag *drag)
{
    if (drag->state == HANDLE_DRAG_HELD) {
        trial_end(editor);
        messages_clear(editor->messages);
        if (!handle_equal(drag->offset, drag->handle.offset))
            place_handle(editor, drag);
    }
    drag->state = HANDLE_DRAG_NONE;
}

static void cancel(Editor *editor, HandleDrag *drag)
{
    if (drag->state != HANDLE_DRAG_HELD)
        return;
    trial_end(editor);
    messages_clear(editor->messages);
    strings_add(&editor->messages->lines, "The drag is cancelled");
    drag->state = HANDLE_DRAG_CANCELLED;
}

bool handle_drag_intercepts(Editor *editor, KeyPress press)
{
    HandleDrag *drag = handle_drag_of(editor);
    if (drag->state == HANDLE_DRAG_NONE)
        return false;
    const MouseAction action = terminal_mouse().action;
    /* A reload ends a drag, and a terminal may not report the release. */
    const bool presses_again = press == PRESS_MOUSE && action == MOUSE_PRESS;
    if (presses_again || editor->overlay ||
        !pane_holds_mouse(editor, pane_of(editor, &CURVES_PANE))) {
        cancel(editor, drag);
        drag->state = HANDLE_DRAG_NONE;
        return false;
    }
    if (drag->state == HANDLE_DRAG_CANCELLED)
        return press == PRESS_MOUSE && action == MOUSE_DRAG;
    if (press == PRESS_ESCAPE || press == CONTROL('C'))
        cancel(editor, drag);
    return press != PRESS_MOUSE || action == MOUSE_WHEEL_UP || action == MOUSE_WHEEL_DOWN;
}
