/* Finds a command, checks its arguments, and runs it as one step that happens whole or not at all.
 */
#include "step.h"
#include "usage.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/edit/lengthen.h"
#include "keybone/edit/operations.h"

#include <stdlib.h>
#include <string.h>

/* The first word of a statement, looked up. */
typedef struct {
    const char *name;       /* without its '!' */
    const Command *command; /* NULL if there is none of that name */
    CommandTraits traits;
    bool forced;
} Verb;

/* Takes the '!' off the statement's first word. */
static Verb read_verb(const Interpreter *interpreter, const Statement *statement)
{
    char *name = statement->words.items[0];
    const size_t length = strlen(name);
    const bool forced = length > 1 && name[length - 1] == '!';
    if (forced)
        name[length - 1] = '\0';
    const Command *command = command_find(interpreter, name);
    return (Verb){name, command, command ? command->traits : 0, forced};
}

FirstCommand command_first(const Interpreter *interpreter, const char *line)
{
    Statement statement;
    size_t offset = 0;
    if (!command_read(line, &offset, &statement))
        return (FirstCommand){0};
    const Verb verb = read_verb(interpreter, &statement);
    const bool has_arguments = statement.words.count > 1;
    strings_free(&statement.words);
    const bool followed = command_read(line, &offset, &statement);
    if (followed)
        strings_free(&statement.words);
    const bool alone = verb.command && !verb.forced && !followed;
    return (FirstCommand){verb.traits, alone, alone && !has_arguments};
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

/* A leading ~ means the home folder in every argument that the usage calls a PATH. */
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

static bool explain_usage(const Command *command, size_t count, Error *error)
{
    if (!*command->usage)
        return BAD_INPUT(error, "usage: %s", command->name);
    /* Unless one more word would do, the likely cause is a name or Molang with spaces in it. */
    const bool may_need_quotes = count > 1 && !usage_allows(command->usage, count + 1);
    return BAD_INPUT(error, "usage: %s %s%s", command->name, command->usage,
                     may_need_quotes ? " (double quotes keep spaces in one word)" : "");
}

static bool dispatch(const Interpreter *interpreter, Verb verb, const Statement *statement,
                     Error *error)
{
    const Command *command = verb.command;
    const Call call = {.interpreter = interpreter,
                       .session = interpreter->session,
                       .host = interpreter->host,
                       .arguments = (const char *const *)statement->words.items + 1,
                       .count = statement->words.count - 1,
                       .forced = verb.forced,
                       .error = error};
    if (statement->quote_open)
        return BAD_INPUT(error, "a double quote is not closed");
    if (!command)
        return explain_unknown(interpreter, verb.name, error);
    if (verb.forced && !(command->traits & TAKES_FORCE))
        return BAD_INPUT(error, "%s takes no '!'", command->name);
    if (!usage_allows(command->usage, call.count))
        return explain_usage(command, call.count, error);
    expand_paths(command, &statement->words);
    interpreter->session->traits_met |= command->traits;
    if (!(command->traits & CHANGES_TEXT))
        return command->run(&call);
    const ClipEnd end = clip_end_before_edit(call.session);
    return command->run(&call) && clip_lengthen_after_edit(call.session, end, error);
}

/* Whether the current command has made an edit that is to be mirrored and repeated. */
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
    session_commit(session, label, &start->selection);
    workspace_release_retired(&session->workspace);
    free(label);
}

/* A command that another one runs is part of that one's step. */
static bool run_statement(const Interpreter *interpreter, const char *script, Verb verb,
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
    bool done = dispatch(interpreter, verb, statement, error);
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
        const Verb verb = read_verb(interpreter, &statement);
        if (interpreter->before)
            interpreter->before(interpreter->host, verb.traits);
        const bool done = run_statement(interpreter, script, verb, &statement, error);
        if (interpreter->after)
            interpreter->after(interpreter->host, verb.traits, done);
        strings_free(&statement.words);
        if (!done) {
            if (failed)
                *failed = statement;
            return false;
        }
    }
    return true;
}
