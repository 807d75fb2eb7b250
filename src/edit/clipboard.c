/* Copy and paste. The clipboard is a copy of the clip and of the selection, so it outlasts any
 * change, and can be pasted into another clip or file. */
#include "keybone/edit/operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "mirror.h"
#include "parts.h"
#include "refit.h"
#include "skipped.h"

#include <math.h>

typedef struct {
    ClipDraft draft;
    const Clipboard *clipboard;
    bool mirrored;
    size_t pasted, replaced;
} Paste;

static const Channel *copied_channel(const Clipboard *clipboard, const SelectedChannel *selected)
{
    const Bone *bone = clip_find_bone(clipboard->clip, selected->bone);
    return bone && !channel_is_empty(&bone->channels[selected->kind])
               ? &bone->channels[selected->kind]
               : NULL;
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
    const Times times = session->selection.times;
    size_t count = 0;
    selection_copy(&fresh.selection, &session->selection);
    selection_list_channels(&fresh.selection, clip);
    fresh.start = pose ? session->selection.playhead : times.kind == TIMES_ALL ? 0 : HUGE_VAL;
    ARRAY_EACH (const SelectedChannel, selected, fresh.selection.channels) {
        const Channel *channel = copied_channel(&fresh, selected);
        size_t first = 0;
        size_t end = pose && channel ? 1 : 0;
        if (channel && !pose)
            times_find_keys(times, channel, &first, &end);
        if (channel && !pose && first < end && !channel->constant)
            fresh.start = fmin(fresh.start, channel->keys[first].time);
        if (channel && !pose)
            note_skipped_keys(session, clip, selected->bone, channel, times);
        count += end - first;
    }
    fresh.start = isfinite(fresh.start) ? fresh.start : 0;
    clipboard_free(count ? &session->clipboard : &fresh);
    if (count == 0)
        return REFUSE(error, "no keys are selected");
    session->clipboard = fresh;
    strings_printf(&session->notes, pose ? "copied the pose of %zu channel%s" : "copied %zu key%s",
                   count, text_plural(count));
    return true;
}

static void put(Paste *paste, ChannelDraft *channel, Key key, MolangClock clock)
{
    key_retime(&paste->draft, &key, clock);
    if (paste->mirrored)
        key_mirror(&paste->draft, &key, channel->source->kind);
    key.holds = false;
    key.draft.selected = true;
    paste->replaced += draft_put_key(channel, key) ? 1 : 0;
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
    put(paste, channel, key, (MolangClock){1, 0, 0});
    return true;
}

static bool paste_keys(Paste *paste, ChannelDraft *channel, const Channel *source,
                       const Sampler *sampler, Error *error)
{
    const Times times = paste->clipboard->selection.times;
    const double playhead = paste->draft.session->selection.playhead;
    const double offset = playhead - paste->clipboard->start;
    const MolangClock clock = {1, source->constant ? 0 : -offset, 0};
    const bool was_single =
        channel->keys.count == 0 || (channel->constant && times.kind == TIMES_ALL);
    Keys keys = {0};
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, source, &first, &end);
    for (size_t i = first; i < end; i++)
        ARRAY_PUSH(keys, source->keys[i]);
    keys_spell_out(&keys, source->kind);
    /* The channel's keys are handed back only as the paste reaches them, so that few have to make
     * way. */
    Keys waiting = channel->keys;
    size_t back = 0;
    channel->keys = (Keys){0};
    ARRAY_EACH (Key, key, keys) {
        key->time =
            source->constant ? (was_single ? 0 : playhead) : number_round(key->time + offset, 8);
        for (; back < waiting.count && waiting.items[back].time <= key->time + 2 * KEY_REACH;
             back++)
            ARRAY_PUSH(channel->keys, waiting.items[back]);
        put(paste, channel, *key, clock);
    }
    for (; back < waiting.count; back++)
        ARRAY_PUSH(channel->keys, waiting.items[back]);
    ARRAY_FREE(waiting);
    channel->constant = source->constant && was_single;
    const double from = keys.count ? keys.items[0].time : 0;
    const double to = keys.count ? keys.items[keys.count - 1].time : 0;
    ARRAY_FREE(keys);
    /* Within one target the keys are pasted as they are, to blend with those around them. */
    Replay replay = {source, *sampler, .clock = clock, .mirrored = paste->mirrored};
    return target_plays_like(sampler->target, paste->draft.target) ||
           refit_channel(&paste->draft, channel, replay_motion(&replay), from, to, error);
}

