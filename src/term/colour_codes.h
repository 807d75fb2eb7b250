/* Direct colour on a terminal whose description has only 256 colours.
 *
 * Curses will not send a colour that the description lacks, and cells written behind its back would
 * spoil its idea of the screen. So each pair of true colours gets a code, and curses is given two
 * palette colours that spell the code. In its output they are then replaced by the true colours. */
#ifndef KEYBONE_TERM_COLOUR_CODES_H
#define KEYBONE_TERM_COLOUR_CODES_H

#include "keybone/base/image.h"

/* A code has two digits, which are the palette's colours 16 to 255. Text uses those below 16. */
enum { FIRST_DIGIT = 16, DIGIT_COUNT = 240, MOST_CODES = DIGIT_COUNT * DIGIT_COUNT };

typedef struct {
    Colour fore, back; /* a transparent one is the terminal's own */
    bool direct;       /* if not, the nearest of 256 are sent, which takes fewer bytes */
} CodedColours;

static inline int code_fore_digit(int code)
{
    return FIRST_DIGIT + code / DIGIT_COUNT;
}

static inline int code_back_digit(int code)
{
    return FIRST_DIGIT + code % DIGIT_COUNT;
}

/* Whether `foreground` and `background`, the sequences that set two digits, can be read back. */
bool colour_codes_are_readable(const char *foreground, const char *background);
/* Copies a frame, which must end with a NUL, and puts in place of each code the colours that
 * `meanings` has for it. A colour that is already set is left out. */
void colour_codes_expand(const CodedColours *meanings, const char *bytes, size_t length,
                         Buffer *out);

#endif
