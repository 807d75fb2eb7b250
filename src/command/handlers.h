/* Each file of commands ends in its own rows. A handler reads its arguments and calls one
 * operation. */
#ifndef KEYBONE_COMMAND_HANDLERS_H
#define KEYBONE_COMMAND_HANDLERS_H

#include "keybone/command/command.h"

/* In the order of EffectKind. */
#define EFFECT_CHOICES "sound|particle|timeline"

extern const CommandGroup CLIP_COMMANDS, SELECT_COMMANDS, KEY_COMMANDS, CURVE_COMMANDS,
    COPY_COMMANDS, TIME_COMMANDS, SHAPE_COMMANDS, POSE_COMMANDS, MIRROR_COMMANDS, RETARGET_COMMANDS,
    CHECK_COMMANDS, HISTORY_COMMANDS, FILE_COMMANDS, COMPAT_COMMANDS, PROJECT_COMMANDS;

#endif
