/* Plays a client entity as Bedrock does. `advance` runs its scripts, moves the clocks and takes
 * transitions; `compose` then adds up the clips in the order of their lists. Each part of the
 * entity has a PartState at the same index. */
#include "client.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A zeroed state means that the part has not started. */
typedef struct {
    bool started;
    bool finished;     /* it has run through once */
    bool silent;       /* a clip before its start or after its end */
    double weight;     /* of its own entry */
    double time;       /* a clip's clock, or a controller's in its state */
    double delay;      /* seconds still to wait */
    size_t state;      /* a controller's present state */
    size_t left_state; /* the state before that, or 0 */
    Share share;       /* of a state, in its controller's pose */
} PartState;

typedef struct {
    const ClientPart *parts;
    PartState *states;
    Advance *step;
} Player;

size_t client_state_size(const Client *client)
{
    return client->parts.count * sizeof(PartState);
}

typedef struct {
    double at, value;
} CurvePoint;

/* Reads a curve such as {"0.0": 1, "0.5": 0}, which is linear between its points and level outside
 * them. `first` is a point that is implied before the written ones; at -HUGE_VAL there is none. */
static double curve_at(const JsonNode *curve, double at, CurvePoint first)
{
    CurvePoint before = first;
    CurvePoint after = {HUGE_VAL, 0};
    JSON_EACH (member, curve) {
        CurvePoint point;
        if (!member->name || !number_parse(member->name, &point.at) ||
            !json_number(member, &point.value))
            continue;
        if (point.at <= at && point.at >= before.at)
            before = point;
        if (point.at > at && point.at < after.at)
            after = point;
    }
    if (isinf(before.at))
        return after.value;
    if (isinf(after.at))
        return before.value;
    return number_limited(before.value +
                          (after.value - before.value) * (at - before.at) / (after.at - before.at));
}

/* Starts a looping clip's next round, or holds its last pose while its loop_delay lasts. */
static void wrap_clip(const Player *player, const Clip *clip, PartState *state)
{
    const double beyond = state->time - clip->length;
    const double pause = step_clip_member(player->step, clip, PROPERTY_LOOP_DELAY, 0);
    state->delay = fmax(pause - beyond, 0);
    if (state->delay > 0) {
        state->time = clip->length;
        return;
    }
    state->time = clip_local_time(clip, beyond - fmax(pause, 0));
    step_run_timeline(player->step, clip, BEFORE_START, state->time);
}

/* Spends the seconds on the clip's delay first, and gives those that are left for playing. */
static double wait_out_delay(PartState *state, double seconds)
{
    const double waited = fmin(state->delay, seconds);
    state->delay -= waited;
    if (state->delay <= CLOCK_SLACK)
        state->delay = 0;
    return seconds - waited;
}

/* A one-shot in a state keeps its last pose up to the tick at which its controller can leave. */
static void advance_clip(const Player *player, size_t index, bool in_state)
{
    PartState *state = &player->states[index];
    const Clip *clip = stage_clip(player->step->stage, player->parts[index].clip);
    const bool was_finished = state->finished;
    const bool begins = !state->started || state->delay > 0;
    double seconds = state->started ? player->step->seconds : 0;
    if (!clip) {
        state->finished = state->silent = true;
        return;
    }
    if (!state->started)
        state->delay = fmax(step_clip_member(player->step, clip, PROPERTY_START_DELAY, 0), 0);
    state->started = true;
    seconds = wait_out_delay(state, seconds);
    state->silent = state->delay > 0 && !was_finished;
    if (state->delay > 0)
        return;
    const double before = begins ? 0 : state->time;
    state->time = step_clip_clock(player->step, clip, before, seconds);
    state->finished = was_finished || state->time >= clip->length;
    step_run_timeline(player->step, clip, begins ? BEFORE_START : before, state->time);
    if (clip->length > 0 && clip->loop == LOOP_ON && state->time >= clip->length)
        wrap_clip(player, clip, state);
    const bool has_ended = clip->length > 0 && clip->loop == LOOP_OFF && state->time > clip->length;
    const bool holds_last_pose = in_state && !was_finished;
    state->silent = has_ended && !holds_last_pose;
}

static void advance_controller(const Player *player, size_t index);

