/* The text of one key. A new key is written in the plainest form that the target plays. A changed
 * key keeps all that it can: its form, its comments, the members that are not ours, and the
 * spelling of each number that has not changed. */
#include "operations.h"

#include "axis_members.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

bool animation_is_plain_time(const char *name)
{
    static const char digits[] = "0123456789";
    const char *end = name + strspn(name, digits);
    if (end == name)
        return false;
    if (end[0] == '.' && is_digit(end[1]))
        end += 1 + strspn(end + 1, digits);
    return *end == '\0';
}

static bool is_eased(const Key *key)
{
    return key->curve.easing.family != EASING_NONE;
}

static bool is_curved(const Key *key)
{
    return key->curve.kind != CURVE_LINEAR || is_eased(key);
}

/* Whether the key has more to say than a list of three values can. */
static bool needs_object(const Key *key)
{
    return key->has_pre || is_curved(key);
}

/* A part that still has its node is unchanged, and keeps its spelling. */
static JsonNew *new_part(Arena *arena, const Part *part)
{
    if (part->molang && part->node)
        return json_new_copy(arena, part->node);
    if (part->molang)
        return json_new_string(arena, part->molang->source);
    double number = 0;
    if (json_number(part->node, &number))
        return json_new_copy(arena, part->node);
    return json_new_number(arena, part->number);
}

static JsonNew *new_value(Arena *arena, const Value *value)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, new_part(arena, &value->part[axis]));
    return list;
}

static JsonNew *new_easing(Arena *arena, const Key *key, const Target *target)
{
    if (key_is_smooth(key) && target_has_one_curve_a_key(target))
        return json_new_string(arena, "catmullrom");
    return json_new_string(arena, easing_name(key->curve.easing));
}

static JsonNew *new_easing_arguments(Arena *arena, const Key *key)
{
    JsonNew *list = json_new_container(arena, JSON_NEW_LIST);
    json_new_add(list, NULL, json_new_number(arena, key->curve.easing.argument));
    return list;
}

/* A target with one curve a key heeds that curve only beside `vector`. */
static bool is_written_as_vector(const KeyWriter *writer, const Key *key)
{
    if (key->has_pre)
        return false;
    return writer->vectors || (target_has_one_curve_a_key(writer->target) && is_curved(key));
}

static void add_curve(const KeyWriter *writer, const Key *key, JsonNew *record)
{
    Arena *arena = &writer->json->arena;
    if (target_has_axis_curves(writer->target)) {
        animation_add_axis_curves(writer, key, record);
    } else if (!target_has_one_curve_a_key(writer->target)) {
        if (key_is_smooth(key))
            json_new_add(record, "lerp_mode", json_new_string(arena, "catmullrom"));
        if (is_eased(key))
            json_new_add(record, "easing", new_easing(arena, key, writer->target));
    } else if (is_written_as_vector(writer, key)) {
        if (is_curved(key))
            json_new_add(record, "easing", new_easing(arena, key, writer->target));
        if (key->curve.easing.has_argument)
            json_new_add(record, "easingArgs", new_easing_arguments(arena, key));
    }
}

static JsonNew *new_key(const KeyWriter *writer, const Key *key)
{
    Arena *arena = &writer->json->arena;
    const bool vector = is_written_as_vector(writer, key);
    if (!vector && !needs_object(key))
        return new_value(arena, &key->post);
    JsonNew *record = json_new_container(arena, JSON_NEW_RECORD);
    if (key->has_pre)
        json_new_add(record, "pre", new_value(arena, &key->pre));
    if (vector && writer->kind == CHANNEL_BEND)
        json_new_add(record, "value", new_part(arena, &key->post.part[0]));
    else
        json_new_add(record, vector ? "vector" : "post", new_value(arena, &key->post));
    add_curve(writer, key, record);
    return record;
}

