/* Numbers and strings as Java spells them. */
#ifndef KEYBONE_FORMAT_JAVA_LITERALS_H
#define KEYBONE_FORMAT_JAVA_LITERALS_H

#include "keybone/base/buffer.h"

/* Adds the fewest decimals, and at least one, that read back as this float. JSON reads them too. */
void java_add_decimal(Buffer *out, float number);
/* Adds a string literal in ASCII, on one line. It is also safe in a // comment. */
void java_add_string(Buffer *out, const char *text);

#endif
