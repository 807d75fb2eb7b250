/* The state of one comparison, which the diff*.c files share. */
#ifndef KEYBONE_CHECK_DIFFER_H
#define KEYBONE_CHECK_DIFFER_H

#include "keybone/check/diff.h"
#include "keybone/format/shape.h"

/* A difference in motion up to this many degrees is only rounding. */
#define DIFF_ROUNDING_ERROR 1e-6

typedef struct {
    Arena *arena;             /* the Diff's, which owns the entries' strings */
    ARRAY(DiffEntry) entries; /* of the clip that is being compared */
    /* The place that is being compared, as in a DiffEntry. Each new entry takes it from here. */
    const char *bone;
    ChannelKind channel;
    double time;
    double time_slack; /* keys and lengths that are no further apart count as at one time */
} Differ;

Differ differ_begin(Diff *diff);
/* Adds the clip to the result, and moves the entries found so far into it. */
void differ_add_clip(Differ *differ, Diff *diff, ClipDiff clip);
/* `kind` is DIFF_ADDED or DIFF_REMOVED. */
void differ_add_whole_clip(Differ *differ, Diff *diff, const Clip *clip, DiffKind kind);
/* Adds an entry. It is an addition if `before` is NULL, and a removal if `after` is. Those two are
 * not copied, so they must last as long as the arena. */
void differ_add(Differ *differ, DiffSubject subject, const char *member, const char *before,
                const char *after);
/* Returns the node's text on one line, cut short if it is long, or NULL for NULL. */
const char *describe_node(Differ *differ, const JsonNode *node);
/* Returns its seconds, or "none". */
const char *describe_length(Differ *differ, const Clip *clip);
/* Returns "3 keys". */
const char *describe_key_count(Differ *differ, size_t count);

/* Compares the members of two objects as JSON, apart from those in `except`, which ends in NULL.
 * A node that is NULL or no object has no members. */
void diff_members(Differ *differ, const JsonNode *before, const JsonNode *after,
                  const char *const *except);
/* Adds an entry for each difference between two versions of a clip. */
void diff_clips(Differ *differ, const Clip *before, const Clip *after);
/* Compares two projects outside their clips. The shape is that of their roots. */
void diff_models(Differ *differ, const Shape *shape, const JsonNode *before, const JsonNode *after);
/* Sets the transform and the summary of each clip that has one. */
void diff_summarise(Diff *diff, Document *before, Document *after);

#endif
