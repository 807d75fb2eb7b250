#include "refit.h"

#include "keybone/anim/fit.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"
#include "mirror.h"

#include <math.h>

/* A segment is judged at so many places, against a stricter tolerance to make up for the rest. */
enum { PROBES = 37, STRICTNESS = 4 };

/* A target that plays like the draft's, but reaches a `pre` at its key and not a moment before. */
static Target refit_ideal_target(const Target *target)
{
    Target ideal = *target;
    ideal.pre_lead = 0;
    return ideal;
}

static Vec3 replay_at(void *context, double time)
{
    const Replay *replay = context;
    const double local = time * replay->clock.scale + replay->clock.offset;
    Vec3 value = channel_sample(replay->channel, &replay->sampler,
                                replay->clock.wrap > 0 ? fmod(local, replay->clock.wrap) : local);
    for (size_t axis = 0; replay->mirrored && axis < AXIS_COUNT; axis++)
        value.axis[axis] *= mirror_negates(replay->channel->kind, axis) ? -1 : 1;
    return value;
}

Motion replay_motion(Replay *replay)
{
    replay->target = refit_ideal_target(replay->sampler.target);
    replay->sampler.target = &replay->target;
    return (Motion){replay_at, replay};
}

static bool reads_more_than_the_clock(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *molang = value->part[axis].molang;
        if (molang && (molang->input_count ||
                       molang->uses & (MOLANG_USES_THIS | MOLANG_USES_RANDOM |
                                       MOLANG_USES_LIFE_TIME | MOLANG_USES_KEY_PROGRESS)))
            return true;
    }
    return false;
}

static bool strays(const Channel *keys, const Sampler *sampler, Motion motion, size_t index,
                   double tolerance)
{
    const Key *from = &keys->keys[index];
    for (int i = 0; i < PROBES; i++) {
        const double time = from->time + (from[1].time - from->time) * (i + 0.5) / PROBES;
        if (vec3_distance(channel_sample(keys, sampler, time), motion.at(motion.context, time)) >
            tolerance / STRICTNESS)
            return true;
    }
    return false;
}

static void bake_segment(const Sampler *sampler, const Curve *curve, Key *from, Key *to,
                         Keys *result)
{
    const FitKey start = {
        .time = from->time,
        .post = fit_round(value_sample(&from->post, sampler, from->time), curve->tolerance)};
    FitKey end = {.time = to->time,
                  .pre = fit_round(value_sample(&to->pre, sampler, to->time), curve->tolerance)};
    const Vec3 arrival = end.pre;
    FitKeys fitted = {0};
    fit_curve(curve, &start, &end, &fitted);
    if (value_has_molang(&from->post))
        from->post = value_of(start.post);
    if (value_has_molang(&to->pre) || vec3_distance(arrival, end.pre) > 0)
        to->pre = value_of(end.pre);
    from->has_pre = !value_equal(&from->pre, &from->post);
    to->has_pre = !value_equal(&to->pre, &to->post);
    from->smooth = from->smooth && !sampler->target->smooth_leaving;
    from->holds = false;
    to->smooth = to->smooth && !sampler->target->smooth_arriving;
    to->easing = (Easing){0};
    ARRAY_PUSH(*result, *from);
    ARRAY_EACH (const FitKey, fit, fitted)
        ARRAY_PUSH(*result, (Key){.time = fit->time,
                                  .pre = value_of(fit->pre),
                                  .post = value_of(fit->post),
                                  .has_pre = vec3_distance(fit->pre, fit->post) > 0,
                                  .selected = true});
    ARRAY_FREE(fitted);
}

static void drop_unplayable_curves(const Target *target, Keys *keys)
{
    ARRAY_EACH (Key, key, *keys) {
        const bool straight = target->one_curve_a_key && key->has_pre;
        key->smooth = key->smooth && !straight;
        if (straight || key == keys->items || !target->ease ||
            (target->one_curve_a_key ? key->smooth : key->easing.family == EASING_STEPS))
            key->easing = (Easing){0};
        key->easing.has_argument = key->easing.has_argument && target->one_curve_a_key;
    }
}

/* Molang with inputs was rewritten exactly or not at all, and cannot be judged by sampling. */
static bool is_judged(const Key *key, double from, double to)
{
    return key->time >= from - 1e-9 && key[1].time <= to + 1e-9 &&
           !reads_more_than_the_clock(&key->post) && !reads_more_than_the_clock(&key[1].pre);
}

bool refit_channel(ClipDraft *draft, ChannelDraft *channel, Motion motion, double from, double to,
                   Error *error)
{
    Keys *keys = &channel->keys;
    const Target ideal = refit_ideal_target(draft->target);
    const Curve curve = {motion.at, motion.context,
                         DEFAULT_TOLERANCE * channel_unit(channel->source->kind)};
    const Channel candidate = {
        .kind = channel->source->kind, .keys = keys->items, .count = keys->count};
    Sampler sampler = draft_sampler(draft, channel);
    bool *marked = arena_alloc(&draft->json.arena, keys->count, sizeof *marked);
    size_t count = 0;
    sampler.target = &ideal;
    drop_unplayable_curves(draft->target, keys);
    for (size_t i = 0; i + 1 < keys->count; i++)
        marked[i] = is_judged(&keys->items[i], from, to) &&
                    strays(&candidate, &sampler, motion, i, curve.tolerance);
    mark_touching_splines(&sampler, &candidate, marked);

    Keys result = {0};
    for (size_t i = 0; i < keys->count; i++) {
        Key *key = &keys->items[i];
        if (!marked[i] || !is_judged(key, from, to)) {
            ARRAY_PUSH(result, *key);
        } else if (key[1].time - key->time <= BAKE_SECONDS_LIMIT) {
            bake_segment(&sampler, &curve, key, key + 1, &result);
            count++;
        } else {
            ARRAY_FREE(result);
            return REFUSE(error, "%s has to be baked, and is longer than the limit of %g s",
                          draft_place(draft, channel, key->time), BAKE_SECONDS_LIMIT);
        }
    }
    if (count && marked[keys->count - 2])
        result.items[result.count - 1].smooth = false;
    if (count)
        strings_printf(&draft->session->notes, "%s %s: added %zu key%s to keep the curve's shape",
                       channel->bone_name, channel_name(channel->source->kind),
                       result.count - keys->count, text_plural(result.count - keys->count));
    ARRAY_FREE(*keys);
    *keys = result;
    return true;
}

void refit_adopt_text(ChannelDraft *channel)
{
    ARRAY_EACH (Key, key, channel->keys) {
        const Key *old = channel_key_at(channel->source, key->time);
        key->origin =
            old && old->time == key->time && channel->constant == channel->source->constant ? old
                                                                                            : NULL;
        key->node = key->origin ? old->node : NULL;
    }
}
