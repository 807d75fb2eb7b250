/* Finds how two files differ in meaning. Layout, member order, comments and the spelling of numbers
 * and Molang do not count as differences. */
#ifndef KEYBONE_CHECK_DIFF_H
#define KEYBONE_CHECK_DIFF_H

#include "keybone/anim/compare.h"
#include "keybone/merge/transform.h"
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
    ChannelKind channel;        /* CHANNEL_COUNT where it does not apply */
    double time;                /* NAN unless the entry is about a timed key */
    const char *before, *after; /* in words; NULL on the side that lacks the subject */
} DiffEntry;

/* A clip that was added or removed has one entry, which gives its number of keys. */
typedef struct {
    const char *name;     /* NULL for the file's own members */
    const char *old_name; /* NULL unless both files have the clip */
    DiffKind kind;
    const DiffEntry *entries;
    size_t entry_count;
    Difference motion;   /* the largest; its bone is NULL if the keys give the same motion */
    Transform transform; /* the one command that makes all the entries, if there is one */
    const char *summary; /* that in words, such as "mirrored", or NULL */
} ClipDiff;

typedef struct {
    Arena arena;
    ARRAY(ClipDiff) clips;
} Diff;

/* The result points into the documents' clips, so the caller frees it before them. */
Diff diff_documents(Document *before, Document *after);
/* The same where one document is a project and the other an animation file. A channel differs only
 * if its motion does by more than the tolerance, in degrees, and its entry gives the two values
 * where they are furthest apart. */
Diff diff_with_export(Document *before, Document *after, double tolerance);
void diff_free(Diff *diff);

/* Whether the clip's loop, clock, weight or the like has changed. `motion` compares the keys alone,
 * so it does not show such a change. */
bool diff_changes_playback(const ClipDiff *clip);

#endif
