/* Bakes a stretch of a channel into linear keys. An axis that has one Molang expression all through
 * the stretch may keep it. The other axes are sampled, and fit_curve chooses keys that follow them
 * within the tolerance.
 *
 * A "ramp" is how GeckoLib plays a jump: it reaches the key's `pre` a little early (the target's
 * `pre_lead`), and goes from there to the `post` in a straight line. */
#include "keybone/edit/bake.h"

#include "bake_plan.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <math.h>

Vec3 bake_sample(const Baker *baker, double time)
{
    baker->sampler.scope->life_time = time;
    baker->sampler.scope->assigned.count = 0;
    /* Each moment draws the same numbers, so that the result can be compared with its source. */
    baker->sampler.scope->random_state = baker->draft->inputs->seed;
    return channel_sample(baker->channel, &baker->sampler, time);
}

/* The curve that is fitted. An axis that keeps its Molang reads as 0, so that it needs no keys. */
static Vec3 value_at(void *context, double time)
{
    const Stretch *stretch = context;
    Vec3 value = bake_sample(stretch->baker, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (stretch->kept[axis])
            value.axis[axis] = 0;
    return value;
}

/* Puts the kept Molang back among the fitted numbers. */
static Value value_from(const Stretch *stretch, Vec3 numbers)
{
    Value value = value_of(numbers);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (stretch->kept[axis])
            value.part[axis] = *stretch->kept[axis];
    return value;
}

/* Gives an end of the stretch the value that the curve reaches there. A number that is very near to
 * that already stays, so that it keeps its spelling. Returns the end as the fit must see it. */
static Vec3 settle_end(const Stretch *stretch, Value *end, Vec3 reached, double tolerance)
{
    const Value baked = value_from(stretch, fit_round(reached, tolerance));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &end->part[axis];
        if (stretch->kept[axis] || part->molang ||
            fabs(part->number - reached.axis[axis]) > tolerance / 50)
            *part = baked.part[axis];
        reached.axis[axis] = stretch->kept[axis] ? 0 : part->number;
    }
    return reached;
}

/* The key of the source that is at exactly this time, or NULL. */
static const Key *source_key_at(const Baker *baker, double time)
{
    const Channel *channel = baker->channel;
    if (channel->unsorted || channel->constant)
        return NULL;
    const Key *key = channel_key_at(channel, time);
    return key && key->time == time ? key : NULL;
}

/* The value on arriving at a time: a key's `pre`, if there is a key. */
static Vec3 arrival_at(Stretch *stretch, double time)
{
    const Baker *baker = stretch->baker;
    const Channel *channel = baker->channel;
    const Key *key = source_key_at(baker, time);
    const Vec3 there = value_at(stretch, time);
    if (!key || has_ramp(baker, key))
        return there;
    const Value rest = value_default(channel->kind);
    baker->sampler.scope->key_progress = 1;
    return value_sample(key->from_rest ? &rest : &key->pre, &baker->sampler, time);
}

bool bake_is_within_limits(const Baker *baker, Error *error)
{
    if (baker->sampler.scope->overworked)
        return REFUSE(error, "its Molang loops do more work than the limit, so it cannot be baked");
    if (baker->draft->keys_baked > BAKED_KEY_LIMIT)
        return REFUSE(
            error, "the clip would get more than the limit of %d baked keys; raise the tolerance",
            BAKED_KEY_LIMIT);
    return true;
}

