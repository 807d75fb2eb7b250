/* Plays a graph: weight flows from the result to the clips, and poses flow back. A node without
 * weight is not evaluated, and starts afresh when it next gets some. */
#include "graph.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double weight;
    bool running;  /* it had weight in the step before */
    bool finished; /* its clip has played through, or that of its main input */
    double time;   /* a clip's clock, unwrapped; a switch's since it chose; a blend's mix */
    double shown;  /* the place in the clip */
    size_t chosen; /* a switch's input; for a slot, its count of fillings */
    const char *clip;
} NodeState;

typedef struct {
    Share share;
    bool was_true; /* its condition, at the tick before */
} LinkState;

typedef struct {
    double phase, phase_before; /* in rounds */
    double weight, rounds;      /* sums over its members in this step */
    bool running;
} GroupState;

typedef struct {
    const Graph *graph;
    Advance *step;
    NodeState *nodes;
    LinkState *links;
    GroupState *groups;
} Player;

size_t graph_state_size(const Graph *graph)
{
    return graph->nodes.count * sizeof(NodeState) + graph->links.count * sizeof(LinkState) +
           graph->groups.count * sizeof(GroupState);
}

static Player player_for(const Graph *graph, Advance *step)
{
    NodeState *nodes = step->state;
    LinkState *links = (void *)(nodes + graph->nodes.count);
    return (Player){graph, step, nodes, links, (void *)(links + graph->links.count)};
}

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
        restart(player, player->graph->links.items[node->first_link + i].node);
}

/* The first input whose condition holds, else the one in hand. A one-shot is chosen when its
 * condition turns true, and stays until it has finished or an earlier input takes over. */
static size_t choose_input(const Player *player, const GraphNode *node, const NodeState *state,
                           bool *again)
{
    size_t choice = NOT_FOUND;
    for (size_t i = node->link_count; i-- > 0;) {
        const Link *link = &player->graph->links.items[node->first_link + i];
        LinkState *memory = &player->links[node->first_link + i];
        const bool holds = step_evaluate(player->step, link->when, 1) != 0;
        const bool fired = link->once && holds && !(state->running && memory->was_true);
        const bool playing = link->once && state->running && state->chosen == i &&
                             !player->nodes[link->node].finished;
        memory->was_true = holds;
        if (link->once ? fired || playing : holds) {
            choice = i;
            *again = fired;
        }
    }
    return choice != NOT_FOUND ? choice : state->running ? state->chosen : node->link_count - 1;
}

static void advance_switch(const Player *player, const GraphNode *node, NodeState *state)
{
    const Link *links = &player->graph->links.items[node->first_link];
    LinkState *inputs = &player->links[node->first_link];
    state->time += player->step->seconds;
    const double fade = state->running ? links[state->chosen].fade : 0;
    const double left = state->time + CLOCK_SLACK < fade ? 1 - state->time / fade : 0;
    for (size_t i = 0; i < node->link_count; i++)
        share_fade(&inputs[i].share, i == state->chosen, left);
    if (state->running && !player->step->on_tick)
        return;
    bool again = false;
    const size_t choice = choose_input(player, node, state, &again);
    if (again)
        restart(player, links[choice].node);
    if (state->running && choice == state->chosen)
        return;
    for (size_t i = 0; i < node->link_count; i++) {
        Share *share = &inputs[i].share;
        share->from = share->now =
            state->running && links[choice].fade > 0 ? share->now : i == choice;
    }
    state->chosen = choice;
    state->time = 0;
}

static void advance_blend(const Player *player, const GraphNode *node, NodeState *state)
{
    const double wanted = fmax(
        0, fmin(number_round(step_evaluate(player->step, node->weight, 0), CLOCK_DECIMALS), 1));
    const double most = state->running && node->fade > 0 ? player->step->seconds / node->fade : 1;
    /* The goal counts from the step after it is seen, so that a fade has no jump at a tick. */
    const double goal = most < 1 ? state->shown : wanted;
    state->time = fabs(goal - state->time) <= most + CLOCK_SLACK
                      ? goal
                      : state->time + copysign(most, goal - state->time);
    state->shown = wanted;
    state->chosen = wanted > 0.5;
    player->links[node->first_link].share.now = node->mask_count ? 1 : 1 - state->time;
    player->links[node->first_link + 1].share.now = state->time;
}

