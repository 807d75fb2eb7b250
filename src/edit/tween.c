/* Judges keys by their neighbours. A "pop" is a key that sticks out of the motion around it, or
 * that flips (keybone/rig/euler_flip.h). A tween puts a key on the straight line between its
 * neighbours. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/edit/rebake.h"
#include "keybone/rig/euler_flip.h"
#include "missing_pre.h"
#include "new_value.h"
#include "parts.h"

#include <math.h>

/* A jump counts as a move made in one frame of this length. */
static const double JUMP_SECONDS = 1.0 / 24;
/* Degrees a second below which nothing is called a pop. */
static const double SLOWEST_POP = 30;

typedef struct {
    const double *share; /* NULL to go by each key's time */
    AxisSet axes;
} Tween;

static bool tween_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const Key *before,
                      const Key *after, Tween tween, Error *error)
{
    const ChannelKind kind = channel->source->kind;
    const double share_by_time = (key->time - before->time) / (after->time - before->time);
    NewValue mixed = {.value = before->post};
    Value arrival = key_arrival(after, kind);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        mixed.given[axis] = (tween.axes >> axis & 1) != 0;
        /* With equal ends an axis is not mixed, so its Molang cannot stand in the way. */
        if (!mixed.given[axis])
            arrival.part[axis] = mixed.value.part[axis];
    }
    if (!value_mix(draft, &mixed.value, &arrival, tween.share ? *tween.share : share_by_time,
                   error))
        return false;
    if (tween.axes == ALL_AXES) {
        key_set_value(key, &mixed.value);
        missing_pre_settle(draft, channel, key, false);
        return true;
    }
    missing_pre_expose(key, kind);
    new_value_assign(&key->pre, &mixed);
    new_value_assign(&key->post, &mixed);
    new_value_unskip(key, &mixed);
    new_value_settle(draft, channel, key, false);
    return true;
}

/* The new key follows `before`. On the axes that are not tweened it has what plays there. */
static bool add_key_between(ClipDraft *draft, ChannelDraft *channel, const Key *before, double time,
                            AxisSet axes, Error *error)
{
    Key added = {.time = time, .skipped_axes = channel->source->unkeyed_axes};
    key_set_smooth(&added, segment_is_smooth(draft->target, before, before + 1));
    const Sampler sampler = draft_sampler(draft, channel);
    if (axes != ALL_AXES &&
        !channel_key_for(draft, channel->source, &sampler, time, &added, error)) {
        error_prefix(error, "%s: ", draft_place(draft, channel, time));
        return false;
    }
    draft_put_key(channel, added);
    return true;
}

/* The selected keys are put between the keys just outside the selection. The channel's first and
 * last keys never move, so they serve as the neighbours if they are selected. */
static bool tween_channel(ClipDraft *draft, ChannelDraft *channel, Tween tween, size_t *count,
                          Error *error)
{
    const Times times = draft->session->selection.times;
    const Channel *source = channel->source;
    /* The draft lacks the source's keys that are inside baked easings. */
    const Channel drafted = {
        .constant = source->constant, .keys = channel->keys.items, .count = channel->keys.count};
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, &drafted, &first, &end);
    const bool is_between_keys = first == end && first > 0 && first < drafted.count;
    if (times.kind == TIMES_ONE && is_between_keys) {
        if (!add_key_between(draft, channel, &drafted.keys[first - 1], times.from, tween.axes,
                             error))
            return false;
        end++;
    }
    Key *keys = channel->keys.items;
    if (channel->keys.count < 3)
        return true;
    if (first == 0)
        first = 1;
    if (end >= channel->keys.count)
        end = channel->keys.count - 1;
    for (size_t i = first; i < end; i++) {
        if (!tween_key(draft, channel, &keys[i], &keys[first - 1], &keys[end], tween, error)) {
            error_prefix(error, "%s: ", draft_place(draft, channel, keys[i].time));
            return false;
        }
        (*count)++;
    }
    return true;
}

bool key_op_tween(Session *session, const double *share, AxisSet axes, Error *error)
{
    ClipDraft draft;
    size_t count = 0;
    bool valid = true;
    if (!draft_selection(&draft, session, error))
        return false;
    draft_fold_easings(&draft);
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = tween_channel(&draft, draft.channels.items[i], (Tween){share, axes}, &count, error);
    if (valid && count == 0)
        valid = REFUSE(error, "a tween needs a key on each side");
    return draft_finish(&draft, valid, error);
}

typedef struct {
    double speed; /* degrees a second */
    const Bone *bone;
    const Channel *channel;
    const Key *key;
    size_t axis;
    bool flips;
} Pop;

typedef ARRAY(Pop) Pops;

/* The mean speed, with its sign, of the segment that leaves a key. */
static double slope(const Key *from, size_t axis)
{
    return (from[1].pre.part[axis].number - from->post.part[axis].number) /
           (from[1].time - from->time);
}

/* The speed of the slower of the segments just beyond a key's own two, or 0 if there is neither. */
static double surrounding_speed(const Channel *channel, size_t index, size_t axis)
{
    double speed = HUGE_VAL;
    if (index > 1)
        speed = fmin(speed, fabs(slope(&channel->keys[index - 2], axis)));
    if (index + 2 < channel->count)
        speed = fmin(speed, fabs(slope(&channel->keys[index + 1], axis)));
    return isfinite(speed) ? speed : 0;
}

