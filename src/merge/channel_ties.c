/* Some edits span several keys: a move has an old time and a new one, a baked easing has inner keys
 * that follow from its ends, and a step repeats one key's value in the next. If the other side has
 * changed a key in such a run, merging key by key would give motion that neither side made. */
#include "channel_ties.h"

#include "key_hash.h"
#include "keybone/anim/axis_curve.h"
#include "keybone/anim/baked_easing.h"
#include "keybone/merge/merge.h"
#include "keybone/merge/transform.h"

#include <math.h>

static const char MOVED[] = "one side moved keys and the other changed keys there";
static const char EASED[] = "one side baked an easing and the other changed its keys";
static const char STEPPED[] = "one side made a step and the other changed its keys";
static const char KEYED[] = "one side changed a constant that the other copied into keys";

static const Key *key_at(const Channel *channel, double time)
{
    if (channel->constant)
        return time == 0 && channel->count > 0 ? channel->keys : NULL;
    return channel_key_near(channel, time, 0);
}

static bool same_pre(const Key *a, const Key *b)
{
    return a->pre_is_held || b->pre_is_held || value_equal(&a->pre, &b->pre);
}

static bool same_key(const Key *a, const Key *b)
{
    if (!a || !b)
        return a == b;
    return same_pre(a, b) && value_equal(&a->post, &b->post) && key_curves_equal(a, b);
}

static size_t first_from(const Channel *channel, double time)
{
    const size_t count = keys_up_to(channel->keys, channel->count, time);
    return count > 0 && channel->keys[count - 1].time == time ? count - 1 : count;
}

bool channels_differ_within(const Channel *a, const Channel *b, double from, double to)
{
    size_t i = first_from(a, from);
    size_t j = first_from(b, from);
    const size_t end = keys_up_to(a->keys, a->count, to);
    if (end + j != keys_up_to(b->keys, b->count, to) + i)
        return true;
    for (; i < end; i++, j++)
        if (a->keys[i].time != b->keys[j].time || !same_key(&a->keys[i], &b->keys[j]))
            return true;
    return false;
}

/* The same for the motion between two keys, which their outer sides are no part of. */
static bool segments_differ(const Channel *a, const Channel *b, double from, double to)
{
    const Key *starts[] = {key_at(a, from), key_at(b, from)};
    const Key *ends[] = {key_at(a, to), key_at(b, to)};
    if (!starts[0] != !starts[1] || !ends[0] != !ends[1])
        return true;
    if (starts[0] && !value_equal(&starts[0]->post, &starts[1]->post))
        return true;
    if (ends[0] && !(same_pre(ends[0], ends[1]) && key_curves_equal(ends[0], ends[1])))
        return true;
    return channels_differ_within(a, b, nextafter(from, to), nextafter(to, from));
}

/* A key that the other version lacks at its time, or has with another value. */
typedef struct {
    uint64_t hash;
    double time;
    bool is_alone; /* the other version has no key at all at that time */
} Stray;

typedef ARRAY(Stray) Strays;

static Strays strays_of(const Channel *channel, const Channel *other)
{
    Strays strays = {0};
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        const Key *counterpart = key_at(other, key->time);
        if (!counterpart || key_hash(counterpart) != key_hash(key))
            ARRAY_PUSH(strays, (Stray){key_hash(key), key->time, !counterpart});
    }
    return strays;
}

static int compare_strays(const void *first, const void *second)
{
    const Stray *a = first;
    const Stray *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->time < b->time ? -1 : 1;
}

static bool are_reversed(const Strays *lost, const Strays *gained)
{
    if (lost->count < 2 || lost->count != gained->count)
        return false;
    for (size_t i = 0; i < lost->count; i++)
        if (lost->items[i].hash != gained->items[lost->count - 1 - i].hash)
            return false;
    return true;
}

/* A value that turns up at another time may be chance. It counts as moved only if some such key has
 * left a time empty and some has taken a new one, or if the values have come back in reverse. */
void channel_find_moves(const Channel *base, const Channel *side, KeyRuns *moves)
{
    if (base->constant || side->constant)
        return;
    Strays lost = strays_of(base, side);
    Strays gained = strays_of(side, base);
    const bool reversed = are_reversed(&lost, &gained);
    const size_t earlier = moves->count;
    bool any_left = false;
    bool any_arrived = false;
    array_sort(lost.items, lost.count, sizeof(Stray), compare_strays);
    array_sort(gained.items, gained.count, sizeof(Stray), compare_strays);
    for (size_t i = 0, j = 0; i < lost.count && j < gained.count;) {
        const Stray *old = &lost.items[i];
        const Stray *new = &gained.items[j];
        i += old->hash <= new->hash;
        j += new->hash <= old->hash;
        if (old->hash != new->hash)
            continue;
        any_left |= old->is_alone;
        any_arrived |= new->is_alone;
        ARRAY_PUSH(*moves,
                   (KeyRun){fmin(old->time, new->time), fmax(old->time, new->time), MOVED, false});
    }
    if (!reversed && !(any_left && any_arrived))
        moves->count = earlier;
    ARRAY_FREE(lost);
    ARRAY_FREE(gained);
}

