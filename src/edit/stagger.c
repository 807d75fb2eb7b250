/* Follow-through: each bone of a chain repeats its motion a little later than the bone that it
 * hangs from. In a loop a channel is shifted round the seam, as by `shift`. In any other clip its
 * keys simply move, which keeps every curve as it is. */
#include "keybone/edit/shaping.h"

#include "cycle.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "parts.h"
#include "refit.h"
#include "respline.h"
#include "shift.h"
#include "still.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED = 4 };

typedef struct {
    ClipDraft *draft;
    bool wraps;
    size_t channels_found; /* that have keys, in bones that have a selected ancestor */
    double end;            /* the latest time that a key of a one-shot has moved to */
    Strings outside_rig;   /* bones that have keys, but no place in the chain */
    Strings timeless;      /* bones whose Molang reads no clock */
} Stagger;

/* For each bone of the rig, how many of its ancestors are selected. The caller frees the list. */
static size_t *count_selected_ancestors(const ClipDraft *draft, const Rig *rig)
{
    bool *selected = mem_alloc(rig->bone_count, sizeof *selected);
    size_t *counts = mem_alloc(rig->bone_count, sizeof *counts);
    for (size_t i = 0; i < draft->channels.count; i++) {
        const RigBone *bone = rig_find_bone(rig, draft->channels.items[i]->bone_name);
        if (bone)
            selected[bone - rig->bones] = true;
    }
    /* Parents come first, so one pass is enough. */
    for (size_t i = 0; i < rig->bone_count; i++) {
        const size_t parent = rig->bones[i].parent;
        if (parent != NOT_FOUND)
            counts[i] = counts[parent] + (selected[parent] ? 1 : 0);
    }
    free(selected);
    return counts;
}

static bool delay_in_loop(ClipDraft *draft, ChannelDraft *channel, double delay, Error *error)
{
    const double seconds = shift_wrapped_seconds(delay, draft->clip->length);
    if (seconds == 0)
        return true;
    const size_t notes = draft->notes->count;
    if (!shift_copy_channel(draft, channel, channel->source, seconds, false, error))
        return false;
    Replay replay = {channel->source, draft_sampler(draft, channel),
                     .clock = {1, draft->clip->length - seconds, draft->clip->length}};
    if (!respline_loop(draft, channel, replay_motion(&replay)))
        return true;
    /* What was said of the baked keys no longer holds. */
    while (draft->notes->count > notes)
        free(draft->notes->items[--draft->notes->count]);
    strings_printf(draft->notes, "%s %s has %zu catmullrom keys, since the seam cuts its spline",
                   channel->bone_name, channel_name(channel->source->kind), channel->keys.count);
    return true;
}

/* A delayed one-shot waits in its first pose. */
static Vec3 wait_then_replay(void *context, double time)
{
    Replay *replay = context;
    const Motion motion = replay_motion(replay);
    return motion.at(motion.context, fmax(time, -replay->clock.offset));
}

static bool delay_in_one_shot(Stagger *stagger, ChannelDraft *channel, double delay, Error *error)
{
    ClipDraft *draft = stagger->draft;
    const Channel *source = channel->source;
    const MolangClock clock = {1, -delay, 0};
    if (!cycle_check_is_ordered(channel, source, error))
        return false;
    ARRAY_EACH (Key, key, channel->keys)
        key_retime(draft, key, clock);
    if (!keys_make_motion(source))
        return true;
    Key *first = channel->keys.items;
    if (first->time + delay < 0)
        return REFUSE(error, "%s would move to before 0 s",
                      draft_place(draft, channel, first->time));
    /* The `pre` of a key at 0 never played, and must not begin to. */
    if (first->time == 0 && key_is_jump(first))
        key_set_value(first, &first->post);
    ARRAY_EACH (Key, key, channel->keys) {
        const bool was_played = key->time <= draft->clip->length + KEY_REACH;
        key->time = number_round(key->time + delay, CYCLE_TIME_DECIMALS);
        if (was_played)
            stagger->end = fmax(stagger->end, key->time);
    }
    if (stagger->end > NUMBER_LIMIT)
        return REFUSE(error, "%s would move beyond the limit of a billion seconds",
                      channel->bone_name);
    Replay replay = {source, draft_sampler(draft, channel), .clock = clock};
    return refit_channel(draft, channel, (Motion){wait_then_replay, &replay}, 0, NUMBER_LIMIT,
                         error);
}

