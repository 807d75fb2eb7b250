/* Reads a clip's bones. An animator has the keys of all its channels in one list and in any order,
 * so they are picked out by channel and sorted here. */
#include "parts.h"

#include "keybone/base/text.h"

#include <math.h>

/* A keyframe whose place in a channel is known. */
typedef struct {
    const JsonNode *node;
    ChannelKind kind;
    double time; /* NAN if it is no number */
} Placed;

typedef ARRAY(Placed) PlacedList;

ChannelKind project_keyframe_kind(Arena *arena, const JsonNode *keyframe)
{
    const char *name = json_string(arena, json_get(keyframe, "channel"));
    const ChannelKind kind = name ? channel_named(name) : CHANNEL_COUNT;
    return kind < CHANNEL_BEND ? kind : CHANNEL_COUNT;
}

bool project_keyframe_time(Arena *arena, const JsonNode *keyframe, double *time)
{
    const JsonNode *node = json_get(keyframe, "time");
    *time = 0;
    return !node || format_read_number(arena, node, time);
}

/* By channel, then with the keys that have no time last, then by time and by place in the text. */
static int compare_placed(const void *first, const void *second)
{
    const Placed *a = first;
    const Placed *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (!isnan(a->time) != !isnan(b->time))
        return isnan(a->time) ? 1 : -1;
    if (!isnan(a->time) && a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->node->start < b->node->start ? -1 : 1;
}

static PlacedList place_keyframes(Clip *clip, const Animator *animator)
{
    const bool only_moves = animator->group && animator->group->is_null_object;
    PlacedList list = {0};
    JSON_EACH (node, project_keyframes(animator->node)) {
        Placed placed = {node, project_keyframe_kind(&clip->arena, node), 0};
        if (placed.kind == CHANNEL_COUNT || (only_moves && placed.kind != CHANNEL_POSITION)) {
            format_note_flaw(clip, FAULT_NOT_A_KEY, node,
                             "the key has no channel that '%s' can play", animator->bone);
            continue;
        }
        if (!project_keyframe_time(&clip->arena, node, &placed.time))
            placed.time = NAN;
        ARRAY_PUSH(list, placed);
    }
    array_sort(list.items, list.count, sizeof(Placed), compare_placed);
    return list;
}

static SkippedKey skip_key(Clip *clip, const Placed *placed)
{
    const JsonNode *time = json_get(placed->node, "time");
    SkippedKey skipped = {
        .node = placed->node, .reason = SKIP_SAME_TIME, .time = placed->time, .time_text = "0"};
    if (time)
        skipped.time_text = json_new_copy(&clip->arena, time)->text;
    if (isnan(placed->time)) {
        skipped.reason = SKIP_BAD_TIME;
        format_note_flaw(clip, FAULT_BAD_TIME, time, "%s is not a time", skipped.time_text);
    } else {
        format_note_flaw(clip, FAULT_COLLIDING_TIMES, placed->node,
                         "an earlier key of the channel is at %s s too", skipped.time_text);
    }
    return skipped;
}

/* The rest of the program knows a step as a jump from the held value, so the next key gets that. */
static void follow_step(Arena *arena, const Key *step, Key *key)
{
    if (key->has_pre)
        key->own_pre = arena_copy(arena, &key->pre, 1, sizeof key->pre);
    key->pre = step->post;
    key->has_pre = !value_equal(&key->pre, &key->post);
    key->pre_is_held = true;
    if (!key->has_pre)
        key->pre = key->post;
}

/* Of the keys at one time, the first in the text counts. */
static void read_keys(Clip *clip, const Placed *placed, size_t count, Channel *channel)
{
    Key *keys = arena_alloc(&clip->arena, count, sizeof *keys);
    SkippedKey *skipped = NULL;
    for (size_t i = 0; i < count; i++) {
        if (isnan(placed[i].time) || (i > 0 && placed[i].time == placed[i - 1].time)) {
            if (!skipped)
                skipped = arena_alloc(&clip->arena, count - i, sizeof *skipped);
            skipped[channel->skipped_count++] = skip_key(clip, &placed[i]);
            continue;
        }
        Key *key = &keys[channel->count++];
        project_read_key(clip, channel->kind, placed[i].node, key);
        key->time = placed[i].time;
        if (key > keys && key[-1].holds)
            follow_step(&clip->arena, key - 1, key);
        clip->last_key_time = fmax(clip->last_key_time, key->time);
    }
    channel->node = placed->node->parent;
    channel->keys = keys;
    channel->skipped = skipped;
}

static const Vec3 *slerp_rest(const ProjectHeader *header, const Animator *animator)
{
    const bool asks = json_is(json_get(animator->node, "quaternion_interpolation"), JSON_TRUE);
    if (!asks || !header->allows_quaternions || !animator->group)
        return NULL;
    return &header->rests[animator->group - header->outliner.bones.items];
}

/* Returns false for an animator with no keys, of which version 5 saves one for every group. */
static bool read_bone(Clip *clip, const Animator *animator, Bone *bone)
{
    PlacedList placed = place_keyframes(clip, animator);
    *bone = (Bone){
        .name = animator->bone,
        .node = animator->node,
        .relative_to_entity = json_is(json_get(animator->node, "rotation_global"), JSON_TRUE),
        .is_null_object = animator->group && animator->group->is_null_object,
    };
    size_t end = 0;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const size_t first = end;
        while (end < placed.count && placed.items[end].kind == kind)
            end++;
        bone->channels[kind] = (Channel){.kind = kind, .bone_name = bone->name};
        if (end > first)
            read_keys(clip, &placed.items[first], end - first, &bone->channels[kind]);
    }
    bone->channels[CHANNEL_ROTATION].slerp_rest = slerp_rest(project_clip(clip)->header, animator);
    ARRAY_FREE(placed);
    return end > 0 || bone->relative_to_entity;
}

