/* A blend graph as graph_read.c has read it. The links of all nodes are in one array, in which each
 * node's inputs are a run. */
#ifndef KEYBONE_STAGE_GRAPH_H
#define KEYBONE_STAGE_GRAPH_H

#include "mixer.h"

typedef enum { GRAPH_RESULT, GRAPH_ANIMATION, GRAPH_BLEND, GRAPH_SWITCH } GraphKind;

typedef struct {
    size_t node;
    /* Only the inputs of a switch use these three. A NULL `when` always holds. */
    const Molang *when;
    double fade;
    bool once;
    const JsonNode *written; /* for the place in an error */
} Link;

typedef struct {
    GraphKind kind;
    const char *name;
    size_t first_link, link_count; /* a blend has two: from and to */

    const char *clip;
    size_t slot, group; /* or NOT_FOUND */
    enum { LOOP_AS_CLIP, LOOP_ALWAYS, LOOP_NEVER } loop;
    const Molang *speed;
    const char *root_bone; /* or NULL */

    const Molang *weight;
    double fade;
    const RigBone **mask;
    size_t mask_count;
} GraphNode;

typedef struct {
    ARRAY(GraphNode) nodes;
    ARRAY(Link) links;
    ARRAY(size_t) order; /* each node after all of its inputs; the result is last */
    Strings groups;
    const Molang *update;
} Graph;

static inline const Link *graph_input(const Graph *graph, const GraphNode *node, size_t input)
{
    return &graph->links.items[node->first_link + input];
}

extern const Mixer GRAPH_MIXER;
size_t graph_state_size(const Graph *graph);

#endif
