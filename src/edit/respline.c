/* Tries ever more evenly spaced keys, and plays each attempt as the target would. */
#include "respline.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <math.h>

/* Each attempt has one more segment, or a sixteenth more if that is larger. */
enum { GROWTH_DIVISOR = 16, TIME_DECIMALS = 4 };
/* Longer loops are left baked, since every attempt plays each millisecond. */
static const double LONGEST_LOOP = 60;

static bool is_one_spline(const Target *target, const Channel *channel)
{
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        if (key_has_molang(key) || key_is_jump(key) || key_differs_by_axis(key))
            return false;
        if (i > 0 && !segment_is_smooth(target, key - 1, key))
            return false;
    }
    return channel->count > 1;
}

static void space_keys(Keys *keys, Motion motion, double length, size_t segments, double tolerance)
{
    keys->count = 0;
    for (size_t i = 0; i <= segments; i++) {
        const double even = number_round(length * (double)i / (double)segments, TIME_DECIMALS);
        Key key = {.time = i < segments ? even : length, .draft.selected = true};
        const Value value = value_of(fit_round(motion.at(motion.context, key.time), tolerance));
        key_set_value(&key, &value);
        key_set_smooth(&key, true);
        ARRAY_PUSH(*keys, key);
    }
}

static bool follows(const Channel *keys, const Sampler *sampler, Motion motion, double tolerance)
{
    const long long last = llround(floor(sampler->length * 1000));
    for (long long tick = 0; tick <= last; tick++) {
        const double time = (double)tick / 1000;
        const Vec3 meant = motion.at(motion.context, time);
        if (vec3_distance(channel_sample(keys, sampler, time), meant) > tolerance)
            return false;
    }
    return true;
}

bool respline_loop(ClipDraft *draft, ChannelDraft *channel, Motion motion)
{
    const Channel *source = channel->source;
    const double length = draft->clip->length;
    if (length > LONGEST_LOOP || !is_one_spline(draft->target, source))
        return false;
    const Sampler sampler = draft_sampler(draft, channel);
    const double tolerance = DEFAULT_TOLERANCE * channel_unit(source->kind);
    Keys keys = {0};
    for (size_t segments = source->count; segments + 1 < channel->keys.count;
         segments += 1 + segments / GROWTH_DIVISOR) {
        space_keys(&keys, motion, length, segments, tolerance);
        const Channel attempt = {.kind = source->kind, .keys = keys.items, .count = keys.count};
        if (follows(&attempt, &sampler, motion, tolerance)) {
            ARRAY_FREE(channel->keys);
            channel->keys = keys;
            refit_adopt_text(channel);
            return true;
        }
    }
    ARRAY_FREE(keys);
    return false;
}
