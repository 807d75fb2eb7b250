/* Guesses a few transforms from the clips' lengths and outermost keys, and counts the keys that
 * each would put where the later clip has them. */
#include "keybone/merge/transform.h"

#include "key_hash.h"
#include "keybone/anim/baked_easing.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/rig/sides.h"
#include "merger.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FASTEST_GRID = 240, MOST_EFFECTS_COUNTED = 64 };
/* How far a time that is written with four decimals may be from its frame. */
static const double OFF_GRID = 0.00006;

static uint64_t hash_number(double number)
{
    const double rounded = number_round(number, 8);
    return bytes_hash(0, (const char *)&rounded, sizeof rounded);
}

static uint64_t value_hash(const Value *value)
{
    uint64_t hash = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *molang = value->part[axis].molang;
        if (!molang)
            hash = hash_join(hash, hash_number(value->part[axis].number));
        else
            hash =
                hash_join(hash, molang->uses & MOLANG_USES_CLOCK ? 0 : hash_text(molang->source));
    }
    return hash;
}

uint64_t key_hash(const Key *key)
{
    return value_hash(key->pre_is_held ? &key->post : &key->pre) + value_hash(&key->post) +
           key->skipped_axes;
}

const Key *channel_key_near(const Channel *channel, double time, double within)
{
    if (channel->constant || !channel->keys)
        return NULL;
    const size_t count = keys_up_to(channel->keys, channel->count, time + within);
    if (count == 0 || channel->keys[count - 1].time < time - within)
        return NULL;
    return &channel->keys[count - 1];
}

const Channel *clip_channel_of(const Clip *clip, const char *bone, ChannelKind kind)
{
    static const Channel empty = {0};
    const Bone *found = clip_find_bone(clip, bone);
    return found ? &found->channels[kind] : &empty;
}

bool channel_reads_clock(const Channel *channel)
{
    for (size_t i = 0; i < channel->count; i++)
        if (value_molang_uses(&channel->keys[i].post) & MOLANG_USES_CLOCK)
            return true;
    return false;
}

static double new_time(const Clip *clip, Transform transform, double time)
{
    switch (transform.kind) {
    case TRANSFORM_STRETCH:
        return time * transform.amount;
    case TRANSFORM_MOVE:
        return time + transform.amount;
    case TRANSFORM_SHIFT:
        return fmod(time + transform.amount, clip->length);
    case TRANSFORM_REVERSE:
        return transform.amount - time;
    case TRANSFORM_SNAP:
        return round(time * transform.amount) / transform.amount;
    default:
        return time;
    }
}

/* Of the earlier clip's timed keys and effects, how many a transform accounts for. */
typedef struct {
    size_t all;
    size_t placed; /* the later clip has something at the new time */
    size_t found;  /* and that has the same value */
} Tally;

static void tally_effects(const Clip *clip, const EffectTrack *before, const EffectTrack *after,
                          Transform transform, double within, Tally *tally)
{
    for (size_t i = 0; i < before->count && i < MOST_EFFECTS_COUNTED; i++) {
        const double time = new_time(clip, transform, before->entries[i].time);
        bool found = false;
        for (size_t j = 0; j < after->count && !found; j++)
            found = fabs(after->entries[j].time - time) <= within;
        tally->all++;
        tally->placed += found;
        tally->found += found;
    }
}

/* The inner keys of a baked easing are left out, since a retiming bakes them afresh. */
static Tally tally_of(const Clip *before, const Clip *after, Transform transform)
{
    const double within = transform.kind == TRANSFORM_NONE ? 0 : TRANSFORM_SLACK;
    Tally tally = {0};
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *bone = &before->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *old = channel_folded(before, &bone->channels[kind]);
            const Channel *channel = clip_channel_of(after, bone->name, kind);
            for (size_t k = 0; !old->constant && k < old->count; k++) {
                const Key *key = channel_key_near(
                    channel, new_time(before, transform, old->keys[k].time), within);
                tally.all++;
                tally.placed += key != NULL;
                tally.found += key && key_hash(key) == key_hash(&old->keys[k]);
            }
        }
    }
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        tally_effects(before, &before->effects[kind], &after->effects[kind], transform, within,
                      &tally);
    return tally;
}

typedef ARRAY(double) TimeList;

static int compare_times(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* In order, with each time as often as it is keyed. */
static TimeList times_of(const Clip *clip)
{
    TimeList times = {0};
    for (size_t i = 0; i < clip->bone_count; i++) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = channel_folded(clip, &clip->bones[i].channels[kind]);
            for (size_t k = 0; !channel->constant && k < channel->count; k++)
                ARRAY_PUSH(times, channel->keys[k].time);
        }
    }
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        for (size_t i = 0; i < clip->effects[kind].count; i++)
            if (clip->effects[kind].entries[i].has_time)
                ARRAY_PUSH(times, clip->effects[kind].entries[i].time);
    array_sort(times.items, times.count, sizeof(double), compare_times);
    return times;
}

