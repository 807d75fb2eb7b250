/* Plays keys as Java Edition does, so that an export can be measured. The game's clock is in whole
 * milliseconds, and it calculates in 32-bit floats. */
#include "java_parts.h"

#include <math.h>

float java_clock(long long millisecond)
{
    return (float)millisecond / 1000;
}

/* The last key strictly before the time, or else the first. */
static size_t key_before(const JavaKeys *keys, float time)
{
    size_t low = 0;
    size_t high = keys->count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (keys->items[middle].time < time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static float spline(float p0, float p1, float p2, float p3, float u)
{
    return (2 * p1 + (p2 - p0) * u + (2 * p0 - 5 * p1 + 4 * p2 - p3) * u * u +
            (3 * p1 - p0 - 3 * p2 + p3) * u * u * u) /
           2;
}

/* The key that a segment arrives at decides its curve. A spline never wraps round a loop. */
Vec3 java_play(const JavaKeys *keys, long long millisecond)
{
    const float time = java_clock(millisecond);
    const JavaKey *last = &keys->items[keys->count - 1];
    const JavaKey *from = &keys->items[key_before(keys, time)];
    const JavaKey *to = from < last ? from + 1 : last;
    const JavaKey *before = from > keys->items ? from - 1 : from;
    const JavaKey *after = to < last ? to + 1 : last;
    float u = 0;
    if (from != to)
        u = fminf(fmaxf((time - from->time) / (to->time - from->time), 0), 1);
    Vec3 value;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const float start = from->value[axis];
        const float end = to->value[axis];
        value.axis[axis] =
            (double)(to->is_smooth ? spline(before->value[axis], start, end, after->value[axis], u)
                                   : start + (end - start) * u);
    }
    return value;
}
