/* `keybone export` converts one file for a target, and says what that changed. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/convert/export.h"
#include "output.h"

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

static bool deliver_export(Delivery *delivery, Document *document, const Export *export,
                           const Target *to, Error *error)
{
    if (!delivery_add(delivery, document, &export->text, error))
        return false;
    if (options_has(delivery->options, FLAG_JSON))
        delivery_report(delivery, json_report(export, document->runtime.target, to));
    return true;
}

static bool export_session(Session *session, const ExportOptions *how, Delivery *delivery,
                           Error *error)
{
    Document *document = session->document;
    Export export;
    bool done = export_document(document, how, &export, &session->notes, error);
    export_describe(&export, &session->notes);
    cli_say_notes(document_name(document), &session->notes);
    if (done) {
        done = deliver_export(delivery, document, &export, how->to, error);
    } else {
        /* The notes have listed every refusal, so the error need not repeat the first. */
        if (export.report.refusals.count)
            error_set(error, ERROR_REFUSED, "nothing was exported");
        error_in_file(error, document_name(document));
    }
    export_free(&export);
    return done;
}

static bool export_file(const Options *options, Delivery *delivery, Error *error)
{
    ExportOptions how;
    if (!read_options(options, &how, error))
        return false;
    Session session;
    if (!cli_open(&session, options->operands.items[0], options, error))
        return false;
    how.inputs = session.inputs;
    const bool done = export_session(&session, &how, delivery, error);
    session_free(&session);
    return done;
}

static bool export(const Options *options, Error *error)
{
    Delivery delivery;
    const bool done =
        delivery_begin(&delivery, options, error) && export_file(options, &delivery, error);
    return delivery_finish(&delivery, done, error);
}

const Subcommand EXPORT_SUBCOMMAND = {
    .name = "export",
    .usage = "FILE --to " TARGET_EXPORT_CHOICES " [--tolerance DEGREES]",
    .summary = "Write strict JSON that a target plays the same",
    .flags = FLAG(TO) | FLAG(TOLERANCE) | FLAG(PREFIX) | FLAG(KEEP_BONES) | FLAG(LENGTH) |
             WRITING_FLAGS | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = export,
};
