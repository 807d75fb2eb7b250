/* An operation that rearranges keys says what motion it means. Where the keys cannot say that in
 * this target (half of an easing, a spline that is not the same backward), they are baked. */
#ifndef KEYBONE_EDIT_REFIT_H
#define KEYBONE_EDIT_REFIT_H

#include "keybone/edit/draft.h"

typedef struct {
    Vec3 (*at)(void *context, double time);
    void *context;
} Motion;

/* Makes the keys between two times follow the motion within the default tolerance at every
 * millisecond. Where they cannot, a note gives the real error. */
bool refit_channel(ClipDraft *draft, ChannelDraft *channel, Motion motion, double from, double to,
                   Error *error);
/* Tells the user that a channel misses the motion that was meant, if by more than the default
 * tolerance. `distance` is in the channel's own units. */
void refit_note_error(ClipDraft *draft, const ChannelDraft *channel, double distance, double time);
/* Lets new keys take over the text of old ones at their times, which keeps the change small. */
void refit_adopt_text(ChannelDraft *channel);

/* A channel's motion on another clock, and perhaps mirrored. */
typedef struct {
    const Channel *channel;
    Sampler sampler;
    MolangClock clock;
    bool mirrored;
} Replay;

/* The replay must stay where it is while the motion is in use. */
Motion replay_motion(Replay *replay);
/* The replay that a motion was made from, or NULL. */
const Replay *motion_replay(Motion motion);

#endif
