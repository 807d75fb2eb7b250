/* `keybone export` converts files for a target, and says what that changed. */
#include "cli.h"

#include "batch.h"
#include "delivery.h"
#include "export_choice.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/convert/export.h"
#include "keybone/format/project.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ExportOptions how;
    Batch batch;
    Delivery delivery;
    const char *folder; /* that of -o, which takes a file for each of several; or NULL */
    NameIndex outputs;  /* for each path in that folder, the input that goes there */
    Strings new_folders;
    Arena arena;
    cJSON *reports; /* for --json, one for each file */
    size_t files, clips;
} Job;

static bool read_options(const Options *options, ExportOptions *how, Error *error)
{
    const char *to = options_text(options, FLAG_TO);
    if (!to) {
        target_complain(error, "export needs {export flags}");
        return false;
    }
    *how = (ExportOptions){.to = target_find(to, error),
                           .tolerance = DEFAULT_TOLERANCE,
                           .prefix = options_text(options, FLAG_PREFIX),
                           .path = options_text(options, FLAG_OUTPUT),
                           .keep_bones = options_has(options, FLAG_KEEP_BONES)};
    if (!how->to)
        return false;
    if (!options_number(options, FLAG_TOLERANCE, &how->tolerance, error))
        return false;
    if (!options_number(options, FLAG_LENGTH, &how->length, error))
        return false;
    return tolerance_is_usable(how->tolerance, error);
}

static void add_renames(cJSON *report, const char *name, const Rename *renames, size_t count)
{
    cJSON *list = cJSON_AddArrayToObject(report, name);
    for (size_t i = 0; i < count; i++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "from", renames[i].from);
        cJSON_AddStringToObject(entry, "to", renames[i].to);
        cJSON_AddItemToArray(list, entry);
    }
}

static cJSON *json_report(const Export *export, const Target *from, const Target *to)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", from->name);
    cJSON_AddStringToObject(report, "to", to->name);
    add_renames(report, "renames", export->clips.items, export->clips.count);
    add_renames(report, "bone_renames", export->bones.items, export->bones.count);
    cJSON *dropped = cJSON_AddObjectToObject(report, "dropped");
    ARRAY_EACH (const Dropped, entry, export->report.dropped)
        cJSON_AddNumberToObject(dropped, entry->what, (double)entry->count);
    cJSON *warnings = cJSON_AddArrayToObject(report, "warnings");
    for (size_t i = 0; i < export->report.warnings.count; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(export->report.warnings.items[i]));
    cJSON_AddNumberToObject(report, "keys", (double)export->keys_after);
    cJSON_AddNumberToObject(report, "largest_error", number_round(export->worst.degrees, 6));
    return report;
}

/* The current file keeps its place below the folder that it was found in. */
static const char *path_in_folder(Job *job)
{
    const char *below = batch_path_below(&job->batch);
    char *path = path_join(job->folder, below);
    const char *kept = arena_strdup(&job->arena, path);
    if (project_is_named(path)) {
        *strrchr(path, '.') = '\0';
        kept = arena_printf(&job->arena, "%s.animation.json", path);
    }
    free(path);
    return kept;
}

static bool claim_output(Job *job, const char *path, Error *error)
{
    const Strings *inputs = &job->batch.inputs.paths;
    const size_t rival = names_put(&job->outputs, path, job->batch.current);
    if (rival == NOT_FOUND || file_is_same(inputs->items[rival], inputs->items[job->batch.current]))
        return true;
    return REFUSE(error, "%s and %s would both be written to %s; export the folder above both",
                  inputs->items[rival], inputs->items[job->batch.current], path);
}

static bool deliver_export(Job *job, Document *document, const Export *export, const char *path,
                           Error *error)
{
    if (job->folder && !options_has(job->batch.options, FLAG_DRY_RUN))
        delivery_add_file(&job->delivery, path, &export->text);
    else if (!delivery_add(&job->delivery, document, &export->text, error))
        return false;
    cJSON *report = json_report(export, document->runtime.target, job->how.to);
    if (job->batch.is_several)
        cJSON_AddStringToObject(report, "file", document->file.path);
    if (job->folder)
        cJSON_AddStringToObject(report, "path", path);
    cJSON_AddItemToArray(job->reports, report);
    job->files++;
    job->clips += document->clips.count;
    return true;
}

