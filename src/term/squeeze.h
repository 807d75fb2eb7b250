/* Shortens what curses writes to an ANSI terminal, without changing what it shows. */
#ifndef KEYBONE_TERM_SQUEEZE_H
#define KEYBONE_TERM_SQUEEZE_H

#include "keybone/base/buffer.h"

/* bytes[length] must be 0. */
void squeeze_frame(const char *bytes, size_t length, Buffer *out);

#endif
