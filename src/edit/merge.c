/* Adds another clip onto this one, as Bedrock layers them: positions and rotations add up, and
 * scales multiply. Each channel gets the keys of both. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"

#include <math.h>

/* How often a short loop is repeated to fill a long clip. */
enum { MOST_ROUNDS = 1000 };

typedef struct {
    ClipDraft *draft;
    Replay own, other;
    Motion motions[2];
    size_t rounds;
    double period; /* of the other clip, if it is repeated; else 0 */
} Merger;

static Vec3 merged_at(void *context, double time)
{
    const Merger *merger = context;
    Vec3 value = merger->motions[0].at(merger->motions[0].context, time);
    const Vec3 other = merger->motions[1].at(merger->motions[1].context, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.axis[axis] = merger->own.channel->kind == CHANNEL_SCALE
                               ? value.axis[axis] * other.axis[axis]
                               : value.axis[axis] + other.axis[axis];
    return value;
}

/* A key for every time that either channel has one, with nothing in it yet. */
static Keys list_times(const Merger *merger)
{
    const Channel *own = merger->own.channel;
    const Channel *other = merger->other.channel;
    const double end = merger->draft->clip->length;
    Keys times = {0};
    for (size_t i = 0; !own->constant && i < own->count; i++)
        ARRAY_PUSH(times, (Key){.time = own->keys[i].time});
    for (size_t round = 0; !other->constant && round < merger->rounds; round++) {
        const double start = (double)round * merger->period;
        if (round > 0)
            ARRAY_PUSH(times, (Key){.time = number_round(start, 8)});
        for (size_t i = 0; i < other->count; i++)
            if (merger->period == 0 || other->keys[i].time < merger->period)
                ARRAY_PUSH(times, (Key){.time = fmin(number_round(start + other->keys[i].time, 8),
                                                     merger->period > 0 ? end : HUGE_VAL)});
    }
    if (merger->period > 0 && !other->constant)
        ARRAY_PUSH(times, (Key){.time = end});
    keys_sort(&times);
    size_t kept = 0;
    ARRAY_EACH (const Key, key, times)
        if (kept == 0 || key->time > times.items[kept - 1].time + 1e-9)
            times.items[kept++] = *key;
    times.count = kept;
    return times;
}

static bool other_key_at(const Merger *merger, double time, Key *key, Error *error)
{
    const Replay *other = &merger->other;
    const double local =
        merger->period > 0
            ? number_round(time - merger->period * floor(time / merger->period + 1e-9), 8)
            : time;
    if (!channel_key_for(merger->draft, other->channel, &other->sampler, local, key, error))
        return false;
    if (merger->period > 0 && local == 0 && time > 0) {
        const Key start = *key;
        if (!channel_key_for(merger->draft, other->channel, &other->sampler, merger->period, key,
                             error))
            return false;
        key->post = time < merger->draft->clip->length ? start.post : key->pre;
        key->smooth = start.smooth;
    }
    key_retime(merger->draft, key, other->clock);
    return true;
}

static bool merge_key(const Merger *merger, Key *key, Error *error)
{
    bool (*const join)(ClipDraft *, Value *, const Value *, Error *) =
        merger->own.channel->kind == CHANNEL_SCALE ? value_multiply : value_add;
    Key other;
    const double time = key->time;
    if (!other_key_at(merger, time, &other, error) ||
        !channel_key_for(merger->draft, merger->own.channel, &merger->own.sampler, time, key,
                         error) ||
        !join(merger->draft, &key->pre, &other.pre, error) ||
        !join(merger->draft, &key->post, &other.post, error))
        return false;
    key->has_pre = !value_equal(&key->pre, &key->post);
    key->holds = false;
    key->smooth = key->smooth || other.smooth;
    key->easing = key->easing.family != EASING_NONE ? key->easing : other.easing;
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

static bool merge_clips(ClipDraft *draft, const Clip *other, Error *error)
{
    const double length = draft->clip->length;
    const bool repeats = other->loop == LOOP_ON && other->length > 0 && other->length < length;
    if (repeats && length / other->length > MOST_ROUNDS)
        return REFUSE(error, "'%s' would have to be repeated more than %d times", other->name,
                      MOST_ROUNDS);
    if (draft->clip->length_written && other->last_key_time > length)
        strings_printf(&draft->session->notes,
                       "'%s' is longer, so some keys are past this clip's end", other->name);
    for (const char *const *name = EFFECT_MEMBERS; *name; name++)
        if (json_get(other->node, *name))
            strings_printf(&draft->session->notes, "the %s of '%s' were not merged", *name,
                           other->name);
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
            .own = {channel->source, draft_sampler(draft, channel), .clock = {1, 0, 0}},
            .other = {source, sampler_for(other, &draft->scope),
                      .clock = {1, 0, repeats ? other->length : 0}},
            .rounds = repeats ? (size_t)ceil(length / other->length - 1e-9) : 1,
            .period = repeats ? other->length : 0,
        };
        merger.motions[0] = replay_motion(&merger.own);
        merger.motions[1] = replay_motion(&merger.other);
        if (!merge_channel(&merger, channel, error))
            return false;
    }
    if (draft->channels.count == 0)
        strings_printf(&draft->session->notes, "nothing to do: '%s' has no keys", other->name);
    return true;
}

bool clip_op_merge(Session *session, const char *name, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    const size_t index = clip ? document_choose_clip(session->document, name, error) : NOT_FOUND;
    if (index == NOT_FOUND) {
        error->kind = ERROR_REFUSED;
        return false;
    }
    ClipDraft draft;
    draft_begin(&draft, session, clip);
    return draft_finish(&draft, merge_clips(&draft, document_clip(session->document, index), error),
                        error);
}
