/* Advances a graph by one step. Weight flows from the result down to the clips, and then the
 * clocks of those clips move. A node without weight is not evaluated, and starts afresh when it
 * next gets some. */
#include "graph_state.h"

#include "keybone/base/number.h"

#include <math.h>
#include <stdlib.h>

size_t graph_state_size(const Graph *graph)
{
    return graph->nodes.count * sizeof(NodeState) + graph->links.count * sizeof(LinkState) +
           graph->groups.count * sizeof(GroupState);
}

/* Makes a node and all its inputs start afresh when they are next advanced. */
static void restart(const Player *player, size_t index)
{
    const GraphNode *node = &player->graph->nodes.items[index];
    NodeState *state = &player->nodes[index];
    if (!state->running)
        return;
    state->running = false;
    if (node->group != NOT_FOUND && node->loop == LOOP_NEVER)
        player->groups[node->group].running = false;
    for (size_t i = 0; i < node->link_count; i++)
        restart(player, graph_input(player->graph, node, i)->node);
}

/* Gives the first input whose condition holds. If none does, the switch stays where it is, or
 * starts at its last input. A one-shot is chosen when its condition turns true, which also sets
 * *restarts, and stays until it has finished or an earlier input takes over. */
static size_t choose_input(const Player *player, const GraphNode *node, const NodeState *state,
                           bool *restarts)
{
    size_t choice = NOT_FOUND;
    for (size_t i = node->link_count; i-- > 0;) {
        const Link *link = graph_input(player->graph, node, i);
        LinkState *memory = &player->links[node->first_link + i];
        const bool holds = step_evaluate(player->step, link->when, 1) != 0;
        const bool held_before = state->running && memory->was_true;
        const bool fired = link->once && holds && !held_before;
        const bool playing = link->once && state->running && state->chosen == i &&
                             !player->nodes[link->node].finished;
        memory->was_true = holds;
        const bool eligible = link->once ? fired || playing : holds;
        if (eligible) {
            choice = i;
            *restarts = fired;
        }
    }
    if (choice != NOT_FOUND)
        return choice;
    return state->running ? state->chosen : node->link_count - 1;
}

/* The share of the pose that still comes from the inputs that the switch has left. */
static double fade_left(const NodeState *state, const Link *chosen)
{
    if (state->running && state->time + CLOCK_SLACK < chosen->fade)
        return 1 - state->time / chosen->fade;
    return 0;
}

static void advance_switch(const Player *player, const GraphNode *node, NodeState *state)
{
    const Link *links = &player->graph->links.items[node->first_link];
    LinkState *inputs = &player->links[node->first_link];
    state->time += player->step->seconds;
    const double left = fade_left(state, &links[state->chosen]);
    for (size_t i = 0; i < node->link_count; i++)
        share_fade(&inputs[i].share, i == state->chosen, left);
    if (state->running && !player->step->on_tick)
        return;
    bool restarts = false;
    const size_t choice = choose_input(player, node, state, &restarts);
    if (restarts)
        restart(player, links[choice].node);
    if (state->running && choice == state->chosen)
        return;
    const bool fades = state->running && links[choice].fade > 0;
    for (size_t i = 0; i < node->link_count; i++) {
        Share *share = &inputs[i].share;
        if (!fades)
            share->now = i == choice ? 1 : 0;
        share->from = share->now;
    }
    state->chosen = choice;
    state->time = 0;
}

static double move_towards(double value, double goal, double most)
{
    if (fabs(goal - value) <= most + CLOCK_SLACK)
        return goal;
    return value + copysign(most, goal - value);
}

static void advance_blend(const Player *player, const GraphNode *node, NodeState *state)
{
    const double weight =
        number_round(step_evaluate(player->step, node->weight, 0), CLOCK_DECIMALS);
    const double wanted = fmax(0, fmin(weight, 1));
    const bool fades = state->running && node->fade > 0;
    const double most_change = fades ? player->step->seconds / node->fade : 1;
    /* A new goal counts from the step after it is seen, so that a fade has no jump at a tick. */
    if (most_change < 1)
        state->mix = move_towards(state->mix, state->wanted_mix, most_change);
    else
        state->mix = wanted;
    state->wanted_mix = wanted;
    state->chosen = wanted > 0.5 ? BLEND_TO : BLEND_FROM;
    /* With a mask, `from` keeps its whole weight, because the other bones still show it. */
    LinkState *inputs = &player->links[node->first_link];
    inputs[BLEND_FROM].share.now = node->mask_count ? 1 : 1 - state->mix;
    inputs[BLEND_TO].share.now = state->mix;
}

