/* Bakes an easing, and tests whether given keys are such a bake. Every constant that the bake
 * uses is part of a stored format: if one changes, the easings in users' files turn into plain
 * keys. tests/anim/baked_easing_test.c pins the result. */
#include "baked_parts.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* In degrees. A bake uses one of these, so that a reader has few to try. */
static const double TOLERANCES[] = {10,   5,    2,    1,    0.5,  0.2,  0.1,  0.05,
                                    0.02, 0.01, 5e-3, 2e-3, 1e-3, 5e-4, 2e-4, 1e-4,
                                    5e-5, 2e-5, 1e-5, 5e-6, 2e-6, 1e-6};

/* Even steps of at least so many milliseconds look like an author's frames. */
enum { SHORTEST_FRAME = 5 };

/* Fewer strides than this could be the longest by chance. */
enum { LEAST_LONGEST_STRIDES = 6 };
/* A share of the tolerance. A line is farthest from its curve near its middle, but not at it. */
static const double TOLERANCE_REACHED = 0.96;

typedef struct {
    Segment segment;
    const BakedCurve *curve;
} EasedSegment;

bool time_is_on_grid(double time, int milliseconds)
{
    const double steps = time * 1000 / milliseconds;
    return fabs(steps - round(steps)) < 1e-7;
}

bool segment_can_be_eased(Segment segment)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *start = &segment.from->post.part[axis];
        const Part *end = &segment.to->pre.part[axis];
        if (!start->molang && !end->molang)
            continue;
        /* The progress from key to key would mean something else between the inner keys. */
        if (!start->molang || !part_equal(start, end) ||
            (start->molang->uses & MOLANG_USES_KEY_PROGRESS))
            return false;
    }
    return segment.to->time - segment.from->time <= BAKE_SECONDS_LIMIT;
}

static Vec3 numbers_of(const Value *value)
{
    Vec3 numbers = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!value->part[axis].molang)
            numbers.axis[axis] = value->part[axis].number;
    return numbers;
}

Vec3 segment_eased_value(Segment segment, const BakedCurve *curve, double time)
{
    const double u = (time - segment.from->time) / (segment.to->time - segment.from->time);
    const double share = curve->ease(curve->easing, u);
    const Vec3 end = numbers_of(&segment.to->pre);
    Vec3 value = numbers_of(&segment.from->post);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.axis[axis] += (end.axis[axis] - value.axis[axis]) * share;
    return value;
}

static Vec3 eased_value(void *context, double time)
{
    const EasedSegment *eased = context;
    return segment_eased_value(eased->segment, eased->curve, time);
}

static FitKeys fit_easing(Segment segment, const BakedCurve *curve, double tolerance)
{
    EasedSegment eased = {segment, curve};
    const Curve fitted = {eased_value, &eased, tolerance * channel_unit(segment.kind)};
    const FitKey from = {.time = segment.from->time, .post = numbers_of(&segment.from->post)};
    FitKey to = {.time = segment.to->time, .pre = numbers_of(&segment.to->pre)};
    FitKeys inner = {0};
    fit_curve(&fitted, &from, &to, &inner);
    return inner;
}

/* Whether no author would have chosen these times. One who samples a parabola at every frame can
 * hit on the very keys of a bake, so such a layout is neither written nor recognised. */
static bool is_distinctive(Segment segment, const FitKeys *inner)
{
    if (inner->count < LEAST_INNER_KEYS)
        return false;
    const double last_step = segment.to->time - inner->items[inner->count - 1].time;
    bool even = last_step * 1000 >= SHORTEST_FRAME;
    bool on_hundredths = true;
    double previous = segment.from->time;
    ARRAY_EACH (const FitKey, key, *inner) {
        even = even && fabs(key->time - previous - last_step) < 1e-7;
        on_hundredths = on_hundredths && time_is_on_grid(key->time, 10);
        previous = key->time;
    }
    return !even && !on_hundredths;
}

double easing_bake(Segment segment, const BakedCurve *curve, double tolerance, FitKeys *inner)
{
    const bool moves =
        vec3_distance(numbers_of(&segment.from->post), numbers_of(&segment.to->pre)) > 0;
    for (size_t i = 0; moves && i < COUNT_OF(TOLERANCES); i++) {
        if (TOLERANCES[i] > tolerance)
            continue;
        *inner = fit_easing(segment, curve, TOLERANCES[i]);
        if (is_distinctive(segment, inner))
            return inner->count <= MOST_INNER_KEYS ? TOLERANCES[i] : 0;
        ARRAY_FREE(*inner);
    }
    *inner = fit_easing(segment, curve, tolerance);
    return 0;
}

/* Whether the key has the value, which is rounded for the tolerance. The slack is less than the
 * last decimal, and only allows for how the number was printed and read. */
static bool has_value(const Key *key, Vec3 value, double tolerance)
{
    return vec3_distance(numbers_of(&key->post), value) < tolerance / 2000;
}

/* A quick test that every bake passes: the keys are on the curve, and the curve is within the
 * tolerance of the straight line halfway between them. */
static bool follows_curve(Segment segment, const BakedCurve *curve, double degrees)
{
    const double tolerance = degrees * channel_unit(segment.kind);
    for (const Key *key = segment.from + 1; key < segment.to; key++) {
        const Vec3 value = fit_round(segment_eased_value(segment, curve, key->time), tolerance);
        if (!has_value(key, value, tolerance))
            return false;
        const Key *before = key - 1;
        const double halfway = round((before->time + key->time) * 500) / 1000;
        if (halfway <= before->time)
            continue;
        const Vec3 start = numbers_of(&before->post);
        const double share = (halfway - before->time) / (key->time - before->time);
        const Vec3 line = vec3_add(start, vec3_add(value, start, -1), share);
        if (vec3_distance(line, segment_eased_value(segment, curve, halfway)) > tolerance)
            return false;
    }
    return true;
}

