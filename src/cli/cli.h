/* The subcommands. Each is one row, which its own file defines and subcommands.c lists. */
#ifndef KEYBONE_CLI_CLI_H
#define KEYBONE_CLI_CLI_H

#include "options.h"

typedef struct {
    const char *name;
    const char *usage;
    const char *summary;
    FlagSet flags;
    const char *const *own_help; /* see options_describe */
    size_t least_operands, most_operands;
    /* On failure the error's kind is the exit code; an empty message prints nothing. */
    bool (*run)(const Options *options, Error *error);
    void (*more_help)(Buffer *out); /* or NULL */
} Subcommand;

/* The list ends in NULL. */
extern const Subcommand *const SUBCOMMANDS[];
extern const Subcommand EDIT_SUBCOMMAND;
/* NULL if there is none. */
const Subcommand *subcommand_named(const char *name);

#endif
