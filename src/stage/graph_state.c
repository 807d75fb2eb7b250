/* Finds the parts of a playing graph's state, for those who advance it and those who show it. */
#include "graph_state.h"

/* The step's state is the three arrays, one after another. */
Player graph_player(const Graph *graph, Advance *step)
{
    NodeState *nodes = step->state;
    LinkState *links = (void *)(nodes + graph->nodes.count);
    return (Player){graph, step, nodes, links, (void *)(links + graph->links.count)};
}

const Clip *graph_clip(const Player *player, const GraphNode *node)
{
    const Stage *stage = player->step->stage;
    if (node->slot != NOT_FOUND)
        return stage_clip(stage, stage->slots.items[node->slot].clip);
    return stage_clip(stage, node->clip);
}
