#include "effects.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/animation.h"

#include <math.h>
#include <string.h>

typedef struct {
    const JsonNode *node;
    double old_time, time;
} Entry;

typedef ARRAY(Entry) Entries;

static bool is_selected(const Selection *selection, EffectKind kind, double time)
{
    return (selection->whole_clip || selection->effects >> kind & 1) &&
           times_hold(selection->times, time);
}

static Entries list_entries(const Clip *clip, EffectKind kind)
{
    Entries entries = {0};
    JSON_EACH (member, json_get(clip->node, EFFECT_MEMBERS[kind])) {
        double time = 0;
        if (member->name && number_parse(member->name, &time))
            ARRAY_PUSH(entries, (Entry){member, time, time});
    }
    return entries;
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return a->time != b->time                ? (a->time < b->time ? -1 : 1)
           : a->node->start < b->node->start ? -1
                                             : 1;
}

static JsonNew *add_to_list(Arena *arena, JsonNew *list, const JsonNode *entry)
{
    list = list ? list : json_new_container(arena, JSON_NEW_LIST);
    if (entry->kind != JSON_ARRAY)
        json_new_add(list, NULL, json_new_copy(arena, entry));
    else
        JSON_EACH (item, entry)
            json_new_add(list, NULL, json_new_copy(arena, item));
    return list;
}

/* A shift brings a loop's two ends to one time, where the end's effects play first. */
static bool meet_at_seam(const Entry *start, const Entry *end, double length)
{
    return start->time == end->time && start->old_time == 0 && end->old_time == length &&
           start->time > 0 && start->time < length;
}

static bool write_entries(ClipDraft *draft, const char *what, Entries *entries, Error *error)
{
    array_sort(entries->items, entries->count, sizeof(Entry), compare_entries);
    const JsonNode *after = NULL;
    ARRAY_EACH (const Entry, entry, *entries) {
        if (entry->time < 0 && entry->time != entry->old_time)
            return REFUSE(error, "the entry of %s at %s s would move to before 0 s", what,
                          entry->node->name);
        Arena *arena = &draft->json.arena;
        if (entry > entries->items && meet_at_seam(entry - 1, entry, draft->clip->length)) {
            json_edit_remove(&draft->json, entry->node);
            continue;
        }
        const JsonNew *joined =
            entry + 1 < entries->items + entries->count &&
                    meet_at_seam(entry, entry + 1, draft->clip->length)
                ? add_to_list(arena, add_to_list(arena, NULL, entry[1].node), entry->node)
                : NULL;
        if (entry > entries->items && entry[-1].time == entry->time &&
            entry[-1].old_time != entry->old_time)
            return REFUSE(error, "the entries of %s at %s s and %s s would collide", what,
                          entry[-1].node->name, entry->node->name);
        const char *name = entry->time == entry->old_time
                               ? entry->node->name
                               : arena_strdup(arena, number_time_text(entry->time).text);
        if (after && entry->node->start < after->start) {
            json_edit_move(&draft->json, entry->node, after, name,
                           joined ? joined : json_new_copy(arena, entry->node));
        } else {
            if (joined)
                json_edit_replace(&draft->json, entry->node, joined);
            json_edit_rename(&draft->json, entry->node, name);
            after = entry->node;
        }
    }
    return true;
}

/* An entry with no readable time could be in any range, and cannot be moved. */
static void note_odd_times(const ClipDraft *draft, EffectKind kind)
{
    const Selection *selection = &draft->session->selection;
    if (selection->times.kind == TIMES_ONE || !is_selected(selection, kind, selection->times.from))
        return;
    JSON_EACH (member, json_get(draft->clip->node, EFFECT_MEMBERS[kind])) {
        double time = 0;
        if (member->name && !number_parse(member->name, &time))
            strings_printf(draft->notes, "%s: passed over the entry at '%s', which is not a time",
                           EFFECT_MEMBERS[kind], member->name);
    }
}

bool effects_retime(ClipDraft *draft, TimeMap *map, const void *context, size_t *count,
                    Error *error)
{
    bool valid = true;
    for (EffectKind kind = 0; valid && kind < EFFECT_COUNT; kind++) {
        Entries entries = list_entries(draft->clip, kind);
        bool moved = false;
        note_odd_times(draft, kind);
        ARRAY_EACH (Entry, entry, entries) {
            if (is_selected(&draft->session->selection, kind, entry->time)) {
                entry->time = map(context, entry->time);
                moved = moved || entry->time != entry->old_time;
                (*count)++;
            }
        }
        valid = !moved || write_entries(draft, EFFECT_MEMBERS[kind], &entries, error);
        ARRAY_FREE(entries);
    }
    return valid;
}

void effects_name_unfollowed(const ClipDraft *draft)
{
    static const char clock[] = ".anim_time";
    JSON_EACH (member, draft->session->selection.whole_clip ? draft->clip->node : NULL)
        if (member->name && !text_equal(member->name, "bones") &&
            text_is_one_of(member->name, draft->target->clip_members) &&
            (text_equal(member->name, "anim_time_update") ||
             memmem(member->start, (size_t)(member->end - member->start), clock, sizeof clock - 1)))
            strings_printf(draft->notes, "the Molang of %s was left as it is", member->name);
}

