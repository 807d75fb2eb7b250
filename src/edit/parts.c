/* Calculates with values, and finds or puts the key at a time. Numbers are calculated at once.
 * Molang is rewritten as text and compiled again: adding 5 to "q.x" gives "q.x + 5". */
#include "parts.h"

#include "axis_curves.h"
#include "keybone/base/number.h"
#include "mirror.h"
#include "missing_pre.h"

#include <math.h>

enum { RESULT_DECIMALS = 10, SAMPLED_DECIMALS = 5 };

typedef enum { OPERATION_ADD, OPERATION_MULTIPLY } Operation;

/* Makes `source` the part's Molang, and frees it. */
static void take_source(ClipDraft *draft, Part *part, Buffer *source)
{
    part->molang = molang_compile(&draft->json.arena, buffer_text(source),
                                  runtime_dialect(draft->clip->runtime));
    part->node = NULL;
    buffer_free(source);
}

static bool combine_numbers(Part *part, double other, Operation operation, Error *error)
{
    const double result = operation == OPERATION_ADD ? part->number + other : part->number * other;
    *part = (Part){.number = number_round(result, RESULT_DECIMALS)};
    if (fabs(part->number) <= NUMBER_LIMIT)
        return true;
    return REFUSE(error, "the result is beyond the limit of a billion");
}

static bool check_not_broken(const Molang *expression, Error *error)
{
    if (expression && !expression->root)
        return REFUSE(error, "its Molang is broken (%s), so it cannot be calculated with",
                      expression->fault_text);
    return true;
}

/* `part` is Molang, and `other` is a number or Molang. */
static bool combine_molang(ClipDraft *draft, Part *part, Part other, Operation operation,
                           Error *error)
{
    if (!check_not_broken(part->molang, error) || !check_not_broken(other.molang, error))
        return false;
    Buffer source = {0};
    if (other.molang) {
        const char sign = operation == OPERATION_ADD ? '+' : '*';
        if (!molang_join(part->molang, sign, other.molang, &source))
            return REFUSE(error, "Molang with statements cannot be joined to other Molang");
    } else if (operation == OPERATION_ADD) {
        molang_add_number(part->molang, other.number, &source);
    } else {
        molang_multiply(part->molang, other.number, &source);
    }
    take_source(draft, part, &source);
    return true;
}

static bool part_is_number(const Part *part, double number)
{
    return !part->molang && part->number == number;
}

/* Adds `other` to the part, or multiplies the part by it. */
static bool combine(ClipDraft *draft, Part *part, Part other, Operation operation, Error *error)
{
    /* The order does not matter to either operation, so Molang always goes first. */
    if (!part->molang && other.molang) {
        const Part number = *part;
        *part = other;
        other = number;
    }
    const double neutral = operation == OPERATION_ADD ? 0 : 1;
    if (part_is_number(&other, neutral))
        return true;
    const bool times_zero = operation == OPERATION_MULTIPLY && part_is_number(&other, 0);
    if (!part->molang || times_zero)
        return combine_numbers(part, other.number, operation, error);
    return combine_molang(draft, part, other, operation, error);
}

bool value_add(ClipDraft *draft, Value *value, const Value *other, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!combine(draft, &value->part[axis], other->part[axis], OPERATION_ADD, error))
            return false;
    return true;
}

bool value_multiply(ClipDraft *draft, Value *value, const Value *other, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!combine(draft, &value->part[axis], other->part[axis], OPERATION_MULTIPLY, error))
            return false;
    return true;
}

bool value_mix(ClipDraft *draft, Value *value, const Value *other, double share, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        Part end = other->part[axis];
        if (part_equal(part, &end))
            continue;
        /* The mix is part * (1 - share) + end * share. */
        if (!combine(draft, part, (Part){.number = 1 - share}, OPERATION_MULTIPLY, error) ||
            !combine(draft, &end, (Part){.number = share}, OPERATION_MULTIPLY, error) ||
            !combine(draft, part, end, OPERATION_ADD, error))
            return false;
        part->number = number_round(part->number, SAMPLED_DECIMALS);
    }
    return true;
}