JsonNew *animation_new_key(const KeyWriter *writer, const Key *key)
{
    if (!key->skipped_axes || !writer->target->skip_words)
        return new_key(writer, key);
    const Key spelled = animation_spell_skips(&writer->json->arena, writer->target, key);
    return new_key(writer, &spelled);
}

/* A number that was written in quotes stays in quotes, if the target plays it so. */
static void update_part(const KeyWriter *writer, const JsonNode *node, const Part *old,
                        const Part *part)
{
    JsonEdit *json = writer->json;
    if (part_equal(old, part))
        return;
    const bool quoted = node->kind == JSON_STRING && !old->molang && !part->molang;
    if (quoted && !writer->target->text_is_zero)
        json_edit_replace(json, node,
                          json_new_string(&json->arena, number_text(part->number).text));
    else
        json_edit_replace(json, node, new_part(&json->arena, part));
}

/* Whether one number in the node's place says the whole value. Under `pre` or `post`, some targets
 * read it as X alone. */
static bool fits_one_number(const KeyWriter *writer, const JsonNode *node, const Value *value)
{
    if (writer->kind == CHANNEL_BEND)
        return true;
    const bool is_side = text_equal(node->name, "pre") || text_equal(node->name, "post");
    return value_is_uniform(value) && !(is_side && writer->target->bare_side_is_x);
}

static void update_value(const KeyWriter *writer, const JsonNode *node, const Value *old,
                         const Value *value)
{
    JsonEdit *json = writer->json;
    if (value_equal(old, value))
        return;
    if (json_get(node, "vector"))
        node = json_get(node, "vector");
    if (node->kind == JSON_ARRAY && node->count >= AXIS_COUNT) {
        const JsonNode *item = node->first;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++, item = item->next)
            update_part(writer, item, &old->part[axis], &value->part[axis]);
    } else if (is_scalar(node) && fits_one_number(writer, node, value)) {
        update_part(writer, node, &old->part[0], &value->part[0]);
    } else {
        json_edit_replace(json, node, new_value(&json->arena, value));
    }
}

/* The member that will hold the key's `post`, or NULL if that member is being added. */
static const JsonNode *value_member(const Key *key, const JsonNode *pre, const JsonNode *post)
{
    if (post || key->has_pre)
        return post;
    return pre;
}

/* Whether a key's value is wrapped once more, as in "post": {"vector": [1, 2, 3]}. */
static bool is_wrapped(const JsonNode *value)
{
    return json_get(value, "vector") != NULL;
}

/* Whether the target looks for the key's curve inside that wrapping. */
static bool wrapping_holds_curve(const KeyWriter *writer, const JsonNode *value)
{
    return writer->target->curve_naming == NAMES_CURVE_BESIDE_VECTOR && is_wrapped(value) &&
           !text_equal(value->name, "vector");
}

static bool single_curve_changes(const Key *key)
{
    const Key *old = key->draft.origin;
    return !key_curves_equal(key, old) || key->has_pre != old->has_pre;
}

/* A value that is about to be called `vector` has to shed its wrapping, since no target loads a
 * `vector` within a `vector`. */
static bool sheds_wrapping(const KeyWriter *writer, const Key *key, const JsonNode *value)
{
    return target_has_one_curve_a_key(writer->target) && single_curve_changes(key) &&
           is_wrapped(value) && is_written_as_vector(writer, key) &&
           !wrapping_holds_curve(writer, value);
}

/* A target with one curve a key heeds `easing` only beside `vector`, and `pre` only beside `post`.
 * So the member that holds the value may need another name. */
