/* `keybone run`: runs one script on each file in turn, and delivers the results together. */
#include "cli.h"

#include "batch.h"
#include "delivery.h"
#include "keybone/base/encoding.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/command/command.h"
#include "output.h"
#include "run_each.h"

#include <string.h>

typedef struct {
    const Options *options;
    Script script;
    Batch batch;
    Delivery delivery;
    EachTally tally;
    size_t files_changed;
} Job;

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

/* The script's result is the file that was given, the files that it has copied clips into, and with
 * -i the rig if that has changed. Any other file is saved only by the script's own `write`. */
static bool deliver_other_files(Session *session, Delivery *delivery, Error *error)
{
    const bool takes_rigs = delivery->in_place || options_has(delivery->options, FLAG_DRY_RUN);
    for (size_t i = 1; i < session->workspace.documents.count; i++) {
        Document *other = session->workspace.documents.items[i];
        if (!document_is_modified(other))
            continue;
        if (documents_contain(&session->destinations, other))
            shelf_keep(session->shelf, other);
        if (documents_contain(&session->shelf->lent, other) ||
            write_is_queued(session, other->file.path))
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

/* With quit! a script throws away its changes, even those to files that it has copied clips into.
 */
static void undo_if_abandoned(Session *session)
{
    while (session->state == SESSION_ABANDONED && workspace_undo(&session->workspace))
        continue;
}

/* One of several files waits on the shelf, since a later one's script may copy a clip into it. */
static bool deliver_results(Job *job, Session *session, Document *document, Error *error)
{
    undo_if_abandoned(session);
    if (!document->is_rig && !deliver_other_files(session, &job->delivery, error))
        return false;
    cli_say_notes(document_name(document), &session->notes);
    ARRAY_EACH (const QueuedWrite, write, session->writes)
        delivery_add_file(&job->delivery, write->path, &write->text);
    if (session->state == SESSION_ABANDONED)
        return true;
    if (job->batch.is_several && !document->is_rig) {
        if (document_is_modified(document))
            shelf_keep(session->shelf, document);
        return true;
    }
    if (document_is_modified(document))
        job->files_changed++;
    return delivery_take(&job->delivery, document, error);
}

static bool run_on_file(Job *job, Error *error)
{
    const char *path = job->batch.inputs.paths.items[job->batch.current];
    const char *each = options_text(job->options, FLAG_EACH);
    Session session;
    Document *document = NULL;
    if (batch_open(&job->batch, &session, error))
        document = session.document;
    else if (error->kind != ERROR_NONE && !each)
        document = open_as_rig(&session, path, &job->script, job->options, error);
    if (!document)
        return error->kind == ERROR_NONE;
    bool done = false;
    if (each)
        done = run_each(&session, &job->script, each, &job->tally, error);
    else
        done = run_script(&session, &job->script, document_name(document), job->options, error);
    if (done)
        done = deliver_results(job, &session, document, error);
    session_free(&session);
    return done;
}

static bool check_operands(const Options *options, Error *error)
{
    const bool has_each = options_has(options, FLAG_EACH);
    if (has_each && options_has(options, FLAG_CLIP))
        return BAD_INPUT(error, "--each and --clip cannot both be given");
    for (size_t i = 0; !has_each && i < options->operands.count; i++)
        if (file_is_folder(options->operands.items[i]))
            return BAD_INPUT(error,
                             "%s is a pack; name one of its files, which 'keybone list' shows, or "
                             "its clips with --each GLOB",
                             options->operands.items[i]);
    return true;
}

static bool run_on_files(Job *job, Error *error)
{
    Batch *batch = &job->batch;
    for (batch->current = 0; batch->current < batch->inputs.paths.count; batch->current++)
        if (!run_on_file(job, error))
            return false;
    const EachTally *tally = &job->tally;
    const char *each = options_text(job->options, FLAG_EACH);
    if (each && tally->changed + tally->unchanged + tally->passed_over == 0)
        return BAD_INPUT(error, "no clip matches '%s'", each);
    job->files_changed += batch->shelf.documents.count;
    return batch_deliver_shelf(batch, &job->delivery, error);
}

/* Without -i nothing else tells that a file other than the result is written. */
static void note_other_files(const Job *job, Strings *notes)
{
    if (job->delivery.in_place || options_has(job->options, FLAG_DRY_RUN))
        return;
    const Documents *documents = &job->batch.shelf.documents;
    for (size_t i = 0; i < documents->count; i++)
        strings_printf(notes, "wrote %s, into which a clip was copied",
                       documents->items[i]->file.path);
}

static bool run(const Options *options, Error *error)
{
    Job job = {.options = options};
    bool done = check_operands(options, error) &&
                batch_begin_delivery(&job.delivery, options, error) &&
                read_script(options, &job.script, error) &&
                batch_begin(&job.batch, options, error) && run_on_files(&job, error);
    Strings notes = {0};
    note_other_files(&job, &notes);
    batch_free(&job.batch);
    buffer_free(&job.script.text);
    done = delivery_finish(&job.delivery, done, error);
    if (done)
        cli_say_notes("keybone", &notes);
    strings_free(&notes);
    if (done && options_has(options, FLAG_EACH))
        run_each_report(&job.tally, job.files_changed, options_has(options, FLAG_DRY_RUN));
    return done;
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
    .usage = "PATH... (-c COMMANDS | -f SCRIPT) [--each GLOB]",
    .summary = "Run the editor's commands on files",
    .flags = FLAG(COMMANDS) | FLAG(SCRIPT) | FLAG(CLIP) | FLAG(EACH) | FLAG(LENGTH) | FLAG(PAIR) |
             FLAG(NEGATE) | WRITING_FLAGS | PLAYING_FLAGS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
    .more_help = describe_commands,
};
