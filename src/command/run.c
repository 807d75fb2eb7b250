/* Finds a command, checks its arguments, and runs it as one step that happens whole or not at all.
 */
#include "step.h"
#include "usage.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Whether the command takes so many arguments. */
static bool usage_allows(const char *usage, size_t count)
{
    size_t words = 0;
    for (; *usage; usage += strspn(usage, " ")) {
        if (*usage == '[' && words == count)
            return true;
        usage += strcspn(usage, " ");
        words++;
    }
    return words == count;
}

const char *usage_word(Arena *arena, const char *usage, size_t index)
{
    for (; index > 0; index--) {
        usage += strcspn(usage, " ");
        usage += strspn(usage, " ");
    }
    usage += strspn(usage, "[");
    return arena_strndup(arena, usage, strcspn(usage, " ]"));
}

const Command *command_find(const Interpreter *interpreter, const char *name)
{
    const CommandTable tables[] = {interpreter->extra, command_table()};
    for (size_t t = 0; t < COUNT_OF(tables); t++) {
        const Command *command = NULL;
        for (size_t i = 0; (command = command_at(tables[t], i)); i++) {
            if (text_equal(name, command->name) ||
                (command->short_name && text_equal(name, command->short_name)))
                return command;
        }
    }
    return NULL;
}

static bool explain_unknown(const Interpreter *interpreter, const char *name, Error *error)
{
    const CommandTable tables[] = {interpreter->extra, command_table()};
    Suggestion suggestion = {.wanted = name};
    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (size_t i = 0; command_at(tables[t], i); i++)
            suggestion_offer(&suggestion, command_at(tables[t], i)->name);
    return BAD_INPUT(error, "there is no command '%s'%s", name, suggestion_text(&suggestion).text);
}

static void expand_paths(const Command *command, const Strings *words)
{
    Arena arena = {0};
    for (size_t i = 1; i < words->count; i++) {
        if (!strstr(usage_word(&arena, command->usage, i - 1), "PATH"))
            continue;
        char *path = path_expand_home(words->items[i]);
        free(words->items[i]);
        words->items[i] = path;
    }
    arena_free(&arena);
}

static bool dispatch(const Interpreter *interpreter, const Statement *statement, Error *error)
{
    char *name = statement->words.items[0];
    const bool forced = text_ends_with(name, "!") && name[1];
    if (forced)
        name[strlen(name) - 1] = '\0';
    const Command *command = command_find(interpreter, name);
    const Call call = {interpreter,
                       interpreter->session,
                       interpreter->host,
                       (const char *const *)statement->words.items + 1,
                       statement->words.count - 1,
                       forced,
                       error};
    if (statement->quote_open)
        return BAD_INPUT(error, "a double quote is not closed");
    if (!command)
        return explain_unknown(interpreter, name, error);
    if (forced && !(command->traits & TAKES_FORCE))
        return BAD_INPUT(error, "%s takes no '!'", command->name);
    if (!usage_allows(command->usage, call.count))
        return BAD_INPUT(
            error, "usage: %s%s%s%s", command->name, *command->usage ? " " : "", command->usage,
            *command->usage && call.count > 1 && !usage_allows(command->usage, call.count + 1)
                ? " (double quotes keep spaces in one word)"
                : "");
    expand_paths(command, &statement->words);
    interpreter->session->traits_met |= command->traits;
    return command->run(&call);
}

/* Whether the command in hand has made an edit that is to be mirrored and repeated. */
static bool has_edited(const Session *session, const Checkpoint *start)
{
    return session->workspace.pending.changes.count > start->changes &&
           !(session->traits_met & NOT_AN_EDIT);
}

/* Makes one undo step of all that a command of the user's has changed. */
static void finish_step(const Interpreter *interpreter, const char *text, size_t length,
                        const Checkpoint *start, bool done)
{
    Session *session = interpreter->session;
    char *label = mem_strndup(text, length);
    if (has_edited(session, start) && !(session->traits_met & REPEATS))
        mem_replace_string(&session->last_edit, label);
    if (interpreter->reports_edits)
        report_command(session, start, done, &label);
    workspace_commit(&session->workspace, label, session->document, &start->selection,
                     &session->selection);
    workspace_release_retired(&session->workspace);
    free(label);
}

/* A command that another one runs is part of that one's step. */
static bool run_statement(const Interpreter *interpreter, const char *script,
                          const Statement *statement, Error *error)
{
    enum { DEPTH_LIMIT = 16 };
    Session *session = interpreter->session;
    if (session->depth == DEPTH_LIMIT)
        return REFUSE(error, "commands run each other more than %d deep", DEPTH_LIMIT);
    const bool outermost = session->depth == 0;
    Checkpoint start = checkpoint_take(session);
    const Clip *clip = session->symmetry && outermost ? session_clip(session) : NULL;
    if (outermost)
        session->traits_met = 0;
    session->depth++;
    bool done = dispatch(interpreter, statement, error);
    session->depth--;
    if (done && has_edited(session, &start) && session->document == start.document)
        done = mirror_op_keep_in_step(session, clip, error);
    if (!done)
        checkpoint_restore(&start, session);
    if (outermost)
        finish_step(interpreter, script + statement->start, statement->end - statement->start,
                    &start, done);
    checkpoint_free(&start);
    return done;
}

bool command_run(const Interpreter *interpreter, const char *script, Statement *failed,
                 Error *error)
{
    Statement statement;
    size_t offset = text_bom_length(script);
    while (interpreter->session->state == SESSION_RUNNING &&
           command_read(script, &offset, &statement)) {
        if (interpreter->before)
            interpreter->before(interpreter->host, statement.words.items[0]);
        const bool done = run_statement(interpreter, script, &statement, error);
        if (interpreter->after)
            interpreter->after(interpreter->host, statement.words.items[0], done);
        strings_free(&statement.words);
        if (!done) {
            if (failed)
                *failed = statement;
            return false;
        }
    }
    return true;
}

bool call_number(const Call *call, size_t index, double *value)
{
    const char *text = call->arguments[index];
    if (!number_parse(text, value))
        return BAD_INPUT(call->error, "'%s' is not a number%s", text,
                         strchr(text, ',') ? "; decimals take a point" : "");
    return fabs(*value) <= NUMBER_LIMIT ||
           BAD_INPUT(call->error, "%s is beyond the limit of a billion", text);
}

size_t call_choice(const Call *call, size_t index, const char *choices)
{
    const char *word = call->arguments[index];
    size_t place = 0;
    for (const char *choice = choices; *choice; place++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(word) == length && text_starts_with_folded(choice, word))
            return place;
        choice += length + (choice[length] ? 1 : 0);
    }
    error_set(call->error, ERROR_INPUT, "'%s' is not one of %s", word, choices);
    return NOT_FOUND;
}

void call_say_stopped(const Call *call, size_t finished, size_t count, const char *reason)
{
    strings_printf(&call->session->notes, "stopped after %zu of %zu: %s", finished, count, reason);
}
