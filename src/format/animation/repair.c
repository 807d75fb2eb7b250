/* Mends how keys are written, by the smallest edit to their nodes. Values are copied as text, so
 * 2.50 stays 2.50. */
#include "keybone/format/animation_repair.h"

void repair_spread_value(JsonEdit *edit, const JsonNode *value, const JsonNode *part)
{
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, json_new_copy(&edit->arena, part));
    json_edit_replace(edit, value, list);
}

void repair_unwrap_constant(JsonEdit *edit, const Channel *channel)
{
    json_edit_replace(edit, channel->node, json_new_copy(&edit->arena, channel->node->first));
}

/* A key that is written after all the keys of earlier times stays where it is. Each of the others
 * moves to just after the last key that stayed. */
void repair_key_order(JsonEdit *edit, const Channel *channel)
{
    const JsonNode *stayed = NULL;
    for (size_t i = 0; i < channel->count; i++) {
        const JsonNode *node = channel->keys[i].text.node;
        if (stayed && node->start < stayed->start)
            json_edit_move(edit, node, stayed, node->name, json_new_copy(&edit->arena, node));
        else
            stayed = node;
    }
}

void repair_add_pre(JsonEdit *edit, const Key *key, const Key *source)
{
    JsonNew *pre = json_new_copy(&edit->arena, json_get(source->text.node, "post"));
    if (key->text.form != KEY_BARE) {
        json_edit_insert(edit, key->text.node, NULL, "pre", pre);
        return;
    }
    JsonNew *record = json_new_container(&edit->arena, JSON_NEW_RECORD);
    json_new_add(record, "pre", pre);
    json_new_add(record, "post", json_new_copy(&edit->arena, key->text.node));
    json_edit_replace(edit, key->text.node, record);
}

void repair_post_to_vector(JsonEdit *edit, const Key *key)
{
    json_edit_rename(edit, json_get(key->text.node, "post"), "vector");
    const JsonNode *lerp_mode = json_get(key->text.node, "lerp_mode");
    if (lerp_mode)
        json_edit_rename(edit, lerp_mode, "easing");
}

void repair_remove_lerp_mode(JsonEdit *edit, const Key *key)
{
    json_edit_remove(edit, json_get(key->text.node, "lerp_mode"));
}

void repair_remove_all_lerp_modes(JsonEdit *edit, const Key *key)
{
    json_edit_remove_named(edit, key->text.node, "lerp_mode");
}

void repair_list_easing_argument(JsonEdit *edit, const Key *key)
{
    const JsonNode *argument = json_get(key->text.node, "easingArgs");
    JsonNew *list = json_new_container(&edit->arena, JSON_NEW_LIST);
    json_new_add(list, NULL, json_new_copy(&edit->arena, argument));
    json_edit_replace(edit, argument, list);
}
