/* Keeps the two sides of one clip alike: once (`symmetrize`), after every change (`symmetry`), and
 * when a loop is closed. A twin's channel is its source's, mirrored and delayed by a phase, which
 * is a share of the loop from 0 to 1. */
#include "keybone/edit/operations.h"

#include "cycle.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "mirror.h"
#include "parts.h"
#include "still.h"

#include <math.h>

static const Times ALL_TIMES = {TIMES_ALL, 0, 0};

/* Phases of 0 and 1 both leave the keys at their times. */
static bool shifts_keys(double phase)
{
    return phase > 0 && phase < 1;
}

/* A channel that is one expression can be delayed only through query.anim_time, and only by a share
 * of a length. A walk that follows the distance moved has neither. */
static void warn_if_not_delayed(ClipDraft *draft, const Bone *bone, ChannelKind kind,
                                const char *twin)
{
    const Channel *source = &bone->channels[kind];
    if (source->count != 1 || !key_has_molang(&source->keys[0]))
        return;
    const bool reads_clock = channel_molang_uses(source) & MOLANG_USES_CLOCK;
    if (!reads_clock || draft->clip->length == 0)
        strings_printf(draft->notes,
                       "the phase cannot delay the Molang of %s %s, so %s moves at the same time",
                       bone->name, channel_name(kind), twin);
}

/* "-2.5 - this" puts a bone at x = -2.5, and its mirror puts the twin at 2.5. That is wrong for a
 * pair that is not centred on x = 0, such as the vanilla wolf's legs. */
static void warn_if_off_centre(ClipDraft *draft, const Bone *bone, const char *twin)
{
    const Clip *clip = draft->clip;
    if (!(channel_molang_uses(&bone->channels[CHANNEL_POSITION]) & MOLANG_USES_THIS))
        return;
    const BoneValues own = document_rest_values(draft->document, clip, bone->name);
    const BoneValues other = document_rest_values(draft->document, clip, twin);
    const double error =
        fabs(own.channel[CHANNEL_POSITION].axis[0] + other.channel[CHANNEL_POSITION].axis[0]);
    if (error > 0.001)
        strings_printf(
            draft->notes,
            "%s position reads 'this', and the pair is off centre, so %s may be %s pixels off",
            bone->name, twin, number_fixed(error, 3).text);
}

/* Replaces the twin's channel with the mirror of the bone's, and adds the number of its old keys to
 * `replaced`. If `bone` is NULL or has no such channel, the twin loses its own. */
static bool copy_to_twin(ClipDraft *draft, const Bone *bone, ChannelKind kind, const char *twin,
                         double phase, size_t *replaced, Error *error)
{
    ChannelDraft *channel = draft_channel(draft, twin, kind, ALL_TIMES);
    *replaced += channel->keys.count;
    if (!bone || channel_is_empty(&bone->channels[kind])) {
        channel->dropped = !channel_is_empty(channel->source);
        channel->keys.count = 0;
        return true;
    }
    channel->dropped = false;
    const double seconds = phase < 1 ? number_round(phase * draft->clip->length, 8) : 0;
    if (shifts_keys(phase) && seconds == 0 && bone->channels[kind].count > 1)
        return REFUSE(error,
                      "the clip has no length for a phase to be part of; set one with length");
    if (shifts_keys(phase))
        warn_if_not_delayed(draft, bone, kind, twin);
    if (kind == CHANNEL_POSITION)
        warn_if_off_centre(draft, bone, twin);
    return cycle_copy_shifted(draft, channel, &bone->channels[kind], seconds, true, error);
}

typedef struct {
    Strings twins;    /* the bones that were keyed */
    Strings unpaired; /* the selected bones that have keys but no twin */
    Strings warnings;
    size_t replaced;  /* how many keys the twins had */
    NameIndex listed; /* the names in `twins` and `unpaired` */
} Symmetrized;

static void list_once(Symmetrized *result, Strings *list, const char *name)
{
    if (names_get(&result->listed, name) != NOT_FOUND)
        return;
    strings_add(list, name);
    names_put(&result->listed, list->items[list->count - 1], 0);
}

static NameIndex index_selected_bones(const Selection *selection)
{
    NameIndex bones = {.folded = true};
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        names_put(&bones, channel->bone, 0);
    return bones;
}

static bool copy_selection(ClipDraft *draft, Pairing *pairing, const Selection *selection,
                           const NameIndex *selected_bones, double phase, Symmetrized *result,
                           Error *error)
{
    ARRAY_EACH (const SelectedChannel, selected, selection->channels) {
        const char *twin = pairing_partner(pairing, selected->bone);
        const bool has_twin = twin != selected->bone;
        if (has_twin && names_get(selected_bones, twin) != NOT_FOUND)
            return REFUSE(error, "both %s and %s are selected; select only the side to copy from",
                          selected->bone, twin);
        const Bone *bone = clip_find_bone(draft->clip, selected->bone);
        if (!bone)
            continue;
        if (!has_twin) {
            list_once(result, &result->unpaired, selected->bone);
            continue;
        }
        if (!copy_to_twin(draft, bone, selected->kind, twin, phase, &result->replaced, error))
            return false;
        list_once(result, &result->twins, twin);
        pairing_warn_of_parents(pairing, selected->bone, &result->warnings);
    }
    if (result->twins.count > 0)
        return true;
    if (result->unpaired.count > 0)
        return FOUND_NOTHING(
            error, "no selected bone has both keys and a twin; give one with: pair %s BONE",
            result->unpaired.items[0]);
    return FOUND_NOTHING(error, "no selected bone has both keys and a twin");
}

