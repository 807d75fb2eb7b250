/* The main loop: read keys, run their commands, draw. */
#include "keybone/tui.h"

#include "editor.h"
#include "keybone/clock.h"
#include "keybone/file.h"
#include "keybone/progress.h"
#include "keybone/text.h"
#include "terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More lines than this go to a pager. */
enum { MOST_MESSAGES = 5 };

void editor_say(Editor *editor, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(editor->session->notes, buffer_take(&text));
}

void editor_close_overlay(Editor *editor)
{
    if (editor->overlay)
        editor->overlay->release(editor->overlay_state);
    editor->overlay = NULL;
    editor->overlay_state = NULL;
}

void editor_open_overlay(Editor *editor, const OverlayKind *kind, void *state)
{
    editor_close_overlay(editor);
    editor->overlay = kind;
    editor->overlay_state = state;
}

static void show_notes(Editor *editor)
{
    Strings *notes = &editor->session->notes;
    if (notes->count > MOST_MESSAGES && !editor->overlay)
        pager_open(editor, "Messages", notes);
    else
        for (size_t i = 0; i < notes->count; i++)
            strings_add(&editor->messages, notes->items[i]);
    strings_free(notes);
}

/* A save that met the conflict is run again afterwards. */
static void ask_whose(Editor *editor, const char *statement, const Error *error)
{
    static const char asking[] = "reload ask";
    const bool reloads = text_starts_with(statement, "reload");
    const char *rest = text_starts_with(statement, asking) ? statement + strlen(asking)
                       : reloads                           ? ""
                                                           : statement;
    Arena arena = {0};
    const Answer answers[] = {
        {'m', "keep mine", arena_printf(&arena, "reload mine%s%s", reloads ? "" : "; ", rest)},
        {'t', "take theirs", arena_printf(&arena, "reload theirs%s%s", reloads ? "" : "; ", rest)}};
    question_open(editor, error->message, answers, COUNT_OF(answers));
    arena_free(&arena);
}

/* A refusal that '!' would overcome becomes a question. */
static void show_error(Editor *editor, const char *statement, const Error *error)
{
    if (error->conflict) {
        ask_whose(editor, statement, error);
        return;
    }
    if (!error->forceable) {
        strings_add(&editor->messages, error->message);
        editor->message_is_error = true;
        return;
    }
    const int name = (int)strcspn(statement, " \t;");
    Buffer forced = {0};
    buffer_printf(&forced, "%.*s!%s", name, statement, statement + name);
    question_open(editor, error->message, &(Answer){'y', "overwrite", forced.data}, 1);
    buffer_free(&forced);
}

static void before_command(void *host, const char *name)
{
    static const char *const during_playback[] = {
        "play",   "play-speed", "view",   "views",     "orbit",     "magnify", "full-screen",
        "trail",  "mute",       "solo",   "zoom",      "row",       "page",    "fold",
        "undo",   "redo",       "field",  "var",       "variables", "write",   "keyed-only",
        "curves", "style",      "reload", "link-rate", "redraw",    "times",   NULL};
    Editor *editor = host;
    if (!text_is_one_of(name, during_playback))
        playback_stop(editor);
    cursor_to_selection(editor);
    selection_copy(&editor->synced, &editor->session->selection);
}

static void after_command(void *host, const char *name, bool done)
{
    Editor *editor = host;
    cursor_settle(editor);
    if (done)
        cursor_from_selection(editor, name);
    else if (!editor->playback.on)
        editor->cursor.time = editor->session->selection.playhead;
    selection_copy(&editor->synced, &editor->session->selection);
}

bool editor_run(Editor *editor, const char *line)
{
    Statement failed;
    Error error;
    const bool done = command_run(&editor->interpreter, line, &failed, &error);
    if (!done)
        show_error(editor, line + failed.start, &error);
    show_notes(editor);
    return done;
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
    if (!editor->overlay && !editor->stage.steering)
        mouse_handle(editor, mouse);
    else if (editor->overlay && editor->overlay->cover == COVERS_ALL &&
             (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN))
        editor->overlay->handle(editor, editor->overlay_state,
                                mouse.action == MOUSE_WHEEL_UP ? PRESS_UP : PRESS_DOWN);
}

static void run_binding(Editor *editor, KeyPress press)
{
    enum { LARGEST_COUNT = 9999 };
    const char *bound = bindings_command(editor, press);
    const unsigned count = editor->count;
    const bool digit = press >= '0' && press <= '9' && (!bound || count > 0);
    editor->count = digit && count * 10 < LARGEST_COUNT ? count * 10 + (press - '0')
                    : digit                             ? count
                                                        : 0;
    if (digit || !bound)
        return;
    Buffer command = {0};
    if (count > 1 && !text_starts_with(bound, "widen")) {
        buffer_printf(&command, "times %u ", count);
        command_quote(&command, bound);
    } else {
        buffer_add(&command, bound);
    }
    if (editor->holding == HOLDING_CLIP && !text_equal(bound, "prompt") &&
        !text_equal(bound, "palette"))
        cursor_drop_selection(editor);
    editor_run(editor, command.data);
    buffer_free(&command);
}

static void steer(Editor *editor, KeyPress press)
{
    Buffer command = {0};
    if (stage_view_command(editor, press, &command))
        editor_run(editor, command.data);
    buffer_free(&command);
}

