/* What the Molang in a value or a channel uses, as MOLANG_USES_ bits. A number uses nothing. */
#ifndef KEYBONE_ANIM_MOLANG_USES_H
#define KEYBONE_ANIM_MOLANG_USES_H

#include "keybone/anim/clip.h"

/* Either clock: that of the clip, or the entity's life time. */
enum { MOLANG_USES_TIME = MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME };

unsigned value_molang_uses(const Value *value);
/* Of both sides of all its keys, and of its turns. */
unsigned channel_molang_uses(const Channel *channel);
/* Only of what goes on playing after its last key: that key's `post`, or the turns. */
unsigned channel_tail_molang_uses(const Channel *channel);

#endif
