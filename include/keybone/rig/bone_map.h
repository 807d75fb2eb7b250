/* Which bone of one rig stands for which of another, and how their rest poses and sizes differ. */
#ifndef KEYBONE_RIG_BONE_MAP_H
#define KEYBONE_RIG_BONE_MAP_H

#include "keybone/rig/pose.h"

typedef enum {
    PAIRED_NOT,
    PAIRED_BY_USER, /* also of a bone that the user has unpaired */
    PAIRED_BY_NAME,
    PAIRED_BY_SPELLING,
    PAIRED_BY_SYNONYM,
    PAIRED_BY_CHAIN,
    PAIRED_BY_PLACE,
    PAIRED_AS_ROOTS
} PairReason;

typedef struct Anatomy Anatomy;

typedef struct {
    size_t partner; /* in the other rig, or NOT_FOUND */
    PairReason reason;
} BoneLink;

typedef struct {
    const Rig *rig;
    const Anatomy *anatomy;
    BoneLink *links; /* for each bone */
} MappedRig;

typedef struct {
    Arena arena;
    MappedRig from, onto;
    size_t pair_count;
    double size_ratio; /* of `onto` to `from` */
    /* For each bone of `onto`: the turn in the model that brings it from its rest to the source's,
     * as from an arm that stands out to one that hangs. Most bones have none. */
    Rotation *rest_turns;
} BoneMap;

/* Each correction is "SOURCE=DESTINATION", or has one name left out to unpair the other. A later
 * one beats an earlier one. The rigs must outlive the map, which the caller frees even after a
 * failure. */
bool bone_map_create(BoneMap *map, const Rig *from, const Rig *onto, const Strings *corrections,
                     Error *error);
void bone_map_free(BoneMap *map);

/* The nearest ancestor that has a partner, or NOT_FOUND. */
size_t bone_map_paired_ancestor(const MappedRig *side, size_t bone);
/* Whether it is the rig's root, or a piece of its trunk. */
bool bone_map_is_trunk(const MappedRig *side, size_t bone);
/* The source bone whose pose a paired bone of `onto` takes. That is its partner, unless the partner
 * only hands its turn on to an unpaired bone with the same pivot, which has the cubes. */
size_t bone_map_leader(const BoneMap *map, size_t onto_bone);
/* One word, such as "spelling". */
const char *pair_reason_name(PairReason reason);

#endif
