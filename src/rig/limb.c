/* Copies a chain of bones out of a pose, and finds the way in which each of its joints bends. */
#include "limb_sides.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>

/* In degrees. A joint that is bent by less than STRAIGHT has no direction of its own. Modellers
 * often put a knee's pivot a little to one side of the hip's, so at rest a sideways bend of less
 * than CROOKED is no bend either. */
static const float STRAIGHT = 0.5F;
static const float CROOKED = 10;
/* The cosine of 45 degrees: two directions with a larger dot product run mostly the same way. */
static const float MOSTLY = 0.707F;

static const vec3s FORWARD = {{0, 0, -1}};
static const vec3s BACKWARD = {{0, 0, 1}};
static const vec3s UPWARD = {{0, 1, 0}};

JointSides limb_sides(const Limb *limb, size_t joint)
{
    const LimbJoint *joints = limb->joints;
    JointSides sides = {.outgoing = glms_mat3_mulv(joints[joint].turn, joints[joint].link.origin)};
    size_t upper = joint;
    while (upper > 0 && glms_vec3_norm(sides.incoming) < NO_LENGTH)
        sides.incoming = joints[--upper].link.origin;
    for (size_t i = upper; i < joint; i++) {
        if (i > upper)
            sides.incoming = glms_mat3_mulv(rotation_inverse(joints[i].turn), sides.incoming);
        sides.incoming = glms_mat3_mulv(glms_mat3_inv(joints[i].link.axes), sides.incoming);
    }
    return sides;
}

/* The axis that the joint would be bent about with this turn. Its length is the bend's sine. */
static vec3s bend_with(const Limb *limb, size_t joint, Rotation turn)
{
    const vec3s incoming = limb_sides(limb, joint).incoming;
    const vec3s outgoing = glms_mat3_mulv(turn, limb->joints[joint].link.origin);
    return glms_vec3_cross(glms_vec3_normalize(incoming), glms_vec3_normalize(outgoing));
}

static bool is_below(vec3s bend, float degrees)
{
    return glms_vec3_norm(bend) < sinf(glm_rad(degrees));
}

bool limb_bend_like(Limb *limb, size_t joint, Rotation turn)
{
    const vec3s bend = bend_with(limb, joint, turn);
    if (is_below(bend, STRAIGHT))
        return false;
    limb->joints[joint].hinge = glms_vec3_normalize(bend);
    return true;
}

static vec3s pivot_of(const Pose *pose, size_t bone)
{
    return pose_joint(pose, bone).frame.origin;
}

/* The way that the limb's joints stick out when it bends naturally, in the model at rest. A leg is
 * a limb that comes most of the way down to the ground. */
static vec3s natural_bulge(const Limb *limb, const Pose *rest)
{
    const LimbJoint *last = &limb->joints[limb->count - 1];
    const vec3s top = pivot_of(rest, limb->joints[0].bone);
    const vec3s tip = frame_to_outer(pose_bone_frame(rest, last->bone), last->link.origin);
    const vec3s direction = glms_vec3_normalize(glms_vec3_sub(tip, top));
    if (fabsf(direction.z) > MOSTLY)
        return UPWARD;
    float bottom = tip.y;
    Point corner;
    if (pose_lowest_corner(rest, last->bone, &corner))
        bottom = fminf(bottom, corner.axis[1]);
    const bool is_leg = direction.y < 0 && bottom < top.y / 5;
    return is_leg ? FORWARD : BACKWARD;
}

static vec3s natural_hinge(const Limb *limb, size_t joint, const Pose *rest, vec3s bulge)
{
    const mat3s axes = pose_joint(rest, limb->joints[joint].bone).frame.axes;
    const vec3s incoming = glms_vec3_normalize(limb_sides(limb, joint).incoming);
    const vec3s hinge = glms_vec3_cross(glms_mat3_mulv(rotation_inverse(axes), bulge), incoming);
    if (is_below(hinge, STRAIGHT))
        return glms_vec3_normalize(glms_vec3_ortho(incoming));
    return glms_vec3_normalize(hinge);
}

static void find_hinge(Limb *limb, size_t index, const Pose *rest, vec3s bulge)
{
    LimbJoint *joint = &limb->joints[index];
    const JointSides sides = limb_sides(limb, index);
    if (glms_vec3_norm(sides.incoming) < NO_LENGTH || glms_vec3_norm(sides.outgoing) < NO_LENGTH)
        return;
    joint->hinge = natural_hinge(limb, index, rest, bulge);

    const Rotation rest_turn = pose_joint(rest, joint->bone).turn;
    const vec3s rest_bend = bend_with(limb, index, rest_turn);
    const float alignment = glms_vec3_dot(glms_vec3_normalize(rest_bend), joint->hinge);
    const bool is_crooked = is_below(rest_bend, CROOKED) && fabsf(alignment) < MOSTLY;
    const bool is_at_rest = rotation_distance(joint->turn, rest_turn) < (double)STRAIGHT;
    if (!is_crooked)
        limb_bend_like(limb, index, rest_turn);
    if (is_crooked && is_at_rest)
        joint->is_straight = true;
    else
        joint->is_straight = !limb_bend_like(limb, index, joint->turn);
}

Limb limb_take(const Pose *pose, const Pose *rest, size_t last, size_t count, vec3s tip)
{
    Limb limb = {.joints = mem_alloc(count, sizeof(LimbJoint)), .count = count};
    Frame next = {rotation_none(), tip};
    size_t bone = last;
    for (size_t i = count; i-- > 0; bone = pose_rig(pose)->bones[bone].parent) {
        const Joint joint = pose_joint(pose, bone);
        const Frame turned = pose_bone_frame(pose, bone);
        const Frame link = {glms_mat3_mul(glms_mat3_inv(turned.axes), next.axes),
                            frame_to_inner(turned, next.origin)};
        limb.joints[i] = (LimbJoint){.bone = bone, .turn = joint.turn, .link = link};
        next = joint.frame;
    }
    limb.base = next;
    const vec3s bulge = natural_bulge(&limb, rest);
    for (size_t i = 1; i < count; i++)
        find_hinge(&limb, i, rest, bulge);
    return limb;
}

void limb_free(Limb *limb)
{
    free(limb->joints);
    *limb = (Limb){0};
}
