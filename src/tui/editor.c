/* From a key to its commands, and from what they say to the screen. */

#include "editor.h"

#include "bindings.h"
#include "cursor.h"
#include "messages.h"
#include "overlay.h"
#include "overlays/question.h"
#include "pane.h"
#include "panes/stage_keys.h"
#include "playback.h"
#include "rows.h"
#include "screen.h"
#include "stage_view.h"

#include "keybone/term/terminal.h"

#include <string.h>

/* The answer holds for one file. A save that met the change is then run again. */
static const char *settle_command(Arena *arena, const char *how, const char *statement,
                                  const Error *error)
{
    Buffer command = {0};
    buffer_printf(&command, "reload %s ", how);
    command_quote(&command, error->subject);
    const Interpreter common_commands = {0};
    if (!(command_first(&common_commands, statement).traits & RELOADS))
        buffer_printf(&command, "; %s", statement);
    return buffer_move_to_arena(&command, arena);
}

/* Either question_open or question_interrupt. */
typedef void Ask(Editor *editor, const char *text, const Answer *answers, size_t count);

static void ask_about_disk(Editor *editor, const char *statement, const Error *error, Ask *ask)
{
    Arena arena = {0};
    if (error->conflict) {
        const Answer whose[] = {
            {'m', "keep mine", settle_command(&arena, "mine", statement, error)},
            {'t', "take theirs", settle_command(&arena, "theirs", statement, error)}};
        ask(editor, error->message, whose, COUNT_OF(whose));
    } else {
        const char *command = settle_command(&arena, "ignore", statement, error);
        ask(editor, error->message, &(Answer){'y', "overwrite", command}, 1);
    }
    arena_free(&arena);
}

/* A refusal that '!' would overcome becomes a question. */
static void show_error(Editor *editor, const char *statement, const Error *error, Ask *ask)
{
    if (error->subject && (error->conflict || error->forceable)) {
        ask_about_disk(editor, statement, error, ask);
        return;
    }
    const bool takes_force = command_first(&editor->interpreter, statement).traits & TAKES_FORCE;
    if (!error->forceable || !takes_force) {
        /* The error comes last, after what the commands before it did. */
        editor_show_notes(editor);
        strings_add(&editor->messages->lines, error->message);
        editor->messages->last_is_error = true;
        return;
    }
    const int name = (int)strcspn(statement, " \t;");
    Buffer forced = {0};
    buffer_printf(&forced, "%.*s!%s", name, statement, statement + name);
    ask(editor, error->message, &(Answer){'y', "overwrite", forced.data}, 1);
    buffer_free(&forced);
}

void editor_before_command(void *host, CommandTraits traits)
{
    Editor *editor = host;
    if (!(traits & KEEPS_PLAYING))
        playback_stop(editor);
    cursor_to_selection(editor);
    selection_copy(&editor->cursor->synced, &editor->session->selection);
}

void editor_after_command(void *host, CommandTraits traits, bool done)
{
    Editor *editor = host;
    cursor_settle(editor);
    if (done)
        cursor_from_selection(editor, traits);
    else if (!editor->playback->on)
        editor->cursor->time = editor->session->selection.playhead;
    selection_copy(&editor->cursor->synced, &editor->session->selection);
}

static bool run_line(Editor *editor, const char *line, Ask *ask)
{
    Statement failed;
    Error error;
    const bool done = command_run(&editor->interpreter, line, &failed, &error);
    if (!done)
        show_error(editor, line + failed.start, &error, ask);
    editor_show_notes(editor);
    return done;
}

bool editor_run(Editor *editor, const char *line)
{
    return run_line(editor, line, question_open);
}

bool editor_run_unasked(Editor *editor, const char *line)
{
    return run_line(editor, line, question_interrupt);
}

bool editor_run_within(const Call *call, const char *line)
{
    Editor *editor = call->host;
    const bool done =
        command_run(&(Interpreter){.session = call->session}, line, NULL, call->error);
    rows_build(editor);
    return done;
}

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

static void run_binding(Editor *editor, KeyPress press)
{
    enum { LARGEST_COUNT = 9999 };
    const char *bound = bindings_command(editor, press);
    const unsigned count = editor->bindings->typed_count;
    const bool digit = press >= '0' && press <= '9' && (!bound || count > 0);
    editor->bindings->typed_count = digit && count * 10 < LARGEST_COUNT ? count * 10 + (press - '0')
                                    : digit                             ? count
                                                                        : 0;
    if (digit || !bound)
        return;
    Buffer command = {0};
    const FirstCommand first = command_first(&editor->interpreter, bound);
    if (count > 1 && !(first.traits & WIDENS)) {
        buffer_printf(&command, "times %u ", count);
        command_quote(&command, bound);
    } else {
        buffer_add(&command, bound);
    }
    const bool asks_for_command = first.bare && (first.traits & ASKS_FOR_COMMAND);
    if (editor->cursor->selection_mode == SELECTION_WHOLE_CLIP && !asks_for_command)
        cursor_drop_selection(editor);
    editor_run(editor, command.data);
    buffer_free(&command);
}

static void steer(Editor *editor, KeyPress press)
{
    Buffer command = {0};
    if (stage_keys_command(editor, press, &command))
        editor_run(editor, command.data);
    buffer_free(&command);
}

/* In a window too small to show what they do, keys may only save, leave, or answer a prompt. */
static bool would_act_unseen(const Editor *editor, KeyPress press)
{
    const char *bound = bindings_command(editor, press);
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    if (!screen_is_too_small(width, height))
        return false;
    if (editor->overlay)
        return editor->overlay->cover != COVERS_FOOTER && press != PRESS_ESCAPE;
    if (!bound)
        return true;
    const FirstCommand first = command_first(&editor->interpreter, bound);
    return !first.bare || !(first.traits & WORKS_UNSEEN);
}

void editor_handle_press(Editor *editor, KeyPress press)
{
    if (would_act_unseen(editor, press))
        return;
    if (press != PRESS_MOUSE || terminal_mouse().action != MOUSE_RELEASE)
        messages_clear(editor->messages);
    if (press == PRESS_MOUSE)
        handle_mouse(editor);
    else if (editor->overlay)
        editor->overlay->handle(editor, editor->overlay_state,
                                press == CONTROL('C') ? PRESS_ESCAPE : press);
    else if (press == PRESS_PASTE)
        strings_add(&editor->messages->lines,
                    "pasted text is not run as keys; press : or Enter first, and then paste");
    else if (editor->stage->steering)
        steer(editor, press);
    else
        run_binding(editor, press);
}
