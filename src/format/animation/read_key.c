/* Every way to write one key, and what each target makes of it. A key is a value, or an object
 * that holds one or two values and perhaps a curve:
 *
 *     [0, 90, 0]    {"pre": [0, 0, 0], "post": [0, 90, 0]}    {"vector": 1, "easing": "easeInQuad"}
 */
#include "operations.h"

#include "axis_members.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_curves.h"

static void read_molang(Clip *clip, const char *text, Part *part)
{
    MolangDialect dialect = runtime_dialect(clip->runtime);
    dialect.pi_is_hidden = clip->molang_uses & MOLANG_HIDES_PI;
    part->molang = molang_compile(&clip->arena, text, dialect);
    clip->molang_uses |= part->molang->uses;
    if (!part->molang->root && dialect.fault_plays_zero)
        part->number = 0;
    if (part->molang->fault == MOLANG_UNKNOWN_FUNCTION)
        format_note_flaw(clip, FAULT_UNKNOWN_FUNCTION, part->node,
                         "its Molang calls an unknown function");
    else if (part->molang->fault != MOLANG_VALID)
        format_note_flaw(clip, FAULT_MOLANG_SYNTAX, part->node, "its Molang does not parse");
}

Part animation_read_part(Clip *clip, const JsonNode *node, double fallback)
{
    Part part = {.number = fallback, .node = node};
    const char *text = json_string(&clip->arena, node);
    if (!text) {
        json_number(node, &part.number);
        return part;
    }
    if (animation_is_skip_word(&clip->arena, clip->runtime.target, node))
        return part;
    const bool is_number = molang_read_number(runtime_dialect(clip->runtime), text, &part.number);
    if (is_number)
        format_note_flaw(clip, FAULT_QUOTED_NUMBER, node, "the number is in quotes");
    else
        read_molang(clip, text, &part);
    if (clip->runtime.target->text_is_zero)
        part.number = 0;
    return part;
}

/* One number or expression for all three axes. Each axis gets an expression of its own. */
static Value read_uniform(Clip *clip, const JsonNode *node, const Value *fallback)
{
    Value value;
    value.part[0] = animation_read_part(clip, node, fallback->part[0].number);
    for (size_t axis = 1; axis < AXIS_COUNT; axis++) {
        value.part[axis] = value.part[0];
        if (value.part[0].molang)
            value.part[axis] = animation_read_part(clip, node, fallback->part[axis].number);
    }
    return value;
}

/* `fallback` stands in for the whole value, or for any axis, that the target cannot read. */
static Value read_value(Clip *clip, const JsonNode *node, const Value *fallback)
{
    static const Value ZEROS = {0};
    const ShortList short_list = clip->runtime.target->short_lists;
    if (json_is(node, JSON_OBJECT))
        node = json_get(node, "vector");
    if (is_scalar(node))
        return read_uniform(clip, node, fallback);
    if (!json_is(node, JSON_ARRAY))
        return *fallback;
    if (node->count < AXIS_COUNT && short_list == SHORT_LIST_IGNORED)
        return *fallback;
    if (node->count == 1 && short_list == SHORT_LIST_SPREAD)
        return read_uniform(clip, node->first, fallback);
    if (short_list == SHORT_LIST_ZEROED && node->count < AXIS_COUNT)
        fallback = &ZEROS;
    Value value;
    const JsonNode *item = node->first;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        value.part[axis] = animation_read_part(clip, item, fallback->part[axis].number);
        if (item)
            item = item->next;
    }
    return value;
}

/* The member that names the key's curve in a target with one curve a key, or NULL. */
static const JsonNode *single_curve_member(const Target *target, const Key *key)
{
    const JsonNode *holder = key->text.node;
    if (target->curve_naming != NAMES_CURVE_BESIDE_VECTOR)
        return json_get(holder, key->text.form == KEY_VECTOR ? "easing" : "lerp_mode");
    if (key->text.form != KEY_VECTOR)
        holder = json_get(holder, "post");
    const JsonNode *lerp_mode = json_get(holder, "lerp_mode");
    return lerp_mode ? lerp_mode : json_get(holder, "easing");
}

