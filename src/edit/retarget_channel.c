/* Decides what one channel of a paired bone needs. The author's keys stay if the right value is
 * always their value times a factor plus an offset. That is tested with made-up values on every
 * axis that the clip varies, and not by playing the clip, so it holds whatever inputs the clip's
 * Molang is given in the game. Any other channel is baked. */
#include "retarget_parts.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"

#include <math.h>

enum { PROBE_COUNT = 6, DECIMALS = 3 };

/* How far from the default a made-up value may be. */
static const double PROBE_REACH[] = {
    [CHANNEL_POSITION] = 8, [CHANNEL_ROTATION] = 80, [CHANNEL_SCALE] = 0.5};

/* value * factor + offset, on each axis. */
typedef struct {
    Vec3 factor, offset;
} Adjustment;

static const Vec3 ZEROS = {{0, 0, 0}};
static const Vec3 ONES = {{1, 1, 1}};

const Channel *retarget_source_channel(const Retargeting *job, size_t bone, ChannelKind kind)
{
    static const Channel unkeyed[CHANNEL_COUNT] = {
        {.kind = CHANNEL_POSITION}, {.kind = CHANNEL_ROTATION}, {.kind = CHANNEL_SCALE}};
    return job->keyed[bone] ? &job->keyed[bone]->channels[kind] : &unkeyed[kind];
}

static bool axis_varies(const Channel *channel, size_t axis)
{
    if (channel->turn_count > 0)
        return true;
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        const Part *first = &channel->keys[0].post.part[axis];
        if (first->molang || key->from_rest || key_has_bezier(key) ||
            !part_equal(first, &key->pre.part[axis]) || !part_equal(first, &key->post.part[axis]))
            return true;
    }
    return false;
}

/* Probe 0 has the default on every axis that varies. The others have scattered values. */
static void set_probe(const Driver *driver, size_t probe)
{
    const Channel *channel = driver->channel;
    const ChannelKind kind = channel->kind;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t seed = (driver->bone->bone * CHANNEL_COUNT + kind) * AXIS_COUNT + axis;
        const double scatter = sin((double)probe * (1.7 + (double)seed * 2.3));
        double *value = &driver->bone->values.channel[kind].axis[axis];
        if (axis_varies(channel, axis))
            *value = channel_default(kind) + PROBE_REACH[kind] * scatter;
        else
            *value = channel->keys[0].post.part[axis].number;
    }
}

static void set_probes(const Drivers *drivers, size_t probe)
{
    ARRAY_EACH (const Driver, driver, *drivers)
        set_probe(driver, probe);
}

static bool may_drive(ChannelKind source, ChannelKind result)
{
    return source == result || (source == CHANNEL_ROTATION && result == CHANNEL_POSITION);
}

static Drivers list_drivers(Transfer *transfer, ChannelKind kind)
{
    Drivers drivers = {0};
    ARRAY_EACH (PathBone, step, transfer->path) {
        step->values = bone_values_default();
        for (ChannelKind source = 0; source <= CHANNEL_SCALE; source++) {
            const Channel *channel = retarget_source_channel(transfer->job, step->bone, source);
            if (may_drive(source, kind) && (channel->count > 0 || channel->turn_count > 0))
                ARRAY_PUSH(drivers, (Driver){step, channel});
        }
    }
    return drivers;
}

/* In degrees of tolerance. */
static double difference(const Transfer *transfer, ChannelKind kind, Vec3 a, Vec3 b)
{
    if (kind != CHANNEL_ROTATION)
        return vec3_distance(a, b) / channel_unit(kind);
    const RigBone *bone = &transfer->job->map->onto.rig->bones[transfer->onto];
    return rotation_distance(bone_rotation(bone, a), bone_rotation(bone, b));
}

static bool is_alike(const Transfer *transfer, ChannelKind kind, Vec3 a, Vec3 b)
{
    return difference(transfer, kind, a, b) <= fmax(transfer->job->tolerance / 2, 0.005);
}

static bool has_effect(const Transfer *transfer, const Drivers *drivers, const Driver *driver,
                       ChannelKind kind)
{
    for (size_t probe = 1; probe < PROBE_COUNT; probe++) {
        set_probes(drivers, probe);
        const Vec3 with = transfer_value(transfer, kind, ZEROS);
        set_probe(driver, 0);
        if (!is_alike(transfer, kind, with, transfer_value(transfer, kind, ZEROS)))
            return true;
    }
    return false;
}

/* The others stay at probe 0, so that their Molang needs no inputs and costs no time. */
static Drivers effective_drivers(const Transfer *transfer, const Drivers *all, ChannelKind kind)
{
    Drivers effective = {0};
    ARRAY_EACH (const Driver, driver, *all)
        if (has_effect(transfer, all, driver, kind))
            ARRAY_PUSH(effective, *driver);
    set_probes(all, 0);
    return effective;
}

/* Where the path has the value of the bone's own channel; NULL if that is not on the path. */
static Vec3 *own_value(Transfer *transfer, ChannelKind kind)
{
    ARRAY_EACH (PathBone, step, transfer->path)
        if (step->bone == transfer->partner)
            return &step->values.channel[kind];
    return NULL;
}

static Vec3 adjusted(Vec3 value, Adjustment adjustment)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.axis[axis] *= adjustment.factor.axis[axis];
    return vec3_add(value, adjustment.offset, 1);
}

