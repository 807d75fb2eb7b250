/* A key before the selection follows its first key, and a key after it follows its last. In a loop
 * every other key is both before and after it, and may be reached from both sides. */
#include "keybone/edit/falloff.h"

#include "axis_curves.h"
#include "keybone/anim/baked_easing.h"
#include "keybone/base/number.h"
#include "missing_pre.h"
#include "new_value.h"
#include "parts.h"

#include <math.h>

enum { SHARED_DECIMALS = 4, EXACT_DECIMALS = 10 };

/* How much a key takes of the change at each end of the selection. They add up to 1 at most. */
typedef struct {
    double of_first, of_last;
} Shares;

/* The seconds that pass from one time until another is played, or HUGE_VAL if it never is. */
static double seconds_until(const Clip *clip, double from, double to)
{
    if (from <= to)
        return to - from;
    const bool wraps = clip->loop == LOOP_ON && clip->length > 0 && !clip->runs_on;
    if (!wraps || from > clip->length + KEY_REACH || to < clip->loop_start)
        return HUGE_VAL;
    /* A key that is a hair away from the clip's end is the loop's last key. */
    const double to_end = clip->length - from > KEY_REACH ? clip->length - from : 0;
    return to_end + (to - clip->loop_start);
}

/* A smoothstep from 1 at no distance to 0 at the radius. It is flat at both ends, so the bump that
 * it makes has no corners. */
static double fade(double distance, double radius)
{
    const double nearness = number_round(1 - distance / radius, EXACT_DECIMALS);
    if (!(nearness > 0))
        return 0;
    return nearness * nearness * (3 - 2 * nearness);
}

static Shares shares_at(const FalloffReach *reach, double time)
{
    const double a = fade(seconds_until(reach->clip, time, reach->first), reach->seconds);
    const double b = fade(seconds_until(reach->clip, reach->last, time), reach->seconds);
    /* Where both ends reach a key, each counts as far as the other leaves room for it. So a key
     * next to one end follows that end alone, and the share never has a step or passes 1. */
    const double first_weight = a * (1 - b);
    const double last_weight = b * (1 - a);
    const double weights = first_weight + last_weight;
    if (weights == 0)
        return (Shares){a / 2, b / 2};
    const double total = a + b * (1 - a);
    return (Shares){total * first_weight / weights, total * last_weight / weights};
}

double falloff_share(const FalloffReach *reach, double time)
{
    const Shares shares = shares_at(reach, time);
    return shares.of_first + shares.of_last;
}

/* A channel's first and last selected key. */
typedef struct {
    const Key *first, *last;
} Ends;

/* False if there is nothing to spread: the falloff is off, or no key is selected. */
static bool find_ends(const ClipDraft *draft, const ChannelDraft *channel, Ends *ends)
{
    *ends = (Ends){0};
    if (!draft->session || draft->session->falloff <= 0)
        return false;
    ARRAY_EACH (const Key, key, channel->keys) {
        if (!key->draft.selected)
            continue;
        if (!ends->first)
            ends->first = key;
        ends->last = key;
    }
    return ends->first != NULL;
}

/* What is added at each end of the selection. To multiply, it is what the factors add to 1. */
typedef struct {
    Vec3 earlier, later;
    bool multiplies;
} SharedChange;

/* A whole share is exact, so that the two keys at a loop's seam stay equal. */
static Vec3 share_of(const SharedChange *change, Shares shares)
{
    const bool is_whole = shares.of_first == 1 || shares.of_last == 1;
    Vec3 amount;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double shared = change->earlier.axis[axis] * shares.of_first +
                              change->later.axis[axis] * shares.of_last;
        amount.axis[axis] = number_round(shared, is_whole ? EXACT_DECIMALS : SHARED_DECIMALS);
    }
    return amount;
}

static bool change_key(ClipDraft *draft, Key *key, Vec3 amount, bool multiplies, Error *error)
{
    if (!multiplies) {
        const Value added = value_of(amount);
        return value_add(draft, &key->pre, &added, error) &&
               value_add(draft, &key->post, &added, error);
    }
    const Vec3 factors = vec3_add((Vec3){{1, 1, 1}}, amount, 1);
    const Value factor = value_of(factors);
    key_multiply_handles(draft, key, factors);
    return value_multiply(draft, &key->pre, &factor, error) &&
           value_multiply(draft, &key->post, &factor, error);
}

static bool follows_step(const ChannelDraft *channel, const Key *key)
{
    return key > channel->keys.items && key[-1].holds;
}

/* A baked easing is one segment, which follows its ends when the draft is committed. That is over
 * once the user changes a key inside it. */
static bool is_inside_easing(const ClipDraft *draft, const ChannelDraft *channel, const Key *key,
                             const FalloffReach *reach)
{
    if (!key->draft.origin)
        return false;
    const Key *keys = channel->source->keys;
    const size_t index = (size_t)(key->draft.origin - keys);
    const BakedEasing *baked =
        baked_easing_before(channel_baked_easings(draft->clip, channel->source), index);
    if (!baked || baked->to == index)
        return false;
    return reach->last <= keys[baked->from].time || reach->first >= keys[baked->to].time;
}

