/* `run --each`: runs a script once on every matching clip of a file, and counts what came of it. */
#ifndef KEYBONE_CLI_RUN_EACH_H
#define KEYBONE_CLI_RUN_EACH_H

#include "keybone/edit/session.h"

typedef struct {
    const char *name; /* for messages */
    Buffer text;
} Script;

/* Zeroed, nothing has been counted. */
typedef struct {
    size_t changed;     /* clips on which the script changed or wrote something */
    size_t unchanged;   /* those on which it ran to its end without that */
    size_t passed_over; /* those in which a command found nothing to act on */
    Error first_reason; /* why the first of them was passed over */
} EachTally;

/* Fails at the first clip on which a command fails for any other reason than that. */
bool run_each(Session *session, const Script *script, const char *pattern, EachTally *tally,
              Error *error);
/* Says the counts. `files` is how many have changed, or would have in a dry run. */
void run_each_report(const EachTally *tally, size_t files, bool is_dry_run);

#endif
