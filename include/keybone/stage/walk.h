/* The entity that the preview assumes, so that a clip which reads queries moves: one that walks
 * on the ground at a player's pace. */
#ifndef KEYBONE_STAGE_WALK_H
#define KEYBONE_STAGE_WALK_H

#include "keybone/anim/clip.h"

/* Sets the queries as they are after so many seconds. */
void walk_set_queries(MolangVars *vars, const Target *target, double seconds);
/* The clip's clock after one more frame, by its anim_time_update if that moves it. The scope's
 * life_time is that of the new frame. */
double walk_advance_clock(const Clip *clip, MolangScope *scope, double clock, double frame_seconds);

#endif
