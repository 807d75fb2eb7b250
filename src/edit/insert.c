/* Inserts a key at the selected time. The new key starts with the value that the channel plays
 * there, and the axes that the user typed are then put over that. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/draft.h"
#include "keybone/edit/shaping.h"
#include "missing_pre.h"
#include "new_value.h"

enum { KEPT_VALUE_DECIMALS = 5 };

/* The keys on either side of a time. Each is NULL if there is none. */
typedef struct {
    const Key *before, *after;
} Neighbours;

static Neighbours neighbours_at(const Channel *channel, double time)
{
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    Neighbours around = {0};
    if (passed > 0)
        around.before = &channel->keys[passed - 1];
    if (passed < channel->count)
        around.after = &channel->keys[passed];
    return around;
}

/* A new key takes the curve of the segment that it splits, or else that of its only neighbour. */
static bool is_smooth_between(const Target *target, Neighbours around)
{
    if (around.before && around.after)
        return segment_is_smooth(target, around.before, around.after);
    if (around.before)
        return key_is_smooth(around.before);
    return around.after && key_is_smooth(around.after);
}

/* The part that an axis has all the way between the neighbours, or NULL if it changes. */
static const Part *unchanging_part(Neighbours around, size_t axis)
{
    if (!around.after)
        return around.before ? &around.before->post.part[axis] : NULL;
    if (around.after->from_rest)
        return NULL;
    const Part *end = &around.after->pre.part[axis];
    const Part *start = around.before ? &around.before->post.part[axis] : end;
    return part_equal(start, end) ? start : NULL;
}

/* The key that leaves the motion as it is, as nearly as one key can. An axis that does not change
 * there is copied from a neighbour, so that it keeps its Molang or the spelling of its number. */
static Key key_between(ClipDraft *draft, const ChannelDraft *channel, double time)
{
    const Neighbours around = neighbours_at(channel->source, time);
    Sampler sampler = draft_sampler(draft, channel);
    sampler.ideal_beziers = true;
    draft->scope.life_time = time;
    Value value = value_of(channel_sample(channel->source, &sampler, time));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *played = &value.part[axis];
        const Part *unchanging = unchanging_part(around, axis);
        if (unchanging && (unchanging->molang || unchanging->number == played->number))
            *played = *unchanging;
        else
            played->number = number_round(played->number, KEPT_VALUE_DECIMALS);
    }
    Key key = {
        .time = time, .draft.selected = true, .holds = around.before && around.before->holds};
    key_set_smooth(&key, is_smooth_between(draft->target, around));
    key_set_value(&key, &value);
    key.skipped_axes = channel->source->unkeyed_axes;
    if (around.before && around.after)
        key.skipped_axes |= around.before->skipped_axes | around.after->skipped_axes;
    return key;
}

/* An axis that a neighbour skips is keyed only if the user gives it a value. */
static void add_key(ClipDraft *draft, ChannelDraft *channel, double time, const NewValue *value)
{
    Key key = key_between(draft, channel, time);
    new_value_unskip(&key, value);
    if (key.skipped_axes == ALL_AXES)
        key.skipped_axes = channel->source->unkeyed_axes;
    const size_t index = keys_up_to(channel->keys.items, channel->keys.count, time);
    const Sampler sampler = draft_sampler(draft, channel);
    ARRAY_PUSH(channel->keys, key);
    keys_sort(&channel->keys);
    /* A further key would only be in the way of a new value. */
    const bool keeps_motion = !value->given[0] && !value->given[1] && !value->given[2];
    KeyRun run = {index, 1};
    if (keeps_motion)
        run = keys_complete_cut(channel->source, &sampler, &channel->keys, index);
    if (run.count > 1)
        strings_printf(draft->notes, "%s %s: added %zu more key%s to keep the curve's shape",
                       channel->bone_name, channel_name(channel->source->kind), run.count - 1,
                       text_plural(run.count - 1));
    keys_split_at_run(draft, &sampler, &channel->keys, run);
}

