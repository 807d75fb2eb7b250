/* Each operation here works on one "lane" at a time: the keys that one axis has.
 *
 * A Bézier segment may have a plain key at one end, and then has fixed handles, which
 * cannot be stretched or reversed. So a lane spells out the handles of all its keys, with
 * handles of no length for straight segments, and the operation changes them all alike. Afterwards
 * a plain key becomes a Bézier key if the fixed handles are no longer the right ones.
 *
 * Where keys have modes, only the Bézier keys' own handles are changed here, and mode_handles.c
 * sees to the plain keys. */
#include "axis_curves.h"

#include "keybone/base/number.h"
#include "mode_handles.h"

#include <math.h>

enum { HANDLE_DECIMALS = 10, SPLIT_DECIMALS = 6 };

typedef struct {
    Key *key;
    AxisCurve curve;
    bool right_is_idle; /* it is a Bézier key before a plain one, so its right handle does not play
                         */
} LaneKey;

typedef ARRAY(LaneKey) Lane;

static bool is_bezier(const LaneKey *item)
{
    return item->curve.kind == CURVE_BEZIER;
}

bool keys_differ_by_axis(const Key *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (key_differs_by_axis(&keys[i]))
            return true;
    return false;
}

static Lane lane_read(const Target *target, Key *keys, size_t count, size_t axis)
{
    Lane lane = {0};
    for (size_t i = 0; i < count; i++)
        if (!key_skips(&keys[i], axis))
            ARRAY_PUSH(lane, (LaneKey){.key = &keys[i], .curve = key_axis_curve(&keys[i], axis)});
    for (size_t i = 1; !target_has_key_modes(target) && i < lane.count; i++) {
        LaneKey *from = &lane.items[i - 1];
        if (is_bezier(from) == is_bezier(from + 1))
            continue;
        from->curve.right = MISSING_RIGHT_HANDLE;
        from->right_is_idle = is_bezier(from);
    }
    return lane;
}

/* On a flat segment the handles' times do not matter. */
static bool is_flat(const LaneKey *from, const LaneKey *to, size_t axis)
{
    return from->curve.right.value == 0 && to->curve.left.value == 0 &&
           part_equal(&from->key->post.part[axis], &to->key->pre.part[axis]);
}

/* A Bézier key makes Béziers of both its segments, which an easing or a spline would not survive.
 */
static bool can_be_bezier_segment(const Lane *lane, size_t end)
{
    if (end == 0 || end >= lane->count)
        return true;
    const LaneKey *to = &lane->items[end];
    return is_bezier(to - 1) || is_bezier(to) || axis_curve_is_straight(&to->curve);
}

static void make_bezier(Lane *lane, size_t index)
{
    LaneKey *item = &lane->items[index];
    if (item->key->has_pre || !can_be_bezier_segment(lane, index) ||
        !can_be_bezier_segment(lane, index + 1))
        return;
    item->curve.kind = CURVE_BEZIER;
    item->curve.easing = (Easing){0};
}

/* Whether the segment that ends at lane->items[end] has one plain key, and is meant to play other
 * handles than the fixed ones. */
static bool lacks_handles(const Lane *lane, size_t end, size_t axis)
{
    const LaneKey *to = &lane->items[end];
    const LaneKey *from = to - 1;
    if (is_bezier(from) == is_bezier(to) || is_flat(from, to, axis))
        return false;
    const bool left_plays = is_bezier(to) || handle_equal(to->curve.left, MISSING_LEFT_HANDLE);
    return !left_plays || !handle_equal(from->curve.right, MISSING_RIGHT_HANDLE);
}

/* A key that becomes a Bézier key may need the same of the next one, so each pass runs the way that
 * this spreads. Returns whether every segment then has its handles. */
static bool settle_plain_keys(Lane *lane, size_t axis)
{
    for (size_t i = 1; i < lane->count; i++)
        if (lacks_handles(lane, i, axis) && !is_bezier(&lane->items[i]))
            make_bezier(lane, i);
    for (size_t i = lane->count; i-- > 1;)
        if (lacks_handles(lane, i, axis) && is_bezier(&lane->items[i]))
            make_bezier(lane, i - 1);
    for (size_t i = 1; i < lane->count; i++)
        if (lacks_handles(lane, i, axis))
            return false;
    return true;
}

