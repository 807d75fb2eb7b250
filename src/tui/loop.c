/* The editor's life from start to end. Its loop looks after the files, draws as fast as the link
 * allows, and then sleeps until a key, a reply, a change on disk or the next frame. */
#include "bindings.h"
#include "commands/settings.h"
#include "cursor.h"
#include "input.h"
#include "messages.h"
#include "overlay.h"
#include "overlays/question.h"
#include "pane.h"
#include "panes/preview.h"
#include "panes/preview_scene.h"
#include "playback.h"
#include "recovery.h"
#include "rows.h"
#include "screen.h"
#include "stage_view.h"
#include "styles.h"
#include "text_copy.h"
#include "timeline.h"
#include "watch.h"

#include "keybone/base/clock.h"
#include "keybone/base/progress.h"
#include "keybone/term/terminal.h"
#include "keybone/tui/tui.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    bool unsent;      /* some of the canvas has not reached the terminal */
    bool answers_key; /* the next frame is the first since a key was handled */
    double due;       /* the time for the next frame of a moving picture */
} Pace;

static void draw(Editor *editor)
{
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    screen_draw(editor, canvas_begin(&editor->canvas, width, height));
    editor->stale = false;
}

/* After a late frame, the next one still waits half of a frame's time. */
static void advance_playback(Editor *editor, Pace *pace, double now)
{
    playback_advance(editor);
    const double frame_seconds = playback_frame_seconds(editor);
    pace->due = fmax(pace->due + frame_seconds, now + frame_seconds / 2);
}

/* The shorter of two waits in milliseconds, where -1 is endless. */
static int shorter_wait(int a, int b)
{
    if (a < 0 || b < 0)
        return max_int(a, b);
    return min_int(a, b);
}

/* Gives the milliseconds until there is more to show, or -1. A frame that was cut short is finished
 * before the picture moves on, so that it never shows two moments for long. */
static int show(Editor *editor, Pace *pace)
{
    const double now = clock_now();
    const bool moves_on = playback_is_moving(editor) && !pace->unsent && now >= pace->due;
    const bool pixels_are_due = terminal_milliseconds_to_pixels() == 0;
    if (editor->stale || moves_on || pace->unsent || pixels_are_due) {
        if (!terminal_is_ready(pace->answers_key))
            return terminal_milliseconds_to_ready();
        if (moves_on)
            advance_playback(editor, pace, now);
        if (editor->stale || moves_on)
            draw(editor);
        pace->unsent = !terminal_paint(&editor->canvas, pace->answers_key);
        pace->answers_key = false;
    }
    if (pace->unsent)
        return 0;
    const int until_pixels = terminal_milliseconds_to_pixels();
    if (!playback_is_moving(editor))
        return until_pixels;
    return shorter_wait(until_pixels, clock_milliseconds_until(pace->due));
}

/* An edit is in the journal before it is on the screen. */
static void look_after_files(Editor *editor)
{
    recovery_settle(editor);
    watch_settle(editor);
    if (editor->session->notes.count > 0)
        editor->stale = true;
    editor_show_notes(editor);
    recovery_keep_journal(editor);
}

static void handle_press(Editor *editor, KeyPress press)
{
    if (press == PRESS_SUSPEND)
        terminal_suspend();
    else if (press != PRESS_RESIZE)
        input_handle(editor, press);
}

/* All keys that are waiting are handled before the next frame, so a held key never falls behind. */
static void run_loop(Editor *editor)
{
    Pace pace = {0};
    while (editor->session->state == SESSION_RUNNING) {
        const OverlayKind *overlay = editor->overlay;
        look_after_files(editor);
        if (editor->overlay != overlay)
            editor->stale = true;
        const int until_question = question_settle(editor);
        const int until_sync = recovery_sync_on_pause(editor);
        const int until_sharp = preview_sharpen_on_pause(editor);
        const int until_frame = shorter_wait(show(editor, &pace), until_sharp);
        const int wait = shorter_wait(shorter_wait(until_question, until_sync), until_frame);
        KeyPress press = terminal_read(wait, watch_descriptor(editor->watch));
        while (press != PRESS_NONE) {
            if (press == PRESS_HANG_UP)
                return;
            editor->stale = true;
            pace.answers_key = true;
            handle_press(editor, press);
            if (editor->session->state != SESSION_RUNNING)
                return;
            recovery_keep_journal(editor);
            press = terminal_read(0, -1);
        }
    }
}

