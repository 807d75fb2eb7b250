/* A mob that walks, looks, jumps and swims on flat ground, by Java Edition's rules. Lengths are
 * blocks. Yaw 0 faces south (+Z) and grows clockwise; pitch 90 looks down. */
#ifndef KEYBONE_STAGE_ENTITY_H
#define KEYBONE_STAGE_ENTITY_H

#include "keybone/anim/clip.h"

enum { TICKS_A_SECOND = 20 };
/* The limb swing gains this much a block. */
#define SWING_A_BLOCK 4.0

typedef enum { LOOK_AHEAD, LOOK_BY_ANGLES, LOOK_AT_TARGET } LookKind;

/* What the entity is told to do. With zeroed controls it stands still. */
typedef struct {
    double speed; /* blocks a second */
    double heading;
    LookKind look;
    double look_yaw, look_pitch;
    Vec3 target;
    bool strafes; /* the body does not turn to the heading */
    bool baby;
    bool water;  /* in place of the ground */
    bool jump;   /* a tick clears these two */
    double drop; /* the height to let it fall from, or 0 */
} Controls;

/* A zeroed entity stands at the origin. */
typedef struct {
    Vec3 position;
    Vec3 step; /* of the latest tick */
    double travel_yaw, body_yaw, head_yaw, head_pitch;
    double swing, swing_amount;
    double walked;
    double rise;          /* blocks that the next tick adds to its height */
    double fallen;        /* since its highest point; kept after landing */
    unsigned jumps;       /* since it left the ground */
    unsigned idle_ticks;  /* since it last moved */
    double settled_yaw;   /* of the head, which the body waits to follow */
    unsigned still_ticks; /* since the head left that yaw */
} Entity;

void entity_tick(Entity *entity, Controls *controls);
/* The entity as it is drawn between two ticks. `share` runs from 0 at `before` to 1 at `after`. */
Entity entity_between(const Entity *before, const Entity *after, double share);
/* The queries, and the entity.* names that graphs read. */
void entity_set_queries(const Entity *entity, const Controls *controls, const Target *target,
                        MolangVars *vars);
/* For MolangScope's `answer`, with an Entity as the context. */
bool entity_answer(const void *entity, const char *name, double argument, double *value);
/* Sets the walk's phase and strength under the target's own names for them, if it has such. */
void entity_set_swing(MolangVars *vars, const Target *target, double swing, double amount);

#endif
