/* The text of one key. A number that has not changed keeps its spelling. */
#include "operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

bool animation_is_plain_time(const char *name)
{
    static const char digits[] = "0123456789";
    const size_t whole = strspn(name, digits);
    const size_t decimals = name[whole] == '.' ? strspn(name + whole + 1, digits) : 0;
    return whole > 0 && name[whole + (decimals ? decimals + 1 : 0)] == '\0';
}

static JsonNew *new_part(Arena *arena, const Part *part)
{
    double number = 0;
    if (part->molang ? part->node != NULL : json_number(part->node, &number))
        return json_new_copy(arena, part->node);
    return part->molang ? json_new_string(arena, part->molang->source)
                        : json_new_number(arena, part->number);
}

static JsonNew *new_value(Arena *arena, const Value *value)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, new_part(arena, &value->part[axis]));
    return list;
}

static bool is_curved(const Key *key)
{
    return key_is_smooth(key) || key->curve.easing.family != EASING_NONE;
}

static JsonNew *new_easing(Arena *arena, const Key *key, const Target *target)
{
    return json_new_string(arena, key_is_smooth(key) && target->one_curve_a_key
                                      ? "catmullrom"
                                      : easing_name(key->curve.easing));
}

static JsonNew *new_easing_arguments(Arena *arena, const Key *key)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    json_new_add(list, NULL, json_new_number(arena, key->curve.easing.argument));
    return list;
}

JsonNew *animation_new_key(const KeyWriter *writer, const Key *key)
{
    Arena *arena = &writer->json->arena;
    const bool one_curve = writer->target->one_curve_a_key;
    const bool vector = !key->has_pre && (writer->vectors || (one_curve && is_curved(key)));
    if (!vector && !key->has_pre && !is_curved(key))
        return new_value(arena, &key->post);
    JsonNew *record = json_new_container(arena, JSON_NEW_RECORD);
    if (key->has_pre)
        json_new_add(record, "pre", new_value(arena, &key->pre));
    json_new_add(record, vector ? "vector" : "post", new_value(arena, &key->post));
    if (key_is_smooth(key) && !one_curve)
        json_new_add(record, "lerp_mode", json_new_string(arena, "catmullrom"));
    if (one_curve ? vector && is_curved(key) : key->curve.easing.family != EASING_NONE)
        json_new_add(record, "easing", new_easing(arena, key, writer->target));
    if (one_curve && vector && key->curve.easing.has_argument)
        json_new_add(record, "easingArgs", new_easing_arguments(arena, key));
    return record;
}

/* A number that was written in quotes stays in quotes. */
static void update_part(JsonEdit *json, const JsonNode *node, const Part *old, const Part *part)
{
    if (part_equal(old, part))
        return;
    const bool quoted = node->kind == JSON_STRING && !old->molang && !part->molang;
    json_edit_replace(json, node,
                      quoted ? json_new_string(&json->arena, number_text(part->number).text)
                             : new_part(&json->arena, part));
}

static void update_value(JsonEdit *json, const JsonNode *node, const Value *old, const Value *value)
{
    if (value_equal(old, value))
        return;
    if (json_get(node, "vector"))
        node = json_get(node, "vector");
    const bool uniform = part_equal(&value->part[0], &value->part[1]) &&
                         part_equal(&value->part[0], &value->part[2]);
    if (node->kind == JSON_ARRAY && node->count >= AXIS_COUNT) {
        const JsonNode *item = node->first;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++, item = item->next)
            update_part(json, item, &old->part[axis], &value->part[axis]);
    } else if (uniform && (node->kind == JSON_NUMBER || node->kind == JSON_STRING)) {
        update_part(json, node, &old->part[0], &value->part[0]);
    } else {
        json_edit_replace(json, node, new_value(&json->arena, value));
    }
}

static void put_or_remove(JsonEdit *json, const JsonNode *object, const char *name,
                          const JsonNew *value)
{
    if (value)
        json_edit_put(json, object, name, value);
    else
        json_edit_remove_named(json, object, name);
}

static bool curve_changed(const Key *key)
{
    return key_is_smooth(key) != key_is_smooth(key->draft.origin) ||
           !easing_equal(key->curve.easing, key->draft.origin->curve.easing);
}

/* GeckoLib heeds `easing` only beside `vector`, and `pre` only beside `post`. */
static void update_single_curve(const KeyWriter *writer, const Key *key,
                                const JsonNode *value_member)
{
    JsonEdit *json = writer->json;
    if (!curve_changed(key) && key->has_pre == key->draft.origin->has_pre)
        return;
    const bool eased = is_curved(key) && !key->has_pre;
    if (value_member && (key->has_pre || eased || writer->vectors))
        json_edit_rename(json, value_member, key->has_pre ? "post" : "vector");
    json_edit_remove_named(json, key->text.node, "lerp_mode");
    put_or_remove(json, key->text.node, "easing",
                  eased ? new_easing(&json->arena, key, writer->target) : NULL);
    put_or_remove(json, key->text.node, "easingArgs",
                  eased && key->curve.easing.has_argument ? new_easing_arguments(&json->arena, key)
                                                          : NULL);
}

