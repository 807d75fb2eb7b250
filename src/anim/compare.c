#include "keybone/anim/compare.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>

enum { PROBE_COUNT = 3 };

/* The clips are given where their clocks differ, so that each wraps or ends in its own way. */
typedef struct {
    const PlayedChannel *side[2];
    const Clip *clock[2];
} Pair;

static bool keys_equal(const Key *a, const Key *b)
{
    return a->time == b->time && a->smooth == b->smooth && a->from_rest == b->from_rest &&
           a->has_pre == b->has_pre && easing_equal(a->easing, b->easing) &&
           value_equal(&a->pre, &b->pre) && value_equal(&a->post, &b->post);
}

static bool plainly_same(const PlayedChannel *a, const PlayedChannel *b)
{
    const Channel *first = a->channel;
    const Channel *second = b->channel;
    if (a->sampler.target != b->sampler.target || a->sampler.loops != b->sampler.loops ||
        a->sampler.length != b->sampler.length || first->count != second->count ||
        first->turn_count || second->turn_count || first->unsorted || second->unsorted)
        return false;
    for (size_t i = 0; i < first->count; i++)
        if (!keys_equal(&first->keys[i], &second->keys[i]))
            return false;
    return true;
}

static bool varies(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (value->part[axis].molang &&
            value->part[axis].molang->uses &
                (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME | MOLANG_USES_RANDOM))
            return true;
    return false;
}

/* Until when the channel moves in a straight line from this time on. */
static double straight_until(const PlayedChannel *played, double time)
{
    const Channel *channel = played->channel;
    if (channel->turn_count || channel->unsorted)
        return time;
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    const Key *from = passed ? &channel->keys[passed - 1] : NULL;
    const Key *to = passed < channel->count ? &channel->keys[passed] : NULL;
    if ((from && varies(&from->post)) || (to && varies(&to->pre)) ||
        (from && to && segment_is_curved(played->sampler.target, from, to)))
        return time;
    return to ? to->time - (to->has_pre ? played->sampler.target->pre_lead : 0) : HUGE_VAL;
}

static void compare_at(const Pair *pair, double time, Difference *worst)
{
    Vec3 values[2];
    const uint64_t seed = pair->side[0]->sampler.scope->random_state;
    for (size_t i = 0; i < 2; i++) {
        const PlayedChannel *played = pair->side[i];
        MolangScope *scope = played->sampler.scope;
        scope->assigned.count = 0;
        scope->life_time = time;
        scope->random_state = seed;
        values[i] = channel_sample(played->channel, &played->sampler,
                                   pair->clock[i] ? clip_local_time(pair->clock[i], time) : time);
    }
    pair->side[0]->sampler.scope->random_state = seed;
    const ChannelKind kind = pair->side[0]->channel->kind;
    const double degrees = vec3_distance(values[0], values[1]) / channel_unit(kind);
    /* The margin keeps the first of equal differences, and hides rounding in the arithmetic. */
    if (degrees > worst->degrees + 1e-9)
        *worst = (Difference){degrees, time, NULL, kind};
}

/* Two straight lines are furthest apart at one end, so the milliseconds between are skipped. */
static void compare_pair(const Pair *pair, double from, double to, Difference *worst)
{
    if (!pair->clock[0] && plainly_same(pair->side[0], pair->side[1]))
        return;
    const double last = floor(fmin(to, NUMBER_LIMIT) * 1000 + 1e-6);
    const double stride = fmax(1, ceil((fmin(to, NUMBER_LIMIT) - from) / BAKE_SECONDS_LIMIT));
    double tick = ceil(from * 1000 - 1e-6);
    while (tick <= last) {
        const double time = tick / 1000;
        const double until = pair->clock[0] ? time
                                            : fmin(straight_until(pair->side[0], time),
                                                   straight_until(pair->side[1], time));
        compare_at(pair, time, worst);
        tick = until > time ? fmax(tick + 1, fmin(ceil(until * 1000 - 1e-6) - 1, last))
                            : tick + stride;
    }
}

