/* Remembers the baked easings of a clip's channels. A channel is searched when it is first asked
 * about, so reading a clip costs nothing more, and showing it only what is on the screen. */
#include "keybone/anim/baked_easing.h"

#include <stdint.h>

typedef struct {
    BakedEasings easings;
    const Channel *folded; /* NULL until it is asked for */
    bool searched;
} Entry;

struct BakedCache {
    Arena *arena;   /* the clip's */
    Entry *entries; /* for each channel of each bone; NULL until one is needed */
};

void clip_prepare_baked_easings(Clip *clip)
{
    clip->baked_cache = arena_alloc(&clip->arena, 1, sizeof *clip->baked_cache);
    clip->baked_cache->arena = &clip->arena;
}

/* A channel that is only a copy of one of the clip's gets a new entry each time. */
static Entry *place_of(const Clip *clip, const Channel *channel)
{
    struct BakedCache *cache = clip->baked_cache;
    const size_t bone = ((uintptr_t)channel - (uintptr_t)clip->bones) / sizeof(Bone);
    if (bone >= clip->bone_count)
        return arena_alloc(cache->arena, 1, sizeof(Entry));
    if (!cache->entries)
        cache->entries = arena_alloc(cache->arena, clip->bone_count * CHANNEL_COUNT, sizeof(Entry));
    return &cache->entries[bone * CHANNEL_COUNT + channel->kind];
}

/* NULL for a channel that cannot have a baked easing. */
static Entry *entry_of(const Clip *clip, const Channel *channel)
{
    if (channel->count <= 2 || channel->unsorted || channel->lost)
        return NULL;
    Entry *entry = place_of(clip, channel);
    if (!entry->searched)
        entry->easings = keys_find_baked_easings(clip->baked_cache->arena, clip->runtime.target,
                                                 channel->kind, channel->keys, channel->count);
    entry->searched = true;
    return entry;
}

BakedEasings channel_baked_easings(const Clip *clip, const Channel *channel)
{
    const Entry *entry = entry_of(clip, channel);
    return entry ? entry->easings : (BakedEasings){0};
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
    Entry *entry = entry_of(clip, channel);
    if (!entry || entry->easings.count == 0)
        return channel;
    if (!entry->folded)
        entry->folded = fold(clip->baked_cache->arena, channel, entry->easings);
    return entry->folded;
}
