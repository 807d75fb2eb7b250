/* Prints results and messages. Text from a user's file never reaches a terminal unescaped. */
#ifndef KEYBONE_CLI_OUTPUT_H
#define KEYBONE_CLI_OUTPUT_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"
#include "keybone/json/json.h"

/* Prints to standard output. On a terminal, control characters are spelled out. */
void cli_print(const Buffer *text);
/* Prints and deletes the tree. */
void cli_print_json(cJSON *tree);
/* Prints "PATH: MESSAGE" to standard error, or only the message if `path` is NULL. */
void cli_say(const char *path, const char *message);
/* Says each note, and empties the list. */
void cli_say_notes(const char *path, Strings *notes);
void cli_say_error(const Error *error);
/* Adds text, escaped and padded to so many columns. */
void cli_add_column(Buffer *out, const char *text, int width);
/* Adds a line, escaped and ended, and frees it. */
void cli_add_line(Buffer *out, Buffer *line);
cJSON *cli_json_vector(const double *values, size_t count, int decimals);

#endif
