/* The main loop: read keys, run their commands, draw. */
#include "keybone/tui.h"

#include "editor.h"
#include "keybone/file.h"
#include "keybone/text.h"
#include "terminal.h"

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

/* A refusal that '!' would overcome becomes a question. */
static void show_error(Editor *editor, const char *statement, const char *rest, const Error *error)
{
    if (!error->forceable) {
        strings_add(&editor->messages, error->message);
        editor->message_is_error = true;
        return;
    }
    const int name = (int)strcspn(statement, " \t");
    Buffer forced = {0};
    buffer_printf(&forced, "%.*s!%s%s", name, statement, statement + name, rest);
    question_open(editor, error->message, &(Answer){'y', "overwrite", forced.data}, 1);
    buffer_free(&forced);
}

static bool selections_equal(const Selection *a, const Selection *b)
{
    bool equal = a->whole_clip == b->whole_clip && a->channels.count == b->channels.count &&
                 a->times.kind == b->times.kind && a->times.from == b->times.from &&
                 a->times.to == b->times.to;
    for (size_t i = 0; equal && i < a->channels.count; i++)
        equal = a->channels.items[i].kind == b->channels.items[i].kind &&
                text_equal(a->channels.items[i].bone, b->channels.items[i].bone);
    return equal;
}

static bool run_statement(Editor *editor, const char *statement, const char *name, Error *error)
{
    static const char *const during_playback[] = {"play",  "view",       "zoom", "row",   "page",
                                                  "fold",  "undo",       "redo", "field", "var",
                                                  "write", "keyed-only", NULL};
    Session *session = editor->session;
    if (!text_is_one_of(name, during_playback))
        playback_stop(editor);
    cursor_to_selection(editor);
    Selection before = {0};
    selection_copy(&before, &session->selection);
    const bool done = command_run(&editor->interpreter, statement, NULL, error);
    const bool changed = !selections_equal(&before, &session->selection);
    selection_free(&before);
    cursor_settle(editor);
    if (done && text_equal(name, "clip"))
        editor->holding = HOLDING_CLIP;
    else if (done && (changed || text_equal(name, "select")))
        cursor_from_selection(editor,
                              text_equal(name, "select") || editor->holding == HOLDING_SELECTION);
    return done;
}

bool editor_run(Editor *editor, const char *line)
{
    Statement statement;
    Error error;
    bool done = true;
    for (size_t offset = 0; done && editor->session->state == SESSION_RUNNING &&
                            command_read(line, &offset, &statement);) {
        char *text = mem_strndup(line + statement.start, statement.end - statement.start);
        done = run_statement(editor, text, statement.words.items[0], &error);
        if (!done)
            show_error(editor, text, line + offset, &error);
        strings_free(&statement.words);
        free(text);
    }
    show_notes(editor);
    return done;
}

bool editor_run_within(const Call *call, const char *line)
{
    Editor *editor = call->host;
    const bool done = command_run(&editor->interpreter, line, NULL, call->error);
    rows_build(editor);
    return done;
}

static void handle_press(Editor *editor, KeyPress press)
{
    strings_free(&editor->messages);
    editor->message_is_error = false;
    if (editor->overlay) {
        editor->overlay->handle(editor, editor->overlay_state,
                                press == CONTROL('C') ? PRESS_ESCAPE : press);
        return;
    }
    const char *bound = bindings_command(editor, press);
    if (!bound)
        return;
    char *command = mem_strdup(bound);
    if (editor->holding == HOLDING_CLIP && !text_equal(command, "prompt"))
        cursor_drop_selection(editor);
    editor_run(editor, command);
    free(command);
}

static void paint(Editor *editor)
{
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    screen_draw(editor, canvas_begin(&editor->canvas, width, height));
    terminal_paint(&editor->canvas);
}

/* Nobody is there to ask, so unsaved text goes to a file beside its own. */
static void rescue(Editor *editor)
{
    const Document *document = editor->session->document;
    if (!document_is_modified(document))
        return;
    Buffer path = {0};
    Error error;
    for (int number = 1; !path.length || file_exists(path.data); number++) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s.unsaved%.0d",
                      text_equal(document->path, "-") ? "keybone" : document->path, number - 1);
    }
    if (file_write(path.data, document->text.data, document->text.length, &error))
        editor_say(editor, "the unsaved text is in %s", path.data);
    buffer_free(&path);
}

/* All keys that are waiting are handled before the next frame, so a held key never falls behind. */
static void run_loop(Editor *editor)
{
    Session *session = editor->session;
    while (session->state == SESSION_RUNNING) {
        const int wait = playback_advance(editor);
        paint(editor);
        for (KeyPress press = terminal_read(wait); press != PRESS_NONE; press = terminal_read(0)) {
            if (press == PRESS_HANG_UP) {
                rescue(editor);
                return;
            }
            if (press != PRESS_RESIZE)
                handle_press(editor, press);
            if (session->state != SESSION_RUNNING)
                break;
        }
    }
}

static void editor_free(Editor *editor)
{
    editor_close_overlay(editor);
    bindings_free(editor);
    preview_free(&editor->preview);
    findings_free(&editor->panel.findings);
    free(editor->panel.state);
    canvas_free(&editor->canvas);
    ARRAY_FREE(editor->rows);
    Strings *const lists[] = {&editor->folded, &editor->unfolded, &editor->all_channels,
                              &editor->history, &editor->messages};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        strings_free(lists[i]);
    free(editor->shown_clip);
    free(editor->cursor.bone);
    free(editor->anchor.bone);
    free(editor->search);
}

bool tui_run(Session *session, Error *error)
{
    if (!terminal_open(&session->notes, error))
        return false;
    Editor editor = {.session = session, .canvas.unicode = terminal_has_unicode()};
    editor.interpreter = (Interpreter){session, editor_command_table(), &editor};
    bindings_set_defaults(&editor);
    cursor_settle(&editor);
    const Rig *rig = document_rig(session->document);
    for (size_t i = 0; rig && i < rig->notes.count && i < 2; i++)
        editor_say(&editor, "%s", rig->notes.items[i]);
    show_notes(&editor);
    run_loop(&editor);
    terminal_close();
    /* What the last command said, such as a warning on saving, would otherwise never be seen. */
    for (size_t i = 0; session->state == SESSION_QUIT && i < editor.messages.count; i++)
        strings_add(&session->notes, editor.messages.items[i]);
    editor_free(&editor);
    return true;
}
