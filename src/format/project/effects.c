/* A clip's sounds, particles and timeline, which are the keyframes of the animator "effects". Each
 * point of a sound or a particle is one effect. A timeline's one point has a line for each script:
 *
 *     {"channel": "sound", "time": 0.5, "data_points": [{"effect": "step", "locator": "foot"}]}
 *     {"channel": "timeline", "time": 0, "data_points": [{"script": "v.a = 1;\n/say hello"}]}
 *
 * An entry's node is the list of points, or the timeline's string, as in animation JSON. */
#include "parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const char *const CHANNELS[EFFECT_COUNT] = {
    [EFFECT_SOUND] = "sound", [EFFECT_PARTICLE] = "particle", [EFFECT_TIMELINE] = "timeline"};

/* NULL if the keyframe is of another kind, or holds nothing. */
static const JsonNode *content_of(Arena *arena, const JsonNode *keyframe, EffectKind kind)
{
    const char *channel = json_string(arena, json_get(keyframe, "channel"));
    const JsonNode *points = json_get(keyframe, "data_points");
    if (!channel || !text_equal(channel, CHANNELS[kind]) || !json_is(points, JSON_ARRAY) ||
        !json_is(points->first, JSON_OBJECT))
        return NULL;
    if (kind != EFFECT_TIMELINE)
        return points;
    const JsonNode *script = json_get(points->first, "script");
    return json_is(script, JSON_STRING) ? script : NULL;
}

static const JsonNode *keyframe_of(const Effect *entry)
{
    const JsonNode *points =
        entry->node->kind == JSON_ARRAY ? entry->node : entry->node->parent->parent;
    return points->parent;
}

EffectTrack project_read_effects(Clip *clip, EffectKind kind)
{
    const JsonNode *keyframes = project_keyframes(project_clip(clip)->effects);
    EffectTrack track = {0};
    if (!keyframes)
        return track;
    Effect *entries = arena_alloc(&clip->arena, keyframes->count, sizeof *entries);
    JSON_EACH (keyframe, keyframes) {
        Effect entry = {.node = content_of(&clip->arena, keyframe, kind), .time_text = "0"};
        if (!entry.node)
            continue;
        const JsonNode *time = json_get(keyframe, "time");
        if (time)
            entry.time_text = json_new_copy(&clip->arena, time)->text;
        entry.has_time = project_keyframe_time(&clip->arena, keyframe, &entry.time);
        entries[track.count++] = entry;
    }
    track.entries = entries;
    track.has_content = track.count > 0;
    track.node = track.has_content ? keyframes : NULL;
    return track;
}

EffectText project_effect_text(Arena *arena, EffectKind kind, const Effect *entry)
{
    if (kind == EFFECT_TIMELINE) {
        const char *script = json_string(arena, entry->node);
        return (EffectText){arena_strndup(arena, script, strcspn(script, "\n")), NULL};
    }
    const char *locator = json_string(arena, json_get(entry->node->first, "locator"));
    return (EffectText){json_string(arena, json_get(entry->node->first, "effect")),
                        locator && *locator ? locator : NULL};
}

static JsonNew *new_point(Arena *arena, EffectKind kind, EffectText effect)
{
    JsonNew *point = json_new_container(arena, JSON_NEW_OBJECT);
    if (kind == EFFECT_TIMELINE) {
        json_new_add(point, "script", json_new_string(arena, effect.text));
        return point;
    }
    json_new_add(point, "effect", json_new_string(arena, effect.text));
    json_new_add(point, "locator", json_new_string(arena, effect.locator ? effect.locator : ""));
    if (kind == EFFECT_PARTICLE)
        json_new_add(point, "script", json_new_string(arena, ""));
    json_new_add(point, "file", json_new_string(arena, ""));
    return point;
}

