/* `keybone run`: runs one script on each file in turn, and delivers the results together. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/encoding.h"
#include "keybone/base/file.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/command/command.h"
#include "output.h"

#include <string.h>

typedef struct {
    const char *name; /* for messages */
    Buffer text;
} Script;

static bool read_script(const Options *options, Script *script, Error *error)
{
    const Strings *lines = &options->values[FLAG_COMMANDS];
    const Strings *files = &options->values[FLAG_SCRIPT];
    const bool only_lines = lines->count > 0 && files->count == 0;
    const bool only_one_file = lines->count == 0 && files->count == 1;
    if (!only_lines && !only_one_file)
        return BAD_INPUT(error, "run needs either -c COMMANDS or one -f SCRIPT");
    if (only_lines) {
        script->name = "-c";
        for (size_t i = 0; i < lines->count; i++)
            buffer_printf(&script->text, "%s\n", lines->items[i]);
    } else {
        script->name = files->items[0];
        if (text_equal(script->name, "-") && strings_contain(&options->operands, "-"))
            return BAD_INPUT(error, "the script and the file cannot both be standard input");
        if (!file_read(script->name, &script->text, error))
            return false;
    }
    return encoding_decode(script->name, &script->text, error);
}

static bool write_is_queued(const Session *session, const char *path)
{
    ARRAY_EACH (const QueuedWrite, write, session->writes)
        if (text_equal(write->path, path))
            return true;
    return false;
}

/* The script's result is the file that was given, and with -i the rig if that has changed. Any
 * other file that the script has changed is saved only by its own `write`. */
static bool deliver_other_files(Session *session, Delivery *delivery, Error *error)
{
    const bool takes_rigs = delivery->in_place || options_has(delivery->options, FLAG_DRY_RUN);
    for (size_t i = 1; i < session->workspace.documents.count; i++) {
        Document *other = session->workspace.documents.items[i];
        if (!document_is_modified(other) || write_is_queued(session, other->file.path))
            continue;
        if (other->is_rig && takes_rigs && session->state != SESSION_ABANDONED) {
            if (!delivery_add(delivery, other, &other->file.text, error))
                return false;
        } else {
            strings_printf(&session->notes, "the changes to %s were not saved; write does that",
                           other->file.path);
        }
    }
    return true;
}

/* Whether any of the script's commands changes a rig. */
static bool edits_a_rig(const Script *script)
{
    const char *text = script->text.data;
    size_t offset = text_bom_length(text);
    Statement statement;
    bool found = false;
    while (!found && command_read(text, &offset, &statement)) {
        char *name = statement.words.items[0];
        name[strcspn(name, "!")] = '\0';
        found = text_equal(name, "reparent");
        strings_free(&statement.words);
    }
    return found;
}

/* A script that edits a rig can be given the rig's own file. `error` holds the reason why the file
 * did not open as animations, and keeps it for any other script. */
static Document *open_as_rig(Session *session, const char *path, const Script *script,
                             const Options *options, Error *error)
{
    if (error->content != CONTENT_OTHER_KIND || !edits_a_rig(script))
        return NULL;
    session_start(session, document_blank(NULL));
    session->in_script = true;
    Document *file = NULL;
    if (document_load_rig(session->document, path, options_text(options, FLAG_GEOMETRY), error))
        file = session_open_rig_file(session, path, error);
    if (!file)
        session_free(session);
    return file;
}

/* `name` is that of the file that the script runs on. */
static bool run_script(Session *session, const Script *script, const char *name,
                       const Options *options, Error *error)
{
    if (options_has(options, FLAG_CLIP)) {
        const Clip *clip = cli_clip(session, options, error);
        if (!clip)
            return false;
        selection_set_clip(&session->selection, clip->name);
    }
    Statement failed = {0};
    if (command_run(&(Interpreter){.session = session}, buffer_text(&script->text), &failed, error))
        return true;
    if (options->operands.count > 1)
        error_prefix(error, "in %s: ", name);
    error_locate(error, script->name, script->text.data, script->text.length, failed.start);
    return false;
}

static bool deliver_results(Session *session, Document *document, const char *name,
                            Delivery *delivery, Error *error)
{
    if (!document->is_rig && !deliver_other_files(session, delivery, error))
        return false;
    cli_say_notes(name, &session->notes);
    ARRAY_EACH (const QueuedWrite, write, session->writes)
        delivery_add_file(delivery, write->path, &write->text);
    if (session->state == SESSION_ABANDONED)
        return true;
    return delivery_take(delivery, document, error);
}

static bool run_on_file(const char *path, const Script *script, Delivery *delivery, Error *error)
{
    Session session;
    Document *document = NULL;
    if (cli_open(&session, path, delivery->options, error))
        document = session.document;
    else
        document = open_as_rig(&session, path, script, delivery->options, error);
    if (!document)
        return false;
    const char *name = document_name(document);
    bool done = run_script(&session, script, name, delivery->options, error);
    if (done)
        done = deliver_results(&session, document, name, delivery, error);
    session_free(&session);
    return done;
}

static bool run(const Options *options, Error *error)
{
    Script script = {0};
    Delivery delivery;
    bool done = delivery_begin(&delivery, options, error) && read_script(options, &script, error);
    for (size_t i = 0; done && i < options->operands.count; i++) {
        progress_show("file", i, options->operands.count);
        done = run_on_file(options->operands.items[i], &script, &delivery, error);
    }
    buffer_free(&script.text);
    return delivery_finish(&delivery, done, error);
}

static void describe_commands(Buffer *out)
{
    buffer_add(out, "\nCommands:\n");
    for (size_t i = 0;; i++) {
        const Command *command = command_at(command_table(), i);
        if (!command)
            return;
        buffer_printf(out, "  %s%s%s\n      %s\n", command->name, *command->usage ? " " : "",
                      command->usage, command->help);
    }
}

const Subcommand RUN_SUBCOMMAND = {
    .name = "run",
    .usage = "FILE... (-c COMMANDS | -f SCRIPT)",
    .summary = "Run the editor's commands on files",
    .flags = FLAG(COMMANDS) | FLAG(SCRIPT) | FLAG(CLIP) | FLAG(LENGTH) | FLAG(PAIR) | FLAG(NEGATE) |
             WRITING_FLAGS | PLAYING_FLAGS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
    .more_help = describe_commands,
};
