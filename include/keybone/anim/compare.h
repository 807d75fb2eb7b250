/* How differently two channels or clips move, judged at every millisecond. */
#ifndef KEYBONE_ANIM_COMPARE_H
#define KEYBONE_ANIM_COMPARE_H

#include "keybone/anim/sample.h"

/* The largest difference found so far. Zeroed, it is none. */
typedef struct {
    double degrees; /* on the tolerance's scale: a tenth of a pixel counts as one */
    double time;
    const char *bone;
    ChannelKind channel;
    Vec3 values[2]; /* of the two sides at that time */
} Difference;

/* A channel and what it is played by. The two sides of a comparison share one scope. */
typedef struct {
    const Channel *channel;
    Sampler sampler;
} PlayedChannel;

/* Over local times from `from` to `to`. Fills in all but the bone. */
void channel_compare(const PlayedChannel *a, const PlayedChannel *b, double from, double to,
                     Difference *worst);

/* Over the longer of the two. Molang is tried with its inputs unset and with two sets of arbitrary
 * values, so that expressions count as the same by what they give, not by their spelling. */
Difference clip_compare(const Clip *a, const Clip *b);

/* The same for one channel of each clip, over the time that both clips have. */
Difference clip_compare_channel(const Clip *a, const Channel *in_a, const Clip *b,
                                const Channel *in_b);

typedef struct {
    char text[64];
} DifferenceText;

/* "0.25 degrees", "0.01 pixels" or "0.002 of scale". */
DifferenceText difference_text(const Difference *difference);

/* The sets of values that Molang's inputs are tried with when two motions are compared. */
typedef enum {
    PROBE_UNSET,
    PROBE_ONES,     /* 1 is what flags are tested against */
    PROBE_DISTINCT, /* a value for each name, which tells the names apart */
    PROBE_COUNT
} Probe;

/* An input's value in any probe but PROBE_UNSET. */
MolangValue probe_value(Probe probe, const char *name);

#endif
