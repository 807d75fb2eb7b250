/* Writes one channel's draft. It decides which of the channel's members stay, move, come and go,
 * and leaves the text of each key to write_key.c. */
#include "operations.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"

#include <math.h>

/* Whether the step that `key` holds has to be written into the next key's `pre` again. */
static bool step_is_disturbed(const Key *key, const Key *next)
{
    const Key *old = key->draft.origin;
    const Key *old_next = next->draft.origin;
    const bool pre_was_set_on_purpose = old_next && !value_equal(&next->pre, &old_next->pre);
    if (pre_was_set_on_purpose)
        return false;
    const bool same_step = old && old->holds && old_next == old + 1;
    return !same_step || !value_equal(&key->post, &old->post);
}

/* Keeps what one key's text says about its neighbour true: a step's `pre`, and the `pre` that
 * Bedrock needs on an object key after a linear one. */
static void settle_neighbours(const KeyWriter *writer, Keys *keys)
{
    for (size_t i = 1; i < keys->count; i++) {
        const Key *before = &keys->items[i - 1];
        Key *key = &keys->items[i];
        if (before->holds && step_is_disturbed(before, key)) {
            key->pre = before->post;
            key->has_pre = true;
            key->from_rest = false;
        }
        const bool needs_pre =
            writer->target->post_alone_from_rest && !key_is_smooth(before) && !key->from_rest;
        if (needs_pre && animation_writes_post_alone(writer, key))
            key->has_pre = true;
    }
}

/* The list that holds a key's value, or NULL. */
static const JsonNode *list_in(const JsonNode *node)
{
    while (json_is(node, JSON_OBJECT)) {
        const JsonNode *vector = json_get(node, "vector");
        node = vector ? vector : json_get(node, "post");
    }
    return json_is(node, JSON_ARRAY) ? node : NULL;
}

/* Copies the layout of the channel's first list, and of its first key that is an object. */
static void follow_style(JsonStyle *style, const Channel *source)
{
    bool list_seen = false;
    bool record_seen = false;
    for (size_t i = 0; i < source->count && !(list_seen && record_seen); i++) {
        const JsonNode *node = source->keys[i].text.node;
        const JsonNode *list = list_seen ? NULL : list_in(node);
        if (list) {
            json_style_follow(style, list->start);
            list_seen = true;
        }
        if (!record_seen && json_is(node, JSON_OBJECT)) {
            json_style_follow(style, node->start);
            record_seen = true;
        }
    }
}

/* A target with easings plays both forms, so there the channel's first key decides. */
static bool writes_vectors(const ChannelDrafts *drafts, const Channel *source)
{
    const Target *target = drafts->target;
    if (source->kind == CHANNEL_BEND)
        return true;
    const bool may_choose = target->ease && target == drafts->clip->runtime.target;
    if (may_choose && source->count > 0 && !source->keys[0].has_pre)
        return source->keys[0].text.form == KEY_VECTOR;
    return target_has_one_curve_a_key(target);
}

/* Sets the edit's style to the look of the channel's own keys, and readies the draft's keys. */
static KeyWriter begin_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel)
{
    const KeyWriter writer = {edit, drafts->target, writes_vectors(drafts, channel->source),
                              channel->source->kind};
    edit->style = drafts->style;
    follow_style(&edit->style, channel->source);
    /* A target that plays all axes alike gets the numbers that the skipped ones hold. */
    if (!target_has_axis_curves(drafts->target))
        ARRAY_EACH (Key, key, channel->keys)
            key_drop_axis_details(key, &(Channel){0});
    settle_neighbours(&writer, &channel->keys);
    return writer;
}

const char *animation_time_name(Arena *arena, double time)
{
    return arena_strdup(arena, number_time_text(time).text);
}

JsonNew *animation_new_keys(const KeyWriter *writer, const Key *keys, size_t count)
{
    Arena *arena = &writer->json->arena;
    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < count; i++)
        json_new_add(object, animation_time_name(arena, keys[i].time),
                     animation_new_key(writer, &keys[i]));
    return object;
}

JsonNew *animation_new_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel)
{
    const KeyWriter writer = begin_channel(edit, drafts, channel);
    if (channel->constant)
        return animation_new_key(&writer, &channel->keys.items[0]);
    return animation_new_keys(&writer, channel->keys.items, channel->keys.count);
}

static bool keeps_its_time(const Key *key)
{
    return key->draft.origin && key->time == key->draft.origin->time;
}

/* Such a key never moves in the text, even if the file has its keys out of order. */
static bool is_anchored(const Key *key)
{
    return keeps_its_time(key) && !key->draft.rewrite;
}

/* Says for each key whether it keeps its place in the text. One that is not anchored does if that
 * place is before the next anchored key, and after the previous key that stays. */
