/* Finds the baked easings among a channel's keys. Any two keys could be the ends of one, and baking
 * is slow, so the pairs are weeded out by tests that every bake passes, the cheapest first: the
 * form and the times of the keys between, their shape, and the curves that pass near them.
 *
 * From each key the farthest end is tried first, because the start of some bakes is a bake too: the
 * first half of an easeInQuad is an easeInQuad. */
#include "baked_parts.h"

#include "keybone/anim/sample.h"

#include <math.h>

/* easeInOutBounce changes the side that it bends to 14 times, and no curve does so more often. The
 * rest allows for rounding. */
enum { MOST_BEND_CHANGES = 32 };
/* The old bakes that are not recognised have a few keys, or keys at least 5 ms apart. */
enum { MOST_OLD_BAKE_KEYS = 200 };

typedef struct {
    const Target *target;
    ChannelKind kind;
    const Key *keys;
    size_t count;
} Search;

bool segment_is_straight(const Target *target, const Key *from, const Key *to)
{
    const bool arrives_early = to->has_pre && target->pre_lead > 0;
    return !segment_is_smooth(target, from, to) && !from->holds && !to->from_rest &&
           !arrives_early && from->curve.kind != CURVE_BY_AXIS && to->curve.kind != CURVE_BY_AXIS &&
           from->skipped_axes == to->skipped_axes &&
           (!target->ease || to->curve.easing.family == EASING_NONE);
}

static bool may_be_inner(const Key *key)
{
    return !key->has_pre && time_is_on_grid(key->time, 1);
}

static Vec3 change_between(const Key *from, const Key *to)
{
    Vec3 change = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!from->post.part[axis].molang)
            change.axis[axis] = to->pre.part[axis].number - from->post.part[axis].number;
    return change;
}

static size_t largest_axis(Vec3 change)
{
    size_t largest = 0;
    for (size_t axis = 1; axis < AXIS_COUNT; axis++)
        if (fabs(change.axis[axis]) > fabs(change.axis[largest]))
            largest = axis;
    return largest;
}

/* All axes of a bake keep the same pace, so any two changes from its start are parallel, as far as
 * rounding lets them be. */
static bool are_parallel(Vec3 a, Vec3 b)
{
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        const size_t k = (i + 1) % AXIS_COUNT;
        const double sizes = fabs(a.axis[i]) + fabs(a.axis[k]) + fabs(b.axis[i]) + fabs(b.axis[k]);
        const double slack = COARSEST_ROUNDING * (sizes + 2 * COARSEST_ROUNDING);
        if (fabs(a.axis[i] * b.axis[k] - a.axis[k] * b.axis[i]) > slack)
            return false;
    }
    return true;
}

/* Whether the motion on the axis is faster after the key than before it. */
static bool bends_up(const Key *key, size_t axis)
{
    const double value = key->post.part[axis].number;
    const double rise_before = value - key[-1].post.part[axis].number;
    const double rise_after = key[1].pre.part[axis].number - value;
    return rise_after * (key->time - key[-1].time) > rise_before * (key[1].time - key->time);
}

/* The index of the last key that could end a bake which starts at keys[first]. */
static size_t farthest_end(const Search *search, size_t first)
{
    const Key *from = &search->keys[first];
    Vec3 largest = {{0}};
    size_t axis = 0;
    size_t bend_changes = 0;
    size_t end = first;
    while (end + 1 < search->count && end - first <= MOST_INNER_KEYS) {
        const Key *key = &search->keys[end];
        if ((end > first && !may_be_inner(key)) ||
            !segment_is_straight(search->target, key, key + 1))
            break;
        const Vec3 change = change_between(from, key + 1);
        if (!are_parallel(largest, change) ||
            !segment_can_be_eased((Segment){search->kind, from, key + 1}))
            break;
        if (end > first + 1 && bends_up(key, axis) != bends_up(key - 1, axis))
            bend_changes++;
        if (bend_changes > MOST_BEND_CHANGES)
            break;
        const size_t its_axis = largest_axis(change);
        if (fabs(change.axis[its_axis]) > fabs(largest.axis[axis])) {
            largest = change;
            axis = its_axis;
        }
        end++;
    }
    return end;
}

