/* A blend graph as it has been read. */
#ifndef KEYBONE_STAGE_GRAPH_H
#define KEYBONE_STAGE_GRAPH_H

#include "mixer.h"

typedef enum { GRAPH_RESULT, GRAPH_ANIMATION, GRAPH_BLEND, GRAPH_SWITCH } GraphKind;

typedef struct {
    size_t node;
    const Molang *when; /* these three are a switch's; NULL is always */
    double fade;
    bool once;
    const JsonNode *written;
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

extern const Mixer GRAPH_MIXER;
size_t graph_state_size(const Graph *graph);

#endif
