/* Makes a channel's new keys. It walks from time 0 to the end of the clip, copies the segments that
 * the plan keeps, and bakes the others into linear keys. The stretches before the first key and
 * after the last are baked too if they hold Molang that does not carry over. */
#include "converter.h"

#include <math.h>

/* Why the value's Molang cannot be translated, or NULL. */
static const char *obstacle_in(const Converter *converter, const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *expression = value->part[axis].molang;
        if (expression && expression->root && !molang_carries_over(&converter->baker, expression))
            return bake_translate(&converter->baker, converter->arena, expression, axis).obstacle;
    }
    return NULL;
}

/* If the channel has Molang that cannot be translated, the refusal starts with the cause. */
static bool refuse_baking(const Converter *converter, double time, const char *reason,
                          const char *cause)
{
    const Channel *source = converter->source;
    const bool translates = converter->from->molang && converter->to->molang;
    const char *obstacle = NULL;
    for (size_t i = 0; translates && !obstacle && i < source->count; i++) {
        obstacle = obstacle_in(converter, &source->keys[i].pre);
        if (!obstacle)
            obstacle = obstacle_in(converter, &source->keys[i].post);
    }
    if (obstacle)
        reason = arena_printf(converter->arena, "%s, so %s", obstacle, reason);
    return converter_refuse_for(converter, time, reason, cause);
}

/* Adds `start` and the keys between the two, but not `end`. That is either one of the source's
 * keys, or a new one of which only the time is set. */
static bool bake_segment(const Converter *converter, Key *start, Key *end, Keys *result)
{
    Error error;
    Keys between = {0};
    Strings missing = {0};
    converter->draft->missing_inputs = &missing;
    bool baked = false;
    if (!end->draft.origin)
        baked = bake_to_new_key(&converter->baker, start, end, &between, &error);
    else if (converter_bake_easing(converter, start, end, &between))
        baked = bake_is_within_limits(&converter->baker, &error);
    else
        baked = bake_stretch(&converter->baker, start, end, &between, &error);
    key_set_smooth(start, false);
    end->curve.easing = (Easing){0};
    ARRAY_PUSH(*result, *start);
    ARRAY_EACH (const Key, key, between)
        ARRAY_PUSH(*result, *key);
    ARRAY_FREE(between);
    converter->draft->missing_inputs = NULL;
    const char *cause = export_take_missing_inputs(converter->report, &missing);
    return baked || refuse_baking(converter, start->time, error.message, cause);
}

/* Whether Molang that has to be baked keeps the channel moving after its last key. */
static bool tail_varies_in_time(const Converter *converter)
{
    const Channel *source = converter->source;
    unsigned uses = 0;
    for (size_t i = 0; i < source->turn_count; i++) {
        const Molang *angle = source->turns[i].angle.molang;
        if (angle)
            uses |= angle->uses;
    }
    if (source->count > 0) {
        const Value *last = &source->keys[source->count - 1].post;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (!converter_part_carries_over(converter, &last->part[axis]))
                uses |= last->part[axis].molang->uses;
    }
    return uses & (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME);
}

/* An endless clip gets a length only if baking needs an end. That is the one which the user named,
 * or else its period. */
static bool settle_length(const Converter *converter)
{
    Exporter *exporter = converter->exporter;
    if (exporter->length != 0 || !tail_varies_in_time(converter))
        return true;
    const ExportOptions *options = exporter->options;
    exporter->length = options->length;
    if (exporter->length != 0)
        return true;
    const Clip *clip = converter->draft->clip;
    if (exporter->period.kind == PERIOD_UNKNOWN)
        exporter->period = clip_find_period(clip, &options->inputs, options->tolerance);
    if (exporter->period.kind == PERIOD_STILL)
        return true;
    if (exporter->period.kind != PERIOD_FOUND) {
        const Refusal refusal = export_length_refusal(converter->report, exporter->period);
        return refuse_baking(converter, 0, refusal.reason, refusal.cause);
    }
    exporter->length = exporter->period.seconds;
    strings_add(&converter->report->warnings,
                period_notice(converter->arena, clip, exporter->period));
    return true;
}

/* Adds the last key, and bakes from there to the end of the clip. */
static bool bake_tail(const Converter *converter, Key *last, Keys *result)
{
    if (!settle_length(converter))
        return false;
    Key closing = {.time = fmax(converter->exporter->length, last->time)};
    const size_t count_with_last = result->count + 1;
    if (!bake_segment(converter, last, &closing, result))
        return false;
    const bool stands_still = result->count == count_with_last && !closing.has_pre &&
                              value_equal(&closing.pre, &last->post);
    if (closing.time > last->time && !stands_still)
        ARRAY_PUSH(*result, closing);
    return true;
}

bool converter_bake_whole(const Converter *converter, Keys *result)
{
    Key start = {.post = value_default(converter->source->kind)};
    if (!bake_tail(converter, &start, result))
        return false;
    result->items[0].pre = result->items[0].post;
    converter->channel->constant = result->count == 1;
    return true;
}

/* The time before the first key is not documented for every target, so a key at 0 settles it. */
static bool add_head(const Converter *converter, Key *first, Keys *result)
{
    if (first->time <= 0)
        return true;
    const bool carries_over = converter_value_carries_over(converter, &first->pre);
    if (converter->same_target && carries_over)
        return true;
    Key start = {.pre = first->pre, .post = first->pre};
    first->curve.easing = (Easing){0};
    if (!carries_over)
        return bake_segment(converter, &start, first, result);
    ARRAY_PUSH(*result, start);
    return true;
}

static bool add_last_key(const Converter *converter, Key *last, Keys *result)
{
    const Channel *source = converter->source;
    const bool overshoots =
        !converter->same_target && last->time < converter->exporter->length &&
        keys_overshoot_at(converter->from, source->keys, source->count, last->time);
    if (overshoots || !converter_value_carries_over(converter, &last->post))
        return bake_tail(converter, last, result);
    ARRAY_PUSH(*result, *last);
    return true;
}

/* Returns the index of the last key at or before time 0, or else that of the first key. */
static size_t first_played_key(const Keys *keys)
{
    const size_t passed = keys_up_to(keys->items, keys->count, 0);
    return passed > 0 ? passed - 1 : 0;
}

bool converter_bake_segments(const Converter *converter, Keys *result)
{
    Keys *keys = &converter->channel->keys;
    const bool *baked = converter_plan_segments(converter);
    const double length = converter->exporter->length;
    if (keys->items[0].time > length && converter->to->length_rule == LENGTH_OF_KEYS)
        return converter_bake_whole(converter, result);
    if (!add_head(converter, &keys->items[0], result))
        return false;
    for (size_t i = first_played_key(keys); i < keys->count; i++) {
        Key key = keys->items[i];
        /* A key before time 0 gives way to a new one at 0. */
        if (key.time < 0)
            key = (Key){.pre = key.post, .post = key.post};

        /* Keys past the clip's end stay only in their own target, and only if they need no work. */
        const bool drops_the_rest = key.time >= length && (baked[i] || !converter->same_target);
        if (i + 1 == keys->count || drops_the_rest)
            return add_last_key(converter, &key, result);

        Key *next = &keys->items[i + 1];
        const bool passes_end = next->time > length;
        /* Where the last key ends the clip, one past the end would lengthen it. */
        if (passes_end && (baked[i] || converter->to->length_rule == LENGTH_OF_KEYS))
            return bake_tail(converter, &key, result);
        if (!baked[i])
            ARRAY_PUSH(*result, key);
        else if (!bake_segment(converter, &key, next, result))
            return false;
    }
    return true;
}
