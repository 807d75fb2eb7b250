/* Finds a rig for an animation file when the user has named no file. An entity that names the clip
 * is believed first. Otherwise the neighbouring rigs and the built-in players compete. */
#include "entity_look.h"
#include "neighbours.h"
#include "rig_fitness.h"

#include <stdlib.h>

static Rig *find_by_entity(const RigRequest *request)
{
    if (!request->clip || !request->path)
        return NULL;
    const GeometrySet *set = neighbours_geometries(neighbours_of(request->index, request->path));
    char *pack = pack_around(request->path);
    Look look = entity_find_look(&(LookRequest){.index = request->index,
                                                .pack = pack,
                                                .file = request->path,
                                                .clip = request->clip,
                                                .usable = set});
    Rig *rig = NULL;
    if (look.geometry) {
        rig = rig_build(set, geometry_set_find(set, look.geometry, NULL), request->detail);
        rig->named_by_entity = true;
    }
    look_free(&look);
    free(pack);
    return rig;
}

/* The best of the neighbours may still have nothing to do with the file. */
static bool is_good_enough(Fitness fitness, const RigRequest *request)
{
    if (request->geometry)
        return true;
    if (request->bones->count == 0)
        return fitness.same_stem;
    return fitness.bones_shared > 0;
}

static Rig *find_neighbour(const RigJudge *judge)
{
    const RigRequest *request = judge->request;
    if (!request->path)
        return NULL;
    Neighbours *neighbours = neighbours_of(request->index, request->path);
    const GeometrySet *set = neighbours_geometries(neighbours);
    const Geometry *best = NULL;
    Fitness best_fitness = {0};
    for (size_t i = 0; i < set->geometries.count; i++) {
        const Geometry *geometry = &set->geometries.items[i];
        const Rig *rig = neighbours_rig(neighbours, i);
        /* Most rigs lose on their bones alone, which saves comparing their names. */
        if (!rig_request_allows(request, geometry) ||
            rig_judge_bones_shared(judge, rig) < best_fitness.bones_shared)
            continue;
        const Fitness fitness = rig_judge_fitness(judge, rig);
        if (!best || fitness_is_better(fitness, best_fitness)) {
            best = geometry;
            best_fitness = fitness;
        }
    }
    if (!best || !is_good_enough(best_fitness, request))
        return NULL;
    return rig_build(set, best, request->detail);
}

/* With no neighbour, a player needs more than half of the bones. A neighbour gives way only to a
 * player that has every bone when it has not. */
static bool player_wins(const RigJudge *judge, const Rig *player, const Rig *neighbour)
{
    const size_t wanted = judge->request->bones->count;
    const size_t shared = rig_judge_bones_shared(judge, player);
    if (!neighbour)
        return shared * 2 > wanted;
    return shared == wanted && rig_judge_bones_shared(judge, neighbour) < wanted;
}

static Rig *find_neighbour_or_player(const RigJudge *judge)
{
    Rig *neighbour = find_neighbour(judge);
    if (judge->request->geometry)
        return neighbour;
    Rig *player = rig_judge_keep_fitter(judge, rig_player(PLAYER_BEDROCK), rig_player(PLAYER_JAVA));
    if (player_wins(judge, player, neighbour)) {
        rig_free(neighbour);
        return player;
    }
    rig_free(player);
    return neighbour;
}

Rig *pack_find_rig(const RigRequest *request)
{
    if (!request->geometry) {
        if (request->target->player_only)
            return rig_player(PLAYER_JAVA);
        Rig *named = find_by_entity(request);
        if (named)
            return named;
    }
    RigJudge judge = rig_judge_make(request);
    Rig *rig = find_neighbour_or_player(&judge);
    rig_judge_free(&judge);
    return rig;
}
