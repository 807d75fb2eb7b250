/* Chooses the keys that follow a solved range. A choice is judged by where it puts the bone in the
 * world, and not channel by channel: the errors of a hip and a knee that are keyed together largely
 * cancel, so this takes fewer keys. First all channels share their keys, each as far from the last
 * as the tolerance allows. Then each channel gives up the keys that it can do without. */
#include "pose_span.h"

#include "keybone/anim/fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In degrees of tolerance. The margin in the range is for the rounding of floats. A blend has no
 * exact place to keep, and only has to look smooth. */
static const double IN_RANGE = 0.97 * DEFAULT_TOLERANCE;
static const double IN_BLEND = 20 * DEFAULT_TOLERANCE;
/* An axis that changes by less is left alone. */
static const double NO_CHANGE = 0.02 * DEFAULT_TOLERANCE;

/* The moments of a track's keys on either side of the one that is being judged. */
typedef struct {
    size_t from, to;
} Segment;

typedef struct {
    Span *span;
    Segment *segments;  /* for each track */
    BoneValues *values; /* for each bone of the path */
} Fit;

static AxisSet find_changed_axes(const Span *span, size_t step, ChannelKind kind)
{
    AxisSet axes = 0;
    ARRAY_EACH (const SpanMoment, moment, span->moments) {
        const Vec3 change =
            vec3_add(moment->solved[step].channel[kind], moment->original[step].channel[kind], -1);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (fabs(change.axis[axis]) > NO_CHANGE * channel_unit(kind))
                axes |= (AxisSet)(1U << axis);
    }
    return axes;
}

static AxisSet find_molang_axes(const Channel *channel)
{
    AxisSet axes = 0;
    for (size_t i = 0; i < channel->count; i++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (channel->keys[i].pre.part[axis].molang || channel->keys[i].post.part[axis].molang)
                axes |= (AxisSet)(1U << axis);
    return axes;
}

static bool has_key_exactly_at(const Channel *channel, double time)
{
    const Key *key = channel_key_at(channel, time);
    return key && fabs(key->time - time) < 1e-7;
}

/* The pose's values include those of its base, so the channel's own are sampled here. */
static void fill_track(Span *span, SpanTrack *track, const Channel *channel)
{
    const size_t count = span->moments.count;
    MolangScope scope = session_scope(span->poser->session);
    Sampler sampler = sampler_for(span->poser->clip, &scope);
    sampler.blurs_jumps = true;
    track->keyed = arena_alloc(&span->arena, count, sizeof *track->keyed);
    track->has_key = arena_alloc(&span->arena, count, sizeof *track->has_key);
    track->needs_key = arena_alloc(&span->arena, count, sizeof *track->needs_key);
    for (size_t i = 0; i < count; i++) {
        const SpanMoment *moment = &span->moments.items[i];
        const Vec3 own = channel_sample(channel, &sampler, moment->time);
        const Vec3 change = vec3_add(moment->solved[track->step].channel[track->kind],
                                     moment->original[track->step].channel[track->kind], -1);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            double number = axis_set_has(track->molang_axes, axis) ? 0 : own.axis[axis];
            if (axis_set_has(track->changed_axes, axis))
                number += change.axis[axis];
            track->keyed[i].axis[axis] = number;
        }
        /* The old keys of a channel with Molang stay, since they hold its expressions. */
        const bool holds_molang = track->molang_axes && has_key_exactly_at(channel, moment->time);
        track->needs_key[i] = holds_molang || span_starts_run(span, i) || span_ends_run(span, i);
    }
    molang_scope_free(&scope);
}

static void make_tracks(Span *span)
{
    for (size_t step = 0; step < span->path.count; step++) {
        for (ChannelKind kind = CHANNEL_POSITION; kind <= CHANNEL_ROTATION; kind++) {
            const Channel *channel = poser_channel(span->poser, span->path.items[step], kind);
            SpanTrack track = {.step = step,
                               .kind = kind,
                               .molang_axes = find_molang_axes(channel),
                               .changed_axes = find_changed_axes(span, step, kind)};
            if (!track.changed_axes)
                continue;
            fill_track(span, &track, channel);
            ARRAY_PUSH(span->tracks, track);
        }
    }
}

/* What the track's rounded keys would add to the solved value at a moment. */
static Vec3 track_error(const Span *span, const SpanTrack *track, Segment segment, size_t moment)
{
    const SpanMoment *moments = span->moments.items;
    const double start = moments[segment.from].time;
    const double share = (moments[moment].time - start) / (moments[segment.to].time - start);
    Vec3 error;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double from = pose_number_round(track->keyed[segment.from].axis[axis], track->kind);
        const double to = pose_number_round(track->keyed[segment.to].axis[axis], track->kind);
        error.axis[axis] = from + (to - from) * share - track->keyed[moment].axis[axis];
    }
    return error;
}

