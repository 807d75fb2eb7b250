/* Plays the selected keys backwards. See cycle.h for how their curves follow. */
#include "axis_curves.h"
#include "cycle.h"
#include "effects.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"
#include "keybone/edit/rebake.h"
#include "parts.h"
#include "refit.h"
#include "still.h"

#include <math.h>

/* The times that are reversed, in seconds. */
typedef struct {
    double from, to;
} Span;

static double reversed_time(const void *context, double time)
{
    const Span *span = context;
    return number_round(span->from + span->to - time, CYCLE_TIME_DECIMALS);
}

static MolangClock reversed_clock(Span span)
{
    return (MolangClock){-1, span.from + span.to, 0};
}

/* The curve for old[index] once the keys are reversed. The segment that left the key then arrives
 * at it, and the other way round. The first and last places keep what belongs to the segments
 * outside the span. */
static KeyCurve reversed_curve(const Target *target, const Key *old, size_t count, size_t index)
{
    const bool becomes_first = index == count - 1;
    const Key *next = &old[(index + 1) % count];
    const Key *previous = &old[(index + count - 1) % count];
    KeyCurve curve = {.kind = old[index].curve.kind, .easing = next->curve.easing};
    if (!becomes_first)
        curve.easing = reversed_easing(target, curve.easing);
    if (!target->smooth_arriving)
        curve.kind = previous->curve.kind;
    else if (!target->smooth_leaving)
        curve.kind = next->curve.kind;
    return curve;
}

static void reverse_keys(ClipDraft *draft, Key *keys, size_t count, Span span)
{
    const Key *old = arena_copy(&draft->json.arena, keys, count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const size_t opposite = count - 1 - i;
        Key key = old[opposite];
        key.time = reversed_time(&span, key.time);
        key.pre = old[opposite].post;
        key.post = old[opposite].pre;
        key.curve = reversed_curve(draft->target, old, count, opposite);
        key_retime(draft, &key, reversed_clock(span));
        keys[i] = key;
    }
    keys_reverse_axis_curves(draft, old, keys, count);
}

/* The keys from `first` up to `end` are the source's in reverse. A Bézier key stays one, since it
 * can hold by level handles, and the segment that arrives needs its other handle. */
static void restore_reversed_steps(const Channel *source, Key *keys, size_t first, size_t end)
{
    for (size_t i = 0; i < source->count; i++) {
        const bool is_reversed = i >= first && i < end;
        const bool leaves_span = i == end - 1;
        if (!is_reversed) {
            keys[i].holds = source->keys[i].holds;
            keys[i].own_pre = source->keys[i].own_pre;
        } else if (leaves_span) {
            const bool has_segment = end < source->count;
            if (source->keys[i].holds && (has_segment || keys[i].curve.kind == CURVE_LINEAR))
                cycle_make_step(&keys[i]);
        } else if (source->keys[first + end - 2 - i].holds && !key_has_bezier(&keys[i])) {
            cycle_make_step(&keys[i]);
        }
    }
}

/* Reverses the keys from `first` up to `end`. A step into or out of them lies outside the span, and
 * goes on holding its value. So the outer sides of the two end keys then stay where they are: in
 * the steps a, b, c, d, reversing from b to d gives a, c, b, d. */
static void reverse_run(ClipDraft *draft, ChannelDraft *channel, size_t first, size_t end,
                        Span span)
{
    const Channel *source = channel->source;
    Key *head = &channel->keys.items[first];
    Key *tail = &channel->keys.items[end - 1];
    const bool step_arrives = first > 0 && source->keys[first - 1].holds;
    const bool step_leaves = end < source->count && source->keys[end - 1].holds;
    const bool keeps_arrival = step_arrives || (step_leaves && key_is_jump(head));
    const bool keeps_departure = step_leaves || (step_arrives && key_is_jump(tail));
    const Value arrival = head->pre;
    const Value departure = tail->post;
    if (head != tail && keeps_arrival)
        head->pre = head->post;
    if (head != tail && keeps_departure)
        tail->post = tail->pre;
    reverse_keys(draft, head, end - first, span);
    if (keeps_arrival)
        head->pre = arrival;
    if (keeps_departure)
        tail->post = departure;
    head->has_pre = !value_equal(&head->pre, &head->post);
    tail->has_pre = !value_equal(&tail->pre, &tail->post);
    if (target_has_key_modes(draft->target))
        restore_reversed_steps(source, channel->keys.items, first, end);
}

static bool has_open_end(Times times)
{
    return times.kind == TIMES_ALL || times.to >= NUMBER_LIMIT;
}

/* Adds the number of keys that it acts on to `count`. */
static bool reverse_channel(ClipDraft *draft, ChannelDraft *channel, Span span, size_t *count,
                            Error *error)
{
    const Times times = draft->session->selection.times;
    const Channel *source = channel->source;
    /* An open range takes in keys past the clip's end, which would land before its start. */
    const double latest = has_open_end(times) ? span.to : NUMBER_LIMIT;
    if (!cycle_check_is_ordered(channel, source, error) ||
        !cycle_check_is_inside(draft, channel, source, latest, error))
        return false;
    if (channel->constant) {
        if (times.kind == TIMES_ALL && key_has_molang(channel->keys.items)) {
            key_retime(draft, channel->keys.items, reversed_clock(span));
            (*count)++;
        }
        return true;
    }
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, source, &first, &end);
    if (first == end)
        return true;
    cycle_spell_out_as_played(draft->target, &channel->keys, source->kind);
    Key *keys = channel->keys.items;
    reverse_run(draft, channel, first, end, span);
    keys[0].time = fmax(keys[0].time, 0);
    *count += end - first;
    Replay replay = {source, draft_sampler(draft, channel), .clock = reversed_clock(span)};
    const Span fitted =
        times.kind == TIMES_ALL ? span : (Span){keys[first].time, keys[end - 1].time};
    return refit_channel(draft, channel, replay_motion(&replay),
                         fmin(fitted.from, keys[first].time), fmax(fitted.to, keys[end - 1].time),
                         error);
}

static bool reverse_draft(ClipDraft *draft, size_t *count, Error *error)
{
    const Times times = draft->session->selection.times;
    Span span = {0, draft->clip->length};
    if (times.kind != TIMES_ALL)
        span.from = fmax(times.from, 0);
    if (!has_open_end(times))
        span.to = times.to;
    if (span.to <= span.from)
        return REFUSE(error, "the clip has no length to reverse it in; set one with length");
    for (size_t i = 0; i < draft->channels.count; i++)
        if (!reverse_channel(draft, draft->channels.items[i], span, count, error))
            return false;
    return effects_retime(draft, reversed_time, &span, count, error);
}

bool key_op_reverse(Session *session, Error *error)
{
    if (session->selection.times.kind == TIMES_ONE)
        return REFUSE(error, "reverse needs a range of time, or the whole clip");
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (draft_is_still(&draft))
        return draft_commit_retimed(&draft, error);
    if (has_open_end(session->selection.times) && !cycle_loop_at_period(&draft, error))
        return false;
    size_t count = 0;
    if (!reverse_draft(&draft, &count, error)) {
        draft_free(&draft);
        return false;
    }
    return cycle_commit_rearranged(&draft, count, error);
}
