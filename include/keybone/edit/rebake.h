/* Keeps baked easings (anim/baked_easing.h) whole through edits. An operation needs to know nothing
 * of them: when its draft is committed, each one whose ends have changed is baked afresh.
 *
 * An operation that treats keys one by one can also fold them first. It then sees only their ends,
 * as if the target had easings, so an end can move across the inner keys or be deleted. */
#ifndef KEYBONE_EDIT_REBAKE_H
#define KEYBONE_EDIT_REBAKE_H

#include "keybone/anim/baked_easing.h"
#include "keybone/edit/draft.h"

/* Takes the inner keys out of the channels that have a selected key, and must come before any
 * change to them. Afterwards a key's index is no longer that of its origin. An easing stays as it
 * is if the selection is aimed at its inner keys. */
void draft_fold_easings(ClipDraft *draft);
/* The same for a paste: it folds the easings that reach into a span of time, unless they hold all
 * of it. Those that end in the span give way to the pasted keys. */
void draft_fold_easings_between(ClipDraft *draft, ChannelDraft *channel, double from, double to);
/* The folded easing that arrives at the key, if there is one, will not be baked again. */
void draft_drop_easing(ChannelDraft *channel, const Key *key);
/* Says that the channel's keys include copies of the source's, which may be moved, reversed or
 * mirrored. The baked easings among them are then baked afresh too. */
void draft_copies_keys(ChannelDraft *channel, const Clip *clip, const Channel *source);
/* After that, it folds the easings among copies that are yet to be put in the channel. They are the
 * source's keys from index `first` on, with their new times. */
void draft_fold_copies(ClipDraft *draft, ChannelDraft *channel, Keys *copies, size_t first);
/* Whether a selected inner key counts. It does not if the selection is one time at which another
 * channel has a key that the user can see. */
bool draft_reaches_inner_keys(const ClipDraft *draft);

/* Adds the inner keys of a segment that can be eased. Returns whether they will be recognised. */
bool bake_eased_segment(Segment segment, const BakedCurve *curve, double tolerance, Keys *between);
/* Changes the last decimal of an inner key, so that the keys are no baked easing any more. */
void baked_easing_spoil(const BakedEasing *baked, ChannelKind kind, Key *keys);

#define EASING_NOT_RECOGNISABLE "the segment is too still, too short or too steep to hold one"

/* For draft_commit. */
void draft_rebake_easings(ClipDraft *draft);

#endif
