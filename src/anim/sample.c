/* Plays a channel at one time. It finds the segment between two keys that holds the time, and
 * crosses it by a line, an easing or a Catmull-Rom spline. Wherever the runtimes differ, the
 * target's traits decide. */
#include "keybone/anim/sample.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/rotation.h"
#include "keybone/base/number.h"
#include "slerp.h"

#include <cglm/util.h>
#include <math.h>

/* Times closer than this are one time; it hides the error of wrapping a loop. */
enum { TIME_DECIMALS = 9 };

/* In seconds. With `loop_shows_end`, a loop starts again this long after its end. */
static const double LOOP_END_MARGIN = 0.001;
/* In seconds. With JUMP_AFTER_KEY, a time this close to a key is the key's own. */
static const double ON_KEY_MARGIN = 1.0 / 1200;

Sampler sampler_for(const Clip *clip, MolangScope *scope)
{
    return (Sampler){.target = clip->runtime.target,
                     .loops = clip->loop == LOOP_ON,
                     .length = clip->length,
                     .scope = scope};
}

BoneValues bone_values_default(void)
{
    return (BoneValues){.channel[CHANNEL_SCALE] = {{1, 1, 1}}};
}

double clip_local_time(const Clip *clip, double elapsed)
{
    const bool endless = clip->length == 0 || clip->runs_on;
    if (endless || (elapsed >= 0 && elapsed < clip->length))
        return fmax(elapsed, 0);
    if (clip->loop != LOOP_ON)
        return elapsed < 0 ? 0 : clip->length;
    if (clip->runtime.target->loop_shows_end && elapsed > 0) {
        const double wrapped = fmod(elapsed - LOOP_END_MARGIN, clip->length) + LOOP_END_MARGIN;
        return number_round(wrapped, TIME_DECIMALS);
    }
    const double start = clip->loop_start;
    const double period = clip->length - start;
    if (period <= 0)
        return clip->length;
    const double wrapped =
        number_round(elapsed - period * floor((elapsed - start) / period), TIME_DECIMALS);
    const bool inside = wrapped > start && wrapped < number_round(clip->length, TIME_DECIMALS);
    return inside ? wrapped : start;
}

bool clip_has_ended(const Clip *clip, double elapsed)
{
    const bool has_end = clip->loop == LOOP_OFF && clip->length > 0 && !clip->runs_on;
    return clip->runtime.target->rests_after_end && has_end && elapsed > clip->length;
}

double clip_span(const Clip *clip)
{
    return clip->length > 0 ? clip->length : ENDLESS_SECONDS;
}

bool segment_is_smooth(const Target *target, const Key *from, const Key *to)
{
    if (from->holds && target_has_key_modes(target))
        return false;
    return (target->smooth_leaving && key_is_smooth(from)) ||
           (target->smooth_arriving && key_is_smooth(to));
}

bool segment_is_curved(const Target *target, const Key *from, const Key *to)
{
    return segment_is_smooth(target, from, to) || key_differs_by_axis(from) ||
           key_differs_by_axis(to) || (target->ease && to->curve.easing.family != EASING_NONE);
}

bool splines_cross_seam(const Sampler *sampler)
{
    const SplineEnds ends = sampler->target->spline_ends;
    const bool wraps = ends == SPLINE_WRAPS_TO_LAST_PLAYED || ends == SPLINE_WRAPS_TO_SECOND_LAST;
    return sampler->loops && wraps;
}

/* The key that gives a spline its slope at the start of the segment from keys[index]. */
static const Key *key_before(const Sampler *sampler, const Key *keys, size_t count, size_t index)
{
    const SplineEnds ends = sampler->target->spline_ends;
    if (ends == SPLINE_STARTS_FLAT)
        return &keys[index];
    if (index > 0)
        return &keys[index - 1];
    if (!splines_cross_seam(sampler))
        return &keys[0];
    if (ends == SPLINE_WRAPS_TO_SECOND_LAST)
        return &keys[count >= 3 ? count - 2 : 0];
    const size_t played = keys_up_to(keys, count, nextafter(sampler->length, -INFINITY));
    if (played == 0)
        return &keys[0];
    return &keys[played - 1];
}

/* The key that gives the spline its slope at the end of that segment. In a loop the last key
 * stands for the first, so the second one follows it. */
static const Key *key_after(const Sampler *sampler, const Key *keys, size_t count, size_t index)
{
    if (index + 2 < count)
        return &keys[index + 2];
    if (splines_cross_seam(sampler) && count > 2)
        return &keys[1];
    return &keys[index + 1];
}

