/* `keybone export` converts files for a target, and says what that changed. */
#include "cli.h"

#include "batch.h"
#include "delivery.h"
#include "export_choice.h"
#include "export_java.h"
#include "keybone/anim/fit.h"
#include "keybone/base/line_diff.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/convert/export.h"
#include "keybone/format/project.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ExportOptions how;
    JavaOutput java; /* its form is JAVA_FORM_NONE in an export to a target */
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
        target_complain(
            error, "export needs {export flags}; for Java Edition, --to java or --to neoforge");
        return false;
    }
    *how = (ExportOptions){.tolerance = DEFAULT_TOLERANCE,
                           .prefix = options_text(options, FLAG_PREFIX),
                           .path = options_text(options, FLAG_OUTPUT),
                           .keep_bones = options_has(options, FLAG_KEEP_BONES),
                           .lists_every_refusal = options_has(options, FLAG_JSON)};
    if (!export_find_target(to, &how->to, error))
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

static cJSON *json_report(const Export *export, const Target *from, const char *to)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", from->name);
    cJSON_AddStringToObject(report, "to", to);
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

/* Counts a file as exported, and returns its report. */
static cJSON *add_report(Job *job, const Document *document, const Export *export, size_t clips)
{
    const char *to = job->how.to ? job->how.to->name : options_text(job->batch.options, FLAG_TO);
    cJSON *report = json_report(export, document->runtime.target, to);
    if (job->batch.is_several)
        cJSON_AddStringToObject(report, "file", document->file.path);
    cJSON_AddItemToArray(job->reports, report);
    job->files++;
    job->clips += clips;
    return report;
}

/* An export does not take a project's place, so a dry run compares it with the last one, if any. */
static void show_change_to_export(Job *job, const Export *export, const char *path)
{
    Buffer earlier = {0};
    Error ignored;
    if (path && file_is_regular(path))
        file_read(path, &earlier, &ignored);
    line_diff(path ? path : "-", &earlier, &export->text, &job->delivery.printed);
    buffer_free(&earlier);
}

static bool deliver_export(Job *job, Document *document, const Export *export, const char *path,
                           Error *error)
{
    const bool is_dry_run = options_has(job->batch.options, FLAG_DRY_RUN);
    if (document_is_project(document) && is_dry_run)
        show_change_to_export(job, export, path);
    else if (job->folder && !is_dry_run)
        delivery_add_file(&job->delivery, path, &export->text);
    else if (!delivery_add(&job->delivery, document, &export->text, error))
        return false;
    cJSON *report = add_report(job, document, export, document->clips.count);
    if (job->folder)
        cJSON_AddStringToObject(report, "path", path);
    return true;
}

/* Says what an export did, or why it failed. Returns `done`. */
static bool tell(Session *session, const Export *export, bool done, Error *error)
{
    const char *name = document_name(session->document);
    if (done || export->report.refusals.count)
        export_describe(export, &session->notes);
    cli_say_notes(name, &session->notes);
    /* The notes have told of the refusals, so the error need not repeat the first. */
    if (export->report.refusals.count)
        error_set(error, ERROR_REFUSED, "nothing was exported");
    if (!done)
        error_in_file(error, name);
    return done;
}

static bool export_session(Job *job, Session *session, const ExportOptions *how, Error *error)
{
    Document *document = session->document;
    if (document_is_project(document) && job->delivery.in_place)
        return BAD_INPUT(error, "-i would replace the project by its export; give -o");
    Export export;
    bool done = export_document(document, how, &export, &session->notes, error);
    done = tell(session, &export, done, error);
    if (done && options_has(job->batch.options, FLAG_MINIFY))
        json_minify(&export.text);
    done = done && deliver_export(job, document, &export, how->path, error);
    export_free(&export);
    return done;
}

static bool export_for_java(Job *job, Session *session, const ExportOptions *how, Error *error)
{
    Document *document = session->document;
    const Options *options = job->batch.options;
    if (!export_choice_check(document, options, error))
        return false;
    JavaExport export;
    Strings paths = {0};
    bool done = java_export(document, job->java.form, options_text(options, FLAG_CLIP), how,
                            &export, &session->notes, error);
    /* Clips that have nowhere to go need no report. */
    const bool is_placed = !done || export_java_deliver(&job->java, &job->batch, &export.clips,
                                                        &job->delivery, &paths, error);
    done = is_placed && tell(session, &export.summary, done, error);
    if (done) {
        cJSON *report = add_report(job, document, &export.summary, export.clips.count);
        cJSON *list = cJSON_AddArrayToObject(report, "paths");
        ARRAY_EACH (char *const, path, paths)
            cJSON_AddItemToArray(list, cJSON_CreateString(*path));
    }
    strings_free(&paths);
    java_export_free(&export);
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
    const bool is_for_java = job->java.form != JAVA_FORM_NONE;
    if (is_for_java)
        export_java_name_input(&job->java, session->document->file.path);
    if (job->batch.is_several && !export_choice_has_any(session->document, job->batch.options))
        return true;
    ExportOptions how = job->how;
    how.inputs = session->inputs;
    if (is_for_java)
        return export_for_java(job, session, &how, error);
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
    if (job->java.form != JAVA_FORM_CODE && options_has(options, FLAG_PACKAGE))
        return BAD_INPUT(error, "--package is only for --to java");
    if (job->java.form != JAVA_FORM_NONE &&
        !export_java_check_flags(job->java.form, options, error))
        return false;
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
    if (job->folder || job->java.form != JAVA_FORM_NONE)
        ARRAY_EACH (const QueuedWrite, write, job->delivery.writes)
            folders_make_for(write->path, &job->new_folders);
    return true;
}

static bool export(const Options *options, Error *error)
{
    Job job = {.java.form = java_form_named(options_text(options, FLAG_TO)),
               .reports = cJSON_CreateArray()};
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
    export_java_free(&job.java);
    names_free(&job.outputs);
    arena_free(&job.arena);
    batch_free(&job.batch);
    return done;
}

const Subcommand EXPORT_SUBCOMMAND = {
    .name = "export",
    .usage = "PATH... --to " TARGET_EXPORT_CHOICES JAVA_FORM_CHOICES " [--clip GLOB] [--minify]",
    .summary = "Write strict JSON or Java code that a target plays the same",
    .flags = FLAG(CLIP) | FLAG(MINIFY) | FLAG(TO) | FLAG(TOLERANCE) | FLAG(PREFIX) | FLAG(PACKAGE) |
             FLAG(KEEP_BONES) | FLAG(LENGTH) | WRITING_FLAGS | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = export,
};
