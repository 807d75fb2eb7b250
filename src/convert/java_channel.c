/* Converts one channel for Java Edition, whose keys are numbers joined by lines or splines.
 *
 * The channel is cut into segments at its own keys. A line or a spline between numbers is first
 * tried as it is, and any other segment is baked. The result is played by the game's rules, and the
 * segments that miss are baked too. If floats are too coarse even for that, as for a steep ramp
 * late in a clip, the whole channel is baked afresh with its keys on whole milliseconds.
 *
 * Up to Minecraft 1.21.8 a key has one value, so a jump is two keys. Their times are neighbouring
 * floats, and so no clock can fall between them. */
#include "java_parts.h"

#include "keybone/anim/fit.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"

#include <float.h>
#include <math.h>

/* The share of the tolerance that baking may use. The rest is for the game's floats. */
static const double FIRST_SHARE = 0.99;
static const double AFRESH_SHARE = 0.5;
/* In seconds. A key that is closer to the clip's start counts as being there. */
static const double LEAST_TIME = 1e-9;
/* Two sides of a key that differ by less than this share of the tolerance are one value. */
static const double LEAST_JUMP = 0.02;

/* A line is straight in both, so a few samples show all of its error. */
enum { SAMPLES_OF_A_LINE = 8 };
enum { VALUE_DECIMALS = 9 };

typedef enum { SEGMENT_LINE, SEGMENT_SPLINE, SEGMENT_TO_BAKE, SEGMENT_BAKED } SegmentForm;

typedef struct {
    SegmentForm form;
    Key from, to; /* the numbers in `from.post` and `to.pre` count */
    Keys between;
    Difference worst;
} Segment;

typedef struct {
    Baker baker;
    double tolerance; /* that the user gave, in the channel's units */
    double end;
    bool loops;
    ARRAY(Segment) segments; /* they follow one another from 0; the last may have no length */
} Conversion;

bool java_channel_moves_on(const Channel *channel, const Target *target)
{
    return target->molang && (channel_tail_molang_uses(channel) & MOLANG_USES_TIME);
}

