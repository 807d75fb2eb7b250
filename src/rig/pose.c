/* Poses a rig: gives each bone the matrix that takes its cubes from rest to where a clip puts them.
 * Parents come first in a rig, so one pass over the bones works out:
 *
 *     M = M(parent) * T(pivot + position) * R(rest + rotation) * S(scale) * T(-pivot)
 *     R = Rz(-z) * Ry(y) * Rx(-x)
 */
#include "keybone/rig/pose.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/rig/base_clips.h"
#include "posed_bone.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/* Where Moves turns `root` in its idle clip. */
static const Vec3 HIPS = {{0, 12, 0}};

struct Pose {
    const Rig *rig;
    const BaseClips *base; /* or NULL */
    StoredMatrix turn;
    double lift;
    vec3 scale;
    bool idle;       /* the clip is named "idle" */
    size_t selected; /* a bone, or NOT_FOUND */
    size_t spin_bone;
    Vec3 spin;
    PosedBone *bones;
    Point (*rest_corners)[CORNER_COUNT];
    BoneValues *clip_values, *clip_rests;
};

static void load(const StoredMatrix *stored, mat4 matrix)
{
    memcpy(matrix, stored, sizeof *stored);
}

static StoredMatrix store(mat4 matrix)
{
    StoredMatrix stored;
    memcpy(&stored, matrix, sizeof stored);
    return stored;
}

static float to_float(double value)
{
    return (float)number_limited(value);
}

static void to_floats(Vec3 value, double factor, vec3 out)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        out[axis] = to_float(value.axis[axis] * factor);
}

static void translate(mat4 matrix, Vec3 offset, double factor)
{
    vec3 floats;
    to_floats(offset, factor, floats);
    glm_translate(matrix, floats);
}

static void rotate(mat4 matrix, Rotation rotation)
{
    mat4 whole = GLM_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(rotation.raw, whole);
    glm_mat4_mul(matrix, whole, matrix);
}

Rotation bone_rotation(const RigBone *bone, Vec3 degrees)
{
    degrees = vec3_add(bone->rotation, degrees, 1);
    if (bone->role == BONE_HELD_ITEM)
        return rotation_from_euler_xzy(degrees);
    return rotation_from_euler(degrees);
}

static void turn_about(mat4 matrix, Vec3 pivot, Vec3 degrees)
{
    translate(matrix, pivot, 1);
    rotate(matrix, rotation_from_euler(degrees));
    translate(matrix, pivot, -1);
}

static Point transform(mat4 matrix, Point point)
{
    Point result;
    glm_mat4_mulv3(matrix, point.axis, 1, result.axis);
    return result;
}

static void find_rest_corners(const RigBone *bone, const Cube *cube, Point corners[CORNER_COUNT])
{
    const double inflate = cube->has_inflate ? cube->inflate : bone->inflate;
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    turn_about(matrix, bone->pivot, bone->cube_rotation);
    turn_about(matrix, cube->pivot, cube->rotation);
    for (size_t k = 0; k < CORNER_COUNT; k++) {
        Point corner;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const bool on_far_side = (k >> axis & 1) != 0;
            const double offset = on_far_side ? cube->size.axis[axis] + inflate : -inflate;
            corner.axis[axis] = to_float(cube->origin.axis[axis] + offset);
        }
        corners[k] = transform(matrix, corner);
    }
}

/* The waist of Moves places a child's pivot, and then its rotation and scale are merged with the
 * child's own. */
static void merge_with_waist(const PosedBone *waist, const StoredMatrix *above_waist, Vec3 place,
                             mat4 matrix, vec3 scale)
{
    Point at;
    to_floats(place, 1, at.axis);
    at = transform(matrix, at);
    load(above_waist, matrix);
    rotate(matrix, rotation_from_euler(waist->values.channel[CHANNEL_ROTATION]));
    glm_vec3_copy(at.axis, matrix[3]);
    vec3 waist_scale;
    to_floats(waist->values.channel[CHANNEL_SCALE], 1, waist_scale);
    glm_vec3_mul(scale, waist_scale, scale);
}

