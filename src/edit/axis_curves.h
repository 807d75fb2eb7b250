/* Keeps Bézier handles and the curves of single axes true while keys are changed. Keys that have
 * neither are left as they are. */
#ifndef KEYBONE_EDIT_AXIS_CURVES_H
#define KEYBONE_EDIT_AXIS_CURVES_H

#include "bezier_cut.h"
#include "keybone/anim/axis_curve.h"
#include "keybone/edit/draft.h"

/* The easing that plays the same backwards. */
Easing reversed_easing(const Target *target, Easing easing);

/* For a key whose values have been multiplied by the factors. */
void key_multiply_handles(ClipDraft *draft, Key *key, Vec3 factors);
/* Takes the key's splines and Béziers away, and leaves its easings. */
void key_straighten_axes(ClipDraft *draft, Key *key);

/* For a key that joins the end of one run of keys to `start`, the first of another. */
void key_take_right_handles(ClipDraft *draft, Key *key, const Key *start);

/* For `keys` that are `old` in the opposite order. */
void keys_reverse_axis_curves(ClipDraft *draft, const Key *old, Key *keys, size_t count);
/* For a channel whose selected keys have been stretched by `scale`, and are in their old order.
 * Returns false if some segment could not get the handles that it needs. */
bool channel_stretch_handles(ClipDraft *draft, ChannelDraft *channel, double scale);
/* For a new key, keys[index]. Where it lies in a Bézier, it and its neighbours get the handles that
 * keep the curve. */
void keys_split_axis_curves(ClipDraft *draft, const Sampler *sampler, Keys *keys, size_t index);
/* The same for all the keys of a cut. */
void keys_split_at_run(ClipDraft *draft, const Sampler *sampler, Keys *keys, KeyRun run);
/* Whether any of them has a curve for each axis. If none has, there is nothing to split. */
bool keys_differ_by_axis(const Key *keys, size_t count);

#endif
