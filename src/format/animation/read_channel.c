/* Every way to write a channel and a key, and what each target makes of it. Nothing here fails:
 * what a target passes over is listed as skipped and stays in the text. */
#include "operations.h"

#include "keybone/anim/sample.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

typedef struct {
    Clip *clip;
    const Target *target;
    ChannelKind kind;
    ARRAY(SkippedKey) skipped;
} Reader;

/* GeckoLib 4 gives up on the whole clip; it is still shown, with a warning. */
static void drop_clip(Reader *reader, const JsonNode *node, const char *reason)
{
    if (reader->target->drops_odd_clips && !reader->clip->dropped) {
        reader->clip->dropped = reason;
        reader->clip->dropped_at = node;
    }
}

static Part read_part(Reader *reader, const JsonNode *node, double fallback)
{
    Part part = {.number = fallback, .node = node};
    const char *text = json_string(&reader->clip->arena, node);
    if (!text) {
        json_number(node, &part.number);
    } else if (!number_parse(text, &part.number)) {
        part.molang =
            molang_compile(&reader->clip->arena, text, runtime_dialect(reader->clip->runtime));
        reader->clip->molang_uses |= part.molang->uses;
    }
    return part;
}

static Value read_value(Reader *reader, const JsonNode *node, const Value *fallback)
{
    if (json_is(node, JSON_OBJECT))
        node = json_get(node, "vector");
    if (!is_scalar(node) &&
        (!json_is(node, JSON_ARRAY) || (node->count < AXIS_COUNT && !reader->target->short_lists)))
        return *fallback;
    const bool uniform = is_scalar(node) || node->count == 1;
    const JsonNode *item = is_scalar(node) ? node : node->first;
    Value value;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (uniform && axis > 0 && !value.part[0].molang)
            value.part[axis] = value.part[0];
        else
            value.part[axis] = read_part(reader, item, fallback->part[axis].number);
        if (item && !uniform)
            item = item->next;
    }
    return value;
}

static void read_single_curve(Reader *reader, Key *key, const JsonNode *object)
{
    const char *name =
        json_string(&reader->clip->arena,
                    json_get(object, key->text.form == KEY_VECTOR ? "easing" : "lerp_mode"));
    if (!name || key->has_pre)
        return;
    key_set_smooth(key, text_equal_folded(name, "catmullrom"));
    if (text_equal_folded(name, "step"))
        key->curve.easing.family = EASING_STEPS;
    else if (!easing_find(name, false, &key->curve.easing))
        return;
    const JsonNode *argument =
        key->text.form == KEY_VECTOR ? json_first(json_get(object, "easingArgs")) : NULL;
    const char *text = json_string(&reader->clip->arena, argument);
    const bool takes_argument = key->curve.easing.family >= EASING_BACK;
    key->curve.easing.has_argument =
        takes_argument && (text ? number_parse(text, &key->curve.easing.argument)
                                : json_number(argument, &key->curve.easing.argument));
}

static void read_curve(Reader *reader, Key *key, const JsonNode *object)
{
    if (reader->target->one_curve_a_key) {
        read_single_curve(reader, key, object);
        return;
    }
    const char *lerp = json_string(&reader->clip->arena, json_get(object, "lerp_mode"));
    const char *easing =
        reader->target->ease ? json_string(&reader->clip->arena, json_get(object, "easing")) : NULL;
    key_set_smooth(key, lerp && text_equal_folded(lerp, "catmullrom"));
    if (easing)
        easing_find(easing, true, &key->curve.easing);
}

static void read_key_object(Reader *reader, Key *key, const JsonNode *object, const Value *rest)
{
    const JsonNode *pre = json_get(object, "pre");
    const JsonNode *post = json_get(object, "post");
    const JsonNode *vector = json_get(object, "vector");
    const bool vector_wins = vector && (!post || reader->target->one_curve_a_key);
    key->text.form = vector_wins ? KEY_VECTOR : KEY_POST;
    if (vector_wins)
        post = vector;
    if (vector_wins && reader->target->one_curve_a_key)
        pre = NULL;
    if (!pre && !post)
        drop_clip(reader, object, "a key has no value");
    if (is_scalar(pre) || is_scalar(post))
        drop_clip(reader, object, "a key has one number in place of three");

    key->has_pre = pre && post;
    key->pre = read_value(reader, pre ? pre : post, rest);
    key->post = key->has_pre ? read_value(reader, post, reader->target->molang ? rest : &key->pre)
                             : key->pre;
    /* For now this only says that `post` stands alone; link_keys looks at the key before. */
    key->from_rest = reader->target->post_alone_from_rest && post && !pre && !vector_wins;
    read_curve(reader, key, object);
}

static bool read_key(Reader *reader, Key *key, const JsonNode *node)
{
    const Value rest = value_default(reader->kind);
    *key = (Key){.text.node = node};
    if (node->kind == JSON_OBJECT) {
        read_key_object(reader, key, node, &rest);
        return true;
    }
    if (node->kind != JSON_ARRAY && !(is_scalar(node) && reader->target->bare_values))
        return false;
    key->pre = key->post = read_value(reader, node, &rest);
    return true;
}

static int compare_keys(const void *first, const void *second)
{
    const Key *a = first;
    const Key *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->text.node->start < b->text.node->start ? -1 : 1;
}