/* A bone that is flat in one axis is still a sheet. Flat in two, it has nothing to see. */
static bool is_scaled_to_nothing(const vec3 scale)
{
    size_t flat_axes = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (scale[axis] == 0)
            flat_axes++;
    return flat_axes > 1;
}

/* The bone's parent must have been placed. */
static void place_bone(Pose *pose, size_t index)
{
    const RigBone *bone = &pose->rig->bones[index];
    PosedBone *posed = &pose->bones[index];
    const PosedBone *parent = bone->parent == NOT_FOUND ? NULL : &pose->bones[bone->parent];
    const Vec3 pivot = pose->idle && bone->role == BONE_IDLE_ROOT ? HIPS : bone->pivot;
    const Vec3 place = vec3_add(pivot, posed->values.channel[CHANNEL_POSITION], 1);
    Vec3 turn = posed->values.channel[CHANNEL_ROTATION];
    if (index == pose->spin_bone)
        turn = vec3_add(turn, pose->spin, 1);
    vec3 scale;
    to_floats(posed->values.channel[CHANNEL_SCALE], 1, scale);
    if (bone->role == BONE_HELD_ITEM)
        glm_swapf(&scale[1], &scale[2]);

    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    const Rotation inherited = parent ? parent->orientation : rotation_none();
    Rotation rotation = bone_rotation(bone, turn);
    if (parent) {
        load(&parent->matrix, matrix);
    } else {
        load(&pose->turn, matrix);
        glm_translate_y(matrix, to_float(pose->lift));
        glm_scale(matrix, pose->scale);
    }
    if (posed->relative_to_entity)
        rotation = rotation_multiply(rotation_inverse(inherited), rotation);
    const RigBone *above = rig_parent_of(pose->rig, bone);
    if (parent && above->role == BONE_VIRTUAL_WAIST)
        merge_with_waist(parent, &pose->bones[above->parent].matrix, place, matrix, scale);
    else
        translate(matrix, place, 1);
    posed->joint = store(matrix);
    rotate(matrix, rotation);
    glm_scale(matrix, scale);
    translate(matrix, pivot, -1);
    posed->matrix = store(matrix);
    posed->orientation = rotation_multiply(inherited, rotation);
    posed->collapsed = is_scaled_to_nothing(scale) || (parent && parent->collapsed);
}

static void add_to_bone(PosedBone *posed, const MovedBone *moved)
{
    posed->keyed = true;
    posed->relative_to_entity = posed->relative_to_entity || moved->relative_to_entity;
    bone_values_add(&posed->values, &moved->values, 1);
}

static bool is_same_bone(const char *a, const char *b, const Target *target)
{
    return target_folds_bone_case(target) ? text_equal_folded(a, b) : text_equal(a, b);
}

/* Moves every bone of that name that is muted, or every one that is not. The rig's index gives the
 * first, and others can only follow it. */
static void move_chosen_bone(Pose *pose, const MovedBone *moved, bool muted, const Target *target)
{
    const Rig *rig = pose->rig;
    const char *name = rig_name_means_root(rig, moved->name) ? rig->root->name : moved->name;
    const bool names_repeat = rig->index.count < rig->bone_count;
    for (size_t i = names_get(&rig->index, name); i < rig->bone_count; i++) {
        if (pose->bones[i].muted == muted && is_same_bone(rig->bones[i].name, name, target))
            add_to_bone(&pose->bones[i], moved);
        if (!names_repeat)
            break;
    }
}

static void move_bone(Pose *pose, const MovedBone *moved, const Target *target)
{
    move_chosen_bone(pose, moved, false, target);
}

