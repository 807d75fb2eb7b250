/* Finds the stretches of a channel in which the two sides' keys must not be mixed. */
#ifndef KEYBONE_MERGE_CHANNEL_TIES_H
#define KEYBONE_MERGE_CHANNEL_TIES_H

#include "keybone/format/shape.h"

#include "keybone/anim/clip.h"

/* Keys that one side has changed together, and that mean what they do only together. */
typedef struct {
    double from, to;
    const char *reason; /* why it is a conflict if the other side has changed keys there too */
    bool is_disputed;   /* it has */
} KeyRun;

typedef ARRAY(KeyRun) KeyRuns;

/* Adds a run from the old time to the new one of each key that the side has moved. */
void channel_find_moves(const Channel *base, const Channel *side, KeyRuns *moves);
/* Whether the two differ in any key from one time to another, both included. */
bool channels_differ_within(const Channel *a, const Channel *b, double from, double to);
/* The disputed runs, in order of time and with none that overlap. The caller frees them. */
KeyRuns channel_find_disputes(Clip *const clips[VERSION_COUNT],
                              const Channel *const channels[VERSION_COUNT]);

#endif