static bool follows_step(const Key *keys, const Key *key)
{
    return key > keys && key[-1].holds;
}

/* A project's key is written with one point or two. The `pre` that a step gives it is not one. */
static bool has_two_points(const Key *keys, const Key *key)
{
    return follows_step(keys, key) ? key->own_pre != NULL : key->has_pre;
}

static const Value *first_point(const Key *keys, const Key *key)
{
    if (!follows_step(keys, key))
        return &key->pre;
    return key->own_pre ? key->own_pre : &key->post;
}

void segment_controls(const Sampler *sampler, const Key *keys, size_t count, size_t index,
                      const Value *controls[4])
{
    controls[0] = &key_before(sampler, keys, count, index)->post;
    controls[1] = &keys[index].post;
    if (sampler->target->jump_rule == JUMP_LOST_IN_SPLINES &&
        segment_is_smooth(sampler->target, &keys[index], &keys[index + 1]))
        controls[1] = &keys[index].pre;
    controls[2] = &keys[index + 1].pre;
    const Key *after = key_after(sampler, keys, count, index);
    controls[3] = &after->pre;
    if (sampler->target->jump_rule != JUMP_AFTER_KEY)
        return;
    if (has_two_points(keys, &keys[index]))
        controls[0] = controls[1];
    controls[3] = has_two_points(keys, &keys[index + 1]) ? controls[2] : first_point(keys, after);
}

static double part_sample(const Part *part, const Sampler *sampler, size_t axis)
{
    if (!part->molang || !part->molang->root || !sampler->target->molang)
        return part->number;
    sampler->scope->this_value = sampler->rest.axis[axis];
    return molang_evaluate(part->molang, sampler->scope);
}

Vec3 value_sample(const Value *value, const Sampler *sampler, double time)
{
    Vec3 result;
    sampler->scope->anim_time = time;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        result.axis[axis] = part_sample(&value->part[axis], sampler, axis);
    return result;
}

static Vec3 mix(Vec3 from, Vec3 to, double u)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        from.axis[axis] += (to.axis[axis] - from.axis[axis]) * u;
    return from;
}

bool outer_control_is_raw(const Target *target, const Part *part)
{
    const Molang *molang = part->molang;
    if (!molang || target->outer_controls == OUTER_CONTROLS_CONVERTED)
        return false;
    const unsigned varying = MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME | MOLANG_USES_RANDOM;
    return target->outer_controls == OUTER_CONTROLS_RAW || molang->input_count > 0 ||
           (molang->uses & varying) != 0;
}

/* What an outer control of a rotation spline comes to, in degrees and the file's signs. */
static Vec3 outer_control_as_played(const Target *target, const Value *value, Vec3 sampled)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (!outer_control_is_raw(target, &value->part[axis]))
            continue;
        sampled.axis[axis] *= 180 / M_PI;
        const bool is_x_or_y = axis < 2;
        if (is_x_or_y && target->outer_controls == OUTER_CONTROLS_RAW)
            sampled.axis[axis] *= -1;
    }
    return sampled;
}

/* The uniform Catmull-Rom spline, from controls[1] at u = 0 to controls[2] at u = 1. */
static Vec3 spline(const Value *const controls[4], ChannelKind kind, const Sampler *sampler,
                   double time, double u)
{
    const double weights[4] = {
        u * (u * (2 - u) - 1) / 2,
        (u * u * (3 * u - 5) + 2) / 2,
        u * (u * (4 - 3 * u) + 1) / 2,
        u * u * (u - 1) / 2,
    };
    Vec3 result = {{0}};
    for (size_t i = 0; i < 4; i++) {
        Vec3 control = value_sample(controls[i], sampler, time);
        const bool is_outer = i == 0 || i == 3;
        if (is_outer && kind == CHANNEL_ROTATION)
            control = outer_control_as_played(sampler->target, controls[i], control);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            result.axis[axis] += weights[i] * control.axis[axis];
    }
    return result;
}

