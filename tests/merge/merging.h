/* Merges in memory. Each is also checked for what must hold of every merge. */
#ifndef KEYBONE_TESTS_MERGE_MERGING_H
#define KEYBONE_TESTS_MERGE_MERGING_H

#include "support/test.h"

typedef struct {
    const char *text;          /* with markers, if there are conflicts */
    const char *ours, *theirs; /* if that side wins them all */
    size_t conflicts;
    const char *reasons; /* one a line */
} MergeResult;

/* If the three are JSON, it expects JSON of every choice of sides between the markers. */
MergeResult merged_for(const Target *target, const char *base, const char *ours,
                       const char *theirs);
/* The same with a target that is guessed. */
MergeResult merged(const char *base, const char *ours, const char *theirs);
/* Whether the texts are JSON of the same meaning. */
bool same_json(const char *a, const char *b);

#endif
