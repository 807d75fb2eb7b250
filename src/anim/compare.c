/* Finds the largest difference between two motions by sampling both at every millisecond. Stretches
 * where both move in straight lines are judged by their ends, and equal keys are not sampled. */
#include "keybone/anim/compare.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/fit.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>

/* In seconds. A loop never shows the moment of its end. */
static const double UNSHOWN_END = 1e-7;

/* Two channels to compare. `clock` holds their clips if those differ in length or looping, so that
 * each wraps or ends in its own way. Otherwise it holds NULLs. */
typedef struct {
    const PlayedChannel *side[2];
    const Clip *clock[2];
} Pair;

static bool keys_equal(const Key *a, const Key *b)
{
    return a->time == b->time && key_curves_equal(a, b) && a->from_rest == b->from_rest &&
           a->has_pre == b->has_pre && value_equal(&a->pre, &b->pre) &&
           value_equal(&a->post, &b->post);
}

/* The value of a channel that plays it all the time in any target with Molang, or NULL. */
static const Value *only_value(const PlayedChannel *played)
{
    const Channel *channel = played->channel;
    if (!channel->constant || channel->count != 1 || channel->lost ||
        !played->sampler.target->molang)
        return NULL;
    const Key *key = &channel->keys[0];
    return key->has_pre || key_differs_by_axis(key) ? NULL : &key->post;
}

static bool parts_surely_alike(const Part *a, const Part *b)
{
    if (a->molang && b->molang)
        return molang_surely_alike(a->molang, b->molang);
    return !a->molang && !b->molang && a->number == b->number;
}

/* Many clips are long, and have one formula for each channel, which an export only respells. */
static bool have_one_formula(const PlayedChannel *a, const PlayedChannel *b)
{
    const Value *first = only_value(a);
    const Value *second = only_value(b);
    if (!first || !second)
        return false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!parts_surely_alike(&first->part[axis], &second->part[axis]))
            return false;
    return true;
}

static bool join_keys_alike(const Channel *a, const Channel *b)
{
    if (a->slerp_rest && b->slerp_rest)
        return vec3_distance(*a->slerp_rest, *b->slerp_rest) == 0;
    return !a->slerp_rest && !b->slerp_rest;
}

static bool plainly_same(const PlayedChannel *a, const PlayedChannel *b)
{
    if (have_one_formula(a, b))
        return true;
    const Channel *first = a->channel;
    const Channel *second = b->channel;
    const bool same_player = target_plays_like(a->sampler.target, b->sampler.target) &&
                             a->sampler.loops == b->sampler.loops &&
                             a->sampler.length == b->sampler.length;
    const bool plain_keys =
        !first->turn_count && !second->turn_count && !first->unsorted && !second->unsorted;
    if (!same_player || !plain_keys || first->count != second->count)
        return false;
    if (!join_keys_alike(first, second))
        return false;
    for (size_t i = 0; i < first->count; i++)
        if (!keys_equal(&first->keys[i], &second->keys[i]))
            return false;
    return true;
}

static bool varies_in_time(const Value *value)
{
    return value_molang_uses(value) & (MOLANG_USES_TIME | MOLANG_USES_RANDOM);
}

/* Until when the channel moves in a straight line from this time on. */
static double straight_until(const PlayedChannel *played, double time)
{
    const Channel *channel = played->channel;
    const Target *target = played->sampler.target;
    if (channel->turn_count || channel->unsorted || channel->slerp_rest)
        return time;
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    if (keys_differ_by_axis_near(channel->keys, channel->count, passed))
        return time;
    if (passed > 0 && varies_in_time(&channel->keys[passed - 1].post))
        return time;
    if (keys_overshoot_at(target, channel->keys, channel->count, time))
        return time;
    if (passed >= channel->count)
        return HUGE_VAL;
    const Key *to = &channel->keys[passed];
    if (varies_in_time(&to->pre) || (passed > 0 && segment_is_curved(target, to - 1, to)))
        return time;
    if (to->has_pre)
        return to->time - target->pre_lead;
    return to->time;
}