static Vec3 segment_sample(const Channel *channel, const Key *keys, size_t count, size_t index,
                           const Sampler *sampler, double time)
{
    const Target *target = sampler->target;
    const Key *from = &keys[index];
    const Key *to = from + 1;
    /* A target that reaches a `pre` early spends the rest of the segment on the way to `post`. */
    double arrival = to->time;
    if (to->has_pre)
        arrival = fmax(to->time - target->pre_lead, from->time);
    if (time >= arrival) {
        const Vec3 pre = value_sample(&to->pre, sampler, time);
        return mix(pre, value_sample(&to->post, sampler, time),
                   (time - arrival) / (to->time - arrival));
    }
    double u = (time - from->time) / (arrival - from->time);
    sampler->scope->key_progress = u;
    if (target->ease && to->curve.easing.family != EASING_NONE)
        u = target->ease(to->curve.easing, u);
    if (!isfinite(u))
        u = 0;
    if (segment_is_smooth(target, from, to)) {
        const Value *controls[4];
        segment_controls(sampler, keys, count, index, controls);
        return spline(controls, channel->kind, sampler, time, u);
    }
    const Value rest = value_default(channel->kind);
    const Vec3 start = value_sample(&from->post, sampler, time);
    return mix(start, value_sample(to->from_rest ? &rest : &to->pre, sampler, time), u);
}

/* The same for a target whose keys have modes. The first rule that fits decides. */
static Vec3 mode_segment_sample(const Channel *channel, size_t index, const Sampler *sampler,
                                double time)
{
    const Target *target = sampler->target;
    const Key *from = &channel->keys[index];
    const Key *to = from + 1;
    const double seconds = to->time - from->time;
    const double u = (time - from->time) / seconds;
    sampler->scope->key_progress = u;
    if (!channel->slerp_rest && segment_is_smooth(target, from, to)) {
        const Value *controls[4];
        segment_controls(sampler, channel->keys, channel->count, index, controls);
        return spline(controls, channel->kind, sampler, time, u);
    }
    Vec3 value = value_sample(&from->post, sampler, time);
    if (from->holds)
        return value;
    const Vec3 end = value_sample(&to->pre, sampler, time);
    if (channel->slerp_rest)
        return slerp_angles(*channel->slerp_rest, value, end, u);
    if (!segment_is_bezier(target, from, to, 0))
        return mix(value, end, target->ease ? target->ease(to->curve.easing, u) : u);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Bezier curve =
            segment_bezier(target, from, to, axis, value.axis[axis], end.axis[axis], seconds);
        value.axis[axis] = bezier_value(&curve, time - from->time);
    }
    return value;
}

/* `passed` is how many keys are at or before the time. */
static Vec3 mode_keys_sample(const Channel *channel, size_t passed, const Sampler *sampler,
                             double time)
{
    const Key *keys = channel->keys;
    for (size_t i = passed > 0 ? passed - 1 : 0; i <= passed && i < channel->count; i++)
        if (sampler->blurs_jumps && fabs(keys[i].time - time) < ON_KEY_MARGIN)
            return value_sample(first_point(keys, &keys[i]), sampler, time);
    if (passed == 0)
        return value_sample(&keys[0].pre, sampler, time);
    if (passed == channel->count || keys[passed - 1].time == time)
        return value_sample(&keys[passed - 1].post, sampler, time);
    return mode_segment_sample(channel, passed - 1, sampler, time);
}

static Vec3 mode_channel_sample(const Channel *channel, size_t passed, const Sampler *sampler,
                                double time)
{
    const Vec3 value = mode_keys_sample(channel, passed, sampler, time);
    /* A value that is only held goes through a quaternion too, so 300 degrees reads -60. */
    return channel->slerp_rest ? slerp_angles(*channel->slerp_rest, value, value, 0) : value;
}

/* The turns, each after the one before it, as one X, Y, Z rotation. */
static Vec3 turns_sample(const Channel *channel, const Sampler *sampler)
{
    Rotation turned = rotation_none();
    Vec3 sum = {{0}};
    bool in_order = true;
    for (size_t i = 0; i < channel->turn_count; i++) {
        const size_t axis = channel->turns[i].axis;
        const double angle = part_sample(&channel->turns[i].angle, sampler, axis);
        for (size_t later = axis + 1; later < AXIS_COUNT; later++)
            in_order = in_order && (angle == 0 || sum.axis[later] == 0);
        sum.axis[axis] += angle;
        const float radians = glm_rad((float)fmod(angle, 360));
        turned = rotation_multiply(rotation_about(rotation_key_axis(axis), radians), turned);
    }
    /* Turns in X, Y, Z order are the angles already, and so keep their whole revolutions. */
    return in_order ? sum : rotation_to_plain_euler(turned);
}

/* The side of keys[index] that plays where no segment is under way: at the key's own time, before
 * the first key or after the last. */
