#ifndef KEYBONE_ANIM_READ_CHANNEL_H
#define KEYBONE_ANIM_READ_CHANNEL_H

#include "keybone/anim/clip.h"

/* Reads a bone's member, which may be NULL, into the clip's arena. */
Channel read_channel(Clip *clip, ChannelKind kind, const JsonNode *node);

#endif
