/* Works out the values that make a destination bone move as its source does. With W for a bone's
 * orientation in the model, and Q for the map's rest turn:
 *
 *     W(destination) = W(source) * W(source at rest)^-1 * Q * W(destination at rest)
 *
 * The same holds for its parent, and the bone's own turn is what lies between the two. */
#include "retarget_parts.h"

#include "keybone/rig/joint.h"

#include <cglm/struct.h>
#include <math.h>

/* In the source's pixels: pivots that are this near, after scaling, count as the same point. */
static const float SAME_PIVOT = 0.5F;
/* A smaller scale cannot be undone by a child. */
static const double LEAST_SCALE = 0.001;

static bool is_relative_to_entity(const Retargeting *job, size_t bone)
{
    return job->keyed[bone] && job->keyed[bone]->relative_to_entity;
}

static int compare_bones(const void *first, const void *second)
{
    const PathBone *a = first;
    const PathBone *b = second;
    return (a->bone > b->bone) - (a->bone < b->bone);
}

/* Climbs from both ends until they meet. A parent comes before its children, so the later of the
 * two is never an ancestor of the other. */
static void find_path(Transfer *transfer)
{
    const RigBone *bones = transfer->job->map->from.rig->bones;
    size_t ends[2] = {transfer->leader, transfer->base};
    bool needs_ancestors = false;
    while (ends[0] != ends[1]) {
        const bool climbs_leader =
            ends[1] == NOT_FOUND || (ends[0] != NOT_FOUND && ends[0] > ends[1]);
        size_t *end = climbs_leader ? &ends[0] : &ends[1];
        ARRAY_PUSH(transfer->path, (PathBone){*end, climbs_leader, bone_values_default()});
        if (is_relative_to_entity(transfer->job, *end))
            needs_ancestors = true;
        *end = bones[*end].parent;
    }
    /* A bone that turns relative to the entity undoes all of its ancestors. */
    for (size_t bone = ends[0]; needs_ancestors && bone != NOT_FOUND; bone = bones[bone].parent)
        ARRAY_PUSH(transfer->path, (PathBone){bone, false, bone_values_default()});
    array_sort(transfer->path.items, transfer->path.count, sizeof(PathBone), compare_bones);
}

static bool is_common_ancestor(const Transfer *transfer, size_t bone)
{
    const Rig *rig = transfer->job->map->from.rig;
    return transfer->base != NOT_FOUND &&
           rig_bone_is_within(&rig->bones[transfer->base], rig, &rig->bones[bone]) &&
           rig_bone_is_within(&rig->bones[transfer->leader], rig, &rig->bones[bone]);
}

/* Where a destination bone's pivot would be on the source, at rest. */
static vec3s pivot_on_source(const Retargeting *job, size_t onto)
{
    const vec3s pivot = point_to_floats(pose_pivot(job->onto_rest, onto));
    return glms_vec3_divs(pivot, (float)job->map->size_ratio);
}

static bool has_partners_pivot(const Retargeting *job, size_t onto)
{
    const Point partners = pose_pivot(job->from_rest, job->map->onto.links[onto].partner);
    return glms_vec3_distance(pivot_on_source(job, onto), point_to_floats(partners)) <= SAME_PIVOT;
}

static bool is_virtual_waist(const RigBone *bone)
{
    return bone && bone->role == BONE_VIRTUAL_WAIST;
}

/* The waist of Moves turns about the neck, and clips make up for that with positions. Those
 * positions make sense only together with that pivot. */
static bool meets_virtual_waist(const Transfer *transfer)
{
    const BoneMap *map = transfer->job->map;
    const RigBone *bone = &map->onto.rig->bones[transfer->onto];
    ARRAY_EACH (const PathBone, step, transfer->path)
        if (is_virtual_waist(&map->from.rig->bones[step->bone]))
            return true;
    return is_virtual_waist(bone) || is_virtual_waist(rig_parent_of(map->onto.rig, bone));
}

static bool needs_carrying(const Transfer *transfer, size_t onto_above)
{
    const BoneMap *map = transfer->job->map;
    if (onto_above == NOT_FOUND || meets_virtual_waist(transfer))
        return true;
    const size_t from_above = map->onto.links[onto_above].partner;
    if (from_above == bone_map_paired_ancestor(&map->from, transfer->partner))
        return false;
    /* Either its source hangs from a bone that it does not, as arms from a chest, and it must keep
     * up with that. Or it hangs from a bone that its source does not. It then leaves its socket
     * only if that bone moves just as in the source. */
    const RigBone *bones = map->from.rig->bones;
    return rig_bone_is_within(&bones[transfer->partner], map->from.rig, &bones[from_above]) ||
           has_partners_pivot(transfer->job, onto_above);
}

void transfer_open(Transfer *transfer, Retargeting *job, size_t onto)
{
    const BoneMap *map = job->map;
    const size_t above = bone_map_paired_ancestor(&map->onto, onto);
    *transfer = (Transfer){.job = job,
                           .onto = onto,
                           .partner = map->onto.links[onto].partner,
                           .leader = bone_map_leader(map, onto),
                           .base = above == NOT_FOUND ? NOT_FOUND : bone_map_leader(map, above)};
    find_path(transfer);
    transfer->is_carried = needs_carrying(transfer, above);
    /* A limb's position keys shift it in its socket, and larger ones would pull it out. */
    const bool travels = transfer->is_carried || bone_map_is_trunk(&map->onto, onto);
    transfer->position_factor = travels ? map->size_ratio : fmin(map->size_ratio, 1);
}

void transfer_close(Transfer *transfer)
{
    const BoneValues rest = bone_values_default();
    ARRAY_EACH (const PathBone, step, transfer->path)
        pose_place_bone(transfer->job->moving, step->bone, &rest);
    ARRAY_FREE(transfer->path);
}

