/* What the files of this format share, and the functions that its table is made of. Those are
 * described in keybone/format/format.h. */
#ifndef KEYBONE_FORMAT_ANIMATION_OPERATIONS_H
#define KEYBONE_FORMAT_ANIMATION_OPERATIONS_H

#include "keybone/format/animation.h"

void animation_list_bones(const JsonNode *outline, BoneNames *bones);
void animation_read_signs(const JsonNode *root, ContentSigns *signs);
bool animation_keys_may_tell_target(const char *text);

/* Whether the node, which may be NULL, is one number or one string. */
static inline bool is_scalar(const JsonNode *node)
{
    return json_is(node, JSON_NUMBER) || json_is(node, JSON_STRING);
}

/* read_clip.c and read_channel.c */

void animation_fill_clip(Clip *clip, const void *header);
/* Reads a bone's member, which may be NULL, into the clip's arena. */
Channel animation_read_channel(Clip *clip, ChannelKind kind, const JsonNode *node);
/* Reads a number that may be written in quotes. */
bool animation_read_number(Arena *arena, const JsonNode *node, double *number);
/* The axis of a member of a turn such as {"y": 90}, or AXIS_COUNT for any other node. */
size_t animation_turn_axis(const JsonNode *member);

/* write_bones.c, write_channel.c and write_key.c */

void animation_write_channels(JsonEdit *edit, const ChannelDrafts *drafts);
/* Changes a channel that is in the text into the draft's. */
void animation_update_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel);
/* The whole of a channel, for one that is not in the text yet. */
JsonNew *animation_new_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel);
/* Whether the key would come out as an object with `post` and no `pre`. */
bool animation_writes_post_alone(const KeyWriter *writer, const Key *key);

#endif
