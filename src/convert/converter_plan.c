/* Decides which segments of a channel have to be baked. A segment is kept if the new target plays
 * it alike from the same two keys. From a target to itself, all are kept but those that the runtime
 * would reject, and the splines whose shape would change with them. */
#include "converter.h"

/* Finds the new target's name for the same curve. */
static bool find_like_easing(const Converter *converter, Easing easing, Easing *like)
{
    if (!converter->to->ease)
        return false;
    /* The targets with one curve a key share their steps, and their easings' arguments. */
    const bool are_kin =
        target_has_one_curve_a_key(converter->from) && target_has_one_curve_a_key(converter->to);
    const bool takes_argument =
        easing.has_argument &&
        easing_curves_match(converter->from->ease, easing, converter->to->ease, easing);
    /* Blockbench previews steps by a formula of its own. */
    const bool shares_steps = easing.family == EASING_STEPS && !converter->exporter->project;
    if (are_kin && (shares_steps || takes_argument)) {
        *like = easing;
        return true;
    }
    return easing_find_curve(converter->from->ease, easing, converter->to->ease, like);
}

/* Whether the target refuses the spline that leaves this key, for the Molang around it. */
static bool is_refused_spline(const Converter *converter, const Key *key)
{
    const Channel *source = converter->source;
    const size_t index = (size_t)(key->draft.origin - source->keys);
    return converter->from->splines_need_numbers &&
           spline_meets_molang(source->keys, source->count, index);
}

static bool shape_splines_alike(const Target *a, const Target *b)
{
    return a->smooth_leaving == b->smooth_leaving && a->smooth_arriving == b->smooth_arriving &&
           a->spline_ends == b->spline_ends &&
           target_has_one_curve_a_key(a) == target_has_one_curve_a_key(b);
}

/* A project's splines follow other rules than any game's, but many channels come out the same. */
static bool plays_alike_as_it_is(const Converter *converter)
{
    static const double rounding_error = 1e-6;
    const PlayedChannel before = {converter->source, converter->baker.sampler};
    PlayedChannel after = before;
    after.sampler.target = converter->to;
    Difference worst = {0};
    channel_compare(&before, &after, 0, converter->exporter->length, &worst);
    return !converter->source->slerp_rest && worst.degrees <= rounding_error;
}

/* An export has to play alike in the target's newer version too. */
static bool may_overshoot(const Target *target)
{
    return target->overshoots_last_key ||
           (target->newer_version && target->newer_version->overshoots_last_key);
}

/* A spline takes its shape from the keys around it, so it stays only if no key comes or goes. */
bool converter_can_keep_splines(const Converter *converter)
{
    const Channel *source = converter->source;
    const bool is_of_project = converter->exporter->project != NULL;
    if (!is_of_project && !shape_splines_alike(converter->from, converter->to))
        return false;
    if (source->count == 0 || source->unsorted)
        return false;
    const double last_time = source->keys[source->count - 1].time;
    const double length = converter->exporter->length;
    const bool gets_end_key = converter->to->length_rule == LENGTH_OF_KEYS && last_time < length;
    if (source->keys[0].time != 0 || last_time > length || gets_end_key)
        return false;
    const bool ends_early_on_spline =
        last_time < length && key_is_smooth(&source->keys[source->count - 1]);
    if (ends_early_on_spline &&
        (converter->from->overshoots_last_key || may_overshoot(converter->to)))
        return false;
    for (size_t i = 0; i < source->count; i++) {
        const Key *key = &source->keys[i];
        Easing easing = key->curve.easing;
        const bool is_baked =
            easing.family != EASING_NONE && !find_like_easing(converter, easing, &easing);
        if (is_baked || key_is_jump(key) || key_has_molang(key) || key_differs_by_axis(key))
            return false;
        /* Even a `pre` that is no jump changes the curve of a target that reaches it early. */
        if (key->has_pre && target_has_one_curve_a_key(converter->from))
            return false;
    }
    return !is_of_project || plays_alike_as_it_is(converter);
}

