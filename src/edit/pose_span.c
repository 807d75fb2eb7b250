/* Solves a pose at every millisecond of a range, and blends it into the motion around it. */
#include "pose_span.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "time_list.h"

#include <cglm/struct.h>
#include <math.h>

enum { MOMENTS_PER_SECOND = 1000, TIME_DECIMALS = 9 };

/* All in seconds. A blend that has less room than SHORTEST_BLEND is over within a frame. */
static const double SHORTEST_BLEND = 0.02;
static const double LONGEST_RANGE = 120;

/* 0 if the clip does not loop. */
static double loop_period(const Clip *clip)
{
    if (clip->loop != LOOP_ON || clip->runs_on)
        return 0;
    return fmax(clip->length - clip->loop_start, 0);
}

bool pose_span_range(const Poser *poser, Times *range, Error *error)
{
    const Clip *clip = poser->clip;
    if (range->kind == TIMES_ONE)
        return REFUSE(error, "it needs a range of time: select BONE rotation FROM..TO");
    if (clip->length == 0)
        return REFUSE(error, "the clip has no end; first give it one with length");
    if (range->kind == TIMES_ALL)
        *range = (Times){TIMES_RANGE, 0, clip->length};
    range->from = fmax(range->from, 0);
    const bool may_cross_seam = range->to - range->from <= loop_period(clip) + SAME_TIME_SLACK;
    if (!may_cross_seam)
        range->to = fmin(range->to, clip->length);
    if (range->from >= fmin(range->to, clip->length))
        return REFUSE(error, "the range holds nothing of the clip, which ends at %s s",
                      number_text(clip->length).text);
    if (range->to - range->from > LONGEST_RANGE)
        return REFUSE(error, "the range is longer than %s s", number_text(LONGEST_RANGE).text);
    return true;
}

bool span_starts_run(const Span *span, size_t moment)
{
    const SpanMoment *moments = span->moments.items;
    return moment == 0 || moments[moment].time - moments[moment - 1].time >
                              1.0 / MOMENTS_PER_SECOND + SAME_TIME_SLACK;
}

bool span_ends_run(const Span *span, size_t moment)
{
    return moment + 1 == span->moments.count || span_starts_run(span, moment + 1);
}

void span_place(const Span *span, const BoneValues *values)
{
    for (size_t i = 0; i < span->path.count; i++)
        pose_place_bone(span->poser->pose, span->path.items[i], &values[i]);
}

static vec3s posed_point(const Span *span)
{
    return frame_to_outer(pose_bone_frame(span->poser->pose, span->edit->bone), span->edit->point);
}

double span_miss(const Span *span, const SpanMoment *moment)
{
    const double pixels = (double)glms_vec3_distance(posed_point(span), moment->point);
    const Rotation orientation = pose_rotation(span->poser->pose, span->edit->bone);
    return fmax(pixels / channel_unit(CHANNEL_POSITION),
                rotation_distance(orientation, moment->orientation));
}

static void add_key_times(const Channel *channel, double from, double to, TimeList *times)
{
    for (size_t i = 0; i < channel->count; i++)
        if (channel->keys[i].time > from && channel->keys[i].time < to)
            ARRAY_PUSH(*times, channel->keys[i].time);
}

/* Both ends, every millisecond, and the keys of the path's bones, where the motion has corners. */
static TimeList list_times(const Span *span, double from, double to)
{
    TimeList times = {0};
    ARRAY_PUSH(times, from);
    ARRAY_PUSH(times, to);
    for (long i = lround(ceil(from * MOMENTS_PER_SECOND)); (double)i / MOMENTS_PER_SECOND < to; i++)
        ARRAY_PUSH(times, (double)i / MOMENTS_PER_SECOND);
    ARRAY_EACH (const size_t, bone, span->path)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            add_key_times(poser_channel(span->poser, *bone, kind), from, to, &times);
    time_list_tidy(&times, SAME_TIME_SLACK);
    return times;
}

static BoneValues *copy_path_values(Span *span)
{
    BoneValues *values = arena_alloc(&span->arena, span->path.count, sizeof *values);
    for (size_t i = 0; i < span->path.count; i++)
        values[i] = *pose_values(span->poser->pose, span->path.items[i]);
    return values;
}

/* Of the angles that give the solved rotations, takes those that go on from the moment before. The
 * old angles may be whole turns apart at a loop's seam, and then the new ones are too. */
