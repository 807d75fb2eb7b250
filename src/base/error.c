#include "keybone/base/error.h"

#include "keybone/base/text.h"

#include <stdio.h>
#include <string.h>

/* Bytes of the line shown on each side of the caret; a minified file is one long line. */
enum { EXCERPT_BEFORE = 52, EXCERPT_AFTER = 20 };

void error_set(Error *error, ErrorKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->content = CONTENT_UNJUDGED;
    error->located = false;
    error->subject = NULL;
    error->forceable = error->conflict = false;
    error->line = error->column = error->reason_at = 0;
    error->excerpt[0] = '\0';
}

void error_prefix(Error *error, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    error->reason_at = message.length < sizeof error->message ? message.length : 0;
    buffer_add(&message, error->message);
    snprintf(error->message, sizeof error->message, "%s", buffer_text(&message));
    buffer_free(&message);
}

void error_in_file(Error *error, const char *path)
{
    if (!error->located)
        error_prefix(error, "%s: ", path);
    error->located = true;
}

static void add_shown(Buffer *out, const char *start, const char *end)
{
    Buffer plain = {0};
    for (; start < end; start++) {
        if (*start == '\t')
            buffer_add(&plain, "  ");
        else
            buffer_add_char(&plain, *start);
    }
    text_escape(out, buffer_text(&plain), plain.length);
    buffer_free(&plain);
}

void error_locate(Error *error, const char *path, const char *text, size_t length, size_t offset)
{
    TextPlace place = {0};
    text_advance(&place, text, offset);
    error_prefix(error, "%s:%zu:%zu: ", path, place.line, place.column);
    error->line = place.line;
    error->column = place.column;
    error->located = true;

    size_t start = offset;
    while (start > 0 && text[start - 1] != '\n' &&
           (offset - start < EXCERPT_BEFORE ||
            (utf8_continues(text[start]) && offset - start < EXCERPT_BEFORE + 3)))
        start--;
    size_t end = offset;
    while (end < length && text[end] != '\n' && text[end] != '\r' &&
           (end - offset < EXCERPT_AFTER ||
            (utf8_continues(text[end]) && end - offset < EXCERPT_AFTER + 3)))
        end++;
    if (start == 0 && offset >= text_bom_length(text))
        start = text_bom_length(text);

    Buffer line = {0};
    add_shown(&line, text + start, text + offset);
    const int caret = text_width(buffer_text(&line));
    add_shown(&line, text + offset, text + end);
    snprintf(error->excerpt, sizeof error->excerpt, "  %s\n  %*s^", buffer_text(&line), caret, "");
    buffer_free(&line);
}
