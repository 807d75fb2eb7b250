/* Shortens what curses writes to an ANSI terminal, without changing what it shows. */
#ifndef KEYBONE_TERM_SQUEEZE_H
#define KEYBONE_TERM_SQUEEZE_H

#include "keybone/base/buffer.h"

/* bytes[length] must be 0. */
void squeeze_frame(const char *bytes, size_t length, Buffer *out);
/* The length of the sequence that sets a style here, such as "ESC[1;33m", or 0 if there is none. */
size_t style_sequence_length(const char *at);

#endif
