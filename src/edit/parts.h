/* Arithmetic on values whose parts may be Molang. New expressions live as long as the draft. An
 * error from here does not name the bone or the time: the caller puts those in front. */
#ifndef KEYBONE_EDIT_PARTS_H
#define KEYBONE_EDIT_PARTS_H

#include "keybone/edit/draft.h"

bool value_add(ClipDraft *draft, Value *value, const Value *other, Error *error);
bool value_multiply(ClipDraft *draft, Value *value, const Value *other, Error *error);
/* Blends `other` into `value`: a share of 0 leaves `value` as it is, and 1 gives `other`. */
bool value_mix(ClipDraft *draft, Value *value, const Value *other, double share, Error *error);

/* These change both sides of a key. Broken Molang is left alone. */
void key_mirror(ClipDraft *draft, Key *key, ChannelKind kind);
void key_retime(ClipDraft *draft, Key *key, MolangClock clock);
void key_delay_life_time(ClipDraft *draft, Key *key, double seconds);

/* The key that a channel has at a time, or else one with the value that it has there and the kind
 * of segment that it is in. It has no origin. */
bool channel_key_for(ClipDraft *draft, const Channel *channel, const Sampler *sampler, double time,
                     Key *key, Error *error);
/* Puts a key into a draft, in place of any key within KEY_REACH of its time. Returns true if it
 * replaced a key that had another value. */
bool draft_put_key(ChannelDraft *channel, Key key);
/* Makes each key independent of its neighbours, so that it can be moved. A key that is approached
 * from the default gets that as its `pre`, and a step becomes a plain jump at the next key. */
void keys_spell_out(Keys *keys, ChannelKind kind);

#endif