/* Both sides draw the same random numbers, and the scope's generator is left as it was. */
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
        const double local_time = pair->clock[i] ? clip_local_time(pair->clock[i], time) : time;
        values[i] = channel_sample(played->channel, &played->sampler, local_time);
    }
    pair->side[0]->sampler.scope->random_state = seed;
    const ChannelKind kind = pair->side[0]->channel->kind;
    const double degrees = vec3_distance(values[0], values[1]) / channel_unit(kind);
    /* The margin keeps the first of equal differences, and hides rounding in the arithmetic. */
    if (degrees > worst->degrees + 1e-9)
        *worst = (Difference){degrees, time, NULL, kind, {values[0], values[1]}};
}

/* Two straight lines are furthest apart at one end, so the milliseconds between are skipped. */
static void compare_pair(const Pair *pair, double from, double to, Difference *worst)
{
    if (!pair->clock[0] && plainly_same(pair->side[0], pair->side[1]))
        return;
    /* Ticks are milliseconds. A span beyond the limit is sampled in strides. */
    const double last = floor(fmin(to, NUMBER_LIMIT) * 1000 + 1e-6);
    const double stride = fmax(1, ceil((fmin(to, NUMBER_LIMIT) - from) / BAKE_SECONDS_LIMIT));
    double tick = ceil(from * 1000 - 1e-6);
    while (tick <= last) {
        const double time = tick / 1000;
        double until = time;
        if (!pair->clock[0])
            until = fmin(straight_until(pair->side[0], time), straight_until(pair->side[1], time));
        compare_at(pair, time, worst);
        if (until > time) {
            const double last_straight_tick = fmin(ceil(until * 1000 - 1e-6) - 1, last);
            tick = fmax(tick + 1, last_straight_tick);
        } else {
            tick += stride;
        }
    }
}

void channel_compare(const PlayedChannel *a, const PlayedChannel *b, double from, double to,
                     Difference *worst)
{
    compare_pair(&(Pair){.side = {a, b}}, from, to, worst);
}

/* Either bone may be NULL, but not both. `this` reads the default plus `rest_offset`. */
static void compare_bones(const Clip *const clips[2], const Bone *const bones[2],
                          MolangScope *scope, double rest_offset, Difference *worst)
{
    const bool same_clock = clips[0]->length == clips[1]->length &&
                            clips[0]->loop_start == clips[1]->loop_start &&
                            (clips[0]->loop == LOOP_ON) == (clips[1]->loop == LOOP_ON);
    const Bone *named = bones[0] ? bones[0] : bones[1];
    double end = fmax(clip_span(clips[0]), clip_span(clips[1]));
    if (same_clock && clips[0]->loop == LOOP_ON)
        end -= UNSHOWN_END;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel unkeyed = {.kind = kind};
        const double rest = channel_default(kind) + rest_offset;
        PlayedChannel played[2];
        Pair pair = {.side = {&played[0], &played[1]}};
        for (size_t i = 0; i < 2; i++) {
            played[i] = (PlayedChannel){&unkeyed, sampler_for(clips[i], scope)};
            played[i].sampler.rest = (Vec3){{rest, rest, rest}};
            if (bones[i])
                played[i].channel = &bones[i]->channels[kind];
            if (!same_clock)
                pair.clock[i] = clips[i];
        }
        if (channel_is_empty(played[0].channel) && channel_is_empty(played[1].channel))
            continue;
        compare_pair(&pair, 0, end, worst);
        if (!worst->bone && worst->degrees > 0)
            worst->bone = named->name;
    }
}

static void compare_all_bones(const Clip *a, const Clip *b, MolangScope *scope, double rest_offset,
                              Difference *worst)
{
    const Clip *const clips[2] = {a, b};
    for (size_t i = 0; i < a->bone_count; i++) {
        const Bone *const bones[2] = {&a->bones[i], clip_find_played_bone(b, a->bones[i].name)};
        compare_bones(clips, bones, scope, rest_offset, worst);
    }
    for (size_t i = 0; i < b->bone_count; i++) {
        const Bone *const bones[2] = {NULL, &b->bones[i]};
        if (!clip_find_played_bone(a, b->bones[i].name))
            compare_bones(clips, bones, scope, rest_offset, worst);
    }
}

