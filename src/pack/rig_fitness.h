/* How well a rig suits an animation file. */
#ifndef KEYBONE_PACK_RIG_FITNESS_H
#define KEYBONE_PACK_RIG_FITNESS_H

#include "keybone/pack/pack.h"

/* Earlier fields count first. A stem is a file's name up to its first dot, and the examples are
 * for cow.animation.json. */
typedef struct {
    size_t bones_shared;
    size_t common_start; /* letters that begin both files' names: 3 for cowboy.geo.json */
    bool same_stem;      /* cow.v2.geo.json */
    bool same_name;      /* cow.geo.json or cow.json */
    bool same_id;        /* geometry.cow */
    size_t bones_drawn;  /* shared bones that show cubes, which sets a body above its armour */
} Fitness;

/* What rigs are measured against. The request must outlive it. */
typedef struct {
    const RigRequest *request;
    uint32_t *bone_hashes; /* worked out once, since a pack may have hundreds of rigs */
} RigJudge;

RigJudge rig_judge_make(const RigRequest *request);
void rig_judge_free(RigJudge *judge);
size_t rig_judge_bones_shared(const RigJudge *judge, const Rig *rig);
Fitness rig_judge_fitness(const RigJudge *judge, const Rig *rig);
bool fitness_is_better(Fitness a, Fitness b);
/* Gives the fitter rig, the first on a tie, and frees the other. `first` may be NULL. */
Rig *rig_judge_keep_fitter(const RigJudge *judge, Rig *first, Rig *second);

/* Whether the request allows the geometry. Its id may be asked for without the "geometry.". */
bool rig_request_allows(const RigRequest *request, const Geometry *geometry);

#endif