static void update_curve(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    /* Punchy! Studio marks its steps with a lerp_mode, which goes when the step does. */
    if (key_is_smooth(key) != key_is_smooth(key->draft.origin) ||
        (key->draft.origin->holds && !key->holds && !key_is_smooth(key)))
        put_or_remove(json, key->text.node, "lerp_mode",
                      key_is_smooth(key) ? json_new_string(&json->arena, "catmullrom") : NULL);
    if (!easing_equal(key->curve.easing, key->draft.origin->curve.easing))
        put_or_remove(json, key->text.node, "easing",
                      key->curve.easing.family != EASING_NONE
                          ? new_easing(&json->arena, key, writer->target)
                          : NULL);
}

static void update_members(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    const Key *old = key->draft.origin;
    const JsonNode *pre = json_get(key->text.node, "pre");
    const JsonNode *post =
        json_get(key->text.node, old->text.form == KEY_VECTOR ? "vector" : "post");
    if (post)
        update_value(json, post, &old->post, &key->post);
    else if (key->has_pre || (!pre && !value_equal(&old->post, &key->post)))
        json_edit_insert(json, key->text.node, pre, "post", new_value(&json->arena, &key->post));

    if (pre && (key->has_pre || !post))
        update_value(json, pre, &old->pre, &key->pre);
    else if (key->has_pre)
        json_edit_insert(json, key->text.node, NULL, "pre", new_value(&json->arena, &key->pre));
    else if (old->has_pre)
        json_edit_remove_named(json, key->text.node, "pre");

    if (writer->target->one_curve_a_key)
        update_single_curve(writer, key, post ? post : key->has_pre ? NULL : pre);
    else
        update_curve(writer, key);
}

/* An object that has just lost its reason to be one goes back to three numbers, unless it holds
 * a comment or a member that the edit knows nothing of. */
static bool turns_plain(const KeyWriter *writer, const Key *key)
{
    const Key *old = key->draft.origin;
    if (key->has_pre || is_curved(key) || !(old->has_pre || is_curved(old)) ||
        old->text.form == KEY_VECTOR)
        return false;
    const size_t known =
        1U + old->has_pre + key_is_smooth(old) + (old->curve.easing.family != EASING_NONE);
    return !writer->vectors && key->text.node->count == known &&
           !memchr(key->text.node->start, '/',
                   (size_t)(key->text.node->end - key->text.node->start));
}

static bool holds_comment(const JsonNode *node)
{
    const char *at = node->start;
    JSON_EACH (child, node) {
        if (memchr(at, '/', (size_t)(child->member_start - at)))
            return true;
        at = child->end;
    }
    return node->first && memchr(at, '/', (size_t)(node->end - at));
}

/* A list that becomes an object's `post` takes its comments along. */
static void replace_key(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    JsonNew *fresh = animation_new_key(writer, key);
    if (key->draft.origin->text.form == KEY_BARE && fresh->kind == JSON_NEW_RECORD &&
        holds_comment(key->text.node)) {
        JsonEdit inner = json_edit_begin(json->text, json->first_indent, json->style);
        JsonNew *post = key->has_pre ? fresh->first->next : fresh->first;
        Buffer text = {0};
        update_value(&inner, key->text.node, &key->draft.origin->post, &key->post);
        json_edit_render(&inner, key->text.node, &text);
        json_edit_free(&inner);
        post->kind = JSON_NEW_TEXT;
        post->text = buffer_move_to_arena(&text, &json->arena);
    }
    json_edit_replace(json, key->text.node, fresh);
}

void animation_update_key(const KeyWriter *writer, const Key *key)
{
    const bool bare = key->draft.origin->text.form == KEY_BARE;
    if (key->draft.rewrite || (bare ? key->has_pre || is_curved(key) : turns_plain(writer, key)))
        replace_key(writer, key);
    else if (bare)
        update_value(writer->json, key->text.node, &key->draft.origin->post, &key->post);
    else
        update_members(writer, key);
}

bool animation_writes_post_alone(const KeyWriter *writer, const Key *key)
{
    if (key->has_pre)
        return false;
    if (!key->draft.origin || key->draft.rewrite || key->draft.origin->text.form == KEY_BARE)
        return is_curved(key);
    return key->draft.origin->text.form == KEY_POST && json_get(key->text.node, "post") &&
           !turns_plain(writer, key);
}
