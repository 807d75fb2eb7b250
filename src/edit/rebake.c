/* Works out what an operation has done to each baked easing of a channel, and makes the keys agree.
 *
 * An easing is baked afresh if it was folded, if its ends changed and its inner keys were left
 * alone, or if all its keys turn up again moved, scaled or reversed together. As in a target that
 * has easings, it belongs to the key that it arrives at, and starts from whichever key is now
 * before that. Any other change to its inner keys was meant, so they stay and become plain keys. */
#include "keybone/edit/rebake.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"

#include <math.h>

/* In seconds. A copy's times are rounded, so they may be this far from where they belong. */
static const double COPY_TIME_SLACK = 1e-6;

/* An easing that is to be baked into a key of the draft. */
typedef struct {
    const BakedCurve *curve; /* NULL if there is none */
    const BakedEasing *baked;
    const Key *old_keys; /* that `baked` was found in */
} Arrival;

typedef struct {
    ClipDraft *draft;
    ChannelDraft *channel;
    size_t *places;    /* for each key of the source, its index in the draft or NOT_FOUND */
    Arrival *arrivals; /* for each key of the draft */
    bool *replaced;    /* for each key of the draft: it is an inner key that is to go */
} Rebake;

static size_t main_axis(const Key *from, const Key *to)
{
    size_t main = 0;
    double largest = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *start = &from->post.part[axis];
        const double change = fabs(to->pre.part[axis].number - start->number);
        if (!start->molang && change > largest) {
            main = axis;
            largest = change;
        }
    }
    return main;
}

bool bake_eased_segment(Segment segment, const BakedCurve *curve, double tolerance, Keys *between)
{
    FitKeys inner = {0};
    const double used = easing_bake(segment, curve, tolerance, &inner);
    ARRAY_EACH (const FitKey, fit, inner) {
        Key key = {.time = fit->time,
                   .pre = value_of(fit->pre),
                   .post = value_of(fit->post),
                   .has_pre = vec3_distance(fit->pre, fit->post) > 0,
                   .skipped_axes = segment.from->skipped_axes};
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (segment.from->post.part[axis].molang)
                key.pre.part[axis] = key.post.part[axis] = segment.from->post.part[axis];
        ARRAY_PUSH(*between, key);
    }
    ARRAY_FREE(inner);
    return used > 0;
}

void baked_easing_spoil(const BakedEasing *baked, ChannelKind kind, Key *keys)
{
    const int decimals = fit_decimals(baked->tolerance * channel_unit(kind));
    const size_t axis = main_axis(&keys[baked->from], &keys[baked->to]);
    Key *key = &keys[(baked->from + baked->to) / 2];
    const double number = key->post.part[axis].number + pow(10, -decimals);
    key->pre.part[axis] = key->post.part[axis] = (Part){.number = number_round(number, decimals)};
}

static bool is_unchanged(const Key *key)
{
    const Key *old = key->draft.origin;
    return old && key->time == old->time && key->has_pre == old->has_pre &&
           key->holds == old->holds && value_equal(&key->pre, &old->pre) &&
           value_equal(&key->post, &old->post) && key_curves_equal(key, old);
}

/* The draft's key that came from the source's keys[index], or NULL. */
static const Key *drafted(const Rebake *rebake, size_t index)
{
    const size_t place = rebake->places[index];
    return place == NOT_FOUND ? NULL : &rebake->channel->keys.items[place];
}

static bool has_same_ends(const Rebake *rebake, const BakedEasing *baked)
{
    const Key *from = drafted(rebake, baked->from);
    const Key *to = drafted(rebake, baked->to);
    if (!from || !to)
        return false;
    const Key *old_from = from->draft.origin;
    const Key *old_to = to->draft.origin;
    return from->time == old_from->time && to->time == old_to->time &&
           value_equal(&from->post, &old_from->post) && value_equal(&to->pre, &old_to->pre);
}

/* Whether the ends are still there, with all the inner keys and no others between them. */
static bool has_same_keys(const Rebake *rebake, const BakedEasing *baked)
{
    const size_t first = rebake->places[baked->from];
    for (size_t i = baked->from; i <= baked->to; i++)
        if (first == NOT_FOUND || rebake->places[i] != first + (i - baked->from))
            return false;
    return true;
}

/* For an easing that has the same keys. */
static bool has_unchanged_inner_keys(const Rebake *rebake, const BakedEasing *baked)
{
    for (size_t i = baked->from + 1; i < baked->to; i++)
        if (!is_unchanged(drafted(rebake, i)))
            return false;
    return true;
}

