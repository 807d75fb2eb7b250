/* Spells all of a project's clip but its keys as animation JSON. An export adds the keys, and a
 * diff compares the rest, whichever format the other side has. */
#include "parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* Blockbench's fields keep the line ends that were typed into them. */
static char *on_one_line(Arena *arena, const char *text, size_t length)
{
    while (length > 0 && is_space(text[length - 1]))
        length--;
    while (length > 0 && is_space(*text)) {
        text++;
        length--;
    }
    char *line = arena_strndup(arena, text, length);
    for (char *at = line; *at; at++)
        if (is_space(*at))
            *at = ' ';
    return line;
}

const char *project_on_one_line(Arena *arena, const char *text)
{
    return on_one_line(arena, text, strlen(text));
}

/* Returns "" if the member is no string. */
static const char *field_of(Arena *arena, const JsonNode *point, const char *name)
{
    const char *text = json_string(arena, json_get(point, name));
    return text ? project_on_one_line(arena, text) : "";
}

/* A statement has to end in a semicolon, but a command or an event must not get one. */
static JsonNew *new_script(Arena *arena, const char *script)
{
    const char *ended = text_ends_with(script, ";") ? script : arena_printf(arena, "%s;", script);
    const bool is_molang = molang_compile(arena, ended, (MolangDialect){0})->fault == MOLANG_VALID;
    return json_new_string(arena, is_molang ? ended : script);
}

static void add_script_lines(Arena *arena, const JsonNode *node, JsonNew *list)
{
    const char *rest = json_string(arena, node);
    while (*rest) {
        const size_t length = strcspn(rest, "\n");
        const char *line = on_one_line(arena, rest, length);
        if (*line)
            json_new_add(list, NULL, new_script(arena, line));
        rest += length;
        rest += strspn(rest, "\n");
    }
}

static void add_sound_or_particle(Arena *arena, EffectKind kind, const JsonNode *point,
                                  JsonNew *list)
{
    const char *name = field_of(arena, point, "effect");
    const char *locator = field_of(arena, point, "locator");
    const char *script = field_of(arena, point, "script");
    if (!*name)
        return;
    JsonNew *effect = json_new_container(arena, JSON_NEW_RECORD);
    json_new_add(effect, "effect", json_new_string(arena, name));
    if (*locator)
        json_new_add(effect, "locator", json_new_string(arena, locator));
    if (kind == EFFECT_PARTICLE && json_is(json_get(point, "bind_to_actor"), JSON_FALSE))
        json_new_add(effect, "bind_to_actor", json_new_text(arena, "false"));
    if (kind == EFFECT_PARTICLE && *script)
        json_new_add(effect, "pre_effect_script", new_script(arena, script));
    json_new_add(list, NULL, effect);
}

static int compare_entries(const void *first, const void *second)
{
    const Effect *a = first;
    const Effect *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->node->start < b->node->start ? -1 : 1;
}

/* Several keyframes may stand at one time, and all their effects go into one entry. */
static JsonNew *new_track(Arena *arena, EffectKind kind, const EffectTrack *track)
{
    Effect *entries = arena_alloc(arena, track->count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < track->count; i++)
        if (track->entries[i].has_time)
            entries[count++] = track->entries[i];
    array_sort(entries, count, sizeof *entries, compare_entries);

    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < count;) {
        const double time = entries[i].time;
        JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
        for (; i < count && entries[i].time == time; i++) {
            if (kind == EFFECT_TIMELINE)
                add_script_lines(arena, entries[i].node, list);
            JSON_EACH (point, entries[i].node)
                add_sound_or_particle(arena, kind, point, list);
        }
        if (list->first)
            json_new_add(object, arena_strdup(arena, number_time_text(time).text),
                         list->first == list->last ? list->first : list);
    }
    return object;
}

static JsonNew *new_bones(Arena *arena, const Clip *clip)
{
    JsonNew *bones = json_new_container(arena, JSON_NEW_OBJECT);
    for (const Bone *bone = clip->bones; bone < clip->bones + clip->bone_count; bone++) {
        if (bone->is_null_object)
            continue;
        JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
        if (bone->relative_to_entity) {
            JsonNew *relative_to = json_new_container(arena, JSON_NEW_RECORD);
            json_new_add(relative_to, "rotation", json_new_string(arena, "entity"));
            json_new_add(object, "relative_to", relative_to);
        }
        json_new_add(bones, arena_strdup(arena, bone->name), object);
    }
    return bones;
}

static void add_properties(Arena *arena, const Clip *clip, JsonNew *object)
{
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const JsonNode *node = clip->properties[property];
        if (!node)
            continue;
        const char *text = json_string(arena, node);
        json_new_add(object, CLIP_PROPERTIES[property],
                     text ? json_new_string(arena, project_on_one_line(arena, text))
                          : json_new_copy(arena, node));
    }
}

JsonNew *project_clip_without_keys(Arena *arena, const Clip *clip)
{
    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    if (clip->loop != LOOP_OFF)
        json_new_add(
            object, "loop",
            json_new_text(arena, clip->loop == LOOP_ON ? "true" : "\"hold_on_last_frame\""));
    if (clip->length > 0)
        json_new_add(object, "animation_length", json_new_number(arena, clip->length));
    add_properties(arena, clip, object);
    JsonNew *bones = new_bones(arena, clip);
    if (bones->first)
        json_new_add(object, "bones", bones);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        JsonNew *track = new_track(arena, kind, &clip->effects[kind]);
        if (track->first)
            json_new_add(object, EFFECT_MEMBERS[kind], track);
    }
    return object;
}

void project_write_without_keys(const Clip *const *clips, size_t count, Buffer *out)
{
    Arena arena = {0};
    JsonNew *table = json_new_container(&arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < count; i++)
        if (clips[i]->node->kind == JSON_OBJECT)
            json_new_add(table, clips[i]->name, project_clip_without_keys(&arena, clips[i]));
    JsonNew *root = json_new_container(&arena, JSON_NEW_OBJECT);
    json_new_add(root, "format_version", json_new_string(&arena, "1.8.0"));
    json_new_add(root, "animations", table);
    const JsonStyle style = json_style_of(ANIMATION_NEW_TEXT, strlen(ANIMATION_NEW_TEXT));
    json_new_write(root, &style, "", out);
    buffer_add(out, style.newline);
    arena_free(&arena);
}
