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
    return cli_target(options, &batch->target, error) && cli_check_base(options, error) &&
           cli_inputs_are_usable(&batch->inputs, error);
}

void batch_free(Batch *batch)
{
    cli_inputs_free(&batch->inputs);
}

/* Fails with ERROR_NONE for a file that was found in a folder and is of another kind. */
static bool open_current(Batch *batch, Session *session, Error *error)
{
    /* The stamp is taken first, so that a write during the reading shows as a change. */
    const FileStamp stamp = file_stamp(batch->inputs.paths.items[batch->current]);
    Document *document = cli_open_input(&batch->inputs, batch->current, batch->target, error);
    if (!document)
        return false;
    document->file.stamp = stamp;
    return cli_start(session, document, batch->options, error);
}

static bool try_current(Batch *batch, BatchJob *job, void *context, Error *error)
{
    Session session;
    if (!open_current(batch, &session, error))
        return error->kind == ERROR_NONE;
    batch->opened++;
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

const char *batch_path_below(const Batch *batch)
{
    const char *path = batch->inputs.paths.items[batch->current];
    const size_t folder_length = batch->inputs.folder_lengths.items[batch->current];
    if (folder_length == 0)
        return path_name(path);
    return path + folder_length + strspn(path + folder_length, "/");
}
