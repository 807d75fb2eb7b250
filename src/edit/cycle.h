/* The steps that reversing and shifting share. Both change which keys are neighbours, so what
 * belongs to a segment has to find the key that now carries it. Whatever still plays differently
 * after that is baked by refit.c. */
#ifndef KEYBONE_EDIT_CYCLE_H
#define KEYBONE_EDIT_CYCLE_H

#include "keybone/edit/draft.h"

/* New times are rounded to so many decimals, which hides the errors of binary arithmetic. */
enum { CYCLE_TIME_DECIMALS = 8 };

/* Refuses a source whose motion is not simply its keys in order of time. */
bool cycle_check_is_ordered(const ChannelDraft *channel, const Channel *source, Error *error);
/* Whether the keys, and not only their Molang, give other values at other times. */
bool keys_make_motion(const Channel *channel);

/* A jump that the target never plays is taken out, since it might start to play in a new place. */
void cycle_spell_out_as_played(const Target *target, Keys *keys, ChannelKind kind);
/* Makes a project's key a step again, where the segment that leaves it is a level one that was a
 * step. The refit then mends the segment that arrives, if the key's old mode had shaped it. */
void cycle_make_step(Key *key);
/* Refuses a source that has a key before 0 or after `end`. */
bool cycle_check_is_inside(ClipDraft *draft, const ChannelDraft *channel, const Channel *source,
                           double end, Error *error);
/* Commits a draft in which `count` keys and effects were rearranged. */
bool cycle_commit_rearranged(ClipDraft *draft, size_t count, Error *error);
/* Makes a clip that has no length a loop of its Molang's period, if it has one, and then drafts the
 * selection anew. If that fails, the draft has been freed. */
bool cycle_loop_at_period(ClipDraft *draft, Error *error);

#endif