/* For an easing that has the same keys. */
static bool has_selected_inner_key(const Rebake *rebake, const BakedEasing *baked)
{
    for (size_t i = baked->from + 1; i < baked->to; i++)
        if (drafted(rebake, i)->draft.selected)
            return true;
    return false;
}

static void plan_bake(const Rebake *rebake, size_t from, size_t to, Arrival arrival)
{
    for (size_t i = from + 1; i < to; i++)
        rebake->replaced[i] = true;
    rebake->arrivals[to] = arrival;
}

/* Whether each axis of `key` has made the same share of its change as that of `old`. */
static bool has_same_shares(Segment copy, const Key *key, Segment original, const Key *old,
                            bool reversed, double slack)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *start = &copy.from->post.part[axis];
        const Part *part = &key->post.part[axis];
        if (start->molang || part->molang) {
            if (!part_equal(start, part))
                return false;
            continue;
        }
        const double old_start = original.from->post.part[axis].number;
        const double old_change = original.to->pre.part[axis].number - old_start;
        const double share =
            old_change ? (old->post.part[axis].number - old_start) / old_change : 0;
        const double change = copy.to->pre.part[axis].number - start->number;
        if (fabs(start->number + change * (reversed ? 1 - share : share) - part->number) > slack)
            return false;
    }
    return true;
}

/* Whether the keys from `first` on are those of the easing, moved and scaled in time and value. */
static bool is_copy(const Key *first, ChannelKind kind, Arrival arrival, bool reversed)
{
    const BakedEasing *baked = arrival.baked;
    const size_t steps = baked->to - baked->from;
    const Segment copy = {kind, first, first + steps};
    const Segment original = {kind, &arrival.old_keys[baked->from], &arrival.old_keys[baked->to]};
    const double scale = (copy.to->time - first->time) / (original.to->time - original.from->time);
    /* It is less than the last decimal, so that keys which were set free stay so. */
    const double slack = baked->tolerance * channel_unit(kind) / 2000;
    for (size_t i = 1; i < steps; i++) {
        const Key *key = first + i;
        const Key *old = reversed ? original.to - i : original.from + i;
        const double elapsed =
            reversed ? original.to->time - old->time : old->time - original.from->time;
        if (fabs(first->time + elapsed * scale - key->time) > COPY_TIME_SLACK || key->has_pre ||
            key->curve.kind != CURVE_LINEAR ||
            !has_same_shares(copy, key, original, old, reversed, slack))
            return false;
    }
    return segment_can_be_eased(copy);
}

/* Plans the first copy of the easing that is not planned yet, searching from `*start` on and then
 * from the beginning. Copies mostly keep their order, so `*start` moves to the end of this one.
 * Returns false if there is none. */
static bool plan_copy(const Rebake *rebake, Arrival arrival, size_t *start)
{
    const Keys *keys = &rebake->channel->keys;
    const ChannelKind kind = rebake->channel->source->kind;
    const size_t steps = arrival.baked->to - arrival.baked->from;
    for (size_t tried = 0; tried < keys->count; tried++) {
        const size_t first = (*start + tried) % keys->count;
        if (first + steps >= keys->count || rebake->replaced[first + 1])
            continue;
        const bool is_forward = is_copy(&keys->items[first], kind, arrival, false);
        if (!is_forward && !is_copy(&keys->items[first], kind, arrival, true))
            continue;
        if (!is_forward)
            arrival.curve = baked_curve_reversed(arrival.curve);
        if (arrival.curve)
            plan_bake(rebake, first, first + steps, arrival);
        *start = first + steps;
        return true;
    }
    return false;
}

static void plan_folded_copy(const Rebake *rebake, Arrival arrival, double end)
{
    const Keys *keys = &rebake->channel->keys;
    const Channel drafted_keys = {.keys = keys->items, .count = keys->count};
    const Key *key = isnan(end) ? NULL : channel_key_at(&drafted_keys, end);
    if (key)
        rebake->arrivals[key - keys->items] = arrival;
}

/* Returns false if it is not known yet what has become of the easing. */
static bool plan_by_origin(const Rebake *rebake, Arrival arrival)
{
    const BakedEasing *baked = arrival.baked;
    const size_t from = rebake->places[baked->from];
    const size_t to = rebake->places[baked->to];
    if (rebake->channel->folded && rebake->channel->folded[baked->to]) {
        if (to != NOT_FOUND)
            rebake->arrivals[to] = arrival;
        return true;
    }
    if (!has_same_keys(rebake, baked))
        return false;
    /* An edit of an end may spread to keys that are not selected, as with a falloff. */
    const bool was_spread_to = !rebake->channel->copied && !has_same_ends(rebake, baked) &&
                               !has_selected_inner_key(rebake, baked);
    const bool follows_ends = was_spread_to || has_unchanged_inner_keys(rebake, baked);
    if (follows_ends)
        plan_bake(rebake, from, to, arrival);
    return follows_ends;
}