JsonNew *project_new_effect_keyframe(Arena *arena, UuidMaker *uuids, EffectKind kind, double time,
                                     JsonNew *points)
{
    const char *uuid =
        uuid_make(uuids, arena_printf(arena, "%s %s", CHANNELS[kind], number_text(time).text));
    JsonNew *keyframe = project_begin_keyframe(arena, CHANNELS[kind], points, uuid, time);
    json_new_add(keyframe, "interpolation", json_new_string(arena, "linear"));
    return keyframe;
}

static JsonNew *new_keyframe(Arena *arena, const Clip *clip, EffectKind kind, double time,
                             EffectText effect)
{
    UuidMaker uuids = uuid_maker_for_clip(arena, clip);
    JsonNew *points = json_new_container(arena, JSON_NEW_LIST);
    json_new_add(points, NULL, new_point(arena, kind, effect));
    JsonNew *keyframe = project_new_effect_keyframe(arena, &uuids, kind, time, points);
    uuid_maker_free(&uuids);
    return keyframe;
}

void project_add_effect(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                        EffectText effect)
{
    Arena *arena = &edit->arena;
    JsonNew *keyframes = json_new_container(arena, JSON_NEW_LIST);
    json_new_add(keyframes, NULL, new_keyframe(arena, clip, kind, time, effect));
    if (project_clip(clip)->effects) {
        project_add_keyframes(edit, project_clip(clip)->effects, keyframes);
        return;
    }
    JsonNew *animators = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(animators, "effects", project_new_animator(arena, "Effects", "effect", keyframes));
    project_add_animators(edit, clip, animators);
}

/* Replaces a timeline's string by the lines of two. */
static void join_scripts(JsonEdit *edit, const JsonNode *node, const char *first,
                         const char *second)
{
    const char *between = !*first || text_ends_with(first, "\n") ? "" : "\n";
    json_edit_replace(edit, node,
                      json_new_string(&edit->arena, arena_printf(&edit->arena, "%s%s%s", first,
                                                                 between, second)));
}

void project_extend_effect(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect)
{
    if (kind == EFFECT_TIMELINE)
        join_scripts(edit, entry->node, json_string(&edit->arena, entry->node), effect.text);
    else
        json_edit_insert(edit, entry->node, json_last(entry->node), NULL,
                         new_point(&edit->arena, kind, effect));
}

void project_change_effect(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect)
{
    Arena *arena = &edit->arena;
    if (kind == EFFECT_TIMELINE) {
        const char *script = json_string(arena, entry->node);
        const char *later_lines = script + strcspn(script, "\n");
        json_edit_replace(
            edit, entry->node,
            json_new_string(arena, arena_printf(arena, "%s%s", effect.text, later_lines)));
        return;
    }
    json_edit_put(edit, entry->node->first, "effect", json_new_string(arena, effect.text));
    if (effect.locator)
        json_edit_put(edit, entry->node->first, "locator", json_new_string(arena, effect.locator));
}

static void join_entries(JsonEdit *edit, const Effect *joined, const Effect *entry)
{
    Arena *arena = &edit->arena;
    if (entry->node->kind == JSON_STRING)
        join_scripts(edit, entry->node, json_string(arena, joined->node),
                     json_string(arena, entry->node));
    JSON_EACH (point, joined->node)
        json_edit_insert(edit, entry->node, NULL, NULL, json_new_copy(arena, point));
    json_edit_remove(edit, keyframe_of(joined));
}

void project_move_effects(JsonEdit *edit, const EffectMove *moves, size_t count)
{
    for (const EffectMove *move = moves; move < moves + count; move++) {
        if (move->time != move->entry->time)
            json_edit_put(edit, keyframe_of(move->entry), "time",
                          project_new_number(&edit->arena, move->time));
        if (move->joined)
            join_entries(edit, move->joined, move->entry);
    }
}

void project_remove_effects(JsonEdit *edit, const Clip *clip, EffectKind kind,
                            const Effect *const *entries, size_t count)
{
    if (count == clip->effects[kind].node->count) {
        project_empty_animator(edit, clip, project_clip(clip)->effects);
        return;
    }
    for (size_t i = 0; i < count; i++)
        json_edit_remove(edit, keyframe_of(entries[i]));
}
