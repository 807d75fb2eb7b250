/* Pairs bones by where they are. Two bones are candidates if they hang from paired bones, are on
 * one side and are of one kind. They pair if each is clearly the other's nearest candidate. Each
 * pair may give their children paired parents, so this goes round until it finds no more. */
#include "bone_map_parts.h"

#include "keybone/base/text.h"

#include <cglm/struct.h>
#include <math.h>

/* The second nearest candidate must be so many times as far as the nearest. */
static const float CLEAR_LEAD = 1.25F;
/* As a share of the rigs' sizes: how far apart two bones may be if their names say nothing. */
static const float UNNAMED_REACH = 0.25F;

typedef ARRAY(size_t) Bones;

typedef struct {
    size_t bone;
    size_t anchor;  /* its nearest paired ancestor, or NOT_FOUND if that is of the trunk */
    size_t nearest; /* among the other rig's candidates */
    float distance, second_distance;
} Candidate;

typedef ARRAY(Candidate) Candidates;

/* A second bone at the hip is no knee, if the leg has more to come. */
static bool repeats_a_joint(const MappedRig *side, size_t bone)
{
    const BoneFacts *bones = side->anatomy->bones;
    const BodyPart part = bones[bone].words.part;
    if ((part != PART_ARM && part != PART_LEG) || anatomy_starts_chain(side->anatomy, bone))
        return false;
    const size_t next = bones[bone].next;
    const vec3s above = bones[side->rig->bones[bone].parent].pivot;
    return next != NOT_FOUND && bone_is_free(side, next) &&
           glms_vec3_distance(bones[bone].pivot, above) <= SAME_JOINT;
}

static Bones free_chain(const MappedRig *side, size_t bone)
{
    Bones chain = {0};
    for (; bone != NOT_FOUND && bone_is_free(side, bone); bone = side->anatomy->bones[bone].next)
        if (!repeats_a_joint(side, bone))
            ARRAY_PUSH(chain, bone);
    return chain;
}

/* The joint of a chain of `count` that is as far along as joint `step` of a chain of `steps`. */
static size_t joint_as_far_along(size_t step, size_t steps, size_t count)
{
    return (2 * step * count + steps - 1) / (2 * steps);
}

void bone_map_pair_chains(BoneMap *map, size_t from, size_t onto, PairReason first_reason)
{
    Bones sources = free_chain(&map->from, from);
    Bones destinations = free_chain(&map->onto, onto);
    const size_t steps = sources.count < destinations.count ? sources.count : destinations.count;
    for (size_t step = 0; step < steps; step++)
        bone_map_pair(map, sources.items[joint_as_far_along(step, steps, sources.count)],
                      destinations.items[joint_as_far_along(step, steps, destinations.count)],
                      step == 0 ? first_reason : PAIRED_BY_CHAIN);
    ARRAY_FREE(sources);
    ARRAY_FREE(destinations);
}

static vec3s middle_of(const BoneFacts *bone)
{
    return bone->own.is_filled ? box_centre(bone->own) : bone->pivot;
}

float bone_map_distance(const BoneMap *map, size_t from, size_t onto)
{
    const Anatomy *a = map->from.anatomy;
    const Anatomy *b = map->onto.anatomy;
    const float pivots = glms_vec3_distance(anatomy_share(a, a->bones[from].pivot),
                                            anatomy_share(b, b->bones[onto].pivot));
    const float middles = glms_vec3_distance(anatomy_share(a, middle_of(&a->bones[from])),
                                             anatomy_share(b, middle_of(&b->bones[onto])));
    return (pivots + middles) / 2;
}

/* A bone without cubes only groups others, which are candidates in its place. */
static bool is_open(const MappedRig *side, size_t bone)
{
    return bone_is_free(side, bone) &&
           (side->anatomy->bones[bone].own.is_filled || side->rig->cube_count == 0);
}

