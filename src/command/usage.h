/* Reads a command's usage text. */
#ifndef KEYBONE_COMMAND_USAGE_H
#define KEYBONE_COMMAND_USAGE_H

#include "keybone/command/command.h"

/* The word for one argument, without brackets; "" if there is none. */
const char *usage_word(Arena *arena, const char *usage, size_t index);

#endif
