#include "cli.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/convert/export.h"

static bool read_options(const Options *options, ExportOptions *how, Error *error)
{
    const char *to = options_text(options, FLAG_TO);
    if (!to)
        return target_complain(error, "export needs {export flags}");
    *how =
        (ExportOptions){target_find(to, error), DEFAULT_TOLERANCE, 0,
                        options_text(options, FLAG_PREFIX), options_has(options, FLAG_KEEP_BONES)};
    if (!how->to || !options_number(options, FLAG_TOLERANCE, &how->tolerance, error) ||
        !options_number(options, FLAG_LENGTH, &how->length, error))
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

static cJSON *describe(const Export *export, const Target *from, const Target *to)
{
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", from->name);
    cJSON_AddStringToObject(report, "to", to->name);
    add_renames(report, "renames", export->clips.items, export->clips.count);
    add_renames(report, "bone_renames", export->bones.items, export->bones.count);
    cJSON *dropped = cJSON_AddObjectToObject(report, "dropped");
    ARRAY_EACH (const Dropped, entry, export->dropped)
        cJSON_AddNumberToObject(dropped, entry->what, (double)entry->count);
    cJSON *warnings = cJSON_AddArrayToObject(report, "warnings");
    for (size_t i = 0; i < export->warnings.count; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(export->warnings.items[i]));
    cJSON_AddNumberToObject(report, "keys", (double)export->keys_after);
    cJSON_AddNumberToObject(report, "largest_error", number_round(export->worst.degrees, 6));
    return report;
}

static bool export_session(Session *session, const ExportOptions *how, Delivery *delivery,
                           Error *error)
{
    const char *name = document_name(session->document);
    Export export;
    bool done = export_document(session, how, &export, error);
    export_describe(&export, &session->notes);
    cli_say_notes(name, &session->notes);
    if (!done && export.refusals.count)
        error_set(error, ERROR_REFUSED, "nothing was exported");
    if (!done)
        error_in_file(error, name);
    done = done && delivery_add(delivery, session->document, &export.text, error);
    if (done && options_has(delivery->options, FLAG_JSON))
        delivery_report(delivery, describe(&export, session->document->runtime.target, how->to));
    export_free(&export);
    return done;
}

static bool export(const Options *options, Error *error)
{
    ExportOptions how;
    Delivery delivery;
    Session session;
    bool done = delivery_begin(&delivery, options, error) && read_options(options, &how, error) &&
                cli_open(&session, options->operands.items[0], options, error);
    if (done) {
        done = export_session(&session, &how, &delivery, error);
        session_free(&session);
    }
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
