/* A limb reaches a goal in two steps. First its lower joints bend or straighten until its span, the
 * distance from its first joint to its tip, is that of the goal. Then the first joint aims it.
 *
 * Two bones are bent by the law of cosines. A longer chain straightens all its joints by one share,
 * or curls them in small steps, each in proportion to its leverage. Every step depends continuously
 * on the pose and the goal, so near goals give near poses, and nothing jitters.
 *
 * All of it is worked out in the first joint's frame, where the scale of its ancestors is gone. */
#include "limb_sides.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>

enum { HALVINGS = 24, MOST_STEPS = 600, AIMING_STEPS = 200 };

/* In radians: the most that a joint turns in one step, and the least that is still worth a step. */
static const float LARGEST_STEP = 0.05F;
static const float SMALLEST_STEP = 1e-6F;
/* In radians. A straight chain has no leverage, so its joints are first bent by this. */
static const float FIRST_BEND = 0.01F;
/* As a share of the limb's length: about the precision of a sum of floats. */
static const float PRECISION = 1e-6F;

typedef struct {
    Rotation start; /* the joint's turn before the step that is being tried */
    vec3s step;     /* the step's axis, with its angle in radians as its length */
} JointStep;

typedef struct {
    Limb *limb;
    JointStep *steps;
    float wanted; /* span */
    float slack;  /* within which the span counts as the wanted one */
} Solver;

/* The tip in the first joint's frame. */
static vec3s local_tip(const Limb *limb)
{
    vec3s tip = glms_vec3_zero();
    for (size_t i = limb->count; i-- > 0;)
        tip = glms_mat3_mulv(limb->joints[i].turn, frame_to_outer(limb->joints[i].link, tip));
    return tip;
}

vec3s limb_tip(const Limb *limb)
{
    return frame_to_outer(limb->base, local_tip(limb));
}

/* Positive if the span is too short. */
static float shortfall(const Solver *solver)
{
    return solver->wanted - glms_vec3_norm(local_tip(solver->limb));
}

static bool has_span(const Solver *solver)
{
    return fabsf(shortfall(solver)) <= solver->slack;
}

static bool has_hinge(const LimbJoint *joint)
{
    return glms_vec3_norm2(joint->hinge) > 0;
}

static void turn_joint(LimbJoint *joint, Rotation by)
{
    joint->turn = rotation_multiply(by, joint->turn);
}

/* Puts every lower joint at a share of its step. A share of 0 takes the step back. */
static void take_steps(const Solver *solver, float share)
{
    for (size_t i = 1; i < solver->limb->count; i++) {
        const JointStep *joint = &solver->steps[i];
        const Rotation by = rotation_about(joint->step, share * glms_vec3_norm(joint->step));
        solver->limb->joints[i].turn = rotation_multiply(by, joint->start);
    }
}

static vec3s across(vec3s vector, vec3s axis)
{
    return glms_vec3_sub(vector, glms_vec3_scale(axis, glms_vec3_dot(vector, axis)));
}

/* The law of cosines, in the plane that the knee moves in. The bones may stand out of that plane,
 * and that part of the span stays the same however the knee bends. */
static void bend_knee(const Solver *solver)
{
    LimbJoint *knee = &solver->limb->joints[1];
    const JointSides sides = limb_sides(solver->limb, 1);
    const vec3s thigh = across(sides.incoming, knee->hinge);
    const vec3s shin = across(sides.outgoing, knee->hinge);
    const float lengths = glms_vec3_norm(thigh) * glms_vec3_norm(shin);
    if (lengths == 0)
        return;
    const vec3s whole = glms_vec3_add(sides.incoming, sides.outgoing);
    /* The upper bone's scale lies between the first joint's frame and the knee's. */
    const float scaled = glms_vec3_norm(glms_mat3_mulv(solver->limb->joints[0].link.axes, whole));
    const float span = solver->wanted * glms_vec3_norm(whole) / fmaxf(scaled, NO_LENGTH);
    const float outside = glms_vec3_dot(whole, knee->hinge);
    const float in_plane = span * span - outside * outside;
    const float cosine = (in_plane - glms_vec3_norm2(thigh) - glms_vec3_norm2(shin)) / 2 / lengths;
    const float bend = atan2f(glms_vec3_dot(glms_vec3_cross(thigh, shin), knee->hinge),
                              glms_vec3_dot(thigh, shin));
    turn_joint(knee, rotation_about(knee->hinge, acosf(glm_clamp(cosine, -1, 1)) - bend));
}

/* Takes the same share off every joint's bend, so that the chain keeps its shape. */
static void straighten(const Solver *solver)
{
    const Limb *limb = solver->limb;
    for (size_t i = 1; i < limb->count; i++) {
        solver->steps[i] = (JointStep){.start = limb->joints[i].turn};
        if (!has_hinge(&limb->joints[i]))
            continue;
        const JointSides sides = limb_sides(limb, i);
        vec3s axis = glms_vec3_cross(sides.outgoing, sides.incoming);
        const float bend =
            atan2f(glms_vec3_norm(axis), glms_vec3_dot(sides.outgoing, sides.incoming));
        const bool is_folded = bend > GLM_PIf - FIRST_BEND;
        if (is_folded)
            axis = glms_vec3_negate(limb->joints[i].hinge);
        solver->steps[i].step = glms_vec3_scale_as(axis, bend);
    }
    float too_little = 0;
    float enough = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const float share = (too_little + enough) / 2;
        take_steps(solver, share);
        if (shortfall(solver) > 0)
            too_little = share;
        else
            enough = share;
    }
    take_steps(solver, enough);
}