/* Rigs hang their limbs from different pieces of the trunk, so all of those count as one anchor. */
static Candidates list_candidates(const MappedRig *side)
{
    Candidates candidates = {0};
    for (size_t i = 0; i < side->rig->bone_count; i++) {
        const size_t parent = side->rig->bones[i].parent;
        const bool follows_open_bone =
            !anatomy_starts_chain(side->anatomy, i) && is_open(side, parent);
        if (!is_open(side, i) || follows_open_bone)
            continue;
        size_t anchor = bone_map_paired_ancestor(side, i);
        while (anchor != NOT_FOUND && !side->anatomy->bones[anchor].own.is_filled &&
               side->anatomy->bones[anchor].words.part == PART_UNKNOWN)
            anchor = bone_map_paired_ancestor(side, anchor);
        if (anchor != NOT_FOUND && bone_map_is_trunk(side, anchor))
            anchor = NOT_FOUND;
        ARRAY_PUSH(candidates, (Candidate){i, anchor, NOT_FOUND, INFINITY, INFINITY});
    }
    return candidates;
}

static vec3s direction_from_anchor(const MappedRig *side, const Candidate *candidate)
{
    const BoneFacts *bones = side->anatomy->bones;
    const vec3s start = middle_of(&bones[candidate->anchor]);
    vec3s end = bones[candidate->bone].pivot;
    if (glms_vec3_distance(start, end) < 1)
        end = middle_of(&bones[candidate->bone]);
    return glms_vec3_normalize(glms_vec3_sub(end, start));
}

/* INFINITY if the two cannot be a pair. */
static float distance_between(const BoneMap *map, const Candidate *from, const Candidate *onto)
{
    const BoneFacts *a = &map->from.anatomy->bones[from->bone];
    const BoneFacts *b = &map->onto.anatomy->bones[onto->bone];
    if (a->side != b->side || bone_words_are_opposed(&a->words, &b->words))
        return INFINITY;
    const bool has_anchor = from->anchor != NOT_FOUND;
    const bool anchors_agree = has_anchor ? map->from.links[from->anchor].partner == onto->anchor
                                          : onto->anchor == NOT_FOUND;
    if (*a->words.kind && text_equal(a->words.kind, b->words.kind) && anchors_agree) {
        if (!has_anchor)
            return bone_map_distance(map, from->bone, onto->bone);
        return glms_vec3_distance(direction_from_anchor(&map->from, from),
                                  direction_from_anchor(&map->onto, onto));
    }
    const bool names_tell = map->from.anatomy->is_named && map->onto.anatomy->is_named;
    const bool both_are_known = a->words.part != PART_UNKNOWN && b->words.part != PART_UNKNOWN;
    if (names_tell || both_are_known)
        return INFINITY;
    const float distance = bone_map_distance(map, from->bone, onto->bone);
    return distance <= UNNAMED_REACH ? distance : INFINITY;
}

static void offer(Candidate *candidate, size_t other, float distance)
{
    if (distance < candidate->distance) {
        candidate->second_distance = candidate->distance;
        candidate->distance = distance;
        candidate->nearest = other;
    } else if (distance < candidate->second_distance) {
        candidate->second_distance = distance;
    }
}

static bool has_clear_choice(const Candidate *candidate)
{
    return candidate->second_distance > candidate->distance * CLEAR_LEAD + 0.001F;
}

static void pair_one_round(BoneMap *map)
{
    Candidates sources = list_candidates(&map->from);
    Candidates destinations = list_candidates(&map->onto);
    for (size_t i = 0; i < sources.count; i++) {
        for (size_t j = 0; j < destinations.count; j++) {
            const float distance = distance_between(map, &sources.items[i], &destinations.items[j]);
            offer(&sources.items[i], j, distance);
            offer(&destinations.items[j], i, distance);
        }
    }
    for (size_t i = 0; i < sources.count; i++) {
        const Candidate *from = &sources.items[i];
        if (from->nearest >= destinations.count)
            continue;
        const Candidate *onto = &destinations.items[from->nearest];
        if (onto->nearest == i && has_clear_choice(from) && has_clear_choice(onto))
            bone_map_pair_chains(map, from->bone, onto->bone, PAIRED_BY_PLACE);
    }
    ARRAY_FREE(sources);
    ARRAY_FREE(destinations);
}

void bone_map_pair_by_place(BoneMap *map)
{
    size_t before = 0;
    do {
        before = map->pair_count;
        pair_one_round(map);
    } while (map->pair_count > before);
}
