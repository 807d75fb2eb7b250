#include "hold.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"

#include <cglm/struct.h>

static Hold hold_with_ancestors(const Poser *poser, size_t bone, size_t ancestors)
{
    const RigBone *bones = poser->rig->bones;
    Hold hold = {.bone = bone, .last = bones[bone].parent, .top = bone, .keeps_bends = true};
    for (; hold.count < ancestors && bones[hold.top].parent != NOT_FOUND; hold.count++)
        hold.top = bones[hold.top].parent;
    return hold;
}

Hold hold_pivot(const Poser *poser, size_t bone, size_t ancestors)
{
    Hold hold = hold_with_ancestors(poser, bone, ancestors);
    hold.point = frame_to_inner(pose_bone_frame(poser->pose, bone), poser_pivot(poser, bone));
    hold.orientation = pose_rotation(poser->pose, bone);
    return hold;
}

Hold hold_point(const Poser *poser, size_t bone, vec3s point, size_t ancestors)
{
    Hold hold = hold_with_ancestors(poser, bone, ancestors);
    hold.point = point;
    hold.turns_with_limb = true;
    hold.last = bone;
    hold.count++;
    return hold;
}

void hold_free(Hold *hold)
{
    limb_free(&hold->limb);
}

size_t hold_count_ancestors(Poser *poser, size_t bone, size_t most)
{
    const Rig *rig = poser->rig;
    BoneList feet = poser_find_feet(poser);
    size_t count = 0;
    for (const RigBone *top = &rig->bones[bone]; count < most; count++) {
        const RigBone *parent = rig_parent_of(rig, top);
        bool is_body = !parent;
        for (size_t i = 0; !is_body && i < feet.count; i++) {
            const RigBone *foot = &rig->bones[feet.items[i]];
            is_body = rig_bone_is_within(foot, rig, parent) &&
                      !rig_bone_is_within(foot, rig, top) && !rig_bone_is_within(top, rig, foot);
        }
        if (is_body)
            break;
        top = parent;
    }
    ARRAY_FREE(feet);
    return count;
}

vec3s hold_place(const Hold *hold, const Poser *poser)
{
    return frame_to_outer(pose_bone_frame(poser->pose, hold->bone), hold->point);
}

static void reach_for(Hold *hold, Poser *poser, vec3s goal)
{
    Limb limb = poser_take_limb(poser, hold->last, hold->count, hold_place(hold, poser));
    for (size_t i = 1; hold->keeps_bends && i < hold->limb.count; i++) {
        limb.joints[i].turn = hold->limb.joints[i].turn;
        limb.joints[i].hinge = hold->limb.joints[i].hinge;
    }
    limb_reach(&limb, goal);
    for (size_t i = 0; i < limb.count; i++) {
        LimbJoint *joint = &limb.joints[i];
        poser_turn(poser, joint->bone, joint->turn);
        /* Made afresh from its angles, a turn gathers no rounding errors from moment to moment. */
        joint->turn = pose_joint(poser->pose, joint->bone).turn;
    }
    limb_free(&hold->limb);
    hold->limb = limb;
}

double hold_at(Hold *hold, Poser *poser, vec3s goal)
{
    if (hold->count > 0)
        reach_for(hold, poser, goal);
    if (!hold->turns_with_limb)
        poser_turn(poser, hold->bone, pose_turn_for(poser->pose, hold->bone, hold->orientation));
    const vec3s shortfall = glms_vec3_sub(goal, hold_place(hold, poser));
    poser_slide(poser, hold->top, shortfall);
    return (double)glms_vec3_norm(shortfall);
}

void hold_record_shortfall(Hold *hold, const Poser *poser, double shortfall)
{
    if (shortfall > hold->worst_shortfall) {
        hold->worst_shortfall = shortfall;
        hold->worst_time = poser->time;
    }
}

void hold_note_shortfall(const Hold *hold, const Poser *poser)
{
    const double tolerance = DEFAULT_TOLERANCE * channel_unit(CHANNEL_POSITION);
    if (hold->count == 0 || hold->worst_shortfall <= tolerance)
        return;
    strings_printf(&poser->session->notes, "%s, so %s leaves its place by up to %s px, at %s s",
                   hold->count == 1 ? "the limb has no knee" : "out of reach",
                   poser_name(poser, hold->top), number_fixed(hold->worst_shortfall, 2).text,
                   number_fixed(hold->worst_time, 3).text);
}