MolangValue probe_value(Probe probe, const char *name)
{
    if (probe == PROBE_DISTINCT)
        return (MolangValue){.number = 0.25 + name_hash(name) % 1000 / 400.0};
    return (MolangValue){.number = 1};
}

static void set_inputs(MolangVars *vars, const Strings *inputs, Probe probe)
{
    if (probe == PROBE_UNSET)
        return;
    for (size_t i = 0; i < inputs->count; i++)
        molang_vars_set(vars, inputs->items[i], probe_value(probe, inputs->items[i]));
}

Difference clip_compare(const Clip *a, const Clip *b)
{
    Strings inputs = {0};
    clip_list_inputs(a, &inputs);
    clip_list_inputs(b, &inputs);
    const bool reads_this = (a->molang_uses | b->molang_uses) & MOLANG_USES_THIS;
    MolangVars vars = {0};
    MolangScope scope = {.given = &vars};
    Difference worst = {0};
    for (Probe probe = PROBE_UNSET; probe < PROBE_COUNT; probe++) {
        set_inputs(&vars, &inputs, probe);
        /* Each probe also gives `this` another value. */
        compare_all_bones(a, b, &scope, (double)probe, &worst);
        if (inputs.count == 0 && !reads_this)
            break;
    }
    molang_scope_free(&scope);
    ARRAY_FREE(vars);
    strings_free(&inputs);
    return worst;
}

static void add_inputs(const Channel *channel, Strings *names)
{
    for (const Key *key = channel->keys; key < channel->keys + channel->count; key++) {
        for (size_t part = 0; part < (size_t)2 * AXIS_COUNT; part++) {
            const Value *side = part < AXIS_COUNT ? &key->pre : &key->post;
            const Molang *molang = side->part[part % AXIS_COUNT].molang;
            for (size_t i = 0; molang && i < molang->input_count; i++)
                strings_add_once(names, molang->inputs[i]);
        }
    }
}

Difference clip_compare_channel(const Clip *a, const Channel *in_a, const Clip *b,
                                const Channel *in_b)
{
    Strings inputs = {0};
    add_inputs(in_a, &inputs);
    add_inputs(in_b, &inputs);
    MolangVars vars = {0};
    MolangScope scope = {.given = &vars};
    const PlayedChannel first = {in_a, sampler_for(a, &scope)};
    const PlayedChannel second = {in_b, sampler_for(b, &scope)};
    double end = fmin(clip_span(a), clip_span(b));
    if (a->loop == LOOP_ON)
        end -= UNSHOWN_END;
    Difference worst = {0};
    for (Probe probe = PROBE_UNSET; probe < PROBE_COUNT; probe++) {
        set_inputs(&vars, &inputs, probe);
        channel_compare(&first, &second, 0, end, &worst);
        if (inputs.count == 0)
            break;
    }
    molang_scope_free(&scope);
    ARRAY_FREE(vars);
    strings_free(&inputs);
    return worst;
}

DifferenceText difference_text(const Difference *difference)
{
    static const char *const one[CHANNEL_COUNT] = {"pixel", "degree", "of scale", "degree"};
    static const char *const several[CHANNEL_COUNT] = {"pixels", "degrees", "of scale", "degrees"};
    /* A difference of nothing belongs to no channel, and is given in degrees. */
    const ChannelKind kind = difference->degrees > 0 ? difference->channel : CHANNEL_ROTATION;
    const double amount = difference->degrees * channel_unit(difference->channel);
    const NumberText number = number_fixed(amount, amount < 0.01 ? 6 : 4);
    const char *unit = several[kind];
    if (text_equal(number.text, "1"))
        unit = one[kind];
    DifferenceText result;
    snprintf(result.text, sizeof result.text, "%s %s", number.text, unit);
    return result;
}
