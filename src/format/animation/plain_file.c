/* Spells a plain clip as a file of its own, and takes the clip out of such a file again. Between
 * the two, an export can convert the file for another target. */
#include "keybone/format/plain_file.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

/* No person reads this file, so it takes the least room. */
static const JsonStyle COMPACT = {.newline = "\n", .one_line = true, .colon = ":"};

void plain_clip_free(PlainClip *clip)
{
    ARRAY_EACH (PlainBone, bone, clip->bones)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            ARRAY_FREE(bone->keys[kind]);
    ARRAY_FREE(clip->bones);
    arena_free(&clip->arena);
}

static Key key_of(const FitKey *fitted, bool smooth)
{
    Key key = {.time = fitted->time,
               .pre = value_of(fitted->pre),
               .post = value_of(fitted->post),
               .has_pre = vec3_distance(fitted->pre, fitted->post) > 0};
    key_set_smooth(&key, smooth);
    return key;
}

static JsonNew *new_channel(const KeyWriter *writer, const FitKeys *fitted, bool smooth)
{
    if (fitted->count == 1) {
        const Value value = value_of(fitted->items[0].post);
        return animation_new_key(writer, &(Key){.pre = value, .post = value});
    }
    Keys keys = {0};
    ARRAY_EACH (const FitKey, key, *fitted)
        ARRAY_PUSH(keys, key_of(key, smooth));
    JsonNew *channel = animation_new_keys(writer, keys.items, keys.count);
    ARRAY_FREE(keys);
    return channel;
}

/* Each channel is turned into text at once, since a tree of all the clip's keys would take several
 * times the memory. */
static JsonNew *new_channel_text(Arena *arena, const FitKeys *fitted, bool smooth)
{
    /* Nothing is edited: the key writer needs the edit only for its arena. */
    JsonEdit edit = json_edit_begin("", "", COMPACT);
    const KeyWriter writer = {.json = &edit, .target = target_reference()};
    Buffer text = {0};
    json_new_write(new_channel(&writer, fitted, smooth), &COMPACT, "", &text);
    json_edit_free(&edit);
    return json_new_text(arena, buffer_move_to_arena(&text, arena));
}

static JsonNew *new_bone(Arena *arena, const PlainBone *bone, bool smooth)
{
    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    if (bone->relative_to_entity) {
        JsonNew *relative_to = json_new_container(arena, JSON_NEW_RECORD);
        json_new_add(relative_to, "rotation", json_new_string(arena, "entity"));
        json_new_add(object, "relative_to", relative_to);
    }
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        if (bone->keys[kind].count > 0)
            json_new_add(object, channel_name(kind),
                         new_channel_text(arena, &bone->keys[kind], smooth));
    return object;
}

static JsonNew *new_clip(Arena *arena, const PlainClip *clip)
{
    JsonNew *object = json_new_container(arena, JSON_NEW_OBJECT);
    const char *loop = clip->loop == LOOP_ON ? "true" : "\"hold_on_last_frame\"";
    json_new_add(object, "loop", json_new_text(arena, loop));
    json_new_add(object, "animation_length", json_new_number(arena, clip->length));
    if (clip->time_update)
        json_new_add(object, "anim_time_update", json_new_string(arena, clip->time_update));
    if (clip->bones.count == 0)
        return object;

    JsonNew *bones = json_new_container(arena, JSON_NEW_OBJECT);
    ARRAY_EACH (const PlainBone, bone, clip->bones)
        json_new_add(bones, bone->name, new_bone(arena, bone, clip->smooth));
    json_new_add(object, "bones", bones);
    return object;
}

void plain_file_write(const PlainClip *clip, Buffer *out)
{
    Arena arena = {0};
    JsonNew *clips = json_new_container(&arena, JSON_NEW_OBJECT);
    json_new_add(clips, "animation.plain", new_clip(&arena, clip));
    JsonNew *root = json_new_container(&arena, JSON_NEW_OBJECT);
    json_new_add(root, "format_version", json_new_string(&arena, "1.8.0"));
    json_new_add(root, "animations", clips);
    json_new_write(root, &COMPACT, "", out);
    arena_free(&arena);
}

/* A key and a `relative_to` are records, which most files keep on one line. */
static JsonNewKind container_kind(const JsonNode *node)
{
    if (node->kind == JSON_ARRAY)
        return JSON_NEW_LIST;
    const bool is_key = json_get(node, "post") || json_get(node, "vector");
    const bool is_relative_to = node->name && text_equal(node->name, "relative_to");
    return is_key || is_relative_to ? JSON_NEW_RECORD : JSON_NEW_OBJECT;
}

static JsonNew *copy_without_layout(Arena *arena, const JsonNode *node)
{
    if (node->kind != JSON_ARRAY && node->kind != JSON_OBJECT)
        return json_new_copy(arena, node);
    JsonNew *copy = json_new_container(arena, container_kind(node));
    JSON_EACH (child, node)
        json_new_add(copy, child->name, copy_without_layout(arena, child));
    return copy;
}

const JsonNew *plain_file_clip(Arena *arena, const char *name, const Buffer *text, Error *error)
{
    const JsonNode *root =
        json_parse(arena, name, text->data, text->length, JSON_DEPTH_LIMIT, error);
    if (!root)
        return NULL;
    return copy_without_layout(arena, json_first(animation_clips(root)));
}