static bool export_session(Job *job, Session *session, const ExportOptions *how, Error *error)
{
    Document *document = session->document;
    Export export;
    bool done = export_document(document, how, &export, &session->notes, error);
    export_describe(&export, &session->notes);
    cli_say_notes(document_name(document), &session->notes);
    if (done && options_has(job->batch.options, FLAG_MINIFY))
        json_minify(&export.text);
    if (done) {
        done = deliver_export(job, document, &export, how->path, error);
    } else {
        /* The notes have listed every refusal, so the error need not repeat the first. */
        if (export.report.refusals.count)
            error_set(error, ERROR_REFUSED, "nothing was exported");
        error_in_file(error, document_name(document));
    }
    export_free(&export);
    return done;
}

/* A run that writes into a folder inside its input must not export what the run before wrote. */
static bool is_earlier_output(const Job *job, const char *path)
{
    const size_t folder_length = job->batch.inputs.folder_lengths.items[job->batch.current];
    if (!job->folder || folder_length == 0 || !path_lies_within(path, job->folder))
        return false;
    char *input_folder = mem_strndup(path, folder_length);
    const bool input_is_there_too = path_lies_within(input_folder, job->folder);
    free(input_folder);
    return !input_is_there_too;
}

static bool export_file(void *context, Session *session, Error *error)
{
    Job *job = context;
    if (is_earlier_output(job, session->document->file.path))
        return true;
    if (job->batch.is_several && !export_choice_has_any(session->document, job->batch.options))
        return true;
    ExportOptions how = job->how;
    how.inputs = session->inputs;
    if (job->folder)
        how.path = path_in_folder(job);
    if (job->folder && !claim_output(job, how.path, error))
        return false;
    return export_choice_apply(session, job->batch.options, how.path, error) &&
           export_session(job, session, &how, error);
}

static bool begin_delivery(Job *job, const Options *options, Error *error)
{
    const char *output = options_text(options, FLAG_OUTPUT);
    const bool in_place = options_has(options, FLAG_IN_PLACE);
    if (!batch_is_several(options) || in_place)
        return delivery_begin(&job->delivery, options, error);
    job->delivery = (Delivery){.options = options};
    job->folder = output;
    if (!output && !options_has(options, FLAG_DRY_RUN))
        return BAD_INPUT(error, "several files need -o FOLDER, -i or --dry-run");
    if (output && (!*output || text_equal(output, "-") || file_is_regular(output)))
        return BAD_INPUT(error, "for several files -o needs a folder, and '%s' is none", output);
    return true;
}

static void deliver_reports(Job *job)
{
    if (!job->batch.is_several) {
        delivery_report(&job->delivery, cJSON_DetachItemFromArray(job->reports, 0));
        return;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddItemToObject(report, "files", job->reports);
    job->reports = NULL;
    delivery_report(&job->delivery, report);
}

static bool export_all(Job *job, const Options *options, Error *error)
{
    if (!batch_begin(&job->batch, options, error) || !begin_delivery(job, options, error) ||
        !read_options(options, &job->how, error) ||
        !batch_try_all(&job->batch, export_file, job, error))
        return false;
    const char *clips = options_text(options, FLAG_CLIP);
    if (clips && job->files == 0)
        return BAD_INPUT(error, "none of the files has a clip '%s'", clips);
    if (options_has(options, FLAG_JSON))
        deliver_reports(job);
    if (job->folder)
        ARRAY_EACH (const QueuedWrite, write, job->delivery.writes)
            folders_make_for(write->path, &job->new_folders);
    return true;
}

static bool export(const Options *options, Error *error)
{
    Job job = {.reports = cJSON_CreateArray()};
    const bool done = delivery_finish(&job.delivery, export_all(&job, options, error), error);
    if (done && job.batch.is_several && job.files > 0)
        cli_say("keybone",
                arena_printf(&job.arena, "%s %zu clip%s in %zu file%s",
                             options_has(options, FLAG_DRY_RUN) ? "would export" : "exported",
                             job.clips, text_plural(job.clips), job.files, text_plural(job.files)));
    if (!done)
        folders_remove(&job.new_folders);
    strings_free(&job.new_folders);
    cJSON_Delete(job.reports);
    names_free(&job.outputs);
    arena_free(&job.arena);
    batch_free(&job.batch);
    return done;
}

const Subcommand EXPORT_SUBCOMMAND = {
    .name = "export",
    .usage = "PATH... --to " TARGET_EXPORT_CHOICES " [--clip GLOB] [--minify]",
    .summary = "Write strict JSON that a target plays the same",
    .flags = FLAG(CLIP) | FLAG(MINIFY) | FLAG(TO) | FLAG(TOLERANCE) | FLAG(PREFIX) |
             FLAG(KEEP_BONES) | FLAG(LENGTH) | WRITING_FLAGS | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = export,
};
