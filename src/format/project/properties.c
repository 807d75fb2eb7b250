/* A clip's members other than its animators: the loop mode, the length, the properties and the
 * markers. Blockbench saves all but the markers even when they have their defaults. */
#include "parts.h"

#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

const char *const PROJECT_LOOP_WORDS[] = {
    [LOOP_OFF] = "once", [LOOP_ON] = "loop", [LOOP_HOLD] = "hold"};

static const char *member_of(ClipProperty property)
{
    return property == PROPERTY_OVERRIDE ? "override" : CLIP_PROPERTIES[property];
}

static LoopMode read_loop(Clip *clip)
{
    const char *word = json_string(&clip->arena, json_get(clip->node, "loop"));
    for (LoopMode loop = 0; word && loop < COUNT_OF(PROJECT_LOOP_WORDS); loop++)
        if (text_equal(word, PROJECT_LOOP_WORDS[loop]))
            return loop;
    return LOOP_OFF;
}

/* A length of 0 is none, and then the clip's clock neither wraps nor stops. */
static void read_length(Clip *clip)
{
    format_read_number(&clip->arena, json_get(clip->node, "length"), &clip->length);
    clip->length_written = clip->length > 0;
    if (clip->length_written)
        return;
    clip->length = clip->last_key_time;
    clip->runs_on = clip->last_key_time > 0;
}

static const JsonNode *read_property(Clip *clip, ClipProperty property)
{
    const JsonNode *node = json_get(clip->node, member_of(property));
    const char *text = json_string(&clip->arena, node);
    const bool is_blank = text && text[strspn(text, " \t\r\n")] == '\0';
    return is_blank || json_is(node, JSON_FALSE) || json_is(node, JSON_NULL) ? NULL : node;
}

static void read_markers(Clip *clip)
{
    const JsonNode *list = json_get(clip->node, "markers");
    if (!json_is(list, JSON_ARRAY))
        return;
    Marker *markers = arena_alloc(&clip->arena, list->count, sizeof *markers);
    JSON_EACH (node, list) {
        const char *name = json_string(&clip->arena, json_get(node, "name"));
        Marker marker = {.node = node, .name = name ? name : ""};
        if (format_read_number(&clip->arena, json_get(node, "time"), &marker.time))
            markers[clip->marker_count++] = marker;
    }
    clip->markers = markers;
}

void project_read_properties(Clip *clip)
{
    clip->loop = read_loop(clip);
    read_length(clip);
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++)
        clip->properties[property] = read_property(clip, property);
    read_markers(clip);
}

const char *project_property_text(Arena *arena, const Clip *clip, ClipProperty property)
{
    const JsonNode *node = clip->properties[property];
    if (!node)
        return "";
    return node->kind == JSON_STRING ? json_string(arena, node) : json_new_copy(arena, node)->text;
}

/* Keyframes are in no order, so each entry is looked for among all the other track's. */
static bool has_entry(const EffectTrack *track, const Effect *wanted)
{
    for (size_t i = 0; i < track->count; i++)
        if (track->entries[i].time == wanted->time &&
            json_same_meaning(track->entries[i].node, wanted->node))
            return true;
    return false;
}

static bool tracks_are_same(const EffectTrack *a, const EffectTrack *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (!has_entry(b, &a->entries[i]))
            return false;
    return a->count == b->count;
}

const char *project_differing_member(const Clip *a, const Clip *b)
{
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++)
        if (!json_same_meaning(a->properties[property], b->properties[property]))
            return CLIP_PROPERTIES[property];
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (!tracks_are_same(&a->effects[kind], &b->effects[kind]))
            return a->format->effect_names[kind];
    return NULL;
}

void project_list_clocked_members(const Clip *clip, Strings *names)
{
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const JsonNode *node = clip->properties[property];
        if (node && (property == PROPERTY_TIME_UPDATE || format_mentions_clock(node)))
            strings_add(names, CLIP_PROPERTIES[property]);
    }
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        for (size_t i = 0; i < clip->effects[kind].count; i++)
            if (format_mentions_clock(clip->effects[kind].entries[i].node))
                strings_add_once(names, clip->format->effect_names[kind]);
}

/* The scripts among a project's effects are often Lua, so only its settings are visited. */
void project_each_member_molang(const Clip *clip, Arena *arena, MemberMolangVisitor *visit,
                                void *context)
{
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        const char *source = json_string(arena, clip->properties[property]);
        if (source)
            visit(context, clip->properties[property], source, true);
    }
}

void project_set_loop(JsonEdit *edit, const Clip *clip, LoopMode loop)
{
    if (loop != clip->loop)
        json_edit_put(edit, clip->node, "loop",
                      json_new_string(&edit->arena, PROJECT_LOOP_WORDS[loop]));
}

/* A clip always has the member, so the length that its keys decide is written out. */
void project_set_length(JsonEdit *edit, const Clip *clip, LengthChange change, double seconds)
{
    if (change == LENGTH_REMOVED)
        seconds = clip_last_entry_time(clip);
    json_edit_put(edit, clip->node, "length", project_new_number(&edit->arena, seconds));
}

/* The Molang members hold strings, even for a number. */
static JsonNew *new_property(Arena *arena, const PropertyValue *value)
{
    if (value->kind == PROPERTY_IS_FLAG)
        return json_new_text(arena, value->flag ? "true" : "false");
    if (value->kind == PROPERTY_IS_NUMBER)
        return json_new_string(arena, project_new_number(arena, value->number)->text);
    return json_new_string(arena, value->text);
}

void project_set_property(JsonEdit *edit, const Clip *clip, ClipProperty property,
                          const PropertyValue *value)
{
    const char *name = member_of(property);
    if (value)
        json_edit_put(edit, clip->node, name, new_property(&edit->arena, value));
    else if (property == PROPERTY_FACE)
        json_edit_remove_named(edit, clip->node, name);
    else if (clip->properties[property])
        json_edit_put(
            edit, clip->node, name,
            json_new_text(&edit->arena, property == PROPERTY_OVERRIDE ? "false" : "\"\""));
}

void project_move_marker(JsonEdit *edit, const Marker *marker, double time)
{
    json_edit_put(edit, marker->node, "time", project_new_number(&edit->arena, time));
}
