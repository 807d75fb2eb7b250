/* Keeps the two sides of one clip alike: once (`symmetrize`), or after every change (`symmetry`).
 * A twin's channel is its source's, mirrored and delayed by a phase, which
 * is a share of the loop from 0 to 1. */
#include "keybone/edit/operations.h"

#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "mirror.h"
#include "shift.h"
#include "symmetry.h"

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

bool symmetry_copy_to_twin(ClipDraft *draft, const Bone *bone, ChannelKind kind, const char *twin,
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
    return shift_copy_channel(draft, channel, &bone->channels[kind], seconds, true, error);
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
        if (!symmetry_copy_to_twin(draft, bone, selected->kind, twin, phase, &result->replaced,
                                   error))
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
        if (!symmetry_copy_to_twin(draft, clip_find_bone(clip, name), kind, twin,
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
