/* Rules about the end of a clip: keys and effects that lie past it, and the jump at the seam, where
 * a loop goes from its end back to its start. */
#include "checker.h"

#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/edit/selection.h"
#include "keybone/format/format.h"

#include <math.h>

/* The smallest jump at a seam that is reported, in degrees. */
static const double VISIBLE_SEAM = 0.5;
/* A jump of up to so many degrees is only a note. */
static const double SLIGHT_SEAM = 2;
static const double FRAME_SECONDS = 1.0 / 60;
/* Two keys closer than this many seconds are one jump, as it is written for GeckoLib. */
static const double WIDEST_JUMP = 0.0011;

/* Counts the keys that playing for `length` seconds reaches. */
static size_t keys_reached(const Channel *channel, double length)
{
    return keys_up_to(channel->keys, channel->count, length + KEY_REACH);
}

static void look_at_effect(Checker *checker, const char *track, const Effect *effect)
{
    const double length = checker->clip->length;
    if (!effect->has_time)
        report(checker, effect->node->member_start,
               "\"%s\" is not a time, so this entry of %s is not played", effect->time_text, track);
    else if (length > 0 && effect->time > length + KEY_REACH)
        report(checker, effect->node->member_start,
               "the entry of %s at %s s is past the clip's end at %s s, and is never reached",
               track, effect->time_text, number_text(length).text);
}

static void look_effect_time(Checker *checker)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const EffectTrack *track = &checker->clip->effects[kind];
        for (size_t i = 0; i < track->count; i++)
            look_at_effect(checker, checker->clip->format->effect_names[kind], &track->entries[i]);
    }
}

/* Whether the value depends on more than the time. */
static bool is_unpredictable(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Molang *molang = value->part[axis].molang;
        if (!molang)
            continue;
        if (molang->input_count > 0 || molang->uses & (MOLANG_USES_RANDOM | MOLANG_USES_THIS))
            return true;
    }
    return false;
}

/* The largest change on any axis, in degrees or what counts as degrees. Whole turns do not show. */
static double jump_between(ChannelKind kind, Vec3 end, Vec3 start)
{
    double largest = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        double change = end.axis[axis] - start.axis[axis];
        if (kind == CHANNEL_ROTATION && fabs(change) > 180)
            change = remainder(change, 360);
        largest = fmax(largest, fabs(change));
    }
    return largest / channel_unit(kind);
}

/* Measures the jump from the channel's end to `start`. A jump that is keyed at the end is meant, so
 * it is enough that either side of such a key matches. */
static double jump_from_end(const Channel *channel, const Sampler *sampler, Vec3 start)
{
    const ChannelKind kind = channel->kind;
    double least = jump_between(kind, channel_sample(channel, sampler, sampler->length), start);
    if (channel->constant || least < VISIBLE_SEAM)
        return least;
    for (size_t count = keys_reached(channel, sampler->length); count > 0; count--) {
        const Key *key = &channel->keys[count - 1];
        if (key->time <= sampler->length - WIDEST_JUMP)
            break;
        least = fmin(least, jump_between(kind, value_sample(&key->pre, sampler, key->time), start));
        least =
            fmin(least, jump_between(kind, value_sample(&key->post, sampler, key->time), start));
    }
    return least;
}

/* A jump that is keyed at the start is meant too, so the end may also match that key's `pre`. */
static double jump_at_seam(const Channel *channel, const Sampler *sampler)
{
    if (channel->count == 0)
        return 0;
    if (is_unpredictable(&channel->keys[0].post) ||
        is_unpredictable(&channel->keys[channel->count - 1].post))
        return 0;
    const double jump = jump_from_end(channel, sampler, channel_sample(channel, sampler, 0));
    const Key *first = channel_key_at(channel, 0);
    if (!first || channel->constant || jump < VISIBLE_SEAM)
        return jump;
    return fmin(jump, jump_from_end(channel, sampler, value_sample(&first->pre, sampler, 0)));
}

static bool is_hidden_at(const Bone *bone, const Sampler *sampler, double time)
{
    const Vec3 zero = {{0}};
    return vec3_distance(channel_sample(&bone->channels[CHANNEL_SCALE], sampler, time), zero) == 0;
}

static bool is_hidden_at_seam(const Bone *bone, const Sampler *sampler)
{
    return is_hidden_at(bone, sampler, 0) && is_hidden_at(bone, sampler, sampler->length);
}

/* A jump is lost to the eye if it is slight, or if the channel moves as far in a frame anyway. */
static bool stands_out(const Channel *channel, const Sampler *sampler, double jump)
{
    const double frame = fmin(FRAME_SECONDS, sampler->length / 2);
    const Vec3 start = channel_sample(channel, sampler, 0);
    const Vec3 next = channel_sample(channel, sampler, frame);
    return jump > SLIGHT_SEAM && jump > jump_between(channel->kind, start, next);
}

/* The channels that jump visibly at the seam, and the one of them that jumps most. */
typedef struct {
    size_t count;
    double degrees;
    const Bone *bone;
    const Channel *channel;
    bool stands_out; /* in any of the channels */
} Seams;

