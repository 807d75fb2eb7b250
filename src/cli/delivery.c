/* Gathers the files and the text that a subcommand produces, and writes them together at the end.
 */
#include "delivery.h"

#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "keybone/store/reconcile.h"
#include "output.h"

#include <stdlib.h>

bool delivery_begin(Delivery *delivery, const Options *options, Error *error)
{
    const bool in_place = options_has(options, FLAG_IN_PLACE);
    *delivery = (Delivery){.options = options, .in_place = in_place};
    if (in_place && options_has(options, FLAG_OUTPUT))
        return BAD_INPUT(error, "-i and -o cannot both be given");
    if (in_place && strings_contain(&options->operands, "-"))
        return BAD_INPUT(error, "-i cannot change standard input");
    const bool writes_nothing =
        options_has(options, FLAG_DRY_RUN) || options_has(options, FLAG_CHECK);
    if (options->operands.count != 1 && !in_place && !writes_nothing)
        return BAD_INPUT(error, "several files need -i (or --dry-run)");
    return true;
}

bool delivery_prints(const Delivery *delivery)
{
    const char *output = options_text(delivery->options, FLAG_OUTPUT);
    if (options_has(delivery->options, FLAG_DRY_RUN))
        return true;
    if (output)
        return text_equal(output, "-");
    return !delivery->in_place;
}

void delivery_add_file(Delivery *delivery, const char *path, const Buffer *text)
{
    if (options_has(delivery->options, FLAG_DRY_RUN))
        return;
    QueuedWrite write = {mem_strdup(path), {0}};
    buffer_append(&write.text, text->data, text->length);
    ARRAY_PUSH(delivery->writes, write);
}

/* Whether the text is animations, or another of the kinds of JSON file that a pack has. */
static bool is_pack_json(const char *path, const Buffer *text)
{
    if (pack_looks_like_animations(path, buffer_text(text), text->length))
        return true;
    Arena arena = {0};
    Error ignored;
    const JsonNode *root = json_parse(&arena, path, buffer_text(text), text->length, 1, &ignored);
    const bool is_known = pack_describe_other_file(root) != NULL;
    arena_free(&arena);
    return is_known;
}

static bool holds_pack_json(const char *path)
{
    if (!file_is_regular(path))
        return false;
    Buffer text = {0};
    Error ignored;
    const bool holds = file_read(path, &text, &ignored) && is_pack_json(path, &text);
    buffer_free(&text);
    return holds;
}

bool delivery_add_by_product(Delivery *delivery, const Buffer *text, Error *error)
{
    const char *path = options_text(delivery->options, FLAG_OUTPUT);
    const char *inputs = options_text(delivery->options, FLAG_INPUTS);
    if (holds_pack_json(path) || (inputs && file_is_same(path, inputs)))
        return BAD_INPUT(error, "-o would replace %s with another kind of file", path);
    delivery_add_file(delivery, path, text);
    return true;
}

/* Another program has changed the file since it was read, so both sets of changes are written. */
static bool add_merged(Delivery *delivery, Document *document, const Buffer *text, Error *error)
{
    Buffer theirs = {0};
    Buffer merged = {0};
    const bool merges = file_read(document->file.path, &theirs, error) &&
                        reconcile(&(Versions){file_text_on_disk(&document->file), text, &theirs,
                                              document->runtime.target},
                                  WINNER_NONE, &merged, error);
    if (merges)
        delivery_add_file(delivery, document->file.path, &merged);
    else
        error_prefix(error,
                     "%s changed on disk meanwhile, so nothing was written: ", document->file.path);
    buffer_free(&theirs);
    buffer_free(&merged);
    return merges;
}

bool delivery_add(Delivery *delivery, Document *document, const Buffer *text, Error *error)
{
    const char *output = options_text(delivery->options, FLAG_OUTPUT);
    if (document_is_modified(document))
        cli_warn_if_exported(document);

    if (options_has(delivery->options, FLAG_DRY_RUN)) {
        const Buffer nothing = {0};
        const Buffer *old = document->file.is_new ? &nothing : file_text_on_disk(&document->file);
        format_show_change(document_name(document), old, text, &delivery->printed);
    } else if (delivery_prints(delivery)) {
        buffer_append(&delivery->printed, text->data, text->length);
    } else if (output) {
        delivery_add_file(delivery, output, text);
    } else if (!buffer_equal(text, file_text_on_disk(&document->file))) {
        if (file_text_changed_on_disk(&document->file))
            return add_merged(delivery, document, text, error);
        delivery_add_file(delivery, document->file.path, text);
    }
    return true;
}

bool delivery_take(Delivery *delivery, Document *document, Error *error)
{
    const bool prints_text =
        delivery_prints(delivery) && !options_has(delivery->options, FLAG_DRY_RUN);
    const bool is_first = delivery->printed.data == NULL;
    if (!prints_text || !is_first)
        return delivery_add(delivery, document, &document->file.text, error);
    delivery->printed = document->file.text;
    document->file.text = (Buffer){0};
    return true;
}

void delivery_report(Delivery *delivery, cJSON *report)
{
    if (delivery->printed.length)
        cJSON_AddStringToObject(report, "output", delivery->printed.data);
    buffer_truncate(&delivery->printed, 0);
    json_print_tree(report, &delivery->printed);
}

static bool write_all(const Delivery *delivery, Error *error)
{
    const size_t count = delivery->writes.count;
    FileWrite *writes = mem_alloc(count, sizeof *writes);
    for (size_t i = 0; i < count; i++) {
        const QueuedWrite *queued = &delivery->writes.items[i];
        writes[i] = (FileWrite){queued->path, queued->text.data, queued->text.length};
    }
    Strings notes = {0};
    const bool written = save_files(writes, count, &notes, error);
    cli_say_notes("keybone", &notes);
    free(writes);
    return written;
}

bool delivery_finish(Delivery *delivery, bool succeeded, Error *error)
{
    if (succeeded)
        succeeded = write_all(delivery, error);
    if (succeeded)
        cli_print(&delivery->printed);
    ARRAY_EACH (QueuedWrite, write, delivery->writes) {
        free(write->path);
        buffer_free(&write->text);
    }
    ARRAY_FREE(delivery->writes);
    buffer_free(&delivery->printed);
    return succeeded;
}