static bool has_fitted_times(Segment segment, const FitKeys *inner)
{
    bool same = inner->count == (size_t)(segment.to - segment.from - 1);
    for (size_t i = 0; same && i < inner->count; i++)
        same = inner->items[i].time == segment.from[i + 1].time;
    return same;
}

bool segment_may_be_old_bake(Segment segment, const BakedCurve *curve)
{
    if (!follows_curve(segment, curve, DEFAULT_TOLERANCE))
        return false;
    FitKeys inner = fit_easing(segment, curve, DEFAULT_TOLERANCE);
    const bool same = has_fitted_times(segment, &inner);
    ARRAY_FREE(inner);
    return same;
}

/* Whether the line from the key to the next would leave the tolerance if it ran 1 ms further. */
static bool is_longest_stride(Segment segment, const BakedCurve *curve, const Key *key,
                              double tolerance)
{
    const double end = key[1].time + 0.001;
    const Vec3 start = numbers_of(&key->post);
    const Vec3 change = vec3_add(segment_eased_value(segment, curve, end), start, -1);
    const Vec3 middle = segment_eased_value(segment, curve, (key->time + end) / 2);
    return vec3_distance(vec3_add(start, change, 0.5), middle) > TOLERANCE_REACHED * tolerance;
}

/* For keys that follow the curve. Baking again costs ten times as much as all other tests, and most
 * bakes can be told without it: their strides are as long as the tolerance allows, to the
 * millisecond. Strides that differ by only 1 or 2 ms could be an author's rounded frames. */
static bool has_strides_of_bake(Segment segment, const BakedCurve *curve, double degrees)
{
    const double tolerance = degrees * channel_unit(segment.kind);
    const long strides = segment.to - segment.from;
    long longest_count = 0;
    long least = LONG_MAX;
    long most = 0;
    for (const Key *key = segment.from; key + 1 < segment.to; key++) {
        const long milliseconds = lround((key[1].time - key->time) * 1000);
        least = milliseconds < least ? milliseconds : least;
        most = milliseconds > most ? milliseconds : most;
        longest_count += is_longest_stride(segment, curve, key, tolerance);
    }
    const bool may_be_frames = most - least == 1 || most - least == 2;
    return longest_count >= LEAST_LONGEST_STRIDES && 3 * longest_count >= 2 * strides &&
           !may_be_frames;
}

static bool has_distinctive_times(Segment segment)
{
    FitKeys inner = {0};
    for (const Key *key = segment.from + 1; key < segment.to; key++)
        ARRAY_PUSH(inner, (FitKey){.time = key->time});
    const bool distinctive = is_distinctive(segment, &inner);
    ARRAY_FREE(inner);
    return distinctive;
}

static bool is_baked_with(Segment segment, const BakedCurve *curve, double tolerance)
{
    if (!follows_curve(segment, curve, tolerance) || !has_distinctive_times(segment))
        return false;
    if (has_strides_of_bake(segment, curve, tolerance))
        return true;
    FitKeys inner = fit_easing(segment, curve, tolerance);
    const bool same = has_fitted_times(segment, &inner);
    ARRAY_FREE(inner);
    return same;
}

/* The usual tolerance comes first. Of the others, the smallest that the keys keep is the likeliest,
 * and a smaller one is turned down without baking. */
static double find_tolerance(Segment segment, const BakedCurve *curve)
{
    if (is_baked_with(segment, curve, DEFAULT_TOLERANCE))
        return DEFAULT_TOLERANCE;
    for (size_t i = COUNT_OF(TOLERANCES); i-- > 0;)
        if (TOLERANCES[i] != DEFAULT_TOLERANCE && is_baked_with(segment, curve, TOLERANCES[i]))
            return TOLERANCES[i];
    return 0;
}

static uint64_t hash_number(uint64_t hash, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

static uint64_t hash_segment(Segment segment)
{
    uint64_t hash = hash_number(1, segment.kind);
    for (const Key *key = segment.from; key <= segment.to; key++) {
        const Vec3 numbers = numbers_of(key == segment.to ? &key->pre : &key->post);
        hash = hash_number(hash, key->time);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            hash = hash_number(hash, numbers.axis[axis]);
    }
    return hash;
}

/* A clip is read again after every edit. The verdicts are remembered by a hash of the keys, so that
 * the easings which the edit did not touch are not all baked again. */
double segment_baked_tolerance(Segment segment, const BakedCurve *curve)
{
    enum { VERDICT_COUNT = 2048 };
    static struct Verdict {
        uint64_t hash;
        const BakedCurve *curve;
        double tolerance;
    } verdicts[VERDICT_COUNT];

    const Key *middle = segment.from + (segment.to - segment.from) / 2;
    const Vec3 expected = segment_eased_value(segment, curve, middle->time);
    if (vec3_distance(numbers_of(&middle->post), expected) > COARSEST_ROUNDING)
        return 0;
    const uint64_t hash = hash_segment(segment);
    struct Verdict *verdict = &verdicts[(hash + curve->easing.family) % VERDICT_COUNT];
    if (verdict->hash != hash || verdict->curve != curve)
        *verdict = (struct Verdict){hash, curve, find_tolerance(segment, curve)};
    return verdict->tolerance;
}
