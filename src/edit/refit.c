/* The rearranged keys are played as the target would, and compared with the meant motion on whole
 * milliseconds. A segment that strays is mended in the cheapest way that works: first a jump that
 * the target would reach early is split into two keys, and then the segment is baked. What strays
 * even then is reported. */
#include "refit.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"
#include "mode_handles.h"

#include <math.h>

/* Most segments are exact, which a few probes show: all are within a twentieth of the tolerance.
 * The others are probed at every millisecond, or in strides if they have more than MOST_PROBES. */
enum { FEW_PROBES = 37, MOST_PROBES = 20000, EXACTNESS = 20 };
/* Baking one segment can disturb its neighbour, which the next round then bakes. */
enum { MOST_ROUNDS = 3 };

/* In seconds. Times this close are one moment. */
static const double INSTANT = 1e-9;

typedef struct {
    ClipDraft *draft;
    ChannelDraft *channel;
    Sampler sampler;
    Curve meant;
    double from, to; /* the times to refit between */
    AxisSet unkeyed_axes;
} Refit;

/* The largest distance from the meant motion, in the channel's units, and when it occurs. */
typedef struct {
    double distance, time;
} Miss;

static Channel drafted_channel(const Refit *refit)
{
    const ChannelDraft *channel = refit->channel;
    return (Channel){.kind = channel->source->kind,
                     .keys = channel->keys.items,
                     .count = channel->keys.count,
                     .unkeyed_axes = refit->unkeyed_axes};
}

/* Whether the Molang at either end of the segment that leaves `key` passes the test. */
static bool segment_has_molang(const Key *key, bool (*test)(const Molang *))
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *start = key->post.part[axis].molang;
        const Molang *end = key[1].pre.part[axis].molang;
        if ((start && test(start)) || (end && test(end)))
            return true;
    }
    return false;
}

static bool is_random(const Molang *molang)
{
    return molang->uses & MOLANG_USES_RANDOM;
}

static bool reads_more_than_the_clock(const Molang *molang)
{
    const unsigned others =
        MOLANG_USES_THIS | MOLANG_USES_RANDOM | MOLANG_USES_LIFE_TIME | MOLANG_USES_KEY_PROGRESS;
    return molang->input_count > 0 || (molang->uses & others);
}

static bool segment_is_measured(const Refit *refit, const Key *key)
{
    const bool in_range = key->time >= refit->from - 1e-9 && key[1].time <= refit->to + 1e-9;
    return in_range && !segment_has_molang(key, is_random);
}

/* Baking would freeze the inputs of Molang at the values that they happen to have. */
static bool segment_may_be_baked(const Refit *refit, const Key *key)
{
    return segment_is_measured(refit, key) && !segment_has_molang(key, reads_more_than_the_clock);
}

/* At the very moment of a jump, either of its sides is right. */
static double distance_at(const Refit *refit, const Channel *keys, double time)
{
    const Curve *meant = &refit->meant;
    const Vec3 played = channel_sample(keys, &refit->sampler, time);
    const double distance = vec3_distance(played, meant->at(meant->context, time));
    if (distance <= meant->tolerance)
        return distance;
    const double before = vec3_distance(played, meant->at(meant->context, time - INSTANT));
    const double after = vec3_distance(played, meant->at(meant->context, time + INSTANT));
    const double nearer_side = fmin(before, after);
    return nearer_side <= meant->tolerance ? nearer_side : distance;
}

/* Over the milliseconds strictly inside the segment that leaves keys[index]. The first and the last
 * are always probed, since that is where a jump leaves its mark. */
static Miss probe_segment(const Refit *refit, size_t index, long long probes)
{
    const Channel keys = drafted_channel(refit);
    const Key *key = &keys.keys[index];
    Miss worst = {0};
    const long long first = llround(ceil((key->time + INSTANT) * 1000));
    const long long last = llround(floor((key[1].time - INSTANT) * 1000));
    const long long stride = (last - first) / probes + 1;
    for (long long tick = first; first <= last && tick < last + stride; tick += stride) {
        const double time = fmin((double)tick, (double)last) / 1000;
        const double distance = distance_at(refit, &keys, time);
        if (distance > worst.distance)
            worst = (Miss){distance, time};
    }
    return worst;
}

