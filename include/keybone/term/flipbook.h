/* Plays pictures in pixels below the shell's prompt, without taking over the screen. */
#ifndef KEYBONE_TERM_FLIPBOOK_H
#define KEYBONE_TERM_FLIPBOOK_H

#include "keybone/term/graphics.h"

/* Draws the picture for so many seconds after the start. It is freed by the flipbook. */
typedef Image FlipbookPage(void *context, double time);

/* The side, in pixels, of the largest square that the window has room for. */
int flipbook_largest_side(void);
/* Standard output must be a terminal, and all pictures must have one size. It returns after
 * `seconds`, which may be HUGE_VAL, and leaves the last picture on the screen. Frames are dropped
 * to keep to real time. A signal such as Ctrl+C acts once the terminal has been put back. */
void flipbook_play(PixelProtocol protocol, FlipbookPage *page, void *context, double seconds);

#endif
