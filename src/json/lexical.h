/* The pieces of JSON text that the scanner and the editor both step over. */
#ifndef KEYBONE_JSON_LEXICAL_H
#define KEYBONE_JSON_LEXICAL_H

#include "keybone/json/json.h"

/* Returns the end of the comment that starts at `at`, or `at` if none does or it is never closed. A
 * line comment ends before its line end. */
const char *json_skip_comment(const char *at);
/* Steps over white space and comments. */
const char *json_skip_trivia(const char *at);
/* Steps from an opening quote to just after the closing one. The text must have been checked. */
const char *json_skip_string(const char *at);
/* Returns the end of the number, NaN or Infinity that starts at `at`, or `at` if none does. */
const char *json_skip_number(const char *at);
/* Decodes the string literal [start, end), which includes its quotes. */
const char *json_decode(Arena *arena, const char *start, const char *end);
/* Returns the value of four hex digits, or -1 if there are not four. */
long json_hex4(const char *at);

#endif
