/* Copy and paste. The clipboard is a copy of the clip and of the selection, so it outlasts any
 * change, and can be pasted into another clip or file. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/rebake.h"
#include "keybone/edit/retarget.h"
#include "mirror.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"

#include <math.h>

typedef struct {
    ClipDraft draft;
    const Clipboard *clipboard;
    bool mirrored;
    size_t pasted;
    size_t replaced; /* of the pasted keys, those that took the place of another value */
} Paste;

/* NULL if the copied clip has nothing in that channel. */
static const Channel *copied_channel(const Clipboard *clipboard, const SelectedChannel *selected)
{
    const Bone *bone = clip_find_bone(clipboard->clip, selected->bone);
    if (!bone || channel_is_empty(&bone->channels[selected->kind]))
        return NULL;
    return &bone->channels[selected->kind];
}

/* A pose is taken at the playhead. Returns the number of channels in it. */
static size_t measure_pose(Clipboard *clipboard)
{
    size_t count = 0;
    ARRAY_EACH (const SelectedChannel, selected, clipboard->selection.channels)
        if (copied_channel(clipboard, selected))
            count++;
    clipboard->start = clipboard->selection.playhead;
    return count;
}

/* As times_find_keys. If the times hold only one end of a baked easing, its inner keys are left
 * out, since the user sees none there. */
static void find_copied_keys(const Clip *clip, const Channel *channel, Times times, size_t *first,
                             size_t *end)
{
    times_find_keys(times, channel, first, end);
    if (*first == *end)
        return;
    const BakedEasings easings = channel_baked_easings(clip, channel);
    const BakedEasing *leading = baked_easing_before(easings, *first);
    if (leading && leading->to < *end)
        *first = leading->to;
    const BakedEasing *trailing = baked_easing_before(easings, *end - 1);
    if (trailing && trailing->from >= *first && trailing->to >= *end)
        *end = trailing->from + 1;
}

/* Sets the time that a paste puts at the playhead: that of the first copied key, or 0 if all times
 * are selected and no key is earlier. Returns the number of copied keys. */
static size_t measure_keys(Clipboard *clipboard, Session *session, const Clip *clip)
{
    const Times times = clipboard->selection.times;
    double start = times.kind == TIMES_ALL ? 0 : HUGE_VAL;
    size_t count = 0;
    ARRAY_EACH (const SelectedChannel, selected, clipboard->selection.channels) {
        const Channel *channel = copied_channel(clipboard, selected);
        if (!channel)
            continue;
        size_t first = 0;
        size_t end = 0;
        find_copied_keys(clipboard->clip, channel, times, &first, &end);
        if (first < end && !channel->constant)
            start = fmin(start, channel->keys[first].time);
        note_skipped_keys(session, clip, selected->bone, channel, times);
        const BakedEasings easings = channel_baked_easings(clipboard->clip, channel);
        for (size_t i = first; i < end; i++)
            count += i == first || !baked_easings_hide(easings, i);
    }
    clipboard->start = isfinite(start) ? start : 0;
    return count;
}

bool key_op_copy(Session *session, bool pose, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Clipboard fresh = {.clip =
                           clip_table_read(&session->document->clips, clip->name, clip->text,
                                           (size_t)(clip->node->end - clip->text), clip->runtime),
                       .document = session->document,
                       .pose = pose,
                       .whole = session->selection.whole_clip};
    selection_copy(&fresh.selection, &session->selection);
    selection_list_channels(&fresh.selection, clip);
    const size_t count = pose ? measure_pose(&fresh) : measure_keys(&fresh, session, clip);
    if (count == 0) {
        clipboard_free(&fresh);
        return FOUND_NOTHING(error, "no keys are selected");
    }
    clipboard_free(&session->clipboard);
    session->clipboard = fresh;
    strings_printf(&session->notes, pose ? "copied the pose of %zu channel%s" : "copied %zu key%s",
                   count, text_plural(count));
    return true;
}

/* Between projects a step is its key's own mode. Elsewhere it is pasted as a jump in the next key.
 */
static bool keeps_steps(const Paste *paste)
{
    return target_has_key_modes(paste->clipboard->clip->runtime.target) &&
           target_has_key_modes(paste->draft.target) && !paste->clipboard->pose;
}

