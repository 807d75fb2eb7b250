/* Poses the open clip's rig for an operation, and records what the operation changes in the pose.
 */
#include "poser.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>

static const RigBone *find_rig_bone(const Rig *rig, const char *name)
{
    return rig_name_means_root(rig, name) ? rig->root : rig_find_bone(rig, name);
}

static bool explain_unknown_bone(const Rig *rig, const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    return FOUND_NOTHING(error, "the rig has no bone '%s'%s", name,
                         suggestion_text(&suggestion).text);
}

/* A selected bone that the rig lacks is passed over, unless there is no other. */
static bool list_selected(Poser *poser, Error *error)
{
    const Rig *rig = poser->rig;
    Selection selection = {0};
    selection_copy(&selection, &poser->session->selection);
    if (selection.whole_clip)
        selection_list_channels(&selection, poser->clip);
    bool *is_selected = mem_alloc(rig->bone_count, sizeof *is_selected);
    ARRAY_EACH (const SelectedChannel, channel, selection.channels) {
        const RigBone *bone = find_rig_bone(rig, channel->bone);
        if (bone)
            is_selected[bone - rig->bones] = true;
    }
    for (size_t i = 0; i < rig->bone_count; i++)
        if (is_selected[i])
            ARRAY_PUSH(poser->selected, i);
    if (selection.channels.count == 0)
        error_set(error, ERROR_REFUSED, "no bone is selected");
    else if (poser->selected.count == 0)
        explain_unknown_bone(rig, selection.channels.items[0].bone, error);
    free(is_selected);
    selection_free(&selection);
    return poser->selected.count > 0;
}

static void take_up_clip(Poser *poser)
{
    const Posing *posing = poser->posing;
    poser->clip = session_clip(poser->session);
    if (posing->find_base)
        pose_set_base(poser->pose, posing->find_base(posing->context));
    poser_play(poser, poser->time);
}

bool poser_begin_unselected(Poser *poser, const Posing *posing, Error *error)
{
    Session *session = posing->session;
    *poser = (Poser){.posing = posing,
                     .session = session,
                     .clip = session_need_clip(session, error),
                     .time = session->selection.playhead,
                     .spreads = true};
    if (!poser->clip)
        return false;
    poser->rig = document_clip_rig(session->document, poser->clip->name);
    if (!poser->rig)
        return REFUSE(error, "posing needs a rig, and none was found; rig FILE names one");
    poser->pose = pose_create(poser->rig);
    take_up_clip(poser);
    return true;
}

bool poser_begin(Poser *poser, const Posing *posing, Error *error)
{
    if (!poser_begin_unselected(poser, posing, error))
        return false;
    if (list_selected(poser, error))
        return true;
    poser_free(poser);
    return false;
}

void poser_free(Poser *poser)
{
    pose_free(poser->pose);
    pose_free(poser->rest);
    ARRAY_FREE(poser->selected);
    ARRAY_FREE(poser->changes);
}

bool poser_finish_draft(Poser *poser, ClipDraft *draft, bool valid, Error *error)
{
    if (!draft_finish(draft, valid, error))
        return false;
    take_up_clip(poser);
    return true;
}

void poser_play(Poser *poser, double time)
{
    MolangScope scope = session_scope(poser->session);
    scope.life_time = time;
    poser->time = time;
    pose_play(poser->pose, poser->clip, time, &scope);
    molang_scope_free(&scope);
}

const Pose *poser_rest(Poser *poser)
{
    if (!poser->rest)
        poser->rest = pose_create(poser->rig);
    return poser->rest;
}

const char *poser_name(const Poser *poser, size_t bone)
{
    return poser->rig->bones[bone].name;
}

const Channel *poser_channel(const Poser *poser, size_t bone, ChannelKind kind)
{
    static const Channel empty = {0};
    const Bone *keyed = clip_find_bone(poser->clip, poser_name(poser, bone));
    return keyed ? &keyed->channels[kind] : &empty;
}

vec3s poser_pivot(const Poser *poser, size_t bone)
{
    return point_to_floats(pose_pivot(poser->pose, bone));
}

bool poser_find_height(const Poser *poser, size_t bone, float *height, Error *error)
{
    Point lowest;
    if (!pose_lowest_corner(poser->pose, bone, &lowest))
        return REFUSE(error, "%s and its descendants have no cube to stand on",
                      poser_name(poser, bone));
    *height = lowest.axis[1];
    return true;
}

