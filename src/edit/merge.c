/* Adds another clip onto this one, as Bedrock layers them: positions and rotations add up, and
 * scales multiply. Each channel gets a key wherever either clip has one, and is then refitted to
 * the combined motion. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"

#include <math.h>

/* A short loop is repeated at most this often to fill a long clip. */
enum { MOST_ROUNDS = 1000 };

typedef struct {
    ClipDraft *draft;
    Replay own, other;
    size_t rounds; /* how often the other clip is played */
    double period; /* of the other clip, if it is repeated; else 0 */
} Merger;

static Vec3 merged_at(void *context, double time)
{
    Merger *merger = context;
    const Motion own = replay_motion(&merger->own);
    const Motion other = replay_motion(&merger->other);
    Vec3 value = own.at(own.context, time);
    const Vec3 added = other.at(other.context, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (merger->own.channel->kind == CHANNEL_SCALE)
            value.axis[axis] *= added.axis[axis];
        else
            value.axis[axis] += added.axis[axis];
    }
    return value;
}

static void add_other_times(const Merger *merger, Keys *times)
{
    const Channel *other = merger->other.channel;
    const double end = merger->draft->clip->length;
    if (merger->period == 0) {
        for (size_t i = 0; i < other->count; i++)
            ARRAY_PUSH(*times, (Key){.time = number_round(other->keys[i].time, 8)});
        return;
    }
    for (size_t round = 0; round < merger->rounds; round++) {
        const double start = (double)round * merger->period;
        if (round > 0)
            ARRAY_PUSH(*times, (Key){.time = number_round(start, 8)});
        for (size_t i = 0; i < other->count && other->keys[i].time < merger->period; i++) {
            const double time = number_round(start + other->keys[i].time, 8);
            ARRAY_PUSH(*times, (Key){.time = fmin(time, end)});
        }
    }
    ARRAY_PUSH(*times, (Key){.time = end});
}

/* Gives an empty key for every time at which either channel has one, in order. */
static Keys list_times(const Merger *merger)
{
    const Channel *own = merger->own.channel;
    Keys times = {0};
    if (!own->constant)
        for (size_t i = 0; i < own->count; i++)
            ARRAY_PUSH(times, (Key){.time = own->keys[i].time});
    if (!merger->other.channel->constant)
        add_other_times(merger, &times);
    keys_sort(&times);
    size_t kept = 0;
    ARRAY_EACH (const Key, key, times)
        if (kept == 0 || key->time > times.items[kept - 1].time + 1e-9)
            times.items[kept++] = *key;
    times.count = kept;
    return times;
}

/* The other channel's key for a time of this clip. */
static bool other_key_at(const Merger *merger, double time, Key *key, Error *error)
{
    ClipDraft *draft = merger->draft;
    const Replay *other = &merger->other;
    const double period = merger->period;
    double local = time;
    if (period > 0)
        local = number_round(time - period * floor(time / period + 1e-9), 8);
    if (!channel_key_for(draft, other->channel, &other->sampler, local, key, error))
        return false;
    /* Between two rounds, the key is reached as the loop's end and left as its start. */
    const bool at_seam = period > 0 && local == 0 && time > 0;
    if (at_seam) {
        const Key start = *key;
        if (!channel_key_for(draft, other->channel, &other->sampler, period, key, error))
            return false;
        key->post = time < draft->clip->length ? start.post : key->pre;
        key_set_smooth(key, key_is_smooth(&start));
    }
    key_retime(draft, key, other->clock);
    return true;
}

static bool merge_value(const Merger *merger, Value *value, const Value *other, Error *error)
{
    if (merger->own.channel->kind == CHANNEL_SCALE)
        return value_multiply(merger->draft, value, other, error);
    return value_add(merger->draft, value, other, error);
}

static AxisSet axes_never_keyed(const Channel *channel)
{
    return channel->count > 0 ? channel->unkeyed_axes : ALL_AXES;
}

/* Those that the channel's key at that time skips. Between its keys, only those that it never keys
 * count, so that the merged key can follow the others. */
static AxisSet axes_without_key(const Channel *channel, double time)
{
    const Key *key = channel_key_at(channel, time);
    return key ? key->skipped_axes : axes_never_keyed(channel);
}

/* The sum of two Béziers whose handles have the same times is the Bézier of the summed handles. Any
 * other pair is only a first guess, which the refit bakes if it strays. */
static void merge_axis_curves(const Merger *merger, Key *key, const Key *other)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        AxisCurve *curve = &curves[axis];
        const AxisCurve added = key_axis_curve(other, axis);
        *curve = key_axis_curve(key, axis);
        if (axis_curve_is_straight(curve)) {
            *curve = added;
        } else if (curve->kind == CURVE_BEZIER && added.kind == CURVE_BEZIER) {
            curve->left.value += added.left.value;
            curve->right.value += added.right.value;
        }
    }
    key_set_axis_curves(&merger->draft->json.arena, key, curves);
}

