/* `close-loop`: gives each channel the same value at the end of the clip as at its start. A twin
 * that `symmetrize` made from an open channel is then made again from the closed one. */
#include "keybone/edit/operations.h"

#include "keybone/base/text.h"
#include "mirror.h"
#include "parts.h"
#include "still.h"
#include "symmetry.h"

#include <math.h>

/* A channel whose loop is open jumps from its last value to its first. A twin that `symmetrize`
 * made from it has that jump, mirrored, at the time of its phase. This returns the phase, or 0 if
 * the twin was not made that way. */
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

static bool same_or_whole_turns_apart(const Part *a, const Part *b, ChannelKind kind)
{
    if (part_equal(a, b))
        return true;
    const bool are_angles = kind == CHANNEL_ROTATION && !a->molang && !b->molang;
    return are_angles && remainder(a->number - b->number, 360) == 0;
}

static bool ends_as_it_starts(const Value *end, const Value *start, ChannelKind kind)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!same_or_whole_turns_apart(&end->part[axis], &start->part[axis], kind))
            return false;
    return true;
}

/* Gives the end of the loop the value of its start. `closed` counts the channels that needed it,
 * and `changed` those of them that had a key at the end already. */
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
    const double end_time = old ? old->time : draft->clip->length;
    if (!channel_key_for(draft, source, &sampler, 0, &start, error) ||
        !channel_key_for(draft, source, &sampler, end_time, &end, error))
        return false;
    if (ends_as_it_starts(&end.post, &start.post, source->kind))
        return true;
    if (end.curve.kind != CURVE_BY_AXIS)
        key_set_smooth(&end,
                       old ? key_is_smooth(old) : key_is_smooth(&source->keys[source->count - 1]));
    key_set_value(&end, &start.post);
    const bool replaced_a_key = draft_put_key(channel, end);
    if (replaced_a_key)
        (*changed)++;
    (*closed)++;
    return true;
}

/* A twin that must be made again once its source is closed. */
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
        if (!channel->bone)
            continue;
        const Bone *twin =
            clip_find_bone(draft->clip, pairing_partner(pairing, channel->bone_name));
        if (!twin || twin == channel->bone)
            continue;
        const ChannelKind kind = channel->source->kind;
        const double phase = phase_of_stale_twin(draft, channel->source, &twin->channels[kind]);
        if (phase > 0)
            ARRAY_PUSH(*stale, (StaleTwin){channel->bone->name, twin->name, kind, phase});
    }
    pairing_free(pairing);
}

static bool renew_twins(Session *session, const StaleTwins *stale, Error *error)
{
    ClipDraft draft;
    size_t replaced = 0;
    bool valid = true;
    draft_begin(&draft, session, session_clip(session));
    for (size_t i = 0; valid && i < stale->count; i++) {
        const StaleTwin *twin = &stale->items[i];
        valid = symmetry_copy_to_twin(&draft, clip_find_bone(draft.clip, twin->bone), twin->kind,
                                      twin->twin, twin->phase, &replaced, error);
    }
    if (stale->count)
        strings_add(&session->notes, "the symmetrized twins followed");
    return draft_finish(&draft, valid, error);
}

static bool close_channels(ClipDraft *draft, StaleTwins *stale, Error *error)
{
    const bool has_length = draft->clip->length_written && draft->clip->length > 0;
    if (!has_length && !draft_is_still(draft))
        return REFUSE(error,
                      "the clip ends on its last key; first set the loop's length with length");
    find_stale_twins(draft, stale);
    size_t closed = 0;
    size_t changed = 0;
    for (size_t i = 0; i < draft->channels.count; i++)
        if (!close_channel(draft, draft->channels.items[i], &closed, &changed, error))
            return false;
    Strings *notes = draft->notes;
    if (changed > 0)
        strings_printf(notes, "closed %zu channel%s, %zu by changing the key at the end", closed,
                       text_plural(closed), changed);
    else if (closed > 0)
        strings_printf(notes, "closed %zu channel%s", closed, text_plural(closed));
    else
        strings_add(notes, "the loop was closed already");
    return true;
}

bool key_op_close_loop(Session *session, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    StaleTwins stale = {0};
    bool valid = close_channels(&draft, &stale, error);
    valid = draft_finish(&draft, valid, error);
    if (valid)
        valid = renew_twins(session, &stale, error);
    ARRAY_FREE(stale);
    if (!valid)
        return false;
    return clip_op_loop(session, LOOP_ON, error);
}
