/* Writes a poser's changes as keys. Each is added to what its channel plays at that time, so Molang
 * keeps its expression, and a key that is there keeps its curve and its jump. */
#include "poser.h"

#include "axis_curves.h"
#include "keybone/base/number.h"
#include "keybone/edit/falloff.h"
#include "keybone/edit/shaping.h"
#include "missing_pre.h"
#include "new_value.h"
#include "parts.h"

#include <math.h>

/* A thousandth of a degree moves the end of a limb that is two blocks long by 0.0006 pixels. */
enum { ANGLE_DECIMALS = 3, PIXEL_DECIMALS = 4 };

double pose_number_round(double number, ChannelKind kind)
{
    return number_round(number, kind == CHANNEL_ROTATION ? ANGLE_DECIMALS : PIXEL_DECIMALS);
}

bool pose_key_add(ClipDraft *draft, const ChannelDraft *channel, Key *key, Vec3 amount,
                  Error *error)
{
    const ChannelKind kind = channel->source->kind;
    NewValue change = {0};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *part = &key->post.part[axis];
        double *added = &change.value.part[axis].number;
        *added = pose_number_round(amount.axis[axis], kind);
        change.given[axis] = *added != 0;
        if (!change.given[axis])
            continue;
        if (part->molang && !draft->target->molang)
            return REFUSE(error, "%s does not evaluate its Molang; set gives it a number",
                          draft->target->title);
        /* A number that was sampled has many decimals, which the sum need not inherit. */
        if (!part->molang && !part->node)
            *added = pose_number_round(part->number + amount.axis[axis], kind) - part->number;
    }
    missing_pre_expose(key, kind);
    if (!value_add(draft, &key->pre, &change.value, error) ||
        !value_add(draft, &key->post, &change.value, error))
        return false;
    new_value_unskip(key, &change);
    new_value_settle(draft, channel, key, false);
    return true;
}

/* A clip with no timed key and no length runs on without end. A timed key would end it there, and
 * cut its Molang short. */
static bool must_stay_endless(const Clip *clip)
{
    return clip->length == 0 && (clip->molang_uses & MOLANG_USES_CLOCK);
}

/* Writes the changes to one channel. Its old keys are handed back to it only as the changes come
 * near them, so that a new key is inserted near the end and has few others to push along. */
typedef struct {
    const Poser *poser;
    ClipDraft *draft;
    ChannelDraft *channel;
    bool splits_curves; /* the channel has curves for each axis, which a new key cuts in two */
    Keys old_keys;
    size_t handed_back; /* how many of them the channel has again */
} ChannelWriter;

/* The channel gets its keys up to the time, and those after it that a new key's curve can touch. */
static void hand_back_keys(ChannelWriter *writer, double time)
{
    enum { KEYS_AHEAD = 3 };
    const Keys *old = &writer->old_keys;
    const size_t end = keys_up_to(old->items, old->count, time) + KEYS_AHEAD;
    for (; writer->handed_back < end && writer->handed_back < old->count; writer->handed_back++)
        ARRAY_PUSH(writer->channel->keys, old->items[writer->handed_back]);
}