static void apply_clip(Pose *pose, const Clip *clip, double local_time, MolangScope *scope)
{
    pose->clip_values = mem_resize(pose->clip_values, clip->bone_count, sizeof(BoneValues));
    pose->clip_rests = mem_resize(pose->clip_rests, clip->bone_count, sizeof(BoneValues));
    for (size_t i = 0; i < clip->bone_count; i++)
        pose->clip_rests[i] = rig_rest_values(pose->rig, clip->bones[i].name);
    clip_sample(clip, local_time, scope, pose->clip_rests, pose->clip_values);
    for (size_t i = 0; i < clip->bone_count; i++)
        move_bone(pose,
                  &(MovedBone){clip->bones[i].name, pose->clip_values[i],
                               clip->bones[i].relative_to_entity, true},
                  clip->runtime.target);
}

static void move_bones(Pose *pose, const MovedBones *bones, bool muted, const Target *target)
{
    ARRAY_EACH (const MovedBone, moved, *bones)
        move_chosen_bone(pose, moved, muted, target);
}

static bool has_muted_bones(const Pose *pose)
{
    for (size_t i = 0; i < pose->rig->bone_count; i++)
        if (pose->bones[i].muted)
            return true;
    return false;
}

/* A muted bone still follows the base, or the model would come apart. */
static void apply_clip_with_base(Pose *pose, const Clip *clip, double local_time,
                                 MolangScope *scope)
{
    const Target *target = pose->base->list.items[0].clip->runtime.target;
    if (clip)
        scope->assigned.count = 0;
    MovedBones bones = base_clips_mix(pose->base, pose->rig, clip, local_time, scope);
    move_bones(pose, &bones, false, target);
    ARRAY_FREE(bones);
    if (!has_muted_bones(pose))
        return;
    bones = base_clips_mix(pose->base, pose->rig, NULL, local_time, NULL);
    move_bones(pose, &bones, true, target);
    ARRAY_FREE(bones);
}

static void go_to_rest(Pose *pose)
{
    for (size_t i = 0; i < pose->rig->bone_count; i++) {
        PosedBone *posed = &pose->bones[i];
        posed->values = bone_values_default();
        posed->relative_to_entity = false;
        posed->keyed = false;
    }
}

void pose_hold(Pose *pose, const MovedBone *bones, size_t count, const Target *target)
{
    go_to_rest(pose);
    for (size_t i = 0; i < count; i++)
        if (bones[i].keyed)
            move_bone(pose, &bones[i], target);
    pose->idle = false;
    for (size_t i = 0; i < pose->rig->bone_count; i++)
        place_bone(pose, i);
}

void pose_play(Pose *pose, const Clip *clip, double local_time, MolangScope *scope)
{
    go_to_rest(pose);
    if (pose->base && pose->base->list.count > 0)
        apply_clip_with_base(pose, clip, local_time, scope);
    else if (clip)
        apply_clip(pose, clip, local_time, scope);
    pose->idle = clip && text_equal(clip->name, "idle");
    for (size_t i = 0; i < pose->rig->bone_count; i++)
        place_bone(pose, i);
}

Pose *pose_create(const Rig *rig)
{
    Pose *pose = mem_alloc(1, sizeof *pose);
    pose->rig = rig;
    pose->selected = NOT_FOUND;
    pose->bones = mem_alloc(rig->bone_count, sizeof *pose->bones);
    pose->rest_corners = mem_alloc(rig->cube_count, sizeof *pose->rest_corners);
    for (size_t i = 0, cubes = 0; i < rig->bone_count; i++) {
        pose->bones[i].first_cube = cubes;
        for (size_t j = 0; j < rig->bones[i].cube_count; j++)
            find_rest_corners(&rig->bones[i], &rig->bones[i].cubes[j], pose->rest_corners[cubes++]);
    }
    pose_set_turn(pose, 0, 0);
    pose_set_scale(pose, (Vec3){{1, 1, 1}});
    pose_play(pose, NULL, 0, NULL);
    return pose;
}