static size_t count_off_grid(const TimeList *times, double fps, size_t enough)
{
    size_t count = 0;
    for (size_t i = 0; i < times->count && count < enough; i++)
        count += fabs(times->items[i] - round(times->items[i] * fps) / fps) > OFF_GRID;
    return count;
}

typedef ARRAY(Transform) Transforms;

/* The first grids that hold the later times are tried. One key that lands on a grid is no snap. */
static void guess_snaps(const TimeList *before, const TimeList *after, Transforms *guesses)
{
    enum { MOST_GRIDS = 6 };
    const size_t most = guesses->count + MOST_GRIDS;
    for (int fps = 1; fps <= FASTEST_GRID && guesses->count < most; fps++)
        if (count_off_grid(after, fps, 1) == 0 && count_off_grid(before, fps, 2) == 2)
            ARRAY_PUSH(*guesses, (Transform){TRANSFORM_SNAP, fps});
}

static void guess_from_ends(double before, double after, Transforms *guesses)
{
    if (before == after)
        return;
    if (before > 0 && after > 0)
        ARRAY_PUSH(*guesses, (Transform){TRANSFORM_STRETCH, after / before});
    ARRAY_PUSH(*guesses, (Transform){TRANSFORM_MOVE, number_round(after - before, 8)});
}

static const Channel *longest_channel(const Clip *clip)
{
    const Channel *longest = clip_channel_of(clip, "", CHANNEL_POSITION);
    for (size_t i = 0; i < clip->bone_count; i++) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &clip->bones[i].channels[kind];
            if (channel->count > longest->count)
                longest = channel;
        }
    }
    return longest;
}

/* A shift keeps the clip's ends, so its amount is read from where one key has gone. */
static void guess_shifts(const Clip *before, const Clip *after, Transforms *guesses)
{
    enum { MOST_SHIFTS = 4 };
    const Channel *old = channel_folded(before, longest_channel(before));
    if (old->count < 2 || before->length != after->length || before->length <= 0)
        return;
    const Key *key = &old->keys[old->count / 2];
    const Channel *channel =
        clip_channel_of(after, old->bone_name ? old->bone_name : "", old->kind);
    const size_t most = guesses->count + MOST_SHIFTS;
    for (size_t i = 0; i < channel->count && guesses->count < most; i++) {
        const double amount =
            fmod(channel->keys[i].time - key->time + before->length, before->length);
        if (amount > TRANSFORM_SLACK && key_hash(&channel->keys[i]) == key_hash(key))
            ARRAY_PUSH(*guesses, (Transform){TRANSFORM_SHIFT, number_round(amount, 8)});
    }
}

static Transforms guess_retimings(const Clip *before, const Clip *after)
{
    Transforms guesses = {0};
    TimeList old = times_of(before);
    TimeList new = times_of(after);
    if (old.count > 0 && new.count > 0) {
        const double old_end = old.items[old.count - 1];
        guess_from_ends(before->length, after->length, &guesses);
        guess_from_ends(old_end, new.items[new.count - 1], &guesses);
        guess_from_ends(old.items[0], new.items[0], &guesses);
        ARRAY_PUSH(guesses, (Transform){TRANSFORM_REVERSE, before->length});
        ARRAY_PUSH(guesses, (Transform){TRANSFORM_REVERSE, old.items[0] + old_end});
        guess_shifts(before, after, &guesses);
        guess_snaps(&old, &new, &guesses);
    }
    ARRAY_FREE(old);
    ARRAY_FREE(new);
    return guesses;
}

static bool is_most(size_t part, size_t all)
{
    return 4 * part >= 3 * all;
}

static Transform find_retiming(const Clip *before, const Clip *after)
{
    Transform best = {0};
    const Tally unmoved = tally_of(before, after, best);
    if (unmoved.found == unmoved.all)
        return best;
    size_t most_found = 0;
    Transforms guesses = guess_retimings(before, after);
    ARRAY_EACH (const Transform, guess, guesses) {
        const Tally tally = tally_of(before, after, *guess);
        /* Times alone may give it away, if the values were changed too or are steps that were
         * reversed. */
        const bool times_tell =
            guess->kind == TRANSFORM_STRETCH || (guess->kind == TRANSFORM_REVERSE && tally.all > 3);
        const bool times_fit =
            times_tell && tally.placed == tally.all && !is_most(unmoved.placed, tally.all);

        const bool keys_fit = is_most(tally.found, tally.all) && tally.found > unmoved.found;
        if ((times_fit || keys_fit) && (best.kind == TRANSFORM_NONE || tally.found > most_found)) {
            best = *guess;
            most_found = tally.found;
        }
    }
    ARRAY_FREE(guesses);
    return best;
}

