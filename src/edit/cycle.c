/* Reversing, and shifting with wrap-around. Both change which keys are neighbours, so what belongs
 * to a segment has to find the key that now carries it. */
#include "cycle.h"

#include "effects.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"
#include "still.h"

#include <math.h>

/* GeckoLib's easeInQuint is really a quartic. */
static Easing turned_round(const Target *target, Easing easing)
{
    if (target->in_quint_is_quart && easing.family == EASING_QUINT && easing.direction == EASING_IN)
        easing.family = EASING_QUART;
    if (easing.family != EASING_NONE && easing.family != EASING_STEPS &&
        easing.direction != EASING_IN_OUT)
        easing.direction = easing.direction == EASING_IN ? EASING_OUT : EASING_IN;
    return easing;
}

static double reversed_time(const void *context, double time)
{
    return number_round(*(const double *)context - time, 8);
}

/* The slots at the two ends keep what belongs to the segments outside. */
static void reverse_keys(ClipDraft *draft, Key *keys, size_t count, double sum)
{
    const Target *target = draft->target;
    const Key *old = arena_copy(&draft->json.arena, keys, count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const size_t j = count - 1 - i;
        Key key = old[j];
        key.time = reversed_time(&sum, key.time);
        key.pre = old[j].post;
        key.post = old[j].pre;
        key.curve.easing =
            i == 0 ? old[0].curve.easing : turned_round(target, old[j + 1].curve.easing);
        if (!target->smooth_arriving)
            key_set_smooth(&key, key_is_smooth(&old[j ? j - 1 : count - 1]));
        else if (!target->smooth_leaving)
            key_set_smooth(&key, key_is_smooth(&old[i ? j + 1 : 0]));
        key_retime(draft, &key, (MolangClock){-1, sum, 0});
        keys[i] = key;
    }
}

static bool can_rearrange(ClipDraft *draft, const ChannelDraft *channel, const Channel *source,
                          double end, Error *error)
{
    if (source->turn_count || source->unsorted)
        return REFUSE(error, "%s %s is %s; bake it first", channel->bone_name,
                      channel_name(source->kind),
                      source->unsorted ? "out of order" : "a list of axis turns");
    const Key *outside = !source->count             ? NULL
                         : source->keys[0].time < 0 ? source->keys
                         : source->keys[source->count - 1].time > end + KEY_REACH
                             ? &source->keys[source->count - 1]
                             : NULL;
    return !outside || REFUSE(error, "%s is outside the clip; delete it or change the length first",
                              draft_place(draft, channel, outside->time));
}

static bool reverse_channel(ClipDraft *draft, ChannelDraft *channel, double from, double to,
                            size_t *count, Error *error)
{
    const Times times = draft->session->selection.times;
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, channel->source, &first, &end);
    if (!can_rearrange(draft, channel, channel->source,
                       times.kind == TIMES_ALL || times.to >= NUMBER_LIMIT ? to : NUMBER_LIMIT,
                       error))
        return false;
    if (channel->constant && times.kind == TIMES_ALL && key_has_molang(channel->keys.items)) {
        key_retime(draft, channel->keys.items, (MolangClock){-1, from + to, 0});
        (*count)++;
    }
    if (channel->constant || first == end)
        return true;
    keys_spell_out(&channel->keys, channel->source->kind);
    reverse_keys(draft, &channel->keys.items[first], end - first, from + to);
    channel->keys.items[0].time = fmax(channel->keys.items[0].time, 0);
    *count += end - first;
    Replay replay = {channel->source, draft_sampler(draft, channel), .clock = {-1, from + to, 0}};
    return refit_channel(draft, channel, replay_motion(&replay), channel->keys.items[first].time,
                         channel->keys.items[end - 1].time, error);
}

/* An implied length would shrink to the new last key. */
static void pin_length(ClipDraft *draft)
{
    const Clip *clip = draft->clip;
    double last = 0;
    for (size_t i = 0; i < draft->channels.count; i++)
        if (draft->channels.items[i]->keys.count)
            last = fmax(last, draft->channels.items[i]
                                  ->keys.items[draft->channels.items[i]->keys.count - 1]
                                  .time);
    if (!clip->length_written && last != clip->length)
        json_edit_insert(&draft->json, clip->node, json_get(clip->node, "loop"), "animation_length",
                         json_new_number(&draft->json.arena, clip->length));
}

static bool finish(ClipDraft *draft, bool valid, size_t count, Error *error)
{
    if (!valid) {
        draft_free(draft);
        return false;
    }
    if (count == 0)
        return draft_found_nothing(draft, error);
    pin_length(draft);
    effects_name_unfollowed(draft);
    return draft_commit_retimed(draft, error);
}

bool key_op_reverse(Session *session, Error *error)
{
    const Times times = session->selection.times;
    ClipDraft draft;
    if (times.kind == TIMES_ONE)
        return REFUSE(error, "reverse needs a range of time, or the whole clip");
    if (!draft_selection(&draft, session, error))
        return false;
    if (draft_is_still(&draft))
        return draft_commit_retimed(&draft, error);
    const double from = times.kind == TIMES_ALL ? 0 : fmax(times.from, 0);
    const double to =
        times.kind == TIMES_ALL || times.to >= NUMBER_LIMIT ? draft.clip->length : times.to;
    const double sum = from + to;
    size_t count = 0;
    bool valid =
        to > from || REFUSE(error, "the clip has no length to reverse it in; set one with length");
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = reverse_channel(&draft, draft.channels.items[i], from, to, &count, error);
    valid = valid && effects_retime(&draft, reversed_time, &sum, &count, error);
    return finish(&draft, valid, count, error);
}

