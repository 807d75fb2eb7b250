/* What the built-in players share. */
#ifndef KEYBONE_RIG_PLAYER_PARTS_H
#define KEYBONE_RIG_PLAYER_PARTS_H

#include "keybone/rig/rig.h"

/* The width and the height of a player's skin, in texels. */
enum { SKIN_SIDE = 64 };

/* Makes the bone a held item. It gets a sword if its pivot is on the right side, and else a
 * pickaxe, so that the hands can be told apart. The cubes are put in the arena. */
void player_give_tool(RigBone *item, Arena *arena);

#endif