/* Some rigs, such as a spider's, have their legs in the air at rest. Those are looked at in the
 * pose of the moment. */
BoneList poser_find_feet(Poser *poser)
{
    BoneList feet = pose_find_feet(poser_rest(poser));
    if (feet.count > 1)
        return feet;
    BoneList posed_feet = pose_find_feet(poser->pose);
    if (posed_feet.count > feet.count) {
        ARRAY_FREE(feet);
        return posed_feet;
    }
    ARRAY_FREE(posed_feet);
    return feet;
}

bool poser_check_movable(const Poser *poser, size_t bone, Error *error)
{
    if (pose_joint_is_flat(poser->pose, bone))
        return REFUSE(error, "%s cannot be placed at %s s, where a bone above it is scaled to 0",
                      poser_name(poser, bone), number_fixed(poser->time, 5).text);
    return true;
}

/* Molang counts as its stand-in number, which is 0. */
static void bend_like_nearest_key(const Poser *poser, Limb *limb, size_t joint)
{
    const size_t bone = limb->joints[joint].bone;
    const Channel *channel = poser_channel(poser, bone, CHANNEL_ROTATION);
    double nearest = INFINITY;
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        const double distance = fabs(key->time - poser->time);
        const Vec3 degrees = value_numbers(&key->post);
        const bool is_at_rest = vec3_distance(degrees, (Vec3){{0}}) == 0;
        if (distance >= nearest || is_at_rest)
            continue;
        if (limb_bend_like(limb, joint, pose_turn_of_angles(poser->pose, bone, degrees)))
            nearest = distance;
    }
}

Limb poser_take_limb(Poser *poser, size_t last, size_t count, vec3s tip)
{
    Limb limb = limb_take(poser->pose, poser_rest(poser), last, count, tip);
    for (size_t i = 1; i < count; i++)
        if (limb.joints[i].is_straight)
            bend_like_nearest_key(poser, &limb, i);
    return limb;
}

/* How far the middle of the neighbouring keys is from the key at the pose's time. It is zero where
 * the present angles are the better guide: between keys, in Molang, with a falloff that takes the
 * neighbours along, and in a spin, whose keys are over half a turn apart on purpose. */
static Vec3 toward_neighbours(const Poser *poser, size_t bone)
{
    const Vec3 zero = {{0}};
    const Channel *channel = poser_channel(poser, bone, CHANNEL_ROTATION);
    const Key *key = channel_key_at(channel, poser->time);
    if (!key || channel->count < 2 || poser->session->falloff > 0)
        return zero;
    const bool is_first = key == channel->keys;
    const bool is_last = key == &channel->keys[channel->count - 1];
    const Value *before = is_first ? &key[1].pre : &key[-1].post;
    const Value *after = is_last ? before : &key[1].pre;
    if (value_has_molang(before) || value_has_molang(after) || key_has_molang(key))
        return zero;
    const Vec3 middle =
        vec3_add(vec3_add(zero, value_numbers(before), 0.5), value_numbers(after), 0.5);
    const Vec3 own = value_numbers(&key->post);
    return vec3_distance(middle, own) > 180 ? zero : vec3_add(middle, own, -1);
}

void poser_set(Poser *poser, size_t bone, ChannelKind kind, Vec3 value)
{
    BoneValues values = *pose_values(poser->pose, bone);
    const Vec3 amount = vec3_add(value, values.channel[kind], -1);
    ARRAY_PUSH(poser->changes, (PoseChange){bone, kind, poser->time, amount});
    values.channel[kind] = value;
    pose_place_bone(poser->pose, bone, &values);
    const size_t end = rig_subtree_end(poser->rig, bone);
    for (size_t i = bone + 1; i < end; i++) {
        values = *pose_values(poser->pose, i);
        pose_place_bone(poser->pose, i, &values);
    }
}

void poser_turn(Poser *poser, size_t bone, Rotation turn)
{
    const Vec3 present = pose_values(poser->pose, bone)->channel[CHANNEL_ROTATION];
    const Vec3 near = vec3_add(present, toward_neighbours(poser, bone), 1);
    poser_set(poser, bone, CHANNEL_ROTATION, pose_angles_for(poser->pose, bone, turn, near));
}

void poser_slide(Poser *poser, size_t bone, vec3s shift)
{
    poser_set(poser, bone, CHANNEL_POSITION, pose_position_for(poser->pose, bone, shift));
}
