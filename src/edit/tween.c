/* Keys judged by their neighbours: finding one that sticks out, and putting it back in line. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "missing_pre.h"
#include "parts.h"

#include <math.h>

/* A jump counts as a move made in one frame of this length. */
static const double JUMP_SECONDS = 1.0 / 24;
/* Degrees a second below which nothing is called a pop. */
static const double SLOWEST_POP = 30;

static bool tween_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const Key *before,
                      const Key *after, const double *share, Error *error)
{
    const double share_by_time = (key->time - before->time) / (after->time - before->time);
    const Value arrival = key_arrival(after, channel->source->kind);
    Value value = before->post;
    if (!value_mix(draft, &value, &arrival, share ? *share : share_by_time, error))
        return false;
    key_set_value(key, &value);
    missing_pre_settle(draft, channel, key, false);
    return true;
}

/* The neighbours of a run of selected keys are the keys outside it; at an end, the run's own end.
 */
static bool tween_channel(ClipDraft *draft, ChannelDraft *channel, const double *share,
                          size_t *count, Error *error)
{
    const Times times = draft->session->selection.times;
    const Channel *source = channel->source;
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, source, &first, &end);
    if (times.kind == TIMES_ONE && first == end && first > 0 && first < source->count) {
        Key added = {.time = times.from};
        key_set_smooth(&added, segment_is_smooth(draft->target, &source->keys[first - 1],
                                                 &source->keys[first]));
        draft_put_key(channel, added);
        end++;
    }
    Key *keys = channel->keys.items;
    if (channel->keys.count < 3)
        return true;
    first = first ? first : 1;
    end = end < channel->keys.count ? end : channel->keys.count - 1;
    for (size_t i = first; i < end; i++, (*count)++) {
        if (!tween_key(draft, channel, &keys[i], &keys[first - 1], &keys[end], share, error)) {
            error_prefix(error, "%s: ", draft_place(draft, channel, keys[i].time));
            return false;
        }
    }
    return true;
}

bool key_op_tween(Session *session, const double *share, Error *error)
{
    ClipDraft draft;
    size_t count = 0;
    bool valid = true;
    if (!draft_selection(&draft, session, error))
        return false;
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = tween_channel(&draft, draft.channels.items[i], share, &count, error);
    return draft_finish(
        &draft, valid && (count > 0 || REFUSE(error, "a tween needs a key on each side")), error);
}

typedef struct {
    double speed; /* degrees a second */
    const Bone *bone;
    const Channel *channel;
    const Key *key;
    size_t axis;
} Pop;

typedef ARRAY(Pop) Pops;

static double slope(const Key *from, size_t axis)
{
    return (from[1].pre.part[axis].number - from->post.part[axis].number) /
           (from[1].time - from->time);
}

/* How much faster than the motion around it a key is reached and left again, or jumps. */
static double pop_speed(const Channel *channel, size_t index, size_t axis)
{
    const Key *key = &channel->keys[index];
    const double jump =
        fabs(key->post.part[axis].number - key->pre.part[axis].number) / JUMP_SECONDS;
    if (index == 0 || index + 1 == channel->count || key_has_molang(key - 1) ||
        key_has_molang(key + 1))
        return jump;
    const double in = slope(key - 1, axis);
    const double out = slope(key, axis);
    const double around = fmin(index > 1 ? fabs(slope(key - 2, axis)) : HUGE_VAL,
                               index + 2 < channel->count ? fabs(slope(key + 1, axis)) : HUGE_VAL);
    return fmax(jump,
                in * out < 0 ? fmin(fabs(in), fabs(out)) - (isfinite(around) ? around : 0) : 0);
}

size_t key_pop_axis(const Channel *channel, const Key *key)
{
    const size_t index = (size_t)(key - channel->keys);
    size_t worst = 0;
    for (size_t axis = 1; axis < AXIS_COUNT; axis++)
        worst = pop_speed(channel, index, axis) > pop_speed(channel, index, worst) ? axis : worst;
    return worst;
}

static int compare_pops(const void *first, const void *second)
{
    const Pop *a = first;
    const Pop *b = second;
    return a->speed != b->speed                                  ? (a->speed > b->speed ? -1 : 1)
           : a->key->text.node->start < b->key->text.node->start ? -1
                                                                 : 1;
}

static Pops list_pops(const Clip *clip)
{
    Pops pops = {0};
    for (size_t i = 0; i < clip->bone_count * CHANNEL_COUNT; i++) {
        const Bone *bone = &clip->bones[i / CHANNEL_COUNT];
        const Channel *channel = &bone->channels[i % CHANNEL_COUNT];
        for (size_t k = 0; k < channel->count; k++) {
            const Key *key = &channel->keys[k];
            const size_t axis = key_pop_axis(channel, key);
            const double speed = pop_speed(channel, k, axis) / channel_unit(channel->kind);
            if (speed > SLOWEST_POP && !key_has_molang(key))
                ARRAY_PUSH(pops, (Pop){speed, bone, channel, key, axis});
        }
    }
    array_sort(pops.items, pops.count, sizeof(Pop), compare_pops);
    return pops;
}

bool key_op_find_pop(Session *session, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Selection *selection = &session->selection;
    Pops pops = list_pops(clip);
    size_t rank = 0;
    for (size_t i = 0;
         selection->channels.count == 1 && selection->times.kind == TIMES_ONE && i < pops.count;
         i++)
        if (clip_find_bone(clip, selection->channels.items[0].bone) == pops.items[i].bone &&
            selection->channels.items[0].kind == pops.items[i].channel->kind &&
            times_hold(selection->times, pops.items[i].key->time))
            rank = (i + 1) % pops.count;
    if (pops.count == 0)
        return REFUSE(error, "no key of this clip sticks out");
    const Pop *pop = &pops.items[rank];
    selection_clear(selection, (Times){TIMES_ONE, pop->key->time, pop->key->time});
    selection_add(selection, pop->bone->name, pop->channel->kind, true);
    selection->playhead = fmax(pop->key->time, 0);
    strings_printf(&session->notes, "pop %zu of %zu: %s %s %c %s at %s s; tween puts it in line",
                   rank + 1, pops.count, pop->bone->name, channel_name(pop->channel->kind),
                   (char)('x' + pop->axis), key_is_jump(pop->key) ? "jumps" : "sticks out",
                   number_text(pop->key->time).text);
    ARRAY_FREE(pops);
    return true;
}