void project_fill_clip(Clip *clip, const void *header)
{
    const ProjectClip *data = project_read_animators(clip, header);
    clip->format_data = data;
    clip->has_unsolved_ik = data->header->has_ik;
    if (clip->node->kind != JSON_OBJECT)
        format_note_flaw(clip, FAULT_CLIP_NOT_OBJECT, clip->node, "the clip is not an object");
    Bone *bones = arena_alloc(&clip->arena, data->animator_count, sizeof *bones);
    for (size_t i = 0; i < data->animator_count; i++) {
        if (!read_bone(clip, &data->animators[i], &bones[clip->bone_count]))
            continue;
        names_put(&clip->bone_index, data->animators[i].bone, clip->bone_count);
        clip->bone_count++;
    }
    clip->bones = bones;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        clip->effects[kind] = project_read_effects(clip, kind);
    project_read_properties(clip);
}

NodePlace project_place_of(Arena *arena, const Clip *clip, const JsonNode *node)
{
    /* The node's ancestors end in a keyframe, a list, an animator, the holder and the clip. */
    const JsonNode *holder = project_clip(clip)->holder;
    const JsonNode *keyframe = NULL;
    const JsonNode *list = NULL;
    for (; node && node->parent != holder; node = node->parent) {
        keyframe = list;
        list = node;
    }
    NodePlace place = {0};
    for (size_t i = 0; !place.bone && i < clip->bone_count; i++)
        if (clip->bones[i].node == node)
            place.bone = &clip->bones[i];
    const ChannelKind kind = project_keyframe_kind(arena, keyframe);
    if (!place.bone || kind == CHANNEL_COUNT)
        return place;
    place.channel = &place.bone->channels[kind];
    double time = 0;
    if (!project_keyframe_time(arena, keyframe, &time))
        return place;
    const size_t passed = keys_up_to(place.channel->keys, place.channel->count, time);
    if (passed > 0)
        place.key = &place.channel->keys[passed - 1];
    return place;
}
