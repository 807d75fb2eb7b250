/* Runs commands in the editor, and turns their notes and errors into messages and questions. */
#include "editor.h"

#include "cursor.h"
#include "messages.h"
#include "overlays/question.h"
#include "playback.h"
#include "rows.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Gives the command for one answer about a file that has changed on disk. If it was a save that ran
 * into the change, the save follows again, as in "reload mine a.json; write". */
static const char *reload_command(Arena *arena, const char *how, const char *statement,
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
        const Answer answers[] = {
            {'m', "keep mine", reload_command(&arena, "mine", statement, error)},
            {'t', "take theirs", reload_command(&arena, "theirs", statement, error)}};
        ask(editor, error->message, answers, COUNT_OF(answers));
    } else {
        const char *command = reload_command(&arena, "ignore", statement, error);
        ask(editor, error->message, &(Answer){'y', "overwrite", command}, 1);
    }
    arena_free(&arena);
}

/* The answer runs the statement again with a '!' after the command's name. */
static void ask_to_force(Editor *editor, const char *statement, const Error *error, Ask *ask)
{
    const int name_length = (int)strcspn(statement, " \t;");
    Buffer forced = {0};
    buffer_printf(&forced, "%.*s!%s", name_length, statement, statement + name_length);
    ask(editor, error->message, &(Answer){'y', "overwrite", forced.data}, 1);
    buffer_free(&forced);
}

/* A refusal that the user can overrule becomes a question. */
static void show_error(Editor *editor, const char *statement, const Error *error, Ask *ask)
{
    if (error->subject && (error->conflict || error->forceable)) {
        ask_about_disk(editor, statement, error, ask);
        return;
    }
    const bool takes_force = command_first(&editor->interpreter, statement).traits & TAKES_FORCE;
    if (error->forceable && takes_force) {
        ask_to_force(editor, statement, error, ask);
        return;
    }
    /* The error comes last, after what the commands before it did. */
    editor_show_notes(editor);
    strings_add(&editor->messages->lines, error->message);
    editor->messages->last_is_error = true;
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

/* Gives the name of the open clip if that loops, and otherwise NULL. The caller frees it. */
static char *name_of_loop(Session *session)
{
    const Clip *clip = session_clip(session);
    return clip && clip->loop == LOOP_ON ? mem_strdup(clip->name) : NULL;
}

/* In some runtimes a loop of pure Molang needs no length, but one with a timed key does. So a first
 * key stops the loop, which nobody would expect of it. */
static void warn_if_loop_is_lost(Editor *editor, const char *looped)
{
    const Clip *clip = session_clip(editor->session);
    if (!clip || !text_equal(clip->name, looped))
        return;
    for (const Flaw *flaw = clip->flaws; flaw; flaw = flaw->next)
        if (flaw->fault == FAULT_LOOP_WITHOUT_LENGTH)
            editor_say(editor, "%s no longer loops this clip: with keys it needs a :length",
                       clip->runtime.target->title);
}

static bool run_line(Editor *editor, const char *line, Ask *ask)
{
    Statement failed;
    Error error;
    const Document *document = editor->session->document;
    char *looped = name_of_loop(editor->session);
    const bool done = command_run(&editor->interpreter, line, &failed, &error);
    if (looped && document == editor->session->document)
        warn_if_loop_is_lost(editor, looped);
    free(looped);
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
