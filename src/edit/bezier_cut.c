/* Tries the parts that the cuts so far would leave, axis by axis. A cut for one axis also cuts the
 * others, so it goes round until none strays. */
#include "bezier_cut.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <math.h>

enum { PROBES = 32, TIME_DECIMALS = 6, VALUE_DECIMALS = 5 };

/* The parameter at which the time advances most slowly is where its second derivative is 0. */
static double slowest_time(const Bezier *curve)
{
    const Handle *point = curve->point;
    const double early = point[2].time - 2 * point[1].time;
    const double late = point[3].time - 2 * point[2].time + point[1].time;
    return bezier_time_at(curve, early / (early - late));
}

/* Whether a part of the curve misses it once its handles are cut to its length. `from` and `to` are
 * in seconds after the curve's start. */
static bool part_strays(const Bezier *curve, double from, double to, double tolerance)
{
    Bezier part = bezier_part(curve, from, to);
    const double start = part.point[0].time;
    const double seconds = part.point[3].time - start;
    for (size_t i = 0; i < COUNT_OF(part.point); i++)
        part.point[i].time = fmin(fmax(part.point[i].time - start, 0), seconds);
    for (int probe = 1; probe < PROBES; probe++) {
        const double time = seconds * probe / PROBES;
        if (fabs(bezier_value(&part, time) - bezier_value(curve, start + time)) > tolerance)
            return true;
    }
    return false;
}

/* The time at which the axis needs one more key, or NAN. `from` is the source's key before the run.
 */
static double missing_time(const Channel *source, const Sampler *sampler, const Key *from,
                           const Key *run, size_t count, size_t axis)
{
    const Key *to = from + 1;
    if (!segment_is_bezier(sampler->target, from, to, axis))
        return NAN;
    const Bezier curve =
        segment_bezier(sampler->target, from, to, axis, from->post.part[axis].number,
                       to->pre.part[axis].number, to->time - from->time);
    if (curve.point[1].time <= curve.point[2].time)
        return NAN;
    const double time = number_round(from->time + slowest_time(&curve), TIME_DECIMALS);
    const size_t passed = keys_up_to(run, count, time);
    const double start = passed > 0 ? run[passed - 1].time : from->time;
    const double end = passed < count ? run[passed].time : to->time;
    const double tolerance = DEFAULT_TOLERANCE / 4 * channel_unit(source->kind);
    const bool has_room = time - start > 2 * KEY_REACH && end - time > 2 * KEY_REACH;
    if (has_room && part_strays(&curve, start - from->time, end - from->time, tolerance))
        return time;
    return NAN;
}

static Key key_at(const Channel *source, Sampler sampler, double time)
{
    sampler.ideal_beziers = true;
    Value value = value_of(channel_sample(source, &sampler, time));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.part[axis].number = number_round(value.part[axis].number, VALUE_DECIMALS);
    return (Key){.time = time, .pre = value, .post = value, .skipped_axes = source->unkeyed_axes};
}

/* A further key would freeze Molang, or key an axis that is skipped there. */
static bool is_plain_end(const Channel *source, const Key *key)
{
    return !key_has_molang(key) && key->skipped_axes == source->unkeyed_axes;
}

KeyRun keys_complete_cut(const Channel *source, const Sampler *sampler, Keys *keys, size_t index)
{
    KeyRun run = {index, 1};
    const size_t passed = keys_up_to(source->keys, source->count, keys->items[index].time);
    if (passed == 0 || passed == source->count || source->slerp_rest)
        return run;
    const Key *from = &source->keys[passed - 1];
    if (!is_plain_end(source, from) || !is_plain_end(source, from + 1))
        return run;
    for (size_t turn = 0; turn < (size_t)AXIS_COUNT * AXIS_COUNT; turn++) {
        const double time =
            missing_time(source, sampler, from, &keys->items[index], run.count, turn % AXIS_COUNT);
        if (isnan(time))
            continue;
        ARRAY_PUSH(*keys, key_at(source, *sampler, time));
        keys_sort(keys);
        run.count++;
    }
    return run;
}
