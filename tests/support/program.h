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

/* Expects that exit code, and the message on standard output or standard error. */
#define expect_failure(run, status, message) test_failure(HERE, run, status, message)
void test_failure(SourceLine at, Run run, int status, const char *message);

#endif