static void note_freed(const Rebake *rebake, const BakedEasing *baked)
{
    ClipDraft *draft = rebake->draft;
    const ChannelDraft *channel = rebake->channel;
    const char *place = draft_place(draft, channel, channel->source->keys[baked->to].time);
    strings_add_once(draft->notes,
                     arena_printf(&draft->json.arena, "%s: the keys of its %s are now free", place,
                                  easing_name(baked->curve->easing)));
}

static void plan_easings(const Rebake *rebake, BakedEasings own, BakedEasings copied)
{
    const ChannelDraft *channel = rebake->channel;
    bool *planned = arena_alloc(&rebake->draft->json.arena, own.count, sizeof *planned);
    size_t start = 0;
    /* A shift makes the whole channel anew from its own keys, and may cut an easing in two. */
    const bool is_made_anew = channel->copied == channel->source;
    for (size_t i = 0; !is_made_anew && i < own.count; i++) {
        const BakedEasing *baked = &own.items[i];
        planned[i] = plan_by_origin(rebake, (Arrival){baked->curve, baked, channel->source->keys});
    }
    for (size_t i = 0; i < copied.count; i++) {
        const BakedEasing *baked = &copied.items[i];
        const Arrival arrival = {baked->curve, baked, channel->copied->keys};
        if (channel->copy_ends)
            plan_folded_copy(rebake, arrival, channel->copy_ends[i]);
        else if (!plan_copy(rebake, arrival, &start) && is_made_anew)
            note_freed(rebake, baked);
    }
    for (size_t i = 0; !channel->copied && i < own.count; i++) {
        const BakedEasing *baked = &own.items[i];
        if (!planned[i])
            plan_copy(rebake, (Arrival){baked->curve, baked, channel->source->keys}, &start);
    }
}

/* A part of a bake can be a bake by itself, and must not be left as one. */
static void spoil_remains(const Rebake *rebake, size_t first, size_t last)
{
    ClipDraft *draft = rebake->draft;
    const ChannelKind kind = rebake->channel->source->kind;
    Key *keys = &rebake->channel->keys.items[first];
    BakedEasings remains;
    do {
        remains = keys_find_baked_easings(&draft->json.arena, draft->target, kind, keys,
                                          last - first + 1);
        for (size_t i = 0; i < remains.count; i++)
            baked_easing_spoil(&remains.items[i], kind, keys);
    } while (remains.count > 0);
}

/* If some of the easing's inner keys stay behind, they are plain keys from now on. */
static void free_loose_keys(const Rebake *rebake, const BakedEasing *baked)
{
    size_t first = NOT_FOUND;
    size_t last = 0;
    for (size_t i = baked->from + 1; i < baked->to; i++) {
        const size_t place = rebake->places[i];
        if (place == NOT_FOUND || rebake->replaced[place])
            continue;
        first = place < first ? place : first;
        last = place > last ? place : last;
    }
    if (first == NOT_FOUND)
        return;
    const ChannelDraft *channel = rebake->channel;
    spoil_remains(rebake, first > 0 ? first - 1 : 0,
                  last + 1 < channel->keys.count ? last + 1 : last);
    note_freed(rebake, baked);
}

/* An easing keeps the tolerance that it has, unless that is only smaller than the usual one because
 * the old segment moved too little. */
static double tolerance_to_keep(Arrival arrival, ChannelKind kind)
{
    const BakedEasing *baked = arrival.baked;
    if (baked->tolerance >= DEFAULT_TOLERANCE)
        return baked->tolerance;
    const Segment old = {kind, &arrival.old_keys[baked->from], &arrival.old_keys[baked->to]};
    FitKeys inner = {0};
    const double usual = easing_bake(old, baked->curve, DEFAULT_TOLERANCE, &inner);
    ARRAY_FREE(inner);
    return usual == baked->tolerance ? DEFAULT_TOLERANCE : baked->tolerance;
}

/* A new inner key takes over the text of an old key at its time, if no other key has that. */
static void adopt_text(const Rebake *rebake, Key *key)
{
    const Channel *source = rebake->channel->source;
    const Key *old = channel_key_at(source, key->time);
    if (!old || old->time != key->time || source->constant)
        return;
    const size_t place = rebake->places[old - source->keys];
    if (place == NOT_FOUND || rebake->replaced[place]) {
        key->draft.origin = old;
        key->text = old->text;
    }
}

