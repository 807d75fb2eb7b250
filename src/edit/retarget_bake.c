/* Bakes a channel of a destination bone, by playing the source's channels that drive it. */
#include "retarget_parts.h"

#include "bake_plan.h"
#include "keybone/anim/fit.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. Nothing that can be seen turns half way round in this time. */
static const double GUIDE_STEP = 0.005;

typedef struct {
    const Transfer *transfer;
    ChannelKind kind;
    const Drivers *drivers;
    Baker *bakers; /* one for each driver */
    /* The angles at every GUIDE_STEP, each nearest to the one before. A fit samples in any order,
     * and takes the angles nearest to these. */
    ARRAY(Vec3) guide;
} Playing;

static void play_drivers(const Playing *playing, double time)
{
    for (size_t i = 0; i < playing->drivers->count; i++) {
        const Driver *driver = &playing->drivers->items[i];
        driver->bone->values.channel[driver->channel->kind] =
            bake_sample(&playing->bakers[i], time);
    }
}

static Vec3 value_at(void *context, double time)
{
    const Playing *playing = context;
    Vec3 near = {{0}};
    if (playing->guide.count > 0) {
        const double last = (double)(playing->guide.count - 1);
        near = playing->guide.items[(size_t)fmin(fmax(time / GUIDE_STEP, 0), last)];
    }
    play_drivers(playing, time);
    return transfer_value(playing->transfer, playing->kind, near);
}

/* It starts from the author's own angles. */
static void trace_guide(Playing *playing, double length)
{
    Vec3 angles = {{0}};
    play_drivers(playing, 0);
    ARRAY_EACH (const PathBone, step, playing->transfer->path)
        if (step->bone == playing->transfer->partner)
            angles = step->values.channel[CHANNEL_ROTATION];
    for (size_t i = 0; (double)i * GUIDE_STEP <= length; i++) {
        play_drivers(playing, (double)i * GUIDE_STEP);
        angles = transfer_value(playing->transfer, CHANNEL_ROTATION, angles);
        ARRAY_PUSH(playing->guide, angles);
    }
}

static bool value_reads_clock(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *molang = value->part[axis].molang;
        if (molang && (molang->uses & (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME)))
            return true;
    }
    return false;
}

/* Whether some driver still moves after its last key. */
static bool drivers_run_on(const Drivers *drivers)
{
    ARRAY_EACH (const Driver, driver, *drivers) {
        const Channel *channel = driver->channel;
        if (channel->count == 0 || value_reads_clock(&channel->keys[channel->count - 1].post))
            return true;
    }
    return false;
}

/* An endless clip gets the length that the user named, or else its period. */
static bool settle_length(Retargeting *job, const Drivers *drivers, Error *error)
{
    ClipDraft *draft = &job->draft;
    if (!drivers_run_on(drivers))
        return true;
    if (draft->clip->runs_on && job->length > 0)
        strings_add_once(draft->notes,
                         arena_printf(&draft->json.arena,
                                      "%s: its Molang runs on after its last key, but baked bones "
                                      "stop there; give it a length first",
                                      draft->clip->name));
    if (job->length == 0)
        job->length = draft->session->bake_length;
    if (job->length > 0 || job->period.kind == PERIOD_STILL)
        return true;
    job->period = clip_find_period(draft->clip, draft->inputs, job->tolerance);
    job->length = job->period.seconds;
    if (job->period.kind == PERIOD_FOUND || job->period.kind == PERIOD_STILL)
        return true;
    return REFUSE(error,
                  "it has to be baked, but the clip has no length, and %s; set one with length, or "
                  "give --length",
                  period_obstacle(&draft->json.arena, job->period));
}

static bool prepare_drivers(Playing *playing, Error *error)
{
    Retargeting *job = playing->transfer->job;
    const Rig *rig = job->map->from.rig;
    for (size_t i = 0; i < playing->drivers->count; i++) {
        const Driver *driver = &playing->drivers->items[i];
        const char *name = rig->bones[driver->bone->bone].name;
        Baker *baker = &playing->bakers[i];
        *baker = (Baker){.draft = &job->draft,
                         .channel = driver->channel,
                         .sampler = sampler_for(job->draft.clip, &job->draft.scope),
                         .tolerance = job->tolerance};
        baker->sampler.rest = rig_rest_values(rig, name).channel[driver->channel->kind];
        if (!plan_stretch(&(Stretch){.baker = baker}, 0, INFINITY, error))
            return false;
    }
    if (!settle_length(job, playing->drivers, error))
        return false;
    if (playing->drivers->count > 0 && job->length > BAKE_SECONDS_LIMIT)
        return REFUSE(error, "it has to be baked, and is longer than the limit of %g s",
                      BAKE_SECONDS_LIMIT);
    return true;
}

void retarget_set_constant(ChannelDraft *channel, Vec3 value)
{
    const Value constant = value_of(value);
    const Value rest = value_default(channel->source->kind);
    channel->keys.count = 0;
    channel->dropped = value_equal(&constant, &rest);
    channel->constant = true;
    if (!channel->dropped)
        ARRAY_PUSH(channel->keys, (Key){.pre = constant, .post = constant});
}

static void add_key(const Baker *baker, FitKey fit, ChannelDraft *channel)
{
    const Key key = {.time = fit.time,
                     .pre = value_of(fit.pre),
                     .post = value_of(fit.post),
                     .has_pre = vec3_distance(fit.pre, fit.post) > 0};
    bake_add_key(baker, key, &channel->keys);
}

static FitKey key_on(const Curve *curve, double time)
{
    const Vec3 value = fit_round(curve->at(curve->context, time), curve->tolerance);
    return (FitKey){time, value, value};
}

static bool fit_channel(Playing *playing, ChannelDraft *channel, Error *error)
{
    Retargeting *job = playing->transfer->job;
    const double length = playing->drivers->count > 0 ? job->length : 0;
    if (playing->kind == CHANNEL_ROTATION)
        trace_guide(playing, length);
    const Curve curve = {value_at, playing, job->tolerance * channel_unit(playing->kind)};
    const FitKey start = key_on(&curve, 0);
    FitKey end = key_on(&curve, length);
    FitKeys between = {0};
    if (length > 0)
        fit_curve(&curve, &start, &end, &between);
    if (between.count == 0 && vec3_distance(start.post, end.pre) == 0 &&
        vec3_distance(start.post, end.post) == 0) {
        retarget_set_constant(channel, start.post);
        return true;
    }
    /* The keys that are written so far follow this baked curve, and no channel of the source. */
    const Baker writer = {.draft = &job->draft,
                          .channel = &(Channel){.kind = playing->kind},
                          .sampler = sampler_for(job->draft.clip, &job->draft.scope),
                          .tolerance = job->tolerance};
    channel->keys.count = 0;
    channel->constant = false;
    channel->drops_skipped = true;
    add_key(&writer, start, channel);
    ARRAY_EACH (const FitKey, fit, between)
        add_key(&writer, *fit, channel);
    add_key(&writer, end, channel);
    job->draft.keys_baked += between.count;
    ARRAY_FREE(between);
    return bake_is_within_limits(&writer, error);
}

bool retarget_bake(Transfer *transfer, const Drivers *drivers, ChannelDraft *channel, Error *error)
{
    Playing playing = {.transfer = transfer,
                       .kind = channel->source->kind,
                       .drivers = drivers,
                       .bakers = mem_alloc(drivers->count, sizeof(Baker))};
    const bool done = prepare_drivers(&playing, error) && fit_channel(&playing, channel, error);
    ARRAY_FREE(playing.guide);
    free(playing.bakers);
    return done;
}