/* How far a key sticks out, as a speed. That is the speed of its jump, or how much faster than the
 * surrounding motion it is reached and left again in the opposite direction, whichever is more. */
static double pop_speed(const Channel *channel, size_t index, size_t axis)
{
    const Key *key = &channel->keys[index];
    const double jump =
        fabs(key->post.part[axis].number - key->pre.part[axis].number) / JUMP_SECONDS;
    const bool is_at_an_end = index == 0 || index + 1 == channel->count;
    if (is_at_an_end || key_has_molang(key - 1) || key_has_molang(key + 1))
        return jump;
    const double in = slope(key - 1, axis);
    const double out = slope(key, axis);
    const bool turns_back = in * out < 0;
    if (!turns_back)
        return jump;
    return fmax(jump, fmin(fabs(in), fabs(out)) - surrounding_speed(channel, index, axis));
}

static size_t worst_axis(const Channel *channel, size_t index)
{
    size_t worst = 0;
    for (size_t axis = 1; axis < AXIS_COUNT; axis++)
        if (pop_speed(channel, index, axis) > pop_speed(channel, index, worst))
            worst = axis;
    return worst;
}

static EulerFrame frame_of(Document *document, const Channel *channel)
{
    const Rig *rig = channel_may_flip(channel) ? document_rig(document) : NULL;
    return euler_frame_of(rig, channel->bone_name);
}

size_t key_pop_axis(const Channel *channel, const Key *key)
{
    const size_t index = (size_t)(key - channel->keys);
    EulerFlip flip;
    if (channel_flips_at(channel, index, euler_frame_of(NULL, NULL), &flip))
        return flip.axis;
    return worst_axis(channel, index);
}

/* The fastest comes first, and equals are in the order of the text. */
static int compare_pops(const void *first, const void *second)
{
    const Pop *a = first;
    const Pop *b = second;
    if (a->speed != b->speed)
        return a->speed > b->speed ? -1 : 1;
    return a->key->text.node->start < b->key->text.node->start ? -1 : 1;
}

/* The key before a flip seems to stick out too, but only because of that flip. */
static void add_pops(Document *document, const Bone *bone, const Channel *channel, Pops *pops)
{
    const EulerFrame frame = frame_of(document, channel);
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        EulerFlip flip;
        if (channel_flips_at(channel, i, frame, &flip)) {
            const double speed = flip.written / (key->time - key[-1].time);
            ARRAY_PUSH(*pops, (Pop){speed, bone, channel, key, flip.axis, .flips = true});
            continue;
        }
        const size_t axis = worst_axis(channel, i);
        const double speed = pop_speed(channel, i, axis) / channel_unit(channel->kind);
        const bool precedes_flip = channel_flips_at(channel, i + 1, frame, &flip);
        if (speed > SLOWEST_POP && !key_has_molang(key) && !precedes_flip)
            ARRAY_PUSH(*pops, (Pop){speed, bone, channel, key, axis, .flips = false});
    }
}

static Pops list_pops(Document *document, const Clip *clip)
{
    Pops pops = {0};
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            add_pops(document, &clip->bones[i], &clip->bones[i].channels[kind], &pops);
    array_sort(pops.items, pops.count, sizeof(Pop), compare_pops);
    return pops;
}

/* The index of the pop after the selected one, or 0 if no pop is selected. */
static size_t next_pop(const Pops *pops, const Clip *clip, const Selection *selection)
{
    if (selection->channels.count != 1 || selection->times.kind != TIMES_ONE)
        return 0;
    const SelectedChannel *selected = &selection->channels.items[0];
    const Bone *bone = clip_find_bone(clip, selected->bone);
    size_t next = 0;
    for (size_t i = 0; i < pops->count; i++) {
        const Pop *pop = &pops->items[i];
        const bool is_in_channel = pop->bone == bone && pop->channel->kind == selected->kind;
        if (is_in_channel && times_hold(selection->times, pop->key->time))
            next = (i + 1) % pops->count;
    }
    return next;
}

static const char *pop_verb(const Pop *pop)
{
    if (pop->flips)
        return "flips";
    return key_is_jump(pop->key) ? "jumps" : "sticks out";
}

bool key_op_find_pop(Session *session, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Selection *selection = &session->selection;
    Pops pops = list_pops(session->document, clip);
    if (pops.count == 0)
        return FOUND_NOTHING(error, "no key of this clip sticks out");
    const size_t rank = next_pop(&pops, clip, selection);
    const Pop *pop = &pops.items[rank];
    selection_clear(selection, (Times){TIMES_ONE, pop->key->time, pop->key->time});
    selection_add(selection, pop->bone->name, pop->channel->kind, true);
    selection->playhead = fmax(pop->key->time, 0);
    strings_printf(&session->notes, "pop %zu of %zu: %s %s %c %s at %s s; %s", rank + 1, pops.count,
                   pop->bone->name, channel_name(pop->channel->kind), (char)('x' + pop->axis),
                   pop_verb(pop), number_text(pop->key->time).text,
                   pop->flips ? "unwrap mends it" : "tween puts it in line");
    ARRAY_FREE(pops);
    return true;
}