/* The curves that pass near some inner keys, which are spread over the segment. */
static CurveSet curves_near_keys(Segment segment)
{
    static const size_t eighths[] = {4, 2, 6, 1, 7, 3, 5};
    const Vec3 change = change_between(segment.from, segment.to);
    const size_t axis = largest_axis(change);
    const size_t inner_count = (size_t)(segment.to - segment.from - 1);
    const double start = segment.from->post.part[axis].number;
    const double duration = segment.to->time - segment.from->time;
    CurveSet curves = change.axis[axis] == 0 ? 0 : ~(CurveSet)0;
    for (size_t i = 0; curves && i < COUNT_OF(eighths); i++) {
        const Key *key = segment.from + 1 + inner_count * eighths[i] / 8;
        curves &= baked_curves_near((key->time - segment.from->time) / duration,
                                    (key->post.part[axis].number - start) / change.axis[axis]);
    }
    return curves;
}

static bool recognise(const Search *search, BakedEasing *baked)
{
    const Segment segment = {search->kind, &search->keys[baked->from], &search->keys[baked->to]};
    CurveSet curves = curves_near_keys(segment);
    for (size_t i = 0; curves; i++, curves >>= 1) {
        if (!(curves & 1))
            continue;
        baked->curve = baked_curve_at(i);
        baked->tolerance = segment_baked_tolerance(segment, baked->curve);
        if (baked->tolerance > 0)
            return true;
    }
    return false;
}

/* Every bake has an inner key on a millisecond that is no whole hundredth of a second. Returns the
 * index of the first such key after keys[index], or the count of the keys. */
static size_t next_odd_key(const Search *search, size_t index)
{
    for (index++; index < search->count; index++) {
        const Key *key = &search->keys[index];
        if (may_be_inner(key) && !time_is_on_grid(key->time, 10))
            break;
    }
    return index;
}

static bool find_from(const Search *search, size_t first, size_t odd_key, BakedEasing *baked)
{
    baked->from = first;
    baked->to = farthest_end(search, first);
    for (; baked->to > first + LEAST_INNER_KEYS && baked->to > odd_key; baked->to--)
        if (recognise(search, baked))
            return true;
    return false;
}

BakedEasings keys_find_baked_easings(Arena *arena, const Target *target, ChannelKind kind,
                                     const Key *keys, size_t count)
{
    const Search search = {target, kind, keys, count};
    ARRAY(BakedEasing) found = {0};
    size_t odd_key = 0;
    size_t first = 0;
    while (first + LEAST_INNER_KEYS + 1 < count) {
        if (odd_key <= first)
            odd_key = next_odd_key(&search, first);
        if (odd_key == count)
            break;
        BakedEasing baked;
        if (find_from(&search, first, odd_key, &baked)) {
            ARRAY_PUSH(found, baked);
            first = baked.to;
        } else {
            first++;
        }
    }
    BakedEasings easings = {.count = found.count};
    if (found.count > 0)
        easings.items = arena_copy(arena, found.items, found.count, sizeof *found.items);
    ARRAY_FREE(found);
    return easings;
}

bool channel_find_old_bake(const Channel *channel, size_t to, BakedEasing *baked)
{
    const size_t earliest = to > MOST_OLD_BAKE_KEYS ? to - MOST_OLD_BAKE_KEYS : 0;
    for (size_t from = earliest; from + 1 < to; from++) {
        const Segment segment = {channel->kind, &channel->keys[from], &channel->keys[to]};
        CurveSet curves = segment_can_be_eased(segment) ? curves_near_keys(segment) : 0;
        for (size_t i = 0; curves; i++, curves >>= 1) {
            if ((curves & 1) && segment_may_be_old_bake(segment, baked_curve_at(i))) {
                *baked = (BakedEasing){from, to, baked_curve_at(i), DEFAULT_TOLERANCE};
                return true;
            }
        }
    }
    return false;
}

const BakedEasing *baked_easing_before(BakedEasings easings, size_t index)
{
    size_t low = 0;
    size_t high = easings.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (easings.items[middle].to < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low < easings.count && easings.items[low].from < index ? &easings.items[low] : NULL;
}

bool baked_easings_hide(BakedEasings easings, size_t index)
{
    const BakedEasing *baked = baked_easing_before(easings, index);
    return baked && index < baked->to;
}