static bool fit_stretch(const Baker *baker, Key *from, Key *to, bool to_is_new, Keys *between,
                        Error *error)
{
    Stretch stretch = {.baker = baker};
    if (to->time - from->time > BAKE_SECONDS_LIMIT)
        return REFUSE(error, "it has to be baked, and is longer than the limit of %g s",
                      BAKE_SECONDS_LIMIT);
    if (!plan_stretch(&stretch, from->time, to->time, error))
        return false;
    const Curve curve = {value_at, &stretch, baker->tolerance * channel_unit(baker->channel->kind)};
    const FitKey start = {
        .time = from->time,
        .post = settle_end(&stretch, &from->post, value_at(&stretch, from->time), curve.tolerance)};
    FitKey end = {
        .time = to->time,
        .pre = settle_end(&stretch, &to->pre, arrival_at(&stretch, to->time), curve.tolerance)};
    FitKeys fitted = {0};
    fit_curve(&curve, &start, &end, &fitted);
    settle_end(&stretch, &to->pre, end.pre, curve.tolerance);
    ARRAY_EACH (const FitKey, fit, fitted)
        ARRAY_PUSH(*between, (Key){.time = fit->time,
                                   .pre = value_from(&stretch, fit->pre),
                                   .post = value_from(&stretch, fit->post),
                                   .has_pre = vec3_distance(fit->pre, fit->post) > 0,
                                   .skipped_axes = baker->channel->unkeyed_axes});
    key_drop_axis_details(from, baker->channel);
    key_drop_axis_details(to, baker->channel);
    if (to_is_new)
        to->skipped_axes = baker->channel->unkeyed_axes;
    baker->draft->keys_baked += fitted.count;
    ARRAY_FREE(fitted);
    to->from_rest = false;
    if (to_is_new) {
        to->post = to->pre;
        settle_end(&stretch, &to->post, value_at(&stretch, to->time), curve.tolerance);
        to->has_pre = !value_equal(&to->pre, &to->post);
    }
    return bake_is_within_limits(baker, error);
}

bool bake_to_new_key(const Baker *baker, Key *from, Key *to, Keys *between, Error *error)
{
    to->pre = value_default(baker->channel->kind);
    return fit_stretch(baker, from, to, true, between, error);
}

/* A stretch that ends in a ramp is baked in two parts, with a new key where the ramp starts. */
bool bake_stretch(const Baker *baker, Key *from, Key *to, Keys *between, Error *error)
{
    const Key *end = source_key_at(baker, to->time);
    Key ramp = {.time = number_round(to->time - baker->sampler.target->pre_lead, 10)};
    const bool ends_in_ramp = end && end != baker->channel->keys && has_ramp(baker, end);
    if (!ends_in_ramp || ramp.time <= from->time)
        return fit_stretch(baker, from, to, false, between, error);
    if (!bake_to_new_key(baker, from, &ramp, between, error))
        return false;
    /* The second part may change the new key's `post`, so the key is stored again after it. */
    const size_t place = between->count;
    ARRAY_PUSH(*between, ramp);
    const bool baked = fit_stretch(baker, &ramp, to, false, between, error);
    ramp.has_pre = !value_equal(&ramp.pre, &ramp.post);
    between->items[place] = ramp;
    return baked;
}

bool segment_plays_source(const Baker *baker, const Key *from, const Key *to, double until)
{
    const Key ends[2] = {
        {.time = from->time, .pre = from->post, .post = from->post},
        {.time = to->time, .pre = to->pre, .post = to->pre, .curve.easing = to->curve.easing}};
    PlayedChannel segment = {&(Channel){.kind = baker->channel->kind, .keys = ends, .count = 2},
                             baker->sampler};
    Difference worst = {0};
    segment.sampler.target = baker->draft->target;
    channel_compare(&(PlayedChannel){baker->channel, baker->sampler}, &segment, from->time,
                    until - 1e-7, &worst);
    return worst.degrees <= baker->tolerance * 0.999;
}

/* `end` has the value that belongs to `full_time`, but stands a little earlier. In a fast segment
 * that error shows, so it gets the value that the straight line has at its own time. */
