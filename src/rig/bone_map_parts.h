/* The steps of making a BoneMap. */
#ifndef KEYBONE_RIG_BONE_MAP_PARTS_H
#define KEYBONE_RIG_BONE_MAP_PARTS_H

#include "anatomy.h"

/* In pixels: two pivots that are no further apart are one joint. */
#define SAME_JOINT 1.5F

/* Whether nothing has been decided about the bone. */
bool bone_is_free(const MappedRig *side, size_t bone);
void bone_map_pair(BoneMap *map, size_t from, size_t onto, PairReason reason);

/* Pairs two chains, from these bones on for as long as their bones are free. */
void bone_map_pair_chains(BoneMap *map, size_t from, size_t onto, PairReason first_reason);
/* Pairs the bones that are left, by where they are. */
void bone_map_pair_by_place(BoneMap *map);
/* How far apart two bones are, as a share of their rigs' sizes. */
float bone_map_distance(const BoneMap *map, size_t from, size_t onto);
/* Sets `size_ratio` and `rest_turns`. */
void bone_map_match_rests(BoneMap *map);

#endif