static void handle_press(Editor *editor, KeyPress press)
{
    if (press != PRESS_MOUSE || terminal_mouse().action != MOUSE_RELEASE) {
        strings_free(&editor->messages);
        editor->message_is_error = false;
    }
    if (press == PRESS_MOUSE)
        handle_mouse(editor);
    else if (editor->overlay)
        editor->overlay->handle(editor, editor->overlay_state,
                                press == CONTROL('C') ? PRESS_ESCAPE : press);
    else if (press == PRESS_PASTE)
        strings_add(&editor->messages,
                    "pasted text is not run as keys; press : or Enter first, and then paste");
    else if (editor->stage.steering)
        steer(editor, press);
    else
        run_binding(editor, press);
}

static void draw(Editor *editor)
{
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    screen_draw(editor, canvas_begin(&editor->canvas, width, height));
    editor->stale = false;
}

typedef struct {
    bool unsent;   /* some of the canvas has not reached the terminal */
    bool owes_key; /* a key has been handled, and no frame has answered it yet */
    double due;    /* when the next frame of a moving picture is */
} Pace;

/* Gives the milliseconds until there is more to show, or -1. A frame that was cut short is finished
 * before the picture moves on, so that it never shows two moments for long. */
static int show(Editor *editor, Pace *pace)
{
    const double now = clock_now();
    const bool moves_on = playback_is_moving(editor) && !pace->unsent && now >= pace->due;
    if (editor->stale || moves_on || pace->unsent) {
        if (!terminal_is_ready(pace->owes_key))
            return terminal_milliseconds_to_ready();
        if (moves_on) {
            playback_advance(editor);
            pace->due = fmax(pace->due + playback_frame_seconds(editor),
                             now + playback_frame_seconds(editor) / 2);
        }
        if (editor->stale || moves_on)
            draw(editor);
        pace->unsent = !terminal_paint(&editor->canvas, pace->owes_key);
        pace->owes_key = false;
    }
    if (pace->unsent)
        return 0;
    return playback_is_moving(editor) ? (int)ceil(fmax(pace->due - clock_now(), 0) * 1000) : -1;
}

/* An edit is in the journal before it is on the screen. */
static void look_after_files(Editor *editor)
{
    recovery_settle(editor);
    watch_settle(editor);
    editor->stale = editor->stale || editor->session->notes.count;
    show_notes(editor);
    recovery_keep_journal(editor);
}

/* All keys that are waiting are handled before the next frame, so a held key never falls behind. */
static void run_loop(Editor *editor)
{
    Pace pace = {0};
    while (editor->session->state == SESSION_RUNNING) {
        const OverlayKind *overlay = editor->overlay;
        look_after_files(editor);
        editor->stale = editor->stale || editor->overlay != overlay;
        for (KeyPress press = terminal_read(show(editor, &pace), editor->watch.descriptor);
             press != PRESS_NONE; press = terminal_read(0, -1)) {
            if (press == PRESS_HANG_UP)
                return;
            editor->stale = pace.owes_key = true;
            if (press == PRESS_SUSPEND)
                terminal_suspend();
            else if (press != PRESS_RESIZE)
                handle_press(editor, press);
            if (editor->session->state != SESSION_RUNNING)
                return;
            recovery_keep_journal(editor);
        }
    }
}

static void editor_free(Editor *editor)
{
    editor_close_overlay(editor);
    bindings_free(editor);
    preview_free(&editor->preview);
    watch_free(&editor->watch);
    stage_view_free(&editor->stage);
    findings_free(&editor->panel.findings);
    free(editor->panel.state);
    canvas_free(&editor->canvas);
    ARRAY_FREE(editor->rows);
    Strings *const lists[] = {&editor->folded, &editor->unfolded, &editor->all_channels,
                              &editor->history, &editor->messages};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        strings_free(lists[i]);
    cursor_drop_selection(editor);
    ARRAY_FREE(editor->marks);
    selection_free(&editor->synced);
    free(editor->text_copy);
    free(editor->shown_clip);
    free(editor->cursor.bone);
    free(editor->anchor.bone);
    free(editor->search);
}

bool tui_run(Session *session, Scene *scene, const char *first_commands, Error *error)
{
    if (!terminal_open(&session->notes, error)) {
        scene_free(scene);
        return false;
    }
    Editor editor = {.session = session,
                     .mouse = true,
                     .auto_key = true,
                     .preview = {.view_count = 1, .magnification = 1, .spin_axis = AXIS_COUNT},
                     .playback.speed = 1,
                     .guard.journals = journals_open(),
                     .watch.descriptor = -1,
                     .stale = true,
                     .canvas.unicode = terminal_has_unicode()};
    editor.interpreter =
        (Interpreter){session, editor_command_table(), &editor, before_command, after_command};
    progress_switch_off();
    bindings_set_defaults(&editor);
    cursor_settle(&editor);
    settings_load(&editor);
    const Rig *rig = document_rig(session->document);
    for (size_t i = 0; rig && i < rig->notes.count && i < 2; i++)
        editor_say(&editor, "%s", rig->notes.items[i]);
    recovery_settle(&editor);
    const bool has_notes = session->notes.count > 0 || editor.overlay;
    show_notes(&editor);
    /* A list would cover what there is to be said, such as a file that could not be read. */
    if (!has_notes)
        editor_run(&editor, first_commands);
    if (scene)
        stage_view_show(&editor, scene, true);
    run_loop(&editor);
    recovery_finish(&editor);
    terminal_close();
    /* What the last command said, such as a warning on saving, would otherwise never be seen. */
    for (size_t i = 0; session->state == SESSION_QUIT && i < editor.messages.count; i++)
        strings_add(&session->notes, editor.messages.items[i]);
    if (editor.text_copy)
        editor_say(&editor, "the text that could not be read is in %s", editor.text_copy);
    editor_free(&editor);
    return true;
}
