/* Prints results to standard output and messages to standard error. */
#include "output.h"

#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"

#include <stdio.h>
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

void cli_add_line(Buffer *out, Buffer *line)
{
    cli_add_column(out, buffer_text(line), 0);
    buffer_add_char(out, '\n');
    buffer_free(line);
}

cJSON *cli_json_vector(const double *values, size_t count, int decimals)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(number_round(values[i], decimals)));
    return list;
}
