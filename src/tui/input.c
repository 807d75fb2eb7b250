/* Hands each key, paste and mouse event to whoever should get it: the open overlay, the panes, the
 * stage while it is being steered, or else the command that the key is bound to. */
#include "input.h"

#include "bindings.h"
#include "cursor.h"
#include "handles/handle_drag.h"
#include "messages.h"
#include "overlay.h"
#include "pane.h"
#include "panes/stage_keys.h"
#include "posing/drag.h"
#include "screen.h"
#include "stage_view.h"

#include "keybone/term/terminal.h"

/* In a list the wheel is the arrow keys, and the rest of the mouse does nothing. */
static void handle_mouse(Editor *editor)
{
    const Mouse mouse = terminal_mouse();
    if (!editor->overlay) {
        if (!editor->stage->steering)
            panes_handle_mouse(editor, mouse);
        return;
    }
    if (editor->overlay->cover != COVERS_ALL)
        return;
    if (mouse.action == MOUSE_WHEEL_UP)
        editor->overlay->handle(editor, editor->overlay_state, PRESS_UP);
    else if (mouse.action == MOUSE_WHEEL_DOWN)
        editor->overlay->handle(editor, editor->overlay_state, PRESS_DOWN);
}

static void send_to_overlay(Editor *editor, KeyPress press)
{
    if (press == CONTROL('C'))
        press = PRESS_ESCAPE;
    editor->overlay->handle(editor, editor->overlay_state, press);
}

/* A count has four digits at most, and further ones are ignored. */
static void add_to_count(Bindings *bindings, unsigned digit)
{
    enum { LARGEST_COUNT = 9999 };
    const unsigned count = bindings->typed_count * 10 + digit;
    if (count <= LARGEST_COUNT)
        bindings->typed_count = count;
}

/* A count repeats the command, unless that starts by widening the selection. */
static void run_bound_command(Editor *editor, const char *bound, unsigned count)
{
    const FirstCommand first = command_first(&editor->interpreter, bound);
    Buffer command = {0};
    if (count > 1 && !(first.traits & WIDENS)) {
        buffer_printf(&command, "times %u ", count);
        command_quote(&command, bound);
    } else {
        buffer_add(&command, bound);
    }
    /* What a typed `clip` selected is kept only for a key that leads to another typed command. */
    const bool asks_for_command = first.bare && (first.traits & ASKS_FOR_COMMAND);
    if (editor->cursor->selection_mode == SELECTION_WHOLE_CLIP && !asks_for_command)
        cursor_drop_selection(editor);
    editor_run(editor, command.data);
    buffer_free(&command);
}

/* A digit that is bound to a command cannot start a count, but it can continue one. */
static void run_binding(Editor *editor, KeyPress press)
{
    const char *bound = bindings_command(editor, press);
    const unsigned count = editor->bindings->typed_count;
    const bool is_digit_key = press >= '0' && press <= '9';
    if (is_digit_key && (!bound || count > 0)) {
        add_to_count(editor->bindings, press - '0');
        return;
    }
    editor->bindings->typed_count = 0;
    if (bound)
        run_bound_command(editor, bound, count);
}

static void steer(Editor *editor, KeyPress press)
{
    Buffer command = {0};
    if (stage_keys_command(editor, press, &command))
        editor_run(editor, command.data);
    buffer_free(&command);
}

/* The paste may have been meant for the filter of a list that covers the screen. */
static void report_long_paste(Messages *messages)
{
    strings_printf(&messages->lines, "nothing was pasted: the text is longer than %d KiB",
                   PASTE_LIMIT / 1024);
    messages->last_is_error = true;
    messages->above_overlay = true;
}

/* An Alt key that runs nothing must not even clear a message, a count or a list of completions. */
static bool is_unused_alt_key(const Editor *editor, KeyPress press)
{
    if (!press_has_alt(press))
        return false;
    if (editor->overlay)
        return true;
    return !editor->stage->steering && !bindings_command(editor, press);
}

/* In a window too small to show what they do, keys may only save, leave, or answer a prompt. */
static bool would_act_unseen(const Editor *editor, KeyPress press)
{
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    if (!screen_is_too_small(width, height))
        return false;
    if (editor->overlay)
        return editor->overlay->cover != COVERS_FOOTER && press != PRESS_ESCAPE;
    const char *bound = bindings_command(editor, press);
    if (!bound)
        return true;
    const FirstCommand first = command_first(&editor->interpreter, bound);
    return !first.bare || !(first.traits & WORKS_IN_TINY_WINDOW);
}

/* While a bone is dragged, only the pointer and Esc count. Once the drag is cancelled or refused,
 * the pointer must not clear the message that says so. Gives true if the event is dealt with. */
static bool intercept_for_drag(Editor *editor, KeyPress press)
{
    Touch *touch = touch_of(editor);
    const MouseAction action = terminal_mouse().action;
    if (touch->state == TOUCH_SPENT)
        return press == PRESS_MOUSE && action == MOUSE_DRAG;
    if (touch->state != TOUCH_POSING || editor->overlay)
        return false;
    if (press == PRESS_MOUSE)
        return action == MOUSE_WHEEL_UP || action == MOUSE_WHEEL_DOWN;
    if (press == PRESS_ESCAPE || press == CONTROL('C')) {
        messages_clear(editor->messages);
        touch_cancel(editor, touch);
    }
    return true;
}

void input_handle(Editor *editor, KeyPress press)
{
    if (intercept_for_drag(editor, press) || handle_drag_intercepts(editor, press))
        return;
    if (is_unused_alt_key(editor, press) || would_act_unseen(editor, press))
        return;
    /* What a click or a drag has said must outlast the release of the button. */
    const bool is_release = press == PRESS_MOUSE && terminal_mouse().action == MOUSE_RELEASE;
    if (!is_release)
        messages_clear(editor->messages);

    if (press == PRESS_MOUSE)
        handle_mouse(editor);
    else if (press == PRESS_LONG_PASTE)
        report_long_paste(editor->messages);
    else if (editor->overlay)
        send_to_overlay(editor, press);
    else if (press == PRESS_PASTE)
        strings_add(&editor->messages->lines,
                    "pasted text is not run as keys; press : or Enter first, and then paste");
    else if (editor->stage->steering)
        steer(editor, press);
    else
        run_binding(editor, press);
}
