/* What differs between two files in meaning. Layout, member order, comments and the spelling of
 * numbers and Molang are no difference. */
#ifndef KEYBONE_CHECK_DIFF_H
#define KEYBONE_CHECK_DIFF_H

#include "keybone/anim/compare.h"
#include "keybone/store/document.h"

typedef enum { DIFF_ADDED, DIFF_REMOVED, DIFF_CHANGED, DIFF_RENAMED } DiffKind;
typedef enum {
    DIFF_OF_CLIP,
    DIFF_OF_BONE,
    DIFF_OF_CHANNEL,
    DIFF_OF_KEY,
    DIFF_OF_MEMBER
} DiffSubject;

typedef struct {
    DiffKind kind;
    DiffSubject subject;
    const char *bone, *member;  /* NULL where they do not apply */
    ChannelKind channel;        /* CHANNEL_COUNT where it does not */
    double time;                /* NAN unless it is a timed key */
    const char *before, *after; /* in words; NULL on the side that lacks it */
} DiffEntry;

typedef struct {
    const char *name; /* NULL for the file's own members */
    const char *old_name;
    DiffKind kind;
    const DiffEntry *entries;
    size_t entry_count;
    Difference motion;
} ClipDiff;

typedef struct {
    Arena arena;
    ARRAY(ClipDiff) clips;
} Diff;

/* It refers to the documents' clips. The caller frees it. */
Diff diff_documents(Document *before, Document *after);
void diff_free(Diff *diff);

#endif
