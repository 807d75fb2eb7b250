/* Arithmetic on values whose parts may be Molang. New expressions live as long as the draft. What
 * cannot be done is refused without a place, for the caller to add one. */
#ifndef KEYBONE_EDIT_PARTS_H
#define KEYBONE_EDIT_PARTS_H

#include "keybone/edit/draft.h"

bool value_add(ClipDraft *draft, Value *value, const Value *other, Error *error);
bool value_multiply(ClipDraft *draft, Value *value, const Value *other, Error *error);
/* From `value` at 0 to `other` at 1. */
bool value_mix(ClipDraft *draft, Value *value, const Value *other, double share, Error *error);

/* These change both sides of a key. Broken Molang is left alone. */
void key_mirror(ClipDraft *draft, Key *key, ChannelKind kind);
void key_retime(ClipDraft *draft, Key *key, MolangClock clock);

/* The key that a channel has at a time, or else one with the value that it has there and the kind
 * of segment that it is in. It has no origin. */
bool channel_key_for(ClipDraft *draft, const Channel *channel, const Sampler *sampler, double time,
                     Key *key, Error *error);
/* Puts a key into a draft, in place of any within reach of its time. Tells if that changed one. */
bool draft_put_key(ChannelDraft *channel, Key key);
/* Says in so many words what a channel of this target does implicitly, so that its keys can be
 * moved about: an approach from the default gets its `pre`, and a step is only its jump. */
void keys_spell_out(Keys *keys, ChannelKind kind);

#endif