static void place_path(const Transfer *transfer)
{
    ARRAY_EACH (const PathBone, step, transfer->path) {
        BoneValues unscaled = bone_values_default();
        unscaled.channel[CHANNEL_POSITION] = step->values.channel[CHANNEL_POSITION];
        unscaled.channel[CHANNEL_ROTATION] = step->values.channel[CHANNEL_ROTATION];
        pose_place_bone(transfer->job->moving, step->bone, &unscaled);
    }
}

/* How a source bone has turned in the model since its rest. NOT_FOUND stands for the model. */
static Rotation turn_from_rest(const Retargeting *job, size_t bone)
{
    if (bone == NOT_FOUND)
        return rotation_none();
    return rotation_multiply(pose_rotation(job->moving, bone),
                             rotation_inverse(pose_rotation(job->from_rest, bone)));
}

/* A destination bone's orientation while the source is at rest. */
static Rotation matched_rest(const Retargeting *job, size_t onto)
{
    if (onto == NOT_FOUND)
        return rotation_none();
    return rotation_multiply(job->map->rest_turns[onto], pose_rotation(job->onto_rest, onto));
}

static size_t onto_parent(const Transfer *transfer)
{
    return transfer->job->map->onto.rig->bones[transfer->onto].parent;
}

static Vec3 rotation_value(const Transfer *transfer, Vec3 near)
{
    const Retargeting *job = transfer->job;
    Rotation turn =
        rotation_multiply(turn_from_rest(job, transfer->leader), matched_rest(job, transfer->onto));
    if (!is_relative_to_entity(job, transfer->partner)) {
        const Rotation parent = rotation_multiply(turn_from_rest(job, transfer->base),
                                                  matched_rest(job, onto_parent(transfer)));
        turn = rotation_multiply(rotation_inverse(parent), turn);
    }
    return pose_angles_for(job->onto_rest, transfer->onto, turn, near);
}

/* How far a source bone's position keys have moved it in the model. */
static vec3s keyed_shift(const Retargeting *job, size_t bone)
{
    const size_t parent = job->map->from.rig->bones[bone].parent;
    const vec3s own = vec3_to_floats(pose_values(job->moving, bone)->channel[CHANNEL_POSITION]);
    return parent == NOT_FOUND ? own : glms_mat3_mulv(pose_rotation(job->moving, parent), own);
}

/* Where a point that is fixed to a bone in one pose is in another. */
static vec3s carry_point(const Pose *from, const Pose *to, size_t bone, vec3s point)
{
    if (bone == NOT_FOUND)
        return point;
    return frame_to_outer(pose_bone_frame(to, bone),
                          frame_to_inner(pose_bone_frame(from, bone), point));
}

/* The next two give the pivot's shift in the source's model, as if the base were at rest. */
static vec3s shift_in_socket(const Transfer *transfer)
{
    const Retargeting *job = transfer->job;
    vec3s shift = GLMS_VEC3_ZERO_INIT;
    ARRAY_EACH (const PathBone, step, transfer->path) {
        if (step->is_above_leader)
            shift = glms_vec3_add(shift, keyed_shift(job, step->bone));
        else if (!is_common_ancestor(transfer, step->bone))
            shift = glms_vec3_sub(shift, keyed_shift(job, step->bone));
    }
    return glms_mat3_mulv(rotation_inverse(turn_from_rest(job, transfer->base)), shift);
}

/* A trunk also makes up for turning about another point than its source. A limb does not, since it
 * would leave its joint. */
static vec3s shift_when_carried(const Transfer *transfer)
{
    const Retargeting *job = transfer->job;
    const size_t partner = transfer->partner;
    vec3s start = pivot_on_source(job, transfer->onto);
    if (has_partners_pivot(job, transfer->onto))
        start = point_to_floats(pose_pivot(job->from_rest, partner));
    vec3s point;
    if (bone_map_is_trunk(&job->map->onto, transfer->onto)) {
        point = carry_point(job->from_rest, job->moving, partner, start);
    } else {
        const size_t parent = job->map->from.rig->bones[partner].parent;
        point = glms_vec3_add(carry_point(job->from_rest, job->moving, parent, start),
                              keyed_shift(job, partner));
    }
    return glms_vec3_sub(carry_point(job->moving, job->from_rest, transfer->base, point), start);
}

static Vec3 position_value(const Transfer *transfer)
{
    const Retargeting *job = transfer->job;
    const vec3s shift =
        transfer->is_carried ? shift_when_carried(transfer) : shift_in_socket(transfer);
    const Rotation parent = matched_rest(job, onto_parent(transfer));
    const vec3s own = glms_mat3_mulv(rotation_inverse(parent), shift);
    return vec3_add((Vec3){{0}}, vec3_from_floats(own), transfer->position_factor);
}

/* Scales are multiplied axis by axis, which is exact if they are even. */
static Vec3 scale_value(const Transfer *transfer)
{
    Vec3 scale = {{1, 1, 1}};
    ARRAY_EACH (const PathBone, step, transfer->path) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            const double factor = step->values.channel[CHANNEL_SCALE].axis[axis];
            if (step->is_above_leader)
                scale.axis[axis] *= factor;
            else if (fabs(factor) >= LEAST_SCALE && !is_common_ancestor(transfer, step->bone))
                scale.axis[axis] /= factor;
        }
    }
    return scale;
}

Vec3 transfer_value(const Transfer *transfer, ChannelKind kind, Vec3 near)
{
    if (kind == CHANNEL_SCALE)
        return scale_value(transfer);
    place_path(transfer);
    return kind == CHANNEL_ROTATION ? rotation_value(transfer, near) : position_value(transfer);
}
