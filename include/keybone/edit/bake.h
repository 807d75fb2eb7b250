/* Replaces stretches of a channel by linear keys that play the same. */
#ifndef KEYBONE_EDIT_BAKE_H
#define KEYBONE_EDIT_BAKE_H

#include "keybone/edit/draft.h"
#include "keybone/molang/translate.h"

/* GeckoLib 4 and 5 disagree about `pre`, so there a jump is two keys this many seconds apart. */
#define JUMP_WIDTH 0.00001

typedef struct {
    ClipDraft *draft;
    const Channel *channel; /* the motion to follow */
    Sampler sampler;
    double tolerance; /* in degrees */
    /* The keys are for a target that evaluates Molang, so an axis with one expression all the way
     * through may keep it. */
    bool may_keep_molang;
} Baker;

/* The channel's value at a time, as baking sees it. */
Vec3 bake_sample(const Baker *baker, double time);
/* `from` and `to` are at the stretch's ends, and get its first and last value as their `post` and
 * `pre`. The keys between are added to `between`. It fails if the Molang there needs an input that
 * is not given. */
bool bake_stretch(const Baker *baker, Key *from, Key *to, Keys *between, Error *error);
/* The same, where `to` is a new key that has only a time. It gets both a `pre` and a `post`. */
bool bake_to_new_key(const Baker *baker, Key *from, Key *to, Keys *between, Error *error);
/* Refuses a bake that has taken too much work, or has made too many keys. */
bool bake_is_within_limits(const Baker *baker, Error *error);
/* Whether the draft's target plays the source's motion, up to a time, from only these two keys. */
bool segment_plays_source(const Baker *baker, const Key *from, const Key *to, double until);
/* Adds a key. A jump becomes two keys if the draft's target would reach its `pre` early. */
void bake_add_key(const Baker *baker, Key key, Keys *keys);
/* Translates Molang on an axis of the channel for the draft's target, which must evaluate it. */
MolangTranslation bake_translate(const Baker *baker, Arena *arena, const Molang *expression,
                                 size_t axis);
/* Whether the draft's target can be given the expression, as it is or translated. */
bool molang_carries_over(const Baker *baker, const Molang *expression);

/* A spline takes its shape from the keys around it, so one that is next to a marked segment gets
 * marked too. marked[i] is for the segment that leaves keys[i]. */
void mark_touching_splines(const Sampler *sampler, const Channel *channel, bool *marked);
size_t draft_count_keys(const ClipDraft *draft);
/* As draft_selection, but it fails unless some key is selected. */
bool draft_selected_keys(ClipDraft *draft, Session *session, Error *error);

#endif
