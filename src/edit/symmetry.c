/* Keeping the two sides of one clip alike: once, after every change, and when a loop is closed. */
#include "keybone/edit/operations.h"

#include "cycle.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "mirror.h"
#include "parts.h"
#include "still.h"

#include <math.h>

static const Times ALL_TIMES = {TIMES_ALL, 0, 0};

static bool copy_to_twin(ClipDraft *draft, const Bone *bone, ChannelKind kind, const char *twin,
                         double phase, size_t *replaced, Error *error)
{
    const double seconds = phase < 1 ? number_round(phase * draft->clip->length, 8) : 0;
    ChannelDraft *channel = draft_channel(draft, twin, kind, ALL_TIMES);
    *replaced += channel->keys.count;
    channel->dropped = !bone || channel_is_empty(&bone->channels[kind]);
    if (channel->dropped) {
        channel->dropped = !channel_is_empty(channel->source);
        channel->keys.count = 0;
        return true;
    }
    if (phase > 0 && phase < 1 && seconds == 0 && bone->channels[kind].count > 1)
        return REFUSE(error,
                      "the clip has no length for a phase to be part of; set one with length");
    return cycle_copy_shifted(draft, channel, &bone->channels[kind], seconds, true, error);
}

static bool selects_bone(const Selection *selection, const char *name)
{
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        if (text_equal_folded(channel->bone, name))
            return true;
    return false;
}

static bool symmetrize(ClipDraft *draft, const Selection *selection, double phase, Error *error)
{
    Pairing *pairing = mirror_pairing(draft->session, draft->clip);
    Strings twins = {0};
    size_t replaced = 0;
    bool valid = true;
    ARRAY_EACH (const SelectedChannel, selected, selection->channels) {
        const char *twin = pairing_partner(pairing, selected->bone);
        const Bone *bone = clip_find_bone(draft->clip, selected->bone);
        if (valid && twin != selected->bone && selects_bone(selection, twin))
            valid = REFUSE(error, "both %s and %s are selected; select only the side to copy from",
                           selected->bone, twin);
        if (valid && twin != selected->bone && bone) {
            valid = copy_to_twin(draft, bone, selected->kind, twin, phase, &replaced, error);
            strings_add_once(&twins, twin);
        }
    }
    valid =
        valid && (twins.count > 0 || REFUSE(error, "no selected bone has both keys and a twin"));
    if (valid && phase > 0 && phase < 1 && !draft->clip->length_written && draft->clip->length > 0)
        strings_printf(
            &draft->session->notes,
            "the loop was taken to end at %s s; if it is longer, undo and set its length",
            number_text(draft->clip->length).text);
    Buffer list = {0};
    strings_join(&twins, 8, &list);
    if (valid && replaced)
        strings_printf(&draft->session->notes, "keyed %s, in place of %zu key%s", list.data,
                       replaced, text_plural(replaced));
    else if (valid)
        strings_printf(&draft->session->notes, "keyed %s", list.data);
    buffer_free(&list);
    strings_free(&twins);
    pairing_free(pairing);
    return valid;
}

bool mirror_op_symmetrize(Session *session, double phase, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Selection selection = {0};
    ClipDraft draft;
    selection_copy(&selection, &session->selection);
    selection_list_channels(&selection, clip);
    draft_begin(&draft, session, clip);
    const bool valid = symmetrize(&draft, &selection, phase, error);
    selection_free(&selection);
    return draft_finish(&draft, valid, error);
}

static bool has_changed(const Clip *before, const Clip *after, const char *name, ChannelKind kind)
{
    const Bone *old = clip_find_bone(before, name);
    const Bone *new = clip_find_bone(after, name);
    return !json_same_meaning(old ? old->channels[kind].node : NULL,
                              new ? new->channels[kind].node : NULL);
}

/* The way back from the twin is the rest of the loop. */
bool mirror_op_keep_in_step(Session *session, const Clip *before, Error *error)
{
    const Clip *clip = session_clip(session);
    if (!before || !clip || !text_equal(before->name, clip->name) ||
        clip->node->kind != JSON_OBJECT)
        return true;
    Pairing *pairing = mirror_pairing(session, clip);
    ClipDraft draft;
    size_t replaced = 0;
    bool valid = true;
    draft_begin(&draft, session, clip);
    for (size_t i = 0; valid && i < (clip->bone_count + before->bone_count) * CHANNEL_COUNT; i++) {
        const size_t index = i / CHANNEL_COUNT;
        const ChannelKind kind = (ChannelKind)(i % CHANNEL_COUNT);
        const char *name = index < clip->bone_count ? clip->bones[index].name
                                                    : before->bones[index - clip->bone_count].name;
        const char *twin = pairing_partner(pairing, name);
        if (twin == name || (index >= clip->bone_count && clip_find_bone(clip, name)) ||
            !has_changed(before, clip, name, kind) || has_changed(before, clip, twin, kind))
            continue;
        const double phase = bone_name_side(name) == SIDE_LEFT && session->symmetry_phase > 0
                                 ? 1 - session->symmetry_phase
                                 : session->symmetry_phase;
        valid =
            copy_to_twin(&draft, clip_find_bone(clip, name), kind, twin, phase, &replaced, error);
    }
    if (!valid)
        error_prefix(error, "the other side cannot follow: ");
    pairing_free(pairing);
    return draft_finish(&draft, valid, error);
}

