/* Recognises a change that was made to a clip as a whole, from its keys before and after. */
#ifndef KEYBONE_MERGE_TRANSFORM_H
#define KEYBONE_MERGE_TRANSFORM_H

#include "keybone/anim/clip.h"

typedef enum {
    TRANSFORM_NONE,
    TRANSFORM_STRETCH, /* every time is multiplied by `amount` */
    TRANSFORM_MOVE,    /* `amount` seconds are added to every time */
    TRANSFORM_SHIFT,   /* the same, and what passes the clip's end comes round to its start */
    TRANSFORM_REVERSE, /* every time is taken from `amount` */
    TRANSFORM_SNAP,    /* every time goes to the nearest of `amount` frames a second */
    TRANSFORM_MIRROR
} TransformKind;

typedef struct {
    TransformKind kind;
    double amount;
} Transform;

/* Times that are this close, in seconds, count as one. Tools round them to 3 or 4 decimals. */
#define TRANSFORM_SLACK 0.0011

/* Finds the transform that accounts for most keys, if that is at least three quarters of them and
 * more than stand where they stood. So the clip may have been edited in other ways too. */
Transform transform_between(const Clip *before, const Clip *after);

/* Where a key of a timed channel is, or NULL. */
const Key *channel_key_near(const Channel *channel, double time, double within);
/* Whether any of its Molang does. */
bool channel_reads_clock(const Channel *channel);
/* The clip's channel of that bone, or an empty one. */
NEVER_NULL const Channel *clip_channel_of(const Clip *clip, const char *bone, ChannelKind kind);

#endif
