/* Small changes to how a key is written in animation JSON, each of which mends one fault. Unlike a
 * key that is written afresh, a repaired one keeps every other byte, with the members that no
 * target knows.
 *
 * The nodes and keys must be those of the text that the edit is for. */
#ifndef KEYBONE_FORMAT_ANIMATION_REPAIR_H
#define KEYBONE_FORMAT_ANIMATION_REPAIR_H

#include "keybone/anim/clip.h"
#include "keybone/json/json_edit.h"

/* Replaces `value` by a list that has `part` on all three axes: 2 or [2] becomes [2, 2, 2]. */
void repair_spread_value(JsonEdit *edit, const JsonNode *value, const JsonNode *part);
/* Makes a channel of one member a constant: {"vector": [1, 2, 3]} becomes [1, 2, 3]. */
void repair_unwrap_constant(JsonEdit *edit, const Channel *channel);
/* Writes the channel's keys in order of time. */
void repair_key_order(JsonEdit *edit, const Channel *channel);

/* Gives `key` a `pre` that is a copy of the `post` of `source`, which may be the same key. `source`
 * must have a `post`, and `key` no `pre`. */
void repair_add_pre(JsonEdit *edit, const Key *key, const Key *source);
/* Renames the key's `post` to `vector`, and its `lerp_mode`, if it has one, to `easing`. It must
 * have no `pre`, and not both names for its curve. */
void repair_post_to_vector(JsonEdit *edit, const Key *key);
/* Removes the `lerp_mode` that counts, which is the last if the key repeats it. */
void repair_remove_lerp_mode(JsonEdit *edit, const Key *key);
/* Removes every `lerp_mode` that the key has. */
void repair_remove_all_lerp_modes(JsonEdit *edit, const Key *key);
/* Puts the key's `easingArgs` in a list: 4 becomes [4]. */
void repair_list_easing_argument(JsonEdit *edit, const Key *key);

#endif
