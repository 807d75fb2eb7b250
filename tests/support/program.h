/* Runs of the real program, in the test's own folder. */
#ifndef KEYBONE_SUPPORT_PROGRAM_H
#define KEYBONE_SUPPORT_PROGRAM_H

#include "support/files.h"

typedef struct {
    int status;
    const char *out, *err;
} Run;

/* Spaces part the arguments, except between single quotes. */
Run keybone_with_input(const char *input, const char *arguments);
Run keybone(const char *arguments);

#endif
