#include "cli.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

enum { WIDEST_NAME = 48 };

static void add_table(Document *document, Buffer *out)
{
    int width = (int)strlen("clip");
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        if (text_width(slot->name) > width && text_width(slot->name) <= WIDEST_NAME)
            width = text_width(slot->name);
    cli_add_column(out, document_name(document), 0);
    buffer_printf(out, " (%s)\n", document->runtime.target->name);
    buffer_printf(out,
                  document->clips.count ? "  %-*s   length  loop  bones    keys\n" : "  no %-*ss\n",
                  width, "clip");
    for (size_t i = 0; i < document->clips.count; i++) {
        const Clip *clip = document_clip(document, i);
        buffer_add(out, "  ");
        cli_add_column(out, clip->name, width);
        buffer_printf(out, " %8s  %-4s  %5zu %7zu\n",
                      clip->length > 0 ? number_fixed(clip->length, 4).text : "-",
                      loop_name(clip->loop), clip->bone_count, clip_key_count(clip));
    }
}

static cJSON *describe(Document *document)
{
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "file", document->file.path);
    cJSON_AddStringToObject(file, "target", document->runtime.target->name);
    cJSON *clips = cJSON_AddArrayToObject(file, "clips");
    for (size_t i = 0; i < document->clips.count; i++) {
        const Clip *clip = document_clip(document, i);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", clip->name);
        cJSON_AddItemToObject(entry, "length",
                              clip->length > 0 ? cJSON_CreateNumber(clip->length)
                                               : cJSON_CreateNull());
        cJSON_AddStringToObject(entry, "loop", loop_name(clip->loop));
        cJSON_AddNumberToObject(entry, "bones", (double)clip->bone_count);
        cJSON_AddNumberToObject(entry, "keys", (double)clip_key_count(clip));
        cJSON_AddItemToArray(clips, entry);
    }
    return file;
}

/* One unreadable file does not hide the others, but it decides the exit code. */
static bool list(const Options *options, Error *error)
{
    const Target *target = NULL;
    if (!cli_target(options, &target, error))
        return false;
    Inputs inputs = cli_inputs(options);
    cJSON *report = options_has(options, FLAG_JSON) ? cJSON_CreateObject() : NULL;
    cJSON *files = cJSON_AddArrayToObject(report, "files");
    size_t listed = 0;
    size_t unreadable = 0;
    for (size_t i = 0; i < inputs.paths.count; i++) {
        Document *document = cli_open_input(&inputs, i, target, error);
        Buffer table = {0};
        if (document && report) {
            cJSON_AddItemToArray(files, describe(document));
        } else if (document) {
            add_table(document, &table);
        } else if (error->kind != ERROR_NONE) {
            cli_say_error(error);
            unreadable++;
        }
        listed += document ? 1 : 0;
        cli_print(&table);
        buffer_free(&table);
        document_free(document);
    }
    if (report)
        cli_print_json(report);
    if (listed + unreadable == 0)
        cli_say("keybone", "no animation files were found");
    cli_inputs_free(&inputs);
    return unreadable == 0 || BAD_INPUT(error, "%s", "");
}

const Subcommand LIST_SUBCOMMAND = {
    .name = "list",
    .usage = "PATH...",
    .summary = "List clips, with their length, loop mode, bones and keys",
    .flags = FLAG(TARGET) | FLAG(JSON),
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = list,
};