/* Deleting a whole clip's keys leaves its effects; they go only when they are selected by name. */
void effects_delete(ClipDraft *draft, size_t *count)
{
    const Selection *selection = &draft->session->selection;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        Entries entries =
            selection->effects >> kind & 1 ? list_entries(draft->clip, kind) : (Entries){0};
        size_t going = 0;
        ARRAY_EACH (const Entry, entry, entries)
            going += is_selected(selection, kind, entry->time) ? 1 : 0;
        const bool all = going > 0 && going == entries.items[0].node->parent->count;
        if (all)
            json_edit_remove_named(&draft->json, draft->clip->node, EFFECT_MEMBERS[kind]);
        ARRAY_EACH (const Entry, entry, entries)
            if (!all && is_selected(selection, kind, entry->time))
                json_edit_remove(&draft->json, entry->node);
        *count += going;
        ARRAY_FREE(entries);
    }
}

const JsonNode *clip_effect_at(const Clip *clip, EffectKind kind, double time)
{
    const JsonNode *found = NULL;
    JSON_EACH (member, json_get(clip->node, EFFECT_MEMBERS[kind])) {
        double own = 0;
        if (member->name && number_parse(member->name, &own) && fabs(own - time) <= KEY_REACH)
            found = member;
    }
    return found;
}

static JsonNew *new_effect(Arena *arena, EffectKind kind, const char *text, const char *locator)
{
    if (kind == EFFECT_TIMELINE)
        return json_new_string(arena, text);
    JsonNew *effect = json_new_container(arena, JSON_NEW_RECORD);
    json_new_add(effect, "effect", json_new_string(arena, text));
    if (locator && *locator)
        json_new_add(effect, "locator", json_new_string(arena, locator));
    return effect;
}

/* Of several effects at one time, the first is changed. Members that are not named stay. */
static void change_effect(JsonEdit *edit, const JsonNode *entry, EffectKind kind, const char *text,
                          const char *locator)
{
    if (entry->kind == JSON_ARRAY && entry->first)
        entry = entry->first;
    if (entry->kind != JSON_OBJECT || kind == EFFECT_TIMELINE) {
        json_edit_replace(edit, entry, new_effect(&edit->arena, kind, text, locator));
        return;
    }
    json_edit_put(edit, entry, "effect", json_new_string(&edit->arena, text));
    if (locator && *locator)
        json_edit_put(edit, entry, "locator", json_new_string(&edit->arena, locator));
    else if (locator)
        json_edit_remove_named(edit, entry, "locator");
}

static void add_effect(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                       JsonNew *value)
{
    const JsonNode *list = json_get(clip->node, EFFECT_MEMBERS[kind]);
    const char *name = arena_strdup(&edit->arena, number_time_text(time).text);
    if (!json_is(list, JSON_OBJECT)) {
        JsonNew *fresh = json_new_container(&edit->arena, JSON_NEW_OBJECT);
        json_new_add(fresh, name, value);
        json_edit_put(edit, clip->node, EFFECT_MEMBERS[kind], fresh);
        return;
    }
    Entries entries = list_entries(clip, kind);
    const JsonNode *after = NULL;
    ARRAY_EACH (const Entry, entry, entries)
        after = entry->time < time ? entry->node : after;
    json_edit_insert(edit, list, after, name, value);
    ARRAY_FREE(entries);
}

bool effect_op_put(Session *session, EffectKind kind, const char *text, const char *locator,
                   bool beside, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    const double time = session->selection.playhead;
    if (!clip)
        return false;
    if (!*text || (locator && kind == EFFECT_TIMELINE))
        return BAD_INPUT(error, *text ? "a timeline entry is one text; put it in double quotes"
                                      : "an effect needs a name");
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    const Molang *script =
        kind == EFFECT_TIMELINE && clip->runtime.target->scripts && effect_text_is_molang(text)
            ? molang_compile(&edit.arena, text, runtime_dialect(clip->runtime))
            : NULL;
    if (script && !script->root) {
        error_set(error, ERROR_INPUT, "the Molang does not parse: %s (at character %zu)",
                  script->fault_text, script->fault_offset + 1);
        json_edit_free(&edit);
        return false;
    }
    if (!text_is_one_of(EFFECT_MEMBERS[kind], clip->runtime.target->clip_members))
        strings_printf(&session->notes, "%s does not play %s", clip->runtime.target->title,
                       EFFECT_MEMBERS[kind]);
    const JsonNode *entry = clip_effect_at(clip, kind, time);
    if (entry && beside) {
        JsonNew *list = add_to_list(&edit.arena, NULL, entry);
        json_new_add(list, NULL, new_effect(&edit.arena, kind, text, locator));
        json_edit_replace(&edit, entry, list);
    } else if (entry) {
        change_effect(&edit, entry, kind, text, locator);
        strings_printf(&session->notes, "changed the entry at %s s; add-effect adds one beside it",
                       entry->name);
    } else {
        add_effect(&edit, clip, kind, time, new_effect(&edit.arena, kind, text, locator));
    }
    selection_clear(&session->selection, (Times){TIMES_ONE, time, time});
    session->selection.effects = 1U << kind;
    return session_apply_to_clip(session, clip, &edit, error);
}
