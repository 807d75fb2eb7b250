/* Moves a value's text into another file's layout. */
#ifndef KEYBONE_JSON_REINDENT_H
#define KEYBONE_JSON_REINDENT_H

#include "keybone/json/json_edit.h"

/* Where a value stands: the indentation of the line that it starts on, and its file's style. */
typedef struct {
    const char *indent;
    const JsonStyle *style;
} JsonMargin;

/* Adds a value's text with the indentation and the line ends of another place. */
void json_reindent(const char *text, JsonMargin from, JsonMargin to, Buffer *out);

#endif
