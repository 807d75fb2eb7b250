/* A clip's bones, loop mode and length. */
#include "keybone/anim/clip.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "read_channel.h"

#include <assert.h>
#include <math.h>

static LoopMode read_loop(Clip *clip)
{
    const JsonNode *node = json_get(clip->node, "loop");
    const char *word = clip->runtime.target->loop_words ? json_string(&clip->arena, node) : NULL;
    if (json_is(node, JSON_TRUE) ||
        (word && (text_equal(word, "true") || text_equal(word, "loop"))))
        return LOOP_ON;
    return word && text_equal(word, "hold_on_last_frame") ? LOOP_HOLD : LOOP_OFF;
}

static Bone read_bone(Clip *clip, const JsonNode *node)
{
    const char *relative_to =
        json_string(&clip->arena, json_get(json_get(node, "relative_to"), "rotation"));
    Bone bone = {
        .name = node->name,
        .node = node,
        .relative_to_entity =
            clip->runtime.target->relative_to && relative_to && text_equal(relative_to, "entity"),
    };
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel channel = read_channel(clip, kind, json_get(node, channel_name(kind)));
        if (channel.count)
            clip->last_key_time = fmax(clip->last_key_time, channel.keys[channel.count - 1].time);
        bone.channels[kind] = channel;
    }
    return bone;
}

/* Of two bones with one name, the later stays. */
static void read_bones(Clip *clip, const JsonNode *members)
{
    Bone *bones = arena_alloc(&clip->arena, members->count, sizeof *bones);
    NameIndex last = {.folded = clip->runtime.target->merges_bone_case};
    size_t index = 0;
    JSON_EACH (member, members) {
        if (member->kind == JSON_OBJECT)
            names_put(&last, member->name, index);
        index++;
    }
    index = 0;
    JSON_EACH (member, members) {
        if (names_get(&last, member->name) != index++)
            continue;
        names_put(&clip->bone_index, member->name, clip->bone_count);
        bones[clip->bone_count++] = read_bone(clip, member);
    }
    clip->bones = bones;
    names_free(&last);
}

static double last_effect_time(const Clip *clip)
{
    double last = 0;
    for (const char *const *name = EFFECT_MEMBERS; *name; name++) {
        JSON_EACH (effect, json_get(clip->node, *name)) {
            double time = 0;
            if (effect->name && number_parse(effect->name, &time))
                last = fmax(last, time);
        }
    }
    return last;
}

static void read_length(Clip *clip)
{
    const JsonNode *node = json_get(clip->node, "animation_length");
    const char *text = json_string(&clip->arena, node);
    clip->length_written =
        text ? number_parse(text, &clip->length) : json_number(node, &clip->length);
    if (!clip->length_written)
        clip->length = fmax(clip->last_key_time,
                            clip->runtime.target->effects_lengthen ? last_effect_time(clip) : 0);
    /* Moves never runs on: its shortest clip is this long. */
    if (clip->length < 0.0001 && (clip->length_written || clip->last_key_time > 0) &&
        clip->runtime.target->never_endless)
        clip->length = 0.0001;
    clip->length = fmax(clip->length, 0);
}

Clip *clip_read(const char *name, const char *text, size_t length, Runtime runtime)
{
    Clip *clip = mem_alloc(1, sizeof *clip);
    Error error;
    clip->runtime = runtime;
    clip->bone_index.folded = true;
    clip->name = arena_strdup(&clip->arena, name);
    clip->text = arena_strndup(&clip->arena, text, length);
    clip->node = json_parse(&clip->arena, name, clip->text, length, JSON_DEPTH_LIMIT, &error);
    assert(clip->node);

    const JsonNode *bones = json_get(clip->node, "bones");
    if (json_is(bones, JSON_OBJECT)) {
        read_bones(clip, bones);
    } else if (bones || clip->node->kind != JSON_OBJECT) {
        clip->dropped = bones ? "its 'bones' is not an object" : "it is not an object";
        clip->dropped_at = bones ? bones : clip->node;
    }
    clip->loop = read_loop(clip);
    read_length(clip);
    return clip;
}
