/* Spells an animation file's clip as a project has it. This is the reverse of keyless.c. */
#include "keybone/format/project_import.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"

/* The Molang members hold strings, even for a number. */
static JsonNew *new_molang_member(Arena *arena, const Clip *source, ClipProperty property)
{
    double number = 0;
    if (json_number(source->properties[property], &number))
        return json_new_string(arena, project_new_number(arena, number)->text);
    return json_new_string(arena, source->format->property_text(arena, source, property));
}

JsonNew *project_clip_like(Arena *arena, const Clip *source)
{
    const bool overrides = json_is(source->properties[PROPERTY_OVERRIDE], JSON_TRUE);
    JsonNew *clip = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(clip, "uuid", json_new_string(arena, ""));
    json_new_add(clip, "name", json_new_string(arena, ""));
    json_new_add(clip, "loop", json_new_string(arena, PROJECT_LOOP_WORDS[source->loop]));
    json_new_add(clip, "override", json_new_text(arena, overrides ? "true" : "false"));
    json_new_add(clip, "length", project_new_number(arena, source->length));
    json_new_add(clip, "snapping", json_new_text(arena, "24"));
    json_new_add(clip, "selected", json_new_text(arena, "false"));
    for (ClipProperty property = 0; property <= PROPERTY_LOOP_DELAY; property++)
        json_new_add(clip, CLIP_PROPERTIES[property], new_molang_member(arena, source, property));
    return clip;
}

/* An entry is one effect or a list of them. */
static const JsonNode *first_effect(const Effect *entry)
{
    return entry->node->kind == JSON_ARRAY ? entry->node->first : entry->node;
}

static const JsonNode *next_effect(const Effect *entry, const JsonNode *effect)
{
    return effect == entry->node ? NULL : effect->next;
}

/* A timeline's one point has a line for each script. */
static JsonNew *new_timeline_point(Arena *arena, const Effect *entry)
{
    Buffer lines = {0};
    for (const JsonNode *item = first_effect(entry); item; item = next_effect(entry, item))
        if (item->kind == JSON_STRING)
            buffer_add_listed(&lines, "\n", project_on_one_line(arena, json_string(arena, item)));
    JsonNew *point = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(point, "script", json_new_string(arena, buffer_move_to_arena(&lines, arena)));
    return point;
}

static JsonNew *new_field(Arena *arena, const JsonNode *effect, const char *member)
{
    const char *text = json_string(arena, json_get(effect, member));
    return json_new_string(arena, text ? text : "");
}

static JsonNew *new_effect_point(Arena *arena, EffectKind kind, const JsonNode *effect)
{
    JsonNew *point = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(point, "effect", new_field(arena, effect, "effect"));
    json_new_add(point, "locator", new_field(arena, effect, "locator"));
    if (kind == EFFECT_PARTICLE) {
        if (json_is(json_get(effect, "bind_to_actor"), JSON_FALSE))
            json_new_add(point, "bind_to_actor", json_new_text(arena, "false"));
        json_new_add(point, "script", new_field(arena, effect, "pre_effect_script"));
    }
    json_new_add(point, "file", json_new_string(arena, ""));
    return point;
}

static JsonNew *new_points(Arena *arena, EffectKind kind, const Effect *entry)
{
    JsonNew *points = json_new_container(arena, JSON_NEW_LIST);
    if (kind == EFFECT_TIMELINE) {
        json_new_add(points, NULL, new_timeline_point(arena, entry));
        return points;
    }
    for (const JsonNode *item = first_effect(entry); item; item = next_effect(entry, item))
        json_new_add(points, NULL, new_effect_point(arena, kind, item));
    return points;
}

static JsonNew *new_effect_keyframes(Arena *arena, UuidMaker *uuids, const Clip *source)
{
    JsonNew *keyframes = json_new_container(arena, JSON_NEW_LIST);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        for (size_t i = 0; i < source->effects[kind].count; i++) {
            const Effect *entry = &source->effects[kind].entries[i];
            if (entry->has_time && first_effect(entry))
                json_new_add(keyframes, NULL,
                             project_new_effect_keyframe(arena, uuids, kind, entry->time,
                                                         new_points(arena, kind, entry)));
        }
    }
    return keyframes;
}

/* A bone that has only this setting has no animator yet, and gets one in `animators`. */
static void keep_upright(JsonEdit *edit, const Clip *clip, const char *name, UuidMaker *uuids,
                         JsonNew *animators)
{
    Arena *arena = &edit->arena;
    const Bone *bone = clip_find_bone(clip, name);
    if (bone) {
        json_edit_put(edit, bone->node, "rotation_global", json_new_text(arena, "true"));
        return;
    }
    const AnimatorIdentity identity = project_identity_of(clip, name, uuids);
    JsonNew *animator = project_new_animator(arena, identity.name, "bone",
                                             json_new_container(arena, JSON_NEW_LIST));
    json_new_add(animator, "rotation_global", json_new_text(arena, "true"));
    json_new_add(animators, identity.member, animator);
}

void project_take_members(JsonEdit *edit, const Clip *clip, const Clip *source)
{
    Arena *arena = &edit->arena;
    UuidMaker uuids = uuid_maker_for_clip(arena, clip);
    JsonNew *animators = json_new_container(arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < source->bone_count; i++)
        if (source->bones[i].relative_to_entity)
            keep_upright(edit, clip, source->bones[i].name, &uuids, animators);
    JsonNew *keyframes = new_effect_keyframes(arena, &uuids, source);
    if (keyframes->first)
        json_new_add(animators, "effects",
                     project_new_animator(arena, "Effects", "effect", keyframes));
    project_add_animators(edit, clip, animators);
    /* A key past the end has made the clip longer, which would change where a loop wraps. */
    if (clip->length != source->length)
        project_set_length(edit, clip, LENGTH_SET, source->length);
    uuid_maker_free(&uuids);
}

/* Two projects may give one uuid to different groups, so the bones' names in the source decide. */
void project_link_to_groups(JsonEdit *edit, const Clip *copy, const Clip *source)
{
    const ProjectClip *data = project_clip(copy);
    UuidMaker uuids = uuid_maker_for_clip(&edit->arena, copy);
    for (size_t i = 0; i < data->animator_count; i++) {
        const char *bone = project_clip(source)->animators[i].bone;
        project_set_identity(edit, data->animators[i].node,
                             project_identity_of(copy, bone, &uuids));
    }
    uuid_maker_free(&uuids);
}