/* A twin that was made from a channel before that was closed has the old seam as its one jump.
 * This gives its phase, or 0. */
static double phase_of_stale_twin(ClipDraft *draft, const Channel *open, const Channel *twin)
{
    if (open->count < 2 || twin->count > open->count + 2 ||
        channel_key_at(open, draft->clip->length))
        return 0;
    Key seam = {.pre = open->keys[open->count - 1].post, .post = open->keys[0].post};
    key_mirror(draft, &seam, open->kind);
    for (size_t i = 0; i < twin->count; i++)
        if (key_is_jump(&twin->keys[i]) && value_equal(&twin->keys[i].pre, &seam.pre) &&
            value_equal(&twin->keys[i].post, &seam.post))
            return twin->keys[i].time / draft->clip->length;
    return 0;
}

static bool ends_whole_turns_away(const Value *end, const Value *start, ChannelKind kind)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *a = &end->part[axis];
        const Part *b = &start->part[axis];
        if (!part_equal(a, b) && (a->molang || b->molang || kind != CHANNEL_ROTATION ||
                                  remainder(a->number - b->number, 360) != 0))
            return false;
    }
    return true;
}

static bool close_channel(ClipDraft *draft, ChannelDraft *channel, size_t *closed, size_t *changed,
                          Error *error)
{
    const Channel *source = channel->source;
    const Sampler sampler = draft_sampler(draft, channel);
    const Key *old = channel_key_at(source, draft->clip->length);
    Key start;
    Key end;
    if (source->count < 2)
        return true;
    if (!channel_key_for(draft, source, &sampler, 0, &start, error) ||
        !channel_key_for(draft, source, &sampler, old ? old->time : draft->clip->length, &end,
                         error))
        return false;
    if (ends_whole_turns_away(&end.post, &start.post, source->kind))
        return true;
    end.smooth = old ? old->smooth : source->keys[source->count - 1].smooth;
    key_set_value(&end, &start.post);
    *changed += draft_put_key(channel, end) ? 1 : 0;
    (*closed)++;
    return true;
}

typedef struct {
    const char *bone, *twin;
    ChannelKind kind;
    double phase;
} StaleTwin;

typedef ARRAY(StaleTwin) StaleTwins;

static void find_stale_twins(ClipDraft *draft, StaleTwins *stale)
{
    Pairing *pairing = mirror_pairing(draft->session, draft->clip);
    for (size_t i = 0; i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        const Bone *twin =
            channel->bone
                ? clip_find_bone(draft->clip, pairing_partner(pairing, channel->bone_name))
                : NULL;
        const double phase = twin && twin != channel->bone
                                 ? phase_of_stale_twin(draft, channel->source,
                                                       &twin->channels[channel->source->kind])
                                 : 0;
        if (twin && channel->bone && phase > 0)
            ARRAY_PUSH(*stale,
                       (StaleTwin){channel->bone->name, twin->name, channel->source->kind, phase});
    }
    pairing_free(pairing);
}

static bool renew_twins(Session *session, const StaleTwins *stale, Error *error)
{
    ClipDraft draft;
    size_t replaced = 0;
    bool valid = true;
    draft_begin(&draft, session, session_clip(session));
    ARRAY_EACH (const StaleTwin, twin, *stale)
        valid = valid && copy_to_twin(&draft, clip_find_bone(draft.clip, twin->bone), twin->kind,
                                      twin->twin, twin->phase, &replaced, error);
    if (stale->count)
        strings_add(&session->notes, "the symmetrized twins followed");
    return draft_finish(&draft, valid, error);
}

bool key_op_close_loop(Session *session, Error *error)
{
    ClipDraft draft;
    StaleTwins stale = {0};
    size_t closed = 0;
    size_t changed = 0;
    if (!draft_selection(&draft, session, error))
        return false;
    bool valid =
        (draft.clip->length_written && draft.clip->length > 0) || draft_is_still(&draft) ||
        REFUSE(error, "the clip ends on its last key; first set the loop's length with length");
    if (valid)
        find_stale_twins(&draft, &stale);
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = close_channel(&draft, draft.channels.items[i], &closed, &changed, error);
    if (changed)
        strings_printf(&session->notes, "closed %zu channel%s, %zu by changing the key at the end",
                       closed, text_plural(closed), changed);
    else
        strings_printf(&session->notes,
                       closed ? "closed %zu channel%s" : "the loop was closed already", closed,
                       text_plural(closed));
    valid = draft_finish(&draft, valid, error) && renew_twins(session, &stale, error) &&
            clip_op_loop(session, LOOP_ON, error);
    ARRAY_FREE(stale);
    return valid;
}