/* An entry without weight stands still, and goes on from there when it has some again. */
static void advance_state(const Player *player, size_t index)
{
    ARRAY_EACH (const StateVariable, variable, player->parts[index].variables) {
        double value = step_evaluate(player->step, variable->input, 0);
        if (variable->curve)
            value = curve_at(variable->curve, value, (CurvePoint){-HUGE_VAL, 0});
        molang_vars_set(&player->step->scope.assigned, variable->name, (MolangValue){value, NULL});
    }
    step_restore_pinned(player->step);
    EACH_CHILD (child, player->parts, index) {
        player->states[child].weight =
            number_limited(step_evaluate(player->step, player->parts[child].weight, 1));
        if (player->states[child].weight == 0)
            continue;
        if (player->parts[child].kind == PART_CLIP)
            advance_clip(player, child, index > 0);
        else
            advance_controller(player, child);
    }
}

/* Works out query.all_animations_finished and query.any_animation_finished over the clips that
 * have weight, in the state and in the controllers inside it. */
static void find_finished(const Player *player, size_t state, bool *all, bool *any)
{
    EACH_CHILD (child, player->parts, state) {
        const PartState *entry = &player->states[child];
        if (entry->weight == 0)
            continue;
        if (player->parts[child].kind == PART_CLIP) {
            *all = *all && entry->finished;
            *any = *any || entry->finished;
        } else if (entry->started) {
            find_finished(player, entry->state, all, any);
        }
    }
}

/* A blend_transition that is a curve gives the old state's share, until its last point. */
static double fade_left_on_curve(const JsonNode *curve, double time)
{
    JSON_EACH (point, curve) {
        double seconds = 0;
        if (number_parse(point->name, &seconds) && seconds > time + CLOCK_SLACK)
            return fmax(0, fmin(curve_at(curve, time, (CurvePoint){0, 1}), 1));
    }
    return 0;
}

/* The share of the pose that still comes from the states that were left. */
static double fade_left(const Player *player, const PartState *controller)
{
    if (controller->left_state == 0)
        return 0;
    const JsonNode *blend = player->parts[controller->left_state].blend;
    if (json_is(blend, JSON_OBJECT))
        return fade_left_on_curve(blend, controller->time);
    double seconds = 0;
    if (json_number(blend, &seconds) && controller->time + CLOCK_SLACK < seconds)
        return 1 - controller->time / seconds;
    return 0;
}

static void fade_states(const Player *player, size_t index)
{
    const double left = fade_left(player, &player->states[index]);
    EACH_CHILD (child, player->parts, index)
        share_fade(&player->states[child].share, child == player->states[index].state, left);
}

static void enter_state(const Player *player, size_t index, size_t state)
{
    PartState *controller = &player->states[index];
    controller->left_state = controller->state;
    controller->state = state;
    controller->time = 0;
    controller->started = true;
    EACH_CHILD (child, player->parts, index)
        player->states[child].share.from = player->states[child].share.now;
    fade_states(player, index);
    /* Everything inside the state starts afresh. */
    memset(&player->states[state + 1], 0,
           (player->parts[state].end - state - 1) * sizeof(PartState));
    step_set_query(player->step, "query.state_time", 0);
    step_evaluate(player->step, player->parts[state].on_entry, 0);
    advance_state(player, state);
}

static void take_transition(const Player *player, size_t index)
{
    const PartState *controller = &player->states[index];
    const ClientPart *state = &player->parts[controller->state];
    bool all = true;
    bool any = false;
    find_finished(player, controller->state, &all, &any);
    step_set_query(player->step, "query.all_animations_finished", all);
    step_set_query(player->step, "query.any_animation_finished", any);
    step_set_query(player->step, "query.state_time", controller->time);
    ARRAY_EACH (const Transition, transition, state->transitions) {
        if (step_evaluate(player->step, transition->when, 0) != 0) {
            step_evaluate(player->step, state->on_exit, 0);
            enter_state(player, index, transition->state);
            return;
        }
    }
}

static void advance_controller(const Player *player, size_t index)
{
    PartState *controller = &player->states[index];
    if (player->parts[index].initial == NOT_FOUND)
        return;
    if (controller->started) {
        controller->time += player->step->seconds;
        fade_states(player, index);
        EACH_CHILD (child, player->parts, index) {
            step_set_query(player->step, "query.state_time", controller->time);
            if (child == controller->state || player->states[child].share.now > 0)
                advance_state(player, child);
        }
    } else {
        enter_state(player, index, player->parts[index].initial);
    }
    if (player->step->on_tick)
        take_transition(player, index);
}

/* Runs the `initialize` script. A variable that an input has set at time 0 keeps that value. */
static void initialize(const Client *client, Advance *step)
{
    MolangVars given = {0};
    ARRAY_EACH (const MolangVar, var, step->scope.assigned)
        ARRAY_PUSH(given, *var);
    step_evaluate(step, client->initialize, 0);
    ARRAY_EACH (const MolangVar, var, given)
        molang_vars_set(&step->scope.assigned, var->name, var->value);
    ARRAY_FREE(given);
}

