/* Plays keys whose axes go their own ways, one axis at a time. A Bézier segment is worked out here.
 * For any other, the keys that shape it are copied with only that axis, and played as usual. */
#include "keybone/anim/axis_curve.h"

#include <math.h>

/* The game reads a Bézier from a table of points, at so many equal steps of its parameter. */
enum { TABLE_STEPS = 200 };
/* Halvings of the parameter that find a time to a billionth of the segment or better. */
enum { BISECTIONS = 36 };
/* In seconds. A cut this near to an end of a curve is taken for that end. */
static const double SAME_END = 1e-4;

/* The keys that an axis has around a time. Each is NULL if there is none. */
typedef struct {
    const Key *from, *to, *after;
} AxisKeys;

/* A key with a `pre` has its curve on the way to that, so no Bézier leaves it. */
static bool bezier_leaves(const Key *key, size_t axis)
{
    return !key->has_pre && key_axis_curve(key, axis).kind == CURVE_BEZIER;
}

bool segment_is_bezier(const Target *target, const Key *from, const Key *to, size_t axis)
{
    if (target_has_key_modes(target)) {
        const bool has_bezier_key = key_has_bezier(from) || key_has_bezier(to);
        return has_bezier_key && !from->holds && !segment_is_smooth(target, from, to);
    }
    return bezier_leaves(from, axis) || key_axis_curve(to, axis).kind == CURVE_BEZIER;
}

/* A handle that reaches outside its segment is cut to it, and its value shrinks with the excess:
 * one that is three segments long keeps a third of its value. */
static Handle clamped(Handle handle, double earliest, double latest)
{
    const double time = fmin(fmax(handle.time, earliest), latest);
    const double excess = fabs(handle.time - time) / (latest - earliest);
    return (Handle){time, handle.value / (1 + excess)};
}

/* The two handles that shape a segment. */
typedef struct {
    Handle right, left; /* of its first key, and of its last */
} SegmentHandles;

static SegmentHandles handles_by_axis(const Key *from, const Key *to, size_t axis, double seconds)
{
    const AxisCurve arriving = key_axis_curve(to, axis);
    Handle right = MISSING_RIGHT_HANDLE;
    Handle left = MISSING_LEFT_HANDLE;
    if (arriving.kind == CURVE_BEZIER) {
        left = arriving.left;
        if (bezier_leaves(from, axis))
            right = key_axis_curve(from, axis).right;
    }
    return (SegmentHandles){clamped(right, 0, seconds), clamped(left, -seconds, 0)};
}

/* Here a handle that is cut to its segment keeps its value. */
static SegmentHandles handles_by_mode(const Key *from, const Key *to, size_t axis, double seconds)
{
    Handle right = key_has_bezier(from) ? key_axis_curve(from, axis).right : DEFAULT_RIGHT_HANDLE;
    Handle left = key_has_bezier(to) ? key_axis_curve(to, axis).left : DEFAULT_LEFT_HANDLE;
    right.time = fmin(fmax(right.time, 0), seconds);
    left.time = fmin(fmax(left.time, -seconds), 0);
    return (SegmentHandles){right, left};
}

Bezier segment_bezier(const Target *target, const Key *from, const Key *to, size_t axis,
                      double start, double end, double seconds)
{
    const SegmentHandles handles = target_has_key_modes(target)
                                       ? handles_by_mode(from, to, axis, seconds)
                                       : handles_by_axis(from, to, axis, seconds);
    const Handle right = handles.right;
    const Handle left = handles.left;
    return (Bezier){{{0, start},
                     {right.time, start + right.value},
                     {seconds + left.time, end + left.value},
                     {seconds, end}}};
}

static Handle between(Handle a, Handle b, double share)
{
    return (Handle){a.time + (b.time - a.time) * share, a.value + (b.value - a.value) * share};
}

/* De Casteljau's construction. */
static void split_at_parameter(const Bezier *curve, double parameter, Bezier *before, Bezier *after)
{
    Bezier work = *curve;
    for (size_t level = 0; level < 4; level++) {
        const size_t last = 3 - level;
        before->point[level] = work.point[0];
        after->point[last] = work.point[last];
        for (size_t i = 0; i < last; i++)
            work.point[i] = between(work.point[i], work.point[i + 1], parameter);
    }
}

static Handle point_at(const Bezier *curve, double parameter)
{
    Bezier before;
    Bezier after;
    split_at_parameter(curve, parameter, &before, &after);
    return after.point[0];
}

double bezier_time_at(const Bezier *curve, double parameter)
{
    const double rest = 1 - parameter;
    const double handles = rest * curve->point[1].time + parameter * curve->point[2].time;
    return parameter * (3 * rest * handles + parameter * parameter * curve->point[3].time);
}

