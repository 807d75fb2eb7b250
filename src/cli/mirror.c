/* `keybone mirror`: adds the twins of the sided clips in each file, or with --check only reports
 * the twins that are missing or differ. */
#include "cli.h"

#include "batch.h"
#include "keybone/edit/clip_homes.h"
#include "keybone/edit/operations.h"
#include "output.h"

static const char *const OUTCOMES[] = {
    [TWIN_ADDED] = "added",     [TWIN_MATCHES] = "matches", [TWIN_REPLACED] = "replaced",
    [TWIN_DIFFERS] = "differs", [TWIN_MISSING] = "missing", [TWIN_EXEMPT] = "exempt"};

typedef struct {
    TwinRequest request;
    Batch batch;
    Delivery delivery;
    cJSON *twins;         /* the list in the --json report */
    size_t faults;        /* twins that are missing or differ */
    size_t files_matched; /* files that have a clip which was asked for */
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
        if (result->outcome == TWIN_DIFFERS || result->outcome == TWIN_MISSING)
            job->faults++;
    }
}

/* Among several files, each that has changed waits on the shelf, since a later one may replace a
 * twin in it. */
static bool deliver_files(Job *job, Session *session, Error *error)
{
    if (!job->batch.is_several)
        return delivery_add(&job->delivery, session->document, &session->document->file.text,
                            error);
    const Documents *open = &session->workspace.documents;
    for (size_t i = 0; i < open->count; i++)
        if (document_is_modified(open->items[i]))
            shelf_keep(session->shelf, open->items[i]);
    return true;
}

/* Among several files, one that lacks the clip is passed over. */
static bool mirror_file(void *context, Session *session, Error *error)
{
    Job *job = context;
    TwinResults results = {0};
    const char *name = document_name(session->document);
    bool done = mirror_op_twins(session, &job->request, &results, error);
    if (done) {
        cli_say_notes(name, &session->notes);
        record(job, session->document->file.path, &results);
        job->files_matched++;
        if (!job->request.check_only)
            done = deliver_files(job, session, error);
    } else if (results.count == 0 && job->batch.is_several && !job->request.name) {
        done = true;
    } else {
        if (error->forceable)
            error_prefix(error, "without --force nothing is replaced: ");
        error_in_file(error, name);
    }
    ARRAY_FREE(results);
    return done;
}

static bool mirror_files(Job *job, const Options *options, Error *error)
{
    bool done = batch_begin(&job->batch, options, error);
    job->request.others = clip_homes_create(job->batch.inputs.index, &job->batch.inputs.paths);
    done = done && batch_try_all(&job->batch, mirror_file, job, error) &&
           batch_deliver_shelf(&job->batch, &job->delivery, error);
    clip_homes_free(job->request.others);
    batch_free(&job->batch);
    return done;
}

static bool mirror(const Options *options, Error *error)
{
    cJSON *report = cJSON_CreateObject();
    Job job = {
        .request = {.clips = options_text(options, FLAG_CLIP),
                    .name = options_text(options, FLAG_AS),
                    .force = options_has(options, FLAG_FORCE),
                    .check_only = options_has(options, FLAG_CHECK)},
        .twins = cJSON_AddArrayToObject(report, "twins"),
    };
    const bool json = options_has(options, FLAG_JSON);
    bool done =
        batch_begin_delivery(&job.delivery, options, error) && mirror_files(&job, options, error);
    const bool found_no_sided_clip = !job.request.clips && !job.twins->child;
    if (done && found_no_sided_clip && job.files_matched > 0 && !job.request.check_only)
        cli_say("keybone", "no clip has a side in its name; choose one with --clip");
    if (done && job.request.clips && job.files_matched == 0)
        done = BAD_INPUT(error, "none of the files has a clip '%s'", job.request.clips);
    if (done && json)
        delivery_report(&job.delivery, report);
    else
        cJSON_Delete(report);
    if (!delivery_finish(&job.delivery, done, error))
        return false;
    /* Each fault has been told already, so this error has no message. */
    if (job.request.check_only && job.faults > 0)
        return REFUSE(error, "%s", "");
    return true;
}

const Subcommand MIRROR_SUBCOMMAND = {
    .name = "mirror",
    .usage = "PATH... [--clip GLOB] [--as NAME] [--force] [--check]",
    .summary = "Add the left or right twins of clips",
    .flags = FLAG(CLIP) | FLAG(AS) | FLAG(PAIR) | FLAG(NEGATE) | FLAG(FORCE) | FLAG(CHECK) |
             WRITING_FLAGS | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = mirror,
};