static void cut_short(const Baker *baker, const Key *from, Key *end, double full_time)
{
    const double share = (end->time - from->time) / (full_time - from->time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *start = &from->post.part[axis];
        Part *part = &end->pre.part[axis];
        if (start->molang || part->molang || start->number == part->number)
            continue;
        const Vec3 exact = {{start->number + (part->number - start->number) * share}};
        const double tolerance = baker->tolerance * channel_unit(baker->channel->kind);
        *part = (Part){.number = fit_round(exact, tolerance / 10).axis[0]};
    }
    end->post = end->pre;
}

/* Adds a key just before a jump that holds its `pre`, and moves the jump's curve to that key. */
static void add_arrival(const Baker *baker, Key *jump, Keys *keys)
{
    const Key previous = keys->items[keys->count - 1];
    Key arrival = {.time = number_round(jump->time - JUMP_WIDTH, 10),
                   .pre = jump->pre,
                   .post = jump->pre,
                   .curve = jump->curve,
                   .skipped_axes = jump->skipped_axes};
    const bool has_room = previous.time < arrival.time;
    if (!has_room)
        return;
    if (!segment_is_curved(baker->draft->target, &previous, &arrival) &&
        !segment_plays_source(baker, &previous, &arrival, jump->time))
        cut_short(baker, &previous, &arrival, jump->time);
    ARRAY_PUSH(*keys, arrival);
    jump->curve = (KeyCurve){.kind = CURVE_LINEAR};
}

void bake_add_key(const Baker *baker, Key key, Keys *keys)
{
    const Target *target = baker->draft->target;
    const bool blurs_jumps = target->pre_lead > 0 || target->jump_rule == JUMP_HALFWAY;
    if (blurs_jumps && key.has_pre && keys->count > 0) {
        if (key_is_jump(&key))
            add_arrival(baker, &key, keys);
        key_set_value(&key, &key.post);
    }
    ARRAY_PUSH(*keys, key);
}

/* Whether key_drop_axis_details would change the key, and so its segments. */
static bool has_axis_details(const Key *key, const Channel *channel)
{
    return key->curve.kind == CURVE_BY_AXIS || key->skipped_axes != channel->unkeyed_axes;
}

/* A Bézier, or a segment that runs past a key on some axis, depends on its neighbours as a spline
 * does. */
static void mark_if_spline(const Sampler *sampler, const Channel *channel, size_t segment,
                           bool *marked)
{
    const Key *from = &channel->keys[segment];
    const Key *to = from + 1;
    if (segment_is_smooth(sampler->target, from, to) || has_axis_details(from, channel) ||
        has_axis_details(to, channel))
        marked[segment] = true;
}

/* One pass carries the marks forwards along the splines, and another carries them backwards. */
void mark_touching_splines(const Sampler *sampler, const Channel *channel, bool *marked)
{
    if (channel->count < 2)
        return;
    const size_t segments = channel->count - 1;
    /* Going round twice carries a mark across the seam of a loop. */
    const size_t steps = splines_cross_seam(sampler) ? 2 * segments : segments;
    for (size_t step = 1; step < steps; step++)
        if (marked[(step - 1) % segments])
            mark_if_spline(sampler, channel, step % segments, marked);
    for (size_t step = steps - 1; step > 0; step--)
        if (marked[step % segments])
            mark_if_spline(sampler, channel, (step - 1) % segments, marked);
}

size_t draft_count_keys(const ClipDraft *draft)
{
    size_t count = 0;
    for (size_t i = 0; i < draft->channels.count; i++)
        count += draft->channels.items[i]->keys.count;
    return count;
}

static bool has_selected_keys(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        ARRAY_EACH (const Key, key, draft->channels.items[i]->keys)
            if (key->draft.selected)
                return true;
        if (draft->channels.items[i]->source->turn_count)
            return true;
    }
    return false;
}

bool draft_selected_keys(ClipDraft *draft, Session *session, Error *error)
{
    if (!draft_selection(draft, session, error))
        return false;
    if (!has_selected_keys(draft))
        return draft_found_nothing(draft, error);
    return true;
}
