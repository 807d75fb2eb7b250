/* Finds the bone, channel and key that a node lies in, by the names of its ancestors. */
#include "operations.h"

#include "keybone/base/number.h"

/* The child of `ancestor` that is the node or holds it, or NULL. */
static const JsonNode *child_toward(const JsonNode *ancestor, const JsonNode *node)
{
    while (node && node->parent != ancestor)
        node = node->parent;
    return node;
}

static const Key *key_holding(const Channel *channel, const JsonNode *node)
{
    const JsonNode *member = child_toward(channel->node, node);
    double time = 0;
    if (!member || !member->name || !number_parse(member->name, &time))
        return NULL;
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    return passed > 0 && channel->keys[passed - 1].time == time ? &channel->keys[passed - 1] : NULL;
}

NodePlace animation_place_of(Arena *arena, const Clip *clip, const JsonNode *node)
{
    (void)arena;
    NodePlace place = {0};
    const JsonNode *bones = animation_bones(clip->node);
    const JsonNode *member = bones ? child_toward(bones, node) : NULL;
    if (!member || !member->name)
        return place;
    place.bone = clip_find_bone(clip, member->name);
    member = child_toward(member, node);
    if (!place.bone || !member || !member->name)
        return place;
    const ChannelKind kind = channel_named(member->name);
    if (kind == CHANNEL_COUNT)
        return place;
    place.channel = &place.bone->channels[kind];
    place.key = key_holding(place.channel, node);
    return place;
}
