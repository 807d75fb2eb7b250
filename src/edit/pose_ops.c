/* The operations that change the pose at the playhead: turning, sliding and reaching. */
#include "poser.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <cglm/struct.h>
#include <stdlib.h>

/* In degrees. A bone whose orientation has changed by less has not turned. */
static const double UNTURNED = 1e-3;

/* Whether the bone lies under a selected bone, which are listed parents first. */
static bool has_selected_ancestor(const Poser *poser, const size_t *selected)
{
    const RigBone *bones = poser->rig->bones;
    for (const size_t *earlier = poser->selected.items; earlier < selected; earlier++)
        if (rig_bone_is_within(&bones[*selected], poser->rig, &bones[*earlier]))
            return true;
    return false;
}

bool pose_op_turn(const Posing *posing, Vec3 axis, double degrees, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    Pose *before = pose_copy(poser.pose);
    ARRAY_EACH (const size_t, bone, poser.selected) {
        /* A bone that is relative to the entity is not carried round by its ancestors. */
        const bool was_carried = rotation_distance(pose_rotation(before, *bone),
                                                   pose_rotation(poser.pose, *bone)) > UNTURNED;
        if (!was_carried)
            poser_turn(&poser, *bone,
                       pose_turn_about(poser.pose, *bone, vec3_to_floats(axis), degrees));
    }
    const bool done = poser_write(&poser, error);
    pose_free(before);
    poser_free(&poser);
    return done;
}

static bool slide_selected(Poser *poser, Vec3 shift, Error *error)
{
    ARRAY_EACH (const size_t, bone, poser->selected) {
        if (has_selected_ancestor(poser, bone))
            continue;
        if (!poser_check_movable(poser, *bone, error))
            return false;
        poser_slide(poser, *bone, vec3_to_floats(shift));
    }
    return poser_write(poser, error);
}

bool pose_op_slide(const Posing *posing, Vec3 shift, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    const bool done = slide_selected(&poser, shift, error);
    poser_free(&poser);
    return done;
}

/* The bones that turn for the selected one. */
typedef struct {
    size_t last, count;
} Chain;

static bool find_chain(const Poser *poser, size_t wanted, bool with_itself, Chain *chain,
                       Error *error)
{
    if (poser->selected.count > 1)
        return REFUSE(error, "%zu bones are selected; select only the end of the limb",
                      poser->selected.count);
    const size_t bone = poser->selected.items[0];
    const char *name = poser_name(poser, bone);
    chain->last = with_itself ? bone : poser->rig->bones[bone].parent;
    if (chain->last == NOT_FOUND)
        return REFUSE(error, "%s has no parent to turn; slide moves it", name);
    const size_t most = poser->rig->bones[chain->last].depth + 1;
    chain->count = wanted == USUAL_BONES ? LIMB_BONES : wanted;
    if (chain->count > most) {
        if (wanted != USUAL_BONES)
            strings_printf(&poser->session->notes, "the limb of %s has only %zu bone%s", name, most,
                           text_plural(most));
        chain->count = most;
    }
    return poser_check_movable(poser, bone, error);
}

static bool reach_with(Poser *poser, const Reach *reach, Error *error)
{
    Chain chain;
    if (!find_chain(poser, reach->bones, reach->kind == REACH_PULL, &chain, error))
        return false;
    const size_t bone = poser->selected.items[0];
    vec3s tip = poser_pivot(poser, bone);
    vec3s goal = vec3_to_floats(reach->goal);
    if (reach->kind == REACH_PULL)
        tip = vec3_to_floats(reach->grip);
    if (reach->kind == REACH_BY)
        goal = glms_vec3_add(tip, goal);
    const vec3s own_tip = frame_to_inner(pose_bone_frame(poser->pose, chain.last), tip);
    const Rotation orientation = pose_rotation(poser->pose, bone);

    Limb limb = poser_take_limb(poser, chain.last, chain.count, tip);
    limb_reach(&limb, goal);
    for (size_t i = 0; i < limb.count; i++)
        poser_turn(poser, limb.joints[i].bone, limb.joints[i].turn);
    limb_free(&limb);
    const bool has_tilted =
        rotation_distance(orientation, pose_rotation(poser->pose, bone)) > UNTURNED;
    if (reach->stays_level && has_tilted)
        poser_turn(poser, bone, pose_turn_for(poser->pose, bone, orientation));
    if (!poser_write(poser, error))
        return false;

    /* The miss is measured in the clip as it now plays. */
    tip = frame_to_outer(pose_bone_frame(poser->pose, chain.last), own_tip);
    const double miss = (double)glms_vec3_distance(tip, goal);
    if (miss > DEFAULT_TOLERANCE * channel_unit(CHANNEL_POSITION))
        strings_printf(&poser->session->notes, "out of reach: %s gets within %s px",
                       poser_name(poser, bone), number_fixed(miss, 2).text);
    return true;
}

bool pose_op_reach(const Posing *posing, const Reach *reach, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    const bool done = reach_with(&poser, reach, error);
    poser_free(&poser);
    return done;
}

static bool swivel_with(Poser *poser, double degrees, size_t bones, Error *error)
{
    Chain chain;
    if (!find_chain(poser, bones, false, &chain, error))
        return false;
    size_t top = chain.last;
    for (size_t i = 1; i < chain.count; i++)
        top = poser->rig->bones[top].parent;
    const vec3s tip = poser_pivot(poser, poser->selected.items[0]);
    Limb limb = poser_take_limb(poser, chain.last, chain.count, tip);
    const vec3s axis = glms_vec3_sub(tip, limb.base.origin);
    poser_turn(poser, top, pose_turn_about(poser->pose, top, axis, degrees));
    /* A joint that is relative to the entity has not followed, and needs a key of its own. */
    for (size_t i = 1; i < limb.count; i++) {
        const LimbJoint *joint = &limb.joints[i];
        if (rotation_distance(pose_joint(poser->pose, joint->bone).turn, joint->turn) > UNTURNED)
            poser_turn(poser, joint->bone, joint->turn);
    }
    limb_free(&limb);
    return poser_write(poser, error);
}

bool pose_op_swivel(const Posing *posing, double degrees, size_t bones, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    const bool done = swivel_with(&poser, degrees, bones, error);
    poser_free(&poser);
    return done;
}