/* Another format may spell a value with the other sign. */
static void forget_spelling(Key *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        key->pre.part[axis].node = key->post.part[axis].node = NULL;
}

static void paste_key(Paste *paste, ChannelDraft *channel, Key key, MolangClock clock)
{
    key_retime(&paste->draft, &key, clock);
    if (paste->mirrored)
        key_mirror(&paste->draft, &key, channel->source->kind);
    if (paste->clipboard->clip->format != paste->draft.clip->format)
        forget_spelling(&key);
    key.holds = key.holds && keeps_steps(paste);
    key.draft.selected = true;
    const bool replaced = draft_put_key(channel, key);
    if (replaced)
        paste->replaced++;
    paste->pasted++;
    if (paste->draft.clip->length_written && key.time > paste->draft.clip->length + KEY_REACH)
        strings_add_once(paste->draft.notes, KEY_PAST_THE_END);
}

/* A pose changes values only: the key takes the kind of segment that it lands in. */
static bool paste_pose(Paste *paste, ChannelDraft *channel, const Channel *source,
                       const Sampler *sampler, Error *error)
{
    ClipDraft *draft = &paste->draft;
    const double time = draft->session->selection.playhead;
    const Key *near = channel_key_at(channel->source, time);
    const Sampler own = draft_sampler(draft, channel);
    Key copied;
    Key key;
    if (!channel_key_for(draft, source, sampler, paste->clipboard->start, &copied, error) ||
        !channel_key_for(draft, channel->source, &own, near ? near->time : time, &key, error))
        return false;
    if (channel->constant && !paste->mirrored && value_equal(&copied.post, &key.post))
        return true;
    key_set_value(&key, &copied.post);
    if (source->count > 0)
        key.skipped_axes = channel->source->count > 0 ? key.skipped_axes & copied.skipped_axes
                                                      : copied.skipped_axes;
    paste_key(paste, channel, key, (MolangClock){.scale = 1});
    return true;
}

/* Pastes keys that are in order of time. Inserting each into the whole channel would move all the
 * later keys every time. So the channel is emptied, and its own keys are put back just ahead of the
 * paste. */
static void merge_keys(Paste *paste, ChannelDraft *channel, const Keys *pasted, MolangClock clock)
{
    Keys own = channel->keys;
    size_t restored = 0;
    channel->keys = (Keys){0};
    ARRAY_EACH (const Key, key, *pasted) {
        const double ahead = key->time + 2 * KEY_REACH;
        for (; restored < own.count && own.items[restored].time <= ahead; restored++)
            ARRAY_PUSH(channel->keys, own.items[restored]);
        paste_key(paste, channel, *key, clock);
    }
    for (; restored < own.count; restored++)
        ARRAY_PUSH(channel->keys, own.items[restored]);
    ARRAY_FREE(own);
}

/* The caller frees the keys. */
static Keys copied_keys(const Paste *paste, const Channel *source, size_t first, size_t end)
{
    Keys keys = {0};
    for (size_t i = first; i < end; i++)
        ARRAY_PUSH(keys, source->keys[i]);
    if (!keeps_steps(paste))
        keys_spell_out(&keys, source->kind);
    else if (keys.count > 0 && keys.items->pre_is_held)
        key_set_value(keys.items, &keys.items->post);
    return keys;
}

/* A copied constant stays a constant in an empty channel, and over another constant if all times
 * were copied. Anywhere else it becomes a key at the playhead. */