static Miss segment_miss(const Refit *refit, size_t index)
{
    if (!segment_is_measured(refit, &refit->channel->keys.items[index]))
        return (Miss){0};
    const Miss rough = probe_segment(refit, index, FEW_PROBES);
    if (rough.distance <= refit->meant.tolerance / EXACTNESS)
        return rough;
    return probe_segment(refit, index, MOST_PROBES);
}

static bool segment_strays(const Refit *refit, size_t index)
{
    return segment_miss(refit, index).distance > refit->meant.tolerance;
}

static void replace_keys(ChannelDraft *channel, Keys keys)
{
    ARRAY_FREE(channel->keys);
    channel->keys = keys;
}

/* Moves a key's `pre`, and the curve that leads there, to a new key just before it. `earlier` holds
 * the keys before `key`, and gets the new one if there is room. */
static void split_jump(Key *key, Keys *earlier)
{
    const Key arrival = {.time = number_round(key->time - JUMP_WIDTH, 10),
                         .pre = key->pre,
                         .post = key->pre,
                         .curve = key->curve,
                         .skipped_axes = key->skipped_axes,
                         .draft.selected = true};
    if (key_is_jump(key) && earlier->items[earlier->count - 1].time < arrival.time) {
        ARRAY_PUSH(*earlier, arrival);
        key->curve.easing = (Easing){0};
        key->curve.kind = CURVE_LINEAR;
    }
    key_set_value(key, &key->post);
}

static bool reaches_pre_early(const Refit *refit, const Key *key)
{
    return key->has_pre && refit->draft->target->pre_lead > 0;
}

static void split_straying_jumps(Refit *refit)
{
    const Keys *keys = &refit->channel->keys;
    Keys result = {0};
    for (size_t i = 0; i < keys->count; i++) {
        Key key = keys->items[i];
        if (i > 0 && reaches_pre_early(refit, &key)) {
            const Key *before = &keys->items[i - 1];
            const bool would_lose_curve = segment_is_measured(refit, before) &&
                                          segment_is_curved(refit->draft->target, before, &key);
            if (would_lose_curve || segment_strays(refit, i - 1))
                split_jump(&key, &result);
        }
        ARRAY_PUSH(result, key);
    }
    replace_keys(refit->channel, result);
}

/* Some targets never play a jump that a spline leaves from, or one on the first key. They play it
 * as two keys. */
static void split_lost_jumps(Refit *refit)
{
    const Keys *keys = &refit->channel->keys;
    Keys result = {0};
    for (size_t i = 0; i < keys->count; i++) {
        Key key = keys->items[i];
        const Key played = key_as_played(refit->draft->target, keys->items, keys->count, i);
        const bool is_refitted = key.time > refit->from && key.time <= refit->to;
        if (is_refitted && i > 0 && key_is_jump(&key) && !key_is_jump(&played))
            split_jump(&key, &result);
        ARRAY_PUSH(result, key);
    }
    replace_keys(refit->channel, result);
}

/* Whether the keys miss the meant motion somewhere between two times. */
static bool strays_between(const Refit *refit, double from, double to)
{
    const Channel keys = drafted_channel(refit);
    for (int probe = 0; from < to && probe < FEW_PROBES; probe++) {
        const double time = from + (to - from) * (probe + 0.5) / FEW_PROBES;
        if (distance_at(refit, &keys, time) > refit->meant.tolerance / 2)
            return true;
    }
    return false;
}

static Key meant_key(const Refit *refit, double time)
{
    const Curve *meant = &refit->meant;
    const Value value = value_of(fit_round(meant->at(meant->context, time), meant->tolerance));
    return (Key){.time = time, .pre = value, .post = value, .draft.selected = true};
}

/* Most targets simply hold the first and the last value. Where one does something else, a key at
 * the edge turns that stretch into a segment, which can then be mended as any other. */
static void close_edges(Refit *refit)
{
    Keys *keys = &refit->channel->keys;
    const Target *target = refit->draft->target;
    const bool holds_ends =
        target->jump_rule != JUMP_LOST_IN_SPLINES && !target->overshoots_last_key;
    if (holds_ends || keys->count == 0 || refit->channel->constant)
        return;
    const double start = fmax(refit->from, 0);
    const double end = fmin(refit->to, refit->draft->clip->length);
    const Key first = keys->items[0];
    const Key last = keys->items[keys->count - 1];
    const bool closes_start = !key_has_molang(&first) && strays_between(refit, start, first.time);
    const bool closes_end = !key_has_molang(&last) && strays_between(refit, last.time, end);
    if (closes_start)
        ARRAY_PUSH(*keys, meant_key(refit, start));
    if (closes_end)
        ARRAY_PUSH(*keys, meant_key(refit, end));
    keys_sort(keys);
}

