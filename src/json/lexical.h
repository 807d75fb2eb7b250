/* The pieces of JSON text that the scanner and the editor both step over. */
#ifndef KEYBONE_JSON_LEXICAL_H
#define KEYBONE_JSON_LEXICAL_H

#include "keybone/json/json.h"

/* The end of the comment that starts here, or the same place if none does. An unclosed one
 * counts as none. A line comment ends before its line end. */
const char *json_skip_comment(const char *at);
/* Steps over white space and comments. */
const char *json_skip_trivia(const char *at);
/* From an opening quote to just after the closing one, in text that has been checked. */
const char *json_skip_string(const char *at);
/* The end of the number or NaN or Infinity that starts here, or the same place. */
const char *json_skip_number(const char *at);
/* The string between the quotes at start and end - 1. */
const char *json_decode(Arena *arena, const char *start, const char *end);
/* The value of four hex digits, or -1. */
long json_hex4(const char *at);

#endif
