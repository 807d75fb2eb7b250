/* A bone that has gone is paired with a new one by the values of its keys alone. renames.c goes by
 * their times as well, so it loses sight of a bone that was both renamed and retimed. */
#include "bone_renames.h"

#include "key_hash.h"
#include "merger.h"

typedef ARRAY(uint64_t) Hashes;

/* A bone that only one of the two clips has. */
typedef struct {
    const Bone *bone;
    Hashes values, timed_values; /* of its keys, sorted */
    bool is_taken;
} LoneBone;

typedef ARRAY(LoneBone) LoneBones;

static int compare_hashes(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static LoneBone describe(const Bone *bone)
{
    LoneBone lone = {.bone = bone};
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *channel = &bone->channels[kind];
        for (size_t i = 0; i < channel->count; i++) {
            const Key *key = &channel->keys[i];
            const uint64_t value = hash_join(kind, key_hash(key));
            ARRAY_PUSH(lone.values, value);
            ARRAY_PUSH(lone.timed_values,
                       bytes_hash(value, (const char *)&key->time, sizeof key->time));
        }
    }
    array_sort(lone.values.items, lone.values.count, sizeof(uint64_t), compare_hashes);
    array_sort(lone.timed_values.items, lone.timed_values.count, sizeof(uint64_t), compare_hashes);
    return lone;
}

static LoneBones bones_only_in(const Clip *clip, const Clip *other)
{
    LoneBones found = {0};
    for (size_t i = 0; i < clip->bone_count; i++)
        if (!clip_find_bone(other, clip->bones[i].name))
            ARRAY_PUSH(found, describe(&clip->bones[i]));
    return found;
}

static void free_lone_bones(LoneBones *bones)
{
    ARRAY_EACH (LoneBone, lone, *bones) {
        ARRAY_FREE(lone->values);
        ARRAY_FREE(lone->timed_values);
    }
    ARRAY_FREE(*bones);
}

static size_t count_shared(const Hashes *a, const Hashes *b)
{
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        const int order = compare_hashes(&a->items[i], &b->items[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

/* The two must share more than half of their values. Equal times tell two legs apart that have the
 * same values. */
static LoneBone *find_successor(const LoneBone *gone, LoneBones *added)
{
    LoneBone *best = NULL;
    size_t best_score = 0;
    ARRAY_EACH (LoneBone, candidate, *added) {
        if (candidate->is_taken)
            continue;
        const size_t shared = count_shared(&gone->values, &candidate->values);
        if (2 * shared <= gone->values.count || 2 * shared <= candidate->values.count)
            continue;
        const size_t score = shared + count_shared(&gone->timed_values, &candidate->timed_values);
        if (score > best_score) {
            best = candidate;
            best_score = score;
        }
        const bool is_exact = score == 2 * gone->values.count && shared == candidate->values.count;
        if (is_exact)
            return candidate;
    }
    return best;
}

static void give_old_names(BoneRenames *renames, const Clip *side)
{
    Bone *bones = mem_alloc(side->bone_count, sizeof *bones);
    for (size_t i = 0; i < side->bone_count; i++)
        bones[i] = side->bones[i];
    ARRAY_EACH (const BoneRename, rename, renames->list)
        bones[rename->is - side->bones].name = rename->was->name;
    renames->bones = bones;
    renames->clip = *side;
    renames->clip.bones = bones;
    renames->clip.bone_index = (NameIndex){.folded = side->bone_index.folded};
    for (size_t i = 0; i < side->bone_count; i++)
        names_put(&renames->clip.bone_index, bones[i].name, i);
}

BoneRenames bone_renames_find(const Clip *base, const Clip *side)
{
    BoneRenames renames = {0};
    LoneBones gone = bones_only_in(base, side);
    LoneBones added = bones_only_in(side, base);
    ARRAY_EACH (const LoneBone, old, gone) {
        LoneBone *successor = find_successor(old, &added);
        if (!successor)
            continue;
        successor->is_taken = true;
        ARRAY_PUSH(renames.list, (BoneRename){old->bone, successor->bone});
    }
    free_lone_bones(&gone);
    free_lone_bones(&added);
    give_old_names(&renames, side);
    return renames;
}

void bone_renames_free(BoneRenames *renames)
{
    ARRAY_FREE(renames->list);
    names_free(&renames->clip.bone_index);
    mem_free(renames->bones);
}
