/* A clip's sounds, particles and timeline. Each kind is an object of entries by time, and an entry
 * is one effect or a list of them:
 *
 *     "sound_effects": {"0.5": {"effect": "step", "locator": "foot"}}
 *     "timeline": {"0.0": ["v.a = 1;", "/say hello"]}
 */
#include "operations.h"

#include "keybone/base/number.h"

const char *const EFFECT_MEMBERS[] = {"sound_effects", "particle_effects", "timeline", NULL};

EffectTrack animation_read_effects(Clip *clip, EffectKind kind)
{
    const JsonNode *node = json_get(clip->node, EFFECT_MEMBERS[kind]);
    EffectTrack track = {.node = node, .has_content = json_first(node) != NULL};
    if (!json_is(node, JSON_OBJECT))
        return track;
    Effect *entries = arena_alloc(&clip->arena, node->count, sizeof *entries);
    JSON_EACH (member, node) {
        Effect entry = {.node = member, .time_text = member->name};
        entry.has_time = number_parse(member->name, &entry.time);
        entries[track.count++] = entry;
    }
    track.entries = entries;
    return track;
}

EffectText animation_effect_text(Arena *arena, EffectKind kind, const Effect *entry)
{
    const JsonNode *first = entry->node->kind == JSON_ARRAY ? entry->node->first : entry->node;
    const JsonNode *text = kind == EFFECT_TIMELINE ? first : json_get(first, "effect");
    return (EffectText){json_string(arena, text), json_string(arena, json_get(first, "locator"))};
}

static bool has_locator(EffectText effect)
{
    return effect.locator && *effect.locator;
}

static JsonNew *new_effect(Arena *arena, EffectKind kind, EffectText effect)
{
    if (kind == EFFECT_TIMELINE)
        return json_new_string(arena, effect.text);
    JsonNew *record = json_new_container(arena, JSON_NEW_RECORD);
    json_new_add(record, "effect", json_new_string(arena, effect.text));
    if (has_locator(effect))
        json_new_add(record, "locator", json_new_string(arena, effect.locator));
    return record;
}

/* Adds copies of all the entry's effects to a list. */
static void copy_effects(Arena *arena, const Effect *entry, JsonNew *list)
{
    if (entry->node->kind != JSON_ARRAY) {
        json_new_add(list, NULL, json_new_copy(arena, entry->node));
        return;
    }
    JSON_EACH (item, entry->node)
        json_new_add(list, NULL, json_new_copy(arena, item));
}

/* The last entry in the text that is earlier than the time, or NULL. */
static const JsonNode *last_entry_before(const EffectTrack *track, double time)
{
    for (size_t i = track->count; i-- > 0;)
        if (track->entries[i].has_time && track->entries[i].time < time)
            return track->entries[i].node;
    return NULL;
}

void animation_add_effect(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                          EffectText effect)
{
    const EffectTrack *track = &clip->effects[kind];
    const char *name = animation_time_name(&edit->arena, time);
    JsonNew *value = new_effect(&edit->arena, kind, effect);
    if (json_is(track->node, JSON_OBJECT)) {
        json_edit_insert(edit, track->node, last_entry_before(track, time), name, value);
        return;
    }
    JsonNew *entries = json_new_container(&edit->arena, JSON_NEW_OBJECT);
    json_new_add(entries, name, value);
    json_edit_put(edit, clip->node, EFFECT_MEMBERS[kind], entries);
}

void animation_extend_effect(JsonEdit *edit, EffectKind kind, const Effect *entry,
                             EffectText effect)
{
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    copy_effects(&edit->arena, entry, list);
    json_new_add(list, NULL, new_effect(&edit->arena, kind, effect));
    json_edit_replace(edit, entry->node, list);
}

void animation_change_effect(JsonEdit *edit, EffectKind kind, const Effect *entry,
                             EffectText effect)
{
    const JsonNode *node = entry->node;
    if (node->kind == JSON_ARRAY && node->first)
        node = node->first;
    if (node->kind != JSON_OBJECT || kind == EFFECT_TIMELINE) {
        json_edit_replace(edit, node, new_effect(&edit->arena, kind, effect));
        return;
    }
    json_edit_put(edit, node, "effect", json_new_string(&edit->arena, effect.text));
    if (has_locator(effect))
        json_edit_put(edit, node, "locator", json_new_string(&edit->arena, effect.locator));
    else if (effect.locator)
        json_edit_remove_named(edit, node, "locator");
}

/* The value that an entry has after its move. */
static JsonNew *moved_value(Arena *arena, const EffectMove *move)
{
    if (!move->joined)
        return json_new_copy(arena, move->entry->node);
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    copy_effects(arena, move->joined, list);
    copy_effects(arena, move->entry, list);
    return list;
}

/* An entry keeps its place in the text unless that is before the previous one that kept its own. */
void animation_move_effects(JsonEdit *edit, const EffectMove *moves, size_t count)
{
    const JsonNode *after = NULL;
    for (const EffectMove *move = moves; move < moves + count; move++) {
        const JsonNode *node = move->entry->node;
        const char *name = node->name;
        if (move->time != move->entry->time)
            name = animation_time_name(&edit->arena, move->time);
        if (after && node->start < after->start) {
            json_edit_move(edit, node, after, name, moved_value(&edit->arena, move));
        } else {
            if (move->joined)
                json_edit_replace(edit, node, moved_value(&edit->arena, move));
            json_edit_rename(edit, node, name);
            after = node;
        }
        if (move->joined)
            json_edit_remove(edit, move->joined->node);
    }
}

/* The member of that kind goes with its last entry. */
void animation_remove_effects(JsonEdit *edit, const Clip *clip, EffectKind kind,
                              const Effect *const *entries, size_t count)
{
    if (count == clip->effects[kind].count) {
        json_edit_remove_named(edit, clip->node, EFFECT_MEMBERS[kind]);
        return;
    }
    for (size_t i = 0; i < count; i++)
        json_edit_remove(edit, entries[i]->node);
}
