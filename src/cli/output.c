/* Everything that a subcommand prints or writes. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/line_diff.h"
#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/edit/reconcile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void cli_print(const Buffer *text)
{
    const char *at = buffer_text(text);
    progress_erase();
    if (!isatty(STDOUT_FILENO)) {
        fwrite(at, 1, text->length, stdout);
        return;
    }
    Buffer shown = {0};
    while (*at) {
        const size_t plain = strcspn(at, "\n\r\t");
        const size_t layout = strspn(at + plain, "\n\r\t");
        text_escape(&shown, at, plain);
        buffer_append(&shown, at + plain, layout);
        at += plain + layout;
    }
    fputs(buffer_text(&shown), stdout);
    buffer_free(&shown);
}

void cli_print_json(cJSON *tree)
{
    Buffer text = {0};
    json_print_tree(tree, &text);
    cli_print(&text);
    buffer_free(&text);
}

void cli_say(const char *path, const char *message)
{
    Buffer line = {0};
    if (path) {
        text_escape(&line, path, strlen(path));
        buffer_add(&line, ": ");
    }
    text_escape(&line, message, strlen(message));
    progress_erase();
    fflush(stdout);
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

void cli_say_notes(const char *path, Strings *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        cli_say(path, notes->items[i]);
    strings_free(notes);
}

void cli_say_error(const Error *error)
{
    if (error->message[0])
        cli_say(error->located ? NULL : "keybone", error->message);
    if (error->excerpt[0])
        fprintf(stderr, "%s\n", error->excerpt);
}

void cli_add_column(Buffer *out, const char *text, int width)
{
    const size_t start = out->length;
    text_escape(out, text, strlen(text));
    const int used = text_width(buffer_text(out) + start);
    buffer_printf(out, "%*s", used < width ? width - used : 0, "");
}

cJSON *cli_json_vector(const double *values, size_t count, int decimals)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(number_round(values[i], decimals)));
    return list;
}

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
    return options->operands.count == 1 || in_place || writes_nothing ||
           BAD_INPUT(error, "several files need -i (or --dry-run)");
}

bool delivery_prints(const Delivery *delivery)
{
    const char *output = options_text(delivery->options, FLAG_OUTPUT);
    return options_has(delivery->options, FLAG_DRY_RUN) ||
           (output ? text_equal(output, "-") : !delivery->in_place);
}

void delivery_add_file(Delivery *delivery, const char *path, const Buffer *text)
{
    if (options_has(delivery->options, FLAG_DRY_RUN))
        return;
    QueuedWrite write = {mem_strdup(path), {0}};
    buffer_append(&write.text, text->data, text->length);
    ARRAY_PUSH(delivery->writes, write);
}

static bool holds_work(const char *path)
{
    Arena arena = {0};
    Buffer text = {0};
    Error ignored;
    const bool work = file_is_regular(path) && file_read(path, &text, &ignored) &&
                      (pack_looks_like_animations(path, buffer_text(&text), text.length) ||
                       pack_describe_other_file(
                           json_parse(&arena, path, buffer_text(&text), text.length, 1, &ignored)));
    buffer_free(&text);
    arena_free(&arena);
    return work;
}

bool delivery_add_by_product(Delivery *delivery, const Buffer *text, Error *error)
{
    const char *path = options_text(delivery->options, FLAG_OUTPUT);
    const char *inputs = options_text(delivery->options, FLAG_INPUTS);
    if (holds_work(path) || (inputs && file_is_same(path, inputs)))
        return BAD_INPUT(error, "-o would replace %s with another kind of file", path);
    delivery_add_file(delivery, path, text);
    return true;
}

static bool add_merged(Delivery *delivery, Document *document, const Buffer *text, Error *error)
{
    Buffer theirs = {0};
    Buffer merged = {0};
    const bool merges = file_read(document->file.path, &theirs, error) &&
                        reconcile(&(Versions){file_text_on_disk(&document->file), text, &theirs},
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

    if (options_has(delivery->options, FLAG_DRY_RUN)) {
        line_diff(document_name(document), file_text_on_disk(&document->file), text,
                  &delivery->printed);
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
    if (!delivery_prints(delivery) || options_has(delivery->options, FLAG_DRY_RUN) ||
        delivery->printed.data)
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
    const bool written = file_write_together(writes, count, &notes, error);
    cli_say_notes("keybone", &notes);
    free(writes);
    return written;
}

bool delivery_finish(Delivery *delivery, bool go, Error *error)
{
    go = go && write_all(delivery, error);
    if (go)
        cli_print(&delivery->printed);
    ARRAY_EACH (QueuedWrite, write, delivery->writes) {
        free(write->path);
        buffer_free(&write->text);
    }
    ARRAY_FREE(delivery->writes);
    buffer_free(&delivery->printed);
    return go;
}