typedef struct {
    double seconds, length;
} Shift;

static double shifted_time(const void *context, double time)
{
    const Shift *shift = context;
    const double later = number_round(time + shift->seconds, 8);
    return later < shift->length ? later : number_round(later - shift->length, 8);
}

/* The clip's end and its start meet in one key. */
static Key seam_key(const Target *target, const Key *start, const Key *end)
{
    Key seam = *end;
    seam.post = start->post;
    seam.has_pre = !value_equal(&seam.pre, &seam.post);
    key_set_smooth(&seam, (target->smooth_leaving && key_is_smooth(start)) ||
                              (target->smooth_arriving && key_is_smooth(end)));
    return seam;
}

static void add_shifted(Keys *result, const Keys *keys, double after, double before, double seconds)
{
    ARRAY_EACH (const Key, key, *keys) {
        if (key->time <= after + 1e-9 || key->time >= before - 1e-9)
            continue;
        ARRAY_PUSH(*result, *key);
        result->items[result->count - 1].time = number_round(key->time + seconds, 8);
    }
}

/* The loop is cut where its new end is to be, and the two pieces change places. */
static bool shift_keys(ClipDraft *draft, const Channel *source, const Sampler *sampler, Shift shift,
                       Keys *keys, Error *error)
{
    const Key *at_end = channel_key_at(source, shift.length);
    const double last = at_end ? at_end->time : shift.length;
    const double cut = number_round(shift.length - shift.seconds, 8);
    Key start;
    Key end;
    Key edge;
    if (!channel_key_for(draft, source, sampler, 0, &start, error) ||
        !channel_key_for(draft, source, sampler, last, &end, error) ||
        !channel_key_for(draft, source, sampler, cut, &edge, error))
        return false;
    Keys result = {0};
    Key seam = seam_key(draft->target, &start, &end);
    Key opening = edge;
    seam.time = shift.seconds;
    edge.holds = opening.holds = false;
    opening.time = 0;
    edge.time = shift.length;
    key_set_value(&opening, &opening.post);
    key_set_value(&edge, &edge.pre);
    ARRAY_PUSH(result, opening);
    add_shifted(&result, keys, cut, last, shift.seconds - shift.length);
    ARRAY_PUSH(result, seam);
    add_shifted(&result, keys, 0, cut, shift.seconds);
    ARRAY_PUSH(result, edge);
    ARRAY_FREE(*keys);
    *keys = result;
    return true;
}

bool cycle_copy_shifted(ClipDraft *draft, ChannelDraft *channel, const Channel *source,
                        double seconds, bool mirrored, Error *error)
{
    const double length = draft->clip->length;
    const bool timed =
        seconds > 0 && (source->count > 1 || (source->count == 1 && key_is_jump(source->keys)));
    const MolangClock clock =
        seconds > 0 ? (MolangClock){1, length - seconds, length} : (MolangClock){1, 0, 0};
    const Sampler sampler = draft_sampler(draft, channel);
    if (!can_rearrange(draft, channel, source, timed ? length : NUMBER_LIMIT, error) &&
        (timed || source->turn_count || source->unsorted))
        return false;
    /* The source may be the twin's, so its bone is named by the member that holds it. */
    note_skipped_keys(draft->session, draft->clip, source->node->parent->name, source,
                      (Times){.kind = TIMES_ALL});
    channel->keys.count = 0;
    channel->constant = source->constant;
    for (size_t i = 0; i < source->count; i++)
        ARRAY_PUSH(channel->keys, source->keys[i]);
    keys_spell_out(&channel->keys, source->kind);
    if (timed &&
        !shift_keys(draft, source, &sampler, (Shift){seconds, length}, &channel->keys, error)) {
        error_prefix(error, "%s: ", draft_place(draft, channel, length - seconds));
        return false;
    }
    ARRAY_EACH (Key, key, channel->keys) {
        key_retime(draft, key, clock);
        if (mirrored)
            key_mirror(draft, key, source->kind);
    }
    Replay replay = {source, sampler, .clock = clock, .mirrored = mirrored};
    /* A default `pre` that was spelled out can bend the spline beside it. */
    const bool fitted = (!timed && source->count < 2) || source->turn_count || source->unsorted ||
                        refit_channel(draft, channel, replay_motion(&replay), 0,
                                      timed ? length : NUMBER_LIMIT, error);
    refit_adopt_text(channel);
    return fitted;
}

bool key_op_shift(Session *session, double seconds, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (draft_is_still(&draft))
        return draft_commit_retimed(&draft, error);
    const double length = draft.clip->length;
    size_t count = 0;
    bool valid =
        length > 0 || REFUSE(error, "the clip has no length to wrap round; set one with length");
    const Shift shift = {
        valid ? fmod(number_round(seconds - length * floor(seconds / length), 8), length) : 0,
        length};
    if (valid && shift.seconds == 0)
        return draft_commit_retimed(&draft, error);
    for (size_t i = 0; valid && i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        count += channel->keys.count;
        valid = channel_is_empty(channel->source) ||
                cycle_copy_shifted(&draft, channel, channel->source, shift.seconds, false, error);
    }
    /* A shift turns whole channels, whatever times are selected. */
    const Times times = session->selection.times;
    session->selection.times.kind = TIMES_ALL;
    valid = valid && effects_retime(&draft, shifted_time, &shift, &count, error);
    session->selection.times = times;
    return finish(&draft, valid, count, error);
}
