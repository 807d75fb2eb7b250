/* Adds, changes, moves and deletes a clip's sounds, particles and timeline entries. This file
 * decides which entries are meant and whether the change is allowed; the format writes it. */
#include "effects.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/effect_names.h"

#include <math.h>

typedef ARRAY(EffectMove) EffectMoveList;

static bool is_named(const Selection *selection, EffectKind kind)
{
    return (selection->effects & (1U << kind)) != 0;
}

static bool is_selected(const Selection *selection, EffectKind kind, double time)
{
    const bool kind_is_selected = selection->whole_clip || is_named(selection, kind);
    return kind_is_selected && times_hold(selection->times, time);
}

const char *clip_effect_name(const Clip *clip, EffectKind kind)
{
    return clip->format->effect_names[kind];
}

/* By new time, and then by place in the file. */
static int compare_moves(const void *first, const void *second)
{
    const EffectMove *a = first;
    const EffectMove *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->entry < b->entry ? -1 : 1;
}

/* A shift brings a loop's two ends to one time, where the end's effects play first. */
static bool meet_at_seam(const EffectMove *start, const EffectMove *end, double length)
{
    const bool were_the_ends = start->entry->time == 0 && end->entry->time == length;
    const bool is_inside = start->time > 0 && start->time < length;
    return were_the_ends && is_inside && start->time == end->time;
}

/* Entries that were at one time already, under two spellings of it, may stay together. */
static bool collide(const EffectMove *earlier, const EffectMove *later, double length)
{
    const bool come_together =
        earlier->time == later->time && earlier->entry->time != later->entry->time;
    return come_together && !meet_at_seam(earlier, later, length);
}

/* The moves are in their new order. */
static bool check_moves(const Clip *clip, EffectKind kind, const EffectMoveList *moves,
                        Error *error)
{
    const char *what = clip_effect_name(clip, kind);
    for (size_t i = 0; i < moves->count; i++) {
        const EffectMove *move = &moves->items[i];
        if (move->time < 0 && move->time != move->entry->time)
            return REFUSE(error, "the entry of %s at %s s would move to before 0 s", what,
                          move->entry->time_text);
        if (i > 0 && collide(move - 1, move, clip->length))
            return REFUSE(error, "the entries of %s at %s s and %s s would collide", what,
                          move[-1].entry->time_text, move->entry->time_text);
    }
    return true;
}

/* Makes one move of the two that meet at the seam. */
static void join_at_seam(EffectMoveList *moves, double length)
{
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++) {
        EffectMove move = moves->items[i];
        if (i + 1 < moves->count && meet_at_seam(&move, &moves->items[i + 1], length)) {
            move.joined = moves->items[i + 1].entry;
            i++;
        }
        moves->items[kept++] = move;
    }
    moves->count = kept;
}

static bool write_moves(ClipDraft *draft, EffectKind kind, EffectMoveList *moves, Error *error)
{
    const Clip *clip = draft->clip;
    array_sort(moves->items, moves->count, sizeof(EffectMove), compare_moves);
    if (!check_moves(clip, kind, moves, error))
        return false;
    join_at_seam(moves, clip->length);
    clip->format->move_effects(&draft->json, moves->items, moves->count);
    return true;
}

/* An entry with no readable time could be in any range, and cannot be moved. */
static void note_odd_times(const ClipDraft *draft, EffectKind kind)
{
    const Selection *selection = &draft->session->selection;
    const EffectTrack *track = &draft->clip->effects[kind];
    if (selection->times.kind == TIMES_ONE || !is_selected(selection, kind, selection->times.from))
        return;
    for (size_t i = 0; i < track->count; i++)
        if (!track->entries[i].has_time)
            strings_printf(draft->notes, "%s: passed over the entry at '%s', which is not a time",
                           clip_effect_name(draft->clip, kind), track->entries[i].time_text);
}

static bool retime_track(ClipDraft *draft, EffectKind kind, TimeMap *map, const void *context,
                         size_t *count, Error *error)
{
    const EffectTrack *track = &draft->clip->effects[kind];
    EffectMoveList moves = {0};
    bool any_moves = false;
    note_odd_times(draft, kind);
    for (size_t i = 0; i < track->count; i++) {
        const Effect *entry = &track->entries[i];
        if (!entry->has_time)
            continue;
        EffectMove move = {.entry = entry, .time = entry->time};
        if (is_selected(&draft->session->selection, kind, entry->time)) {
            move.time = map(context, entry->time);
            (*count)++;
        }
        if (move.time != entry->time)
            any_moves = true;
        ARRAY_PUSH(moves, move);
    }
    bool valid = true;
    if (any_moves)
        valid = write_moves(draft, kind, &moves, error);
    ARRAY_FREE(moves);
    return valid;
}

/* Markers belong to no bone, so they move only with the whole clip. */
static void retime_markers(ClipDraft *draft, TimeMap *map, const void *context)
{
    const Selection *selection = &draft->session->selection;
    const Clip *clip = draft->clip;
    for (size_t i = 0; selection->whole_clip && i < clip->marker_count; i++) {
        const Marker *marker = &clip->markers[i];
        const double time = fmax(map(context, marker->time), 0);
        if (times_hold(selection->times, marker->time) && time != marker->time)
            clip->format->move_marker(&draft->json, marker, time);
    }
}

