/* Goes through the files and folders of a command line, with a session for each animation file. */
#ifndef KEYBONE_CLI_BATCH_H
#define KEYBONE_CLI_BATCH_H

#include "input.h"

typedef struct {
    const Options *options;
    const Target *target; /* of --target, or NULL */
    Inputs inputs;
    bool is_several; /* it was given a folder, or more than one file */
    size_t current;  /* among the inputs */
    size_t opened;   /* the animation files so far */
} Batch;

typedef bool BatchJob(void *context, Session *session, Error *error);

/* Whether the operands are a folder, or more than one file. */
bool batch_is_several(const Options *options);
/* Lists the files. The caller frees the batch, even after a failure. */
bool batch_begin(Batch *batch, const Options *options, Error *error);
void batch_free(Batch *batch);
/* Does the job on each animation file. Among several, a file that fails is reported and the rest
 * are still tried, so that one run shows all that is in the way. The error then only counts. */
bool batch_try_all(Batch *batch, BatchJob *job, void *context, Error *error);
/* The current file's path below the folder in which it was found, or else its name. */
const char *batch_path_below(const Batch *batch);

#endif