static const bool *find_staying(Arena *arena, const Keys *keys)
{
    bool *stays = arena_alloc(arena, keys->count, sizeof *stays);
    const char *next_anchor = NULL;
    for (size_t i = keys->count; i-- > 0;) {
        const Key *key = &keys->items[i];
        if (is_anchored(key)) {
            stays[i] = true;
            next_anchor = key->text.node->start;
        } else if (key->draft.origin) {
            stays[i] = !next_anchor || key->text.node->start < next_anchor;
        }
    }
    const char *previous = NULL;
    for (size_t i = 0; i < keys->count; i++) {
        const Key *key = &keys->items[i];
        if (!stays[i])
            continue;
        stays[i] = is_anchored(key) || !previous || key->text.node->start > previous;
        if (stays[i])
            previous = key->text.node->start;
    }
    return stays;
}

static void update_in_place(const KeyWriter *writer, const Key *key)
{
    JsonEdit *json = writer->json;
    const bool respells_time = key->draft.rewrite && !animation_is_plain_time(key->text.node->name);
    if (!keeps_its_time(key) || respells_time)
        json_edit_rename(json, key->text.node, animation_time_name(&json->arena, key->time));
    animation_update_key(writer, key);
}

/* A member that moves can have no other change inside it, so its new text is made apart. */
static void move_key(const KeyWriter *writer, const Key *key, const JsonNode *after)
{
    JsonEdit *json = writer->json;
    JsonEdit inner = json_edit_begin(json->text, json->first_indent, json->style);
    Buffer text = {0};
    animation_update_key(&(KeyWriter){&inner, writer->target, writer->vectors, writer->kind}, key);
    json_edit_render(&inner, key->text.node, &text);
    json_edit_free(&inner);
    json_edit_move(json, key->text.node, after, animation_time_name(&json->arena, key->time),
                   json_new_text(&json->arena, buffer_move_to_arena(&text, &json->arena)));
}

static void remove_deleted_keys(JsonEdit *edit, const ChannelDraft *channel)
{
    const Channel *source = channel->source;
    bool *kept = arena_alloc(&edit->arena, source->count, sizeof *kept);
    ARRAY_EACH (const Key, key, channel->keys)
        if (key->draft.origin)
            kept[key->draft.origin - source->keys] = true;
    for (size_t i = 0; i < source->count; i++)
        if (!kept[i])
            json_edit_remove(edit, source->keys[i].text.node);
}

static const Key *key_exactly_at(const Keys *keys, double time)
{
    const size_t passed = keys_up_to(keys->items, keys->count, time);
    if (passed == 0 || keys->items[passed - 1].time != time)
        return NULL;
    return &keys->items[passed - 1];
}

/* A skipped member must not come to life when the key that hid it leaves, nor hide a new one. */
static bool skipped_key_goes(const ChannelDraft *channel, const SkippedKey *skipped)
{
    if (channel->drops_skipped)
        return true;
    if (isnan(skipped->time))
        return false;
    const Key *key = key_exactly_at(&channel->keys, skipped->time);
    if (key)
        return !keeps_its_time(key);
    return skipped->reason == SKIP_SAME_TIME;
}

static void write_timed_keys(const KeyWriter *writer, const ChannelDraft *channel)
{
    JsonEdit *edit = writer->json;
    const Channel *source = channel->source;
    const bool *stays = find_staying(&edit->arena, &channel->keys);
    const JsonNode *after = NULL;
    for (size_t i = 0; i < channel->keys.count; i++) {
        const Key *key = &channel->keys.items[i];
        if (stays[i]) {
            update_in_place(writer, key);
            after = key->text.node;
        } else if (key->draft.origin) {
            move_key(writer, key, after);
        } else {
            json_edit_insert(edit, source->node, after,
                             animation_time_name(&edit->arena, key->time),
                             animation_new_key(writer, key));
        }
    }
    remove_deleted_keys(edit, channel);
    for (size_t i = 0; i < source->skipped_count; i++)
        if (skipped_key_goes(channel, &source->skipped[i]))
            json_edit_remove(edit, source->skipped[i].node);
}

void animation_update_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel)
{
    const Channel *source = channel->source;
    const bool was_timed = source->node->kind == JSON_OBJECT && !source->constant;
    const bool same_constant =
        source->constant && channel->constant && channel->keys.items[0].draft.origin;
    if (same_constant) {
        const KeyWriter writer = begin_channel(edit, drafts, channel);
        animation_update_key(&writer, &channel->keys.items[0]);
    } else if (was_timed && !channel->constant) {
        const KeyWriter writer = begin_channel(edit, drafts, channel);
        write_timed_keys(&writer, channel);
    } else if (channel->keys.count > 0) {
        json_edit_replace(edit, source->node, animation_new_channel(edit, drafts, channel));
    }
}