static bool moment_fits(const Fit *fit, size_t index)
{
    const Span *span = fit->span;
    const SpanMoment *moment = &span->moments.items[index];
    memcpy(fit->values, moment->original, span->path.count * sizeof *fit->values);
    for (size_t i = 0; i < span->tracks.count; i++) {
        const SpanTrack *track = &span->tracks.items[i];
        const Vec3 error = track_error(span, track, fit->segments[i], index);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            double *value = &fit->values[track->step].channel[track->kind].axis[axis];
            if (axis_set_has(track->changed_axes, axis))
                *value = moment->solved[track->step].channel[track->kind].axis[axis];
            *value += error.axis[axis];
        }
    }
    span_place(span, fit->values);
    return span_miss(span, moment) <= (moment->in_range ? IN_RANGE : IN_BLEND);
}

static bool shared_segment_fits(const Fit *fit, Segment segment)
{
    for (size_t i = 0; i < fit->span->tracks.count; i++)
        fit->segments[i] = segment;
    /* A segment that is too long usually fails in its middle, so that is tried first. */
    if (!moment_fits(fit, (segment.from + segment.to) / 2))
        return false;
    for (size_t i = segment.from + 1; i < segment.to; i++)
        if (!moment_fits(fit, i))
            return false;
    return true;
}

/* The furthest moment up to `limit` that a straight segment from `from` can go to. */
static size_t furthest_key(const Fit *fit, size_t from, size_t limit)
{
    size_t fits = from + 1;
    size_t fails = limit + 1;
    while (fits + 1 < fails) {
        const size_t doubled = from + 2 * (fits - from);
        size_t to = (fits + fails) / 2;
        if (fails > limit)
            to = doubled < limit ? doubled : limit;
        if (shared_segment_fits(fit, (Segment){from, to}))
            fits = to;
        else
            fails = to;
    }
    return fits;
}

static bool any_track_needs_key(const Span *span, size_t moment)
{
    ARRAY_EACH (const SpanTrack, track, span->tracks)
        if (track->needs_key[moment])
            return true;
    return false;
}

static void choose_shared_keys(const Fit *fit)
{
    const Span *span = fit->span;
    size_t limit = 0;
    for (size_t at = 0; at < span->moments.count;) {
        ARRAY_EACH (SpanTrack, track, span->tracks)
            track->has_key[at] = true;
        if (span_ends_run(span, at)) {
            at++;
            continue;
        }
        while (limit <= at || !any_track_needs_key(span, limit))
            limit++;
        at = furthest_key(fit, at, limit);
    }
}

/* The keys at or before a moment, and after it. The moment must not end a run. */
static Segment segment_around(const SpanTrack *track, size_t moment)
{
    Segment segment = {moment, moment + 1};
    while (!track->has_key[segment.from])
        segment.from--;
    while (!track->has_key[segment.to])
        segment.to++;
    return segment;
}

static bool own_segment_fits(const Fit *fit, Segment segment, size_t first_try)
{
    const Span *span = fit->span;
    for (size_t i = 0; i < span->tracks.count; i++)
        fit->segments[i] = segment_around(&span->tracks.items[i], first_try);
    if (!moment_fits(fit, first_try))
        return false;
    for (size_t moment = segment.from + 1; moment < segment.to; moment++) {
        for (size_t i = 0; i < span->tracks.count; i++)
            if (moment < fit->segments[i].from || moment > fit->segments[i].to)
                fit->segments[i] = segment_around(&span->tracks.items[i], moment);
        if (!moment_fits(fit, moment))
            return false;
    }
    return true;
}

static void drop_needless_keys(const Fit *fit, SpanTrack *track)
{
    for (size_t i = 0; i < fit->span->moments.count; i++) {
        if (!track->has_key[i] || track->needs_key[i])
            continue;
        track->has_key[i] = false;
        track->has_key[i] = !own_segment_fits(fit, segment_around(track, i), i);
    }
}

void span_fit(Span *span)
{
    make_tracks(span);
    if (span->tracks.count == 0)
        return;
    const Fit fit = {span, arena_alloc(&span->arena, span->tracks.count, sizeof(Segment)),
                     arena_alloc(&span->arena, span->path.count, sizeof(BoneValues))};
    choose_shared_keys(&fit);
    ARRAY_EACH (SpanTrack, track, span->tracks)
        drop_needless_keys(&fit, track);
}
