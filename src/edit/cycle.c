#include "cycle.h"

#include "effects.h"
#include "keybone/anim/fit.h"
#include "keybone/anim/period.h"
#include "keybone/base/number.h"
#include "keybone/edit/rebake.h"
#include "keybone/format/format.h"
#include "parts.h"
#include "still.h"

#include <math.h>

void cycle_spell_out_as_played(const Target *target, Keys *keys, ChannelKind kind)
{
    for (size_t i = 0; i < keys->count; i++)
        keys->items[i] = key_as_played(target, keys->items, keys->count, i);
    keys_spell_out(keys, kind);
}

void cycle_make_step(Key *key)
{
    key->holds = true;
    key->curve = (KeyCurve){.kind = CURVE_LINEAR, .easing = key->curve.easing};
}

bool cycle_check_is_ordered(const ChannelDraft *channel, const Channel *source, Error *error)
{
    const char *kind = channel_name(source->kind);
    if (source->unsorted)
        return REFUSE(error, "%s %s is out of order; bake it first", channel->bone_name, kind);
    if (source->turn_count)
        return REFUSE(error, "%s %s is a list of axis turns; bake it first", channel->bone_name,
                      kind);
    return true;
}

/* A key that is before 0 or after `end`, or NULL. */
static const Key *key_outside(const Channel *channel, double end)
{
    if (channel->count == 0)
        return NULL;
    const Key *first = &channel->keys[0];
    const Key *last = &channel->keys[channel->count - 1];
    if (first->time < 0)
        return first;
    return last->time > end + KEY_REACH ? last : NULL;
}

bool cycle_check_is_inside(ClipDraft *draft, const ChannelDraft *channel, const Channel *source,
                           double end, Error *error)
{
    const Key *outside = key_outside(source, end);
    if (outside)
        return REFUSE(error, "%s is outside the clip; delete it or change the length first",
                      draft_place(draft, channel, outside->time));
    return true;
}

static double last_key_time(const ClipDraft *draft)
{
    double last = 0;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Keys *keys = &draft->channels.items[i]->keys;
        if (keys->count > 0)
            last = fmax(last, keys->items[keys->count - 1].time);
    }
    return last;
}

bool cycle_commit_rearranged(ClipDraft *draft, size_t count, Error *error)
{
    const Clip *clip = draft->clip;
    if (count == 0)
        return draft_found_nothing(draft, error);
    /* An implied length would shrink to the new last key. */
    const bool would_shrink = !clip->length_written && last_key_time(draft) != clip->length;
    if (would_shrink && draft->target->length_rule == LENGTH_OF_KEYS)
        strings_printf(
            draft->notes,
            "%s ends a clip at its last key or sound; add a key at %s s to keep its length",
            draft->target->title, number_text(clip->length).text);
    else if (would_shrink)
        clip->format->set_length(&draft->json, clip, LENGTH_SET, clip->length);
    if (clip->loop_start > 0)
        strings_printf(draft->notes, "the loop still starts again at %s s",
                       number_text(clip->loop_start).text);
    effects_name_unfollowed(draft);
    return draft_commit_retimed(draft, error);
}

bool cycle_loop_at_period(ClipDraft *draft, Error *error)
{
    Session *session = draft->session;
    const Clip *clip = draft->clip;
    if (clip->length > 0 || !draft->target->molang || draft->target->length_rule == LENGTH_OF_KEYS)
        return true;
    const Period period = clip_find_period(clip, draft->inputs, DEFAULT_TOLERANCE);
    if (period.kind != PERIOD_FOUND)
        return true;
    strings_add(draft->notes, period_notice(&draft->json.arena, clip, period));
    draft_free(draft);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_loop(&edit, clip, LOOP_ON);
    clip->format->set_length(&edit, clip, LENGTH_SET, period.seconds);
    return session_apply_to_clip(session, clip, &edit, error) &&
           draft_selection(draft, session, error);
}

bool keys_make_motion(const Channel *channel)
{
    return channel->count > 1 || (channel->count == 1 && key_is_jump(channel->keys));
}