/* An input that is about to fade in has no weight yet, but its clock must start now. */
static bool is_live(const GraphNode *node, const NodeState *state, const LinkState *links,
                    size_t input)
{
    return links[node->first_link + input].share.now > 0 ||
           (node->kind == GRAPH_SWITCH && state->chosen == input) ||
           (node->kind == GRAPH_BLEND && input == 1 && state->shown > 0);
}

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
            const size_t input = graph->links.items[node->first_link + j].node;
            player->nodes[input].weight +=
                state->weight * player->links[node->first_link + j].share.now;
            live[input] = live[input] || is_live(node, state, player->links, j);
        }
    }
}

static const Clip *clip_of(const Player *player, const GraphNode *node)
{
    const Stage *stage = player->step->stage;
    return stage_clip(stage,
                      node->slot == NOT_FOUND ? node->clip : stage->slots.items[node->slot].clip);
}

static bool loops(const GraphNode *node, const Clip *clip)
{
    return node->loop == LOOP_AS_CLIP ? clip->loop == LOOP_ON : node->loop == LOOP_ALWAYS;
}

static double speed_of(const Player *player, const GraphNode *node)
{
    return number_limited(step_evaluate(player->step, node->speed, 1));
}

/* A group goes round at the weighted mean of its members' rates. */
static void advance_groups(const Player *player, const bool *live)
{
    const Graph *graph = player->graph;
    for (size_t i = 0; i < graph->groups.count; i++)
        player->groups[i].weight = player->groups[i].rounds = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GraphNode *node = &graph->nodes.items[i];
        const Clip *clip = live[i] && node->group != NOT_FOUND ? clip_of(player, node) : NULL;
        if (!clip || clip->length == 0)
            continue;
        const double weight = fmax(player->nodes[i].weight, CLOCK_SLACK);
        player->groups[node->group].weight += weight;
        player->groups[node->group].rounds += weight * speed_of(player, node) / clip->length;
    }
    for (GroupState *group = player->groups; group < player->groups + graph->groups.count;
         group++) {
        const bool goes_on = group->running && group->weight > 0;
        group->phase_before = goes_on ? group->phase : 0;
        group->phase =
            goes_on ? group->phase + player->step->seconds * group->rounds / group->weight : 0;
        group->running = group->weight > 0;
    }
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
    const double rounds =
        loops(node, clip) && clip->length > 0 ? round((clock - place) / clip->length) : 0;
    const Vec3 start = channel_sample(channel, &sampler, 0);
    const Vec3 end = channel_sample(channel, &sampler, clip->length);
    Vec3 travel = channel_sample(channel, &sampler, place);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        travel.axis[axis] += rounds * (end.axis[axis] - start.axis[axis]);
    return travel;
}

static void advance_clip(const Player *player, const GraphNode *node, NodeState *state)
{
    Advance *step = player->step;
    const Slot *slot = node->slot == NOT_FOUND ? NULL : &step->stage->slots.items[node->slot];
    const Clip *clip = clip_of(player, node);
    const bool goes_on = state->running && (!slot || slot->fillings == state->chosen);
    state->chosen = slot ? slot->fillings : 0;
    state->clip = clip ? stage_keep(step->stage, clip->name) : NULL;
    state->finished = !clip;
    if (!clip)
        return;
    const GroupState *group = node->group == NOT_FOUND ? NULL : &player->groups[node->group];
    const double before = group ? group->phase_before * clip->length : goes_on ? state->time : 0;
    state->time = group ? group->phase * clip->length
                        : step_clip_clock(step, clip, before,
                                          goes_on ? step->seconds * speed_of(player, node) : 0);
    const double was_shown = goes_on ? state->shown : -1;
    state->shown = place_in_clip(node, clip, state->time);
    const bool wrapped = state->shown < was_shown && state->time > before;
    if (wrapped)
        step_run_timeline(step, clip, was_shown, clip->length);
    step_run_timeline(step, clip, wrapped ? -1 : was_shown, state->shown);
    state->finished = clip->length > 0 && state->time + CLOCK_SLACK >= clip->length;
    if (slot && state->finished && !loops(node, clip))
        molang_vars_set(&step->scope.assigned, slot->name, (MolangValue){0, NULL});
    if (node->root_bone) {
        const Vec3 from = root_travel(player, node, clip, before);
        const Vec3 to = root_travel(player, node, clip, state->time);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            step->push.axis[axis] +=
                number_limited(state->weight * (to.axis[axis] - from.axis[axis]));
    }
}

static void advance(const void *plan, Advance *step)
{
    const Graph *graph = plan;
    const Player player = player_for(graph, step);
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
            state->finished =
                player.nodes[graph->links.items[node->first_link + state->chosen].node].finished;
        state->running = live[*index];
    }
    free(live);
}

