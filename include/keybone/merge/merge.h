/* Merges two texts that came from one base. The result is our text with their changes made in it,
 * so it has our layout. doc/git.md gives the rules. */
#ifndef KEYBONE_MERGE_MERGE_H
#define KEYBONE_MERGE_MERGE_H

#include "keybone/base/buffer.h"
#include "keybone/format/shape.h"
#include "keybone/target/target.h"

/* Ours and theirs. What is kept for each of them is indexed by MergeVersion. */
enum { SIDE_COUNT = 2 };

typedef struct {
    const char *clip;   /* NULL outside the clips */
    const char *place;  /* such as "head rotation at 0.5"; "" for a whole clip or file */
    const char *reason; /* such as "both sides changed it" */
} Conflict;

/* A stretch in which the two outcomes differ. Either outcome's bytes may be taken for each hunk,
 * whatever is taken for the others. */
typedef struct {
    size_t start[SIDE_COUNT], end[SIDE_COUNT];
    const Conflict *conflict; /* the first in it */
} Hunk;

typedef ARRAY(Hunk) Hunks;

typedef enum {
    MERGED_BY_MEANING,
    MERGED_BY_LINES, /* a version is not JSON, or has lists that only lines can tell apart */
    MERGED_WHOLE     /* a version is not text, so it can hold no markers */
} MergeMethod;

typedef struct {
    Arena arena;
    MergeMethod method;
    Buffer outcomes[SIDE_COUNT]; /* the merged text if that side wins every conflict */
    Hunks hunks;                 /* in order; none if there is no conflict */
} Merge;

/* The base may be empty, for a file that both sides have added. If the target is NULL, it is
 * guessed. The caller frees the result. */
Merge merge_texts(const Buffer *base, const Buffer *ours, const Buffer *theirs,
                  const Target *target);
void merge_free(Merge *merge);

/* A conflict as it stands in the marked text. */
typedef struct {
    const Conflict *conflict;
    size_t line; /* of its first marker, from 1 */
} MarkedConflict;

typedef ARRAY(MarkedConflict) MarkedConflicts;

/* Adds the merged text, with git's conflict markers round each hunk. */
void merge_write_markers(const Merge *merge, Buffer *out, MarkedConflicts *marked);
/* Adds "walk, head rotation at 0.5: both sides changed it", with control characters spelled out. */
void conflict_describe(const Conflict *conflict, Buffer *out);

#endif