static const BaseClips *shown_base(void *context)
{
    const Editor *editor = context;
    return preview_base(editor, editor->session->document, editor->session->selection.clip);
}

static void editor_start(Editor *editor, Session *session)
{
    *editor = (Editor){
        .session = session,
        .interpreter = {session, editor_command_table(), editor, editor_before_command,
                        editor_after_command, true},
        .canvas.unicode = terminal_has_unicode(),
        .stale = true,
        .bindings = bindings_create(),
        .cursor = mem_alloc(1, sizeof(Cursor)),
        .rows = mem_alloc(1, sizeof(Rows)),
        .timeline = mem_alloc(1, sizeof(Timeline)),
        .playback = playback_create(),
        .stage = mem_alloc(1, sizeof(StageView)),
        .messages = mem_alloc(1, sizeof(Messages)),
        .recovery = recovery_create(),
        .watch = watch_create(),
        .text_copy = text_copy_create(),
        .panes = panes_create(),
        .mouse = true,
        .auto_key = true,
    };
    session->host = (SessionHost){&editor->auto_key, shown_base, editor};
}

static void editor_free(Editor *editor)
{
    editor->session->host = (SessionHost){0};
    editor_close_overlay(editor);
    panes_free(editor->panes);
    text_copy_free(editor->text_copy);
    watch_free(editor->watch);
    messages_clear(editor->messages);
    free(editor->messages);
    stage_view_clear(editor->stage);
    free(editor->stage);
    playback_free(editor->playback);
    free(editor->timeline);
    rows_free(editor->rows);
    cursor_free(editor->cursor);
    bindings_free(editor->bindings);
    canvas_free(&editor->canvas);
    strings_free(&editor->history);
}

static void say_rig_notes(Editor *editor)
{
    enum { MOST_NOTES = 2 };
    const Rig *rig = document_rig(editor->session->document);
    if (!rig)
        return;
    for (size_t i = 0; i < rig->notes.count && i < MOST_NOTES; i++)
        editor_say(editor, "%s", rig->notes.items[i]);
}

/* The session's notes are printed once the screen is gone. What the last command said, such as a
 * warning on saving, would otherwise never be seen. */
static void leave_last_notes(Editor *editor)
{
    if (editor->session->state == SESSION_QUIT)
        for (size_t i = 0; i < editor->messages->lines.count; i++)
            strings_add(&editor->session->notes, editor->messages->lines.items[i]);
    const char *unread = text_copy_path(editor->text_copy);
    if (unread)
        editor_say(editor, "the text that could not be read is in %s", unread);
}

/* A large pack's first clips are shown while the others are read. No key is handled until then, so
 * no command or search ever sees a part of the pack. The list is closed again, because a file that
 * was read later may have a note or unsaved edits, which come first. */
static void open_rest_of_pack(Editor *editor, const char *first_commands)
{
    if (editor->session->notes.count == 0) {
        editor_run(editor, first_commands);
        show(editor, &(Pace){0});
        editor_close_overlay(editor);
    }
    watch_settle(editor);
    editor->stale = true;
}

bool tui_run(Session *session, Scene *scene, const char *first_commands, Error *error)
{
    if (!terminal_open(EDITOR_STYLES, &session->notes, error)) {
        scene_free(scene);
        return false;
    }
    Editor editor;
    editor_start(&editor, session);
    progress_switch_off();
    cursor_enter_clip(&editor);
    settings_load(&editor);
    if (session->pack.is_partly_open)
        open_rest_of_pack(&editor, first_commands);
    say_rig_notes(&editor);
    recovery_settle(&editor);
    const bool has_notes = session->notes.count > 0 || editor.overlay;
    /* The first commands open a list, which would hide the notes. A clip that the user has not
     * chosen yet is no reason to do without the list. */
    const bool opens_list = *first_commands && !has_notes;
    if (!opens_list) {
        cursor_warn_of_file(&editor);
        cursor_warn_of_clip(&editor);
    }
    editor_show_notes(&editor);
    if (opens_list)
        editor_run(&editor, first_commands);
    if (scene)
        stage_view_show(&editor, scene, true);
    run_loop(&editor);
    recovery_finish(&editor);
    terminal_close();
    leave_last_notes(&editor);
    editor_free(&editor);
    if (session->state == SESSION_RUNNING)
        return REFUSE(error, "the editor was cut off");
    return true;
}
