/* `keybone extract`: writes a project as the files of a pack. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/anim/fit.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/convert/extract.h"
#include "keybone/format/project_outliner.h"
#include "keybone/rig/bbmodel.h"

#include <stdlib.h>

/* What writing a file does to the folder. */
typedef enum { OUTCOME_NEW, OUTCOME_SAME, OUTCOME_REPLACED } Outcome;

static const char *const OUTCOME_NAMES[] = {
    [OUTCOME_NEW] = "new", [OUTCOME_SAME] = "unchanged", [OUTCOME_REPLACED] = "replaced"};
static const char *const KIND_NAMES[] = {[EXTRACTED_GEOMETRY] = "geometry",
                                         [EXTRACTED_TEXTURE] = "texture",
                                         [EXTRACTED_ANIMATIONS] = "animation"};

typedef struct {
    const ExtractedFile *file;
    char *path; /* with the folder */
    Outcome outcome;
} Planned;

typedef ARRAY(Planned) Plan;

static Outcome outcome_of(const char *path, const Buffer *bytes)
{
    if (!file_exists(path))
        return OUTCOME_NEW;
    Buffer old = {0};
    Error ignored;
    const bool is_same =
        file_is_regular(path) && file_read(path, &old, &ignored) && buffer_equal(&old, bytes);
    buffer_free(&old);
    return is_same ? OUTCOME_SAME : OUTCOME_REPLACED;
}

static Plan plan_files(const Extraction *extraction, const char *folder)
{
    Plan plan = {0};
    ARRAY_EACH (const ExtractedFile, file, extraction->files) {
        char *path = path_join(folder, file->path);
        ARRAY_PUSH(plan, (Planned){file, path, outcome_of(path, &file->bytes)});
    }
    return plan;
}

static bool replaces_nothing(const Plan *plan, Error *error)
{
    enum { MOST_LISTED = 4 };
    Strings paths = {0};
    ARRAY_EACH (const Planned, planned, *plan)
        if (planned->outcome == OUTCOME_REPLACED)
            strings_add(&paths, planned->path);
    if (paths.count == 0)
        return true;
    Buffer list = {0};
    strings_join(&paths, MOST_LISTED, &list);
    error_set(error, ERROR_REFUSED,
              "nothing was written, since it would replace %s; --force allows that", list.data);
    buffer_free(&list);
    strings_free(&paths);
    return false;
}

static cJSON *json_report(const Extraction *extraction, const Plan *plan, bool is_dry_run)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "geometry", extraction->geometry_id);
    cJSON_AddBoolToObject(report, "written", !is_dry_run);
    cJSON *files = cJSON_AddArrayToObject(report, "files");
    ARRAY_EACH (const Planned, planned, *plan) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "path", planned->path);
        cJSON_AddStringToObject(entry, "kind", KIND_NAMES[planned->file->kind]);
        cJSON_AddStringToObject(entry, "status", OUTCOME_NAMES[planned->outcome]);
        cJSON_AddNumberToObject(entry, "bytes", (double)planned->file->bytes.length);
        cJSON_AddItemToArray(files, entry);
    }
    cJSON *warnings = cJSON_AddArrayToObject(report, "warnings");
    ARRAY_EACH (char *const, warning, extraction->warnings)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(*warning));
    return report;
}

static void list_files(const Plan *plan, Buffer *out)
{
    enum { OUTCOME_COLUMNS = 11 };
    ARRAY_EACH (const Planned, planned, *plan) {
        cli_add_column(out, OUTCOME_NAMES[planned->outcome], OUTCOME_COLUMNS);
        cli_add_column(out, planned->path, 0);
        buffer_add(out, " (");
        cli_add_column(out, planned->file->summary, 0);
        buffer_add(out, ")\n");
    }
}