/* The draft's key at the time, which is inserted if need be. NULL after an error. */
static Key *key_for(const ChannelWriter *writer, double time, Error *error)
{
    ClipDraft *draft = writer->draft;
    ChannelDraft *channel = writer->channel;
    const Channel *source = channel->source;
    const bool *auto_key = writer->poser->session->host.auto_key;
    const bool needs_keys = auto_key && !*auto_key;
    if (must_stay_endless(draft->clip) && time > 0) {
        strings_add_once(draft->notes, "the clip has no length, so the change is for all of it");
        time = 0;
    }
    if (source->constant && (needs_keys || time == 0))
        return &channel->keys.items[0];
    const Key *old = source->constant ? NULL : channel_key_at(source, time);
    if (old)
        return &channel->keys
                    .items[keys_up_to(channel->keys.items, channel->keys.count, old->time) - 1];
    if (needs_keys) {
        error_set(error, ERROR_REFUSED, "there is no key, and auto-key is off");
        return NULL;
    }
    const Sampler sampler = draft_sampler(draft, channel);
    Key key;
    draft->scope.life_time = time;
    if (!channel_key_for(draft, source, &sampler, time, &key, error))
        return NULL;
    draft_put_key(channel, key);
    channel->constant = must_stay_endless(draft->clip);
    const size_t index = keys_up_to(channel->keys.items, channel->keys.count, time + KEY_REACH) - 1;
    if (writer->splits_curves)
        keys_split_axis_curves(draft, &sampler, &channel->keys, index);
    if (draft->clip->length_written && time > draft->clip->length)
        strings_add_once(draft->notes, KEY_PAST_THE_END);
    return &channel->keys.items[index];
}

static bool write_change(const ChannelWriter *writer, const PoseChange *change, Error *error)
{
    ClipDraft *draft = writer->draft;
    const ChannelDraft *channel = writer->channel;
    Key *key = key_for(writer, change->time, error);
    if (key)
        key->draft.selected = true;
    if (key && pose_key_add(draft, channel, key, change->amount, error))
        return true;
    error_prefix(error, "%s: ", draft_place(draft, channel, change->time));
    return false;
}

ChannelDraft *poser_draft_channel(const Poser *poser, ClipDraft *draft, size_t bone,
                                  ChannelKind kind)
{
    ChannelDraft *channel =
        draft_channel(draft, poser_name(poser, bone), kind, (Times){.kind = TIMES_ALL});
    ARRAY_EACH (Key, key, channel->keys)
        key->draft.selected = false;
    return channel;
}

static bool write_channel(const Poser *poser, ClipDraft *draft, const PoseChange *changes,
                          size_t count, Error *error)
{
    ChannelDraft *channel = poser_draft_channel(poser, draft, changes->bone, changes->kind);
    if (!new_value_check_channel(channel, error))
        return false;
    ChannelWriter writer = {.poser = poser,
                            .draft = draft,
                            .channel = channel,
                            .splits_curves =
                                keys_differ_by_axis(channel->keys.items, channel->keys.count),
                            .old_keys = channel->keys};
    channel->keys = (Keys){0};
    /* An axis may skip any number of keys, so its curve can reach to the channel's end. */
    if (writer.splits_curves)
        hand_back_keys(&writer, INFINITY);
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        hand_back_keys(&writer, changes[i].time + KEY_REACH);
        valid = write_change(&writer, &changes[i], error);
    }
    hand_back_keys(&writer, INFINITY);
    ARRAY_FREE(writer.old_keys);
    return valid;
}

/* How many changes, from that one on, are to the same channel. */
static size_t count_channel_changes(const Poser *poser, size_t first)
{
    const PoseChange *changes = poser->changes.items;
    size_t end = first + 1;
    while (end < poser->changes.count && changes[end].bone == changes[first].bone &&
           changes[end].kind == changes[first].kind)
        end++;
    return end - first;
}

/* The changes to one channel must follow each other. */
bool poser_write(Poser *poser, Error *error)
{
    ClipDraft draft;
    draft_begin(&draft, poser->session, poser->clip);
    bool valid = true;
    for (size_t first = 0; valid && first < poser->changes.count;) {
        const size_t count = count_channel_changes(poser, first);
        valid = write_channel(poser, &draft, &poser->changes.items[first], count, error);
        first += count;
    }
    for (size_t i = 0; valid && poser->spreads && i < draft.channels.count; i++)
        valid = falloff_spread(&draft, draft.channels.items[i], error);
    poser->changes.count = 0;
    const Clip *before = poser->clip;
    if (!poser_finish_draft(poser, &draft, valid, error))
        return false;
    if (poser->spreads) {
        new_keys_take_default(poser->session, before, poser->time);
        poser->clip = session_clip(poser->session);
    }
    return true;
}
