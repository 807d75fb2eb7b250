/* Writes one keyframe. A new one has Blockbench's members in Blockbench's order. In an old one only
 * the members that differ are touched, so its uuid, its colour and all else stay. */
#include "parts.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

static const char *mode_of(const Key *key)
{
    if (key->holds)
        return "step";
    if (key_has_bezier(key))
        return "bezier";
    return key_is_smooth(key) ? "catmullrom" : "linear";
}

static bool is_bezier(const Key *key)
{
    return !key->holds && key_has_bezier(key);
}

/* A key is a Bézier key on all its axes or on none, so any other axis gets the default handles. */
static AxisCurve handles_of(const Key *key, size_t axis)
{
    const AxisCurve curve = key_axis_curve(key, axis);
    if (curve.kind == CURVE_BEZIER)
        return curve;
    return (AxisCurve){.left = DEFAULT_LEFT_HANDLE, .right = DEFAULT_RIGHT_HANDLE};
}

/* In the file's signs. */
static double handle_number(const KeyframeWriter *writer, const Key *key, HandleMember member,
                            size_t axis)
{
    AxisCurve curve = handles_of(key, axis);
    const double number = *project_handle_number(&curve, member);
    const bool is_value = member == LEFT_VALUE || member == RIGHT_VALUE;
    return is_value && project_negates(writer->header, writer->kind, axis) ? -number : number;
}

static JsonNew *new_handle_list(const KeyframeWriter *writer, const Key *key, HandleMember member)
{
    Arena *arena = &writer->json->arena;
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL,
                     project_new_number(arena, handle_number(writer, key, member, axis)));
    return list;
}

static bool all_handles_are_opposite(const Key *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const AxisCurve curve = handles_of(key, axis);
        if (!handles_are_opposite(&curve))
            return false;
    }
    return true;
}

/* Dragging a linked handle makes the other its opposite, which would undo an edit that has made
 * them differ. `old` is NULL for a key that had no handles. */
static bool stays_linked(const Key *old, const Key *key)
{
    const bool were_opposite = !old || all_handles_are_opposite(old);
    return !key->handles_apart && (all_handles_are_opposite(key) || !were_opposite);
}

static JsonNew *new_flag(Arena *arena, bool flag)
{
    return json_new_text(arena, flag ? "true" : "false");
}

static JsonNew *new_easing_arguments(Arena *arena, Easing easing)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    json_new_add(list, NULL, project_new_number(arena, easing.argument));
    return list;
}

static JsonNew *new_points(const KeyframeWriter *writer, const Key *key)
{
    JsonNew *points = json_new_container(&writer->json->arena, JSON_NEW_LIST);
    if (key->has_pre)
        json_new_add(points, NULL, project_new_point(writer, &key->pre));
    json_new_add(points, NULL, project_new_point(writer, &key->post));
    return points;
}

JsonNew *project_begin_keyframe(Arena *arena, const char *channel, JsonNew *points,
                                const char *uuid, double time)
{
    JsonNew *keyframe = json_new_container(arena, JSON_NEW_OBJECT);
    json_new_add(keyframe, "channel", json_new_string(arena, channel));
    json_new_add(keyframe, "data_points", points);
    json_new_add(keyframe, "uuid", json_new_string(arena, uuid));
    json_new_add(keyframe, "time", project_new_number(arena, time));
    json_new_add(keyframe, "color", json_new_number(arena, -1));
    return keyframe;
}

JsonNew *project_new_key(const KeyframeWriter *writer, const Key *key)
{
    Arena *arena = &writer->json->arena;
    const char *channel = channel_name(writer->kind);
    const char *uuid = uuid_make(writer->uuids, arena_printf(arena, "%s %s %s", writer->bone,
                                                             channel, number_text(key->time).text));
    JsonNew *keyframe =
        project_begin_keyframe(arena, channel, new_points(writer, key), uuid, key->time);
    if (writer->kind == CHANNEL_SCALE)
        json_new_add(keyframe, "uniform",
                     new_flag(arena, value_is_uniform(&key->pre) && value_is_uniform(&key->post)));
    json_new_add(keyframe, "interpolation", json_new_string(arena, mode_of(key)));
    if (is_bezier(key)) {
        json_new_add(keyframe, "bezier_linked", new_flag(arena, stays_linked(NULL, key)));
        for (HandleMember member = 0; member < HANDLE_MEMBER_COUNT; member++)
            json_new_add(keyframe, HANDLE_MEMBERS[member], new_handle_list(writer, key, member));
    }
    const Easing easing = key->curve.easing;
    if (easing.family != EASING_NONE)
        json_new_add(keyframe, "easing", json_new_string(arena, easing_name(easing)));
    if (easing.family != EASING_NONE && easing.has_argument)
        json_new_add(keyframe, "easingArgs", new_easing_arguments(arena, easing));
    return keyframe;
}

