/* Opens each file of a batch in turn. A folder stands for the files that `keybone list` shows. */
#include "batch.h"

#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "output.h"

#include <string.h>

bool batch_is_several(const Options *options)
{
    return options->operands.count > 1 || file_is_folder(options->operands.items[0]);
}

bool batch_begin(Batch *batch, const Options *options, Error *error)
{
    *batch = (Batch){
        .options = options, .inputs = cli_inputs(options), .is_several = batch_is_several(options)};
    cli_note_projects_in_operands(batch->inputs.index, options);
    return cli_target(options, &batch->target, error) && cli_check_base(options, error) &&
           cli_inputs_are_usable(&batch->inputs, error);
}

void batch_free(Batch *batch)
{
    shelf_free(&batch->shelf);
    names_free(&batch->seen);
    arena_free(&batch->arena);
    cli_inputs_free(&batch->inputs);
}

static Document *open_document(Batch *batch, const char *path, Error *error)
{
    /* The stamp is taken first, so that a write during the reading shows as a change. */
    const FileStamp stamp = file_stamp(path);
    Document *document = cli_open_input(&batch->inputs, batch->current, batch->target, error);
    if (!document)
        return NULL;
    document->file.stamp = stamp;
    if (names_put(&batch->seen, shelf_key(&batch->arena, path), 0) == NOT_FOUND)
        return document;
    document_free(document);
    error->kind = ERROR_NONE;
    return NULL;
}

/* Puts the changed version of a file in the place of the one that was read from the disk. */
static bool take_changed(Session *session, Document *changed, const Options *options, Error *error)
{
    workspace_free(&session->workspace);
    session->workspace = (Workspace){0};
    workspace_add(&session->workspace, changed);
    session->document = changed;
    session_select_first_clip(session);
    if (cli_apply_rig_flags(changed, options, error))
        return true;
    session_free(session);
    return false;
}

bool batch_open(Batch *batch, Session *session, Error *error)
{
    const char *path = batch->inputs.paths.items[batch->current];
    Document *document = open_document(batch, path, error);
    if (!document || !cli_start(session, document, batch->options, error))
        return false;
    batch->opened++;
    session->shelf = &batch->shelf;
    Document *changed = shelf_lend(&batch->shelf, path);
    return !changed || take_changed(session, changed, batch->options, error);
}

static bool try_current(Batch *batch, BatchJob *job, void *context, Error *error)
{
    Session session;
    if (!batch_open(batch, &session, error))
        return error->kind == ERROR_NONE;
    const bool done = job(context, &session, error);
    session_free(&session);
    return done;
}

bool batch_try_all(Batch *batch, BatchJob *job, void *context, Error *error)
{
    size_t failed = 0;
    ErrorKind worst = ERROR_NONE;
    for (batch->current = 0; batch->current < batch->inputs.paths.count; batch->current++) {
        if (try_current(batch, job, context, error))
            continue;
        if (!batch->is_several)
            return false;
        cli_say_error(error);
        failed++;
        if (error->kind > worst)
            worst = error->kind;
    }
    if (failed > 0) {
        error_set(error, worst, "%zu file%s failed, so nothing was written", failed,
                  text_plural(failed));
        return false;
    }
    if (batch->opened == 0)
        cli_say("keybone", "no animation files were found");
    return true;
}

bool batch_begin_delivery(Delivery *delivery, const Options *options, Error *error)
{
    if (!delivery_begin(delivery, options, error))
        return false;
    const bool writes_nothing =
        options_has(options, FLAG_DRY_RUN) || options_has(options, FLAG_CHECK);
    if (batch_is_several(options) && !delivery->in_place && !writes_nothing)
        return BAD_INPUT(error, "a folder needs -i (or --dry-run)");
    return true;
}

bool batch_deliver_shelf(Batch *batch, Delivery *delivery, Error *error)
{
    const bool goes_by_flags = delivery->in_place || options_has(batch->options, FLAG_DRY_RUN);
    const char *output = options_text(batch->options, FLAG_OUTPUT);
    for (size_t i = 0; i < batch->shelf.documents.count; i++) {
        Document *document = batch->shelf.documents.items[i];
        FileText *file = &document->file;
        if (output &&
            text_equal(shelf_key(&batch->arena, output), shelf_key(&batch->arena, file->path)))
            return BAD_INPUT(error, "-o would replace %s, into which a clip was copied", output);
        if (goes_by_flags && !delivery_add(delivery, document, &file->text, error))
            return false;
        if (goes_by_flags)
            continue;
        if (file_text_changed_on_disk(file))
            return REFUSE(error, "%s changed on disk meanwhile, so nothing was written",
                          file->path);
        delivery_add_file(delivery, file->path, &file->text);
    }
    return true;
}

const char *batch_path_below(const Batch *batch)
{
    const char *path = batch->inputs.paths.items[batch->current];
    const size_t folder_length = batch->inputs.folder_lengths.items[batch->current];
    if (folder_length == 0)
        return path_name(path);
    return path + folder_length + strspn(path + folder_length, "/");
}
