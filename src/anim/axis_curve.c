/* Reads, sets, compares and names the curves that a key has on its axes. */
#include "keybone/anim/axis_curve.h"

#include "keybone/base/number.h"

AxisCurve key_axis_curve(const Key *key, size_t axis)
{
    if (key->curve.kind == CURVE_BY_AXIS)
        return key->curve.axes[axis];
    return (AxisCurve){.kind = key->curve.kind, .easing = key->curve.easing};
}

bool handle_equal(Handle a, Handle b)
{
    return a.time == b.time && a.value == b.value;
}

bool axis_curve_equal(const AxisCurve *a, const AxisCurve *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == CURVE_BEZIER)
        return handle_equal(a->left, b->left) && handle_equal(a->right, b->right);
    return easing_equal(a->easing, b->easing);
}

bool axis_curve_is_straight(const AxisCurve *curve)
{
    return curve->kind == CURVE_LINEAR && curve->easing.family == EASING_NONE;
}

/* The curve that all the axes have which the key does not skip, or NULL if they differ. */
static const AxisCurve *common_curve(const Key *key, const AxisCurve curves[AXIS_COUNT])
{
    const AxisCurve *common = NULL;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (key_skips(key, axis))
            continue;
        if (common && !axis_curve_equal(common, &curves[axis]))
            return NULL;
        common = &curves[axis];
    }
    return common ? common : &curves[0];
}

void key_set_axis_curves(Arena *arena, Key *key, const AxisCurve curves[AXIS_COUNT])
{
    const AxisCurve *common = common_curve(key, curves);
    if (common && common->kind != CURVE_BEZIER)
        key->curve = (KeyCurve){.kind = common->kind, .easing = common->easing};
    else
        key->curve = (KeyCurve){.kind = CURVE_BY_AXIS,
                                .axes = arena_copy(arena, curves, AXIS_COUNT, sizeof *curves)};
}

void key_set_axis_curve(Arena *arena, Key *key, size_t axis, AxisCurve curve)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t i = 0; i < AXIS_COUNT; i++)
        curves[i] = key_axis_curve(key, i);
    if (axis_curve_equal(&curves[axis], &curve))
        return;
    curves[axis] = curve;
    key_set_axis_curves(arena, key, curves);
}

void key_drop_axis_details(Key *key, const Channel *channel)
{
    key->skipped_axes &= channel->unkeyed_axes;
    if (key->curve.kind == CURVE_BY_AXIS)
        key->curve = (KeyCurve){.kind = CURVE_LINEAR};
}

bool key_has_bezier(const Key *key)
{
    for (size_t axis = 0; key->curve.kind == CURVE_BY_AXIS && axis < AXIS_COUNT; axis++)
        if (!key_skips(key, axis) && key->curve.axes[axis].kind == CURVE_BEZIER)
            return true;
    return false;
}

bool keys_have_bezier(const Key *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (key_has_bezier(&keys[i]))
            return true;
    return false;
}

bool handles_are_opposite(const AxisCurve *curve)
{
    return curve->left.time == -curve->right.time && curve->left.value == -curve->right.value;
}

bool key_links_handles(const Target *target, const Key *key, size_t axis)
{
    const AxisCurve curve = key_axis_curve(key, axis);
    return target_has_key_modes(target) ? !key->handles_apart : handles_are_opposite(&curve);
}

bool key_curves_equal(const Key *a, const Key *b)
{
    if (!key_differs_by_axis(a) && !key_differs_by_axis(b))
        return a->curve.kind == b->curve.kind && easing_equal(a->curve.easing, b->curve.easing);
    if (a->skipped_axes != b->skipped_axes)
        return false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const AxisCurve first = key_axis_curve(a, axis);
        const AxisCurve second = key_axis_curve(b, axis);
        if (!key_skips(a, axis) && !axis_curve_equal(&first, &second))
            return false;
    }
    return true;
}

const char *axis_curve_name(const AxisCurve *curve)
{
    if (curve->kind == CURVE_BEZIER)
        return "bezier";
    return curve->kind == CURVE_SPLINE ? "catmullrom" : easing_name(curve->easing);
}

static void describe_curve(const AxisCurve *curve, bool in_full, Buffer *out)
{
    buffer_add(out, axis_curve_name(curve));
    if (in_full && curve->kind == CURVE_BEZIER)
        buffer_printf(out, "(left %s at %s s, right %s at %s s)",
                      number_text(curve->left.value).text, number_text(curve->left.time).text,
                      number_text(curve->right.value).text, number_text(curve->right.time).text);
    else if (in_full && curve->easing.has_argument)
        buffer_printf(out, "(%s)", number_text(curve->easing.argument).text);
}

void key_describe_axis_curves(const Key *key, bool in_full, Buffer *out)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        curves[axis] = key_axis_curve(key, axis);
        if (!in_full)
            curves[axis].left = curves[axis].right = (Handle){0};
    }
    const AxisCurve *common = common_curve(key, curves);
    if (common) {
        describe_curve(common, in_full, out);
        return;
    }
    const char *separator = "";
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (key_skips(key, axis))
            continue;
        buffer_printf(out, "%s%c ", separator, "XYZ"[axis]);
        describe_curve(&curves[axis], in_full, out);
        separator = ", ";
    }
}

AxisSet keys_unkeyed_axes(const Key *keys, size_t count)
{
    AxisSet unkeyed = count > 0 ? ALL_AXES : 0;
    for (size_t i = 0; unkeyed && i < count; i++)
        unkeyed &= keys[i].skipped_axes;
    return unkeyed;
}

size_t keys_previous_on_axis(const Key *keys, size_t index, size_t axis)
{
    while (index-- > 0)
        if (!key_skips(&keys[index], axis))
            return index;
    return NOT_FOUND;
}

size_t keys_next_on_axis(const Key *keys, size_t count, size_t index, size_t axis)
{
    for (; index < count; index++)
        if (!key_skips(&keys[index], axis))
            return index;
    return NOT_FOUND;
}
