/* What the members of animation JSON are for, so that callers need not spell them. */
#ifndef KEYBONE_FORMAT_ANIMATION_MEMBERS_H
#define KEYBONE_FORMAT_ANIMATION_MEMBERS_H

#include "keybone/anim/clip.h"

/* The members of a file, a clip and a bone whose meaning is read into Clips. Each list ends in
 * NULL. Whatever else these objects hold is known only as JSON. */
extern const char *const FILE_MEMBERS_READ[];
extern const char *const CLIP_MEMBERS_READ[];
extern const char *const BONE_MEMBERS_READ[];

/* Whether a member of a key is one of those that hold a value. */
bool member_holds_key_value(const JsonNode *member);
/* Whether a member of a clip or bone changes when, or how strongly, the keys are played. */
bool member_affects_playback(const char *name);

#endif
