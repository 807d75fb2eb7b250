/* Decides which of a channel's members stay, move, come and go. */
#include "operations.h"

#include "keybone/base/number.h"

#include <math.h>

static bool step_is_disturbed(const Key *key, const Key *next)
{
    if (next->draft.origin && !value_equal(&next->pre, &next->draft.origin->pre))
        return false; /* its `pre` was set on purpose */
    return !key->draft.origin || !key->draft.origin->holds ||
           next->draft.origin != key->draft.origin + 1 ||
           !value_equal(&key->post, &key->draft.origin->post);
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
        if (writer->target->post_alone_from_rest && !key_is_smooth(before) && !key->from_rest &&
            animation_writes_post_alone(writer, key))
            key->has_pre = true;
    }
}

static const JsonNode *list_in(const JsonNode *node)
{
    while (json_is(node, JSON_OBJECT))
        node = json_get(node, json_get(node, "vector") ? "vector" : "post");
    return json_is(node, JSON_ARRAY) ? node : NULL;
}

/* Adopts the look of the channel's own keys, where it has any. */
static KeyWriter writer_for(JsonEdit *edit, const ChannelDrafts *drafts, const Channel *source)
{
    KeyWriter writer = {edit, drafts->target, drafts->target->one_curve_a_key};
    edit->style = drafts->style;
    bool list_seen = false;
    bool record_seen = false;
    for (size_t i = 0; i < source->count && !(list_seen && record_seen); i++) {
        const Key *key = &source->keys[i];
        const JsonNode *list = list_seen ? NULL : list_in(key->text.node);
        if (list)
            json_style_follow(&edit->style, list->start);
        if (!record_seen && key->text.form != KEY_BARE)
            json_style_follow(&edit->style, key->text.node->start);
        list_seen = list_seen || list;
        record_seen = record_seen || key->text.form != KEY_BARE;
    }
    if (source->count && drafts->target == drafts->clip->runtime.target && drafts->target->ease &&
        !source->keys[0].has_pre)
        writer.vectors = source->keys[0].text.form == KEY_VECTOR;
    return writer;
}

static const char *time_name(Arena *arena, const Key *key)
{
    return arena_strdup(arena, number_time_text(key->time).text);
}

JsonNew *animation_new_keys(const KeyWriter *writer, const Key *keys, size_t count)
{
    Arena *arena = &writer->json->arena;
    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    for (size_t i = 0; i < count; i++)
        json_new_add(object, time_name(arena, &keys[i]), animation_new_key(writer, &keys[i]));
    return object;
}

JsonNew *animation_new_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel)
{
    const KeyWriter writer = writer_for(edit, drafts, channel->source);
    settle_neighbours(&writer, &channel->keys);
    if (channel->constant)
        return animation_new_key(&writer, &channel->keys.items[0]);
    return animation_new_keys(&writer, channel->keys.items, channel->keys.count);
}

/* A key keeps its place in the text if its time is unchanged, or if that place is still between
 * the keys that are now before and after it. */
static bool *find_staying(JsonEdit *edit, const ChannelDraft *channel)
{
    const Keys *keys = &channel->keys;
    bool *stays = arena_alloc(&edit->arena, keys->count, sizeof *stays);
    const char *bound = NULL;
    for (size_t i = keys->count; i-- > 0;) {
        const Key *key = &keys->items[i];
        const bool fixed =
            key->draft.origin && key->time == key->draft.origin->time && !key->draft.rewrite;
        stays[i] = key->draft.origin && (fixed || !bound || key->text.node->start < bound);
        bound = fixed ? key->text.node->start : bound;
    }
    bound = NULL;
    for (size_t i = 0; i < keys->count; i++) {
        const Key *key = &keys->items[i];
        if (!stays[i])
            continue;
        stays[i] = (key->time == key->draft.origin->time && !key->draft.rewrite) || !bound ||
                   key->text.node->start > bound;
        bound = stays[i] ? key->text.node->start : bound;
    }
    return stays;
}

static void move_key(const KeyWriter *writer, const Key *key, const JsonNode *after)
{
    JsonEdit *json = writer->json;
    JsonEdit inner = json_edit_begin(json->text, json->first_indent, json->style);
    Buffer text = {0};
    animation_update_key(&(KeyWriter){&inner, writer->target, writer->vectors}, key);
    json_edit_render(&inner, key->text.node, &text);
    json_edit_free(&inner);
    json_edit_move(json, key->text.node, after, time_name(&json->arena, key),
                   json_new_text(&json->arena, buffer_move_to_arena(&text, &json->arena)));
}

static const Key *key_exactly_at(const Keys *keys, double time)
{
    const size_t passed = keys_up_to(keys->items, keys->count, time);
    return passed && keys->items[passed - 1].time == time ? &keys->items[passed - 1] : NULL;
}

/* A skipped member must not come to life when the key that hid it leaves, nor hide a new one. */
static void remove_leftovers(JsonEdit *edit, const ChannelDraft *channel)
{
    const Channel *source = channel->source;
    bool *kept = arena_alloc(&edit->arena, source->count, sizeof *kept);
    ARRAY_EACH (const Key, key, channel->keys)
        if (key->draft.origin)
            kept[key->draft.origin - source->keys] = true;
    for (size_t i = 0; i < source->count; i++)
        if (!kept[i])
            json_edit_remove(edit, source->keys[i].text.node);
    for (size_t i = 0; i < source->skipped_count; i++) {
        const SkippedKey *skipped = &source->skipped[i];
        const Key *key =
            isnan(skipped->time) ? NULL : key_exactly_at(&channel->keys, skipped->time);
        const bool undisturbed = key ? key->draft.origin && key->draft.origin->time == key->time
                                     : skipped->reason != SKIP_SAME_TIME;
        if (!undisturbed || channel->drops_skipped)
            json_edit_remove(edit, skipped->node);
    }
}

static void write_timed_keys(JsonEdit *edit, const ChannelDraft *channel, const KeyWriter *writer)
{
    const bool *stays = find_staying(edit, channel);
    const JsonNode *after = NULL;
    for (size_t i = 0; i < channel->keys.count; i++) {
        const Key *key = &channel->keys.items[i];
        if (!key->draft.origin) {
            json_edit_insert(edit, channel->source->node, after, time_name(&edit->arena, key),
                             animation_new_key(writer, key));
        } else if (!stays[i]) {
            move_key(writer, key, after);
        } else {
            if (key->time != key->draft.origin->time ||
                (key->draft.rewrite && !animation_is_plain_time(key->text.node->name)))
                json_edit_rename(edit, key->text.node, time_name(&edit->arena, key));
            animation_update_key(writer, key);
            after = key->text.node;
        }
    }
    remove_leftovers(edit, channel);
}

void animation_update_channel(JsonEdit *edit, const ChannelDrafts *drafts, ChannelDraft *channel)
{
    const Channel *source = channel->source;
    const bool was_timed = source->node->kind == JSON_OBJECT && !source->constant;
    const bool same_constant =
        source->constant && channel->constant && channel->keys.items[0].draft.origin;
    if (!same_constant && (!was_timed || channel->constant)) {
        if (channel->keys.count)
            json_edit_replace(edit, source->node, animation_new_channel(edit, drafts, channel));
        return;
    }
    const KeyWriter writer = writer_for(edit, drafts, source);
    settle_neighbours(&writer, &channel->keys);
    if (same_constant)
        animation_update_key(&writer, &channel->keys.items[0]);
    else
        write_timed_keys(edit, channel, &writer);
}