static Seams find_seams(const Clip *clip, const MolangInputs *inputs)
{
    MolangScope scope = {0};
    if (inputs)
        scope = molang_scope_for(inputs);
    const Sampler sampler = sampler_for(clip, &scope);
    Seams seams = {0};
    for (size_t i = 0; i < clip->bone_count; i++) {
        const Bone *bone = &clip->bones[i];
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            const double jump = jump_at_seam(&bone->channels[kind], &sampler);
            if (jump < VISIBLE_SEAM || is_hidden_at_seam(bone, &sampler))
                continue;
            seams.count++;
            if (stands_out(&bone->channels[kind], &sampler, jump))
                seams.stands_out = true;
            if (jump > seams.degrees) {
                seams.degrees = jump;
                seams.bone = bone;
                seams.channel = &bone->channels[kind];
            }
        }
    }
    molang_scope_free(&scope);
    return seams;
}

/* A clip with a clock of its own and no stated length may never come round at all. */
static bool surely_loops(const Clip *clip, const Target *target)
{
    if (clip->loop != LOOP_ON || clip->length == 0)
        return false;
    const bool has_own_clock = target->scripts && clip->properties[PROPERTY_TIME_UPDATE];
    return clip->length_written || !has_own_clock;
}

/* There is one finding for the clip. It points at the last key played of the worst channel. */
static void look_loop_seam(Checker *checker)
{
    const Clip *clip = checker->clip;
    if (!surely_loops(clip, checker->target))
        return;
    const Seams seams = find_seams(clip, checker->options.inputs);
    if (!seams.channel)
        return;

    const size_t reached = keys_reached(seams.channel, clip->length);
    const Key *last = &seams.channel->keys[reached > 0 ? reached - 1 : 0];
    const Difference jump = {.degrees = seams.degrees, .channel = seams.channel->kind};
    const char *total = "";
    if (seams.count > 1)
        total = arena_printf(&checker->scratch, " (the most of %zu channels)", seams.count);
    point_at(checker, seams.bone, seams.channel, last);
    const char *when = arena_printf(&checker->scratch, "each time '%s' loops", clip->name);
    if (checker->target->code_decides_loop) {
        when = arena_printf(&checker->scratch, "if the mod loops '%s'", clip->name);
        name_cause(checker, "may not loop");
    }
    Finding *finding =
        report(checker, last->text.node->member_start,
               "%s %s jumps by %s %s, as it does not end where it starts%s", seams.bone->name,
               channel_name(jump.channel), difference_text(&jump).text, when, total);
    if (!seams.stands_out)
        finding->severity = SEVERITY_NOTE;
    point_at(checker, NULL, NULL, NULL);
}

/* Authors key a loop a little way into its next round, so that curves cross the seam smoothly. Such
 * a loop has lost nothing. */
static bool loops_cleanly(const Checker *checker)
{
    return checker->clip->loop == LOOP_ON &&
           !find_seams(checker->clip, checker->options.inputs).channel;
}

/* Shortening a clip leaves such keys in every channel, so there is one finding for the clip. It
 * points at the first of them. */
static void look_key_past_end(Checker *checker)
{
    const Clip *clip = checker->clip;
    if (clip->length <= 0)
        return;
    size_t count = 0;
    for (size_t i = 0; i < clip->bone_count; i++) {
        for (size_t kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Channel *channel = &clip->bones[i].channels[kind];
            const size_t reached = keys_reached(channel, clip->length);
            if (count == 0 && reached < channel->count)
                point_at(checker, &clip->bones[i], channel, &channel->keys[reached]);
            count += channel->count - reached;
        }
    }
    if (count == 0)
        return;

    const char *total = "";
    if (count > 1)
        total = arena_printf(&checker->scratch, " (%zu keys in this clip are)", count);
    const bool is_padding = loops_cleanly(checker);
    if (is_padding)
        name_cause(checker, "padding");
    Finding *finding =
        report(checker, checker->key->text.node->member_start,
               "the key at %s s is past the clip's end at %s s, and is never reached%s",
               number_text(checker->key->time).text, number_text(clip->length).text, total);
    if (is_padding)
        finding->severity = SEVERITY_NOTE;
    point_at(checker, NULL, NULL, NULL);
}

static const Rule ROWS[] = {
    {"key-past-end", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_key_past_end, ONLY_WHEN_ASKED,
     "A key after the clip's end is never reached", NULL},
    {"effect-time", FAULT_EFFECT_TIME, SCOPE_CLIP, look_effect_time, 0,
     "An effect whose time is not a number, or is past the clip's end, is not played", NULL},
    {"loop-seam", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_loop_seam, ONLY_WHEN_ASKED | NEEDS_LOOPING,
     "The loop's last pose is not its first, so it jumps each time round; a whole turn is fine",
     NULL},
};

const RuleGroup TIMING_RULES = {ROWS, COUNT_OF(ROWS)};