static void drop_unplayable_curves(ClipDraft *draft, Keys *keys)
{
    const Target *target = draft->target;
    ARRAY_EACH (Key, key, *keys) {
        if (target_has_key_modes(target) && key_differs_by_axis(key))
            key_take_one_mode(draft, key);
        if (!target_has_axis_curves(target))
            key_drop_axis_details(key, &(Channel){0});
        if (key->curve.easing.family == EASING_HOLD && !target->hold_easing)
            key->curve.easing = (Easing){0};
        const bool must_be_straight = target_straightens_jumps(target) && key->has_pre;
        if (must_be_straight)
            key->curve.kind = CURVE_LINEAR;
        const bool has_arrival = key > keys->items;
        const bool easing_is_ignored = target_has_one_curve_a_key(target)
                                           ? key_is_smooth(key)
                                           : key->curve.easing.family == EASING_STEPS;
        if (must_be_straight || !has_arrival || !target->ease || easing_is_ignored)
            key->curve.easing = (Easing){0};
        if (!target_has_one_curve_a_key(target))
            key->curve.easing.has_argument = false;
    }
}

/* Before a key stops skipping an axis, it gets the value that is meant there. */
static void take_skipped_values(const Refit *refit, Key *key)
{
    if (key->skipped_axes == refit->unkeyed_axes)
        return;
    const Curve *meant = &refit->meant;
    const Vec3 value = fit_round(meant->at(meant->context, key->time), meant->tolerance);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (key_skips(key, axis))
            key->pre.part[axis] = key->post.part[axis] = (Part){.number = value.axis[axis]};
}

/* Adds `from` and the keys after it to `result`, and prepares `to` to follow them. */
static void bake_segment(const Refit *refit, Key *from, Key *to, Keys *result)
{
    const Sampler *sampler = &refit->sampler;
    const double tolerance = refit->meant.tolerance;
    const Channel drafted = drafted_channel(refit);
    take_skipped_values(refit, from);
    take_skipped_values(refit, to);
    key_drop_axis_details(from, &drafted);
    key_drop_axis_details(to, &drafted);
    const Vec3 departure = fit_round(value_sample(&from->post, sampler, from->time), tolerance);
    const Vec3 arrival = fit_round(value_sample(&to->pre, sampler, to->time), tolerance);
    const FitKey start = {.time = from->time, .post = departure};
    FitKey end = {.time = to->time, .pre = arrival};
    FitKeys fitted = {0};
    fit_curve(&refit->meant, &start, &end, &fitted);
    if (value_has_molang(&from->post))
        from->post = value_of(departure);
    if (value_has_molang(&to->pre) || vec3_distance(arrival, end.pre) > 0)
        to->pre = value_of(end.pre);
    const bool from_was_split = from->has_pre;
    from->has_pre = !value_equal(&from->pre, &from->post);
    to->has_pre = !value_equal(&to->pre, &to->post);
    if (sampler->target->smooth_leaving)
        from->curve.kind = CURVE_LINEAR;
    from->holds = false;
    if (sampler->target->smooth_arriving)
        to->curve.kind = CURVE_LINEAR;
    to->curve.easing = (Easing){0};

    if (!from_was_split && result->count > 0 && reaches_pre_early(refit, from))
        split_jump(from, result);
    ARRAY_PUSH(*result, *from);
    ARRAY_EACH (const FitKey, fit, fitted) {
        Key key = {.time = fit->time,
                   .pre = value_of(fit->pre),
                   .post = value_of(fit->post),
                   .has_pre = vec3_distance(fit->pre, fit->post) > 0,
                   .skipped_axes = refit->unkeyed_axes,
                   .draft.selected = true};
        if (reaches_pre_early(refit, &key))
            split_jump(&key, result);
        ARRAY_PUSH(*result, key);
    }
    if (reaches_pre_early(refit, to))
        split_jump(to, result);
    ARRAY_FREE(fitted);
}

/* Gives a mark for each key whose leaving segment is to be baked, or NULL if none strays. `worst`
 * gets the largest miss of all segments. */
