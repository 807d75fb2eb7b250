/* An easing that a target lacks is baked into linear keys, and is recognised again from those keys
 * alone. The bake is deterministic, and keys count as a baked easing only if they have its values
 * to the last decimal, and are spaced as it spaces them. So its layout is a stored format, which
 * doc/easings.md describes. */
#ifndef KEYBONE_ANIM_BAKED_EASING_H
#define KEYBONE_ANIM_BAKED_EASING_H

#include "keybone/anim/fit.h"

/* A curve that can be baked: one of the 30 standard ones, or a target's own version of one. */
typedef struct {
    double (*ease)(Easing easing, double u);
    Easing easing;
    const Target *owner; /* the first target that has it; NULL for a standard curve */
} BakedCurve;

typedef struct {
    size_t from, to; /* the indexes of its two ends; the keys between are its inner keys */
    const BakedCurve *curve;
    double tolerance; /* in degrees */
} BakedEasing;

/* In order of time. One may start at the key where another ends. */
typedef struct {
    const BakedEasing *items;
    size_t count;
} BakedEasings;

/* The two ends of a segment. The motion goes from the `post` of one to the `pre` of the other. */
typedef struct {
    ChannelKind kind;
    const Key *from, *to;
} Segment;

/* The curve that `ease` makes of the easing, or NULL if that is none that can be baked. */
const BakedCurve *baked_curve_of(double (*ease)(Easing, double), Easing easing);
/* The curve as it is when played backwards, or NULL. */
const BakedCurve *baked_curve_reversed(const BakedCurve *curve);
/* Finds the target's name for the curve. Returns false if the target lacks it. */
bool baked_curve_in_target(const BakedCurve *curve, const Target *target, Easing *easing);

/* Whether the target goes from one key to the next in a straight line, and takes all the time. */
bool segment_is_straight(const Target *target, const Key *from, const Key *to);
/* Whether each axis goes from a number to a number, or has the same Molang at both ends. */
bool segment_can_be_eased(Segment segment);
/* The numbers that the curve has at a time. An axis with Molang reads as 0. */
Vec3 segment_eased_value(Segment segment, const BakedCurve *curve, double time);

/* Adds the inner keys of a segment that can be eased. The tolerance is in degrees. Returns the one
 * that was used, which is smaller if the given one leaves too few keys to be recognised. It returns
 * 0 if none leaves enough, as in a segment that does not move; the keys still follow the curve. */
double easing_bake(Segment segment, const BakedCurve *curve, double tolerance, FitKeys *inner);

/* Searches keys that the target plays in order of time. The result is in the arena. */
BakedEasings keys_find_baked_easings(Arena *arena, const Target *target, ChannelKind kind,
                                     const Key *keys, size_t count);
/* The first release also wrote bakes that an author could have keyed, which are not recognised.
 * This finds one that ends at keys[to] of a sorted channel. It is only good for advice. */
bool channel_find_old_bake(const Channel *channel, size_t to, BakedEasing *baked);
/* Readies a new clip for the next two functions. */
void clip_prepare_baked_easings(Clip *clip);
/* The baked easings of a channel of the clip. It is searched only once, at the first call. */
BakedEasings channel_baked_easings(const Clip *clip, const Channel *channel);
/* The channel as its author thinks of it: without the inner keys, and with each baked easing on the
 * key that it arrives at. It is for showing and describing, and not for sampling. A channel that
 * has no baked easings is returned itself. */
const Channel *channel_folded(const Clip *clip, const Channel *channel);
/* The one that holds the segment which arrives at keys[index], or NULL. */
const BakedEasing *baked_easing_before(BakedEasings easings, size_t index);
/* Whether keys[index] is an inner key of one of them. */
bool baked_easings_hide(BakedEasings easings, size_t index);

#endif
