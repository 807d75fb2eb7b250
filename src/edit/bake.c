#include "keybone/edit/bake.h"

#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

typedef struct {
    const Baker *baker;
    const Part *kept[AXIS_COUNT]; /* the axes that keep their Molang */
} Stretch;

typedef ARRAY(const Value *) Values;

bool molang_carries_over(const ClipDraft *draft, const Molang *expression)
{
    const Target *source = draft->clip->runtime.target;
    return source->molang && draft->target->molang && expression->root &&
           (source == draft->target || !(expression->uses & MOLANG_USES_DIALECT));
}

static Vec3 value_at(void *context, double time)
{
    const Stretch *stretch = context;
    const Baker *baker = stretch->baker;
    baker->sampler.scope->life_time = time;
    baker->sampler.scope->assigned.count = 0;
    /* Each moment draws the same numbers, so that the result can be compared with its source. */
    baker->sampler.scope->random_state = baker->draft->inputs->seed;
    Vec3 value = channel_sample(baker->channel, &baker->sampler, time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.axis[axis] = stretch->kept[axis] ? 0 : value.axis[axis];
    return value;
}

/* GeckoLib's ramp from `pre` to `post` is a jump only if no millisecond falls inside it. */
static bool has_ramp(const Baker *baker, const Key *key)
{
    return baker->sampler.target->pre_lead > 0 && key_is_jump(key) &&
           key->time != number_round(key->time, 3);
}

/* The values that shape the motion between two times. */
static Values values_between(const Baker *baker, double from, double to)
{
    const Channel *channel = baker->channel;
    static const Value no_molang = {0};
    const Key *keys = channel->keys;
    Values values = {0};
    size_t passed = channel->unsorted ? 0 : keys_up_to(keys, channel->count, from);
    if (channel->count && (passed == 0 || passed == channel->count))
        ARRAY_PUSH(values, passed ? &keys[passed - 1].post : &keys[0].pre);
    for (size_t i = passed ? passed - 1 : 0;
         i + 1 < channel->count && (channel->unsorted || keys[i].time < to); i++) {
        const Value *controls[4];
        const bool smooth = segment_is_smooth(baker->sampler.target, &keys[i], &keys[i + 1]);
        segment_controls(&baker->sampler, keys, channel->count, i, controls);
        controls[2] = keys[i + 1].from_rest ? &no_molang : controls[2];
        for (size_t j = smooth ? 0 : 1; j < (smooth ? 4U : 3U); j++)
            ARRAY_PUSH(values, controls[j]);
        if (has_ramp(baker, &keys[i + 1]) &&
            keys[i + 1].time - baker->sampler.target->pre_lead < to - 1e-9)
            ARRAY_PUSH(values, &keys[i + 1].post);
    }
    if (channel->count && keys[channel->count - 1].time < to)
        ARRAY_PUSH(values, &keys[channel->count - 1].post);
    return values;
}

static bool can_evaluate(const Baker *baker, const Molang *expression, Error *error)
{
    const ClipDraft *draft = baker->draft;
    if (!expression || !baker->sampler.target->molang)
        return true;
    if (!expression->root)
        return REFUSE(error, "its Molang is broken: %s", expression->fault_text);
    Buffer unset = {0};
    for (size_t i = 0; i < expression->input_count; i++)
        if (!molang_vars_get(&draft->inputs->vars, expression->inputs[i]))
            buffer_add_listed(&unset, " and ", expression->inputs[i]);
    if (unset.length)
        return REFUSE(error,
                      "it has to be baked, and its Molang needs %s; give values with --var or the "
                      "var command",
                      buffer_move_to_arena(&unset, &baker->draft->json.arena));
    if (expression->uses & MOLANG_USES_RANDOM && !draft->inputs->seed_given)
        return REFUSE(
            error, "it has to be baked, and its Molang is random; give --seed to bake one outcome");
    if (expression->uses & MOLANG_USES_THIS && baker->channel->kind == CHANNEL_POSITION &&
        !document_rig(draft->document))
        return REFUSE(
            error,
            "it has to be baked, and 'this' in a position needs the bone's pivot; give the rig");
    if (expression->uses & MOLANG_USES_LIFE_TIME)
        strings_add_once(draft->notes,
                         "query.life_time was baked as the time since the clip began");
    return true;
}

static bool plan_stretch(Stretch *stretch, double from, double to, Error *error)
{
    const Baker *baker = stretch->baker;
    Values values = values_between(baker, from, to);
    bool valid = true;
    for (size_t i = 0; valid && i < baker->channel->turn_count; i++)
        valid = can_evaluate(baker, baker->channel->turns[i].angle.molang, error);
    for (size_t axis = 0; values.count && axis < AXIS_COUNT; axis++) {
        const Part *first = &values.items[0]->part[axis];
        bool kept = baker->may_keep_molang && first->molang &&
                    molang_carries_over(baker->draft, first->molang) &&
                    !(first->molang->uses & MOLANG_USES_KEY_PROGRESS);
        for (size_t i = 1; kept && i < values.count; i++)
            kept = part_equal(first, &values.items[i]->part[axis]);
        stretch->kept[axis] = kept ? first : NULL;
        for (size_t i = 0; valid && !kept && i < values.count; i++)
            valid = can_evaluate(baker, values.items[i]->part[axis].molang, error);
    }
    ARRAY_FREE(values);
    return valid;
}

static Value value_from(const Stretch *stretch, Vec3 numbers)
{
    Value value = value_of(numbers);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (stretch->kept[axis])
            value.part[axis] = *stretch->kept[axis];
    return value;
}

/* An end keeps the number that it has, with its spelling, if the curve is as good as there. */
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

static const Key *source_key_at(const Baker *baker, double time)
{
    const Channel *channel = baker->channel;
    const Key *key = channel->unsorted || channel->constant ? NULL : channel_key_at(channel, time);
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

static bool is_within_limits(const Baker *baker, Error *error)
{
    if (baker->sampler.scope->overworked)
        return REFUSE(error, "its Molang loops do more work than the limit, so it cannot be baked");
    return baker->draft->keys_baked <= BAKED_KEY_LIMIT ||
           REFUSE(error,
                  "the clip would get more than the limit of %d baked keys; raise the tolerance",
                  BAKED_KEY_LIMIT);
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
                                   .has_pre = vec3_distance(fit->pre, fit->post) > 0});
    baker->draft->keys_baked += fitted.count;
    ARRAY_FREE(fitted);
    to->from_rest = false;
    if (to_is_new) {
        to->post = to->pre;
        settle_end(&stretch, &to->post, value_at(&stretch, to->time), curve.tolerance);
        to->has_pre = !value_equal(&to->pre, &to->post);
    }
    return is_within_limits(baker, error);
}

