/* A line that shows how far long work has got. It is drawn only while it is switched on. */
#ifndef KEYBONE_BASE_PROGRESS_H
#define KEYBONE_BASE_PROGRESS_H

#include <stddef.h>

/* Call this only if standard error is a terminal. The line appears after half a second. */
void progress_switch_on(void);
void progress_switch_off(void);
/* Call this before each item, with the number already done: ("frame", 2, 9) shows "frame 3 of 9".
 * Until the last item, calls with another `what` pointer are ignored, which hides nested work. */
void progress_show(const char *what, size_t done, size_t total);
/* Call this before anything else is written to the terminal. */
void progress_erase(void);

#endif