/* The only adjustment that could do, judging by probe 0. */
static Adjustment guess_adjustment(Transfer *transfer, ChannelKind kind, Vec3 *own)
{
    Adjustment adjustment = {ONES, ZEROS};
    if (kind == CHANNEL_SCALE) {
        *own = ONES;
        adjustment.factor = transfer_value(transfer, kind, ZEROS);
        return adjustment;
    }
    if (kind == CHANNEL_POSITION)
        adjustment.factor = vec3_add(ZEROS, ONES, transfer->position_factor);
    const Vec3 plain = adjusted(*own, adjustment);
    const Vec3 right = transfer_value(transfer, kind, plain);
    if (is_alike(transfer, kind, plain, right))
        return adjustment;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        adjustment.offset.axis[axis] = number_round(right.axis[axis] - plain.axis[axis], DECIMALS);
    return adjustment;
}

static bool find_adjustment(Transfer *transfer, const Drivers *drivers, ChannelKind kind,
                            Adjustment *adjustment)
{
    Vec3 *own = own_value(transfer, kind);
    if (!own)
        return false;
    set_probes(drivers, 0);
    *adjustment = guess_adjustment(transfer, kind, own);
    for (size_t probe = 1; probe < PROBE_COUNT; probe++) {
        set_probes(drivers, probe);
        const Vec3 hoped = adjusted(*own, *adjustment);
        if (!is_alike(transfer, kind, hoped, transfer_value(transfer, kind, hoped)))
            return false;
    }
    return true;
}

static bool changes_nothing(const Channel *channel, Adjustment adjustment)
{
    if (vec3_distance(adjustment.offset, ZEROS) > 0)
        return false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double fixed = channel->count > 0 ? channel->keys[0].post.part[axis].number
                                                : channel_default(channel->kind);
        const bool is_zero = !axis_varies(channel, axis) && fixed == 0;
        if (adjustment.factor.axis[axis] != 1 && !is_zero)
            return false;
    }
    return true;
}

static bool value_reads_this(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (value->part[axis].molang && (value->part[axis].molang->uses & MOLANG_USES_THIS))
            return true;
    return false;
}

/* `this` starts from the bone's rest, so on another rig it may read another number. */
static bool reads_another_rest(const Transfer *transfer, const Channel *channel)
{
    const Rig *from = transfer->job->map->from.rig;
    const Rig *onto = transfer->job->map->onto.rig;
    const BoneValues was = rig_rest_values(from, from->bones[transfer->partner].name);
    const BoneValues is = rig_rest_values(onto, onto->bones[transfer->onto].name);
    if (vec3_distance(was.channel[channel->kind], is.channel[channel->kind]) == 0)
        return false;
    for (size_t i = 0; i < channel->count; i++)
        if (value_reads_this(&channel->keys[i].pre) || value_reads_this(&channel->keys[i].post))
            return true;
    return false;
}

/* Whether the curve between the keys changes just as their values do. */
static bool takes_adjustment(const Channel *channel, Adjustment adjustment)
{
    const bool multiplies = vec3_distance(adjustment.factor, ONES) > 0;
    if (channel->turn_count > 0 || channel->slerp_rest || channel->unkeyed_axes)
        return false;
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        if (key->from_rest || (multiplies && (key_has_bezier(key) || value_reads_this(&key->post))))
            return false;
    }
    return true;
}

static bool adjust_value(ClipDraft *draft, Value *value, Adjustment adjustment, Error *error)
{
    const Value factor = value_of(adjustment.factor);
    const Value offset = value_of(adjustment.offset);
    return value_multiply(draft, value, &factor, error) && value_add(draft, value, &offset, error);
}

static bool adjust_keys(ClipDraft *draft, ChannelDraft *channel, Adjustment adjustment,
                        Error *error)
{
    if (channel->keys.count == 0) {
        const double start = channel_default(channel->source->kind);
        retarget_set_constant(channel, adjusted(vec3_add(ZEROS, ONES, start), adjustment));
        return true;
    }
    ARRAY_EACH (Key, key, channel->keys) {
        if (!adjust_value(draft, &key->post, adjustment, error))
            return false;
        if (!key->has_pre)
            key->pre = key->post;
        else if (!adjust_value(draft, &key->pre, adjustment, error))
            return false;
    }
    return true;
}

static ChannelDraft *draft_own_channel(const Transfer *transfer, ChannelKind kind)
{
    Retargeting *job = transfer->job;
    const Bone *keyed = job->keyed[transfer->partner];
    const char *name = keyed ? keyed->name : job->map->from.rig->bones[transfer->partner].name;
    return draft_channel(&job->draft, name, kind, (Times){TIMES_ALL, 0, 0});
}

static bool settle_channel(Transfer *transfer, const Drivers *drivers, ChannelKind kind,
                           RetargetOutcome *outcome, Error *error)
{
    const Channel *own = retarget_source_channel(transfer->job, transfer->partner, kind);
    Adjustment adjustment;
    const bool keys_serve =
        find_adjustment(transfer, drivers, kind, &adjustment) && !reads_another_rest(transfer, own);
    if (keys_serve && changes_nothing(own, adjustment)) {
        *outcome = channel_is_empty(own) ? RETARGET_UNKEYED : RETARGET_KEPT;
        return true;
    }
    ChannelDraft *channel = draft_own_channel(transfer, kind);
    if (keys_serve && takes_adjustment(own, adjustment)) {
        *outcome = RETARGET_ADJUSTED;
        return adjust_keys(&transfer->job->draft, channel, adjustment, error);
    }
    Drivers effective = effective_drivers(transfer, drivers, kind);
    *outcome = RETARGET_BAKED;
    const bool baked = retarget_bake(transfer, &effective, channel, error);
    ARRAY_FREE(effective);
    return baked;
}

bool retarget_channel(Transfer *transfer, ChannelKind kind, RetargetOutcome *outcome, Error *error)
{
    Drivers drivers = list_drivers(transfer, kind);
    const bool done = settle_channel(transfer, &drivers, kind, outcome, error);
    ARRAY_FREE(drivers);
    return done;
}
