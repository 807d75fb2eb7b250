/* Reversing, and shifting with wrap-around. Both change which keys are neighbours, so what belongs
 * to a segment has to find the key that now carries it. Whatever still plays differently after that
 * is baked by refit.c. */
#include "cycle.h"

#include "axis_curves.h"
#include "effects.h"
#include "keybone/anim/fit.h"
#include "keybone/anim/period.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"
#include "keybone/edit/rebake.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"
#include "still.h"

#include <math.h>

/* New times are rounded to so many decimals, which hides the errors of binary arithmetic. */
enum { TIME_DECIMALS = 8 };

/* Times that are closer than this, in seconds, are one. */
static const double SAME_TIME = 1e-9;

/* The times that are reversed, in seconds. */
typedef struct {
    double from, to;
} Span;

static double reversed_time(const void *context, double time)
{
    const Span *span = context;
    return number_round(span->from + span->to - time, TIME_DECIMALS);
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

/* A jump that the target never plays is taken out, since it might start to play in a new place. */
static void spell_out_as_played(const Target *target, Keys *keys, ChannelKind kind)
{
    for (size_t i = 0; i < keys->count; i++)
        keys->items[i] = key_as_played(target, keys->items, keys->count, i);
    keys_spell_out(keys, kind);
}

/* Makes a project's key a step again, where the segment that leaves it is a level one that was a
 * step. The refit then mends the segment that arrives, if the key's old mode had shaped it. */
static void make_step(Key *key)
{
    key->holds = true;
    key->curve = (KeyCurve){.kind = CURVE_LINEAR, .easing = key->curve.easing};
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
                make_step(&keys[i]);
        } else if (source->keys[first + end - 2 - i].holds && !key_has_bezier(&keys[i])) {
            make_step(&keys[i]);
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

bool cycle_check_is_ordered(const ChannelDraft *channel, const Channel *source, Error *error)
{
    const char *kind = channel_name(source->kind);
    if (source->unsorted)
        return REFUSE(error, "%s %s is out of order; bake it first", channel->bone_name, kind);
    if (source->turn_count)
        return REFUSE(error, "%s %s is a list of axis turns; bake it first", channel->bone_name,
                      kind);
    return true;
}

/* A key that is before 0 or after `end`, or NULL. */
static const Key *key_outside(const Channel *channel, double end)
{
    if (channel->count == 0)
        return NULL;
    const Key *first = &channel->keys[0];
    const Key *last = &channel->keys[channel->count - 1];
    if (first->time < 0)
        return first;
    return last->time > end + KEY_REACH ? last : NULL;
}

static bool check_is_inside(ClipDraft *draft, const ChannelDraft *channel, const Channel *source,
                            double end, Error *error)
{
    const Key *outside = key_outside(source, end);
    if (outside)
        return REFUSE(error, "%s is outside the clip; delete it or change the length first",
                      draft_place(draft, channel, outside->time));
    return true;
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
        !check_is_inside(draft, channel, source, latest, error))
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
    spell_out_as_played(draft->target, &channel->keys, source->kind);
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

static double last_key_time(const ClipDraft *draft)
{
    double last = 0;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Keys *keys = &draft->channels.items[i]->keys;
        if (keys->count > 0)
            last = fmax(last, keys->items[keys->count - 1].time);
    }
    return last;
}

/* Commits a draft in which `count` keys and effects were rearranged. */
static bool commit_rearranged(ClipDraft *draft, size_t count, Error *error)
{
    const Clip *clip = draft->clip;
    if (count == 0)
        return draft_found_nothing(draft, error);
    /* An implied length would shrink to the new last key. */
    const bool would_shrink = !clip->length_written && last_key_time(draft) != clip->length;
    if (would_shrink && draft->target->length_rule == LENGTH_OF_KEYS)
        strings_printf(
            draft->notes,
            "%s ends a clip at its last key or sound; add a key at %s s to keep its length",
            draft->target->title, number_text(clip->length).text);
    else if (would_shrink)
        clip->format->set_length(&draft->json, clip, LENGTH_SET, clip->length);
    if (clip->loop_start > 0)
        strings_printf(draft->notes, "the loop still starts again at %s s",
                       number_text(clip->loop_start).text);
    effects_name_unfollowed(draft);
    return draft_commit_retimed(draft, error);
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

/* Makes a clip that has no length a loop of its Molang's period, if it has one, and then drafts the
 * selection anew. If that fails, the draft has been freed. */
static bool loop_at_period(ClipDraft *draft, Error *error)
{
    Session *session = draft->session;
    const Clip *clip = draft->clip;
    if (clip->length > 0 || !draft->target->molang || draft->target->length_rule == LENGTH_OF_KEYS)
        return true;
    const Period period = clip_find_period(clip, draft->inputs, DEFAULT_TOLERANCE);
    if (period.kind != PERIOD_FOUND)
        return true;
    strings_add(draft->notes, period_notice(&draft->json.arena, clip, period));
    draft_free(draft);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_loop(&edit, clip, LOOP_ON);
    clip->format->set_length(&edit, clip, LENGTH_SET, period.seconds);
    return session_apply_to_clip(session, clip, &edit, error) &&
           draft_selection(draft, session, error);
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
    if (has_open_end(session->selection.times) && !loop_at_period(&draft, error))
        return false;
    size_t count = 0;
    if (!reverse_draft(&draft, &count, error)) {
        draft_free(&draft);
        return false;
    }
    return commit_rearranged(&draft, count, error);
}

/* A move to `seconds` later, round a loop of that length. */
typedef struct {
    double seconds, length;
} Shift;

static double shifted_time(const void *context, double time)
{
    const Shift *shift = context;
    const double later = number_round(time + shift->seconds, TIME_DECIMALS);
    if (later < shift->length)
        return later;
    return number_round(later - shift->length, TIME_DECIMALS);
}

static MolangClock shifted_clock(Shift shift)
{
    if (shift.seconds > 0)
        return (MolangClock){1, shift.length - shift.seconds, shift.length};
    return (MolangClock){1, 0, 0};
}

/* The clip's end and its start meet in one key. */
static Key seam_key(const Target *target, const Key *start, const Key *end, double time)
{
    Key seam = *end;
    seam.time = time;
    seam.post = start->post;
    seam.has_pre = !value_equal(&seam.pre, &seam.post);
    const bool leaves_smoothly = target->smooth_leaving && key_is_smooth(start);
    const bool arrives_smoothly = target->smooth_arriving && key_is_smooth(end);
    if (seam.curve.kind != CURVE_BY_AXIS)
        key_set_smooth(&seam, leaves_smoothly || arrives_smoothly);
    return seam;
}

/* One side of the key at the cut, which becomes the first or the last key. */
static Key edge_key(Key at_cut, const Value *side, double time)
{
    at_cut.time = time;
    at_cut.holds = false;
    key_set_value(&at_cut, side);
    return at_cut;
}

/* Adds the keys that lie strictly between two times, moved by so many seconds. */
static void add_shifted(Keys *result, const Keys *keys, double after, double before, double seconds)
{
    ARRAY_EACH (const Key, key, *keys) {
        if (key->time <= after + SAME_TIME || key->time >= before - SAME_TIME)
            continue;
        Key moved = *key;
        moved.time = number_round(key->time + seconds, TIME_DECIMALS);
        ARRAY_PUSH(*result, moved);
    }
}

/* If `at_cut` lies inside a Bézier, it joins the keys, and gets the handles that keep the curve. */
static void split_bezier_at(ClipDraft *draft, const Channel *source, const Sampler *sampler,
                            Keys *keys, Key *at_cut)
{
    const size_t passed = keys_up_to(keys->items, keys->count, at_cut->time);
    if (passed == 0 || passed == keys->count)
        return;
    const Key *from = &keys->items[passed - 1];
    const Key *to = from + 1;
    const bool is_inside =
        at_cut->time - from->time > SAME_TIME && to->time - at_cut->time > SAME_TIME;
    if (!is_inside || (!key_has_bezier(from) && !key_has_bezier(to)))
        return;
    ARRAY_PUSH(*keys, *at_cut);
    keys_sort(keys);
    const KeyRun run = keys_complete_cut(source, sampler, keys, passed);
    /* Where keys have modes, the refit finds the handles. */
    if (!target_has_key_modes(draft->target))
        keys_split_at_run(draft, sampler, keys, run);
    *at_cut = keys->items[keys_up_to(keys->items, keys->count, at_cut->time) - 1];
}

/* Gives `key` the curve of the one among the keys that has its time, if that has handles. */
static void renew_handles(Key *key, const Keys *keys)
{
    ARRAY_EACH (const Key, other, *keys)
        if (other->time == key->time && key_has_bezier(other))
            key->curve = other->curve;
}

/* The loop is cut where its new end is to be, and the two pieces change places. */
static bool shift_keys(ClipDraft *draft, const Channel *source, const Sampler *sampler, Shift shift,
                       Keys *keys, Error *error)
{
    const Key *at_end = channel_key_at(source, shift.length);
    const double last = at_end ? at_end->time : shift.length;
    const double cut = number_round(shift.length - shift.seconds, TIME_DECIMALS);
    Key start;
    Key end;
    Key at_cut;
    if (!channel_key_for(draft, source, sampler, 0, &start, error) ||
        !channel_key_for(draft, source, sampler, last, &end, error) ||
        !channel_key_for(draft, source, sampler, cut, &at_cut, error))
        return false;
    split_bezier_at(draft, source, sampler, keys, &at_cut);
    renew_handles(&start, keys);
    renew_handles(&end, keys);
    key_take_right_handles(draft, &end, &start);
    Keys result = {0};
    ARRAY_PUSH(result, edge_key(at_cut, &at_cut.post, 0));
    add_shifted(&result, keys, cut, last, shift.seconds - shift.length);
    ARRAY_PUSH(result, seam_key(draft->target, &start, &end, shift.seconds));
    add_shifted(&result, keys, 0, cut, shift.seconds);
    ARRAY_PUSH(result, edge_key(at_cut, &at_cut.pre, shift.length));
    ARRAY_FREE(*keys);
    *keys = result;
    return true;
}

/* `keys` are the source's, so many seconds later round the loop. See restore_reversed_steps for
 * Bézier keys. */
static void restore_shifted_steps(const Channel *source, Keys *keys, Shift shift)
{
    for (size_t i = 0; i + 1 < keys->count; i++) {
        Key *key = &keys->items[i];
        double old_middle = (key->time + key[1].time) / 2 - shift.seconds;
        if (shift.seconds > 0 && old_middle < 0)
            old_middle += shift.length;
        const size_t passed = keys_up_to(source->keys, source->count, old_middle);
        if (passed > 0 && source->keys[passed - 1].holds && !key_has_bezier(key))
            make_step(key);
    }
    Key *last = &keys->items[keys->count - 1];
    last->holds = source->keys[source->count - 1].holds && last->curve.kind == CURVE_LINEAR;
}

bool keys_make_motion(const Channel *channel)
{
    return channel->count > 1 || (channel->count == 1 && key_is_jump(channel->keys));
}

static void copy_keys(const Target *target, ChannelDraft *channel, const Channel *source)
{
    channel->keys.count = 0;
    channel->constant = source->constant;
    for (size_t i = 0; i < source->count; i++)
        ARRAY_PUSH(channel->keys, source->keys[i]);
    spell_out_as_played(target, &channel->keys, source->kind);
}

bool cycle_copy_shifted(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error)
{
    const Shift shift = {seconds, draft->clip->length};
    const bool keys_move = seconds > 0 && keys_make_motion(source);
    const Sampler sampler = draft_sampler(draft, channel);
    if (!cycle_check_is_ordered(channel, source, error))
        return false;
    if (keys_move && !check_is_inside(draft, channel, source, shift.length, error))
        return false;
    note_skipped_keys(draft->session, draft->clip, source->bone_name, source,
                      (Times){.kind = TIMES_ALL});
    copy_keys(draft->target, channel, source);
    draft_copies_keys(channel, draft->clip, source);
    if (keys_move && !shift_keys(draft, source, &sampler, shift, &channel->keys, error)) {
        error_prefix(error, "%s: ", draft_place(draft, channel, shift.length - seconds));
        return false;
    }
    if (target_has_key_modes(draft->target) && source->count > 0)
        restore_shifted_steps(source, &channel->keys, shift);
    ARRAY_EACH (Key, key, channel->keys) {
        key_retime(draft, key, shifted_clock(shift));
        if (mirrored)
            key_mirror(draft, key, source->kind);
    }
    /* Even if no key has moved, a default `pre` that was spelled out can bend a spline. */
    bool fitted = true;
    if (keys_move || source->count > 1) {
        Replay replay = {source, sampler, .clock = shifted_clock(shift), .mirrored = mirrored};
        const double until = keys_move ? shift.length : NUMBER_LIMIT;
        fitted = refit_channel(draft, channel, replay_motion(&replay), 0, until, error);
    }
    refit_adopt_text(channel);
    return fitted;
}

static bool shift_draft(ClipDraft *draft, Shift shift, size_t *count, Error *error)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        if (channel_is_empty(channel->source))
            continue;
        *count += channel->keys.count;
        if (!cycle_copy_shifted(draft, channel, channel->source, shift.seconds, false, error))
            return false;
    }
    /* A shift turns whole channels, whatever times are selected, and so all their effects too. */
    Times *times = &draft->session->selection.times;
    const TimesKind selected = times->kind;
    times->kind = TIMES_ALL;
    const bool valid = effects_retime(draft, shifted_time, &shift, count, error);
    times->kind = selected;
    return valid;
}

double cycle_wrapped_seconds(double seconds, double length)
{
    const double wrapped = number_round(seconds - length * floor(seconds / length), TIME_DECIMALS);
    return fmod(wrapped, length);
}

bool key_op_shift(Session *session, double seconds, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (draft_is_still(&draft))
        return draft_commit_retimed(&draft, error);
    if (!loop_at_period(&draft, error))
        return false;
    if (draft.clip->length <= 0) {
        draft_free(&draft);
        return REFUSE(error, "the clip has no length to wrap round; set one with length");
    }
    const Shift shift = {cycle_wrapped_seconds(seconds, draft.clip->length), draft.clip->length};
    if (shift.seconds == 0)
        return draft_commit_retimed(&draft, error);
    size_t count = 0;
    if (!shift_draft(&draft, shift, &count, error)) {
        draft_free(&draft);
        return false;
    }
    return commit_rearranged(&draft, count, error);
}