static bool is_masked_in(const GraphNode *node, const Rig *rig, const char *name)
{
    const RigBone *bone = node->mask_count ? rig_find_bone(rig, name) : NULL;
    for (size_t i = 0; bone && i < node->mask_count; i++)
        if (rig_bone_is_within(bone, rig, node->mask[i]))
            return true;
    return node->mask_count == 0;
}

static void compose_clip(const Player *player, size_t index, MovedBone *bones)
{
    const GraphNode *node = &player->graph->nodes.items[index];
    const Clip *clip = clip_of(player, node);
    if (!clip)
        return;
    step_add_clip(player->step, clip, player->nodes[index].shown, 1, bones);
    const size_t root =
        node->root_bone ? names_get(&player->step->stage->bone_index, node->root_bone) : NOT_FOUND;
    if (root != NOT_FOUND) {
        Vec3 *position = &bones[root].values.channel[CHANNEL_POSITION];
        position->axis[0] = position->axis[2] = 0;
    }
}

static void compose_mix(const Player *player, size_t index, MovedBone *const *poses)
{
    const GraphNode *node = &player->graph->nodes.items[index];
    const Stage *stage = player->step->stage;
    double total = 0;
    for (size_t i = 0; i < node->link_count; i++) {
        const double share = player->links[node->first_link + i].share.now;
        const MovedBone *input = poses[player->graph->links.items[node->first_link + i].node];
        total += share;
        for (size_t bone = 0; input && share > 0 && bone < stage->bones.count; bone++)
            if (i == 0 || is_masked_in(node, stage->setting.rig, input[bone].name))
                moved_bone_blend(&poses[index][bone], &input[bone],
                                 node->mask_count ? share : share / total, false);
    }
}

static void compose(const void *plan, Advance *step, MovedBone *bones)
{
    const Graph *graph = plan;
    const Player player = player_for(graph, step);
    MovedBone **poses = mem_alloc(graph->nodes.count, sizeof(MovedBone *));
    ARRAY_EACH (const size_t, index, graph->order) {
        const GraphKind kind = graph->nodes.items[*index].kind;
        if (player.nodes[*index].weight == 0)
            continue;
        poses[*index] = kind == GRAPH_RESULT ? bones : stage_copy_bones(step->stage, bones);
        if (kind == GRAPH_ANIMATION)
            compose_clip(&player, *index, poses[*index]);
        else
            compose_mix(&player, *index, poses);
    }
    for (size_t i = 0; i < graph->nodes.count; i++)
        free(poses[i] == bones ? NULL : poses[i]);
    free(poses);
}

typedef struct {
    const Graph *graph;
    const NodeState *states;
    bool with_idle_nodes;
    bool *listed; /* a node that several share has its inputs listed once */
    StageLines *lines;
} Listing;

static void describe_node(const Listing *listing, size_t index, size_t depth)
{
    static const char *const kinds[] = {"", "", "blend", "switch"};
    const GraphNode *node = &listing->graph->nodes.items[index];
    const NodeState *state = &listing->states[index];
    if (state->weight == 0 && !listing->with_idle_nodes)
        return;
    const bool is_clip = node->kind == GRAPH_ANIMATION;
    StageLine line = {.name = node->name,
                      .clip = state->clip ? state->clip : node->clip,
                      .depth = depth,
                      .weight = state->weight,
                      .time = is_clip && state->running ? state->shown : 0};
    snprintf(line.detail, sizeof line.detail, "%s%s%s",
             node->mask_count           ? "mask "
             : node->group != NOT_FOUND ? "sync "
             : node->slot != NOT_FOUND  ? "slot"
                                        : kinds[node->kind],
             node->mask_count           ? node->mask[0]->name
             : node->group != NOT_FOUND ? listing->graph->groups.items[node->group]
                                        : "",
             node->mask_count > 1 ? ", ..." : "");
    ARRAY_PUSH(*listing->lines, line);
    for (size_t i = 0; !listing->listed[index] && i < node->link_count; i++)
        describe_node(listing, listing->graph->links.items[node->first_link + i].node, depth + 1);
    listing->listed[index] = true;
}

static void describe(const void *plan, const void *state, bool with_idle_nodes, StageLines *lines)
{
    const Graph *graph = plan;
    const Listing listing = {graph, state, with_idle_nodes,
                             mem_alloc(graph->nodes.count, sizeof(bool)), lines};
    describe_node(&listing, graph->order.items[graph->order.count - 1], 0);
    free(listing.listed);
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

const Mixer GRAPH_MIXER = {advance, compose, describe, release};
