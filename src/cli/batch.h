/* Goes through the files and folders of a command line, with a session for each animation file. */
#ifndef KEYBONE_CLI_BATCH_H
#define KEYBONE_CLI_BATCH_H

#include "delivery.h"
#include "input.h"

typedef struct {
    const Options *options;
    const Target *target; /* of --target, or NULL */
    Inputs inputs;
    bool is_several; /* it was given a folder, or more than one file */
    size_t current;  /* among the inputs */
    size_t opened;   /* the animation files so far */
    Shelf shelf;     /* for the files that it changes */
    NameIndex seen;  /* the files so far, by shelf_key */
    Arena arena;
} Batch;

typedef bool BatchJob(void *context, Session *session, Error *error);

/* Whether the operands are a folder, or more than one file. */
bool batch_is_several(const Options *options);
/* Lists the files. The caller frees the batch, even after a failure. */
bool batch_begin(Batch *batch, const Options *options, Error *error);
void batch_free(Batch *batch);
/* Opens the current file, with whatever changes the shelf has for it. It fails with ERROR_NONE for
 * a file that has had its turn, or that was found in a folder and is of another kind. */
bool batch_open(Batch *batch, Session *session, Error *error);
/* Does the job on each animation file. Among several, a file that fails is reported and the rest
 * are still tried, so that one run shows all that is in the way. The error then only counts. */
bool batch_try_all(Batch *batch, BatchJob *job, void *context, Error *error);
/* As delivery_begin, but a folder counts as several files. */
bool batch_begin_delivery(Delivery *delivery, const Options *options, Error *error);
/* Adds the files on the shelf, each for its own path whatever -o says, or as a diff in a dry run.
 */
bool batch_deliver_shelf(Batch *batch, Delivery *delivery, Error *error);
/* The current file's path below the folder in which it was found, or else its name. */
const char *batch_path_below(const Batch *batch);

#endif
