/* What commands act on: some channels of one clip, at some times. It holds names, so it outlasts
 * any change to the text. */
#ifndef KEYBONE_EDIT_SELECTION_H
#define KEYBONE_EDIT_SELECTION_H

#include "keybone/rig/rig.h"

/* A typed time finds a key this near, in seconds. */
#define KEY_REACH 0.0005

typedef enum { TIMES_ALL, TIMES_ONE, TIMES_RANGE } TimesKind;

typedef struct {
    TimesKind kind;
    double from, to; /* equal for TIMES_ONE */
} Times;

typedef struct {
    char *bone;
    ChannelKind kind;
    bool named; /* the user asked for it by name, so `key` may give it its first key */
} SelectedChannel;

typedef struct {
    char *clip;      /* NULL if there is none */
    bool whole_clip; /* every channel, and the effects and length too */
    ARRAY(SelectedChannel) channels;
    unsigned effects; /* a bit for each EffectKind */
    Times times;
    double playhead; /* where pastes and new effects go, and what a stretch is about */
} Selection;

/* Selects all of a clip. */
void selection_set_clip(Selection *selection, const char *clip);
/* Selects no channels, ready for selection_add. */
void selection_clear(Selection *selection, Times times);
void selection_add(Selection *selection, const char *bone, ChannelKind kind, bool named);
/* `bones` and `channels` are globs or names, with commas between; `channels` may be NULL. */
bool selection_match(Selection *selection, const Clip *clip, const Rig *rig, const char *bones,
                     const char *channels, Times times, Error *error);
/* Whether a rig could change what selection_match makes of `bones`. Finding one is slow. */
bool selection_match_needs_rig(const Clip *clip, const char *bones);
/* Turns "the whole clip" into a list of its channels. */
void selection_list_channels(Selection *selection, const Clip *clip);
/* Adds the same channels of the selected bones' descendants. */
void selection_add_descendants(Selection *selection, const Clip *clip, const Rig *rig);
void selection_copy(Selection *to, const Selection *from);
void selection_free(Selection *selection);

/* "0.5", "0.5..1", "..1" or "0.5..". */
bool times_parse(const char *text, Times *times, Error *error);
/* The keys [*first, *end) that the times take in. A constant is there at every time. */
void times_find_keys(Times times, const Channel *channel, size_t *first, size_t *end);
/* NULL if no key is within KEY_REACH. */
const Key *channel_key_at(const Channel *channel, double time);

/* Whether a time is among the times, or within reach of them. */
bool times_hold(Times times, double time);
/* Rounds a time that has been scaled, so that scaling it back gives the first one. */
double time_tidied(double time, double scale);

#endif