/* An input that is about to fade in has no weight yet, but its clock must start now. */
static bool is_live(const GraphNode *node, const NodeState *state, const LinkState *links,
                    size_t input)
{
    if (links[node->first_link + input].share.now > 0)
        return true;
    if (node->kind == GRAPH_SWITCH)
        return input == state->chosen;
    return node->kind == GRAPH_BLEND && input == BLEND_TO && state->wanted_mix > 0;
}

/* Passes weight down from the result, and marks in `live` the nodes that play in this step. */
static void spread_weight(const Player *player, bool *live)
{
    const Graph *graph = player->graph;
    for (size_t i = 0; i < graph->nodes.count; i++)
        player->nodes[i].weight = 0;
    for (size_t i = graph->order.count; i-- > 0;) {
        const size_t index = graph->order.items[i];
        const GraphNode *node = &graph->nodes.items[index];
        NodeState *state = &player->nodes[index];
        if (node->kind == GRAPH_RESULT) {
            state->weight = player->links[node->first_link].share.now = 1;
            live[index] = true;
        }
        if (!live[index])
            continue;
        if (node->kind == GRAPH_SWITCH)
            advance_switch(player, node, state);
        else if (node->kind == GRAPH_BLEND)
            advance_blend(player, node, state);
        for (size_t j = 0; j < node->link_count; j++) {
            const size_t input = graph_input(graph, node, j)->node;
            player->nodes[input].weight +=
                state->weight * player->links[node->first_link + j].share.now;
            live[input] = live[input] || is_live(node, state, player->links, j);
        }
    }
}

static bool loops(const GraphNode *node, const Clip *clip)
{
    if (node->loop == LOOP_AS_CLIP)
        return clip->loop == LOOP_ON;
    return node->loop == LOOP_ALWAYS;
}

static double speed_of(const Player *player, const GraphNode *node)
{
    return number_limited(step_evaluate(player->step, node->speed, 1));
}

static void advance_phase(GroupState *group, double seconds)
{
    if (group->running && group->weight > 0) {
        group->phase_before = group->phase;
        group->phase += seconds * group->weighted_rate / group->weight;
    } else {
        group->phase_before = group->phase = 0;
    }
    group->running = group->weight > 0;
}

/* A group goes round at the weighted mean of its members' rates. */
static void advance_groups(const Player *player, const bool *live)
{
    const Graph *graph = player->graph;
    for (size_t i = 0; i < graph->groups.count; i++)
        player->groups[i].weight = player->groups[i].weighted_rate = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GraphNode *node = &graph->nodes.items[i];
        if (!live[i] || node->group == NOT_FOUND)
            continue;
        const Clip *clip = graph_clip(player, node);
        if (!clip || clip->length == 0)
            continue;
        const double weight = fmax(player->nodes[i].weight, CLOCK_SLACK);
        player->groups[node->group].weight += weight;
        player->groups[node->group].weighted_rate += weight * speed_of(player, node) / clip->length;
    }
    for (size_t i = 0; i < graph->groups.count; i++)
        advance_phase(&player->groups[i], player->step->seconds);
}

static double place_in_clip(const GraphNode *node, const Clip *clip, double clock)
{
    Clip played = *clip;
    played.loop = loops(node, clip) ? LOOP_ON : LOOP_OFF;
    return clip_local_time(&played, clock);
}