static const bool *mark_strays(const Refit *refit, Miss *worst)
{
    const Channel keys = drafted_channel(refit);
    bool *marked = arena_alloc(&refit->draft->json.arena, keys.count, sizeof *marked);
    bool any = false;
    *worst = (Miss){0};
    for (size_t i = 0; i + 1 < keys.count; i++) {
        const Miss miss = segment_miss(refit, i);
        if (miss.distance > worst->distance)
            *worst = miss;
        marked[i] =
            miss.distance > refit->meant.tolerance && segment_may_be_baked(refit, &keys.keys[i]);
        any = any || marked[i];
    }
    if (!any)
        return NULL;
    mark_touching_splines(&refit->sampler, &keys, marked);
    return marked;
}

static bool bake_marked(Refit *refit, const bool *marked, Error *error)
{
    const Keys *keys = &refit->channel->keys;
    Keys result = {0};
    for (size_t i = 0; i < keys->count; i++) {
        Key *key = &keys->items[i];
        const bool ends_baked_channel = i > 0 && i + 1 == keys->count && marked[i - 1];
        if (ends_baked_channel)
            key->curve.kind = CURVE_LINEAR;
        if (!marked[i] || !segment_may_be_baked(refit, key)) {
            ARRAY_PUSH(result, *key);
        } else if (key[1].time - key->time <= BAKE_SECONDS_LIMIT) {
            bake_segment(refit, key, key + 1, &result);
        } else {
            ARRAY_FREE(result);
            return REFUSE(error, "%s has to be baked, and is longer than the limit of %g s",
                          draft_place(refit->draft, refit->channel, key->time), BAKE_SECONDS_LIMIT);
        }
    }
    replace_keys(refit->channel, result);
    return true;
}

void refit_note_error(ClipDraft *draft, const ChannelDraft *channel, double distance, double time)
{
    const ChannelKind kind = channel->source->kind;
    const Difference difference = {.degrees = distance / channel_unit(kind), .channel = kind};
    if (difference.degrees > DEFAULT_TOLERANCE)
        strings_printf(draft->notes, "%s %s is off by up to %s, at %s s", channel->bone_name,
                       channel_name(kind), difference_text(&difference).text,
                       number_fixed(time, 5).text);
}

bool refit_channel(ClipDraft *draft, ChannelDraft *channel, Motion motion, double from, double to,
                   Error *error)
{
    const ChannelKind kind = channel->source->kind;
    const size_t old_count = channel->keys.count;
    Refit refit = {
        .draft = draft,
        .channel = channel,
        .sampler = draft_sampler(draft, channel),
        .meant = {motion.at, motion.context, DEFAULT_TOLERANCE * channel_unit(kind)},
        .from = from,
        .to = to,
    };
    refit.sampler.ideal_beziers = true;
    close_edges(&refit);
    split_lost_jumps(&refit);
    split_straying_jumps(&refit);
    drop_unplayable_curves(draft, &channel->keys);
    const Replay *replay = motion_replay(motion);
    if (replay && target_has_key_modes(draft->target))
        keys_fit_handles(draft, &channel->keys, replay, from, to);
    refit.unkeyed_axes = keys_unkeyed_axes(channel->keys.items, channel->keys.count);
    Miss worst;
    const bool *marked = mark_strays(&refit, &worst);
    const bool baked = marked != NULL;
    for (int round = 0; marked && round < MOST_ROUNDS; round++) {
        if (!bake_marked(&refit, marked, error))
            return false;
        /* Baking the last segment takes its overshoot away. */
        close_edges(&refit);
        marked = mark_strays(&refit, &worst);
    }
    const size_t added = channel->keys.count - old_count;
    if (baked || added > 0)
        strings_printf(draft->notes, "%s %s: added %zu key%s to keep the curve's shape",
                       channel->bone_name, channel_name(kind), added, text_plural(added));
    refit_note_error(draft, channel, worst.distance, worst.time);
    return true;
}

void refit_adopt_text(ChannelDraft *channel)
{
    const bool same_form = channel->constant == channel->source->constant;
    ARRAY_EACH (Key, key, channel->keys) {
        const Key *old = channel_key_at(channel->source, key->time);
        key->draft.origin = NULL;
        key->text.node = NULL;
        if (same_form && old && old->time == key->time) {
            key->draft.origin = old;
            key->text.node = old->text.node;
        }
    }
}