static bool delay_channel(Stagger *stagger, ChannelDraft *channel, double delay, Error *error)
{
    const Channel *source = channel->source;
    stagger->channels_found++;
    if (delay == 0)
        return true;
    if (source->count == 1 && !keys_make_motion(source)) {
        const bool has_clock = value_molang_uses(&source->keys[0].post) & MOLANG_USES_TIME;
        if (!has_clock && key_has_molang(source->keys))
            strings_add_once(&stagger->timeless, channel->bone_name);
        if (!has_clock)
            return true;
    }
    const bool delayed = stagger->wraps ? delay_in_loop(stagger->draft, channel, delay, error)
                                        : delay_in_one_shot(stagger, channel, delay, error);
    if (!delayed)
        return false;
    ARRAY_EACH (Key, key, channel->keys)
        key_delay_life_time(stagger->draft, key, delay);
    return true;
}

static void note_bones(ClipDraft *draft, const Strings *bones, const char *reason)
{
    if (bones->count == 0)
        return;
    Buffer list = {0};
    strings_join(bones, MOST_NAMED, &list);
    strings_printf(draft->notes, "not delayed, %s: %s", reason, list.data);
    buffer_free(&list);
}

/* The last bones of the chain are still moving when a one-shot used to end. */
static void lengthen_one_shot(const Stagger *stagger)
{
    ClipDraft *draft = stagger->draft;
    const Clip *clip = draft->clip;
    if (clip->length == 0 || stagger->end <= clip->length + KEY_REACH)
        return;
    if (clip->length_written)
        clip->format->set_length(&draft->json, clip, LENGTH_FOLLOWS_KEYS, stagger->end);
    strings_printf(draft->notes, "the clip is now %s s long, so that the last bone can finish",
                   number_text(stagger->end).text);
}

static bool delay_channels(Stagger *stagger, const Rig *rig, double seconds, Error *error)
{
    const ClipDraft *draft = stagger->draft;
    size_t *ancestors = count_selected_ancestors(draft, rig);
    bool valid = true;
    for (size_t i = 0; valid && i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        const RigBone *bone = rig_find_bone(rig, channel->bone_name);
        if (channel_is_empty(channel->source))
            continue;
        const size_t steps = bone ? ancestors[bone - rig->bones] : 0;
        if (!bone)
            strings_add_once(&stagger->outside_rig, channel->bone_name);
        if (steps > 0)
            valid =
                delay_channel(stagger, channel,
                              number_round(seconds * (double)steps, CYCLE_TIME_DECIMALS), error);
    }
    free(ancestors);
    return valid;
}

static bool stagger_draft(Stagger *stagger, double seconds, Error *error)
{
    ClipDraft *draft = stagger->draft;
    const Clip *clip = draft->clip;
    const Rig *rig = document_clip_rig(draft->document, clip->name);
    if (!rig)
        return REFUSE(error, "stagger needs a rig, to know which bone hangs from which; give one "
                             "with: rig FILE");
    stagger->wraps = clip->loop == LOOP_ON && clip->length > 0 && !clip->runs_on;
    if (stagger->wraps && clip->loop_start > 0)
        return REFUSE(error, "the loop starts again at %s s, so a delay cannot wrap round it",
                      number_text(clip->loop_start).text);
    if (!delay_channels(stagger, rig, seconds, error))
        return false;
    if (stagger->channels_found == 0)
        return FOUND_NOTHING(error,
                             "no selected bone with keys hangs from another; select the whole "
                             "chain, as with select-children");
    note_bones(draft, &stagger->outside_rig, "since the rig has no such bone");
    note_bones(draft, &stagger->timeless, "since the Molang reads no clock");
    lengthen_one_shot(stagger);
    return true;
}

bool key_op_stagger(Session *session, double seconds, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    draft.delays_life_time = true;
    Stagger stagger = {.draft = &draft};
    const bool valid = stagger_draft(&stagger, seconds, error);
    strings_free(&stagger.outside_rig);
    strings_free(&stagger.timeless);
    if (!valid) {
        draft_free(&draft);
        return false;
    }
    return draft_commit_retimed(&draft, error);
}
