/* Decodes text files with iconv. The encoding is never guessed: a file names UTF-16 with its byte
 * order mark, and a file without one needs no conversion. */
#include "keybone/base/encoding.h"

#include "keybone/base/text.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* A static glibc has no UTF-16 converter built in. Its UCS-2 is UTF-16 up to U+FFFF. */
#ifdef STANDALONE
#define WIDE_CHARSET "UCS-2"
#define WIDE_FAULT "this UTF-16 is damaged, or has a character above U+FFFF such as an emoji"
#else
#define WIDE_CHARSET "UTF-16"
#define WIDE_FAULT "this UTF-16 is damaged"
#endif

/* The encoding that the byte order mark names, or NULL. */
static const char *declared_charset(const char *bytes)
{
    if (text_starts_with(bytes, "\xFF\xFE"))
        return WIDE_CHARSET "LE";
    if (text_starts_with(bytes, "\xFE\xFF"))
        return WIDE_CHARSET "BE";
    return NULL;
}

/* After a failure the buffer holds the text up to the fault. */
static bool convert_to_utf8(Buffer *text, const char *charset)
{
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1) {
        buffer_truncate(text, 0);
        return false;
    }
    /* Two bytes of UTF-16 make at most three of UTF-8. */
    size_t room = text->length * 2;
    char *utf8 = mem_alloc(room, 1);
    char *in = text->data;
    char *out = utf8;
    size_t unread = text->length;
    const bool converted = iconv(converter, &in, &unread, &out, &room) != (size_t)-1;
    iconv_close(converter);
    buffer_replace(text, 0, text->length, utf8, (size_t)(out - utf8));
    free(utf8);
    return converted;
}

static void unify_line_ends(Buffer *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        if (text->data[i] != '\r')
            text->data[kept++] = text->data[i];
        else if (text->data[i + 1] != '\n')
            text->data[kept++] = '\n';
    }
    buffer_truncate(text, kept);
}

bool encoding_decode(const char *path, Buffer *text, Error *error)
{
    buffer_add(text, ""); /* An empty file needs its terminator too. */
    const char *charset = declared_charset(text->data);
    const bool converted = !charset || convert_to_utf8(text, charset);
    unify_line_ends(text);
    if (!converted) {
        error_set(error, ERROR_INPUT, WIDE_FAULT "; save the file as UTF-8");
        error_locate(error, path, text->data, text->length, text->length);
        return false;
    }
    if (strlen(text->data) != text->length) {
        error_set(error, ERROR_INPUT,
                  "this is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
        error_in_file(error, path);
        return false;
    }
    return true;
}
