/* What changes while a graph plays. graph_play.c advances it, and graph_show.c reads it. */
#ifndef KEYBONE_STAGE_GRAPH_STATE_H
#define KEYBONE_STAGE_GRAPH_STATE_H

#include "graph.h"

/* The inputs of a blend. */
enum { BLEND_FROM, BLEND_TO };

typedef struct {
    double weight;
    bool running;      /* it had weight in the step before */
    bool finished;     /* its clip has played through, or that of its main input */
    double time;       /* a clip's clock, unwrapped; for a switch, the seconds since it chose */
    size_t chosen;     /* the main input of a switch or a blend */
    double mix;        /* of a blend: the share of `to` */
    double wanted_mix; /* what the blend's weight asked for, and `mix` fades to */
    double shown;      /* the place in the clip, wrapped */
    unsigned fillings; /* of the clip's slot, when it was last played */
    const char *clip;
} NodeState;

typedef struct {
    Share share;
    bool was_true; /* its condition, at the tick before */
} LinkState;

typedef struct {
    double phase, phase_before; /* in rounds */
    double weight;              /* the sum of its members' weights in this step */
    double weighted_rate;       /* the sum of their rounds a second, each times its weight */
    bool running;
} GroupState;

typedef struct {
    const Graph *graph;
    Advance *step;
    NodeState *nodes;
    LinkState *links;
    GroupState *groups;
} Player;

Player graph_player(const Graph *graph, Advance *step);
/* The clip that an animation node plays, or NULL if its slot is empty or the clip is gone. */
const Clip *graph_clip(const Player *player, const GraphNode *node);

/* These are the Mixer's `compose` and `describe`. */
void graph_compose(const void *plan, Advance *step, MovedBone *bones);
void graph_describe(const void *plan, const void *state, bool with_idle_nodes, StageLines *lines);

#endif
