/* `keybone list`: prints a table of each file's clips, or one JSON report of them all. */
#include "cli.h"

#include "input.h"
#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "list_rigs.h"
#include "output.h"

#include <string.h>

/* A longer name sticks out of its column, so that it does not widen the whole table. */
enum { WIDEST_NAME = 48 };

static void add_table(Document *document, bool with_rigs, Buffer *out)
{
    int width = (int)strlen("clip");
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        if (text_width(slot->name) > width && text_width(slot->name) <= WIDEST_NAME)
            width = text_width(slot->name);
    cli_add_column(out, document_name(document), 0);
    buffer_printf(out, " (%s)\n", document->runtime.target->name);
    if (with_rigs)
        list_rigs_as_text(document, out);
    if (document->clips.count == 0) {
        buffer_add(out, "  no clips\n");
        return;
    }
    buffer_printf(out, "  %-*s   length  loop  bones    keys\n", width, "clip");
    for (size_t i = 0; i < document->clips.count; i++) {
        const Clip *clip = document_clip(document, i);
        buffer_add(out, "  ");
        cli_add_column(out, clip->name, width);
        buffer_printf(out, " %8s  %-4s  %5zu %7zu\n",
                      clip->length > 0 ? number_fixed(clip->length, 4).text : "-",
                      loop_name(clip->loop), clip->bone_count, clip_key_count(clip));
    }
}

static void print_table(Document *document, bool with_rigs)
{
    Buffer table = {0};
    add_table(document, with_rigs, &table);
    cli_print(&table);
    buffer_free(&table);
}

static cJSON *describe(Document *document, bool with_rigs)
{
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "file", document->file.path);
    cJSON_AddStringToObject(file, "target", document->runtime.target->name);
    cJSON *clips = cJSON_AddArrayToObject(file, "clips");
    for (size_t i = 0; i < document->clips.count; i++) {
        const Clip *clip = document_clip(document, i);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", clip->name);
        if (clip->length > 0)
            cJSON_AddNumberToObject(entry, "length", clip->length);
        else
            cJSON_AddNullToObject(entry, "length");
        cJSON_AddStringToObject(entry, "loop", loop_name(clip->loop));
        cJSON_AddNumberToObject(entry, "bones", (double)clip->bone_count);
        cJSON_AddNumberToObject(entry, "keys", (double)clip_key_count(clip));
        cJSON_AddItemToArray(clips, entry);
    }
    if (with_rigs)
        list_rigs_as_json(document, file, clips);
    return file;
}

/* Fails if the file's project states a rig or a texture that cannot be used. */
static bool prepare_rigs(Document *document, Error *error)
{
    resolver_set_detail(document->resolver, RIG_BONES);
    return document_check_project(document, error);
}

/* One unreadable file does not hide the others, but it decides the exit code. */
static bool list(const Options *options, Error *error)
{
    const Target *target = NULL;
    if (!cli_target(options, &target, error) || !cli_check_base(options, error))
        return false;
    Inputs inputs = cli_inputs(options);
    if (!cli_inputs_are_usable(&inputs, error)) {
        cli_inputs_free(&inputs);
        return false;
    }
    cJSON *report = options_has(options, FLAG_JSON) ? cJSON_CreateObject() : NULL;
    cJSON *files = cJSON_AddArrayToObject(report, "files");
    const bool with_rigs = options_has(options, FLAG_RIGS);
    size_t listed = 0;
    size_t unreadable = 0;
    for (size_t i = 0; i < inputs.paths.count; i++) {
        Document *document = cli_open_input(&inputs, i, target, error);
        if (document && (!with_rigs || prepare_rigs(document, error))) {
            if (report)
                cJSON_AddItemToArray(files, describe(document, with_rigs));
            else
                print_table(document, with_rigs);
            listed++;
        } else if (error->kind != ERROR_NONE) {
            cli_say_error(error);
            unreadable++;
        }
        document_free(document);
        progress_erase();
    }
    if (report)
        cli_print_json(report);
    if (listed + unreadable == 0)
        cli_say("keybone", "no animation files were found");
    cli_inputs_free(&inputs);
    /* Each fault has been told already, so this error has no message. */
    if (unreadable > 0)
        return BAD_INPUT(error, "%s", "");
    return true;
}

const Subcommand LIST_SUBCOMMAND = {
    .name = "list",
    .usage = "PATH...",
    .summary = "List clips, with their length, loop mode, bones and keys",
    .flags = FLAG(RIGS) | FLAG(BASE) | FLAG(TARGET) | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = list,
};
