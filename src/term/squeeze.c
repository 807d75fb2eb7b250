/* Curses starts every change of style with a choice of character set that is already made, and sets
 * each attribute and colour apart. That is about a third of a frame. */
#include "squeeze.h"

#include "keybone/base/text.h"

#include <string.h>

static const char PLAIN_CHARACTERS[] = "\033(B", SHIFT_IN[] = "\017";

/* The length of the sequence that sets the style here, or 0. */
static size_t style_length(const char *at)
{
    const size_t parameters = text_starts_with(at, "\033[") ? strspn(at + 2, "0123456789;:") : 0;
    return text_starts_with(at, "\033[") && at[2 + parameters] == 'm' ? parameters + 3 : 0;
}

static void flush_style(Buffer *style, Buffer *out)
{
    if (style->length)
        buffer_printf(out, "\033[%sm", text_equal(style->data, "0") ? "" : style->data);
    buffer_truncate(style, 0);
}

void squeeze_frame(const char *bytes, size_t length, Buffer *out)
{
    /* Some terminals take no more than 16 parameters at once. */
    enum { LONGEST_STYLE = 24 };
    Buffer style = {0};
    for (const char *at = bytes; at < bytes + length;) {
        const size_t sequence = style_length(at);
        if (text_starts_with(at, PLAIN_CHARACTERS) || *at == *SHIFT_IN) {
            at += strlen(*at == *SHIFT_IN ? SHIFT_IN : PLAIN_CHARACTERS);
        } else if (sequence) {
            if (at[2] == 'm' || (at[2] == '0' && strchr(";m", at[3])))
                buffer_truncate(&style, 0);
            if (style.length + sequence > LONGEST_STYLE)
                flush_style(&style, out);
            buffer_add(&style, style.length ? ";" : sequence == 3 ? "0" : "");
            buffer_append(&style, at + 2, sequence - 3);
            at += sequence;
        } else {
            const size_t plain = 1 + strcspn(at + 1, "\033\017");
            flush_style(&style, out);
            buffer_append(out, at, plain);
            at += plain;
        }
    }
    flush_style(&style, out);
    buffer_free(&style);
}