/* Where the root has got to, counting the rounds that it has finished. */
static Vec3 root_travel(const Player *player, const GraphNode *node, const Clip *clip, double clock)
{
    const Bone *bone = clip_find_played_bone(clip, node->root_bone);
    if (!bone)
        return (Vec3){{0}};
    const Channel *channel = &bone->channels[CHANNEL_POSITION];
    const Sampler sampler = sampler_for(clip, &player->step->scope);
    const double place = place_in_clip(node, clip, clock);
    double rounds = 0;
    if (loops(node, clip) && clip->length > 0)
        rounds = round((clock - place) / clip->length);
    const Vec3 start = channel_sample(channel, &sampler, 0);
    const Vec3 end = channel_sample(channel, &sampler, clip->length);
    Vec3 travel = channel_sample(channel, &sampler, place);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        travel.axis[axis] += rounds * (end.axis[axis] - start.axis[axis]);
    return travel;
}

/* Moves the clip's clock, by its sync group if it has one. Gives what the clock read before. */
static double advance_clock(const Player *player, const GraphNode *node, const Clip *clip,
                            NodeState *state, bool continues)
{
    if (node->group != NOT_FOUND) {
        const GroupState *group = &player->groups[node->group];
        state->time = group->phase * clip->length;
        return group->phase_before * clip->length;
    }
    double before = 0;
    double seconds = 0;
    if (continues) {
        before = state->time;
        seconds = player->step->seconds * speed_of(player, node);
    }
    state->time = step_clip_clock(player->step, clip, before, seconds);
    return before;
}

static void add_root_motion(const Player *player, const GraphNode *node, const Clip *clip,
                            const NodeState *state, double before)
{
    const Vec3 from = root_travel(player, node, clip, before);
    const Vec3 to = root_travel(player, node, clip, state->time);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        player->step->push.axis[axis] +=
            number_limited(state->weight * (to.axis[axis] - from.axis[axis]));
}

static void advance_clip(const Player *player, const GraphNode *node, NodeState *state)
{
    Advance *step = player->step;
    const Clip *clip = graph_clip(player, node);
    const Slot *slot = NULL;
    bool continues = state->running;
    if (node->slot != NOT_FOUND) {
        slot = &step->stage->slots.items[node->slot];
        continues = continues && slot->fillings == state->fillings;
        state->fillings = slot->fillings;
    }
    if (!clip) {
        state->clip = NULL;
        state->finished = true;
        return;
    }
    state->clip = stage_keep(step->stage, clip->name);
    const double before = advance_clock(player, node, clip, state, continues);
    double timeline_from = continues ? state->shown : BEFORE_START;
    state->shown = place_in_clip(node, clip, state->time);
    const bool wrapped = state->shown < timeline_from && state->time > before;
    if (wrapped) {
        step_run_timeline(step, clip, timeline_from, clip->length);
        timeline_from = BEFORE_START;
    }
    step_run_timeline(step, clip, timeline_from, state->shown);
    state->finished = clip->length > 0 && state->time + CLOCK_SLACK >= clip->length;
    if (slot && state->finished && !loops(node, clip))
        molang_vars_set(&step->scope.assigned, slot->name, (MolangValue){0, NULL});
    if (node->root_bone)
        add_root_motion(player, node, clip, state, before);
}

static void advance(const void *plan, Advance *step)
{
    const Graph *graph = plan;
    const Player player = graph_player(graph, step);
    bool *live = mem_alloc(graph->nodes.count, sizeof *live);
    if (step->on_tick)
        step_evaluate(step, graph->update, 0);
    step_restore_pinned(step);
    spread_weight(&player, live);
    advance_groups(&player, live);
    ARRAY_EACH (const size_t, index, graph->order) {
        const GraphNode *node = &graph->nodes.items[*index];
        NodeState *state = &player.nodes[*index];
        if (live[*index] && node->kind == GRAPH_ANIMATION)
            advance_clip(&player, node, state);
        else if (live[*index])
            state->finished = player.nodes[graph_input(graph, node, state->chosen)->node].finished;
        state->running = live[*index];
    }
    free(live);
}

static void release(void *plan)
{
    Graph *graph = plan;
    ARRAY_FREE(graph->nodes);
    ARRAY_FREE(graph->links);
    ARRAY_FREE(graph->order);
    strings_free(&graph->groups);
    free(graph);
}

const Mixer GRAPH_MIXER = {advance, graph_compose, graph_describe, release};
