/* Moves the entity by one tick, blends two ticks for a frame, and gives Molang the queries that
 * describe the result. */
#include "keybone/stage/entity.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

/* These are in degrees. */
static const double NECK_LIMIT = 75;   /* between the head's yaw and the body's */
static const double PITCH_LIMIT = 40;  /* above or below level */
static const double HEAD_TURN = 10;    /* in one tick */
static const double HEAD_SETTLED = 15; /* a head that turns no further counts as still */
/* The body waits so many ticks for the head to settle, and takes as many again to follow it. */
static const double PATIENCE_TICKS = 10;
/* These are in blocks. */
static const double EYE_HEIGHT = 1.62;
static const double LEAST_STEP = 0.0005; /* in one tick, to count as moving */
static const double JUMP_RISE = 0.42;    /* in the first tick of a jump */
static const double GRAVITY = 0.08;      /* taken from the rise at every tick */
/* These are factors. */
static const double AIR_DRAG = 0.98; /* on the rise, at every tick */
static const double SWING_EASE =
    0.4; /* the share of the way to its goal that the swing amount goes in a tick */
static const double BABY_SWING = 3;
static const double RADIANS = M_PI / 180;

enum { X, Y, Z, MOST_JUMPS = 2 };

static double clamped(double value, double limit)
{
    return fmax(-limit, fmin(value, limit));
}

/* The angle nearest to `angle` that is within a limit of `anchor`. */
static double held_near(double angle, double anchor, double limit)
{
    return angle_wrapped(anchor + clamped(angle_wrapped(angle - anchor), limit));
}

/* The blocks that it moved along the ground in the latest tick. */
static double stride(const Entity *entity)
{
    return hypot(entity->step.axis[X], entity->step.axis[Z]);
}

static bool is_aloft(const Entity *entity)
{
    return entity->position.axis[Y] > 0;
}

static void turn_head(Entity *entity, const Controls *controls)
{
    double yaw = entity->body_yaw;
    double pitch = 0;
    if (controls->look == LOOK_BY_ANGLES) {
        yaw = controls->look_yaw;
        pitch = controls->look_pitch;
    } else if (controls->look == LOOK_AT_TARGET) {
        const double dx = controls->target.axis[X] - entity->position.axis[X];
        const double dy = controls->target.axis[Y] - entity->position.axis[Y] - EYE_HEIGHT;
        const double dz = controls->target.axis[Z] - entity->position.axis[Z];
        yaw = atan2(dz, dx) / RADIANS - 90;
        pitch = -atan2(dy, hypot(dx, dz)) / RADIANS;
    }
    entity->head_yaw = held_near(yaw, entity->head_yaw, HEAD_TURN);
    entity->head_pitch = clamped(pitch, PITCH_LIMIT);
}

static void turn_body(Entity *entity, const Controls *controls)
{
    if (stride(entity) > LEAST_STEP && !controls->strafes) {
        entity->body_yaw = entity->travel_yaw;
        entity->head_yaw = held_near(entity->head_yaw, entity->body_yaw, NECK_LIMIT);
        entity->settled_yaw = entity->head_yaw;
        entity->still_ticks = 0;
        return;
    }
    if (fabs(angle_wrapped(entity->head_yaw - entity->settled_yaw)) > HEAD_SETTLED) {
        entity->settled_yaw = entity->head_yaw;
        entity->still_ticks = 0;
    } else {
        entity->still_ticks++;
    }
    /* The share of the neck's range that is allowed: 1 while the body waits, then falling to 0. */
    const double slack = fmax(0, fmin(1, 2 - entity->still_ticks / PATIENCE_TICKS));
    entity->body_yaw = held_near(entity->body_yaw, entity->head_yaw, NECK_LIMIT * slack);
}

/* A second jump is allowed in the air, as action games have it, but not out of water. */
static bool can_jump(const Entity *entity, const Controls *controls)
{
    return !is_aloft(entity) || (entity->jumps == 1 && !controls->water);
}

static void move_up_or_down(Entity *entity, const Controls *controls)
{
    double *height = &entity->position.axis[Y];
    if (controls->drop > 0) {
        *height = controls->drop;
        entity->rise = entity->fallen = 0;
        entity->jumps = 0;
    } else if (controls->jump && can_jump(entity, controls)) {
        entity->jumps = is_aloft(entity) ? MOST_JUMPS : 1;
        entity->rise = JUMP_RISE;
        entity->fallen = 0;
    }
    entity->step.axis[Y] = fmax(entity->rise, -*height);
    *height += entity->step.axis[Y];
    entity->fallen -= fmin(entity->step.axis[Y], 0);
    if (is_aloft(entity)) {
        entity->rise = (entity->rise - GRAVITY) * AIR_DRAG;
    } else {
        entity->rise = 0;
        entity->jumps = 0;
    }
}

static void move_along(Entity *entity, const Controls *controls)
{
    const double blocks = controls->speed / TICKS_A_SECOND;
    if (blocks > 0)
        entity->travel_yaw = angle_wrapped(controls->heading);
    entity->step.axis[X] = -blocks * sin(entity->travel_yaw * RADIANS);
    entity->step.axis[Z] = blocks * cos(entity->travel_yaw * RADIANS);
    entity->position.axis[X] += entity->step.axis[X];
    entity->position.axis[Z] += entity->step.axis[Z];
    if (!is_aloft(entity) && !controls->water)
        entity->walked += blocks;
    entity->swing_amount += SWING_EASE * (fmin(1, SWING_A_BLOCK * blocks) - entity->swing_amount);
    entity->swing += entity->swing_amount;
    const bool is_idle = blocks <= 0 && !is_aloft(entity);
    entity->idle_ticks = is_idle ? entity->idle_ticks + 1 : 0;
}

