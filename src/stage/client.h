/* A Bedrock client entity as it has been read: a tree in which a controller holds states, and a
 * state, like the entity itself, holds clips and controllers. */
#ifndef KEYBONE_STAGE_CLIENT_H
#define KEYBONE_STAGE_CLIENT_H

#include "mixer.h"

typedef enum { PART_CLIP, PART_CONTROLLER, PART_STATE } PartKind;

typedef struct {
    size_t state; /* a part */
    const Molang *when;
} Transition;

typedef struct {
    const char *name;
    const Molang *input;
    const JsonNode *curve; /* or NULL */
} StateVariable;

typedef struct {
    PartKind kind;
    const char *name;
    size_t end; /* its descendants follow it, up to this part */
    const Molang *weight;
    const char *clip;
    size_t initial; /* a controller's first state, or NOT_FOUND */

    const Molang *on_entry, *on_exit;
    const JsonNode *blend; /* seconds or a curve, for leaving the state; or NULL */
    bool shortest_way;
    ARRAY(Transition) transitions;
    ARRAY(StateVariable) variables;
} ClientPart;

typedef struct {
    ARRAY(ClientPart) parts; /* the first is a state that holds what the entity animates */
    const Molang *initialize, *pre_animation, *scale;
    const Molang *axis_scale[AXIS_COUNT];
} Client;

/* Visits the indices of the parts that are directly inside the part `parent`. */
#define EACH_CHILD(child, parts, parent)                                                           \
    for (size_t child = (parent) + 1; (child) < (parts)[parent].end; (child) = (parts)[child].end)

extern const Mixer CLIENT_MIXER;
size_t client_state_size(const Client *client);

#endif
