/* The baked easings of a clip's channels. */
#include "keybone/anim/baked_easing.h"

#include <stdint.h>

static Arena *arena_of(const Clip *clip)
{
    return (Arena *)(uintptr_t)&clip->arena;
}

BakedEasings channel_baked_easings(const Clip *clip, const Channel *channel)
{
    if (channel->unsorted || channel->lost)
        return (BakedEasings){0};
    return keys_find_baked_easings(arena_of(clip), clip->runtime.target, channel->kind,
                                   channel->keys, channel->count);
}

static const Channel *fold(Arena *arena, const Channel *channel, BakedEasings easings)
{
    Channel *folded = arena_copy(arena, channel, 1, sizeof *channel);
    for (size_t i = 0; i < easings.count; i++)
        folded->count -= easings.items[i].to - easings.items[i].from - 1;
    Key *keys = arena_alloc(arena, folded->count, sizeof *keys);
    folded->keys = keys;
    for (size_t i = 0; i < channel->count; i++) {
        const BakedEasing *baked = baked_easing_before(easings, i);
        if (baked && i < baked->to)
            continue;
        *keys = channel->keys[i];
        if (baked)
            keys->curve.easing = baked->curve->easing;
        keys++;
    }
    return folded;
}

const Channel *channel_folded(const Clip *clip, const Channel *channel)
{
    const BakedEasings easings = channel_baked_easings(clip, channel);
    return easings.count > 0 ? fold(arena_of(clip), channel, easings) : channel;
}