/* Time never runs backward along a curve whose handles are clamped, so there is one answer. */
static double parameter_at(const Bezier *curve, double time)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (bezier_time_at(curve, middle) <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Bezier bezier_part(const Bezier *curve, double from, double to)
{
    Bezier start = *curve;
    Bezier rest;
    if (to < curve->point[3].time - SAME_END)
        split_at_parameter(curve, parameter_at(curve, to), &start, &rest);
    Bezier part = start;
    if (from > SAME_END)
        split_at_parameter(&start, parameter_at(&start, from), &rest, &part);
    return part;
}

double bezier_value(const Bezier *curve, double time)
{
    return point_at(curve, parameter_at(curve, time)).value;
}

static Handle table_point(const Bezier *curve, int index)
{
    return point_at(curve, (double)index / TABLE_STEPS);
}

/* The game takes the table's nearest point in time, and goes from there toward the point before it.
 * The share of that way should tell where the time lies between the two. In fact it is about the
 * progress through the whole segment, so the value moves in small steps around the true curve. */
static double played_value(const Bezier *curve, double time)
{
    const double seconds = curve->point[3].time;
    int index = (int)(parameter_at(curve, time) * TABLE_STEPS);
    if (table_point(curve, index + 1).time - time < time - table_point(curve, index).time)
        index++;
    const Handle nearest = table_point(curve, index);
    const Handle before = table_point(curve, index > 0 ? index - 1 : 0);
    const double share = between(nearest, before, time / seconds).time / seconds;
    return between(nearest, before, share).value;
}

/* The other axes are left at 0, so that their Molang does not run again. */
static Key key_of_axis(const Key *key, size_t axis)
{
    const AxisCurve curve = key_axis_curve(key, axis);
    Key alone = {.time = key->time, .has_pre = key->has_pre};
    alone.pre.part[axis] = key->pre.part[axis];
    alone.post.part[axis] = key->post.part[axis];
    if (curve.kind != CURVE_BEZIER)
        alone.curve = (KeyCurve){.kind = curve.kind, .easing = curve.easing};
    return alone;
}

static double axis_sample(ChannelKind kind, AxisKeys around, size_t axis, const Sampler *sampler,
                          double time)
{
    Key window[3];
    size_t count = 0;
    if (around.from)
        window[count++] = key_of_axis(around.from, axis);
    if (around.to)
        window[count++] = key_of_axis(around.to, axis);
    if (around.after)
        window[count++] = key_of_axis(around.after, axis);

    if (around.from && around.to &&
        segment_is_bezier(sampler->target, around.from, around.to, axis)) {
        const double lead = around.to->has_pre ? sampler->target->pre_lead : 0;
        const double seconds = around.to->time - lead - around.from->time;
        const double elapsed = time - around.from->time;
        if (elapsed > 0 && elapsed < seconds) {
            const double start = value_sample(&window[0].post, sampler, time).axis[axis];
            const double end = value_sample(&window[1].pre, sampler, time).axis[axis];
            const Bezier curve =
                segment_bezier(sampler->target, around.from, around.to, axis, start, end, seconds);
            return sampler->ideal_beziers ? bezier_value(&curve, elapsed)
                                          : played_value(&curve, elapsed);
        }
    }
    const Channel alone = {.kind = kind, .keys = window, .count = count};
    return channel_sample(&alone, sampler, time).axis[axis];
}

static AxisKeys keys_around(const Key *keys, size_t count, size_t passed, size_t axis)
{
    AxisKeys around = {0};
    const size_t from = keys_previous_on_axis(keys, passed, axis);
    const size_t to = keys_next_on_axis(keys, count, passed, axis);
    if (from != NOT_FOUND)
        around.from = &keys[from];
    if (to == NOT_FOUND)
        return around;
    around.to = &keys[to];
    if (key_axis_curve(around.to, axis).kind != CURVE_SPLINE)
        return around;
    const size_t after = keys_next_on_axis(keys, count, to + 1, axis);
    if (after != NOT_FOUND)
        around.after = &keys[after];
    return around;
}

/* A segment is shaped by its two keys, and as a spline by the next one too. */
bool keys_differ_by_axis_near(const Key *keys, size_t count, size_t passed)
{
    for (size_t i = passed > 0 ? passed - 1 : 0; i <= passed + 1 && i < count; i++)
        if (key_differs_by_axis(&keys[i]))
            return true;
    return false;
}

Vec3 keys_sample_by_axis(const Channel *channel, const Key *keys, size_t count, size_t passed,
                         const Sampler *sampler, double time)
{
    Vec3 value;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        /* The search for an axis that has no keys would pass all of them. */
        const bool is_unkeyed = (channel->unkeyed_axes >> axis & 1) != 0;
        const AxisKeys around = is_unkeyed ? (AxisKeys){0} : keys_around(keys, count, passed, axis);
        value.axis[axis] = axis_sample(channel->kind, around, axis, sampler, time);
    }
    return value;
}

void keys_fill_skipped(const Target *target, ChannelKind kind, Key *keys, size_t count)
{
    const MolangVars no_inputs = {0};
    MolangScope scope = {.given = &no_inputs};
    const Sampler sampler = {.target = target, .scope = &scope};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        AxisKeys around = {0};
        for (size_t i = 0; i < count; i++) {
            if (!key_skips(&keys[i], axis))
                continue;
            const bool starts_run = i == 0 || !key_skips(&keys[i - 1], axis);
            if (starts_run)
                around = keys_around(keys, count, i, axis);
            const double number = axis_sample(kind, around, axis, &sampler, keys[i].time);
            keys[i].pre.part[axis].number = keys[i].post.part[axis].number = number;
        }
    }
    molang_scope_free(&scope);
}
