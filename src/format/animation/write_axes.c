/* Writes what a key says about single axes; read_axes.c shows the spelling. Axes with one curve
 * share `easing`. An axis that comes to differ gets members of its own, and the rest is left. */
#include "axis_members.h"

#include "keybone/base/text.h"
#include "operations.h"

static void spell_skip(Arena *arena, const Target *target, Part *part)
{
    const bool is_spelled = !part->molang && animation_is_skip_word(arena, target, part->node);
    const Molang word = {.source = target->skip_words[0]};
    *part = (Part){.molang = arena_copy(arena, &word, 1, sizeof word),
                   .node = is_spelled ? part->node : NULL};
}

Key animation_spell_skips(Arena *arena, const Target *target, const Key *key)
{
    Key spelled = *key;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (!key_skips(key, axis))
            continue;
        spell_skip(arena, target, &spelled.pre.part[axis]);
        spell_skip(arena, target, &spelled.post.part[axis]);
    }
    return spelled;
}

/* Returns how many there are. */
static size_t list_arguments(const AxisCurve *curve, double numbers[HANDLE_NUMBERS])
{
    if (curve->kind != CURVE_BEZIER) {
        numbers[0] = curve->easing.argument;
        return curve->easing.has_argument ? 1 : 0;
    }
    numbers[0] = curve->left.value;
    numbers[1] = curve->left.time;
    numbers[2] = curve->right.value;
    numbers[3] = curve->right.time;
    return HANDLE_NUMBERS;
}

static JsonNew *new_arguments(Arena *arena, const double *numbers, size_t count)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    for (size_t i = 0; i < count; i++)
        json_new_add(list, NULL, json_new_number(arena, numbers[i]));
    return list;
}

static bool is_written(const KeyWriter *writer, const Key *key, size_t axis)
{
    return axis < written_axes(writer->kind) && !key_skips(key, axis);
}

/* Returns false if the axes that are written have different curves. */
static bool find_shared_curve(const KeyWriter *writer, const Key *key, AxisCurve *shared)
{
    bool found = false;
    *shared = (AxisCurve){.kind = CURVE_LINEAR};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (!is_written(writer, key, axis))
            continue;
        const AxisCurve curve = key_axis_curve(key, axis);
        if (found && !axis_curve_equal(shared, &curve))
            return false;
        *shared = curve;
        found = true;
    }
    return true;
}

static void add_curve(Arena *arena, const AxisCurve *curve, const char *name_member,
                      const char *arguments_member, JsonNew *record)
{
    double numbers[HANDLE_NUMBERS];
    const size_t count = list_arguments(curve, numbers);
    if (!axis_curve_is_straight(curve))
        json_new_add(record, name_member, json_new_string(arena, axis_curve_name(curve)));
    if (count > 0)
        json_new_add(record, arguments_member, new_arguments(arena, numbers, count));
}

void animation_add_axis_curves(const KeyWriter *writer, const Key *key, JsonNew *record)
{
    Arena *arena = &writer->json->arena;
    AxisCurve curve;
    if (find_shared_curve(writer, key, &curve)) {
        add_curve(arena, &curve, "easing", "easingArgs", record);
        return;
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        curve = key_axis_curve(key, axis);
        if (is_written(writer, key, axis))
            add_curve(arena, &curve, AXIS_EASING[axis], AXIS_ARGUMENTS[axis], record);
    }
}

/* Numbers that have not changed keep their spelling. */
static void put_arguments(JsonEdit *json, const JsonNode *key, const char *member,
                          const double *numbers, size_t count)
{
    const JsonNode *list = json_get(key, member);
    if (!json_is(list, JSON_ARRAY) || list->count != count) {
        json_edit_put(json, key, member, new_arguments(&json->arena, numbers, count));
        return;
    }
    const JsonNode *item = list->first;
    for (size_t i = 0; i < count; i++, item = item->next) {
        double old = 0;
        if (!format_read_number(&json->arena, item, &old) || old != numbers[i])
            json_edit_replace(json, item, json_new_number(&json->arena, numbers[i]));
    }
}

/* With `overrides`, leaving a member out would let the shared one play in its place. */
static void put_curve(JsonEdit *json, const JsonNode *key, const AxisCurve *curve,
                      const char *name_member, const char *arguments_member, bool overrides)
{
    const char *name = axis_curve_name(curve);
    const char *old_name = json_string(&json->arena, json_get(key, name_member));
    const bool hides_name = overrides && json_get(key, "easing");
    if (axis_curve_is_straight(curve) && !hides_name)
        json_edit_remove_named(json, key, name_member);
    else if (!old_name || !text_equal_folded(old_name, name))
        json_edit_put(json, key, name_member, json_new_string(&json->arena, name));

    double numbers[HANDLE_NUMBERS];
    const size_t count = list_arguments(curve, numbers);
    const bool hides_argument =
        overrides && json_get(key, "easingArgs") && easing_takes_argument(curve->easing);
    if (count > 0 || hides_argument)
        put_arguments(json, key, arguments_member, numbers, count);
    else
        json_edit_remove_named(json, key, arguments_member);
}

static void remove_axis_curves(JsonEdit *edit, const JsonNode *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        json_edit_remove_named(edit, key, AXIS_EASING[axis]);
        json_edit_remove_named(edit, key, AXIS_ARGUMENTS[axis]);
    }
}

static bool has_axis_members(const JsonNode *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (json_get(key, AXIS_EASING[axis]) || json_get(key, AXIS_ARGUMENTS[axis]))
            return true;
    return false;
}

static bool text_says_curve(const KeyWriter *writer, const Key *key, size_t axis)
{
    const AxisCurve curve = key_axis_curve(key, axis);
    const AxisCurve written = animation_read_curve(&writer->json->arena, writer->target,
                                                   animation_curve_nodes(key->text.node, axis));
    return axis_curve_equal(&written, &curve);
}

void animation_update_axis_curves(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    const JsonNode *object = key->text.node;
    bool is_stale[AXIS_COUNT];
    bool any_is_stale = false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        is_stale[axis] = is_written(writer, key, axis) && !text_says_curve(writer, key, axis);
        any_is_stale = any_is_stale || is_stale[axis];
    }
    if (!any_is_stale)
        return;

    /* Handles that were written for each axis stay so, even if they happen to agree. */
    AxisCurve curve;
    const bool is_shared = find_shared_curve(writer, key, &curve);
    if (is_shared && (curve.kind != CURVE_BEZIER || !has_axis_members(object))) {
        put_curve(json, object, &curve, "easing", "easingArgs", false);
        remove_axis_curves(json, object);
        return;
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        curve = key_axis_curve(key, axis);
        if (is_stale[axis])
            put_curve(json, object, &curve, AXIS_EASING[axis], AXIS_ARGUMENTS[axis], true);
    }
}
