/* Mirrors the handles of one Bézier key where they stand in the text. A mirror negates only some
 * axes, so one that shares `easingArgs` with an axis that is not negated needs members of its own.
 * A second mirror finds those equal to the shared ones again, and takes them away. */
#include "axis_members.h"

#include "operations.h"

typedef struct {
    JsonEdit *edit;
    const Target *target;
    const JsonNode *key;
} Mirror;

static bool is_skipped(const Mirror *mirror, size_t axis)
{
    const JsonNode *part = json_first(json_get(mirror->key, "vector"));
    for (size_t i = 0; part && i < axis; i++)
        part = part->next;
    return animation_is_skip_word(&mirror->edit->arena, mirror->target, part);
}

static AxisCurve read_curve(const Mirror *mirror, CurveNodes nodes)
{
    return animation_read_curve(&mirror->edit->arena, mirror->target, nodes);
}

/* The handles' values are the first and the third number. */
static JsonNew *mirrored_argument(Arena *arena, const JsonNode *item, size_t index)
{
    JsonNew *same = json_new_copy(arena, item);
    double number = 0;
    const bool is_value = index == 0 || index == 2;
    if (!is_value || !format_read_number(arena, item, &number) || number == 0)
        return same;
    if (item->kind == JSON_STRING)
        return json_new_string(arena, format_toggle_sign(arena, json_string(arena, item)));
    return json_new_text(arena, format_toggle_sign(arena, same->text));
}

static void negate_in_place(JsonEdit *edit, const JsonNode *arguments)
{
    size_t index = 0;
    JSON_EACH (item, arguments)
        json_edit_replace(edit, item, mirrored_argument(&edit->arena, item, index++));
}

static void add_own_members(const Mirror *mirror, size_t axis, const JsonNode *shared)
{
    Arena *arena = &mirror->edit->arena;
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    size_t index = 0;
    JSON_EACH (item, shared)
        json_new_add(list, NULL, mirrored_argument(arena, item, index++));
    if (!json_get(mirror->key, AXIS_EASING[axis]))
        json_edit_put(mirror->edit, mirror->key, AXIS_EASING[axis],
                      json_new_string(arena, "bezier"));
    json_edit_put(mirror->edit, mirror->key, AXIS_ARGUMENTS[axis], list);
}

/* Whether the mirror of an axis's curve is the one that the shared members say. */
static bool becomes_shared(const Mirror *mirror, AxisCurve curve)
{
    const CurveNodes nodes = {json_get(mirror->key, "easing"), json_get(mirror->key, "easingArgs")};
    const AxisCurve shared = read_curve(mirror, nodes);
    curve.left.value = -curve.left.value;
    curve.right.value = -curve.right.value;
    return axis_curve_equal(&curve, &shared);
}

/* Whether an axis that the mirror leaves alone plays the shared arguments. */
static bool shared_arguments_stay(const Mirror *mirror, ChannelKind kind)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (is_skipped(mirror, axis) || json_get(mirror->key, AXIS_ARGUMENTS[axis]))
            continue;
        const AxisCurve curve = read_curve(mirror, animation_curve_nodes(mirror->key, axis));
        const bool keeps_handles = curve.kind == CURVE_BEZIER && !mirror_negates(kind, axis);
        if (keeps_handles || curve.easing.has_argument)
            return true;
    }
    return false;
}

void animation_mirror_handles(JsonEdit *edit, const Target *target, ChannelKind kind,
                              const JsonNode *key)
{
    const Mirror mirror = {edit, target, key};
    const JsonNode *shared = json_get(key, "easingArgs");
    const bool shared_stay = shared_arguments_stay(&mirror, kind);
    bool negates_shared = false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const CurveNodes nodes = animation_curve_nodes(key, axis);
        const AxisCurve curve = read_curve(&mirror, nodes);
        const bool is_flat = curve.left.value == 0 && curve.right.value == 0;
        if (!mirror_negates(kind, axis) || is_flat || is_skipped(&mirror, axis))
            continue;
        if (nodes.arguments == shared && shared_stay) {
            add_own_members(&mirror, axis, shared);
        } else if (nodes.arguments == shared) {
            negates_shared = true;
        } else if (shared_stay && becomes_shared(&mirror, curve)) {
            json_edit_remove_named(edit, key, AXIS_EASING[axis]);
            json_edit_remove(edit, nodes.arguments);
        } else {
            negate_in_place(edit, nodes.arguments);
        }
    }
    if (negates_shared)
        negate_in_place(edit, shared);
}
