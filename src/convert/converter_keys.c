/* The work on single keys, before and after a channel's segments are converted. Before, the values
 * are checked, and what only the old target would assume is spelled out. After, the jumps and
 * curves are put in the form that the new target needs. */
#include "converter.h"

#include "keybone/anim/axis_curve.h"

#include <math.h>

static void warn_of_default(const Converter *converter, double time)
{
    const char *place = draft_place(converter->draft, converter->channel, time);
    const char *warning = arena_printf(
        converter->arena,
        "clip '%s', %s: what is not a number was written as the default that plays there",
        converter->draft->clip->name, place);
    strings_add_once(&converter->report->warnings, warning);
}

static bool prepare_value(const Converter *converter, Value *value, double time)
{
    const size_t axis_count = converter->source->kind == CHANNEL_BEND ? 1 : AXIS_COUNT;
    for (size_t axis = 0; axis < axis_count; axis++) {
        Part *part = &value->part[axis];
        const bool is_left_out = converter->exporter->project && !part->node;
        if (!is_left_out && !json_is(part->node, JSON_NUMBER) && !json_is(part->node, JSON_STRING))
            warn_of_default(converter, time);
        if (!converter_prepare_molang(converter, part, time))
            return false;
    }
    return true;
}

/* `previous` is the key before it in time, or NULL. */
static bool needs_rewrite(const Converter *converter, const Key *key, const Key *previous)
{
    if (!converter->same_target)
        return true;
    const bool out_of_order = previous && previous->text.node->start > key->text.node->start;
    if (out_of_order && converter->to->keeps_file_order)
        return true;
    return !tidy_key_is_plain(&converter->exporter->tidier, converter->arena, converter->source,
                              key);
}

static void prepare_easing(Key *key, bool is_first)
{
    Easing *easing = &key->curve.easing;
    /* The number of steps is written as it is shown: whole, and at least the 2 that the game needs.
     */
    if (easing->family == EASING_STEPS && easing->has_argument)
        easing->argument = fmax(2, floor(easing->argument));
    /* No segment arrives at the first key, so its easing does nothing. */
    if (is_first && key->draft.rewrite)
        *easing = (Easing){0};
}

static void spell_out_default_pre(const Converter *converter, Key *key)
{
    const char *place = draft_place(converter->draft, converter->channel, key->time);
    strings_printf(&converter->report->warnings,
                   "clip '%s', %s has no 'pre', so %s approaches it from the default; "
                   "the export does the same",
                   converter->draft->clip->name, place, converter->from->title);
    key->pre = value_default(converter->source->kind);
    key->has_pre = true;
    key->from_rest = false;
}

/* Where keys are joined as orientations, even a held value plays as other angles: 300 as -60. */
static void spell_out_orientation(const Converter *converter, Value *value)
{
    if (value_has_molang(value))
        return;
    const Key key = {.pre = *value, .post = *value};
    const Channel held = {.kind = CHANNEL_ROTATION,
                          .keys = &key,
                          .count = 1,
                          .slerp_rest = converter->source->slerp_rest};
    *value = value_of(channel_sample(&held, &converter->baker.sampler, 0));
}

static bool prepare_key(const Converter *converter, Key *key, const Key *previous)
{
    if (!converter->exporter->project)
        tidy_note_lost_key_members(&converter->exporter->tidier, key);
    if (!prepare_value(converter, &key->pre, key->time))
        return false;
    if (!prepare_value(converter, &key->post, key->time))
        return false;
    if (converter->source->slerp_rest) {
        spell_out_orientation(converter, &key->pre);
        spell_out_orientation(converter, &key->post);
    }
    key->draft.rewrite = needs_rewrite(converter, key, previous);
    /* The next key's `pre` already makes the step, and the draft must not set it again. */
    key->holds = false;
    prepare_easing(key, previous == NULL);
    if (key->from_rest)
        spell_out_default_pre(converter, key);
    return true;
}