static void mirror_value(ClipDraft *draft, Value *value, ChannelKind kind, Strings *inputs)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        const bool negate = mirror_negates(kind, axis);
        if (part->molang && part->molang->root) {
            Buffer source = {0};
            molang_mirror(part->molang, (MolangMirror){negate, inputs}, &source);
            take_source(draft, part, &source);
        } else if (!part->molang && negate && part->number != 0) {
            *part = (Part){.number = -part->number};
        }
    }
}

void key_mirror(ClipDraft *draft, Key *key, ChannelKind kind)
{
    Strings inputs = {0};
    if (key_has_molang(key))
        mirror_list_inputs(draft->session, &inputs);
    mirror_value(draft, &key->pre, kind, &inputs);
    mirror_value(draft, &key->post, kind, &inputs);
    strings_free(&inputs);
    Vec3 signs;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        signs.axis[axis] = mirror_negates(kind, axis) ? -1 : 1;
    key_multiply_handles(draft, key, signs);
}

static void retime_part(ClipDraft *draft, Part *part, MolangClock clock)
{
    if (!part->molang)
        return;
    const unsigned uses = part->molang->uses;
    const bool reorders_keys = clock.scale < 0 || clock.wrap > 0;
    const bool changes_time = clock.scale != 1 || clock.offset != 0 || clock.wrap > 0;
    if (uses & MOLANG_USES_LIFE_TIME && !draft->delays_life_time)
        strings_add_once(draft->notes,
                         arena_printf(&draft->json.arena, "Molang that reads %s keeps its own pace",
                                      molang_life_time_title(&part->molang->dialect)));
    if (uses & MOLANG_USES_KEY_PROGRESS && reorders_keys)
        strings_add_once(draft->notes,
                         "Molang that reads query.key_frame_lerp_time could not follow");
    if (!part->molang->root)
        strings_add_once(draft->notes, "Molang that does not parse could not follow");
    if (uses & MOLANG_USES_CLOCK && changes_time) {
        Buffer source = {0};
        molang_retime(part->molang, clock, &source);
        take_source(draft, part, &source);
    }
}

void key_retime(ClipDraft *draft, Key *key, MolangClock clock)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        retime_part(draft, &key->pre.part[axis], clock);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        retime_part(draft, &key->post.part[axis], clock);
}

static void delay_life_time(ClipDraft *draft, Value *value, double seconds)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        if (!part->molang || !part->molang->root || !(part->molang->uses & MOLANG_USES_LIFE_TIME))
            continue;
        Buffer source = {0};
        molang_delay_life_time(part->molang, seconds, &source);
        take_source(draft, part, &source);
    }
}

void key_delay_life_time(ClipDraft *draft, Key *key, double seconds)
{
    delay_life_time(draft, &key->pre, seconds);
    delay_life_time(draft, &key->post, seconds);
}

/* Gives `key` the value and the curve that the channel has at its time, which is in the segment
 * that leaves `from`. An axis of numbers is sampled. One with Molang gets a mix of the two ends. */