/* Why the easing cannot be baked into the segment, or NULL. */
static const char *obstacle_in(const Target *target, Segment segment)
{
    if (segment.from->holds)
        return "the key before is a step";
    if (!segment_is_straight(target, segment.from, segment.to))
        return "the way to the key has another curve or a jump";
    if (segment.to->time - segment.from->time > BAKE_SECONDS_LIMIT)
        return "the segment is too long to bake";
    if (!segment_can_be_eased(segment))
        return "its ends differ in their Molang";
    return NULL;
}

static bool stays_as_it_was(const Rebake *rebake, Segment segment, Arrival arrival)
{
    const Key *old_keys = rebake->channel->source->keys;
    const BakedEasing *baked = arrival.baked;
    return arrival.old_keys == old_keys && arrival.curve == baked->curve &&
           segment.from->draft.origin == &old_keys[baked->from] &&
           segment.to->draft.origin == &old_keys[baked->to] && has_same_ends(rebake, baked);
}

static void add_inner_keys(const Rebake *rebake, Segment segment, Arrival arrival, Keys *result)
{
    ClipDraft *draft = rebake->draft;
    const size_t first = result->count;
    const char *obstacle = obstacle_in(draft->target, segment);
    if (!obstacle && stays_as_it_was(rebake, segment, arrival)) {
        for (size_t i = arrival.baked->from + 1; i < arrival.baked->to; i++)
            ARRAY_PUSH(*result, arrival.old_keys[i]);
    } else if (!obstacle) {
        const double tolerance = tolerance_to_keep(arrival, segment.kind);
        if (!bake_eased_segment(segment, arrival.curve, tolerance, result))
            obstacle = EASING_NOT_RECOGNISABLE;
    }
    for (size_t i = first; i < result->count; i++)
        adopt_text(rebake, &result->items[i]);
    if (obstacle)
        strings_printf(draft->notes, "%s lost its %s: %s",
                       draft_place(draft, rebake->channel, segment.to->time),
                       easing_name(arrival.curve->easing), obstacle);
}

static void replace_inner_keys(const Rebake *rebake)
{
    ChannelDraft *channel = rebake->channel;
    Keys result = {0};
    const Key *previous = NULL;
    for (size_t i = 0; i < channel->keys.count; i++) {
        const Key *key = &channel->keys.items[i];
        if (rebake->replaced[i])
            continue;
        if (previous && rebake->arrivals[i].curve)
            add_inner_keys(rebake, (Segment){channel->source->kind, previous, key},
                           rebake->arrivals[i], &result);
        ARRAY_PUSH(result, *key);
        previous = key;
    }
    ARRAY_FREE(channel->keys);
    channel->keys = result;
}

static size_t *find_places(Arena *arena, const ChannelDraft *channel)
{
    const Channel *source = channel->source;
    size_t *places = arena_alloc(arena, source->count, sizeof *places);
    for (size_t i = 0; i < source->count; i++)
        places[i] = NOT_FOUND;
    for (size_t i = 0; i < channel->keys.count; i++) {
        const Key *origin = channel->keys.items[i].draft.origin;
        if (origin)
            places[origin - source->keys] = i;
    }
    return places;
}

static bool has_changed(const ChannelDraft *channel)
{
    ARRAY_EACH (const Key, key, channel->keys)
        if (!is_unchanged(key))
            return true;
    return channel->keys.count != channel->source->count;
}

static void rebake_channel(ClipDraft *draft, ChannelDraft *channel)
{
    if (channel->dropped || channel->constant || !has_changed(channel))
        return;
    const BakedEasings own = channel_baked_easings(draft->clip, channel->source);
    BakedEasings copied = {0};
    if (channel->copied)
        copied = channel_baked_easings(channel->copied_clip, channel->copied);
    if (own.count == 0 && copied.count == 0)
        return;
    Arena *arena = &draft->json.arena;
    const Rebake rebake = {.draft = draft,
                           .channel = channel,
                           .places = find_places(arena, channel),
                           .arrivals = arena_alloc(arena, channel->keys.count, sizeof(Arrival)),
                           .replaced = arena_alloc(arena, channel->keys.count, sizeof(bool))};
    plan_easings(&rebake, own, copied);
    for (size_t i = 0; i < own.count; i++)
        free_loose_keys(&rebake, &own.items[i]);
    replace_inner_keys(&rebake);
}

void draft_rebake_easings(ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        rebake_channel(draft, draft->channels.items[i]);
}