/* Returns whether the new target has the segment's curve, and gives `end` its easing there. */
static bool carry_curve_over(const Converter *converter, const Key *start, Key *end)
{
    const Key *old_end = end->draft.origin;
    if (converter->source->slerp_rest)
        return false;
    if (key_differs_by_axis(start->draft.origin) || key_differs_by_axis(old_end))
        return false;
    if (segment_is_smooth(converter->from, start->draft.origin, old_end))
        return converter->keeps_splines;
    const bool eased = converter->from->ease && old_end->curve.easing.family != EASING_NONE;
    if (!eased)
        return true;
    return find_like_easing(converter, old_end->curve.easing, &end->curve.easing);
}

/* Some targets reach the `pre` of a jump a moment early, which shows if the segment is fast. */
static bool reaches_jump_alike(const Converter *converter, const Key *start, const Key *end)
{
    const bool is_split = converter->to->pre_lead > 0 || converter->to->jump_rule == JUMP_HALFWAY;
    if (converter->from->pre_lead == 0 && !is_split)
        return true;
    Key arrival = *end;
    if (is_split)
        arrival.time -= JUMP_WIDTH;
    return segment_plays_source(&converter->baker, start, &arrival, end->time);
}

/* Whether the key may have two sides in the export, even if it has only one so far. */
static bool may_become_jump(const Converter *converter, const Key *key, bool baked_after)
{
    if (key->has_pre)
        return true;
    /* Baking what follows turns its `post` into numbers, while its `pre` stays Molang. */
    if (baked_after && value_has_molang(&key->pre))
        return true;
    /* A jump at a loop's seam is moved to the key at its end. */
    return key->time == converter->exporter->length && converter_jumps_at_seam(converter);
}

/* Returns whether the segment needs no baking. `baked_after` is about the segment that follows. */
static bool keep_segment(const Converter *converter, const Key *start, Key *end, bool baked_after)
{
    const bool values_carry_over = converter_value_carries_over(converter, &start->post) &&
                                   converter_value_carries_over(converter, &end->pre);
    if (!values_carry_over || start->time < 0)
        return false;
    if (converter->same_target)
        return !is_refused_spline(converter, start);
    if (!carry_curve_over(converter, start, end))
        return false;
    if (may_become_jump(converter, end, baked_after))
        return reaches_jump_alike(converter, start, end);
    return true;
}

/* Whether a spline leaves the key two places before keys[index]. In a loop, the last key stands for
 * the first, so the count goes on from the end. */
static bool has_spline_two_before(const Converter *converter, size_t index)
{
    const Keys *keys = &converter->channel->keys;
    if (index >= 2)
        return key_is_smooth(&keys->items[index - 2]);
    return converter->baker.sampler.loops && key_is_smooth(&keys->items[keys->count - 2]);
}

/* Marks what has to be baked so that the splines which stay keep their shape. */
static void mark_disturbed_splines(const Converter *converter, bool *baked)
{
    const Keys *keys = &converter->channel->keys;
    /* A `pre` that has been spelled out would pull on the spline two keys before it. */
    for (size_t i = 1; i < keys->count; i++)
        if (keys->items[i].draft.origin->from_rest && has_spline_two_before(converter, i))
            baked[i - 1] = true;
    mark_touching_splines(&converter->baker.sampler, converter->source, baked);
}

const bool *converter_plan_segments(const Converter *converter)
{
    const Keys *keys = &converter->channel->keys;
    bool *baked = arena_alloc(converter->arena, keys->count, sizeof *baked);
    /* It goes backwards, because baking a segment can make a jump of the key that starts it. */
    for (size_t i = keys->count - 1; i > 0; i--)
        baked[i - 1] = !keep_segment(converter, &keys->items[i - 1], &keys->items[i], baked[i]);
    if (converter->same_target)
        mark_disturbed_splines(converter, baked);
    return baked;
}