static void update_single_curve(const KeyWriter *writer, const Key *key, const JsonNode *value)
{
    JsonEdit *json = writer->json;
    const JsonNode *object = key->text.node;
    if (!single_curve_changes(key))
        return;
    const bool stays_wrapped = wrapping_holds_curve(writer, value);
    const bool is_angle = writer->kind == CHANNEL_BEND && is_scalar(value);
    if (value && (key->has_pre || stays_wrapped))
        json_edit_rename(json, value, "post");
    else if (value && is_written_as_vector(writer, key))
        json_edit_rename(json, value, is_angle ? "value" : "vector");
    json_edit_remove_named(json, object, "lerp_mode");
    if (target_has_axis_curves(writer->target)) {
        animation_update_axis_curves(writer, key);
        return;
    }
    if (stays_wrapped) {
        json_edit_remove_named(json, object, "easing");
        json_edit_remove_named(json, object, "easingArgs");
        object = value;
        json_edit_remove_named(json, object, "lerp_mode");
    }

    const bool has_curve = is_curved(key) && !key->has_pre;
    if (has_curve)
        json_edit_put(json, object, "easing", new_easing(&json->arena, key, writer->target));
    else
        json_edit_remove_named(json, object, "easing");
    if (has_curve && key->curve.easing.has_argument)
        json_edit_put(json, object, "easingArgs", new_easing_arguments(&json->arena, key));
    else
        json_edit_remove_named(json, object, "easingArgs");
}

static void update_spline(JsonEdit *json, const Key *key)
{
    const Key *old = key->draft.origin;
    if (key_is_smooth(key)) {
        if (!key_is_smooth(old))
            json_edit_put(json, key->text.node, "lerp_mode",
                          json_new_string(&json->arena, "catmullrom"));
        return;
    }
    /* Punchy! Studio marks its steps with a lerp_mode, which goes when the step does. */
    const bool step_ends = old->holds && !key->holds;
    if (key_is_smooth(old) || step_ends)
        json_edit_remove_named(json, key->text.node, "lerp_mode");
}

static void update_easing(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    if (easing_equal(key->curve.easing, key->draft.origin->curve.easing))
        return;
    if (is_eased(key))
        json_edit_put(json, key->text.node, "easing",
                      new_easing(&json->arena, key, writer->target));
    else
        json_edit_remove_named(json, key->text.node, "easing");
}

/* In an object that has `pre` alone, that member holds the value of both sides. */
static void update_sides(const KeyWriter *writer, const Key *key, const JsonNode *pre,
                         const JsonNode *post)
{
    JsonEdit *json = writer->json;
    const JsonNode *object = key->text.node;
    const Key *old = key->draft.origin;
    if (post)
        update_value(writer, post, &old->post, &key->post);
    else if (key->has_pre || (!pre && !value_equal(&old->post, &key->post)))
        json_edit_insert(json, object, pre, "post", new_value(&json->arena, &key->post));

    if (pre && (key->has_pre || !post))
        update_value(writer, pre, &old->pre, &key->pre);
    else if (key->has_pre)
        json_edit_insert(json, object, NULL, "pre", new_value(&json->arena, &key->pre));
    else if (old->has_pre)
        json_edit_remove_named(json, object, "pre");
}

static void update_object(const KeyWriter *writer, const Key *key)
{
    const bool was_vector = key->draft.origin->text.form == KEY_VECTOR;
    const JsonNode *pre = json_get(key->text.node, "pre");
    const JsonNode *post = json_get(key->text.node, was_vector ? "vector" : "post");
    if (!post && was_vector)
        post = json_get(key->text.node, "value");
    const JsonNode *value = value_member(key, pre, post);
    if (sheds_wrapping(writer, key, value)) {
        json_edit_replace(writer->json, value, new_value(&writer->json->arena, &key->post));
        if (value != pre)
            json_edit_remove_named(writer->json, key->text.node, "pre");
    } else {
        update_sides(writer, key, pre, post);
    }
    if (target_has_one_curve_a_key(writer->target)) {
        update_single_curve(writer, key, value);
    } else {
        update_spline(writer->json, key);
        update_easing(writer, key);
    }
}

/* How many members the key's object needs. */
static size_t member_count(const Key *key)
{
    size_t count = 1;
    if (key->has_pre)
        count++;
    if (key_is_smooth(key))
        count++;
    if (is_eased(key))
        count++;
    return count;
}

static bool has_slash(const char *start, const char *end)
{
    return memchr(start, '/', (size_t)(end - start)) != NULL;
}