Pose *pose_copy(const Pose *pose)
{
    const Rig *rig = pose->rig;
    Pose *copy = mem_alloc(1, sizeof *copy);
    *copy = *pose;
    copy->bones = mem_alloc(rig->bone_count, sizeof *copy->bones);
    copy->rest_corners = mem_alloc(rig->cube_count, sizeof *copy->rest_corners);
    memcpy(copy->bones, pose->bones, rig->bone_count * sizeof *copy->bones);
    memcpy(copy->rest_corners, pose->rest_corners, rig->cube_count * sizeof *copy->rest_corners);
    copy->clip_values = NULL;
    copy->clip_rests = NULL;
    return copy;
}

void pose_free(Pose *pose)
{
    if (!pose)
        return;
    free(pose->bones);
    free(pose->rest_corners);
    free(pose->clip_values);
    free(pose->clip_rests);
    free(pose);
}

const Rig *pose_rig(const Pose *pose)
{
    return pose->rig;
}

const BoneValues *pose_clip_values(const Pose *pose)
{
    return pose->clip_values;
}

void pose_set_selected(Pose *pose, size_t bone)
{
    pose->selected = bone;
}

static bool is_keyed_or_selected(const Pose *pose, size_t bone)
{
    return pose->bones[bone].keyed || bone == pose->selected;
}

static bool is_unused_prop(const Pose *pose, size_t bone)
{
    const RigBone *rest = &pose->rig->bones[bone];
    if (rest->prop == PROP_NONE || is_keyed_or_selected(pose, bone))
        return false;
    return rest->prop == PROP_WORN || !is_keyed_or_selected(pose, rest->parent);
}

bool pose_shows_bone(const Pose *pose, size_t bone)
{
    const RigBone *rest = &pose->rig->bones[bone];
    const bool is_never_drawn = rest->never_render || rig_leaves_out(pose->rig, rest);
    const PosedBone *posed = &pose->bones[bone];
    return !posed->collapsed && !posed->hidden && !is_never_drawn && !is_unused_prop(pose, bone);
}

Point pose_pivot(const Pose *pose, size_t bone)
{
    mat4 matrix;
    Point pivot;
    load(&pose->bones[bone].matrix, matrix);
    to_floats(pose->rig->bones[bone].pivot, 1, pivot.axis);
    return transform(matrix, pivot);
}

void pose_cube(const Pose *pose, size_t bone, size_t cube, Point corners[CORNER_COUNT])
{
    mat4 matrix;
    load(&pose->bones[bone].matrix, matrix);
    for (size_t k = 0; k < CORNER_COUNT; k++)
        corners[k] = transform(matrix, pose->rest_corners[pose->bones[bone].first_cube + cube][k]);
}

Point pose_turned(const Pose *pose, Point point)
{
    mat4 turn;
    load(&pose->turn, turn);
    return transform(turn, point);
}

void pose_set_turn(Pose *pose, double yaw, double pitch)
{
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(turn, glm_rad((float)-pitch), turn);
    glm_rotate_y(turn, glm_rad((float)yaw), turn);
    pose->turn = store(turn);
}

void pose_set_base(Pose *pose, const BaseClips *base)
{
    pose->base = base;
}

void pose_set_muted(Pose *pose, size_t bone, bool muted)
{
    pose->bones[bone].muted = muted;
}

void pose_set_hidden(Pose *pose, size_t bone, bool hidden)
{
    pose->bones[bone].hidden = hidden;
}

void pose_set_scale(Pose *pose, Vec3 scale)
{
    to_floats(scale, 1, pose->scale);
}

void pose_set_lift(Pose *pose, double pixels)
{
    pose->lift = pixels;
}

void pose_set_spin(Pose *pose, size_t bone, Vec3 degrees)
{
    pose->spin_bone = bone;
    pose->spin = degrees;
}

Rotation pose_rotation(const Pose *pose, size_t bone)
{
    return pose->bones[bone].orientation;
}

const PosedBone *pose_bone(const Pose *pose, size_t bone)
{
    return &pose->bones[bone];
}

const BoneValues *pose_values(const Pose *pose, size_t bone)
{
    return &pose->bones[bone].values;
}

void pose_place_bone(Pose *pose, size_t bone, const BoneValues *values)
{
    pose->bones[bone].values = *values;
    place_bone(pose, bone);
}
