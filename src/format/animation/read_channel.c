/* Every way to write a channel, and what each target makes of it. A channel is one value, an object
 * of keys by time, or a list of turns. Nothing here fails: what a target passes over is listed as
 * skipped and stays in the text. */
#include "operations.h"

#include "axis_members.h"
#include "keybone/anim/sample.h"
#include "keybone/base/number.h"

#include <math.h>

typedef struct {
    Clip *clip;
    const Target *target;
    Channel *channel;
    ARRAY(SkippedKey) skipped;
} Reader;

static void skip_key(Reader *reader, const JsonNode *node, SkipReason reason, double time)
{
    const SkippedKey skipped = {
        .node = node, .time_text = node->name, .reason = reason, .time = time};
    ARRAY_PUSH(reader->skipped, skipped);
}

/* By time, and then by place in the text. */
static int compare_keys(const void *first, const void *second)
{
    const Key *a = first;
    const Key *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->text.node->start < b->text.node->start ? -1 : 1;
}

/* Of keys at one time, the one written last stays. Returns the new count. */
static size_t sort_keys(Reader *reader, Key *keys, size_t count)
{
    array_sort(keys, count, sizeof *keys, compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_hidden = i + 1 < count && keys[i + 1].time == keys[i].time;
        if (is_hidden)
            skip_key(reader, keys[i].text.node, SKIP_SAME_TIME, keys[i].time);
        else
            keys[kept++] = keys[i];
    }
    return kept;
}

/* Settles what depends on two neighbours. Both `from_rest` and `holds` need a straight segment. */
static void link_keys(const Target *target, Key *keys, size_t count)
{
    if (count > 0)
        keys[0].from_rest = false;
    for (size_t i = 1; i < count; i++) {
        Key *before = &keys[i - 1];
        Key *key = &keys[i];
        if (segment_is_smooth(target, before, key)) {
            key->from_rest = false;
            continue;
        }
        /* Bedrock's smooth keys carry a `pre` of their own, which makes no step. */
        const bool differs_by_axis = key_differs_by_axis(before) || key_differs_by_axis(key);
        if (key->has_pre && !differs_by_axis && value_equal(&before->post, &key->pre))
            before->holds = key_is_jump(key) || !key_is_smooth(key);
    }
}

static void note_disorder(Reader *reader, Fault fault, const JsonNode *key, const char *what)
{
    format_note_flaw(reader->clip, fault, key, "%s", what);
    if (target_cost(reader->target, fault) == COST_CHANNEL)
        reader->channel->lost = true;
}

/* For a target that plays keys in the order they are written. A name that is repeated exactly is
 * one member to a JSON parser: the later key takes the place of the earlier. */
static void keep_file_order(Reader *reader, const Key *keys, size_t count)
{
    Key *played = arena_alloc(&reader->clip->arena, count, sizeof *played);
    NameIndex seen = {0};
    size_t kept = 0;
    bool ascending = true;
    for (size_t i = 0; i < count; i++) {
        const JsonNode *node = keys[i].text.node;
        const size_t earlier = names_get(&seen, node->name);
        if (earlier != NOT_FOUND) {
            played[earlier] = keys[i];
            continue;
        }
        if (kept > 0 && keys[i].time == 0)
            note_disorder(reader, FAULT_LATE_ZERO, node, "a key at time 0 comes after another key");
        else if (kept > 0 && keys[i].time < played[kept - 1].time)
            note_disorder(reader, FAULT_UNSORTED_TIMES, node, "a key comes after a later one");
        if (kept > 0 && keys[i].time <= played[kept - 1].time)
            ascending = false;
        names_put(&seen, node->name, kept);
        played[kept++] = keys[i];
    }
    names_free(&seen);
    if (!ascending) {
        reader->channel->unsorted = played;
        reader->channel->unsorted_count = kept;
    }
}

/* Returns false if the target skips the key. */
static bool read_timed_key(Reader *reader, const JsonNode *member, Key *key)
{
    /* A target that keeps the file's order takes a time that it cannot read for 0. */
    double time = 0;
    const bool has_time = number_parse(member->name, &time);
    if (!has_time)
        format_note_flaw(reader->clip, FAULT_BAD_TIME, member, "\"%s\" is not a time",
                         member->name);
    if (!has_time && !reader->target->keeps_file_order) {
        skip_key(reader, member, SKIP_BAD_TIME, NAN);
        return false;
    }
    if (!animation_bend_angle(reader->channel->kind, member))
        animation_note_key_flaws(reader->clip, member);
    if (!animation_read_key(reader->clip, reader->channel->kind, member, key)) {
        skip_key(reader, member, SKIP_BAD_VALUE, time);
        return false;
    }
    key->time = time;
    return true;
}

