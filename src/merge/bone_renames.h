/* Lets a clip be compared with the base although a side has renamed some of its bones. */
#ifndef KEYBONE_MERGE_BONE_RENAMES_H
#define KEYBONE_MERGE_BONE_RENAMES_H

#include "keybone/anim/clip.h"

typedef struct {
    const Bone *was; /* in the base */
    const Bone *is;  /* in the side */
} BoneRename;

typedef struct {
    ARRAY(BoneRename) list;
    /* The side's clip with the names that its bones have in the base. It borrows all from that clip
     * but `bones` and its index. */
    Clip clip;
    Bone *bones;
} BoneRenames;

BoneRenames bone_renames_find(const Clip *base, const Clip *side);
void bone_renames_free(BoneRenames *renames);

#endif
