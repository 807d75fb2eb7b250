/* Finds the colour codes in curses' output, and writes the colours that they stand for. */
#include "colour_codes.h"

#include "keybone/base/terminal_colours.h"
#include "keybone/base/text.h"
#include "squeeze.h"

#include <stdlib.h>
#include <string.h>

static const char CSI[] = "\033[";

/* Reads a number and one of the characters in `ends`, and moves past them. Returns -1 if they are
 * not there. */
static long read_parameter(const char **at, const char *ends)
{
    const size_t length = strspn(*at, "0123456789");
    if (length == 0 || strspn(*at + length, ends) == 0)
        return -1;
    const long value = strtol(*at, NULL, 10);
    *at += length + 1;
    return value;
}

/* Reads a sequence such as "ESC[38;5;200m". Some descriptions have colons for the semicolons. */
static bool read_digit(const char **at, ColourLayer layer, int *digit)
{
    enum { BY_INDEX = 5 };
    if (!text_starts_with(*at, CSI))
        return false;
    *at += strlen(CSI);
    if (read_parameter(at, ";:") != (long)layer || read_parameter(at, ";:") != BY_INDEX)
        return false;
    const long index = read_parameter(at, "m");
    if (index < FIRST_DIGIT || index >= FIRST_DIGIT + DIGIT_COUNT)
        return false;
    *digit = (int)index - FIRST_DIGIT;
    return true;
}

/* Curses sets both colours whenever the pair changes, the foreground first. Returns the end of the
 * code, or NULL if there is none here. */
static const char *read_code(const char *at, int *code)
{
    int high = 0;
    int low = 0;
    if (!read_digit(&at, SET_FOREGROUND, &high) || !read_digit(&at, SET_BACKGROUND, &low))
        return NULL;
    *code = high * DIGIT_COUNT + low;
    return at;
}

bool colour_codes_are_readable(const char *foreground, const char *background)
{
    int digit = 0;
    return read_digit(&foreground, SET_FOREGROUND, &digit) && !*foreground &&
           read_digit(&background, SET_BACKGROUND, &digit) && !*background;
}

static bool is_same(Colour a, Colour b)
{
    return a.alpha == b.alpha && colour_rgb(a) == colour_rgb(b);
}

void colour_codes_expand(const CodedColours *meanings, const char *bytes, size_t length,
                         Buffer *out)
{
    const CodedColours *current = NULL; /* NULL while the terminal's colours are not known */
    for (const char *at = bytes; at < bytes + length;) {
        int code = 0;
        const char *end = read_code(at, &code);
        if (end) {
            const CodedColours *wanted = &meanings[code];
            if (!current || !is_same(current->fore, wanted->fore))
                colour_add_sequence(wanted->fore, SET_FOREGROUND, wanted->direct, out);
            if (!current || !is_same(current->back, wanted->back))
                colour_add_sequence(wanted->back, SET_BACKGROUND, wanted->direct, out);
            current = wanted;
        } else {
            if (style_sequence_length(at) > 0)
                current = NULL;
            end = at + 1 + strcspn(at + 1, "\033");
            buffer_append(out, at, (size_t)(end - at));
        }
        at = end;
    }
}