/* Gives the keys their curves, and frees the lane. Returns whether they play as the lane meant. */
static bool lane_write(ClipDraft *draft, Lane *lane, size_t axis)
{
    const bool is_exact = target_has_key_modes(draft->target) || settle_plain_keys(lane, axis);
    ARRAY_EACH (LaneKey, item, *lane) {
        if (!is_bezier(item))
            item->curve.left = item->curve.right = (Handle){0};
        else if (item->right_is_idle && !is_bezier(item + 1))
            item->curve.right = key_axis_curve(item->key, axis).right;
        key_set_axis_curve(&draft->json.arena, item->key, axis, item->curve);
    }
    ARRAY_FREE(*lane);
    return is_exact;
}

/* A factor of 1 leaves the number exactly as it is. Adding 0 turns -0 into 0. */
static double scaled(double number, double factor)
{
    return fabs(factor) == 1 ? number * factor + 0.0
                             : number_round(number * factor, HANDLE_DECIMALS);
}

void key_multiply_handles(ClipDraft *draft, Key *key, Vec3 factors)
{
    if (!key_has_bezier(key))
        return;
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        AxisCurve *curve = &curves[axis];
        *curve = key_axis_curve(key, axis);
        curve->left.value = number_limited(scaled(curve->left.value, factors.axis[axis]));
        curve->right.value = number_limited(scaled(curve->right.value, factors.axis[axis]));
    }
    key_set_axis_curves(&draft->json.arena, key, curves);
}

void key_take_right_handles(ClipDraft *draft, Key *key, const Key *start)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        AxisCurve curve = key_axis_curve(key, axis);
        if (curve.kind != CURVE_BEZIER)
            continue;
        curve.right = key_axis_curve(start, axis).right;
        key_set_axis_curve(&draft->json.arena, key, axis, curve);
    }
}

void key_straighten_axes(ClipDraft *draft, Key *key)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        curves[axis] = (AxisCurve){.easing = key_axis_curve(key, axis).easing};
    key_set_axis_curves(&draft->json.arena, key, curves);
}

/* Some targets play easeInQuint as a quartic. */
Easing reversed_easing(const Target *target, Easing easing)
{
    if (target->in_quint_is_quart && easing.family == EASING_QUINT && easing.direction == EASING_IN)
        easing.family = EASING_QUART;
    const bool has_direction = easing.family != EASING_NONE && easing.family < EASING_STEPS;
    if (has_direction && easing.direction != EASING_IN_OUT)
        easing.direction = easing.direction == EASING_IN ? EASING_OUT : EASING_IN;
    return easing;
}

static Handle turned_round(Handle handle)
{
    return (Handle){scaled(handle.time, -1), handle.value};
}

/* The curve for old->items[index] once the lane is reversed. The segment that left the key then
 * arrives at it. The new first key takes over what arrived at the old first one. */
static AxisCurve reversed_curve(const Target *target, const Lane *old, size_t index)
{
    const LaneKey *item = &old->items[index];
    const LaneKey *next = &old->items[(index + 1) % old->count];
    AxisCurve curve = {.kind = item->curve.kind};
    if (!is_bezier(item) && is_bezier(next))
        curve.kind = CURVE_LINEAR;
    else if (!is_bezier(item))
        curve = (AxisCurve){.kind = next->curve.kind, .easing = next->curve.easing};
    if (target_has_key_modes(target))
        curve.kind = item->curve.kind;
    if (index + 1 < old->count)
        curve.easing = reversed_easing(target, curve.easing);
    curve.left = turned_round(item->curve.right);
    curve.right = turned_round(item->curve.left);
    return curve;
}

void keys_reverse_axis_curves(ClipDraft *draft, const Key *old, Key *keys, size_t count)
{
    if (!keys_differ_by_axis(old, count))
        return;
    Key *old_copy = arena_copy(&draft->json.arena, old, count, sizeof *old);
    for (size_t i = 0; i < count; i++)
        keys[i].curve = old[count - 1 - i].curve;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Lane before = lane_read(draft->target, old_copy, count, axis);
        Lane lane = lane_read(draft->target, keys, count, axis);
        for (size_t i = 0; i < lane.count; i++)
            lane.items[i].curve = reversed_curve(draft->target, &before, lane.count - 1 - i);
        lane_write(draft, &lane, axis);
        ARRAY_FREE(before);
    }
}

