/* Collects the frequencies of a clip's Molang, and tries whole rounds of the slowest one until all
 * the others come round too. */
#include "keybone/anim/period.h"

#include "keybone/anim/fit.h"
#include "keybone/anim/sample.h"
#include "keybone/base/number.h"
#include "keybone/molang/cycles.h"

#include <math.h>

enum { SAMPLES_A_ROUND = 200, ROUNDS_COMPARED = 3, MOST_CANDIDATES = 8, PERIOD_DECIMALS = 6 };

/* In seconds. A loop lasts at least one of the game's ticks. */
static const double SHORTEST_PERIOD = 0.05;
/* In rounds. Authors round their factors, as in 57.3 and 114.59, and sampling has the last word. */
static const double PHASE_SLACK = 1e-3;
/* Multiples of this fill a round evenly, and keep off the round times at which Molang jumps. */
static const double GOLDEN_SHARE = 0.6180339887498949;

typedef struct {
    const Clip *clip;
    const MolangInputs *inputs;
    double tolerance;
    ARRAY(const Channel *) channels; /* those that have Molang */
    Frequencies frequencies;
} Search;

/* Returns NULL, or an expression that does not repeat. No key is after time 0, so only the last one
 * plays. */
static const Molang *add_channel(Search *search, const Channel *channel)
{
    ARRAY(const Molang *) expressions = {0};
    for (size_t i = 0; i < channel->turn_count; i++)
        if (channel->turns[i].angle.molang)
            ARRAY_PUSH(expressions, channel->turns[i].angle.molang);
    for (size_t axis = 0; channel->count > 0 && axis < AXIS_COUNT; axis++) {
        const Molang *molang = channel->keys[channel->count - 1].post.part[axis].molang;
        if (molang)
            ARRAY_PUSH(expressions, molang);
    }
    if (expressions.count > 0)
        ARRAY_PUSH(search->channels, channel);
    const MolangSeries series = {expressions.items, expressions.count,
                                 channel->kind == CHANNEL_ROTATION};
    const Molang *drifting =
        molang_find_cycles(series, &search->inputs->vars, &search->frequencies);
    ARRAY_FREE(expressions);
    return drifting;
}

static Vec3 value_at(const Search *search, const Channel *channel, const Sampler *sampler,
                     double time)
{
    sampler->scope->life_time = time;
    sampler->scope->assigned.count = 0;
    sampler->scope->random_state = search->inputs->seed;
    return channel_sample(channel, sampler, time);
}

static bool channel_repeats(const Search *search, const Channel *channel, const Sampler *sampler,
                            double period)
{
    const double slack = search->tolerance * channel_unit(channel->kind) / 10;
    for (int i = 1; i <= SAMPLES_A_ROUND; i++) {
        const double time = period * fmod(i * GOLDEN_SHARE, 1);
        const double later = time + period * (1 + i % ROUNDS_COMPARED);
        const Vec3 change = vec3_add(value_at(search, channel, sampler, later),
                                     value_at(search, channel, sampler, time), -1);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const double gap = change.axis[axis];
            if (fabs(channel->kind == CHANNEL_ROTATION ? angle_wrapped(gap) : gap) > slack)
                return false;
        }
    }
    return true;
}

static bool clip_repeats(const Search *search, double period)
{
    Target evaluating = *search->clip->runtime.target;
    evaluating.molang = true;
    MolangScope scope = molang_scope_for(search->inputs);
    Sampler sampler = sampler_for(search->clip, &scope);
    sampler.target = &evaluating;
    bool repeats = true;
    for (size_t i = 0; repeats && i < search->channels.count; i++)
        repeats = channel_repeats(search, search->channels.items[i], &sampler, period);
    molang_scope_free(&scope);
    return repeats;
}

static bool holds_whole_rounds(const Frequencies *frequencies, double seconds)
{
    ARRAY_EACH (const double, frequency, *frequencies)
        if (fabs(remainder(*frequency * seconds, 1)) > PHASE_SLACK)
            return false;
    return true;
}

static Period common_period(const Search *search)
{
    double slowest = HUGE_VAL;
    ARRAY_EACH (const double, frequency, search->frequencies)
        slowest = fmin(slowest, *frequency);
    const double step = ceil(SHORTEST_PERIOD * slowest) / slowest;
    size_t candidates = 0;
    for (int steps = 1; steps * step <= PERIOD_LIMIT + 1e-9; steps++) {
        const double seconds = steps * step;
        if (!holds_whole_rounds(&search->frequencies, seconds))
            continue;
        if (clip_repeats(search, seconds))
            return (Period){PERIOD_FOUND, number_round(seconds, PERIOD_DECIMALS), NULL};
        if (++candidates == MOST_CANDIDATES)
            return (Period){.kind = PERIOD_NONE};
    }
    return (Period){.kind = PERIOD_TOO_LONG};
}

static Period period_of_drifting(const Molang *expression, const MolangInputs *inputs)
{
    for (size_t i = 0; i < expression->input_count; i++)
        if (!molang_vars_get(&inputs->vars, expression->inputs[i]))
            return (Period){.kind = PERIOD_NEEDS_INPUT, .input = expression->inputs[i]};
    return (Period){.kind = PERIOD_NONE};
}

Period clip_find_period(const Clip *clip, const MolangInputs *inputs, double tolerance)
{
    Search search = {.clip = clip, .inputs = inputs, .tolerance = tolerance};
    const Molang *drifting = NULL;
    for (size_t i = 0; !drifting && i < clip->bone_count; i++)
        for (ChannelKind kind = 0; !drifting && kind < CHANNEL_COUNT; kind++)
            drifting = add_channel(&search, &clip->bones[i].channels[kind]);
    Period period = {.kind = PERIOD_NONE};
    if (drifting)
        period = period_of_drifting(drifting, inputs);
    else if (search.frequencies.count > 0)
        period = common_period(&search);
    else if (clip_repeats(&search, GOLDEN_SHARE))
        period.kind = PERIOD_STILL;
    ARRAY_FREE(search.channels);
    ARRAY_FREE(search.frequencies);
    return period;
}

const char *period_obstacle(Arena *arena, Period period)
{
    if (period.kind == PERIOD_NEEDS_INPUT)
        return arena_printf(arena, "it has no period while %s has no value", period.input);
    if (period.kind == PERIOD_TOO_LONG)
        return arena_printf(arena, "it does not repeat within %g s", PERIOD_LIMIT);
    return "no period was found in it";
}

const char *period_notice(Arena *arena, const Clip *clip, Period period)
{
    bool has_effects = false;
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        has_effects = has_effects || clip->effects[kind].count > 0;
    return arena_printf(arena,
                        "clip '%s' had no length; its Molang repeats every %s s, so it is now a "
                        "loop of that length%s",
                        clip->name, number_text(period.seconds).text,
                        has_effects ? ", and its effects fire in every round" : "");
}
