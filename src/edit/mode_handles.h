/* Béziers in a target whose keys have modes, as a project's do. There a key is a Bézier key on all
 * axes or on none, and a plain key beside one plays with fixed handles. So an edit that changes
 * what lies beside a key may have to give it handles of its own. */
#ifndef KEYBONE_EDIT_MODE_HANDLES_H
#define KEYBONE_EDIT_MODE_HANDLES_H

#include "bezier_cut.h"
#include "refit.h"

/* Gives the keys between two times the handles with which they play the replay's Béziers and
 * straight lines, and keeps the segments outside as they play. Handles that are right already are
 * not touched. Returns false if a key needs handles but cannot have them. */
bool keys_fit_handles(ClipDraft *draft, Keys *keys, const Replay *replay, double from, double to);
/* For new keys that are to leave the motion as it is. */
void keys_split_by_mode(ClipDraft *draft, const Sampler *sampler, Keys *keys, KeyRun run);
/* For a key from a target that has a curve for each axis. */
void key_take_one_mode(ClipDraft *draft, Key *key);

#endif