/* Fills in a key of which only the time is set. */
static bool merge_key(const Merger *merger, Key *key, Error *error)
{
    const Replay *own = &merger->own;
    Key other;
    if (!other_key_at(merger, key->time, &other, error))
        return false;
    if (!channel_key_for(merger->draft, own->channel, &own->sampler, key->time, key, error))
        return false;
    if (!merge_value(merger, &key->pre, &other.pre, error) ||
        !merge_value(merger, &key->post, &other.post, error))
        return false;
    key->has_pre = !value_equal(&key->pre, &key->post);
    key->holds = false;
    key->skipped_axes = axes_without_key(own->channel, key->time) &
                        axes_without_key(merger->other.channel, other.time);
    if (key->curve.kind == CURVE_BY_AXIS || other.curve.kind == CURVE_BY_AXIS) {
        merge_axis_curves(merger, key, &other);
        return true;
    }
    key_set_smooth(key, key_is_smooth(key) || key_is_smooth(&other));
    if (key->curve.easing.family == EASING_NONE)
        key->curve.easing = other.curve.easing;
    return true;
}

static bool merge_channel(Merger *merger, ChannelDraft *channel, Error *error)
{
    ARRAY_FREE(channel->keys);
    channel->keys = list_times(merger);
    channel->constant = channel->keys.count == 0;
    if (channel->constant)
        ARRAY_PUSH(channel->keys, (Key){0});
    ARRAY_EACH (Key, key, channel->keys) {
        const double time = key->time;
        if (!merge_key(merger, key, error)) {
            error_prefix(error, "%s: ", draft_place(merger->draft, channel, time));
            return false;
        }
    }
    const bool fitted = refit_channel(merger->draft, channel, (Motion){merged_at, merger},
                                      -NUMBER_LIMIT, NUMBER_LIMIT, error);
    refit_adopt_text(channel);
    return fitted;
}

static void note_what_is_left_out(const ClipDraft *draft, const Clip *other)
{
    Strings *notes = draft->notes;
    const bool keeps_length = draft->clip->length_written && !draft->target->length_covers_keys;
    if (keeps_length && other->last_key_time > draft->clip->length)
        strings_printf(notes, "'%s' is longer, so some keys are past this clip's end", other->name);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (other->effects[kind].node)
            strings_printf(notes, "the %s of '%s' were not merged", clip_effect_name(other, kind),
                           other->name);
}

static bool merge_clips(ClipDraft *draft, const Clip *other, Error *error)
{
    const double length = draft->clip->length;
    double period = 0;
    size_t rounds = 1;
    if (other->loop == LOOP_ON && other->length > 0 && other->length < length) {
        period = other->length;
        if (length / period > MOST_ROUNDS)
            return REFUSE(error, "'%s' would have to be repeated more than %d times", other->name,
                          MOST_ROUNDS);
        rounds = (size_t)ceil(length / period - 1e-9);
    }
    note_what_is_left_out(draft, other);
    for (size_t i = 0; i < other->bone_count * CHANNEL_COUNT; i++) {
        const Bone *bone = &other->bones[i / CHANNEL_COUNT];
        const Channel *source = &bone->channels[i % CHANNEL_COUNT];
        note_skipped_keys(draft->session, other, bone->name, source, (Times){.kind = TIMES_ALL});
        if (channel_is_empty(source))
            continue;
        if (other->bone_index.count < other->bone_count)
            return REFUSE(error, "'%s' has bones whose names differ only in letter case",
                          other->name);
        ChannelDraft *channel = draft_channel(draft, bone->name, source->kind, (Times){0});
        note_skipped_keys(draft->session, draft->clip, channel->bone_name, channel->source,
                          (Times){.kind = TIMES_ALL});
        Merger merger = {
            .draft = draft,
            .own = {channel->source, draft_sampler(draft, channel), .clock = {.scale = 1}},
            .other = {source, sampler_for(other, &draft->scope),
                      .clock = {.scale = 1, .wrap = period}},
            .rounds = rounds,
            .period = period,
        };
        if (!merge_channel(&merger, channel, error))
            return false;
    }
    if (draft->channels.count == 0)
        strings_printf(draft->notes, "nothing to do: '%s' has no keys", other->name);
    return true;
}

bool clip_op_merge(Session *session, const char *name, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    const size_t index = document_choose_clip(session->document, name, error);
    if (index == NOT_FOUND) {
        error->kind = ERROR_REFUSED;
        return false;
    }
    ClipDraft draft;
    draft_begin(&draft, session, clip);
    const bool merged = merge_clips(&draft, document_clip(session->document, index), error);
    return draft_finish(&draft, merged, error);
}
