/* Questions about what a terminal can draw, and what it answers. */
#ifndef KEYBONE_TERM_ANSWERS_H
#define KEYBONE_TERM_ANSWERS_H

#include "keybone/base/palette.h"

#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
/* Every terminal answers this one, so it is asked last. */
#define ASK_ATTRIBUTES "\033[c"

/* Zeroed, nothing has been answered. */
typedef struct {
    bool has_kitty, has_sixel;
    ImageSize cell;    /* in pixels */
    Colour background; /* transparent if it is not known */
    int sixel_colours;
    bool is_complete; /* the last question has been answered */
} Answers;

/* Takes in a control sequence or string, without its ESC. Gives false if it is no answer. */
bool answers_note(Answers *answers, const char *text);
/* The size of a cell, as answered or else as the terminal's driver has it. It is 0 by 0 if neither
 * knows. */
ImageSize answers_cell_size(const Answers *answers, int descriptor);
/* The same, but with a guess in place of 0 by 0. */
ImageSize answers_likely_cell_size(const Answers *answers, int descriptor);
/* How many colours a sixel image may have. */
int answers_sixel_colours(const Answers *answers);

#endif