static void report_symmetrized(const ClipDraft *draft, double phase, const Symmetrized *result)
{
    enum { MOST_NAMED = 8 };
    Strings *notes = draft->notes;
    const bool length_is_assumed = !draft->clip->length_written && draft->clip->length > 0;
    if (shifts_keys(phase) && length_is_assumed)
        strings_printf(
            notes, "the loop was taken to end at %s s; if it is longer, undo and set its length",
            number_text(draft->clip->length).text);
    Buffer list = {0};
    strings_join(&result->twins, MOST_NAMED, &list);
    if (result->replaced > 0)
        strings_printf(notes, "keyed %s, in place of %zu key%s", list.data, result->replaced,
                       text_plural(result->replaced));
    else
        strings_printf(notes, "keyed %s", list.data);
    buffer_free(&list);
    for (size_t i = 0; i < result->warnings.count; i++)
        strings_add(notes, result->warnings.items[i]);
}

static bool symmetrize(ClipDraft *draft, const Selection *selection, double phase, Error *error)
{
    Pairing *pairing = mirror_pairing(draft->session, draft->clip);
    Symmetrized result = {0};
    NameIndex bones = index_selected_bones(selection);
    const bool valid = copy_selection(draft, pairing, selection, &bones, phase, &result, error);
    if (valid)
        report_symmetrized(draft, phase, &result);
    names_free(&bones);
    names_free(&result.listed);
    strings_free(&result.twins);
    strings_free(&result.unpaired);
    strings_free(&result.warnings);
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

/* NULL if the clip has no such bone or channel. */
static const JsonNode *channel_node(const Clip *clip, const char *name, ChannelKind kind)
{
    const Bone *bone = clip_find_bone(clip, name);
    return bone ? bone->channels[kind].node : NULL;
}

static bool has_changed(const Clip *before, const Clip *after, const char *name, ChannelKind kind)
{
    return !json_same_meaning(channel_node(before, name, kind), channel_node(after, name, kind));
}

/* The left side follows the right by the phase, so the right follows the left by the rest of the
 * loop. */
static double phase_from(const Session *session, const char *bone)
{
    if (bone_name_side(bone) == SIDE_LEFT && session->symmetry_phase > 0)
        return 1 - session->symmetry_phase;
    return session->symmetry_phase;
}

/* Copies each channel of the bone that has changed, unless the same edit changed the twin's too. */
static bool update_twin(ClipDraft *draft, Pairing *pairing, const Clip *before, const char *name,
                        Error *error)
{
    const Clip *clip = draft->clip;
    const char *twin = pairing_partner(pairing, name);
    if (twin == name)
        return true;
    size_t replaced = 0;
    for (ChannelKind kind = 0; kind < channel_kinds_of(draft->target); kind++) {
        if (!has_changed(before, clip, name, kind) || has_changed(before, clip, twin, kind))
            continue;
        if (!copy_to_twin(draft, clip_find_bone(clip, name), kind, twin,
                          phase_from(draft->session, name), &replaced, error))
            return false;
        pairing_warn_of_parents(pairing, name, draft->notes);
    }
    return true;
}

bool mirror_op_keep_in_step(Session *session, const Clip *before, Error *error)
{
    /* Reading the changed clip costs as much memory again, and a script may never need it. */
    if (!before)
        return true;
    const Clip *clip = session_clip(session);
    const bool same_clip = clip && text_equal(before->name, clip->name);
    if (!same_clip || clip->node->kind != JSON_OBJECT)
        return true;
    Pairing *pairing = mirror_pairing(session, clip);
    ClipDraft draft;
    bool valid = true;
    draft_begin(&draft, session, clip);
    for (size_t i = 0; valid && i < clip->bone_count; i++)
        valid = update_twin(&draft, pairing, before, clip->bones[i].name, error);
    for (size_t i = 0; valid && i < before->bone_count; i++) {
        const bool was_removed = !clip_find_bone(clip, before->bones[i].name);
        if (was_removed)
            valid = update_twin(&draft, pairing, before, before->bones[i].name, error);
    }
    if (!valid)
        error_prefix(error, "the other side cannot follow: ");
    pairing_free(pairing);
    return draft_finish(&draft, valid, error);
}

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
        valid = copy_to_twin(&draft, clip_find_bone(draft.clip, twin->bone), twin->kind, twin->twin,
                             twin->phase, &replaced, error);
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
