/* What a key says about single axes, for a target that reads that: curves of their own, Bézier
 * handles, and words that leave an axis out.
 *
 *     {"vector": [0, "pal.skip", 5], "easing": "easeInQuad",
 *      "easingZ": "bezier", "easingArgsZ": [LEFT VALUE, LEFT TIME, RIGHT VALUE, RIGHT TIME]}
 */
#include "axis_members.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "operations.h"

const char *const AXIS_EASING[AXIS_COUNT] = {"easingX", "easingY", "easingZ"};
const char *const AXIS_ARGUMENTS[AXIS_COUNT] = {"easingArgsX", "easingArgsY", "easingArgsZ"};

const JsonNode *animation_bend_angle(ChannelKind kind, const JsonNode *key)
{
    const JsonNode *angle = kind == CHANNEL_BEND ? json_get(key, "value") : NULL;
    return is_scalar(angle) ? angle : NULL;
}

bool animation_is_skip_word(Arena *arena, const Target *target, const JsonNode *node)
{
    if (!target->skip_words || !json_is(node, JSON_STRING))
        return false;
    return text_is_one_of(json_string(arena, node), target->skip_words);
}

bool animation_find_curve(const Target *target, const char *name, AxisCurve *curve)
{
    *curve = (AxisCurve){.kind = CURVE_LINEAR};
    if (!name)
        return false;
    if (text_equal_folded(name, "catmullrom"))
        curve->kind = CURVE_SPLINE;
    else if (target_has_axis_curves(target) && text_equal_folded(name, "bezier"))
        curve->kind = CURVE_BEZIER;
    else if (text_equal_folded(name, "step"))
        curve->easing.family = EASING_STEPS;
    else if (target->hold_easing && text_equal_folded(name, "constant"))
        curve->easing.family = EASING_HOLD;
    else
        return easing_find(name, false, &curve->easing);
    return true;
}

CurveNodes animation_curve_nodes(const JsonNode *key, size_t axis)
{
    CurveNodes nodes = {json_get(key, AXIS_EASING[axis]), json_get(key, AXIS_ARGUMENTS[axis])};
    if (!nodes.name)
        nodes.name = json_get(key, "easing");
    if (!nodes.arguments)
        nodes.arguments = json_get(key, "easingArgs");
    return nodes;
}

bool easing_takes_argument(Easing easing)
{
    return easing.family >= EASING_BACK && easing.family <= EASING_STEPS;
}

void animation_check_steps(Clip *clip, Easing easing, const JsonNode *arguments)
{
    if (easing.family == EASING_STEPS && easing.has_argument && easing.argument < 2)
        format_note_flaw(clip, FAULT_BAD_EASING_ARGS, arguments,
                         "'step' needs at least 2 steps, not %s",
                         number_text(easing.argument).text);
}

static void read_handles(Arena *arena, const JsonNode *arguments, AxisCurve *curve)
{
    double *const numbers[HANDLE_NUMBERS] = {&curve->left.value, &curve->left.time,
                                             &curve->right.value, &curve->right.time};
    const JsonNode *item = json_first(arguments);
    for (size_t i = 0; item && i < HANDLE_NUMBERS; i++, item = item->next)
        format_read_number(arena, item, numbers[i]);
}

AxisCurve animation_read_curve(Arena *arena, const Target *target, CurveNodes nodes)
{
    AxisCurve curve;
    animation_find_curve(target, json_string(arena, nodes.name), &curve);
    if (curve.kind == CURVE_BEZIER)
        read_handles(arena, nodes.arguments, &curve);
    else if (easing_takes_argument(curve.easing))
        curve.easing.has_argument =
            format_read_number(arena, json_first(nodes.arguments), &curve.easing.argument);
    return curve;
}

static bool lacks_handles(const JsonNode *arguments)
{
    return !json_is(arguments, JSON_ARRAY) || arguments->count < HANDLE_NUMBERS;
}

/* An axis that only one side of a jump leaves out plays the other side on both. */
static void read_skipped_axes(Clip *clip, Key *key)
{
    const Target *target = clip->runtime.target;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *pre = &key->pre.part[axis];
        Part *post = &key->post.part[axis];
        const bool skips_pre =
            !pre->molang && animation_is_skip_word(&clip->arena, target, pre->node);
        const bool skips_post =
            !post->molang && animation_is_skip_word(&clip->arena, target, post->node);
        if (skips_pre && skips_post)
            key->skipped_axes |= (AxisSet)(1U << axis);
        else if (skips_pre)
            *pre = *post;
        else if (skips_post)
            *post = *pre;
    }
}

/* Beside a lone `post` only `lerp_mode` names a curve, and it has no arguments. */
static CurveNodes played_curve_nodes(const Key *key, size_t axis)
{
    const JsonNode *object = key->text.node;
    if (key->text.form == KEY_POST && !json_get(object, "pre"))
        return (CurveNodes){.name = json_get(object, "lerp_mode")};
    return animation_curve_nodes(object, axis);
}

static AxisCurve read_axis_curve(Clip *clip, const Key *key, size_t axis)
{
    const CurveNodes nodes = played_curve_nodes(key, axis);
    const AxisCurve curve = animation_read_curve(&clip->arena, clip->runtime.target, nodes);
    const bool plays_bezier = curve.kind == CURVE_BEZIER && !key_skips(key, axis);
    animation_check_steps(clip, curve.easing, nodes.arguments);
    if (plays_bezier && lacks_handles(nodes.arguments))
        format_note_flaw(clip, FAULT_BAD_EASING_ARGS, nodes.name,
                         "a Bézier key has fewer than four numbers for its handles");
    return curve;
}

void animation_read_axes(Clip *clip, ChannelKind kind, Key *key)
{
    if (kind == CHANNEL_BEND)
        for (size_t axis = 1; axis < AXIS_COUNT; axis++)
            key->pre.part[axis] = key->post.part[axis] = (Part){0};
    read_skipped_axes(clip, key);
    if (key->text.form == KEY_BARE)
        return;
    /* Most keys hold nothing but their value, and this spares them the search for members. */
    if (key->text.node->count == 1)
        return;
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (axis < written_axes(kind)) {
            curves[axis] = read_axis_curve(clip, key, axis);
        } else {
            /* A bend's Y and Z stay at 0, on a curve of the same kind. */
            curves[axis] = curves[0];
            curves[axis].left.value = curves[axis].right.value = 0;
        }
    }
    key_set_axis_curves(&clip->arena, key, curves);
}
