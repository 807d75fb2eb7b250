/* Compares two rigs at rest. Keys count from the rest pose, so a clip that lowers arms which are
 * modelled standing out would cross arms which are modelled hanging. Such a limb is first turned to
 * the source's direction. Small differences are the creature's own bearing, and stay. */
#include "bone_map_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <cglm/struct.h>
#include <math.h>

/* In degrees: limbs that differ by less are taken to be modelled alike. */
static const float LEAST_LIMB_TURN = 30;
/* Legs that are bent in different ways still stand on the ground, and a turn would lift them. */
static const float LEAST_LEG_TURN = 60;
/* In degrees: a head whose snout is this steeply above its pivot is modelled looking up. */
static const float LEAST_SNOUT_RISE = 65;
/* Sizes that differ by a smaller share count as equal, so that the keys can stay. */
static const double SAME_SIZE = 0.02;

/* The direction of a bone's cubes from its pivot. If they are long, it runs along them, since the
 * pivot of an arm is at its edge. */
static vec3s direction_of_cubes(const BoneFacts *bone, const RigBone *shape)
{
    const vec3s towards = glms_vec3_sub(box_centre(bone->own), bone->pivot);
    const Cube *cube = &shape->cubes[0];
    const vec3s size = glms_vec3_abs(vec3_to_floats(cube->size));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const float width = fmaxf(size.raw[(axis + 1) % 3], size.raw[(axis + 2) % 3]);
        const vec3s along =
            glms_mat3_mul(bone->orientation, rotation_from_euler(cube->rotation)).col[axis];
        const float share = glms_vec3_dot(along, glms_vec3_normalize(towards));
        if (size.raw[axis] >= 1.5F * width && fabsf(share) > 0.7F)
            return glms_vec3_scale(along, share);
    }
    return towards;
}

/* From the limb's first joint to its last piece, without what that holds. It is 0 if there is
 * nothing to go by. */
static vec3s limb_direction(const MappedRig *side, size_t first)
{
    const BoneFacts *bones = side->anatomy->bones;
    size_t last = first;
    while (bones[last].next != NOT_FOUND)
        last = bones[last].next;
    if (last == first && bones[first].own.is_filled)
        return direction_of_cubes(&bones[first], &side->rig->bones[first]);
    if (bones[last].own.is_filled)
        return glms_vec3_sub(box_centre(bones[last].own), bones[first].pivot);
    const size_t end = rig_subtree_end(side->rig, last);
    return glms_vec3_sub(bones[end - 1].pivot, bones[first].pivot);
}

static bool is_limb(BodyPart part)
{
    return part == PART_ARM || part == PART_LEG || part == PART_WING;
}

/* Whether it is the first paired bone of an arm, a leg or a wing. */
static bool starts_limb(const MappedRig *side, size_t bone)
{
    const size_t above = bone_map_paired_ancestor(side, bone);
    const BoneFacts *bones = side->anatomy->bones;
    return is_limb(bones[bone].words.part) &&
           (above == NOT_FOUND || !is_limb(bones[above].words.part));
}

static bool looks_up(const MappedRig *side, size_t head)
{
    const BoneFacts *bones = side->anatomy->bones;
    const size_t end = rig_subtree_end(side->rig, head);
    vec3s sum = GLMS_VEC3_ZERO_INIT;
    for (size_t i = head + 1; i < end; i++)
        if (bones[i].words.part == PART_SNOUT && bones[i].whole.is_filled)
            sum = glms_vec3_add(sum, glms_vec3_sub(box_centre(bones[i].whole), bones[head].pivot));
    return glms_vec3_normalize(sum).y > sinf(glm_rad(LEAST_SNOUT_RISE));
}

/* The head at the end of a long neck is often modelled in line with it, and clips bend it level. */
static vec3s head_direction(const MappedRig *side, size_t head)
{
    return looks_up(side, head) ? (vec3s){{0, 1, 0}} : (vec3s){{0, 0, -1}};
}

/* Returns false for a bone that turns as its parent does. */
static bool find_own_turn(const BoneMap *map, size_t onto, Rotation *turn)
{
    const size_t from = map->onto.links[onto].partner;
    if (from == NOT_FOUND)
        return false;
    vec3s own;
    vec3s wanted;
    if (starts_limb(&map->onto, onto) || starts_limb(&map->from, from)) {
        own = limb_direction(&map->onto, onto);
        wanted = limb_direction(&map->from, from);
    } else if (map->onto.anatomy->bones[onto].words.part == PART_HEAD) {
        own = head_direction(&map->onto, onto);
        wanted = head_direction(&map->from, from);
    } else {
        return false;
    }
    *turn = rotation_none();
    const bool are_legs = map->onto.anatomy->bones[onto].words.part == PART_LEG &&
                          map->from.anatomy->bones[from].words.part == PART_LEG;
    const float least = glm_rad(are_legs ? LEAST_LEG_TURN : LEAST_LIMB_TURN);
    const bool are_known = glms_vec3_norm(own) > 0.01F && glms_vec3_norm(wanted) > 0.01F;
    if (are_known && glms_vec3_angle(own, wanted) >= least)
        *turn = rotation_between(own, wanted, (vec3s){{0, 0, 1}});
    return true;
}