static bool spread(ClipDraft *draft, ChannelDraft *channel, const SharedChange *change,
                   Error *error)
{
    Ends ends;
    if (!find_ends(draft, channel, &ends))
        return true;
    const FalloffReach reach = {draft->clip, ends.first->time, ends.last->time,
                                draft->session->falloff};
    ARRAY_EACH (Key, key, channel->keys) {
        if (key >= ends.first && key <= ends.last)
            continue;
        const Vec3 amount = share_of(change, shares_at(&reach, key->time));
        if (vec3_is_zero(amount) || is_inside_easing(draft, channel, key, &reach))
            continue;
        missing_pre_expose(key, channel->source->kind);
        const Value arrival = key->pre;
        if (!change_key(draft, key, amount, change->multiplies, error)) {
            error_prefix(error, "the falloff reaches %s: ", draft_place(draft, channel, key->time));
            return false;
        }
        /* The format keeps a step's `pre` equal to the key before, unless the `pre` is changed. */
        if (follows_step(channel, key))
            key->pre = arrival;
        new_value_settle(draft, channel, key, false);
    }
    return true;
}

bool falloff_add(ClipDraft *draft, ChannelDraft *channel, Vec3 earlier, Vec3 later, Error *error)
{
    return spread(draft, channel, &(SharedChange){.earlier = earlier, .later = later}, error);
}

bool falloff_multiply(ClipDraft *draft, ChannelDraft *channel, Vec3 factors, Error *error)
{
    const Vec3 growth = vec3_add(factors, (Vec3){{1, 1, 1}}, -1);
    return spread(draft, channel, &(SharedChange){growth, growth, .multiplies = true}, error);
}

/* One side of a key as a channel of its own, so that it is sampled as a whole channel is. */
static Channel channel_of_key(ChannelKind kind, const Key *key)
{
    return (Channel){.kind = kind, .keys = key, .count = 1, .constant = true};
}

/* Each sample has a scope of its own, so that the old and the new value draw the same random
 * numbers. */
static Vec3 sample_afresh(ClipDraft *draft, const ChannelDraft *owner, const Channel *channel,
                          double time)
{
    MolangScope scope = molang_scope_for(draft->inputs);
    Sampler sampler = draft_sampler(draft, owner);
    sampler.scope = &scope;
    scope.life_time = time;
    const Vec3 value = channel_sample(channel, &sampler, time);
    molang_scope_free(&scope);
    return value;
}

/* Molang counts as the number that it gives at that time. */
static Vec3 sample_value(ClipDraft *draft, const ChannelDraft *channel, const Value *value,
                         double time)
{
    const Key key = {.pre = *value, .post = *value};
    const Channel constant = channel_of_key(channel->source->kind, &key);
    return sample_afresh(draft, channel, &constant, time);
}

/* How far one side of a key has moved from `old`, which is NULL for a new key. */
static Vec3 distance_moved(ClipDraft *draft, const ChannelDraft *channel, const Value *old,
                           const Value *value, double time)
{
    const Vec3 before = old ? sample_value(draft, channel, old, time)
                            : sample_afresh(draft, channel, channel->source, time);
    Vec3 moved = vec3_add(sample_value(draft, channel, value, time), before, -1);
    /* A sampled value has noise in its last digits, which must not spread. */
    const bool is_exact = old && !value_has_molang(old) && !value_has_molang(value);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        moved.axis[axis] =
            number_round(moved.axis[axis], is_exact ? EXACT_DECIMALS : SHARED_DECIMALS);
    return moved;
}

static Vec3 departure_moved(ClipDraft *draft, const ChannelDraft *channel, const Key *key)
{
    const Key *origin = key->draft.origin;
    return distance_moved(draft, channel, origin ? &origin->post : NULL, &key->post, key->time);
}

static Vec3 arrival_moved(ClipDraft *draft, const ChannelDraft *channel, const Key *key)
{
    const ChannelKind kind = channel->source->kind;
    const Value arrival = key_arrival(key, kind);
    if (!key->draft.origin)
        return departure_moved(draft, channel, key);
    const Value old = key_arrival(key->draft.origin, kind);
    /* After a step, a key's `pre` only repeats the key before, and says nothing of this one. */
    if (follows_step(channel, key) && !value_equal(&old, &arrival))
        return departure_moved(draft, channel, key);
    return distance_moved(draft, channel, &old, &arrival, key->time);
}

bool falloff_spread(ClipDraft *draft, ChannelDraft *channel, Error *error)
{
    Ends ends;
    if (!find_ends(draft, channel, &ends))
        return true;
    return falloff_add(draft, channel, arrival_moved(draft, channel, ends.first),
                       departure_moved(draft, channel, ends.last), error);
}