void entity_tick(Entity *entity, Controls *controls)
{
    turn_head(entity, controls);
    move_up_or_down(entity, controls);
    move_along(entity, controls);
    turn_body(entity, controls);
    controls->jump = false;
    controls->drop = 0;
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

static double angle_between(double from, double to, double share)
{
    return angle_wrapped(from + angle_wrapped(to - from) * share);
}

Entity entity_between(const Entity *before, const Entity *after, double share)
{
    Entity drawn = *after;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        drawn.position.axis[axis] =
            between(before->position.axis[axis], after->position.axis[axis], share);
    drawn.body_yaw = angle_between(before->body_yaw, after->body_yaw, share);
    /* The neck is what is blended, so that it keeps its limit while the body snaps round. */
    drawn.head_yaw = angle_wrapped(
        drawn.body_yaw + between(angle_wrapped(before->head_yaw - before->body_yaw),
                                 angle_wrapped(after->head_yaw - after->body_yaw), share));
    drawn.head_pitch = between(before->head_pitch, after->head_pitch, share);
    drawn.swing = between(before->swing, after->swing, share);
    drawn.swing_amount = between(before->swing_amount, after->swing_amount, share);
    drawn.walked = between(before->walked, after->walked, share);
    return drawn;
}

void entity_set_queries(const Entity *entity, const Controls *controls, const Target *target,
                        MolangVars *vars)
{
    const double speed = stride(entity) * TICKS_A_SECOND;
    const double neck = angle_wrapped(entity->head_yaw - entity->body_yaw);
    const double veer = (entity->travel_yaw - entity->body_yaw) * RADIANS;
    const bool moving = stride(entity) > LEAST_STEP;
    const bool afloat = controls->water && !is_aloft(entity);
    const double limb_swing = controls->baby ? entity->swing * BABY_SWING : entity->swing;
    /* GeckoLib counts blocks a tick, and Bedrock blocks a second. */
    const double ground_speed = target->speeds_by_tick ? stride(entity) : speed;
    double look_yaw = entity->head_yaw;
    double look_pitch = entity->head_pitch;
    if (controls->look == LOOK_BY_ANGLES) {
        look_yaw = controls->look_yaw;
        look_pitch = controls->look_pitch;
    }
    const struct {
        const char *name;
        double value;
    } queries[] = {
        {"query.modified_move_speed", entity->swing_amount},
        {"query.modified_distance_moved", limb_swing},
        {"query.target_x_rotation", entity->head_pitch},
        {"query.target_y_rotation", neck},
        {"query.head_x_rotation", entity->head_pitch},
        {"query.head_y_rotation", entity->head_yaw},
        {"query.body_y_rotation", entity->body_yaw},
        {"query.ground_speed", ground_speed},
        {"query.vertical_speed", entity->step.axis[Y] * TICKS_A_SECOND},
        {"query.walk_distance", entity->walked},
        {"query.is_moving", moving},
        {"query.is_on_ground", !controls->water && !is_aloft(entity)},
        {"query.is_jumping", entity->jumps > 0},
        {"query.is_in_water", afloat},
        {"query.is_in_water_or_rain", afloat},
        {"query.is_swimming", afloat && moving},
        {"query.is_baby", controls->baby},
        {"query.is_alive", 1},
        {"query.model_scale", 1},
        {"variable.gliding_speed_value", 1},
        {"entity.speed", controls->speed},
        {"entity.heading", controls->heading},
        {"entity.look_yaw", look_yaw},
        {"entity.look_pitch", look_pitch},
        {"entity.looking", controls->look != LOOK_AHEAD},
        {"entity.strafe", controls->strafes},
        {"entity.water", controls->water},
        {"entity.forward", speed * cos(veer)},
        {"entity.rightward", speed * sin(veer)},
        {"entity.height", entity->position.axis[Y]},
        {"entity.fallen", entity->fallen},
        {"entity.jumps", entity->jumps},
        {"entity.idle_time", (double)entity->idle_ticks / TICKS_A_SECOND},
    };
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        molang_vars_set(vars, queries[i].name, (MolangValue){queries[i].value, NULL});
    entity_set_swing(vars, target, limb_swing, entity->swing_amount);
}

void entity_set_swing(MolangVars *vars, const Target *target, double swing, double amount)
{
    const MolangDialect *dialect = &target->dialect;
    if (!dialect->limb_swing)
        return;
    molang_vars_set(vars, dialect->limb_swing, (MolangValue){swing, NULL});
    molang_vars_set(vars, dialect->limb_swing_amount, (MolangValue){amount, NULL});
}

/* The argument of head_y_rotation is a head's number, except that horses give a limit. */
bool entity_answer(const void *entity, const char *name, double argument, double *value)
{
    enum { MOST_HEADS = 3 };
    const Entity *self = entity;
    const size_t axis = (size_t)fmax(0, fmin(argument, Z));
    const double travelled = hypot(stride(self), self->step.axis[Y]);
    if (text_equal(name, "query.position"))
        *value = self->position.axis[axis];
    else if (text_equal(name, "query.position_delta"))
        *value = self->step.axis[axis];
    else if (text_equal(name, "query.movement_direction"))
        *value = travelled > 0 ? self->step.axis[axis] / travelled : 0;
    else if (text_equal(name, "query.head_y_rotation") && argument >= MOST_HEADS)
        *value = clamped(angle_wrapped(self->head_yaw - self->body_yaw), argument);
    else
        return false;
    return true;
}