static bool is_paired_leg_or_foot(const MappedRig *side, size_t bone)
{
    const BoneWords *words = &side->anatomy->bones[bone].words;
    return side->links[bone].partner != NOT_FOUND &&
           (words->part == PART_LEG || text_equal(words->kind, "foot"));
}

/* A thigh that is modelled folded is unfolded by its clips, which would swing a straight one far
 * back. So a piece of a leg takes its source's fold, but it never loses a fold of its own. */
static Rotation fold_of_leg(const BoneMap *map, size_t onto, Rotation limb_turn)
{
    const BoneFacts *sources = map->from.anatomy->bones;
    const BoneFacts *bones = map->onto.anatomy->bones;
    const size_t end = rig_subtree_end(map->onto.rig, onto);
    size_t joint = onto + 1;
    while (joint < end && !is_paired_leg_or_foot(&map->onto, joint))
        joint++;
    if (joint == end || bones[onto].words.part != PART_LEG)
        return limb_turn;
    const vec3s own =
        glms_mat3_mulv(limb_turn, glms_vec3_sub(bones[joint].pivot, bones[onto].pivot));
    const vec3s wanted = glms_vec3_sub(sources[map->onto.links[joint].partner].pivot,
                                       sources[map->onto.links[onto].partner].pivot);
    /* Pivots are often set anywhere across a joint's width, so only the side view counts. */
    const float own_fold = atan2f(own.z, -own.y);
    const float wanted_fold = atan2f(wanted.z, -wanted.y);
    const bool are_known = fminf(hypotf(own.y, own.z), hypotf(wanted.y, wanted.z)) > SAME_JOINT;
    if (!are_known || fabsf(wanted_fold) - fabsf(own_fold) < glm_rad(LEAST_LIMB_TURN))
        return limb_turn;
    return rotation_multiply(rotation_about((vec3s){{1, 0, 0}}, own_fold - wanted_fold), limb_turn);
}

static double ratio_of_sizes(const BoneMap *map)
{
    double from_hips = 0;
    double onto_hips = 0;
    for (size_t i = 0; i < map->onto.rig->bone_count; i++) {
        const size_t partner = map->onto.links[i].partner;
        if (partner == NOT_FOUND || !starts_limb(&map->onto, i))
            continue;
        const BoneFacts *a = &map->from.anatomy->bones[partner];
        const BoneFacts *b = &map->onto.anatomy->bones[i];
        if (a->words.part == PART_LEG && b->words.part == PART_LEG) {
            from_hips += (double)a->pivot.y;
            onto_hips += (double)b->pivot.y;
        }
    }
    if (from_hips >= 1 && onto_hips >= 1)
        return onto_hips / from_hips;
    return map->onto.anatomy->size / map->from.anatomy->size;
}

void bone_map_match_rests(BoneMap *map)
{
    const Rig *rig = map->onto.rig;
    const double ratio = ratio_of_sizes(map);
    const bool is_usable = isfinite(ratio) && ratio >= 0.001;
    map->size_ratio = is_usable && fabs(ratio - 1) >= SAME_SIZE ? number_round(ratio, 3) : 1;
    map->rest_turns = arena_alloc(&map->arena, rig->bone_count, sizeof *map->rest_turns);
    /* The same without the folds of legs, which the next joint does not inherit. */
    Rotation *limb_turns = arena_alloc(&map->arena, rig->bone_count, sizeof *limb_turns);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const size_t parent = rig->bones[i].parent;
        limb_turns[i] = parent == NOT_FOUND ? rotation_none() : limb_turns[parent];
        const bool has_own_turn = find_own_turn(map, i, &limb_turns[i]);
        if (is_paired_leg_or_foot(&map->onto, i))
            map->rest_turns[i] = fold_of_leg(map, i, limb_turns[i]);
        else if (has_own_turn || parent == NOT_FOUND)
            map->rest_turns[i] = limb_turns[i];
        else
            map->rest_turns[i] = map->rest_turns[parent];
    }
}