/* An object that has just lost its reason to be one goes back to three numbers, unless it may hold
 * a comment, or has a member that the edit knows nothing of. */
static bool turns_plain(const KeyWriter *writer, const Key *key)
{
    const Key *old = key->draft.origin;
    const JsonNode *object = key->text.node;
    if (needs_object(key) || !needs_object(old))
        return false;
    if (writer->vectors || old->text.form == KEY_VECTOR)
        return false;
    return object->count == member_count(old) && !has_slash(object->start, object->end);
}

/* Between the items of a list, a slash can only belong to a comment. */
static bool holds_comment(const JsonNode *list)
{
    const char *gap = list->start;
    JSON_EACH (item, list) {
        if (has_slash(gap, item->member_start))
            return true;
        gap = item->end;
    }
    return list->first && has_slash(gap, list->end);
}

/* The text of a key that is a list, with its new value and its old comments. */
static const char *updated_list_text(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    JsonEdit inner = json_edit_begin(json->text, json->first_indent, json->style);
    Buffer text = {0};
    const KeyWriter inner_writer = {&inner, writer->target, writer->vectors, writer->kind};
    update_value(&inner_writer, key->text.node, &key->draft.origin->post, &key->post);
    json_edit_render(&inner, key->text.node, &text);
    json_edit_free(&inner);
    return buffer_move_to_arena(&text, &json->arena);
}

/* A list that becomes an object's `post` takes its comments along. */
static void replace_key(const KeyWriter *writer, const Key *key)
{
    JsonNew *fresh = new_key(writer, key);
    const bool becomes_object =
        key->draft.origin->text.form == KEY_BARE && fresh->kind == JSON_NEW_RECORD;
    if (becomes_object && writer->kind != CHANNEL_BEND && holds_comment(key->text.node)) {
        JsonNew *post = key->has_pre ? fresh->first->next : fresh->first;
        post->kind = JSON_NEW_TEXT;
        post->text = updated_list_text(writer, key);
    }
    json_edit_replace(writer->json, key->text.node, fresh);
}

/* Whether the key goes from a list to an object, or back. */
static bool changes_form(const KeyWriter *writer, const Key *key)
{
    if (key->draft.origin->text.form == KEY_BARE)
        return needs_object(key);
    /* What the text says about single axes has no place in a target that knows nothing of them. */
    if (key->draft.origin->curve.kind == CURVE_BY_AXIS && !target_has_axis_curves(writer->target))
        return true;
    return turns_plain(writer, key);
}

static void update_key(const KeyWriter *writer, const Key *key)
{
    const Key *old = key->draft.origin;
    if (key->draft.rewrite || changes_form(writer, key))
        replace_key(writer, key);
    else if (old->text.form == KEY_BARE)
        update_value(writer, key->text.node, &old->post, &key->post);
    else
        update_object(writer, key);
}

void animation_update_key(const KeyWriter *writer, const Key *key)
{
    if (!key->skipped_axes && !key->draft.origin->skipped_axes) {
        update_key(writer, key);
    } else if (!writer->target->skip_words) {
        json_edit_replace(writer->json, key->text.node, new_key(writer, key));
    } else {
        Arena *arena = &writer->json->arena;
        const Key old = animation_spell_skips(arena, writer->target, key->draft.origin);
        Key spelled = animation_spell_skips(arena, writer->target, key);
        spelled.draft.origin = &old;
        update_key(writer, &spelled);
    }
}

bool animation_writes_post_alone(const KeyWriter *writer, const Key *key)
{
    const Key *old = key->draft.origin;
    if (key->has_pre)
        return false;
    const bool keeps_its_object = old && !key->draft.rewrite && old->text.form != KEY_BARE;
    if (!keeps_its_object)
        return is_curved(key);
    const bool has_post = old->text.form == KEY_POST && json_get(key->text.node, "post");
    return has_post && !turns_plain(writer, key);
}
