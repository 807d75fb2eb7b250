/* How a project merges. Its lists are what objects are in animation JSON: clips are told apart by
 * name, keyframes by channel and time, and the parts of the model by uuid. */
#include "shape.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"

static const Shape INCIDENTAL = {.is_incidental = true};
static const Shape NUMBER = {.quotes_numbers = true};

static bool is_named(const JsonNode *node, const char *name)
{
    return node->name && text_equal(node->name, name);
}

/* Blockbench saves these with every click. */
static bool is_editor_state(const JsonNode *node)
{
    static const char *const names[] = {"selected", "primary_selected", "saved",
                                        "isOpen",   "editor_state",     NULL};
    return node->name && text_is_one_of(node->name, names);
}

const char *project_uuid_of(Arena *arena, const JsonNode *node)
{
    const char *text = json_string(arena, node);
    if (text)
        return uuid_is_valid(text) ? text : NULL;
    return json_string(arena, json_get(node, "uuid"));
}

static const char *name_member(Arena *arena, const JsonNode *node)
{
    const char *name = json_string(arena, json_get(node, "name"));
    return name ? name : node->name;
}

/* The model: everything outside the clips. */

static const char *identify_in_model(Arena *arena, const JsonNode *child)
{
    return child->name ? child->name : project_uuid_of(arena, child);
}

static const Shape *child_of_model(const JsonNode *child)
{
    static const Shape part = {
        .child = child_of_model, .identify = identify_in_model, .label = name_member};
    return is_editor_state(child) ? &INCIDENTAL : &part;
}

/* Keyframes. */

static const Shape *child_of_point(const JsonNode *child)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (is_named(child, POINT_AXES[axis]))
            return &NUMBER;
    return &PLAIN_SHAPE;
}

static const Shape *child_of_points(const JsonNode *child)
{
    static const Shape point = {.child = child_of_point};
    (void)child;
    return &point;
}

static const Shape POINTS;

/* Beside a key with two points, a single point counts as both. */
static const Shape *align_points(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                                 const char *texts[VERSION_COUNT])
{
    bool any_has_two = false;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        any_has_two |= nodes[version] && nodes[version]->count == 2;
    for (MergeVersion version = 0; any_has_two && version < VERSION_COUNT; version++) {
        if (!json_is(nodes[version], JSON_ARRAY) || nodes[version]->count != 1)
            continue;
        const char *point = json_new_copy(arena, nodes[version]->first)->text;
        texts[version] = arena_printf(arena, "[%s,%s]", point, point);
    }
    return &POINTS;
}

static const Shape POINTS = {.is_tuple = true, .child = child_of_points, .align = align_points};

static const Shape *child_of_keyframe(const JsonNode *child)
{
    static const Shape handle = {.is_tuple = true};
    /* The points of an effect are separate effects, and no two sides of one key. */
    static const Shape effects = {.is_tuple = true};
    if (is_named(child, "uuid") || is_editor_state(child))
        return &INCIDENTAL;
    if (is_named(child, "time"))
        return &NUMBER;
    if (is_named(child, "data_points")) {
        const JsonNode *point = child->first;
        const bool is_effect = json_get(point, "effect") || json_get(point, "script");
        return is_effect ? &effects : &POINTS;
    }
    for (HandleMember member = 0; member < HANDLE_MEMBER_COUNT; member++)
        if (is_named(child, HANDLE_MEMBERS[member]))
            return &handle;
    return &PLAIN_SHAPE;
}

/* "rotation at 0.5", or "at 0.5" for a marker. */
static const char *place_of_keyframe(Arena *arena, const JsonNode *keyframe)
{
    double time = 0;
    if (keyframe->kind != JSON_OBJECT || !project_keyframe_time(arena, keyframe, &time))
        return NULL;
    const char *channel = json_string(arena, json_get(keyframe, "channel"));
    if (!channel)
        return arena_printf(arena, "at %s", number_text(time).text);
    return arena_printf(arena, "%s at %s", channel, number_text(time).text);
}

static const Shape *child_of_keyframes(const JsonNode *child)
{
    static const Shape keyframe = {
        .role = SHAPE_KEY, .child = child_of_keyframe, .label = place_of_keyframe};
    (void)child;
    return &keyframe;
}

/* Clips. */

static const Shape KEYFRAMES = {
    .role = SHAPE_COLLECTION, .child = child_of_keyframes, .identify = place_of_keyframe};

static const Shape *child_of_animator(const JsonNode *child)
{
    return is_named(child, "keyframes") ? &KEYFRAMES : &PLAIN_SHAPE;
}

static const Shape *child_of_animators(const JsonNode *child)
{
    static const Shape animator = {
        .role = SHAPE_COLLECTION, .child = child_of_animator, .label = name_member};
    /* Before version 3.7 an animator was the bare list. */
    return child->kind == JSON_ARRAY ? &KEYFRAMES : &animator;
}

static const Shape *child_of_clip(const JsonNode *child)
{
    static const Shape length = {.is_timed = true, .quotes_numbers = true};
    static const Shape animators = {
        .role = SHAPE_COLLECTION, .is_timed = true, .child = child_of_animators};
    static const Shape markers = {.role = SHAPE_COLLECTION,
                                  .is_timed = true,
                                  .child = child_of_keyframes,
                                  .identify = place_of_keyframe,
                                  .label = name_member};
    if (is_named(child, "animators") || is_named(child, "bones"))
        return &animators;
    if (is_named(child, "markers"))
        return &markers;
    if (is_named(child, "length"))
        return &length;
    return is_editor_state(child) ? &INCIDENTAL : &PLAIN_SHAPE;
}

static const Shape *child_of_clips(const JsonNode *child)
{
    static const Shape clip = {.role = SHAPE_CLIP,
                               .may_be_renamed = true,
                               .child = child_of_clip,
                               .lasting_id = project_uuid_of,
                               .label = name_member};
    (void)child;
    return &clip;
}

static const char *identify_clip(Arena *arena, const JsonNode *clip)
{
    const char *name = name_member(arena, clip);
    return name ? name : "";
}

static const Shape *child_of_project(const JsonNode *child)
{
    static const Shape clips = {
        .role = SHAPE_COLLECTION, .child = child_of_clips, .identify = identify_clip};
    return is_named(child, "animations") ? &clips : child_of_model(child);
}

const Shape PROJECT_SHAPE = {.child = child_of_project};