static bool fill_key_in_segment(ClipDraft *draft, const Channel *channel, const Sampler *sampler,
                                const Key *from, Key *key, Error *error)
{
    const Target *target = sampler->target;
    const Key *to = from + 1;
    const Value *controls[4];
    segment_controls(sampler, channel->keys, channel->count, (size_t)(from - channel->keys),
                     controls);
    /* A spline is shaped by all four controls, and a line by the middle two. */
    const bool smooth = segment_is_smooth(target, from, to);
    const size_t first_control = smooth ? 0 : 1;
    const size_t last_control = 3 - first_control;
    Sampler ideal = *sampler;
    ideal.ideal_beziers = true;
    const Vec3 played = channel_sample(channel, &ideal, key->time);
    Value value = *controls[1];
    Value end = key_arrival(to, channel->kind);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        bool changes = to->from_rest || key_differs_by_axis(from) || key_differs_by_axis(to);
        bool plays_molang = false;
        for (size_t i = first_control; i <= last_control; i++) {
            const Part *control = &controls[i]->part[axis];
            if (!part_equal(control, &value.part[axis]))
                changes = true;
            if (control->molang && target->molang)
                plays_molang = true;
        }
        if (changes && plays_molang && smooth)
            return REFUSE(error, "a spline through Molang has no one value there; bake it first");
        if (changes && !plays_molang) {
            /* With the same number at both ends, the mix below leaves it alone. */
            value.part[axis] = (Part){.number = number_round(played.axis[axis], SAMPLED_DECIMALS)};
            end.part[axis] = value.part[axis];
        }
    }
    key_set_smooth(key, smooth);
    key->holds = from->holds;
    double share = (key->time - from->time) / (to->time - from->time);
    if (target->ease)
        share = target->ease(to->curve.easing, share);
    if (!value_mix(draft, &value, &end, share, error))
        return false;
    key_set_value(key, &value);
    return true;
}

bool channel_key_for(ClipDraft *draft, const Channel *channel, const Sampler *sampler, double time,
                     Key *key, Error *error)
{
    *key = (Key){.time = time, .skipped_axes = channel->unkeyed_axes, .draft.selected = true};
    if (channel->turn_count)
        return REFUSE(error, "it is a list of axis turns; bake it first");
    if (channel->count == 0) {
        const Value rest = value_default(channel->kind);
        key_set_value(key, &rest);
        return true;
    }
    const size_t passed = keys_up_to(channel->keys, channel->count, time + 1e-9);
    const Key nearest =
        key_as_played(sampler->target, channel->keys, channel->count, passed ? passed - 1 : 0);
    if (passed == 0) {
        key_set_value(key, &nearest.pre);
        return true;
    }
    const Key *latest = &nearest;
    if (!channel->constant && fabs(latest->time - time) <= 1e-9) {
        key->pre = key_arrival(latest, channel->kind);
        key->post = latest->post;
        key->has_pre = key_is_jump(latest) || latest->from_rest;
        key->curve = latest->curve;
        return true;
    }
    if (passed < channel->count)
        return fill_key_in_segment(draft, channel, sampler, &channel->keys[passed - 1], key, error);
    Value value = latest->post;
    if (keys_overshoot_at(sampler->target, channel->keys, channel->count, time) &&
        !value_has_molang(&value))
        value = value_of(channel_sample(channel, sampler, time));
    key_set_value(key, &value);
    return true;
}

/* Of the two keys around a time, the nearer one if it is within reach; otherwise NULL. `passed` is
 * how many keys are at or before the time. */
static Key *key_in_reach(Keys *keys, size_t passed, double time)
{
    Key *nearest = NULL;
    for (size_t i = passed ? passed - 1 : 0; i <= passed && i < keys->count; i++) {
        const double distance = fabs(keys->items[i].time - time);
        const bool is_nearer = !nearest || distance < fabs(nearest->time - time);
        if (distance <= KEY_REACH && is_nearer)
            nearest = &keys->items[i];
    }
    return nearest;
}

bool draft_put_key(ChannelDraft *channel, Key key)
{
    Keys *keys = &channel->keys;
    const size_t passed = keys_up_to(keys->items, keys->count, key.time);
    Key *old = key_in_reach(keys, passed, key.time);
    channel->constant = false;
    key.from_rest = false;
    if (old) {
        const bool changed =
            !value_equal(&old->post, &key.post) || !value_equal(&old->pre, &key.pre);
        key.time = old->time;
        key.draft.origin = old->draft.origin;
        key.text.node = old->text.node;
        *old = key;
        return changed;
    }
    key.draft.origin = NULL;
    key.text.node = NULL;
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
        key->from_rest = false;
        key->holds = false;
        key->pre_is_held = false;
        key->own_pre = NULL;
    }
}