/* Of keys at one time, the one written last stays. Gives the new count. */
static size_t sort_keys(Reader *reader, Key *keys, size_t count)
{
    array_sort(keys, count, sizeof *keys, compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && keys[i + 1].time == keys[i].time)
            ARRAY_PUSH(reader->skipped,
                       (SkippedKey){keys[i].text.node, SKIP_SAME_TIME, keys[i].time});
        else
            keys[kept++] = keys[i];
    }
    return kept;
}

static void link_keys(const Target *target, Key *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Key *key = &keys[i];
        const bool straight = i > 0 && !segment_is_smooth(target, key - 1, key);
        key->from_rest = key->from_rest && straight;
        /* Bedrock's smooth keys carry a `pre` of their own, which makes no step. */
        if (straight && key->has_pre && value_equal(&key[-1].post, &key->pre))
            key[-1].holds = key_is_jump(key) || !key_is_smooth(key);
    }
}

/* A name that is repeated exactly is one member to a JSON parser, so it leaves the order alone. */
static void keep_file_order(Reader *reader, Channel *channel, const Key *keys, size_t count)
{
    Key *played = arena_alloc(&reader->clip->arena, count, sizeof *played);
    NameIndex seen = {0};
    size_t kept = 0;
    bool ascending = true;
    for (size_t i = 0; i < count; i++) {
        const size_t earlier = names_get(&seen, keys[i].text.node->name);
        if (earlier != NOT_FOUND) {
            played[earlier] = keys[i];
            continue;
        }
        if (kept && keys[i].time == 0)
            drop_clip(reader, keys[i].text.node, "a key at time 0 comes after another key");
        ascending = ascending && (kept == 0 || played[kept - 1].time < keys[i].time);
        names_put(&seen, keys[i].text.node->name, kept);
        played[kept++] = keys[i];
    }
    names_free(&seen);
    channel->unsorted = ascending ? NULL : played;
    channel->unsorted_count = ascending ? 0 : kept;
}

static void read_timed_keys(Reader *reader, Channel *channel)
{
    Key *keys = arena_alloc(&reader->clip->arena, channel->node->count, sizeof *keys);
    size_t count = 0;
    bool ascending = true;
    JSON_EACH (member, channel->node) {
        double time = 0;
        if (!number_parse(member->name, &time) && !reader->target->keeps_file_order) {
            ARRAY_PUSH(reader->skipped, (SkippedKey){member, SKIP_BAD_TIME, NAN});
        } else if (!read_key(reader, &keys[count], member)) {
            ARRAY_PUSH(reader->skipped, (SkippedKey){member, SKIP_BAD_VALUE, time});
        } else {
            if (is_scalar(member))
                drop_clip(reader, member, "a key has one number in place of three");
            ascending = ascending && (count == 0 || keys[count - 1].time < time);
            keys[count++].time = time;
        }
    }
    if (!ascending && reader->target->keeps_file_order)
        keep_file_order(reader, channel, keys, count);
    channel->count = ascending ? count : sort_keys(reader, keys, count);
    channel->keys = keys;
    link_keys(reader->target, keys, channel->count);
}

size_t animation_turn_axis(const JsonNode *member)
{
    const char *name = member->name;
    if (!name || name[0] < 'x' || name[0] > 'z' || name[1] != '\0')
        return AXIS_COUNT;
    return (size_t)(name[0] - 'x');
}

static void read_turns(Reader *reader, Channel *channel)
{
    ARRAY(Turn) turns = {0};
    JSON_EACH (item, channel->node) {
        JSON_EACH (member, item) {
            const size_t axis = animation_turn_axis(member);
            if (axis < AXIS_COUNT)
                ARRAY_PUSH(turns, (Turn){axis, read_part(reader, member, 0)});
        }
    }
    channel->turns = arena_copy(&reader->clip->arena, turns.items, turns.count, sizeof(Turn));
    channel->turn_count = turns.count;
    ARRAY_FREE(turns);
}

static bool is_one_value(const Reader *reader, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT)
        return true;
    return reader->target->bare_values && (json_get(node, "vector") || json_get(node, "post"));
}

Channel animation_read_channel(Clip *clip, ChannelKind kind, const JsonNode *node)
{
    Reader reader = {.clip = clip, .target = clip->runtime.target, .kind = kind};
    Channel channel = {.kind = kind, .node = node};
    Key key;
    if (!node)
        return channel;
    if (kind == CHANNEL_ROTATION && reader.target->turn_lists && node->kind == JSON_ARRAY &&
        json_is(node->first, JSON_OBJECT)) {
        read_turns(&reader, &channel);
    } else if (!is_one_value(&reader, node)) {
        read_timed_keys(&reader, &channel);
    } else if (read_key(&reader, &key, node)) {
        key.from_rest = false;
        channel.constant = true;
        channel.keys = arena_copy(&clip->arena, &key, 1, sizeof key);
        channel.count = 1;
    }
    if (reader.skipped.count)
        channel.skipped = arena_copy(&clip->arena, reader.skipped.items, reader.skipped.count,
                                     sizeof(SkippedKey));
    channel.skipped_count = reader.skipped.count;
    ARRAY_FREE(reader.skipped);
    return channel;
}
