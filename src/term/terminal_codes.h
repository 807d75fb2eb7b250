/* Direct colour where COLORTERM offers it and the terminal's description does not. */
#ifndef KEYBONE_TERM_TERMINAL_CODES_H
#define KEYBONE_TERM_TERMINAL_CODES_H

#include "keybone/base/image.h"

/* Decides whether codes are used. Curses must have started its colours. */
void terminal_start_codes(void);
bool terminal_uses_codes(void);
/* Call this between frames. If fewer than `count` codes are free, it takes back all that are no
 * longer on the screen. */
void terminal_reserve_codes(int count);
/* Returns a colour pair that will be sent as these colours. `fore` must be opaque. */
int terminal_coded_pair(Colour fore, Colour back);
/* Copies what curses wrote, which must end with a NUL, with colours in place of the codes. */
void terminal_expand_codes(const char *bytes, size_t length, Buffer *out);

#endif