static bool deliver(const Options *options, const Extraction *extraction, const Plan *plan,
                    Error *error)
{
    Delivery delivery;
    const bool ready = delivery_begin(&delivery, options, error) &&
                       (options_has(options, FLAG_FORCE) || replaces_nothing(plan, error));
    const bool is_dry_run = options_has(options, FLAG_DRY_RUN);
    Strings new_folders = {0};
    ARRAY_EACH (const Planned, planned, *plan) {
        if (!ready || is_dry_run || planned->outcome == OUTCOME_SAME)
            continue;
        folders_make_for(planned->path, &new_folders);
        delivery_add_file(&delivery, planned->path, &planned->file->bytes);
    }
    if (options_has(options, FLAG_JSON))
        delivery_report(&delivery, json_report(extraction, plan, is_dry_run));
    else
        list_files(plan, &delivery.printed);
    const bool delivered = delivery_finish(&delivery, ready, error);
    if (!delivered)
        folders_remove(&new_folders);
    strings_free(&new_folders);
    return delivered;
}

/* The project's own model, even if a .keybone.json states another rig. NULL if it has none. */
static Rig *read_model(const Document *document)
{
    Arena arena = {0};
    const JsonNode *root = document_outline(document, &arena);
    Rig *rig = outliner_is_in(root) ? rig_of_project(document->file.path, root, RIG_WHOLE) : NULL;
    arena_free(&arena);
    return rig;
}

static bool read_options(const Options *options, ExportOptions *how, Error *error)
{
    const char *to = options_text(options, FLAG_TO);
    *how = (ExportOptions){.to = to ? target_find(to, error) : target_reference(),
                           .tolerance = DEFAULT_TOLERANCE};
    return how->to && options_number(options, FLAG_TOLERANCE, &how->tolerance, error) &&
           options_number(options, FLAG_LENGTH, &how->length, error) &&
           tolerance_is_usable(how->tolerance, error);
}

static bool extract_document(Document *document, const Options *options, const ExportOptions *how,
                             Error *error)
{
    Rig *rig = read_model(document);
    if (!rig) {
        error_set(error, ERROR_INPUT, "extract needs a Blockbench project (.bbmodel) with a model");
        error_in_file(error, document_name(document));
        return false;
    }
    Extraction extraction;
    bool done = extract_model(rig, how->to, &extraction, error) &&
                extract_clips(document, *how, &extraction, error);
    if (done) {
        Plan plan = plan_files(&extraction, options_text(options, FLAG_OUTPUT));
        done = deliver(options, &extraction, &plan, error);
        ARRAY_EACH (Planned, planned, plan)
            free(planned->path);
        ARRAY_FREE(plan);
    } else {
        error_in_file(error, document_name(document));
    }
    if (done)
        cli_say_notes(document_name(document), &extraction.warnings);
    extraction_free(&extraction);
    rig_free(rig);
    return done;
}

static bool extract(const Options *options, Error *error)
{
    const char *folder = options_text(options, FLAG_OUTPUT);
    if (!folder || !*folder || text_equal(folder, "-"))
        return BAD_INPUT(error, "extract writes several files, so it needs -o FOLDER");
    if (file_exists(folder) && !file_is_folder(folder))
        return BAD_INPUT(error, "%s is not a folder", folder);
    ExportOptions how;
    Session session;
    if (!read_options(options, &how, error) ||
        !cli_open(&session, options->operands.items[0], options, error))
        return false;
    how.inputs = session.inputs;
    const bool done = extract_document(session.document, options, &how, error);
    session_free(&session);
    return done;
}

static const char *const OWN_HELP[FLAG_COUNT] = {
    [FLAG_TO] = "the target that is to play the clips: {names}",
    [FLAG_OUTPUT] = "the folder that gets the geometry, the textures and the animation file",
    [FLAG_FORCE] = "replace files that differ",
    [FLAG_DRY_RUN] = "write nothing; only list the files"};

const Subcommand EXTRACT_SUBCOMMAND = {
    .name = "extract",
    .usage = "PROJECT.bbmodel -o FOLDER",
    .summary = "Write a Blockbench project as the files of a pack",
    .flags = FLAG(TO) | FLAG(TOLERANCE) | FLAG(LENGTH) | FLAG(VAR) | FLAG(SEED) | FLAG(OUTPUT) |
             FLAG(FORCE) | FLAG(DRY_RUN) | FLAG(JSON),
    .own_help = OWN_HELP,
    .least_operands = 1,
    .most_operands = 1,
    .run = extract,
};
