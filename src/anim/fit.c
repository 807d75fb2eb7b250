/* The curve is sampled at every millisecond and cut at its breaks. Each unbroken run is then
 * crossed in the fewest strides that the search finds: from a sample, the slopes that pass within
 * the tolerance of all later samples form a cone that only narrows, so every sample that one
 * straight segment can reach is found in a single pass.
 *
 * A baked easing is recognised by fitting it again, so which keys are chosen is a stored format
 * (see baked_easing.h). This file may get faster, but its results must not change. */
#include "keybone/anim/fit.h"

#include "keybone/base/number.h"

#include <math.h>
#include <stdlib.h>

/* Each round tries about this many starts, spread over the samples that the last one reached. */
enum { STARTS_TRIED = 24 };
/* A break is found by halving a millisecond this often, and its time is rounded to 0.01 ms. */
enum { BISECTIONS = 24, JUMP_DECIMALS = 5 };

/* Leaves room for the rounding of values and for the games' 32-bit floats. */
static const double TOLERANCE_USED = 0.99;

typedef struct {
    double time;
    Vec3 value;
    size_t reached_from; /* NOT_FOUND until some stride ends here */
} Sample;

typedef ARRAY(Sample) Samples;
typedef ARRAY(size_t) Indexes;

double vec3_distance(Vec3 a, Vec3 b)
{
    double distance = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        /* This runs for every millisecond, and fmax would be a call into the library. */
        const double gap = fabs(a.axis[axis] - b.axis[axis]);
        if (gap > distance)
            distance = gap;
    }
    return distance;
}

int fit_decimals(double tolerance)
{
    return (int)fmin(10, fmax(2, ceil(2 - log10(tolerance) - 1e-9)));
}

static Vec3 round_to(Vec3 value, int decimals)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.axis[axis] = number_round(value.axis[axis], decimals);
    return value;
}

Vec3 fit_round(Vec3 value, double tolerance)
{
    return round_to(value, fit_decimals(tolerance));
}

static Sample sample_at(const Curve *curve, double time, int decimals)
{
    return (Sample){time, round_to(curve->at(curve->context, time), decimals), NOT_FOUND};
}

/* Whether no straight segment from `start` passes within the tolerance of both samples. */
static bool cannot_pass_both(const Sample *start, const Sample *a, const Sample *b,
                             double tolerance)
{
    const double run_a = a->time - start->time;
    const double run_b = b->time - start->time;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double rise_a = a->value.axis[axis] - start->value.axis[axis];
        const double rise_b = b->value.axis[axis] - start->value.axis[axis];
        if ((rise_a - tolerance) / run_a > (rise_b + tolerance) / run_b ||
            (rise_b - tolerance) / run_b > (rise_a + tolerance) / run_a)
            return true;
    }
    return false;
}

/* Most starts cannot get beyond the samples that are reached already, and two samples show that. */
static bool may_reach_further(const Sample *samples, size_t count, size_t start, double tolerance)
{
    size_t last = start;
    while (last + 1 < count && samples[last + 1].reached_from != NOT_FOUND)
        last++;
    if (last + 1 == count)
        return false;
    return last < start + 2 || !cannot_pass_both(&samples[start], &samples[(start + last) / 2],
                                                 &samples[last], tolerance);
}

/* An axis that has one value all through a run limits no stride, and is left out of the search. */
typedef struct {
    size_t items[AXIS_COUNT];
    size_t count;
} MovingAxes;

static MovingAxes find_moving_axes(const Sample *samples, size_t count)
{
    MovingAxes axes = {0};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        size_t i = 1;
        while (i < count && samples[i].value.axis[axis] == samples[0].value.axis[axis])
            i++;
        if (i < count)
            axes.items[axes.count++] = axis;
    }
    return axes;
}

/* Adds to `reached` the samples that a straight segment from `start` is the first to reach. */
static void stride_from(Sample *samples, size_t count, const MovingAxes *axes, size_t start,
                        double tolerance, Indexes *reached)
{
    /* The cone: for each axis, the slopes that pass close enough to every sample so far. */
    Vec3 least = {{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    Vec3 most = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}};
    for (size_t i = start + 1; i < count; i++) {
        const double run = samples[i].time - samples[start].time;
        bool inside = true;
        bool open = true;
        for (size_t k = 0; k < axes->count; k++) {
            const size_t axis = axes->items[k];
            const double rise = samples[i].value.axis[axis] - samples[start].value.axis[axis];
            inside = inside && rise / run >= least.axis[axis] && rise / run <= most.axis[axis];
            const double low = (rise - tolerance) / run;
            const double high = (rise + tolerance) / run;
            if (low > least.axis[axis])
                least.axis[axis] = low;
            if (high < most.axis[axis])
                most.axis[axis] = high;
            open = open && least.axis[axis] <= most.axis[axis];
        }
        const bool reachable = inside || i == start + 1;
        if (reachable && samples[i].reached_from == NOT_FOUND) {
            samples[i].reached_from = start;
            ARRAY_PUSH(*reached, i);
        }
        if (!open)
            return;
    }
}

