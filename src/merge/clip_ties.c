/* In a clip that both sides have changed, ties what must not be mixed. If one side has retimed
 * or mirrored it, the other's keys were made for a clip that is gone, so all that is timed is tied.
 * Otherwise only runs of keys within a channel are. */
#include "bone_renames.h"
#include "channel_ties.h"
#include "merger.h"

#include "keybone/merge/transform.h"

#include <math.h>

typedef struct {
    Merger *merger;
    const Shape *shape;
    const JsonNode *const *nodes;
    Clip *const *clips;
} ClipVersions;

typedef struct {
    double from, to;
} Range;

static const Range ALL_TIMES = {-HUGE_VAL, HUGE_VAL};

static bool is_timeless(const Channel *channel)
{
    return channel->count == 0 || (channel->constant && !channel_reads_clock(channel));
}

/* Whether any channel of `a` differs in `b`. Only a mirror changes what is timeless. */
static bool has_other_keys(const Clip *a, const Clip *b, Range range, bool counts_timeless)
{
    for (size_t i = 0; i < a->bone_count; i++) {
        const Bone *bone = &a->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *own = &bone->channels[kind];
            const Channel *other = clip_channel_of(b, bone->name, kind);
            const bool counts = counts_timeless || !is_timeless(own) || !is_timeless(other);
            if (counts && channels_differ_within(own, other, range.from, range.to))
                return true;
        }
    }
    return false;
}

static uint64_t hash_entry(const JsonNode *node, double time, Range range)
{
    if (time < range.from || time > range.to)
        return 0;
    return hash_join(bytes_hash(0, (const char *)&time, sizeof time),
                     meaning_of(&PLAIN_SHAPE, node));
}

static uint64_t hash_effects(const Clip *clip, Range range)
{
    uint64_t sum = 0;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const EffectTrack *track = &clip->effects[kind];
        for (size_t i = 0; i < track->count; i++)
            sum += hash_entry(track->entries[i].node, track->entries[i].time, range);
    }
    for (size_t i = 0; i < clip->marker_count; i++)
        sum += hash_entry(clip->markers[i].node, clip->markers[i].time, range);
    return sum;
}

static bool differ_in_time(const Clip *a, const Clip *b, Range range)
{
    const bool length_counts = range.to >= a->length && (a->length_written || b->length_written);
    return has_other_keys(a, b, range, false) || has_other_keys(b, a, range, false) ||
           hash_effects(a, range) != hash_effects(b, range) ||
           (length_counts && a->length != b->length);
}

static bool differ_in_keys(const Clip *a, const Clip *b)
{
    return has_other_keys(a, b, ALL_TIMES, true) || has_other_keys(b, a, ALL_TIMES, true);
}

static bool keeps_a_key_within(const Channel *base, const Channel *side, Range range)
{
    for (size_t i = 0; !base->constant && i < base->count; i++) {
        const double time = base->keys[i].time;
        if (time > range.from && time < range.to && !channels_differ_within(base, side, time, time))
            return true;
    }
    return false;
}

/* Finds a part of the clip that was retimed in all its bones: keys have moved in several channels,
 * and either the clip's end has moved too, or no channel stands still among them. */
static bool find_retimed_range(const Clip *base, const Clip *side, Range *range)
{
    bool(*has_moves)[CHANNEL_COUNT] = mem_alloc(base->bone_count, sizeof *has_moves);
    size_t moved = 0;
    KeyRuns moves = {0};
    for (size_t i = 0; i < base->bone_count; i++) {
        const Bone *bone = &base->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const size_t earlier = moves.count;
            channel_find_moves(&bone->channels[kind], clip_channel_of(side, bone->name, kind),
                               &moves);
            has_moves[i][kind] = moves.count > earlier;
            moved += has_moves[i][kind];
        }
    }
    *range = (Range){HUGE_VAL, -HUGE_VAL};
    ARRAY_EACH (const KeyRun, move, moves)
        *range = (Range){fmin(range->from, move->from), fmax(range->to, move->to)};
    bool all_move = moved > 1;
    for (size_t i = 0; all_move && i < base->bone_count; i++) {
        const Bone *bone = &base->bones[i];
        for (ChannelKind kind = 0; all_move && kind < CHANNEL_COUNT; kind++) {
            const Channel *other = clip_channel_of(side, bone->name, kind);
            all_move =
                has_moves[i][kind] || !keeps_a_key_within(&bone->channels[kind], other, *range);
        }
    }
    const bool end_moves = moved > 1 && base->length_written && base->length != side->length;
    if (end_moves)
        range->to = HUGE_VAL;
    ARRAY_FREE(moves);
    mem_free(has_moves);
    return all_move || end_moves;
}

/* Says why the other side's keys do not fit the side's clip, or returns NULL. */
static const char *find_misfit(const Clip *base, const Clip *side, const Clip *other)
{
    const Transform transform = transform_between(base, side);
    if (transform.kind == TRANSFORM_MIRROR) {
        const bool adds_effects = hash_effects(other, ALL_TIMES) != hash_effects(base, ALL_TIMES) &&
                                  hash_effects(other, ALL_TIMES) != hash_effects(side, ALL_TIMES);
        if (adds_effects || (differ_in_keys(other, base) && differ_in_keys(other, side)))
            return "one side mirrored the clip and the other changed its keys";
        return NULL;
    }
    Range range = ALL_TIMES;
    if (transform.kind == TRANSFORM_NONE && !find_retimed_range(base, side, &range))
        return NULL;
    if (differ_in_time(base, other, range) && differ_in_time(side, other, range))
        return "one side retimed the clip and the other changed it on the old timing";
    return NULL;
}