static void continue_angles(const Span *span, SpanMoment *moment, const SpanMoment *before)
{
    const Pose *pose = span->poser->pose;
    for (size_t i = 0; i < span->path.count; i++) {
        const size_t bone = span->path.items[i];
        const Vec3 old = moment->original[i].channel[CHANNEL_ROTATION];
        Vec3 *angles = &moment->solved[i].channel[CHANNEL_ROTATION];
        if (vec3_distance(*angles, old) == 0)
            continue;
        Vec3 near = before ? before->solved[i].channel[CHANNEL_ROTATION] : old;
        if (before && before->time > moment->time)
            near =
                vec3_add(near, vec3_add(old, before->original[i].channel[CHANNEL_ROTATION], -1), 1);
        *angles = pose_angles_for(pose, bone, pose_joint(pose, bone).turn, near);
    }
}

/* Finishes a moment whose solved pose the poser has. */
static void add_moment(Span *span, SpanMoment *moment)
{
    moment->point = posed_point(span);
    moment->orientation = pose_rotation(span->poser->pose, span->edit->bone);
    ARRAY_PUSH(span->moments, *moment);
}

static bool solve_moment(Span *span, double time, double seconds, Error *error)
{
    poser_play(span->poser, time);
    SpanMoment moment = {.time = time, .in_range = true, .original = copy_path_values(span)};
    if (!span->edit->solve(span->edit->context, span->poser, seconds, error))
        return false;
    span->poser->changes.count = 0;
    moment.solved = copy_path_values(span);
    const size_t count = span->moments.count;
    continue_angles(span, &moment, count ? &span->moments.items[count - 1] : NULL);
    add_moment(span, &moment);
    return true;
}

/* A stretch of time that runs on past the ends of a loop falls into laps, of which lap 0 is the
 * clip itself. Gives the times of the clip that a lap has of it, which may be none. */
static TimeList times_in_lap(const Span *span, double from, double to, int lap)
{
    const Clip *clip = span->poser->clip;
    const double period = loop_period(clip);
    const bool has_lap = lap == 0 || (period > 0 && (lap > 0 || clip->loop_start == 0));
    from = fmax(number_round(from - lap * period, TIME_DECIMALS), lap ? clip->loop_start : 0);
    to = fmin(number_round(to - lap * period, TIME_DECIMALS), clip->length);
    if (!has_lap || to - from < SAME_TIME_SLACK)
        return (TimeList){0};
    return list_times(span, from, to);
}

static bool solve_range(Span *span, Times range, Error *error)
{
    const double period = loop_period(span->poser->clip);
    bool valid = true;
    for (int lap = 0; lap <= 1; lap++) {
        TimeList times = times_in_lap(span, range.from, range.to, lap);
        for (size_t i = 0; valid && i < times.count; i++)
            valid = solve_moment(span, times.items[i], times.items[i] + lap * period - range.from,
                                 error);
        ARRAY_FREE(times);
    }
    return valid;
}

static bool was_right(const Span *span, const SpanMoment *moment)
{
    span_place(span, moment->original);
    return span_miss(span, moment) <= DEFAULT_TOLERANCE;
}

static bool all_were_right(const Span *span)
{
    ARRAY_EACH (const SpanMoment, moment, span->moments)
        if (!was_right(span, moment))
            return false;
    return true;
}

static Vec3 change_at(const SpanMoment *moment, size_t step, ChannelKind kind)
{
    return vec3_add(moment->solved[step].channel[kind], moment->original[step].channel[kind], -1);
}

