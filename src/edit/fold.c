/* Hides the inner keys of baked easings from an operation. rebake.c brings them back. */
#include "keybone/edit/rebake.h"

#include "keybone/anim/axis_curve.h"

#include <math.h>

static bool has_selected_key(const Key *keys, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (keys[i].draft.selected)
            return true;
    return false;
}

bool draft_reaches_inner_keys(const ClipDraft *draft)
{
    if (draft->session->selection.times.kind != TIMES_ONE)
        return true;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        for (size_t k = 0; !channel->constant && k < channel->keys.count; k++)
            if (channel->keys.items[k].draft.selected &&
                !baked_easings_hide(channel_baked_easings(draft->clip, channel->source), k))
                return false;
    }
    return true;
}

static void mark_folded(ClipDraft *draft, ChannelDraft *channel, const BakedEasing *baked)
{
    if (!channel->folded)
        channel->folded = arena_alloc(&draft->json.arena, channel->source->count, sizeof(bool));
    channel->folded[baked->to] = true;
}

static void remove_folded_keys(ChannelDraft *channel, BakedEasings easings)
{
    size_t kept = 0;
    for (size_t i = 0; channel->folded && i < channel->keys.count; i++) {
        const BakedEasing *baked = baked_easing_before(easings, i);
        if (!baked || i == baked->to || !channel->folded[baked->to])
            channel->keys.items[kept++] = channel->keys.items[i];
    }
    if (channel->folded)
        channel->keys.count = kept;
}

/* Stretching Béziers may compare the keys with the motion, and would find the inner keys missing.
 */
static bool may_be_refitted(const ChannelDraft *channel)
{
    ARRAY_EACH (const Key, key, channel->keys)
        if (key_has_bezier(key))
            return true;
    return false;
}

static void fold_channel(ClipDraft *draft, ChannelDraft *channel, bool reaches_inner_keys)
{
    const Key *keys = channel->keys.items;
    if (!has_selected_key(keys, 0, channel->keys.count))
        return;
    const BakedEasings easings = channel_baked_easings(draft->clip, channel->source);
    const bool stays_unfolded = easings.count > 0 && may_be_refitted(channel) &&
                                draft->session->selection.times.kind != TIMES_ONE;
    for (size_t i = 0; !stays_unfolded && i < easings.count; i++) {
        const BakedEasing *baked = &easings.items[i];
        const bool has_end = keys[baked->from].draft.selected || keys[baked->to].draft.selected;
        const bool is_aimed_inside =
            reaches_inner_keys && !has_end && has_selected_key(keys, baked->from, baked->to);
        if (!is_aimed_inside)
            mark_folded(draft, channel, baked);
    }
    remove_folded_keys(channel, easings);
}

void draft_fold_easings(ClipDraft *draft)
{
    const bool reaches_inner_keys = draft_reaches_inner_keys(draft);
    for (size_t i = 0; i < draft->channels.count; i++)
        fold_channel(draft, draft->channels.items[i], reaches_inner_keys);
}

void draft_fold_easings_between(ClipDraft *draft, ChannelDraft *channel, double from, double to)
{
    const BakedEasings easings = channel_baked_easings(draft->clip, channel->source);
    const Key *keys = channel->source->keys;
    for (size_t i = 0; i < easings.count; i++) {
        const double start = keys[easings.items[i].from].time;
        const double end = keys[easings.items[i].to].time;
        const bool overlaps = start < to - KEY_REACH && end > from + KEY_REACH;
        const bool holds_all = start < from - KEY_REACH && end > to + KEY_REACH;
        if (overlaps && !holds_all)
            mark_folded(draft, channel, &easings.items[i]);
    }
    remove_folded_keys(channel, easings);
    ARRAY_EACH (const Key, key, channel->keys)
        if (key->time <= to + KEY_REACH)
            draft_drop_easing(channel, key);
}

void draft_drop_easing(ChannelDraft *channel, const Key *key)
{
    if (channel->folded && key->draft.origin)
        channel->folded[key->draft.origin - channel->source->keys] = false;
}

void draft_copies_keys(ChannelDraft *channel, const Clip *clip, const Channel *source)
{
    channel->copied_clip = clip;
    channel->copied = source;
}

void draft_fold_copies(ClipDraft *draft, ChannelDraft *channel, Keys *copies, size_t first)
{
    const BakedEasings easings = channel_baked_easings(channel->copied_clip, channel->copied);
    double *ends = arena_alloc(&draft->json.arena, easings.count, sizeof *ends);
    for (size_t i = 0; i < easings.count; i++) {
        const BakedEasing *baked = &easings.items[i];
        const bool has_end = baked->to >= first && baked->to < first + copies->count;
        ends[i] = has_end ? copies->items[baked->to - first].time : (double)NAN;
    }
    size_t kept = 0;
    for (size_t i = 0; i < copies->count; i++) {
        const BakedEasing *baked = baked_easing_before(easings, first + i);
        if (!baked || first + i == baked->to || isnan(ends[baked - easings.items]))
            copies->items[kept++] = copies->items[i];
    }
    copies->count = kept;
    channel->copy_ends = ends;
}