/* Sets each joint's step to the gradient of the span: the axis about which the joint lengthens the
 * limb fastest, times the pixels that it gains for a radian. */
static void find_leverage(const Solver *solver)
{
    const Limb *limb = solver->limb;
    const vec3s tip = local_tip(limb);
    const vec3s outward = glms_vec3_normalize(tip);
    Frame frame = {rotation_none(), glms_vec3_zero()};
    for (size_t i = 1; i < limb->count; i++) {
        const LimbJoint *upper = &limb->joints[i - 1];
        frame.axes = glms_mat3_mul(frame.axes, upper->turn);
        frame.origin = frame_to_outer(frame, upper->link.origin);
        frame.axes = glms_mat3_mul(frame.axes, upper->link.axes);
        solver->steps[i] = (JointStep){.start = limb->joints[i].turn};
        const vec3s pull = glms_mat3_mulv(glms_mat3_transpose(frame.axes), outward);
        if (has_hinge(&limb->joints[i]))
            solver->steps[i].step = glms_vec3_cross(frame_to_inner(frame, tip), pull);
    }
}

/* Newton's method on the span, in steps of limited size. It ends when no step brings the span any
 * nearer, as in a limb that is stretched or folded as far as it goes. */
static void follow_leverage(const Solver *solver)
{
    float limit = LARGEST_STEP;
    for (int round = 0; round < MOST_STEPS && limit > SMALLEST_STEP && !has_span(solver); round++) {
        const float before = shortfall(solver);
        float squares = 0;
        float strongest = 0;
        find_leverage(solver);
        for (size_t i = 1; i < solver->limb->count; i++) {
            squares += glms_vec3_norm2(solver->steps[i].step);
            strongest = fmaxf(strongest, glms_vec3_norm(solver->steps[i].step));
        }
        if (strongest <= solver->slack)
            return;
        take_steps(solver, glm_clamp(before / squares, -limit / strongest, limit / strongest));
        if (fabsf(shortfall(solver)) > fabsf(before) - solver->slack / 2) {
            take_steps(solver, 0);
            limit /= 4;
        }
    }
}

static bool is_nearly_straight(const Limb *limb)
{
    for (size_t i = 1; i < limb->count; i++) {
        const JointSides sides = limb_sides(limb, i);
        const LimbJoint *joint = &limb->joints[i];
        if (has_hinge(joint) && glms_vec3_angle(sides.incoming, sides.outgoing) > FIRST_BEND)
            return false;
    }
    return true;
}

static void set_span(const Solver *solver)
{
    const Limb *limb = solver->limb;
    if (!has_span(solver) && limb->count == 2 && has_hinge(&limb->joints[1]))
        bend_knee(solver);
    /* Two bones get past here only if they are out of reach, or unevenly scaled. */
    if (has_span(solver))
        return;
    if (shortfall(solver) > 0) {
        straighten(solver);
    } else if (is_nearly_straight(limb)) {
        for (size_t i = 1; i < limb->count; i++)
            turn_joint(&limb->joints[i], rotation_about(limb->joints[i].hinge, FIRST_BEND));
    }
    follow_leverage(solver);
}

/* Where a limb of that span should point. That is toward the goal, unless the span is wrong and the
 * ancestors are unevenly scaled: what the tip can touch is then an ellipsoid, and its nearest point
 * is found by sliding over it. */
static vec3s best_direction(mat3s axes, vec3s goal, float span)
{
    const mat3s metric = glms_mat3_mul(glms_mat3_transpose(axes), axes);
    vec3s tip = glms_vec3_scale_as(goal, span);
    for (int i = 0; i < AIMING_STEPS; i++) {
        const vec3s pull = glms_mat3_mulv(metric, glms_vec3_sub(goal, tip));
        const float stiffness = glms_mat3_trace(metric) + glms_vec3_norm(pull) / span;
        const vec3s slide = glms_vec3_divs(across(pull, glms_vec3_normalize(tip)), stiffness);
        if (glms_vec3_norm(slide) <= PRECISION * span)
            break;
        tip = glms_vec3_scale_as(glms_vec3_add(tip, slide), span);
    }
    return tip;
}

/* The limb first points again as it did before it was bent, and then swings by the shortest way. So
 * a knee stays on its side of the line from hip to foot. */
static void aim(Limb *limb, vec3s old_tip, vec3s goal)
{
    LimbJoint *first = &limb->joints[0];
    const float span = glms_vec3_norm(local_tip(limb));
    if (span < NO_LENGTH)
        return;
    vec3s hinge = rotation_key_axis(0);
    if (limb->count > 1)
        hinge = glms_mat3_mulv(glms_mat3_mul(first->turn, first->link.axes), limb->joints[1].hinge);
    turn_joint(first, rotation_between(local_tip(limb), old_tip, hinge));
    const vec3s direction = best_direction(limb->base.axes, goal, span);
    turn_joint(first, rotation_between(local_tip(limb), direction, hinge));
}

void limb_reach(Limb *limb, vec3s goal)
{
    const vec3s local_goal = frame_to_inner(limb->base, goal);
    const vec3s old_tip = local_tip(limb);
    Solver solver = {.limb = limb,
                     .steps = mem_alloc(limb->count, sizeof(JointStep)),
                     .wanted = glms_vec3_norm(local_goal)};
    for (size_t i = 0; i < limb->count; i++)
        solver.slack += PRECISION * glms_vec3_norm(limb->joints[i].link.origin);
    set_span(&solver);
    aim(limb, old_tip, local_goal);
    free(solver.steps);
}
