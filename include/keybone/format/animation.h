/* Bedrock-format animation JSON, for callers that always mean this one format, such as an export
 * or a check rule about the text. All others go through a clip's or a file's `format`. */
#ifndef KEYBONE_FORMAT_ANIMATION_H
#define KEYBONE_FORMAT_ANIMATION_H

#include "keybone/format/format.h"

extern const Format ANIMATION_FORMAT;

/* The text of a file with no clips. */
#define ANIMATION_NEW_TEXT "{\n  \"format_version\": \"1.8.0\",\n  \"animations\": {}\n}\n"

/* The members that hold a clip's effects by time, for each EffectKind. The list ends in NULL. */
extern const char *const EFFECT_MEMBERS[];

/* The file's member that holds its clips, or NULL. It may be of any kind, and `root` may be NULL.
 */
const JsonNode *animation_clips(const JsonNode *root);
/* The clip's member that holds its bones, or NULL. The same applies. */
const JsonNode *animation_bones(const JsonNode *clip);
/* For a walk over every node of a file: whether this one is a clip, or a bone that a clip keys. */
bool animation_node_is_clip(const JsonNode *node);
bool animation_node_is_bone(const JsonNode *node);
/* Where a text first spells the name of the member that holds clips, or NULL. It need not parse. */
const char *animation_find_clips_name(const char *text);
/* `text` is the clip's value, which must be valid JSON. The caller frees the clip. */
NEVER_NULL Clip *animation_read_clip(const char *name, const char *text, size_t length,
                                     Runtime runtime);
/* Whether a time is spelled as every target and schema takes it: "1" or "1.5". */
bool animation_is_plain_time(const char *name);

/* Every key of this format is written by the functions below. */
typedef struct {
    JsonEdit *json; /* takes the changes, and its arena holds the new values */
    const Target *target;
    bool vectors;     /* plain keys are written as {"vector": ...} */
    ChannelKind kind; /* it matters only for a bend, whose keys are {"value": ...} */
} KeyWriter;

/* The key in the plainest form that the target plays. */
JsonNew *animation_new_key(const KeyWriter *writer, const Key *key);
/* Changes key->text.node from what key->draft.origin says to what the key says. */
void animation_update_key(const KeyWriter *writer, const Key *key);
/* A whole channel, as an object of keys by time. */
JsonNew *animation_new_keys(const KeyWriter *writer, const Key *keys, size_t count);

#endif
