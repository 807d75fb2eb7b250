/* Plays a channel on another clock, as the motion that a rearrangement of its keys means. */
#include "refit.h"

#include "mirror.h"

#include <math.h>

static Vec3 replay_at(void *context, double time)
{
    const Replay *replay = context;
    double local = time * replay->clock.scale + replay->clock.offset;
    if (replay->clock.wrap > 0)
        local = fmod(local, replay->clock.wrap);
    Sampler sampler = replay->sampler;
    sampler.ideal_beziers = true;
    Vec3 value = channel_sample(replay->channel, &sampler, local);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (replay->mirrored && mirror_negates(replay->channel->kind, axis))
            value.axis[axis] = -value.axis[axis];
    return value;
}

Motion replay_motion(Replay *replay)
{
    return (Motion){replay_at, replay};
}

const Replay *motion_replay(Motion motion)
{
    return motion.at == replay_at ? motion.context : NULL;
}
