/* A line that shows how far long work has got. It stays unseen until it is switched on. */
#ifndef KEYBONE_BASE_PROGRESS_H
#define KEYBONE_BASE_PROGRESS_H

#include <stddef.h>

/* For a standard error that is a terminal; the line appears after half a second. */
void progress_switch_on(void);
void progress_switch_off(void);
/* Work within work has no line of its own: one name holds it until its `done` reaches `total`. */
void progress_show(const char *what, size_t done, size_t total);
/* Before anything else is written to the terminal. */
void progress_erase(void);

#endif