/* By how much the handles of the segment that ends at lane->items[end] are stretched. The handles
 * beyond the lane's two ends go with their keys. */
static double segment_scale(const Lane *lane, size_t end, double scale)
{
    const Key *from = lane->items[end > 0 ? end - 1 : 0].key;
    const Key *to = lane->items[end < lane->count ? end : end - 1].key;
    if (from->draft.selected == to->draft.selected)
        return from->draft.selected ? scale : 1;
    const double ratio =
        (to->time - from->time) / (to->draft.origin->time - from->draft.origin->time);
    return ratio > 0 ? ratio : 1;
}

bool channel_stretch_handles(ClipDraft *draft, ChannelDraft *channel, double scale)
{
    const Keys *keys = &channel->keys;
    if (scale == 1 || !keys_differ_by_axis(keys->items, keys->count))
        return true;
    bool is_exact = true;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Lane lane = lane_read(draft->target, keys->items, keys->count, axis);
        for (size_t i = 0; i < lane.count; i++) {
            AxisCurve *curve = &lane.items[i].curve;
            curve->left.time = scaled(curve->left.time, segment_scale(&lane, i, scale));
            curve->right.time = scaled(curve->right.time, segment_scale(&lane, i + 1, scale));
        }
        if (!lane_write(draft, &lane, axis))
            is_exact = false;
    }
    return is_exact;
}

static Handle handle_from(Handle key, Handle control)
{
    return (Handle){number_round(control.time - key.time, SPLIT_DECIMALS) + 0.0,
                    number_round(control.value - key.value, SPLIT_DECIMALS) + 0.0};
}

/* `added` is the first of `count` new keys, which have a neighbour on each side. */
static void split_bezier(const Sampler *sampler, LaneKey *added, size_t count, size_t axis)
{
    const Key *from = added[-1].key;
    const Key *to = added[count].key;
    const double time = added->key->time;
    const Bezier whole = segment_bezier(
        sampler->target, from, to, axis, value_sample(&from->post, sampler, time).axis[axis],
        value_sample(&to->pre, sampler, time).axis[axis], to->time - from->time);
    for (size_t i = 0; i < count; i++)
        added[i].curve = (AxisCurve){.kind = CURVE_BEZIER};
    for (LaneKey *end = added; end <= added + count; end++) {
        const Bezier part =
            bezier_part(&whole, end[-1].key->time - from->time, end->key->time - from->time);
        end[-1].curve.right = handle_from(part.point[0], part.point[1]);
        end->curve.left = handle_from(part.point[3], part.point[2]);
    }
}

static void split_lane(ClipDraft *draft, const Sampler *sampler, Keys *keys, KeyRun run,
                       size_t axis)
{
    Lane lane = lane_read(draft->target, keys->items, keys->count, axis);
    for (size_t i = 1; i + run.count < lane.count; i++) {
        LaneKey *added = &lane.items[i];
        const LaneKey *next = &added[run.count];
        if (added->key != &keys->items[run.first])
            continue;
        for (size_t k = 0; k < run.count; k++)
            added[k].curve.kind = next->curve.kind;
        if (segment_is_bezier(sampler->target, added[-1].key, next->key, axis))
            split_bezier(sampler, added, run.count, axis);
    }
    lane_write(draft, &lane, axis);
}

void keys_split_at_run(ClipDraft *draft, const Sampler *sampler, Keys *keys, KeyRun run)
{
    if (keys->count < 2 || !keys_differ_by_axis(keys->items, keys->count))
        return;
    if (target_has_key_modes(draft->target)) {
        keys_split_by_mode(draft, sampler, keys, run);
        return;
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!key_skips(&keys->items[run.first], axis))
            split_lane(draft, sampler, keys, run, axis);
}

void keys_split_axis_curves(ClipDraft *draft, const Sampler *sampler, Keys *keys, size_t index)
{
    keys_split_at_run(draft, sampler, keys, (KeyRun){index, 1});
}
