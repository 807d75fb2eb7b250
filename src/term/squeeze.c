/* Joins the changes of style in a frame.
 *
 * Curses starts every change of style by choosing a character set that is already chosen, and sets
 * each attribute and colour in a sequence of its own. That is about a third of a frame. Here
 * "ESC(B ESC[0;1m ESC[33m" becomes "ESC[0;1;33m". */
#include "squeeze.h"

#include "keybone/base/text.h"

#include <string.h>

/* Both choose the ASCII character set. */
static const char SELECT_ASCII[] = "\033(B", SHIFT_IN[] = "\017";
static const char CSI[] = "\033[";

size_t style_sequence_length(const char *at)
{
    if (!text_starts_with(at, CSI))
        return 0;
    size_t end = strlen(CSI);
    while (is_digit(at[end]) || at[end] == ';' || at[end] == ':')
        end++;
    return at[end] == 'm' ? end + 1 : 0;
}

/* Writes the parameters that have been gathered as one sequence. A lone 0 can be left out. */
static void flush_style(Buffer *style, Buffer *out)
{
    if (style->length == 0)
        return;
    buffer_append(out, CSI, strlen(CSI));
    if (!text_equal(style->data, "0"))
        buffer_append(out, style->data, style->length);
    buffer_add_char(out, 'm');
    buffer_truncate(style, 0);
}

static void gather_style(const char *sequence, size_t length, Buffer *style, Buffer *out)
{
    /* Some terminals take no more than 16 parameters at once. */
    enum { LONGEST_STYLE = 24 };
    const char *parameters = sequence + strlen(CSI);
    const size_t parameters_length = length - strlen(CSI) - strlen("m");
    const bool resets = parameters_length == 0 || text_starts_with(parameters, "0;") ||
                        text_starts_with(parameters, "0m");
    if (resets)
        buffer_truncate(style, 0);
    if (style->length + length > LONGEST_STYLE)
        flush_style(style, out);
    if (style->length)
        buffer_add(style, ";");
    else if (parameters_length == 0)
        buffer_add(style, "0");
    buffer_append(style, parameters, parameters_length);
}

void squeeze_frame(const char *bytes, size_t length, Buffer *out)
{
    Buffer style = {0};
    for (const char *at = bytes; at < bytes + length;) {
        const size_t sequence = style_sequence_length(at);
        if (text_starts_with(at, SELECT_ASCII)) {
            at += strlen(SELECT_ASCII);
        } else if (text_starts_with(at, SHIFT_IN)) {
            at += strlen(SHIFT_IN);
        } else if (sequence) {
            gather_style(at, sequence, &style, out);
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