bool effects_retime(ClipDraft *draft, TimeMap *map, const void *context, size_t *count,
                    Error *error)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (!retime_track(draft, kind, map, context, count, error))
            return false;
    retime_markers(draft, map, context);
    return true;
}

void effects_name_unfollowed(const ClipDraft *draft)
{
    if (!draft->session->selection.whole_clip)
        return;
    Strings names = {0};
    draft->clip->format->list_clocked_members(draft->clip, &names);
    for (size_t i = 0; i < names.count; i++)
        strings_printf(draft->notes, "the Molang of %s was left as it is", names.items[i]);
    strings_free(&names);
}

/* Returns how many entries go. */
static size_t delete_from_track(ClipDraft *draft, EffectKind kind)
{
    const Clip *clip = draft->clip;
    const EffectTrack *track = &clip->effects[kind];
    const Effect **going = arena_alloc(&draft->json.arena, track->count, sizeof(const Effect *));
    size_t count = 0;
    for (size_t i = 0; i < track->count; i++) {
        const Effect *entry = &track->entries[i];
        if (entry->has_time && times_hold(draft->session->selection.times, entry->time))
            going[count++] = entry;
    }
    if (count > 0)
        clip->format->remove_effects(&draft->json, clip, kind, going, count);
    return count;
}

/* Deleting a whole clip's keys leaves its effects; they go only when they are selected by name. */
void effects_delete(ClipDraft *draft, size_t *count)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (is_named(&draft->session->selection, kind))
            *count += delete_from_track(draft, kind);
}

const Effect *clip_effect_at(const Clip *clip, EffectKind kind, double time)
{
    const EffectTrack *track = &clip->effects[kind];
    for (size_t i = track->count; i-- > 0;) {
        const Effect *entry = &track->entries[i];
        if (entry->has_time && fabs(entry->time - time) <= KEY_REACH)
            return entry;
    }
    return NULL;
}

static bool check_script(const Clip *clip, const char *text, Error *error)
{
    Arena arena = {0};
    const Molang *script = molang_compile(&arena, text, runtime_dialect(clip->runtime));
    const bool parses = script->root != NULL;
    if (!parses)
        error_set(error, ERROR_INPUT, "the Molang does not parse: %s (at character %zu)",
                  script->fault_text, script->fault_offset + 1);
    arena_free(&arena);
    return parses;
}

static bool check_effect(const Clip *clip, EffectKind kind, EffectText effect, Error *error)
{
    if (!*effect.text)
        return BAD_INPUT(error, "an effect needs a name");
    if (kind != EFFECT_TIMELINE)
        return true;
    if (effect.locator)
        return BAD_INPUT(error, "a timeline entry is one text; put it in double quotes");
    if (clip->runtime.target->scripts && effect_text_is_molang(effect.text))
        return check_script(clip, effect.text, error);
    return true;
}

bool effect_op_put(Session *session, EffectKind kind, const char *text, const char *locator,
                   bool beside, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    const EffectText effect = {text, locator};
    if (!clip || !check_effect(clip, kind, effect, error))
        return false;
    const Target *target = clip->runtime.target;
    const char *what = clip_effect_name(clip, kind);
    if (!text_is_one_of(what, target->clip_members))
        strings_printf(&session->notes, "%s does not play %s", target->title, what);

    const double time = session->selection.playhead;
    const Effect *entry = clip_effect_at(clip, kind, time);
    const Fault list_fault = kind == EFFECT_TIMELINE ? FAULT_TIMELINE_LIST : FAULT_EFFECT_LIST;
    const FaultCost list = target_fault(target, list_fault);
    if (entry && beside && (cost_is_loss(list.cost) || cost_is_loss(list.newer_cost)))
        return REFUSE(error, "%s cannot load a list of %s at one time; add this one a moment later",
                      list.who, kind == EFFECT_TIMELINE ? "scripts" : "effects");
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    if (!entry) {
        clip->format->add_effect(&edit, clip, kind, time, effect);
    } else if (beside) {
        clip->format->extend_effect(&edit, kind, entry, effect);
    } else {
        clip->format->change_effect(&edit, kind, entry, effect);
        strings_printf(&session->notes, "changed the entry at %s s; add-effect adds one beside it",
                       entry->time_text);
    }
    selection_clear(&session->selection, (Times){TIMES_ONE, time, time});
    session->selection.effects = 1U << kind;
    return session_apply_to_clip(session, clip, &edit, error);
}

bool effect_op_rename(Session *session, const char *from, const char *to, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    if (!*to)
        return BAD_INPUT(error, "an effect needs a name");
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    if (clip_rename_effect(&edit, clip, from, to))
        return session_apply_to_clip(session, clip, &edit, error);
    json_edit_free(&edit);
    return FOUND_NOTHING(error, "'%s' has no effect '%s'", clip->name, from);
}