static void read_timed_keys(Reader *reader)
{
    Channel *channel = reader->channel;
    Arena *arena = &reader->clip->arena;
    Key *keys = arena_alloc(arena, channel->node->count, sizeof *keys);
    size_t count = 0;
    bool ascending = true;
    JSON_EACH (member, channel->node) {
        if (!read_timed_key(reader, member, &keys[count]))
            continue;
        if (count > 0 && keys[count].time <= keys[count - 1].time)
            ascending = false;
        count++;
    }
    if (!ascending) {
        if (reader->target->keeps_file_order)
            keep_file_order(reader, keys, count);
        count = sort_keys(reader, keys, count);
    }
    if (reader->target->skip_words)
        keys_fill_skipped(reader->target, channel->kind, keys, count);
    link_keys(reader->target, keys, count);
    channel->keys = keys;
    channel->count = count;
    channel->skipped_count = reader->skipped.count;
    if (reader->skipped.count > 0)
        channel->skipped =
            arena_copy(arena, reader->skipped.items, reader->skipped.count, sizeof(SkippedKey));
    ARRAY_FREE(reader->skipped);
}

size_t animation_turn_axis(const JsonNode *member)
{
    const char *name = member->name;
    if (!name || name[0] < 'x' || name[0] > 'z' || name[1] != '\0')
        return AXIS_COUNT;
    return (size_t)(name[0] - 'x');
}

static void read_turns(Clip *clip, Channel *channel)
{
    ARRAY(Turn) turns = {0};
    JSON_EACH (item, channel->node) {
        JSON_EACH (member, item) {
            const size_t axis = animation_turn_axis(member);
            if (axis < AXIS_COUNT)
                ARRAY_PUSH(turns, (Turn){axis, animation_read_part(clip, member, 0)});
        }
    }
    channel->turns = arena_copy(&clip->arena, turns.items, turns.count, sizeof(Turn));
    channel->turn_count = turns.count;
    ARRAY_FREE(turns);
}

static void read_constant(Clip *clip, Channel *channel)
{
    Key key;
    const bool is_container =
        channel->node->kind == JSON_ARRAY || channel->node->kind == JSON_OBJECT;
    if (is_container && !animation_bend_angle(channel->kind, channel->node))
        animation_note_key_flaws(clip, channel->node);
    if (!animation_read_key(clip, channel->kind, channel->node, &key)) {
        channel->skips_its_value = is_scalar(channel->node);
        return;
    }
    key.from_rest = false;
    channel->constant = true;
    channel->keys = arena_copy(&clip->arena, &key, 1, sizeof key);
    channel->count = 1;
}

static bool is_list_of_turns(const Target *target, const Channel *channel)
{
    if (channel->kind != CHANNEL_ROTATION || !target->turn_lists)
        return false;
    return channel->node->kind == JSON_ARRAY && json_is(channel->node->first, JSON_OBJECT);
}

static bool is_one_value(const Target *target, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT)
        return true;
    return target->object_constants && (json_get(node, "vector") || json_get(node, "post"));
}

Channel animation_read_channel(Clip *clip, const JsonNode *bone, ChannelKind kind)
{
    const Target *target = clip->runtime.target;
    Channel channel = {
        .kind = kind, .bone_name = bone->name, .node = json_get(bone, channel_name(kind))};
    if (kind >= channel_kinds_of(target))
        channel.node = NULL;
    if (!channel.node)
        return channel;
    animation_note_channel_flaws(clip, &channel);
    if (is_list_of_turns(target, &channel))
        read_turns(clip, &channel);
    else if (is_one_value(target, channel.node) || animation_bend_angle(kind, channel.node))
        read_constant(clip, &channel);
    else
        read_timed_keys(&(Reader){.clip = clip, .target = target, .channel = &channel});
    channel.unkeyed_axes = keys_unkeyed_axes(channel.keys, channel.count);
    return channel;
}