static int compare_descending(const void *a, const void *b)
{
    return *(const size_t *)a > *(const size_t *)b ? -1 : 1;
}

/* A breadth-first search: each round holds the samples that need one more stride. */
static void find_strides(Sample *samples, size_t count, double tolerance)
{
    const MovingAxes axes = find_moving_axes(samples, count);
    Indexes round = {0};
    Indexes next = {0};
    ARRAY_PUSH(round, 0);
    while (samples[count - 1].reached_from == NOT_FOUND) {
        const size_t step = round.count / STARTS_TRIED + 1;
        next.count = 0;
        for (size_t i = 0; i < round.count; i += step)
            if (may_reach_further(samples, count, round.items[i], tolerance))
                stride_from(samples, count, &axes, round.items[i], tolerance, &next);
        array_sort(next.items, next.count, sizeof(size_t), compare_descending);
        const Indexes done = round;
        round = next;
        next = done;
    }
    ARRAY_FREE(round);
    ARRAY_FREE(next);
}

/* Adds the keys strictly inside a run, and empties it. */
static void fit_run(Samples *run, double tolerance, FitKeys *keys)
{
    Indexes path = {0};
    if (run->count > 2) {
        find_strides(run->items, run->count, tolerance * TOLERANCE_USED);
        for (size_t i = run->items[run->count - 1].reached_from; i > 0;
             i = run->items[i].reached_from)
            ARRAY_PUSH(path, i);
    }
    for (size_t i = path.count; i-- > 0;) {
        const Sample *sample = &run->items[path.items[i]];
        ARRAY_PUSH(*keys, (FitKey){sample->time, sample->value, sample->value});
    }
    ARRAY_FREE(path);
    run->count = 0;
}

/* The two ends, and every whole millisecond between them. */
static Samples sample_curve(const Curve *curve, const FitKey *from, const FitKey *to)
{
    const int decimals = fit_decimals(curve->tolerance);
    Samples samples = {0};
    ARRAY_PUSH(samples, (Sample){from->time, from->post, NOT_FOUND});
    for (long long tick = (long long)floor(from->time * 1000); (double)tick / 1000 < to->time;
         tick++)
        if ((double)tick / 1000 > from->time)
            ARRAY_PUSH(samples, sample_at(curve, (double)tick / 1000, decimals));
    ARRAY_PUSH(samples, (Sample){to->time, to->pre, NOT_FOUND});
    return samples;
}

/* The smallest break that becomes a jump; a smaller one is crossed by a ramp. That spares the Expo
 * easings, which break by a thousandth of their range, a jump. */
static double least_jump(const Samples *samples, double tolerance)
{
    double range = 0;
    ARRAY_EACH (const Sample, sample, *samples)
        range = fmax(range, vec3_distance(sample->value, samples->items[0].value));
    return fmax(tolerance, range / 400);
}

/* Looks for a break after `before` and up to `after`, by halving toward the larger change. */
static bool find_jump(const Curve *curve, Sample before, Sample after, double least, FitKey *jump)
{
    const Sample start = before;
    const Sample end = after;
    for (int i = 0; i < BISECTIONS && vec3_distance(before.value, after.value) > least; i++) {
        const Sample middle =
            sample_at(curve, (before.time + after.time) / 2, fit_decimals(curve->tolerance));
        if (vec3_distance(before.value, middle.value) > vec3_distance(middle.value, after.value))
            after = middle;
        else
            before = middle;
    }
    if (vec3_distance(before.value, after.value) <= least)
        return false;
    /* The key must come after the earlier sample, whose value stays on the near side. */
    const double step = pow(10, -JUMP_DECIMALS);
    const double time = number_round(fmax(after.time, start.time + step), JUMP_DECIMALS);
    if (time < end.time)
        *jump = (FitKey){time, before.value, after.value};
    else
        *jump = (FitKey){end.time, before.value, end.value};
    return true;
}

void fit_curve(const Curve *curve, const FitKey *from, FitKey *to, FitKeys *keys)
{
    Samples samples = sample_curve(curve, from, to);
    const double least = least_jump(&samples, curve->tolerance);
    Samples run = {0};
    ARRAY_PUSH(run, samples.items[0]);
    for (size_t i = 1; i < samples.count; i++) {
        const Sample *sample = &samples.items[i];
        FitKey jump;
        if (find_jump(curve, sample[-1], *sample, least, &jump)) {
            ARRAY_PUSH(run, (Sample){jump.time, jump.pre, NOT_FOUND});
            fit_run(&run, curve->tolerance, keys);
            if (jump.time == to->time) {
                to->pre = jump.pre;
                break;
            }
            ARRAY_PUSH(*keys, jump);
            if (jump.time < sample->time)
                ARRAY_PUSH(run, (Sample){jump.time, jump.post, NOT_FOUND});
        }
        ARRAY_PUSH(run, *sample);
    }
    fit_run(&run, curve->tolerance, keys);
    ARRAY_FREE(run);
    ARRAY_FREE(samples);
}

bool tolerance_is_usable(double tolerance, Error *error)
{
    if (tolerance >= 0.00001)
        return true;
    return BAD_INPUT(error, "the tolerance must be at least 0.00001 degrees");
}
