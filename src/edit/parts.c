#include "parts.h"

#include "keybone/base/number.h"
#include "mirror.h"
#include "missing_pre.h"

#include <math.h>

enum { RESULT_DECIMALS = 10, SAMPLED_DECIMALS = 5 };

static void take_source(ClipDraft *draft, Part *part, Buffer *source)
{
    *part = (Part){part->number,
                   molang_compile(&draft->json.arena, buffer_text(source),
                                  runtime_dialect(draft->clip->runtime)),
                   NULL};
    buffer_free(source);
}

static bool combine(ClipDraft *draft, Part *part, Part other, bool multiply, Error *error)
{
    const double neutral = multiply ? 1 : 0;
    if (!other.molang && other.number == neutral)
        return true;
    if (!part->molang && other.molang) {
        const Part number = *part;
        *part = other;
        return combine(draft, part, number, multiply, error);
    }
    if (!part->molang || (multiply && !other.molang && other.number == 0)) {
        *part = (Part){.number = number_round(multiply ? part->number * other.number
                                                       : part->number + other.number,
                                              RESULT_DECIMALS)};
        return fabs(part->number) <= NUMBER_LIMIT ||
               REFUSE(error, "the result is beyond the limit of a billion");
    }
    const Molang *broken = !part->molang->root                   ? part->molang
                           : other.molang && !other.molang->root ? other.molang
                                                                 : NULL;
    if (broken)
        return REFUSE(error, "its Molang is broken (%s), so it cannot be calculated with",
                      broken->fault_text);
    Buffer source = {0};
    if (!other.molang)
        (multiply ? molang_multiply : molang_add_number)(part->molang, other.number, &source);
    else if (!molang_join(part->molang, multiply ? '*' : '+', other.molang, &source))
        return REFUSE(error, "Molang with statements cannot be joined to other Molang");
    take_source(draft, part, &source);
    return true;
}

bool value_add(ClipDraft *draft, Value *value, const Value *other, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!combine(draft, &value->part[axis], other->part[axis], false, error))
            return false;
    return true;
}

bool value_multiply(ClipDraft *draft, Value *value, const Value *other, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!combine(draft, &value->part[axis], other->part[axis], true, error))
            return false;
    return true;
}

bool value_mix(ClipDraft *draft, Value *value, const Value *other, double share, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        Part rest = other->part[axis];
        if (part_equal(part, &rest))
            continue;
        if (!combine(draft, part, (Part){.number = 1 - share}, true, error) ||
            !combine(draft, &rest, (Part){.number = share}, true, error) ||
            !combine(draft, part, rest, false, error))
            return false;
        part->number = number_round(part->number, SAMPLED_DECIMALS);
    }
    return true;
}

static Part *part_of(Key *key, size_t index)
{
    return &(index < AXIS_COUNT ? &key->pre : &key->post)->part[index % AXIS_COUNT];
}

void key_mirror(ClipDraft *draft, Key *key, ChannelKind kind)
{
    Strings inputs = {0};
    if (key_has_molang(key))
        mirror_list_inputs(draft->session, &inputs);
    for (size_t i = 0; i < (size_t)2 * AXIS_COUNT; i++) {
        Part *part = part_of(key, i);
        const bool negate = mirror_negates(kind, i % AXIS_COUNT);
        if (part->molang && part->molang->root) {
            Buffer source = {0};
            molang_mirror(part->molang, (MolangMirror){negate, &inputs}, &source);
            take_source(draft, part, &source);
        } else if (!part->molang && negate && part->number != 0) {
            *part = (Part){.number = -part->number};
        }
    }
    strings_free(&inputs);
}

void key_retime(ClipDraft *draft, Key *key, MolangClock clock)
{
    for (size_t i = 0; i < (size_t)2 * AXIS_COUNT; i++) {
        Part *part = part_of(key, i);
        const unsigned uses = part->molang ? part->molang->uses : 0;
        if (uses & MOLANG_USES_LIFE_TIME)
            strings_add_once(draft->notes, "Molang that reads query.life_time keeps its own pace");
        if (uses & MOLANG_USES_KEY_PROGRESS && (clock.scale < 0 || clock.wrap > 0))
            strings_add_once(draft->notes,
                             "Molang that reads query.key_frame_lerp_time could not follow");
        if (part->molang && !part->molang->root)
            strings_add_once(draft->notes, "Molang that does not parse could not follow");
        if (uses & MOLANG_USES_CLOCK && (clock.scale != 1 || clock.offset != 0 || clock.wrap > 0)) {
            Buffer source = {0};
            molang_retime(part->molang, clock, &source);
            take_source(draft, part, &source);
        }
    }
}

