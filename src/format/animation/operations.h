/* What the files of this format share, and the functions that its table is made of. Those are
 * described in keybone/format/format.h. */
#ifndef KEYBONE_FORMAT_ANIMATION_OPERATIONS_H
#define KEYBONE_FORMAT_ANIMATION_OPERATIONS_H

#include "../scalars.h"
#include "keybone/format/animation.h"

void animation_list_bones(const JsonNode *outline, BoneNames *bones);
void animation_read_signs(const JsonNode *root, ContentSigns *signs);
bool animation_keys_may_tell_target(const char *text);

/* read_clip.c, read_channel.c and read_key.c. What they read goes into the clip's arena. */

void animation_fill_clip(Clip *clip, const void *header);
Channel animation_read_channel(Clip *clip, const JsonNode *bone, ChannelKind kind);
/* Reads all of a key but its time. Returns false if the target skips it. `from_rest` says only that
 * `post` stands alone, since whether that counts depends on the key before. */
bool animation_read_key(Clip *clip, ChannelKind kind, const JsonNode *node, Key *key);
/* `fallback` is the number that plays if the node is missing, or is Molang that cannot play. */
Part animation_read_part(Clip *clip, const JsonNode *node, double fallback);
/* The axis of a member of a turn such as {"y": 90}, or AXIS_COUNT for any other node. */
size_t animation_turn_axis(const JsonNode *member);

/* read_flaws.c */

/* Whether a key that is an object has `pre`, `post` or `vector`. */
bool animation_key_has_value(const JsonNode *object);
/* These note what is odd in the shape of one thing, but not of the channels or keys in it. */
void animation_note_clip_flaws(Clip *clip);
void animation_note_channel_flaws(Clip *clip, const Channel *channel);
/* `node` is a member of a channel, or a channel that is one list or one key. */
void animation_note_key_flaws(Clip *clip, const JsonNode *node);

/* write_bones.c, write_channel.c and write_key.c */

void animation_write_channels(JsonEdit *edit, const ChannelDrafts *drafts);
/* Changes a channel that is in the text into the draft's. */
void animation_update_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel);
/* The whole of a channel, for one that is not in the text yet. */
JsonNew *animation_new_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel);
/* Whether the key would come out as an object with `post` and no `pre`. */
bool animation_writes_post_alone(const KeyWriter *writer, const Key *key);
/* The member name for a key or an effect at that time. */
const char *animation_time_name(Arena *arena, double time);

/* members.c and place.c */

void animation_each_member_molang(const Clip *clip, Arena *arena, MemberMolangVisitor *visit,
                                  void *context);
NodePlace animation_place_of(Arena *arena, const Clip *clip, const JsonNode *node);

/* properties.c */

const char *animation_property_text(Arena *arena, const Clip *clip, ClipProperty property);
const char *animation_differing_member(const Clip *a, const Clip *b);
void animation_list_clocked_members(const Clip *clip, Strings *names);
void animation_rename_bone(JsonEdit *edit, const Clip *clip, const Bone *bone, const char *name);
void animation_set_loop(JsonEdit *edit, const Clip *clip, LoopMode loop);
void animation_set_loop_start(JsonEdit *edit, const Clip *clip, double seconds);
void animation_set_length(JsonEdit *edit, const Clip *clip, LengthChange change, double seconds);
void animation_set_property(JsonEdit *edit, const Clip *clip, ClipProperty property,
                            const PropertyValue *value);

/* effects.c */

EffectTrack animation_read_effects(Clip *clip, EffectKind kind);
EffectText animation_effect_text(Arena *arena, EffectKind kind, const Effect *entry);
void animation_add_effect(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                          EffectText effect);
void animation_extend_effect(JsonEdit *edit, EffectKind kind, const Effect *entry,
                             EffectText effect);
void animation_change_effect(JsonEdit *edit, EffectKind kind, const Effect *entry,
                             EffectText effect);
void animation_move_effects(JsonEdit *edit, const EffectMove *moves, size_t count);
void animation_remove_effects(JsonEdit *edit, const Clip *clip, EffectKind kind,
                              const Effect *const *entries, size_t count);

/* links.c */

void *animation_read_header(Arena *arena, const JsonNode *outline);
void animation_read_links(Clip *clip, const void *header);
void animation_mirror_links(JsonEdit *edit, const Clip *clip, const MirrorRules *rules);
/* Spells a bone's played name in the way of another bone's written one: like `rightArm`, the name
 * `left_arm` becomes `leftArm`. */
const char *animation_spell_bone_like(Arena *arena, const Target *target, const char *name,
                                      const char *example);

/* mirror.c */

void animation_mirror_clip(JsonEdit *edit, const Clip *clip, const MirrorRules *rules);

/* shape.c */

extern const Shape ANIMATION_SHAPE;

#endif