static bool paste_keys(Paste *paste, ChannelDraft *channel, const Channel *source,
                       const Sampler *sampler, Error *error)
{
    const Times times = paste->clipboard->selection.times;
    const double playhead = paste->draft.session->selection.playhead;
    const double offset = playhead - paste->clipboard->start;
    const MolangClock clock = {.scale = 1, .offset = source->constant ? 0 : -offset};
    const bool takes_constant =
        channel->keys.count == 0 || (channel->constant && times.kind == TIMES_ALL);
    const bool stays_constant = source->constant && takes_constant;
    const bool plays_alike = target_plays_like(sampler->target, paste->draft.target);

    size_t first = 0;
    size_t end = 0;
    find_copied_keys(paste->clipboard->clip, source, times, &first, &end);
    Keys keys = copied_keys(paste, source, first, end);
    ARRAY_EACH (Key, key, keys) {
        if (stays_constant)
            key->time = 0;
        else if (source->constant)
            key->time = playhead;
        else
            key->time = number_round(key->time + offset, 8);
    }
    double from = 0;
    double to = 0;
    if (keys.count > 0) {
        from = keys.items[0].time;
        to = keys.items[keys.count - 1].time;
    }
    if (to > from) {
        draft_fold_easings_between(&paste->draft, channel, from, to);
        draft_copies_keys(channel, paste->clipboard->clip, source);
    }
    if (to > from && plays_alike)
        draft_fold_copies(&paste->draft, channel, &keys, first);
    merge_keys(paste, channel, &keys, clock);
    channel->constant = stays_constant;
    ARRAY_FREE(keys);

    /* Within one target the keys are pasted as they are, to blend with those around them. */
    if (plays_alike)
        return true;
    Replay replay = {source, *sampler, .clock = clock, .mirrored = paste->mirrored};
    return refit_channel(&paste->draft, channel, replay_motion(&replay), from, to, error);
}

/* The selected bone, if there is just one; otherwise NULL. */
static const char *only_bone(const Selection *selection)
{
    if (selection->whole_clip || selection->channels.count == 0)
        return NULL;
    const char *first = selection->channels.items[0].bone;
    const char *last = selection->channels.items[selection->channels.count - 1].bone;
    return text_equal(first, last) ? first : NULL;
}

static bool has_channel(const ClipDraft *draft, const char *bone, ChannelKind kind)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        if (draft->channels.items[i]->source->kind == kind &&
            text_equal_folded(draft->channels.items[i]->bone_name, bone))
            return true;
    return false;
}

/* When a whole clip's pose is pasted, the channels that the pose does not key are reset to rest.
 * That is not done in another file, which may have bones that the pose knows nothing of. */
static bool reset_unposed_channels(Paste *paste, const Sampler *sampler, Error *error)
{
    ClipDraft *draft = &paste->draft;
    if (paste->clipboard->document != draft->document)
        return true;
    const size_t posed = paste->pasted;
    for (size_t i = 0; i < draft->clip->bone_count; i++) {
        const Bone *bone = &draft->clip->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            if (bone->channels[kind].count == 0 || has_channel(draft, bone->name, kind))
                continue;
            const Channel at_rest = {.kind = kind};
            ChannelDraft *channel = draft_channel(draft, bone->name, kind, (Times){0});
            if (!paste_pose(paste, channel, &at_rest, sampler, error))
                return false;
        }
    }
    const size_t reset = paste->pasted - posed;
    if (reset > 0)
        strings_printf(draft->notes, "%zu channel%s that the pose does not move went to rest",
                       reset, text_plural(reset));
    return true;
}

/* If one bone was copied and one other bone is selected, the keys go to that one. Otherwise each
 * bone's keys go to the same bone, or in a mirrored paste to its partner. */
static const char *destination_bone(const Paste *paste, Pairing *pairing, const char *copied)
{
    const Clipboard *clipboard = paste->clipboard;
    const char *from = clipboard->whole ? NULL : only_bone(&clipboard->selection);
    const char *onto = only_bone(&paste->draft.session->selection);
    if (from && onto && !text_equal_folded(onto, from))
        return onto;
    if (paste->mirrored)
        return pairing_partner(pairing, copied);
    return copied;
}

static bool paste_channel(Paste *paste, ChannelDraft *channel, const Channel *source,
                          const Sampler *sampler, Error *error)
{
    if (source->turn_count || channel->source->turn_count)
        return REFUSE(error, "it is a list of axis turns; bake it first");
    if (paste->clipboard->pose)
        return paste_pose(paste, channel, source, sampler, error);
    return paste_keys(paste, channel, source, sampler, error);
}

