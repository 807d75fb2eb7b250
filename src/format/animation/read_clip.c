/* Reads a clip's bones, effects, properties, loop mode and length, as its target does. */
#include "operations.h"

#include "keybone/base/text.h"

#include <math.h>

/* In seconds, for a target whose clips never run on without end. */
static const double SHORTEST_LENGTH = 0.0001;

static LoopMode read_loop(Clip *clip)
{
    const Target *target = clip->runtime.target;
    const JsonNode *node = json_get(clip->node, "loop");
    if (target->length_rule == LENGTH_OF_KEYS)
        return LOOP_OFF;
    if (json_is(node, JSON_TRUE))
        return LOOP_ON;
    const char *word = json_string(&clip->arena, node);
    if (!word)
        return LOOP_OFF;
    if (text_equal(word, "hold_on_last_frame"))
        return target->loop_words ? LOOP_HOLD : LOOP_OFF;
    /* What a strict target makes of another word is not known, so it plays as it was meant. */
    const bool counts = target->strict_words ||
                        (target->more_loop_words && text_is_one_of(word, target->more_loop_words));
    const bool means_loop = text_equal(word, "true") || text_equal(word, "loop");
    return counts && means_loop ? LOOP_ON : LOOP_OFF;
}

static bool is_relative_to_entity(Clip *clip, const JsonNode *bone)
{
    if (!clip->runtime.target->relative_to)
        return false;
    const JsonNode *rotation = json_get(json_get(bone, "relative_to"), "rotation");
    const char *space = json_string(&clip->arena, rotation);
    return space && text_equal(space, "entity");
}

static Bone read_bone(Clip *clip, const JsonNode *node, const char *name)
{
    Bone bone = {
        .name = name,
        .node = node,
        .relative_to_entity = is_relative_to_entity(clip, node),
    };
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel channel = animation_read_channel(clip, node, kind);
        if (channel.count)
            clip->last_key_time = fmax(clip->last_key_time, channel.keys[channel.count - 1].time);
        bone.channels[kind] = channel;
        bone.channels[kind].bone_name = name;
    }
    return bone;
}

/* Of two bones with one name, the later stays. A member that is no object is no bone. */
static void read_bones(Clip *clip, const JsonNode *members)
{
    Bone *bones = arena_alloc(&clip->arena, members->count, sizeof *bones);
    NameIndex last_of_name = {.folded = clip->runtime.target->bone_names == BONE_NAMES_MERGED};
    const char **names = arena_alloc(&clip->arena, members->count, sizeof *names);
    size_t index = 0;
    JSON_EACH (member, members) {
        names[index] = bone_played_name(&clip->arena, clip->runtime.target, member->name);
        if (member->kind == JSON_OBJECT)
            names_put(&last_of_name, names[index], index);
        index++;
    }
    index = 0;
    JSON_EACH (member, members) {
        if (names_get(&last_of_name, names[index]) == index) {
            names_put(&clip->bone_index, names[index], clip->bone_count);
            bones[clip->bone_count++] = read_bone(clip, member, names[index]);
        }
        index++;
    }
    clip->bones = bones;
    names_free(&last_of_name);
}

static double last_effect_time(const Clip *clip)
{
    double last = 0;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const EffectTrack *track = &clip->effects[kind];
        if (!text_is_one_of(EFFECT_MEMBERS[kind], clip->runtime.target->clip_members))
            continue;
        for (size_t i = 0; i < track->count; i++)
            if (track->entries[i].has_time)
                last = fmax(last, track->entries[i].time);
    }
    return last;
}

/* A clip without timed keys needs no length, and plays alike whether it loops or not. */
static void run_on(Clip *clip)
{
    clip->length_written = false;
    if (clip->last_key_time == 0)
        return;
    clip->runs_on = true;
    if (clip->loop != LOOP_ON)
        return;
    clip->loop = LOOP_OFF;
    format_note_flaw(clip, FAULT_LOOP_WITHOUT_LENGTH, json_get(clip->node, "loop"),
                     "the clip has no \"animation_length\"");
}

static void read_length(Clip *clip)
{
    const Target *target = clip->runtime.target;
    const JsonNode *node = json_get(clip->node, "animation_length");
    if (target->length_rule == LENGTH_OF_KEYS)
        format_read_number(&clip->arena, node, &clip->unused_length);
    else
        clip->length_written = format_read_number(&clip->arena, node, &clip->length);
    if (target->length_rule == LENGTH_OR_FOR_EVER && clip->length <= 0)
        run_on(clip);
    if (!clip->length_written) {
        clip->length = clip->last_key_time;
        if (target->effects_lengthen)
            clip->length = fmax(clip->length, last_effect_time(clip));
    }
    const bool has_end = clip->length_written || clip->last_key_time > 0;
    if (has_end && target->never_endless)
        clip->length = fmax(clip->length, SHORTEST_LENGTH);
    clip->length = fmax(clip->length, 0);
}

/* The member is named for ticks, but holds seconds. */
static void read_loop_start(Clip *clip)
{
    if (!clip->runtime.target->has_loop_start)
        return;
    const JsonNode *node = json_get(clip->node, "loopTick");
    double start = 0;
    if (!node)
        return;
    const bool is_number = format_read_number(&clip->arena, node, &start);
    const bool is_past_end = clip->length > 0 && start > clip->length;
    clip->loop = LOOP_ON;
    if (!is_number || start < 0 || is_past_end)
        format_note_flaw(clip, FAULT_LOOP_START, node,
                         "\"loopTick\" is not a time in seconds from 0 to the clip's length");
    else
        clip->loop_start = start;
}

void animation_fill_clip(Clip *clip, const void *header)
{
    const JsonNode *bones = animation_bones(clip->node);
    animation_note_clip_flaws(clip);
    if (json_is(bones, JSON_OBJECT))
        read_bones(clip, bones);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        clip->effects[kind] = animation_read_effects(clip, kind);
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++)
        clip->properties[property] = json_get(clip->node, CLIP_PROPERTIES[property]);
    clip->loop = read_loop(clip);
    read_length(clip);
    read_loop_start(clip);
    animation_read_links(clip, header);
}
