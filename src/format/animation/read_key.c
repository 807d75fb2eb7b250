/* Every way to write one key, and what each target makes of it. A key is a value, or an object
 * that holds one or two values and perhaps a curve:
 *
 *     [0, 90, 0]    {"pre": [0, 0, 0], "post": [0, 90, 0]}    {"vector": 1, "easing": "easeInQuad"}
 */
#include "operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

void animation_drop_clip(Clip *clip, const JsonNode *node, const char *reason)
{
    if (clip->runtime.target->drops_odd_clips && !clip->dropped) {
        clip->dropped = reason;
        clip->dropped_at = node;
    }
}

bool animation_read_number(Arena *arena, const JsonNode *node, double *number)
{
    const char *text = json_string(arena, node);
    return text ? number_parse(text, number) : json_number(node, number);
}

Part animation_read_part(Clip *clip, const JsonNode *node, double fallback)
{
    Part part = {.number = fallback, .node = node};
    const char *text = json_string(&clip->arena, node);
    if (!text) {
        json_number(node, &part.number);
        return part;
    }
    const bool is_number = number_parse(text, &part.number);
    if (!is_number) {
        part.molang = molang_compile(&clip->arena, text, runtime_dialect(clip->runtime));
        clip->molang_uses |= part.molang->uses;
    }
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
    if (json_is(node, JSON_OBJECT))
        node = json_get(node, "vector");
    if (is_scalar(node))
        return read_uniform(clip, node, fallback);
    if (!json_is(node, JSON_ARRAY))
        return *fallback;
    if (node->count < AXIS_COUNT && !clip->runtime.target->short_lists)
        return *fallback;
    if (node->count == 1)
        return read_uniform(clip, node->first, fallback);
    Value value;
    const JsonNode *item = node->first;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        value.part[axis] = animation_read_part(clip, item, fallback->part[axis].number);
        if (item)
            item = item->next;
    }
    return value;
}

static void read_easing_argument(Clip *clip, Key *key)
{
    Easing *easing = &key->curve.easing;
    const bool takes_argument = easing->family >= EASING_BACK;
    if (!takes_argument || key->text.form != KEY_VECTOR)
        return;
    const JsonNode *argument = json_first(json_get(key->text.node, "easingArgs"));
    easing->has_argument = animation_read_number(&clip->arena, argument, &easing->argument);
}

/* For a target that has one name for a key's curve, whether that is a spline or an easing. It
 * takes the name from `easing` beside `vector`, and from `lerp_mode` beside `post`. */
static void read_single_curve(Clip *clip, Key *key)
{
    const char *member = key->text.form == KEY_VECTOR ? "easing" : "lerp_mode";
    const char *name = json_string(&clip->arena, json_get(key->text.node, member));
    if (!name || key->has_pre)
        return;
    key_set_smooth(key, text_equal_folded(name, "catmullrom"));
    if (text_equal_folded(name, "step"))
        key->curve.easing.family = EASING_STEPS;
    else if (!easing_find(name, false, &key->curve.easing))
        return;
    read_easing_argument(clip, key);
}

/* For a target where a key may have both a spline and an easing. */
static void read_spline_and_easing(Clip *clip, Key *key)
{
    const char *lerp = json_string(&clip->arena, json_get(key->text.node, "lerp_mode"));
    key_set_smooth(key, lerp && text_equal_folded(lerp, "catmullrom"));
    if (!clip->runtime.target->ease)
        return;
    const char *easing = json_string(&clip->arena, json_get(key->text.node, "easing"));
    if (easing)
        easing_find(easing, true, &key->curve.easing);
}

/* Either of `pre` and `post` may be NULL, and then the other serves for both sides. */
static void read_sides(Clip *clip, Key *key, const JsonNode *pre, const JsonNode *post,
                       const Value *rest)
{
    key->has_pre = pre && post;
    key->pre = read_value(clip, pre ? pre : post, rest);
    if (!key->has_pre) {
        key->post = key->pre;
        return;
    }
    /* A target without Molang fills the gaps in `post` from `pre`. */
    const Value *fallback = clip->runtime.target->molang ? rest : &key->pre;
    key->post = read_value(clip, post, fallback);
}

static void read_key_object(Clip *clip, Key *key, const Value *rest)
{
    const Target *target = clip->runtime.target;
    const JsonNode *object = key->text.node;
    const JsonNode *pre = json_get(object, "pre");
    const JsonNode *post = json_get(object, "post");
    const JsonNode *vector = json_get(object, "vector");
    key->text.form = KEY_POST;
    if (vector && (!post || target->one_curve_a_key)) {
        key->text.form = KEY_VECTOR;
        post = vector;
        if (target->one_curve_a_key)
            pre = NULL;
    }
    if (!pre && !post)
        animation_drop_clip(clip, object, "a key has no value");
    if (is_scalar(pre) || is_scalar(post))
        animation_drop_clip(clip, object, "a key has one number in place of three");

    read_sides(clip, key, pre, post, rest);
    const bool post_is_alone = key->text.form == KEY_POST && post && !pre;
    key->from_rest = target->post_alone_from_rest && post_is_alone;
    if (target->one_curve_a_key)
        read_single_curve(clip, key);
    else
        read_spline_and_easing(clip, key);
}

bool animation_read_key(Clip *clip, ChannelKind kind, const JsonNode *node, Key *key)
{
    const Value rest = value_default(kind);
    *key = (Key){.text.node = node};
    if (node->kind == JSON_OBJECT) {
        read_key_object(clip, key, &rest);
        return true;
    }
    const bool is_played_scalar = is_scalar(node) && clip->runtime.target->bare_values;
    if (node->kind != JSON_ARRAY && !is_played_scalar)
        return false;
    key->pre = key->post = read_value(clip, node, &rest);
    return true;
}
