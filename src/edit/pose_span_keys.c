/* Puts the chosen keys of a solved range in place of the old ones. The new keys are linear, which
 * every target plays alike. Outside the range and its blends the motion stays as it was. */
#include "pose_span.h"

#include "keybone/anim/fit.h"
#include "new_value.h"
#include "parts.h"
#include "refit.h"

#include <math.h>

typedef struct {
    const Span *span;
    const SpanTrack *track;
    ClipDraft *draft;
    ChannelDraft *channel;
    Sampler sampler;
} Writer;

/* A number that is right already keeps its spelling. */
static bool put_value(const Writer *writer, size_t moment, Value *value, Error *error)
{
    const SpanTrack *track = writer->track;
    Vec3 added = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double number = pose_number_round(track->keyed[moment].axis[axis], track->kind);
        Part *part = &value->part[axis];
        if (axis_set_has(track->molang_axes, axis))
            added.axis[axis] = number;
        else if (!part->node || pose_number_round(part->number, track->kind) != number)
            *part = (Part){.number = number};
    }
    const Value amount = value_of(added);
    return value_add(writer->draft, value, &amount, error);
}

/* The first key of a run keeps its arrival if the motion jumps there. It may have done so before,
 * or it may begin to now, where a loop goes back to some time after 0. */
static bool keeps_arrival(const Writer *writer, size_t index, const Key *key)
{
    const SpanTrack *track = writer->track;
    const SpanMoment *moment = &writer->span->moments.items[index];
    if (!span_starts_run(writer->span, index) || moment->time == 0)
        return false;
    const double change = vec3_distance(moment->solved[track->step].channel[track->kind],
                                        moment->original[track->step].channel[track->kind]);
    return key->has_pre || change > DEFAULT_TOLERANCE * channel_unit(track->kind);
}

static bool make_key(const Writer *writer, size_t index, Key *key, Error *error)
{
    const Channel *source = writer->channel->source;
    const double time = writer->span->moments.items[index].time;
    writer->draft->scope.life_time = time;
    if (!channel_key_for(writer->draft, source, &writer->sampler, time, key, error))
        return false;
    if (!keeps_arrival(writer, index, key) && !put_value(writer, index, &key->pre, error))
        return false;
    if (!put_value(writer, index, &key->post, error))
        return false;
    key->has_pre = !value_equal(&key->pre, &key->post);
    key->skipped_axes &= (AxisSet)~writer->track->changed_axes;

    const bool keeps_easing = span_starts_run(writer->span, index) && !key_differs_by_axis(key);
    key->curve = (KeyCurve){.easing = keeps_easing ? key->curve.easing : (Easing){0}};
    const size_t passed = keys_up_to(source->keys, source->count, time + SAME_TIME_SLACK);
    key->holds = span_ends_run(writer->span, index) && passed > 0 && source->keys[passed - 1].holds;
    return true;
}

/* Merges the old keys outside the runs with the new ones inside. */
static bool replace_keys(const Writer *writer, Keys *keys, Error *error)
{
    const Span *span = writer->span;
    const Keys *old = &writer->channel->keys;
    size_t next_old = 0;
    for (size_t i = 0; i < span->moments.count; i++) {
        const double time = span->moments.items[i].time;
        if (!writer->track->has_key[i])
            continue;
        for (; next_old < old->count && old->items[next_old].time < time + SAME_TIME_SLACK;
             next_old++)
            if (span_starts_run(span, i) && old->items[next_old].time < time - SAME_TIME_SLACK)
                ARRAY_PUSH(*keys, old->items[next_old]);
        Key key;
        if (!make_key(writer, i, &key, error)) {
            error_prefix(error, "%s: ", draft_place(writer->draft, writer->channel, time));
            return false;
        }
        ARRAY_PUSH(*keys, key);
    }
    for (; next_old < old->count; next_old++)
        ARRAY_PUSH(*keys, old->items[next_old]);
    return true;
}

static Vec3 old_motion(void *context, double time)
{
    const Writer *writer = context;
    return channel_sample(writer->channel->source, &writer->sampler, time);
}

static bool has_curves(const Writer *writer)
{
    const Channel *source = writer->channel->source;
    for (size_t i = 0; i < source->count; i++)
        if (source->keys[i].curve.kind != CURVE_LINEAR ||
            source->keys[i].curve.easing.family != EASING_NONE)
            return true;
    return false;
}

/* A spline or an easing that a run has cut into is baked as far as it takes to play as before. */
static bool keep_motion_outside(Writer *writer, Error *error)
{
    const Span *span = writer->span;
    const Channel *source = writer->channel->source;
    const Motion motion = {old_motion, writer};
    double from = source->keys[0].time;
    for (size_t i = 0; i < span->moments.count; i++) {
        const double time = span->moments.items[i].time;
        if (span_starts_run(span, i) && from < time &&
            !refit_channel(writer->draft, writer->channel, motion, from, time, error))
            return false;
        from = time;
    }
    const double end = source->keys[source->count - 1].time;
    return from >= end || refit_channel(writer->draft, writer->channel, motion, from, end, error);
}

/* Baking leaves a note for each channel, and a walk has dozens of those. */
static bool keep_curves(Writer *writer, Error *error)
{
    Strings *const notes = writer->draft->notes;
    Strings unsaid = {0};
    if (writer->span->edit->is_quiet)
        writer->draft->notes = &unsaid;
    const bool done = keep_motion_outside(writer, error);
    writer->draft->notes = notes;
    strings_free(&unsaid);
    return done;
}

static bool write_track(const Span *span, const SpanTrack *track, ClipDraft *draft, Error *error)
{
    ChannelDraft *channel =
        poser_draft_channel(span->poser, draft, span->path.items[track->step], track->kind);
    Writer writer = {span, track, draft, channel, draft_sampler(draft, channel)};
    if (!new_value_check_channel(channel, error))
        return false;
    if (!draft->target->molang && (track->molang_axes & track->changed_axes))
        return REFUSE(error, "%s does not evaluate the Molang of %s; set gives it a number",
                      draft->target->title, channel->bone_name);
    Keys keys = {0};
    const bool valid = replace_keys(&writer, &keys, error);
    ARRAY_FREE(channel->keys);
    channel->keys = keys;
    channel->constant = false;
    if (!valid || (has_curves(&writer) && !keep_curves(&writer, error)))
        return false;
    refit_adopt_text(channel);
    return true;
}

bool span_write(const Span *span, Error *error)
{
    ClipDraft draft;
    draft_begin(&draft, span->poser->session, span->poser->clip);
    bool valid = true;
    for (size_t i = 0; valid && i < span->tracks.count; i++)
        valid = write_track(span, &span->tracks.items[i], &draft, error);
    return poser_finish_draft(span->poser, &draft, valid, error);
}