/* For a key that has no list of points that could be edited. */
static void replace_points(const KeyframeWriter *writer, const JsonNode *keyframe, const Key *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_edit_remove_named(writer->json, keyframe, POINT_AXES[axis]);
    json_edit_remove_named(writer->json, keyframe, "values");
    json_edit_put(writer->json, keyframe, "data_points", new_points(writer, key));
}

static void update_points(const KeyframeWriter *writer, const Key *old, const Key *key)
{
    const JsonNode *keyframe = old->text.node;
    const JsonNode *points = json_get(keyframe, "data_points");
    const JsonNode *first = project_point(keyframe, 0);
    if (old->has_pre == key->has_pre && value_equal(&old->pre, &key->pre) &&
        value_equal(&old->post, &key->post))
        return;
    if (!json_is(points, JSON_ARRAY) || !first || points->count != (old->has_pre ? 2 : 1)) {
        replace_points(writer, keyframe, key);
        return;
    }
    project_update_point(writer, old->has_pre ? project_point(keyframe, 1) : first, &old->post,
                         &key->post);
    if (old->has_pre && key->has_pre)
        project_update_point(writer, first, &old->pre, &key->pre);
    else if (old->has_pre)
        json_edit_remove(writer->json, points->first);
    else if (key->has_pre)
        json_edit_insert(writer->json, points, NULL, NULL, project_new_point(writer, &key->pre));
}

static void update_handle_list(const KeyframeWriter *writer, const Key *old, const Key *key,
                               HandleMember member)
{
    const JsonNode *list = json_get(old->text.node, HANDLE_MEMBERS[member]);
    if (!is_bezier(old) || !json_is(list, JSON_ARRAY) || list->count != AXIS_COUNT) {
        json_edit_put(writer->json, old->text.node, HANDLE_MEMBERS[member],
                      new_handle_list(writer, key, member));
        return;
    }
    size_t axis = 0;
    JSON_EACH (item, list) {
        const double number = handle_number(writer, key, member, axis);
        if (number != handle_number(writer, old, member, axis))
            json_edit_replace(writer->json, item, project_new_number(&writer->json->arena, number));
        axis++;
    }
}

/* A Bézier key needs all four lists, or a project before 5.0 does not load. On any other key they
 * would play until Blockbench next saves, so they go with the mode. */
static void update_handles(const KeyframeWriter *writer, const Key *old, const Key *key)
{
    JsonEdit *json = writer->json;
    const JsonNode *keyframe = old->text.node;
    if (is_bezier(old) && !is_bezier(key)) {
        json_edit_remove_named(json, keyframe, "bezier_linked");
        for (HandleMember member = 0; member < HANDLE_MEMBER_COUNT; member++)
            json_edit_remove_named(json, keyframe, HANDLE_MEMBERS[member]);
    }
    if (!is_bezier(key))
        return;
    const bool linked = stays_linked(is_bezier(old) ? old : NULL, key);
    if (!is_bezier(old) || linked == old->handles_apart)
        json_edit_put(json, keyframe, "bezier_linked", new_flag(&json->arena, linked));
    if (is_bezier(old) && key_curves_equal(old, key))
        return;
    for (HandleMember member = 0; member < HANDLE_MEMBER_COUNT; member++)
        update_handle_list(writer, old, key, member);
}

static void update_easing(JsonEdit *json, const JsonNode *keyframe, Easing easing)
{
    if (easing.family == EASING_NONE)
        json_edit_remove_named(json, keyframe, "easing");
    else
        json_edit_put(json, keyframe, "easing", json_new_string(&json->arena, easing_name(easing)));
    if (easing.family != EASING_NONE && easing.has_argument)
        json_edit_put(json, keyframe, "easingArgs", new_easing_arguments(&json->arena, easing));
    else
        json_edit_remove_named(json, keyframe, "easingArgs");
}

void project_update_key(const KeyframeWriter *writer, const Key *old, const Key *key)
{
    JsonEdit *json = writer->json;
    const JsonNode *keyframe = old->text.node;
    update_points(writer, old, key);
    if (key->time != old->time)
        json_edit_put(json, keyframe, "time", project_new_number(&json->arena, key->time));
    if (!text_equal(mode_of(old), mode_of(key)))
        json_edit_put(json, keyframe, "interpolation", json_new_string(&json->arena, mode_of(key)));
    update_handles(writer, old, key);
    /* A Bézier key's easing is not read, but would play once the key is linear. */
    const bool uncovers_easing = writer->plays_easings && is_bezier(old) && !is_bezier(key);
    if (uncovers_easing || !easing_equal(old->curve.easing, key->curve.easing))
        update_easing(json, keyframe, key->curve.easing);
}