/* The knee may have moved even where the foot has not. */
static bool needs_blend(const Span *span, const SpanMoment *edge)
{
    for (size_t i = 0; i < span->path.count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (vec3_distance(change_at(edge, i, kind), (Vec3){{0}}) >
                DEFAULT_TOLERANCE * channel_unit(kind))
                return true;
    return false;
}

static void blend_moment(Span *span, double time, const SpanMoment *edge, double share)
{
    poser_play(span->poser, time);
    SpanMoment moment = {
        .time = time, .original = copy_path_values(span), .solved = copy_path_values(span)};
    for (size_t i = 0; i < span->path.count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            moment.solved[i].channel[kind] =
                vec3_add(moment.original[i].channel[kind], change_at(edge, i, kind), share);
    span_place(span, moment.solved);
    add_moment(span, &moment);
}

/* Fades the change at one edge of the range, from all of it at `full` to none at `gone`. */
static void blend(Span *span, const SpanMoment *edge, double full, double gone)
{
    const double period = loop_period(span->poser->clip);
    for (int lap = -1; lap <= 1; lap++) {
        TimeList times = times_in_lap(span, fmin(full, gone), fmax(full, gone), lap);
        ARRAY_EACH (const double, time, times) {
            const double progress = (*time + lap * period - gone) / (full - gone);
            blend_moment(span, *time, edge, (double)glm_smooth((float)progress));
        }
        ARRAY_FREE(times);
    }
}

/* In a loop the two blends share the time that the range leaves. */
static void blend_edges(Span *span, Times range)
{
    const SpanMoment first = span->moments.items[0];
    const SpanMoment last = span->moments.items[span->moments.count - 1];
    const bool blends_in = needs_blend(span, &first);
    const bool blends_out = needs_blend(span, &last);
    const Clip *clip = span->poser->clip;
    const double period = loop_period(clip);
    double seconds = span->edit->blend;
    if (period > 0 && range.to > clip->loop_start) {
        const double room = period - (range.to - fmax(range.from, clip->loop_start));
        seconds = fmin(seconds, blends_in && blends_out ? room / 2 : room);
    }
    if (blends_in)
        blend(span, &first, range.from, range.from - seconds);
    if (blends_out)
        blend(span, &last, range.to, range.to + seconds);

    span_place(span, last.solved);
    if (seconds < SHORTEST_BLEND && span_miss(span, &first) > 2 * DEFAULT_TOLERANCE && blends_out)
        strings_printf(&span->poser->session->notes,
                       "the range fills the loop, so %s jumps back where it ends",
                       poser_name(span->poser, span->edit->bone));
}

/* Of two moments at one time, that of the range comes first. */
static int compare_moments(const void *first, const void *second)
{
    const SpanMoment *a = first;
    const SpanMoment *b = second;
    if (fabs(a->time - b->time) < SAME_TIME_SLACK)
        return (int)b->in_range - (int)a->in_range;
    return a->time < b->time ? -1 : 1;
}

static void sort_moments(Span *span)
{
    SpanMoment *moments = span->moments.items;
    array_sort(moments, span->moments.count, sizeof *moments, compare_moments);
    size_t kept = 1;
    for (size_t i = 1; i < span->moments.count; i++)
        if (moments[i].time - moments[kept - 1].time >= SAME_TIME_SLACK)
            moments[kept++] = moments[i];
    span->moments.count = kept;
}

/* Plays the new keys as the target does. They can stray where Molang is mixed with curves, or where
 * a clip of the base overrides them. */
static void note_worst_miss(const Span *span)
{
    double worst = DEFAULT_TOLERANCE;
    double worst_time = -1;
    ARRAY_EACH (const SpanMoment, moment, span->moments) {
        if (!moment->in_range)
            continue;
        poser_play(span->poser, moment->time);
        const double miss = span_miss(span, moment);
        if (miss > worst) {
            worst = miss;
            worst_time = moment->time;
        }
    }
    if (worst_time >= 0)
        strings_printf(&span->poser->session->notes,
                       "%s still strays by up to %s px or %s degrees, at %s s",
                       poser_name(span->poser, span->edit->bone),
                       number_fixed(worst * channel_unit(CHANNEL_POSITION), 3).text,
                       number_fixed(worst, 2).text, number_fixed(worst_time, 3).text);
}

static bool edit_range(Span *span, Times range, Error *error)
{
    if (!solve_range(span, range, error))
        return false;
    if (span->moments.count == 0 || all_were_right(span)) {
        if (!span->edit->is_quiet)
            strings_printf(&span->poser->session->notes, "%s is in its place already",
                           poser_name(span->poser, span->edit->bone));
        return true;
    }
    if (span->edit->blend > 0)
        blend_edges(span, range);
    sort_moments(span);
    span_fit(span);
    if (!span_write(span, error))
        return false;
    if (!span->edit->is_quiet)
        note_worst_miss(span);
    return true;
}

bool pose_span_edit(Poser *poser, Times range, const SpanEdit *edit, Error *error)
{
    const RigBone *bones = poser->rig->bones;
    Span span = {.poser = poser, .edit = edit};
    for (size_t i = 0; i <= edit->bone; i++)
        if (rig_bone_is_within(&bones[edit->bone], poser->rig, &bones[i]))
            ARRAY_PUSH(span.path, i);
    const bool done = edit_range(&span, range, error);
    ARRAY_FREE(span.path);
    ARRAY_FREE(span.moments);
    ARRAY_FREE(span.tracks);
    arena_free(&span.arena);
    return done;
}