static const char *only_bone(const Selection *selection)
{
    const size_t count = selection->channels.count;
    return count && !selection->whole_clip &&
                   text_equal(selection->channels.items[0].bone,
                              selection->channels.items[count - 1].bone)
               ? selection->channels.items[0].bone
               : NULL;
}

static bool has_channel(const ClipDraft *draft, const char *bone, ChannelKind kind)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        if (draft->channels.items[i]->source->kind == kind &&
            text_equal_folded(draft->channels.items[i]->bone_name, bone))
            return true;
    return false;
}

/* In a whole pose, what was not keyed is at rest. Another file may have other bones, which stay. */
static bool rest_the_others(Paste *paste, const Sampler *sampler, Error *error)
{
    const Clip *clip = paste->draft.clip;
    const size_t posed = paste->pasted;
    if (paste->clipboard->document != paste->draft.document)
        return true;
    for (size_t i = 0; i < clip->bone_count * CHANNEL_COUNT; i++) {
        const Bone *bone = &clip->bones[i / CHANNEL_COUNT];
        const ChannelKind kind = (ChannelKind)(i % CHANNEL_COUNT);
        if (bone->channels[kind].count && !has_channel(&paste->draft, bone->name, kind) &&
            !paste_pose(paste, draft_channel(&paste->draft, bone->name, kind, (Times){0}),
                        &(Channel){.kind = kind}, sampler, error))
            return false;
    }
    if (paste->pasted > posed)
        strings_printf(paste->draft.notes, "%zu channel%s that the pose does not move went to rest",
                       paste->pasted - posed, text_plural(paste->pasted - posed));
    return true;
}

/* One bone's keys go to the one selected bone. Otherwise each goes to its own bone, or its twin. */
static bool paste_all(Paste *paste, Error *error)
{
    Session *session = paste->draft.session;
    const Clipboard *clipboard = paste->clipboard;
    const char *from = clipboard->whole ? NULL : only_bone(&clipboard->selection);
    const char *onto = from ? only_bone(&session->selection) : NULL;
    const Sampler sampler = sampler_for(clipboard->clip, &paste->draft.scope);
    Pairing *pairing = mirror_pairing(session, clipboard->clip);
    bool valid = true;
    ARRAY_EACH (const SelectedChannel, selected, clipboard->selection.channels) {
        const Channel *source = copied_channel(clipboard, selected);
        const char *bone = onto && !text_equal_folded(onto, from) ? onto
                           : paste->mirrored ? pairing_partner(pairing, selected->bone)
                                             : selected->bone;
        if (!valid || !source || has_channel(&paste->draft, bone, selected->kind))
            continue;
        if (paste->mirrored)
            pairing_warn_of_parents(pairing, selected->bone, &session->notes);
        ChannelDraft *channel = draft_channel(&paste->draft, bone, selected->kind, (Times){0});
        valid = (!source->turn_count && !channel->source->turn_count) ||
                REFUSE(error, "it is a list of axis turns; bake it first");
        valid = valid && (clipboard->pose ? paste_pose : paste_keys)(paste, channel, source,
                                                                     &sampler, error);
        if (!valid)
            error_prefix(error, "%s %s: ", bone, channel_name(selected->kind));
    }
    pairing_free(pairing);
    return valid &&
           (!clipboard->pose || !clipboard->whole || rest_the_others(paste, &sampler, error));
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
    return draft_finish(&paste.draft, valid, error);
}