static bool value_inside(ClipDraft *draft, const Channel *channel, const Sampler *sampler,
                         const Key *from, Key *key, Error *error)
{
    const size_t index = (size_t)(from - channel->keys);
    const Value *controls[4];
    segment_controls(sampler, channel->keys, channel->count, index, controls);
    const bool smooth = segment_is_smooth(sampler->target, from, from + 1);
    const double share = (key->time - from->time) / (from[1].time - from->time);
    const Vec3 played = channel_sample(channel, sampler, key->time);
    Value value = from->post;
    Value end = key_arrival(from + 1, channel->kind);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        bool level = !from[1].from_rest;
        bool molang = false;
        for (size_t i = smooth ? 0 : 1; i < (smooth ? 4U : 3U); i++) {
            level = level && part_equal(&controls[i]->part[axis], &value.part[axis]);
            molang = molang || (controls[i]->part[axis].molang && sampler->target->molang);
        }
        if (molang && !level && smooth)
            return REFUSE(error, "a spline through Molang has no one value there; bake it first");
        if (!molang && !level)
            value.part[axis] = end.part[axis] =
                (Part){.number = number_round(played.axis[axis], SAMPLED_DECIMALS)};
    }
    key_set_smooth(key, smooth);
    key->holds = from->holds;
    if (!value_mix(draft, &value, &end,
                   sampler->target->ease ? sampler->target->ease(from[1].curve.easing, share)
                                         : share,
                   error))
        return false;
    key_set_value(key, &value);
    return true;
}

bool channel_key_for(ClipDraft *draft, const Channel *channel, const Sampler *sampler, double time,
                     Key *key, Error *error)
{
    const size_t passed = keys_up_to(channel->keys, channel->count, time + 1e-9);
    const Key *near = channel->count ? &channel->keys[passed ? passed - 1 : 0] : NULL;
    const Value rest = value_default(channel->kind);
    *key = (Key){.time = time, .draft.selected = true};
    if (channel->turn_count)
        return REFUSE(error, "it is a list of axis turns; bake it first");
    if (near && passed && !channel->constant && fabs(near->time - time) <= 1e-9) {
        *key = (Key){.time = time,
                     .pre = key_arrival(near, channel->kind),
                     .post = near->post,
                     .curve.easing = near->curve.easing,
                     .has_pre = key_is_jump(near) || near->from_rest,
                     .curve.kind = near->curve.kind,
                     .draft.selected = true};
        return true;
    }
    if (near && passed > 0 && passed < channel->count)
        return value_inside(draft, channel, sampler, near, key, error);
    key_set_value(key, !near ? &rest : passed ? &near->post : &near->pre);
    return true;
}

bool draft_put_key(ChannelDraft *channel, Key key)
{
    Keys *keys = &channel->keys;
    Key *old = NULL;
    const size_t passed = keys_up_to(keys->items, keys->count, key.time);
    for (size_t i = passed ? passed - 1 : 0; i <= passed && i < keys->count; i++)
        if (fabs(keys->items[i].time - key.time) <= KEY_REACH &&
            (!old || fabs(keys->items[i].time - key.time) < fabs(old->time - key.time)))
            old = &keys->items[i];
    channel->constant = false;
    key.draft.origin = old ? old->draft.origin : NULL;
    key.text.node = old ? old->text.node : NULL;
    key.from_rest = false;
    if (old) {
        const bool changed =
            !value_equal(&old->post, &key.post) || !value_equal(&old->pre, &key.pre);
        key.time = old->time;
        *old = key;
        return changed;
    }
    ARRAY_PUSH(*keys, key);
    for (size_t i = keys->count - 1; i > passed; i--)
        keys->items[i] = keys->items[i - 1];
    keys->items[passed] = key;
    return false;
}

void keys_spell_out(Keys *keys, ChannelKind kind)
{
    ARRAY_EACH (Key, key, *keys) {
        if (key->from_rest)
            key->pre = value_default(kind);
        key->has_pre = !value_equal(&key->pre, &key->post);
        key->from_rest = key->holds = false;
    }
}
