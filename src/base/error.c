/* Fills in errors. An error in a file's text also gets an excerpt: the part of the line around the
 * fault, with a caret under it. */
#include "keybone/base/error.h"

#include "keybone/base/text.h"

#include <stdio.h>
#include <string.h>

/* How many bytes are shown on each side of the caret, since a minified file is one long line. An
 * excerpt may be a few bytes longer, so as not to cut a UTF-8 character. */
enum { EXCERPT_BEFORE = 52, EXCERPT_AFTER = 20, MOST_CONTINUATION_BYTES = 3 };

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
    error->forceable = false;
    error->conflict = false;
    error->found_nothing = false;
    error->line = 0;
    error->column = 0;
    error->reason_at = 0;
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

/* Adds text that is safe to print. Tabs become spaces, so that the caret lines up. */
static void add_printable(Buffer *out, const char *start, const char *end)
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

/* Whether one side of an excerpt may stop at `edge`, when it has `taken` of its `wanted` bytes. */
static bool is_long_enough(size_t taken, size_t wanted, const char *edge)
{
    if (taken < wanted)
        return false;
    return !utf8_continues(*edge) || taken >= wanted + MOST_CONTINUATION_BYTES;
}

static size_t excerpt_start(const char *text, size_t offset)
{
    size_t start = offset;
    while (start > 0 && text[start - 1] != '\n' &&
           !is_long_enough(offset - start, EXCERPT_BEFORE, text + start))
        start--;
    if (start == 0 && offset >= text_bom_length(text))
        return text_bom_length(text);
    return start;
}

static size_t excerpt_end(const char *text, size_t length, size_t offset)
{
    size_t end = offset;
    while (end < length && text[end] != '\n' && text[end] != '\r' &&
           !is_long_enough(end - offset, EXCERPT_AFTER, text + end))
        end++;
    return end;
}

void error_locate(Error *error, const char *path, const char *text, size_t length, size_t offset)
{
    TextPlace place = {0};
    text_advance(&place, text, offset);
    error_prefix(error, "%s:%zu:%zu: ", path, place.line, place.column);
    error->line = place.line;
    error->column = place.column;
    error->located = true;

    Buffer line = {0};
    add_printable(&line, text + excerpt_start(text, offset), text + offset);
    const int caret = text_width(buffer_text(&line));
    add_printable(&line, text + offset, text + excerpt_end(text, length, offset));
    snprintf(error->excerpt, sizeof error->excerpt, "  %s\n  %*s^", buffer_text(&line), caret, "");
    buffer_free(&line);
}
