/* Carries easings through a target that lacks them. On the way there they are baked as `ease` bakes
 * them, and on the way back they are recognised. */
#include "converter.h"

#include "keybone/edit/rebake.h"

/* Whether the old target plays nothing but an easing from one of its keys to the next. */
static bool is_only_eased(const Converter *converter, const Key *from, const Key *to)
{
    if (!converter->from->ease || to->curve.easing.family == EASING_NONE || to != from + 1)
        return false;
    if (converter->source->slerp_rest)
        return false;
    Key uneased = *to;
    uneased.curve.easing = (Easing){0};
    return !key_differs_by_axis(from) && segment_is_straight(converter->from, from, &uneased);
}

static bool keeps_values(const Converter *converter, Segment segment)
{
    if (!segment_can_be_eased(segment))
        return false;
    return !value_has_molang(&segment.from->post) ||
           (converter->baker.may_keep_molang &&
            converter_value_carries_over(converter, &segment.from->post));
}

/* GeckoLib's easeInExpo is the standard one, except that it starts a thousandth of the way along.
 */
static bool starts_alike(const Converter *converter, Segment segment, const BakedCurve *curve)
{
    const BakedCurve played = {converter->from->ease, segment.to->curve.easing, converter->from};
    const double time = segment.from->time;
    return vec3_distance(segment_eased_value(segment, &played, time),
                         segment_eased_value(segment, curve, time)) <=
           converter->baker.tolerance * channel_unit(segment.kind);
}

bool converter_bake_easing(const Converter *converter, const Key *start, const Key *end,
                           Keys *between)
{
    const Segment segment = {converter->source->kind, start, end};
    if (!start->draft.origin || !is_only_eased(converter, start->draft.origin, end->draft.origin) ||
        !keeps_values(converter, segment))
        return false;
    const BakedCurve *curve = baked_curve_of(converter->from->ease, end->curve.easing);
    if (!curve || !starts_alike(converter, segment, curve))
        return false;
    bake_eased_segment(segment, curve, converter->baker.tolerance, between);
    converter->draft->keys_baked += between->count;
    return true;
}

/* A spline takes its shape from the keys around it, which would be others without the inner keys.
 */
static bool has_spline(const Keys *keys)
{
    ARRAY_EACH (const Key, key, *keys)
        if (key_is_smooth(key))
            return true;
    return false;
}

/* The easing takes the place of the keys only if they are within the export's tolerance of it. */
static bool restore_easing(const Converter *converter, const BakedEasing *baked, Key *to)
{
    Easing easing;
    if (baked->tolerance > converter->baker.tolerance ||
        !baked_curve_in_target(baked->curve, converter->to, &easing))
        return false;
    to->curve.easing = easing;
    return true;
}

void converter_restore_easings(const Converter *converter, Keys *keys)
{
    if (converter->same_target || !converter->to->ease || has_spline(keys))
        return;
    const BakedEasings easings = keys_find_baked_easings(
        converter->arena, converter->to, converter->source->kind, keys->items, keys->count);
    size_t kept = 0;
    size_t next = 0;
    for (size_t i = 0; i < keys->count; i++) {
        keys->items[kept++] = keys->items[i];
        if (next == easings.count || easings.items[next].from != i)
            continue;
        const BakedEasing *baked = &easings.items[next++];
        if (restore_easing(converter, baked, &keys->items[baked->to]))
            i = baked->to - 1;
    }
    keys->count = kept;
}
