/* A base is the clips that play together with whichever one is shown. The vanilla wolf lies in
 * pieces without animation.wolf.setup, so that is in the base of all its other clips. */
#ifndef KEYBONE_RIG_BASE_CLIPS_H
#define KEYBONE_RIG_BASE_CLIPS_H

#include "keybone/rig/pose.h"

typedef struct {
    const Clip *clip;
    double weight;
    /* Its anim_time_update and its blend_weight. Either may be NULL. */
    const Molang *clock, *own_weight;
} BaseClip;

/* It owns nothing but the array. keybone/scene/scene_base.h fills it. */
struct BaseClips {
    ARRAY(BaseClip) list; /* in the order in which the game plays them */
    size_t place;         /* so many of them play before a shown clip that is not in the list */
    /* What their Molang reads: the variables and queries of an entity that stands still. */
    const MolangScope *scope;
};

typedef ARRAY(MovedBone) MovedBones;

/* Plays the base and `clip`, which may be NULL, as the game combines them: the values add up in
 * order, and `this` reads the sum so far. A clip of the base that has the same name is played only
 * once, as `clip`. The base keeps time with `local_time`, and only `clip` reads `scope`.
 *
 * The caller frees the array. The bones' names belong to the clips. */
MovedBones base_clips_mix(const BaseClips *base, const Rig *rig, const Clip *clip,
                          double local_time, MolangScope *scope);

/* Adds one bone of a clip to what earlier clips have made of it. `rig` may be NULL, and matters
 * only to `this`. */
void moved_bone_add_sample(MovedBone *moved, const Bone *bone, const Rig *rig, Sampler *sampler,
                           double time, double weight);
/* Whether the clip puts the bones that it keys back to rest before it moves them. */
bool clip_overrides_earlier(const Clip *clip);

#endif