static void tie_timed_members(const ClipVersions *versions, const char *reason)
{
    Tie *tie = tie_create(versions->merger, reason);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        JSON_EACH (member, versions->nodes[version])
            if (shape_of_child(versions->shape, member)->is_timed)
                tie_add(versions->merger, tie, member->start);
}

/* A clip's nodes point into its own copy of the text. */
static void tie_node(const ClipVersions *versions, MergeVersion version, const JsonNode *node,
                     Tie *tie)
{
    const ptrdiff_t offset = node->start - versions->clips[version]->node->start;
    tie_add(versions->merger, tie, versions->nodes[version]->start + offset);
}

static void tie_run(const ClipVersions *versions, const Channel *const channels[VERSION_COUNT],
                    const KeyRun *run)
{
    Tie *tie = tie_create(versions->merger, run->reason);
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const Channel *channel = channels[version];
        /* The base's constant stands for the whole channel, which the sides may have as keys. */
        if (version == VERSION_BASE && channel->constant)
            continue;
        size_t i = keys_up_to(channel->keys, channel->count, run->to);
        while (i-- > 0 && channel->keys[i].time >= run->from)
            tie_node(versions, version, channel->keys[i].text.node, tie);
    }
}

static void tie_channel(const ClipVersions *versions, const char *bone, ChannelKind kind)
{
    const Channel *channels[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        channels[version] = clip_channel_of(versions->clips[version], bone, kind);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (!channels_differ_within(channels[side], channels[VERSION_BASE], -HUGE_VAL, HUGE_VAL))
            return;
    KeyRuns runs = channel_find_disputes(versions->clips, channels);
    ARRAY_EACH (const KeyRun, run, runs)
        tie_run(versions, channels, run);
    ARRAY_FREE(runs);
}

static bool has_moved_keys(const BoneRename *rename)
{
    KeyRuns moves = {0};
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        channel_find_moves(&rename->was->channels[kind], &rename->is->channels[kind], &moves);
    const bool has_moved = moves.count > 0;
    ARRAY_FREE(moves);
    return has_moved;
}

static bool bones_differ(const Clip *a, const Clip *b, const char *bone)
{
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        if (channels_differ_within(clip_channel_of(a, bone, kind), clip_channel_of(b, bone, kind),
                                   -HUGE_VAL, HUGE_VAL))
            return true;
    return false;
}

/* The text of a bone that was renamed and retimed may be too unlike its old one to be merged with
 * it, so the whole bone is tied. `tied` gets the names of such bones. */
static void tie_renamed_bones(const ClipVersions *versions, const BoneRenames *renames,
                              const Clip *other, NameIndex *tied)
{
    ARRAY_EACH (const BoneRename, rename, renames->list) {
        const char *name = rename->was->name;
        const bool is_disputed = has_moved_keys(rename) &&
                                 bones_differ(other, versions->clips[VERSION_BASE], name) &&
                                 bones_differ(other, &renames->clip, name);
        if (!is_disputed || names_put(tied, name, 0) != NOT_FOUND)
            continue;
        Tie *tie = tie_create(versions->merger,
                              "one side renamed and retimed the bone and the other changed it");
        for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
            const Bone *bone = clip_find_bone(versions->clips[version], name);
            if (bone)
                tie_node(versions, version, bone->node, tie);
        }
    }
}

static void tie_bones(const ClipVersions *versions, const BoneRenames renames[SIDE_COUNT])
{
    NameIndex tied = {.folded = true};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        tie_renamed_bones(versions, &renames[side], versions->clips[1 - side], &tied);
    const Clip *ours = versions->clips[VERSION_OURS];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Clip *clip = versions->clips[side];
        for (size_t i = 0; i < clip->bone_count; i++) {
            const char *bone = clip->bones[i].name;
            const bool has_had_turn = clip != ours && clip_find_bone(ours, bone);
            if (has_had_turn || names_get(&tied, bone) != NOT_FOUND)
                continue;
            for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
                tie_channel(versions, bone, kind);
        }
    }
    names_free(&tied);
}

static const char *find_misfit_of_either(Clip *const clips[VERSION_COUNT])
{
    const char *misfit =
        find_misfit(clips[VERSION_BASE], clips[VERSION_OURS], clips[VERSION_THEIRS]);
    if (misfit)
        return misfit;
    return find_misfit(clips[VERSION_BASE], clips[VERSION_THEIRS], clips[VERSION_OURS]);
}

/* A mirror shows in the names as they are, and a retiming in those of the base. */
void clip_add_ties(Merger *merger, const Shape *shape, const JsonNode *const nodes[VERSION_COUNT],
                   Clip *const clips[VERSION_COUNT])
{
    BoneRenames renames[SIDE_COUNT];
    Clip *as_in_base[VERSION_COUNT] = {[VERSION_BASE] = clips[VERSION_BASE]};
    size_t renamed = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        renames[side] = bone_renames_find(clips[VERSION_BASE], clips[side]);
        as_in_base[side] = &renames[side].clip;
        renamed += renames[side].list.count;
    }
    const ClipVersions versions = {merger, shape, nodes, as_in_base};
    const char *misfit = find_misfit_of_either(clips);
    if (!misfit && renamed > 0)
        misfit = find_misfit_of_either(as_in_base);
    if (misfit)
        tie_timed_members(&versions, misfit);
    else
        tie_bones(&versions, renames);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        bone_renames_free(&renames[side]);
    ties_sort(merger);
}