static const Value *held_side(const Target *target, const Key *keys, size_t count, size_t index,
                              double time)
{
    const Key *key = &keys[index];
    if (target->jump_rule != JUMP_LOST_IN_SPLINES)
        return time < key->time ? &key->pre : &key->post;
    const Key *next = index + 1 < count ? key + 1 : key;
    return segment_is_smooth(target, key, next) ? &key->pre : &key->post;
}

static Vec3 key_sample(const Key *keys, size_t count, size_t index, const Sampler *sampler,
                       double time)
{
    const Key *key = &keys[index];
    const Vec3 held =
        value_sample(held_side(sampler->target, keys, count, index, time), sampler, time);
    const bool is_halfway = sampler->target->jump_rule == JUMP_HALFWAY && sampler->blurs_jumps;
    if (is_halfway && key->has_pre && time == key->time)
        return mix(value_sample(&key->pre, sampler, time), held, 0.5);
    return held;
}

Key key_as_played(const Target *target, const Key *keys, size_t count, size_t index)
{
    Key key = keys[index];
    if (target->jump_rule != JUMP_LOST_IN_SPLINES)
        return key;
    key.post = *held_side(target, keys, count, index, key.time);
    if (index == 0)
        key.pre = key.post;
    key.has_pre = key.has_pre && !value_equal(&key.pre, &key.post);
    return key;
}

bool keys_overshoot_at(const Target *target, const Key *keys, size_t count, double time)
{
    if (!target->overshoots_last_key || count < 2)
        return false;
    const Key *last = &keys[count - 1];
    const double duration = last->time - last[-1].time;
    return key_is_smooth(last) && time >= last->time && time < last->time + duration;
}

static Vec3 overshoot_sample(ChannelKind kind, const Key *last, const Sampler *sampler, double time)
{
    const Key *before = last - 1;
    const Value *const controls[4] = {&before->post, &last->post, &last->post, &last->post};
    return spline(controls, kind, sampler, time, (time - last->time) / (last->time - before->time));
}

Vec3 channel_sample(const Channel *channel, const Sampler *sampler, double time)
{
    sampler->scope->anim_time = time;
    sampler->scope->key_progress = 0;
    if (channel->turn_count)
        return turns_sample(channel, sampler);
    if (channel->count == 0 || channel->lost)
        return bone_values_default().channel[channel->kind];

    const Key *keys = channel->keys;
    size_t count = channel->count;
    size_t passed = 0;
    if (channel->unsorted) {
        keys = channel->unsorted;
        count = channel->unsorted_count;
        while (passed < count && keys[passed].time <= time)
            passed++;
    } else {
        passed = keys_up_to(keys, count, time);
    }
    if (target_has_key_modes(sampler->target))
        return mode_channel_sample(channel, passed, sampler, time);
    if (target_has_axis_curves(sampler->target) && keys_differ_by_axis_near(keys, count, passed))
        return keys_sample_by_axis(channel, keys, count, passed, sampler, time);
    if (passed == 0)
        return key_sample(keys, count, 0, sampler, time);
    if (passed == count && keys_overshoot_at(sampler->target, keys, count, time))
        return overshoot_sample(channel->kind, &keys[count - 1], sampler, time);
    if (passed == count || keys[passed - 1].time == time)
        return key_sample(keys, count, passed - 1, sampler, time);
    return segment_sample(channel, keys, count, passed - 1, sampler, time);
}

void clip_sample(const Clip *clip, double local_time, MolangScope *scope, const BoneValues *rests,
                 BoneValues *out)
{
    const BoneValues no_rest = bone_values_default();
    Sampler sampler = sampler_for(clip, scope);
    sampler.blurs_jumps = true;
    scope->assigned.count = 0;
    for (size_t i = 0; i < clip->bone_count; i++) {
        const BoneValues *rest = rests ? &rests[i] : &no_rest;
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            sampler.rest = rest->channel[kind];
            out[i].channel[kind] =
                channel_sample(&clip->bones[i].channels[kind], &sampler, local_time);
        }
    }
}

void bone_values_add(BoneValues *sum, const BoneValues *values, double weight)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        sum->channel[CHANNEL_POSITION].axis[axis] +=
            weight * values->channel[CHANNEL_POSITION].axis[axis];
        sum->channel[CHANNEL_ROTATION].axis[axis] +=
            weight * values->channel[CHANNEL_ROTATION].axis[axis];
        sum->channel[CHANNEL_BEND].axis[axis] += weight * values->channel[CHANNEL_BEND].axis[axis];
        sum->channel[CHANNEL_SCALE].axis[axis] *=
            1 - weight + weight * values->channel[CHANNEL_SCALE].axis[axis];
    }
}