/* A constant stays as the key at 0, so that the time before the new key keeps its value. */
static void insert_key(ClipDraft *draft, ChannelDraft *channel, double time, const NewValue *value)
{
    if (!channel_key_at(channel->source, time)) {
        ARRAY_EACH (Key, key, channel->keys)
            key->draft.selected = false;
        add_key(draft, channel, time, value);
    }
    channel->constant = false;
    ARRAY_EACH (Key, key, channel->keys) {
        if (!key->draft.selected)
            continue;
        missing_pre_expose(key, channel->source->kind);
        new_value_assign(&key->pre, value);
        new_value_assign(&key->post, value);
        new_value_unskip(key, value);
        new_value_settle(draft, channel, key, false);
    }
}

static bool bone_is_empty(const Bone *bone)
{
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        if (!channel_is_empty(&bone->channels[kind]))
            return false;
    return true;
}

/* A channel takes a key if the user named it or if it has keys already. A bone that has no keys at
 * all takes one in its rotation. */
static bool takes_key(const ChannelDraft *channel)
{
    if (channel->named || !channel_is_empty(channel->source))
        return true;
    if (channel->bone && !bone_is_empty(channel->bone))
        return false;
    return channel->source->kind == CHANNEL_ROTATION;
}

/* A bone that neither the clip nor the rig has is probably a typing mistake. */
static void note_unknown_bone(Session *session, const ChannelDraft *channel)
{
    if (channel->bone)
        return;
    const Rig *rig = document_rig(session->document);
    if (!rig || rig_find_bone(rig, channel->bone_name))
        return;
    const bool may_be_java_player =
        !rig->path && session->document->runtime.target->player != OWN_PLAYER_LIBRARY;
    if (may_be_java_player && rig_is_java_player_bone(channel->bone_name))
        return;
    if (clip_adds_pivot(session_clip(session), channel->bone_name))
        return;
    Suggestion suggestion = {.wanted = channel->bone_name};
    for (size_t i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    Buffer note = {0};
    buffer_printf(&note, "the rig has no bone '%s'%s", channel->bone_name,
                  suggestion_text(&suggestion).text);
    strings_add_once(&session->notes, note.data);
    buffer_free(&note);
}

/* A key without a value is meant to change nothing, so the user is told if it did. */
static void note_changed_motion(Session *session, const Clip *before)
{
    const Clip *after = session_clip(session);
    if (after->length != before->length) {
        if (before->length > 0)
            strings_printf(&session->notes, "the clip is now %s s long",
                           number_text(after->length).text);
        return;
    }
    const Difference difference = clip_compare(before, after);
    if (difference.degrees > DEFAULT_TOLERANCE / 10)
        strings_printf(&session->notes, "the motion around the key changed, by up to %s at %s s",
                       difference_text(&difference).text, number_text(difference.time).text);
}

static bool insert_keys(ClipDraft *draft, double time, const TypedValue *value, size_t *inserted,
                        Error *error)
{
    NewValue parsed;
    if (!new_value_parse(draft, value, &parsed, error))
        return false;
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        if (!new_value_check_channel(channel, error))
            return false;
        if (!takes_key(channel))
            continue;
        insert_key(draft, channel, time, &parsed);
        note_unknown_bone(draft->session, channel);
        (*inserted)++;
    }
    return true;
}

bool key_op_insert(Session *session, const TypedValue *value, Error *error)
{
    const Times times = session->selection.times;
    if (times.kind != TIMES_ONE)
        return REFUSE(error, "a key needs one time: select BONE CHANNEL TIME");
    if (times.from < 0)
        return REFUSE(error, "a key cannot be before 0 s");
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    const Clip *before = draft.clip;
    size_t inserted = 0;
    const bool valid = insert_keys(&draft, times.from, value, &inserted, error);
    if (valid && inserted == 0)
        return draft_found_nothing(&draft, error);
    if (!draft_finish(&draft, valid, error))
        return false;
    new_keys_take_default(session, before, times.from);
    const bool keeps_length = before->length_written && !before->runtime.target->length_covers_keys;
    if (keeps_length && times.from > before->length)
        strings_printf(&session->notes, "the key is past the clip's end at %s s; length moves that",
                       number_text(before->length).text);
    if (!value)
        note_changed_motion(session, before);
    return true;
}