/* A key that has the source's value at this time on both sides. */
static Key key_at(const Conversion *conversion, double time)
{
    Vec3 numbers = bake_sample(&conversion->baker, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        numbers.axis[axis] = number_round(numbers.axis[axis], VALUE_DECIMALS);
    return (Key){.time = time, .pre = value_of(numbers), .post = value_of(numbers)};
}

/* What to try first for the source's segment that arrives at keys[index]. */
static SegmentForm form_to_try(const Baker *baker, size_t index)
{
    const Channel *channel = baker->channel;
    const Target *target = baker->sampler.target;
    const Key *to = &channel->keys[index];
    if (key_has_molang(to) || channel->slerp_rest)
        return SEGMENT_TO_BAKE;
    if (index == 0)
        return SEGMENT_LINE;
    const Key *from = to - 1;
    if (key_has_molang(from))
        return SEGMENT_TO_BAKE;
    if (!segment_is_smooth(target, from, to))
        return segment_is_curved(target, from, to) ? SEGMENT_TO_BAKE : SEGMENT_LINE;
    const Value *controls[4];
    segment_controls(&baker->sampler, channel->keys, channel->count, index - 1, controls);
    const bool has_molang = value_has_molang(controls[0]) || value_has_molang(controls[3]);
    return has_molang ? SEGMENT_TO_BAKE : SEGMENT_SPLINE;
}

static double time_reached(const Conversion *conversion)
{
    const size_t count = conversion->segments.count;
    return count > 0 ? conversion->segments.items[count - 1].to.time : 0;
}

/* `arrival` is the source's key at that time, or NULL. */
static void add_segment(Conversion *conversion, SegmentForm form, double time, const Key *arrival)
{
    Segment segment = {.form = form,
                       .from = key_at(conversion, time_reached(conversion)),
                       .to = key_at(conversion, time)};
    if (arrival)
        segment.to.pre = value_of(value_numbers(&arrival->pre));
    /* Baking keeps a number that is near enough, so Molang's long decimals must not be there. */
    if (form == SEGMENT_TO_BAKE) {
        const double tolerance = conversion->tolerance;
        const Channel *channel = conversion->baker.channel;
        const size_t passed = keys_up_to(channel->keys, channel->count, segment.from.time);
        const Key *departure = passed > 0 ? &channel->keys[passed - 1] : NULL;
        segment.from.post = value_of(departure ? value_numbers(&departure->post) : (Vec3){{0}});
        if (!arrival)
            segment.to.pre = value_of(fit_round(value_numbers(&segment.to.pre), tolerance));
    }
    ARRAY_PUSH(conversion->segments, segment);
}

/* A clip that does not loop keeps its value at the end, which may be the far side of a jump. */
static void add_closing_value(Conversion *conversion)
{
    const bool is_back_at_start = conversion->loops && time_reached(conversion) == conversion->end;
    if (!is_back_at_start)
        add_segment(conversion, SEGMENT_TO_BAKE, time_reached(conversion), NULL);
}

static void cut_nowhere(Conversion *conversion)
{
    if (time_reached(conversion) < conversion->end)
        add_segment(conversion, SEGMENT_TO_BAKE, conversion->end, NULL);
    add_closing_value(conversion);
}

/* The game plays on past a clip's length, so keys that lie there have to go. */
static void cut_at_keys(Conversion *conversion)
{
    const Baker *baker = &conversion->baker;
    const Channel *channel = baker->channel;
    const Target *target = baker->sampler.target;
    const double end = conversion->end;
    for (size_t i = 0; i < channel->count && time_reached(conversion) < end; i++) {
        const Key *key = &channel->keys[i];
        if (key->time < LEAST_TIME)
            continue;
        if (key->time <= end)
            add_segment(conversion, form_to_try(baker, i), key->time, key);
        else
            add_segment(conversion, form_to_try(baker, i), end, NULL);
    }
    if (java_channel_moves_on(channel, target) ||
        keys_overshoot_at(target, channel->keys, channel->count, time_reached(conversion)))
        cut_nowhere(conversion);
    else
        add_closing_value(conversion);
}

static bool bake_segments(const Conversion *conversion, Difference *refused, Error *error)
{
    ARRAY_EACH (Segment, segment, conversion->segments) {
        if (segment->form != SEGMENT_TO_BAKE)
            continue;
        segment->form = SEGMENT_BAKED;
        refused->time = segment->from.time;
        const bool baked = segment->from.time < segment->to.time
                               ? bake_stretch(&conversion->baker, &segment->from, &segment->to,
                                              &segment->between, error)
                               : bake_to_new_key(&conversion->baker, &segment->from, &segment->to,
                                                 &segment->between, error);
        if (!baked)
            return false;
    }
    return true;
}

/* A value that no float can hold is cut down to one, and then shows as an error. */
static float float_of(double number)
{
    return (float)fmin(fmax(number, -(double)FLT_MAX), (double)FLT_MAX);
}

static long long first_millisecond_from(double time)
{
    const long long nearest = llround(fmin(time, NUMBER_LIMIT) * 1000);
    return (double)nearest / 1000 < time ? nearest + 1 : nearest;
}

static void add_key(JavaKeys *keys, float time, const Value *value, bool is_smooth)
{
    JavaKey key = {.time = time, .is_smooth = is_smooth};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        key.value[axis] = float_of(value->part[axis].number);
    ARRAY_PUSH(*keys, key);
}

/* Adds one key, or two at one time for a jump. */
static void add_sides(const Conversion *conversion, JavaKeys *keys, double time, const Value *pre,
                      const Value *post, bool is_smooth)
{
    if (vec3_distance(value_numbers(pre), value_numbers(post)) <=
        conversion->tolerance * LEAST_JUMP) {
        add_key(keys, float_of(time), post, is_smooth);
        return;
    }
    /* Rounding must not move a jump onto the millisecond before it. */
    const float before = java_clock(first_millisecond_from(time) - 1);
    const float at = fmaxf(float_of(time), nextafterf(before, INFINITY));
    add_key(keys, at, pre, is_smooth);
    add_key(keys, at, post, false);
}

static bool have_one_value(const JavaKey *a, const JavaKey *b)
{
    return a->value[0] == b->value[0] && a->value[1] == b->value[1] && a->value[2] == b->value[2];
}

static void list_keys(const Conversion *conversion, JavaKeys *keys)
{
    const Segment *segments = conversion->segments.items;
    const size_t count = conversion->segments.count;
    keys->count = 0;
    if (count > 0)
        add_key(keys, 0, &segments[0].from.post, false);
    for (size_t i = 0; i < count && segments[i].from.time < segments[i].to.time; i++) {
        const Segment *segment = &segments[i];
        ARRAY_EACH (const Key, key, segment->between)
            add_sides(conversion, keys, key->time, &key->pre, &key->post, false);
        const Value *post = i + 1 < count ? &segments[i + 1].from.post : &segment->to.pre;
        add_sides(conversion, keys, segment->to.time, &segment->to.pre, post,
                  segment->form == SEGMENT_SPLINE);
    }
    for (size_t i = keys->count; i-- > 1;)
        if (keys->items[i - 1].time >= keys->items[i].time)
            keys->items[i - 1].time = nextafterf(keys->items[i].time, -INFINITY);
    if (keys->count == 2 && have_one_value(&keys->items[0], &keys->items[1]))
        keys->count = 1;
}

static void measure_at(const Conversion *conversion, const JavaKeys *keys, long long millisecond,
                       Difference *worst)
{
    const double time = (double)millisecond / 1000;
    const ChannelKind kind = conversion->baker.channel->kind;
    const Vec3 wanted = bake_sample(&conversion->baker, time);
    const Vec3 played = java_play(keys, millisecond);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double gap = fabs(played.axis[axis] - wanted.axis[axis]) / channel_unit(kind);
        const double degrees = isfinite(gap) ? gap : NUMBER_LIMIT;
        if (degrees > worst->degrees)
            *worst = (Difference){.degrees = degrees, .time = time, .channel = kind};
    }
}

