/* Turns the bytes of a script, a table or a settings file into the text that the readers expect. */
#ifndef KEYBONE_BASE_ENCODING_H
#define KEYBONE_BASE_ENCODING_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

/* Replaces a file's bytes with its text, in which every line ends in LF. UTF-16 with a byte order
 * mark, as Excel and PowerShell write it, becomes UTF-8; any other bytes are kept. Fails for what
 * is not text. `path` is for the message. */
bool encoding_decode(const char *path, Buffer *text, Error *error);

#endif