/* For a target that has one name for a key's curve, whether that is a spline or an easing. */
static void read_single_curve(Clip *clip, Key *key)
{
    const JsonNode *member = single_curve_member(clip->runtime.target, key);
    if (!member || key->has_pre)
        return;
    /* Arguments count only beside `vector`. */
    CurveNodes nodes = {.name = member};
    if (json_get(member->parent, "vector"))
        nodes.arguments = json_get(member->parent, "easingArgs");
    const AxisCurve curve = animation_read_curve(&clip->arena, clip->runtime.target, nodes);
    key->curve = (KeyCurve){.kind = curve.kind, .easing = curve.easing};
    animation_check_steps(clip, curve.easing, nodes.arguments);
}

static bool names_spline(const Target *target, ChannelKind kind, const char *name)
{
    if (target_needs_lower_case(target, kind == CHANNEL_ROTATION))
        return text_equal(name, "catmullrom");
    return text_equal_folded(name, "catmullrom");
}

/* For a target where a key may have both a spline and an easing. */
static void read_spline_and_easing(Clip *clip, ChannelKind kind, Key *key)
{
    const char *lerp = json_string(&clip->arena, json_get(key->text.node, "lerp_mode"));
    key_set_smooth(key, lerp && names_spline(clip->runtime.target, kind, lerp));
    if (!clip->runtime.target->ease)
        return;
    const char *easing = json_string(&clip->arena, json_get(key->text.node, "easing"));
    if (easing)
        easing_find(easing, true, &key->curve.easing);
}

static Value read_side(Clip *clip, const JsonNode *node, const Value *fallback)
{
    if (!clip->runtime.target->bare_side_is_x || !is_scalar(node))
        return read_value(clip, node, fallback);
    return (Value){.part = {animation_read_part(clip, node, fallback->part[0].number)}};
}

/* Either of `pre` and `post` may be NULL, and then the other serves for both sides. */
static void read_sides(Clip *clip, Key *key, const JsonNode *pre, const JsonNode *post,
                       const Value *rest)
{
    key->has_pre = pre && post;
    key->pre = read_side(clip, pre ? pre : post, rest);
    if (!key->has_pre) {
        key->post = key->pre;
        return;
    }
    /* A target without Molang fills the gaps in `post` from `pre`. */
    const Value *fallback = clip->runtime.target->molang ? rest : &key->pre;
    key->post = read_side(clip, post, fallback);
}

static void read_key_object(Clip *clip, ChannelKind kind, Key *key, const Value *rest)
{
    const Target *target = clip->runtime.target;
    const JsonNode *object = key->text.node;
    const JsonNode *pre = json_get(object, "pre");
    const JsonNode *post = json_get(object, "post");
    const JsonNode *vector = json_get(object, "vector");
    if (!vector)
        vector = animation_bend_angle(kind, object);
    key->text.form = KEY_POST;
    if (vector && (!post || target_has_one_curve_a_key(target))) {
        key->text.form = KEY_VECTOR;
        post = vector;
        if (target_has_one_curve_a_key(target))
            pre = NULL;
    }
    read_sides(clip, key, pre, post, rest);
    const bool post_is_alone = key->text.form == KEY_POST && post && !pre;
    key->from_rest = target->post_alone_from_rest && post_is_alone;
    if (target_has_axis_curves(target))
        animation_read_axes(clip, kind, key);
    else if (target_has_one_curve_a_key(target))
        read_single_curve(clip, key);
    else
        read_spline_and_easing(clip, kind, key);
}

bool animation_read_key(Clip *clip, ChannelKind kind, const JsonNode *node, Key *key)
{
    const Value rest = value_default(kind);
    *key = (Key){.text.node = node};
    if (node->kind == JSON_OBJECT) {
        if (clip->runtime.target->skips_empty_keys && !animation_key_has_value(node))
            return false;
        read_key_object(clip, kind, key, &rest);
        return true;
    }
    const bool is_played_scalar = is_scalar(node) && clip->runtime.target->bare_values;
    if (node->kind != JSON_ARRAY && !is_played_scalar)
        return false;
    key->pre = key->post = read_value(clip, node, &rest);
    if (target_has_axis_curves(clip->runtime.target))
        animation_read_axes(clip, kind, key);
    return true;
}
