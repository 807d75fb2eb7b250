/* Reads a command's usage text, such as "BONES [CHANNELS [TIME|FROM..TO]]". */
#ifndef KEYBONE_COMMAND_USAGE_H
#define KEYBONE_COMMAND_USAGE_H

#include "keybone/command/command.h"

/* Whether the command takes so many arguments. */
bool usage_allows(const char *usage, size_t count);
/* The word for one argument, without brackets; "" if there is none. */
const char *usage_word(Arena *arena, const char *usage, size_t index);
/* Adds the alternatives of a word such as "on|off|hold". */
void usage_split_choices(const char *word, Strings *choices);

#endif
