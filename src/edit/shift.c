/* Moves keys later round a loop. See cycle.h for how their curves follow. */
#include "shift.h"

#include "axis_curves.h"
#include "cycle.h"
#include "effects.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"
#include "keybone/edit/rebake.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"
#include "still.h"

#include <math.h>

/* Times that are closer than this, in seconds, are one. */
static const double SAME_TIME = 1e-9;

/* A move to `seconds` later, round a loop of that length. */
typedef struct {
    double seconds, length;
} Shift;

static double shifted_time(const void *context, double time)
{
    const Shift *shift = context;
    const double later = number_round(time + shift->seconds, CYCLE_TIME_DECIMALS);
    if (later < shift->length)
        return later;
    return number_round(later - shift->length, CYCLE_TIME_DECIMALS);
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
        moved.time = number_round(key->time + seconds, CYCLE_TIME_DECIMALS);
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
    const double cut = number_round(shift.length - shift.seconds, CYCLE_TIME_DECIMALS);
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

/* `keys` are the source's, so many seconds later round the loop. A Bézier key stays one, since
 * it can hold by level handles. */
static void restore_shifted_steps(const Channel *source, Keys *keys, Shift shift)
{
    for (size_t i = 0; i + 1 < keys->count; i++) {
        Key *key = &keys->items[i];
        double old_middle = (key->time + key[1].time) / 2 - shift.seconds;
        if (shift.seconds > 0 && old_middle < 0)
            old_middle += shift.length;
        const size_t passed = keys_up_to(source->keys, source->count, old_middle);
        if (passed > 0 && source->keys[passed - 1].holds && !key_has_bezier(key))
            cycle_make_step(key);
    }
    Key *last = &keys->items[keys->count - 1];
    last->holds = source->keys[source->count - 1].holds && last->curve.kind == CURVE_LINEAR;
}

static void copy_keys(const Target *target, ChannelDraft *channel, const Channel *source)
{
    channel->keys.count = 0;
    channel->constant = source->constant;
    for (size_t i = 0; i < source->count; i++)
        ARRAY_PUSH(channel->keys, source->keys[i]);
    cycle_spell_out_as_played(target, &channel->keys, source->kind);
}

bool shift_copy_channel(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error)
{
    const Shift shift = {seconds, draft->clip->length};
    const bool keys_move = seconds > 0 && keys_make_motion(source);
    const Sampler sampler = draft_sampler(draft, channel);
    if (!cycle_check_is_ordered(channel, source, error))
        return false;
    if (keys_move && !cycle_check_is_inside(draft, channel, source, shift.length, error))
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
        if (!shift_copy_channel(draft, channel, channel->source, shift.seconds, false, error))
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

double shift_wrapped_seconds(double seconds, double length)
{
    const double wrapped =
        number_round(seconds - length * floor(seconds / length), CYCLE_TIME_DECIMALS);
    return fmod(wrapped, length);
}

bool key_op_shift(Session *session, double seconds, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (draft_is_still(&draft))
        return draft_commit_retimed(&draft, error);
    if (!cycle_loop_at_period(&draft, error))
        return false;
    if (draft.clip->length <= 0) {
        draft_free(&draft);
        return REFUSE(error, "the clip has no length to wrap round; set one with length");
    }
    const Shift shift = {shift_wrapped_seconds(seconds, draft.clip->length), draft.clip->length};
    if (shift.seconds == 0)
        return draft_commit_retimed(&draft, error);
    size_t count = 0;
    if (!shift_draft(&draft, shift, &count, error)) {
        draft_free(&draft);
        return false;
    }
    return cycle_commit_rearranged(&draft, count, error);
}
