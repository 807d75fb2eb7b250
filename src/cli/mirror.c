#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/edit/operations.h"

static const char *const OUTCOMES[] = {[TWIN_ADDED] = "added",
                                       [TWIN_MATCHES] = "matches",
                                       [TWIN_REPLACED] = "replaced",
                                       [TWIN_DIFFERS] = "differs",
                                       [TWIN_MISSING] = "missing"};

typedef struct {
    TwinRequest request;
    Delivery delivery;
    cJSON *twins;
    size_t faults;
    size_t files_matched;
} Job;

static void record(Job *job, const char *path, const TwinResults *results)
{
    ARRAY_EACH (const TwinResult, result, *results) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "file", path);
        cJSON_AddStringToObject(entry, "clip", result->source);
        cJSON_AddStringToObject(entry, "twin", result->twin);
        cJSON_AddStringToObject(entry, "result", OUTCOMES[result->outcome]);
        cJSON_AddItemToArray(job->twins, entry);
        job->faults += result->outcome == TWIN_DIFFERS || result->outcome == TWIN_MISSING ? 1 : 0;
    }
}

/* Among several files, one that lacks the clip is passed over. */
static bool mirror_file(Job *job, const char *path, Error *error)
{
    const Options *options = job->delivery.options;
    Session session;
    if (!cli_open(&session, path, options, error))
        return false;
    TwinResults results = {0};
    const char *name = document_name(session.document);
    bool done = mirror_op_twins(&session, &job->request, &results, error);
    if (done) {
        cli_say_notes(name, &session.notes);
        record(job, path, &results);
        job->files_matched++;
        done = job->request.check_only ||
               delivery_add(&job->delivery, session.document, &session.document->file.text, error);
    } else if (results.count == 0 && options->operands.count > 1 && !job->request.name) {
        done = true;
    } else {
        if (error->forceable)
            error_prefix(error, "without --force nothing is replaced: ");
        error_in_file(error, name);
    }
    ARRAY_FREE(results);
    session_free(&session);
    return done;
}

/* One that cannot be read is reported when its turn comes. */
static Documents open_all(const Strings *paths)
{
    Documents documents = {0};
    for (size_t i = 0; paths->count > 1 && i < paths->count; i++) {
        Error ignored;
        Document *document = file_is_regular(paths->items[i])
                                 ? document_open(paths->items[i], (OpenOptions){0}, &ignored)
                                 : NULL;
        if (document)
            ARRAY_PUSH(documents, document);
    }
    return documents;
}

static bool mirror(const Options *options, Error *error)
{
    cJSON *report = cJSON_CreateObject();
    Documents files = open_all(&options->operands);
    Job job = {
        .request = {options_text(options, FLAG_CLIP), options_text(options, FLAG_AS),
                    options_has(options, FLAG_FORCE), options_has(options, FLAG_CHECK), &files},
        .twins = cJSON_AddArrayToObject(report, "twins"),
    };
    const bool json = options_has(options, FLAG_JSON);
    bool done = delivery_begin(&job.delivery, options, error);
    for (size_t i = 0; done && i < options->operands.count; i++)
        done = mirror_file(&job, options->operands.items[i], error);
    for (size_t i = 0; i < files.count; i++)
        document_free(files.items[i]);
    ARRAY_FREE(files);
    if (done && !job.request.clips && !job.request.check_only && !job.twins->child)
        cli_say("keybone", "no clip has a side in its name; choose one with --clip");
    if (done && job.files_matched == 0)
        done = BAD_INPUT(error, "none of the files has a clip '%s'", job.request.clips);
    if (done && json)
        delivery_report(&job.delivery, report);
    else
        cJSON_Delete(report);
    done = delivery_finish(&job.delivery, done, error);
    return done && (!job.request.check_only || job.faults == 0 || REFUSE(error, "%s", ""));
}

const Subcommand MIRROR_SUBCOMMAND = {
    .name = "mirror",
    .usage = "FILE... [--clip GLOB] [--as NAME] [--force] [--check]",
    .summary = "Add the left or right twins of clips",
    .flags = FLAG(CLIP) | FLAG(AS) | FLAG(PAIR) | FLAG(NEGATE) | FLAG(FORCE) | FLAG(CHECK) |
             WRITING_FLAGS | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = mirror,
};