/* A mirror adds and removes only these characters, so the rest of an expression recognises it. */
static uint64_t unsigned_molang_hash(const char *source)
{
    uint64_t hash = BYTES_HASH_START;
    for (const char *at = source; *at; at++)
        if (!strchr("-() ", *at))
            hash = bytes_hash(hash, at, 1);
    return hash;
}

typedef enum { AS_WRITTEN, WITHOUT_MOLANG_SIGNS, MIRRORED } ChannelView;

static uint64_t part_hash(const Part *part, ChannelView view, bool negates)
{
    if (!part->molang)
        return hash_number(view == MIRRORED && negates ? -part->number : part->number);
    if (view == AS_WRITTEN)
        return hash_text(part->molang->source);
    return unsigned_molang_hash(part->molang->source);
}

static uint64_t channel_hash(const Channel *channel, ChannelView view)
{
    uint64_t hash = channel->kind;
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        hash = hash_join(hash, hash_number(key->time));
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const bool negates = mirror_negates(channel->kind, axis);
            hash = hash_join(hash, part_hash(&key->pre.part[axis], view, negates));
            hash = hash_join(hash, part_hash(&key->post.part[axis], view, negates));
        }
    }
    return hash;
}

static bool is_the_same_in(const Clip *clip, const Bone *bone, const Channel *channel)
{
    const Channel *same = clip_channel_of(clip, bone->name, channel->kind);
    return channel_hash(channel, AS_WRITTEN) == channel_hash(same, AS_WRITTEN);
}

/* The hashes of the later clip's channels. */
typedef struct {
    NameIndex all, changed;
} Counterparts;

/* Only a rig says how bones such as leg0 and leg1 pair. So a channel may have gone to any bone that
 * the clip had before, or to the other side of one. */
static Counterparts index_counterparts(Arena *arena, const Clip *before, const Clip *after)
{
    Counterparts found = {0};
    for (size_t i = 0; i < after->bone_count; i++) {
        const Bone *bone = &after->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &bone->channels[kind];
            if (channel->count == 0 ||
                (!clip_find_bone(before, bone->name) &&
                 !clip_find_bone(before, bone_name_swapped(arena, bone->name))))
                continue;
            const char *name =
                arena_printf(arena, "%" PRIx64, channel_hash(channel, WITHOUT_MOLANG_SIGNS));
            names_put(&found.all, name, i);
            if (!is_the_same_in(before, bone, channel))
                names_put(&found.changed, name, i);
        }
    }
    return found;
}

static bool is_mirrored(const Clip *before, const Clip *after)
{
    Arena arena = {0};
    Counterparts later = index_counterparts(&arena, before, after);
    size_t mirrored = 0;
    size_t unmirrored = 0;
    size_t edited = 0;
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *bone = &before->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &bone->channels[kind];
            if (channel->count == 0)
                continue;
            const char *mirror = arena_printf(&arena, "%" PRIx64, channel_hash(channel, MIRRORED));
            /* An unchanged channel that a mirror would not change either says nothing. */
            if (is_the_same_in(after, bone, channel))
                unmirrored += names_get(&later.all, mirror) == NOT_FOUND;
            else if (names_get(&later.changed, mirror) != NOT_FOUND)
                mirrored++;
            else
                edited++;
        }
    }
    names_free(&later.all);
    names_free(&later.changed);
    arena_free(&arena);
    return mirrored > unmirrored && mirrored >= unmirrored + edited;
}

/* A clip of Molang alone has no keys to count. Its length and its expressions change together. */
static bool is_stretched_formula(const Clip *before, const Clip *after)
{
    if (before->last_key_time > 0 || !(before->molang_uses & MOLANG_USES_CLOCK))
        return false;
    if (before->length <= 0 || after->length <= 0 || after->length == before->length)
        return false;
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *bone = &before->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &bone->channels[kind];
            if (channel_reads_clock(channel) && is_the_same_in(after, bone, channel))
                return false;
        }
    }
    return true;
}

Transform transform_between(const Clip *before, const Clip *after)
{
    if (is_stretched_formula(before, after))
        return (Transform){TRANSFORM_STRETCH, after->length / before->length};
    const Transform retiming = find_retiming(before, after);
    if (retiming.kind == TRANSFORM_NONE && is_mirrored(before, after))
        return (Transform){.kind = TRANSFORM_MIRROR};
    return retiming;
}
