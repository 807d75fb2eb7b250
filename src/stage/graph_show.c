/* Shows a graph as its latest step left it: as a pose, which is mixed from the clips up to the
 * result, and as a list of nodes with their weights. */
#include "graph_state.h"

#include <stdio.h>
#include <stdlib.h>

/* A node without a mask lets every bone through. */
static bool is_masked_in(const GraphNode *node, const Rig *rig, const char *name)
{
    if (node->mask_count == 0)
        return true;
    const RigBone *bone = rig_find_bone(rig, name);
    for (size_t i = 0; bone && i < node->mask_count; i++)
        if (rig_bone_is_within(bone, rig, node->mask[i]))
            return true;
    return false;
}

static void compose_clip(const Player *player, size_t index, MovedBone *bones)
{
    const GraphNode *node = &player->graph->nodes.items[index];
    const Clip *clip = graph_clip(player, node);
    if (!clip)
        return;
    step_play_on_base(player->step, clip, player->nodes[index].shown, bones);
    if (!node->root_bone)
        return;
    /* The root's travel along the ground has moved the entity, so it must not move the bone too. */
    const size_t root = names_get(&player->step->stage->bone_index, node->root_bone);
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
        const MovedBone *input = poses[graph_input(player->graph, node, i)->node];
        total += share;
        if (!input || share <= 0)
            continue;
        /* Blending by its share of the total so far keeps the pose a weighted mean. */
        const double amount = node->mask_count ? share : share / total;
        for (size_t bone = 0; bone < stage->bones.count; bone++)
            if (i == 0 || is_masked_in(node, stage->setting.rig, input[bone].name))
                moved_bone_blend(&poses[index][bone], &input[bone], amount, false);
    }
}

void graph_compose(const void *plan, Advance *step, MovedBone *bones)
{
    const Graph *graph = plan;
    const Player player = graph_player(graph, step);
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
        if (poses[i] != bones)
            free(poses[i]);
    free(poses);
}

typedef struct {
    const Graph *graph;
    const NodeState *states;
    bool with_idle_nodes;
    bool *listed; /* a node that several share has its inputs listed once */
    StageLines *lines;
} Listing;

static void write_detail(const Graph *graph, const GraphNode *node, char *detail, size_t size)
{
    if (node->mask_count > 1)
        snprintf(detail, size, "mask %s, ...", node->mask[0]->name);
    else if (node->mask_count == 1)
        snprintf(detail, size, "mask %s", node->mask[0]->name);
    else if (node->group != NOT_FOUND)
        snprintf(detail, size, "sync %s", graph->groups.items[node->group]);
    else if (node->slot != NOT_FOUND)
        snprintf(detail, size, "slot");
    else if (node->kind == GRAPH_BLEND)
        snprintf(detail, size, "blend");
    else if (node->kind == GRAPH_SWITCH)
        snprintf(detail, size, "switch");
}

static void describe_node(const Listing *listing, size_t index, size_t depth)
{
    const GraphNode *node = &listing->graph->nodes.items[index];
    const NodeState *state = &listing->states[index];
    if (state->weight == 0 && !listing->with_idle_nodes)
        return;
    StageLine line = {.name = node->name,
                      .clip = state->clip ? state->clip : node->clip,
                      .depth = depth,
                      .weight = state->weight};
    if (node->kind == GRAPH_ANIMATION && state->running)
        line.time = state->shown;
    write_detail(listing->graph, node, line.detail, sizeof line.detail);
    ARRAY_PUSH(*listing->lines, line);
    for (size_t i = 0; !listing->listed[index] && i < node->link_count; i++)
        describe_node(listing, graph_input(listing->graph, node, i)->node, depth + 1);
    listing->listed[index] = true;
}

void graph_describe(const void *plan, const void *state, bool with_idle_nodes, StageLines *lines)
{
    const Graph *graph = plan;
    const Listing listing = {graph, state, with_idle_nodes,
                             mem_alloc(graph->nodes.count, sizeof(bool)), lines};
    describe_node(&listing, graph->order.items[graph->order.count - 1], 0);
    free(listing.listed);
}