/* A segment answers for the milliseconds from its start to just before its end. One with no length
 * answers for the rest of the clip, where nothing moves. */
static void measure_segment(const Conversion *conversion, const JavaKeys *keys, Segment *segment)
{
    const bool is_closing = segment->from.time == segment->to.time;
    const long long first = first_millisecond_from(segment->from.time);
    const long long last = first_millisecond_from(is_closing ? nextafter(conversion->end, INFINITY)
                                                             : segment->to.time) -
                           1;
    long long step = 1 + (long long)((segment->to.time - segment->from.time) / BAKE_SECONDS_LIMIT);
    if (segment->form == SEGMENT_LINE || is_closing)
        step = 1 + (last - first + 1) / SAMPLES_OF_A_LINE;
    segment->worst = (Difference){0};
    for (long long millisecond = last; millisecond > first; millisecond -= step)
        measure_at(conversion, keys, millisecond, &segment->worst);
    if (first <= last)
        measure_at(conversion, keys, first, &segment->worst);
}

static bool misses(const Conversion *conversion, const Difference *difference)
{
    return difference->degrees * channel_unit(difference->channel) > conversion->tolerance;
}

/* Bakes what is marked, and measures the keys that result. */
static bool attempt(const Conversion *conversion, JavaKeys *keys, Difference *worst, Error *error)
{
    if (!bake_segments(conversion, worst, error))
        return false;
    list_keys(conversion, keys);
    *worst = (Difference){0};
    ARRAY_EACH (Segment, segment, conversion->segments) {
        measure_segment(conversion, keys, segment);
        if (segment->worst.degrees > worst->degrees)
            *worst = segment->worst;
    }
    return true;
}

/* A spline takes its shape from the keys around it, so baking a segment changes the splines that
 * touch it. One pass carries the marks forwards, and another backwards. */
static void mark_misses(const Conversion *conversion)
{
    Segment *segments = conversion->segments.items;
    const size_t count = conversion->segments.count;
    for (size_t i = 0; i < count; i++) {
        const bool follows_mark = i > 0 && segments[i - 1].form == SEGMENT_TO_BAKE;
        const bool is_off = misses(conversion, &segments[i].worst);
        if ((is_off && segments[i].form != SEGMENT_BAKED) ||
            (follows_mark && segments[i].form == SEGMENT_SPLINE))
            segments[i].form = SEGMENT_TO_BAKE;
    }
    for (size_t i = count; i-- > 1;)
        if (segments[i].form == SEGMENT_TO_BAKE && segments[i - 1].form == SEGMENT_SPLINE)
            segments[i - 1].form = SEGMENT_TO_BAKE;
}

static void clear_segments(Conversion *conversion)
{
    ARRAY_EACH (Segment, segment, conversion->segments)
        ARRAY_FREE(segment->between);
    ARRAY_FREE(conversion->segments);
}

bool java_channel_convert(const Baker *baker, double end, bool loops, JavaKeys *keys,
                          Difference *worst, Error *error)
{
    Conversion conversion = {.baker = *baker,
                             .tolerance = baker->tolerance * channel_unit(baker->channel->kind),
                             .end = end,
                             .loops = loops};
    conversion.baker.tolerance = baker->tolerance * FIRST_SHARE;
    if (baker->channel->unsorted)
        cut_nowhere(&conversion);
    else
        cut_at_keys(&conversion);
    bool made = attempt(&conversion, keys, worst, error);
    if (made && misses(&conversion, worst)) {
        mark_misses(&conversion);
        made = attempt(&conversion, keys, worst, error);
    }
    if (made && misses(&conversion, worst) && end <= BAKE_SECONDS_LIMIT) {
        clear_segments(&conversion);
        conversion.baker.tolerance = baker->tolerance * AFRESH_SHARE;
        cut_nowhere(&conversion);
        made = attempt(&conversion, keys, worst, error);
    }
    clear_segments(&conversion);
    return made;
}