static bool paste_channels(Paste *paste, Pairing *pairing, const Sampler *sampler, Error *error)
{
    ClipDraft *draft = &paste->draft;
    ARRAY_EACH (const SelectedChannel, selected, paste->clipboard->selection.channels) {
        const Channel *source = copied_channel(paste->clipboard, selected);
        const char *bone = destination_bone(paste, pairing, selected->bone);
        if (!source || has_channel(draft, bone, selected->kind))
            continue;
        if (selected->kind >= channel_kinds_of(draft->target)) {
            strings_add_once(draft->notes, "bends were left out, since this target has none");
            continue;
        }
        if (paste->mirrored)
            pairing_warn_of_parents(pairing, selected->bone, draft->notes);
        ChannelDraft *channel = draft_channel(draft, bone, selected->kind, (Times){0});
        if (!paste_channel(paste, channel, source, sampler, error)) {
            error_prefix(error, "%s %s: ", bone, channel_name(selected->kind));
            return false;
        }
    }
    return true;
}

static bool paste_all(Paste *paste, Error *error)
{
    const Clipboard *clipboard = paste->clipboard;
    const Sampler sampler = sampler_for(clipboard->clip, &paste->draft.scope);
    Pairing *pairing = mirror_pairing(paste->draft.session, clipboard->clip);
    const bool pasted = paste_channels(paste, pairing, &sampler, error);
    pairing_free(pairing);
    if (pasted && clipboard->pose && clipboard->whole)
        return reset_unposed_channels(paste, &sampler, error);
    return pasted;
}

/* A paste brings only keys. After a copy of a whole clip, the user may well expect the rest too. */
static void note_what_is_left_behind(const Clipboard *clipboard, const Clip *onto, Strings *notes)
{
    const Clip *copied = clipboard->clip;
    if (!clipboard->whole || clipboard->pose || clipboard->selection.times.kind != TIMES_ALL)
        return;
    Arena arena = {0};
    Strings left = {0};
    if (copied->loop != onto->loop)
        strings_add(&left, "loop");
    if (copied->length_written && copied->length != onto->length)
        strings_add(&left, "length");
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (copied->effects[kind].count > 0)
            strings_add(&left, copied->format->effect_names[kind]);
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const char *value = copied->format->property_text(&arena, copied, property);
        if (*value && !text_equal(value, onto->format->property_text(&arena, onto, property)))
            strings_add(&left, CLIP_PROPERTIES[property]);
    }
    Buffer list = {0};
    strings_join_with(&left, "and", &list);
    if (left.count > 0)
        strings_printf(notes, "paste left behind the clip's %s; copy-clip copies all of a clip",
                       list.data);
    buffer_free(&list);
    strings_free(&left);
    arena_free(&arena);
}

static void note_unmatched_bones(const ClipDraft *draft)
{
    Strings bones = {0};
    NameIndex seen = {.folded = true};
    for (size_t i = 0; i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        if (channel->keys.count > 0 && names_put(&seen, channel->bone_name, i) == NOT_FOUND)
            strings_add(&bones, channel->bone_name);
    }
    retarget_suggest(document_clip_rig(draft->document, draft->clip->name), draft->clip, &bones,
                     draft->notes);
    names_free(&seen);
    strings_free(&bones);
}

bool key_op_paste(Session *session, bool mirrored, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (!session->clipboard.clip)
        return REFUSE(error, "nothing has been copied");
    Paste paste = {.clipboard = &session->clipboard, .mirrored = mirrored};
    draft_begin(&paste.draft, session, clip);
    const bool valid = paste_all(&paste, error);
    Buffer note = {0};
    buffer_printf(&note, "pasted %zu key%s", paste.pasted, text_plural(paste.pasted));
    if (paste.replaced)
        buffer_printf(&note, ", %zu of them over others", paste.replaced);
    if (paste.draft.channels.count == 1)
        buffer_printf(&note, ", in %s %s", paste.draft.channels.items[0]->bone_name,
                      channel_name(paste.draft.channels.items[0]->source->kind));
    ARRAY_PUSH(session->notes, buffer_take(&note));
    note_unmatched_bones(&paste.draft);
    note_what_is_left_behind(paste.clipboard, clip, &session->notes);
    return draft_finish(&paste.draft, valid, error);
}