static void advance(const void *plan, Advance *step)
{
    const Client *client = plan;
    const Player player = {client->parts.items, step->state, step};
    if (!player.states[0].started)
        initialize(client, step);
    player.states[0].started = true;
    step_restore_pinned(step);
    step_evaluate(step, client->pre_animation, 0);
    advance_state(&player, 0);
    step->scale = step_evaluate(step, client->scale, 1);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        step->axis_scale.axis[axis] = step_evaluate(step, client->axis_scale[axis], 1);
}

static void compose_controller(const Player *player, size_t index, double weight, MovedBone *bones);

static void compose_state(const Player *player, size_t index, double weight, MovedBone *bones)
{
    EACH_CHILD (child, player->parts, index) {
        const PartState *state = &player->states[child];
        if (state->weight == 0 || !state->started || state->silent)
            continue;
        const Clip *clip = stage_clip(player->step->stage, player->parts[child].clip);
        if (clip) {
            const double time =
                state->delay > 0 ? clip->length : clip_local_time(clip, state->time);
            step_add_clip(player->step, clip, time, weight * state->weight, bones);
        } else if (player->parts[child].kind == PART_CONTROLLER) {
            compose_controller(player, child, weight * state->weight, bones);
        }
    }
}

/* Each state in a fade is played over the same bones, so `this` means the same to all. */
static void compose_controller(const Player *player, size_t index, double weight, MovedBone *bones)
{
    const Stage *stage = player->step->stage;
    const PartState *controller = &player->states[index];
    double total = player->states[controller->state].share.now;
    MovedBone *base = total < 1 ? stage_copy_bones(stage, bones) : NULL;
    step_set_query(player->step, "query.state_time", controller->time);
    compose_state(player, controller->state, weight, bones);
    EACH_CHILD (child, player->parts, index) {
        const double share = player->states[child].share.now;
        if (!base || child == controller->state || share == 0)
            continue;
        MovedBone *other = stage_copy_bones(stage, base);
        compose_state(player, child, weight, other);
        total += share;
        for (size_t i = 0; i < stage->bones.count; i++)
            moved_bone_blend(&bones[i], &other[i], share / total,
                             player->parts[child].shortest_way);
        free(other);
    }
    free(base);
}

static void compose(const void *plan, Advance *step, MovedBone *bones)
{
    const Client *client = plan;
    const Player player = {client->parts.items, step->state, step};
    compose_state(&player, 0, 1, bones);
}

typedef struct {
    const ClientPart *parts;
    const PartState *states;
    bool with_idle_nodes;
    StageLines *lines;
} Listing;

/* The part's weight within its parent. */
static double own_weight(const ClientPart *part, const PartState *state)
{
    if (part->kind == PART_STATE)
        return state->share.now;
    return state->silent ? 0 : state->weight;
}

/* A state has a line of its own only while it shares its controller with another. */
static void describe_children(const Listing *listing, size_t parent, double weight, size_t depth)
{
    EACH_CHILD (child, listing->parts, parent) {
        const ClientPart *part = &listing->parts[child];
        const PartState *state = &listing->states[child];
        const double own = own_weight(part, state);
        const bool is_only_state = part->kind == PART_STATE && own >= 1;
        const bool shown = listing->with_idle_nodes || (own != 0 && !is_only_state);
        StageLine line = {.name = part->name,
                          .clip = part->clip,
                          .depth = depth,
                          .weight = weight * own,
                          .time = state->time};
        if (part->kind == PART_CONTROLLER && state->started)
            line.state = listing->parts[state->state].name;
        else if (part->kind == PART_STATE)
            snprintf(line.detail, sizeof line.detail, "state");
        if (shown)
            ARRAY_PUSH(*listing->lines, line);
        if (shown || own != 0)
            describe_children(listing, child, line.weight, shown ? depth + 1 : depth);
    }
}

static void describe(const void *plan, const void *state, bool with_idle_nodes, StageLines *lines)
{
    const Client *client = plan;
    const Listing listing = {client->parts.items, state, with_idle_nodes, lines};
    describe_children(&listing, 0, 1, 0);
}

static void release(void *plan)
{
    Client *client = plan;
    ARRAY_EACH (ClientPart, part, client->parts) {
        ARRAY_FREE(part->transitions);
        ARRAY_FREE(part->variables);
    }
    ARRAY_FREE(client->parts);
    free(client);
}

const Mixer CLIENT_MIXER = {advance, compose, describe, release};