void channel_compare(const PlayedChannel *a, const PlayedChannel *b, double from, double to,
                     Difference *worst)
{
    compare_pair(&(Pair){.side = {a, b}}, from, to, worst);
}

static void compare_bones(const Clip *const clips[2], const Bone *const bones[2],
                          MolangScope *scope, double rest, Difference *worst)
{
    const bool same_clock = clips[0]->length == clips[1]->length &&
                            (clips[0]->loop == LOOP_ON) == (clips[1]->loop == LOOP_ON);
    double end = fmax(clip_span(clips[0]), clip_span(clips[1]));
    if (same_clock && clips[0]->loop == LOOP_ON)
        end -= 1e-7; /* a loop never shows the moment of its end */
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel unkeyed = {.kind = kind};
        PlayedChannel played[2];
        for (size_t i = 0; i < 2; i++) {
            played[i] = (PlayedChannel){bones[i] ? &bones[i]->channels[kind] : &unkeyed,
                                        sampler_for(clips[i], scope)};
            played[i].sampler.rest =
                (Vec3){{channel_default(kind) + rest, channel_default(kind) + rest,
                        channel_default(kind) + rest}};
        }
        if (channel_is_empty(played[0].channel) && channel_is_empty(played[1].channel))
            continue;
        compare_pair(&(Pair){{&played[0], &played[1]},
                             {same_clock ? NULL : clips[0], same_clock ? NULL : clips[1]}},
                     0, end, worst);
        if (!worst->bone && worst->degrees > 0)
            worst->bone = (bones[0] ? bones[0] : bones[1])->name;
    }
}

Difference clip_compare(const Clip *a, const Clip *b)
{
    const Clip *const clips[2] = {a, b};
    Strings inputs = {0};
    clip_list_inputs(a, &inputs);
    clip_list_inputs(b, &inputs);
    const size_t probes =
        inputs.count || (a->molang_uses | b->molang_uses) & MOLANG_USES_THIS ? PROBE_COUNT : 1;
    MolangVars vars = {0};
    MolangScope scope = {.given = &vars};
    Difference worst = {0};
    for (size_t probe = 0; probe < probes; probe++) {
        /* 1 is what flags are tested against; the last probe tells the names apart. */
        for (size_t i = 0; probe && i < inputs.count; i++)
            molang_vars_set(
                &vars, inputs.items[i],
                (MolangValue){probe == 1 ? 1 : 0.25 + name_hash(inputs.items[i]) % 1000 / 400.0,
                              NULL});
        for (size_t i = 0; i < a->bone_count; i++)
            compare_bones(
                clips,
                (const Bone *const[]){&a->bones[i], clip_find_played_bone(b, a->bones[i].name)},
                &scope, (double)probe, &worst);
        for (size_t i = 0; i < b->bone_count; i++)
            if (!clip_find_played_bone(a, b->bones[i].name))
                compare_bones(clips, (const Bone *const[]){NULL, &b->bones[i]}, &scope,
                              (double)probe, &worst);
    }
    molang_scope_free(&scope);
    ARRAY_FREE(vars);
    strings_free(&inputs);
    return worst;
}

DifferenceText difference_text(const Difference *difference)
{
    static const char *const units[CHANNEL_COUNT] = {"pixel", "degree", "of scale"};
    const double amount = difference->degrees * channel_unit(difference->channel);
    DifferenceText result;
    const NumberText number = number_fixed(amount, amount < 0.01 ? 6 : 4);
    const ChannelKind kind = difference->degrees > 0 ? difference->channel : CHANNEL_ROTATION;
    snprintf(result.text, sizeof result.text, "%s %s%s", number.text, units[kind],
             kind == CHANNEL_SCALE || text_equal(number.text, "1") ? "" : "s");
    return result;
}