static int compare_runs(const void *first, const void *second)
{
    const KeyRun *a = first;
    const KeyRun *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

/* Runs that share a key become one, which is disputed if any of them is. */
static void join_runs(KeyRuns *runs)
{
    array_sort(runs->items, runs->count, sizeof(KeyRun), compare_runs);
    size_t kept = 0;
    ARRAY_EACH (const KeyRun, run, *runs) {
        KeyRun *last = kept > 0 ? &runs->items[kept - 1] : NULL;
        if (!last || run->from > last->to) {
            runs->items[kept++] = *run;
            continue;
        }
        last->to = fmax(last->to, run->to);
        if (run->is_disputed && !last->is_disputed)
            *last = (KeyRun){last->from, last->to, run->reason, true};
    }
    runs->count = kept;
}

/* The versions of a channel, as one side sees them. */
typedef struct {
    const Clip *clip; /* the side's */
    const Channel *side, *other, *base;
} View;

static void add_moves(const View *view, KeyRuns *runs)
{
    KeyRuns moves = {0};
    channel_find_moves(view->base, view->side, &moves);
    join_runs(&moves);
    ARRAY_EACH (KeyRun, move, moves) {
        move->is_disputed = channels_differ_within(view->other, view->base, move->from, move->to) &&
                            channels_differ_within(view->other, view->side, move->from, move->to);
        ARRAY_PUSH(*runs, *move);
    }
    ARRAY_FREE(moves);
}

static void add_segment(const View *view, double from, double to, const char *reason, KeyRuns *runs)
{
    if (!segments_differ(view->side, view->base, from, to))
        return;
    const bool is_disputed = segments_differ(view->other, view->base, from, to) &&
                             segments_differ(view->other, view->side, from, to);
    ARRAY_PUSH(*runs, (KeyRun){from, to, reason, is_disputed});
}

static void add_easings(const View *view, KeyRuns *runs)
{
    const Key *keys = view->side->keys;
    const BakedEasings easings = channel_baked_easings(view->clip, view->side);
    for (size_t i = 0; i < easings.count; i++)
        add_segment(view, keys[easings.items[i].from].time, keys[easings.items[i].to].time, EASED,
                    runs);
}

/* If both sides keep a step, each axis of it still merges into a step. */
static void add_steps(const View *view, KeyRuns *runs)
{
    for (size_t i = 0; i + 1 < view->side->count; i++) {
        const Key *key = &view->side->keys[i];
        if (!key->holds || key[1].pre_is_held)
            continue;
        const Key *other = key_at(view->other, key->time);
        if (!other || !other->holds || key_at(view->other, key[1].time) != other + 1)
            add_segment(view, key->time, key[1].time, STEPPED, runs);
    }
}

/* The other side's new constant can take the place of the key at 0, but not of later copies. */
static void add_copied_constant(const View *view, KeyRuns *runs)
{
    const Channel *base = view->base;
    if (!base->constant || !view->other->constant || view->side->constant ||
        same_key(base->keys, view->other->keys))
        return;
    for (size_t i = 0; i < view->side->count; i++) {
        const Key *key = &view->side->keys[i];
        if (key->time > 0 && value_equal(&key->post, &base->keys->post))
            ARRAY_PUSH(*runs, (KeyRun){0, key->time, KEYED, true});
    }
}

KeyRuns channel_find_disputes(Clip *const clips[VERSION_COUNT],
                              const Channel *const channels[VERSION_COUNT])
{
    KeyRuns runs = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const View view = {clips[side], channels[side], channels[1 - side], channels[VERSION_BASE]};
        if (view.side->count == 0)
            continue;
        add_moves(&view, &runs);
        add_easings(&view, &runs);
        add_steps(&view, &runs);
        add_copied_constant(&view, &runs);
    }
    join_runs(&runs);
    size_t kept = 0;
    ARRAY_EACH (const KeyRun, run, runs)
        if (run->is_disputed)
            runs.items[kept++] = *run;
    runs.count = kept;
    return runs;
}