bool bake_to_new_key(const Baker *baker, Key *from, Key *to, Keys *between, Error *error)
{
    to->pre = value_default(baker->channel->kind);
    return fit_stretch(baker, from, to, true, between, error);
}

/* A ramp gets a key where it starts. */
bool bake_stretch(const Baker *baker, Key *from, Key *to, Keys *between, Error *error)
{
    const Key *end = source_key_at(baker, to->time);
    Key ramp = {.time = number_round(to->time - baker->sampler.target->pre_lead, 10)};
    if (!end || !has_ramp(baker, end) || end == baker->channel->keys || ramp.time <= from->time)
        return fit_stretch(baker, from, to, false, between, error);
    if (!bake_to_new_key(baker, from, &ramp, between, error))
        return false;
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

/* A fast segment cannot afford to end early, so it is cut short on its own line. */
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

void bake_add_key(const Baker *baker, Key key, Keys *keys)
{
    if (baker->draft->target->pre_lead > 0 && key.has_pre && keys->count > 0) {
        const Key previous = keys->items[keys->count - 1];
        Key arrival = {.time = number_round(key.time - JUMP_WIDTH, 10),
                       .pre = key.pre,
                       .post = key.pre,
                       .curve.easing = key.curve.easing,
                       .curve.kind = key.curve.kind};
        if (key_is_jump(&key) && previous.time < arrival.time) {
            if (!segment_is_curved(baker->draft->target, &previous, &arrival) &&
                !segment_plays_source(baker, &previous, &arrival, key.time))
                cut_short(baker, &previous, &arrival, key.time);
            ARRAY_PUSH(*keys, arrival);
            key.curve.easing = (Easing){0};
            key.curve.kind = CURVE_LINEAR;
        }
        key_set_value(&key, &key.post);
    }
    ARRAY_PUSH(*keys, key);
}

void mark_touching_splines(const Sampler *sampler, const Channel *channel, bool *marked)
{
    const size_t count = channel->count > 1 ? channel->count - 1 : 0;
    const bool wraps = sampler->loops && sampler->target->spline_ends != SPLINE_STARTS_FLAT;
    /* Twice round in each direction carries a mark across the seam of a loop. */
    for (size_t backward = 0; backward < 2; backward++) {
        for (size_t step = 1; step < (wraps ? 2 * count : count); step++) {
            const size_t i = backward ? count - 1 - step % count : step % count;
            const size_t previous = (backward ? i + 1 : i + count - 1) % count;
            if (marked[previous] &&
                segment_is_smooth(sampler->target, &channel->keys[i], &channel->keys[i + 1]))
                marked[i] = true;
        }
    }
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
    return draft_selection(draft, session, error) &&
           (has_selected_keys(draft) || draft_found_nothing(draft, error));
}