/* For a target that holds other sides of its first and last keys than `pre` and `post`. */
static void spell_out_held_sides(const Converter *converter)
{
    const Keys *keys = &converter->channel->keys;
    Key *first = &keys->items[0];
    Key *last = &keys->items[keys->count - 1];
    if (!segment_is_smooth(converter->from, first, keys->count > 1 ? first + 1 : first))
        first->pre = first->post;
    if (key_is_smooth(last))
        last->post = last->pre;
}

bool converter_prepare_keys(const Converter *converter)
{
    const Channel *source = converter->source;
    for (size_t i = 0; i < source->turn_count; i++) {
        Part angle = source->turns[i].angle;
        if (!converter_prepare_molang(converter, &angle, 0))
            return false;
    }

    const Key *previous = NULL;
    ARRAY_EACH (Key, key, converter->channel->keys) {
        if (!prepare_key(converter, key, previous))
            return false;
        previous = key;
    }
    if (previous && converter->from->jump_rule == JUMP_LOST_IN_SPLINES && !converter->same_target)
        spell_out_held_sides(converter);
    return true;
}

/* A `pre` at 0 is never played, but in a loop it says that the jump at the seam is meant. The
 * `post` at the loop's end is never played either, and can say so in every target. */
static void move_seam_jump_to_end(const Converter *converter, Keys *keys)
{
    if (keys->count == 0 || !converter_jumps_at_seam(converter))
        return;
    const double length = converter->baker.sampler.length;
    const Key *first = &keys->items[0];
    Key *last = &keys->items[keys->count - 1];
    if (last->time == length) {
        last->post = first->post;
    } else if (last->time < length && !value_equal(&last->post, &first->post)) {
        const Key end = {.time = length, .pre = last->post, .post = first->post};
        ARRAY_PUSH(*keys, end);
    }
}

static bool is_unchanged(const Key *key)
{
    const Key *origin = key->draft.origin;
    if (!origin || key_is_smooth(key) != key_is_smooth(origin))
        return false;
    return value_equal(&key->pre, &origin->pre) && value_equal(&key->post, &origin->post);
}

/* Leaves a key a `pre` only where that is played and differs from its `post`. */
static void settle_pre(Key *key, bool is_first)
{
    if (is_first && key->time == 0)
        key->pre = key->post;
    key->has_pre = !value_equal(&key->pre, &key->post);
}

static bool may_stay_smooth(const Converter *converter, const Keys *keys, size_t index)
{
    if (!converter->same_target)
        return converter->keeps_splines;
    const bool refused =
        converter->to->splines_need_numbers && spline_meets_molang(keys->items, keys->count, index);
    return !refused;
}

/* Makes two keys of each jump, if the new target would reach its `pre` early. */
static void split_jumps(const Converter *converter, Keys *keys)
{
    Keys split = {0};
    ARRAY_EACH (const Key, key, *keys)
        bake_add_key(&converter->baker, *key, &split);
    ARRAY_FREE(*keys);
    *keys = split;
}

void converter_finish_keys(const Converter *converter, Keys *keys)
{
    if (!converter->same_target && converter->to->length_rule != LENGTH_OF_KEYS)
        move_seam_jump_to_end(converter, keys);
    for (size_t i = 0; i < keys->count; i++) {
        Key *key = &keys->items[i];
        if (!converter->same_target || !is_unchanged(key))
            settle_pre(key, i == 0);
        if (key_is_smooth(key) && !may_stay_smooth(converter, keys, i))
            key_set_smooth(key, false);
        /* A project's Béziers have been baked, but a lone key or the last may still have handles.
         */
        if (converter->exporter->project)
            key_drop_axis_details(key, converter->source);
        if (!converter->to->ease)
            key->curve.easing = (Easing){0};
    }
    if (!converter->same_target || converter->source->unsorted)
        split_jumps(converter, keys);
}
