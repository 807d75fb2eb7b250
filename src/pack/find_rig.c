/* Finds a rig for an animation file when the user has named no file. What the pack says is believed
 * first. Then comes a rig of the same name, and then one of a similar name that has most of the
 * bones. Only if all that fails are the pack's other rigs read, to compete with the built-in
 * players by their bones. */
#include "entity_look.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "layouts/ties.h"
#include "neighbours.h"
#include "rig_fitness.h"

/* The best geometry so far in one step of the search. */
typedef struct {
    const Geometry *geometry; /* NULL while there is none */
    int closeness;            /* counts before the fitness; higher is better */
    Fitness fitness;
} Best;

static void offer(Best *best, const Geometry *geometry, int closeness, Fitness fitness)
{
    const bool is_better = closeness == best->closeness ? fitness_is_better(fitness, best->fitness)
                                                        : closeness > best->closeness;
    if (!best->geometry || is_better)
        *best = (Best){geometry, closeness, fitness};
}

/* The other files are read only for a geometry that inherits from one of them. */
static Rig *build(const RigRequest *request, const Geometry *geometry, RigDetail detail)
{
    const GeometrySet *set = pack_index_geometries(request->index, geometry->path);
    if (geometry->inherits)
        set = neighbours_geometries(neighbours_of(request->index, request->path));
    return rig_build_for(set, geometry, detail, request->target);
}

static Rig *build_best(const RigRequest *request, const Geometry *geometry, RigCertainty certainty,
                       const char *source)
{
    if (!geometry)
        return NULL;
    Rig *rig = build(request, geometry, request->detail);
    rig->certainty = certainty;
    rig->source = source ? arena_strdup(&rig->arena, source) : NULL;
    return rig;
}

/* Offers the geometries of a file that have at least so many of the bones. */
static void offer_file(const RigJudge *judge, const char *path, int closeness, size_t least_bones,
                       Best *best)
{
    const RigRequest *request = judge->request;
    ARRAY_EACH (const Geometry, geometry, pack_index_geometries(request->index, path)->geometries) {
        if (!rig_request_allows(request, geometry))
            continue;
        Rig *rig = build(request, geometry, RIG_BONES);
        const Fitness fitness = rig_judge_fitness(judge, rig);
        if (fitness.bones_shared >= least_bones)
            offer(best, geometry, closeness, fitness);
        rig_free(rig);
    }
}

/* More than half of the file's bones. */
static size_t most_bones(const RigRequest *request)
{
    return request->bones->count / 2 + 1;
}

static Rig *find_by_entity(const RigJudge *judge)
{
    const RigRequest *request = judge->request;
    if (!request->clip || request->geometry)
        return NULL;
    const char *pack = layouts_site_of_clips(request->index, request->path)->pack;
    const GeometrySet *set = neighbours_geometries(neighbours_of(request->index, request->path));
    const Look look = entity_find_look(&(LookRequest){.index = request->index,
                                                      .pack = pack,
                                                      .file = request->path,
                                                      .clip = request->clip,
                                                      .usable = set});
    if (!look.geometry)
        return NULL;
    return build_best(request, geometry_set_find(set, look.geometry, NULL), RIG_NAMED_BY_PACK,
                      look.source);
}

/* A file of one geometry leaves nothing to compare, which saves building its rig twice. */
static const Geometry *fittest_in_file(const RigJudge *judge, const char *path)
{
    const GeometrySet *set = pack_index_geometries(judge->request->index, path);
    if (set->geometries.count == 1 && !judge->request->geometry)
        return &set->geometries.items[0];
    Best best = {0};
    offer_file(judge, path, 0, 0, &best);
    return best.geometry;
}

static Rig *find_tied(const RigJudge *judge, bool doubtful)
{
    const RigRequest *request = judge->request;
    Ties ties = {0};
    ties_of_clips(request->index, request->path, &ties);
    Rig *rig = NULL;
    ARRAY_EACH (const Tie, tie, ties)
        if (!rig && tie->is_doubtful == doubtful)
            rig = build_best(request, fittest_in_file(judge, tie->rig), RIG_NAMED_BY_PACK,
                             tie->source);
    ARRAY_FREE(ties);
    return rig;
}

static Rig *find_by_sure_tie(const RigJudge *judge)
{
    return find_tied(judge, false);
}

static Rig *find_by_doubtful_tie(const RigJudge *judge)
{
    return find_tied(judge, true);
}

/* Animation files are large, so those that say what they are by their names are not read. */
static bool may_be_rig(const char *path)
{
    return path_is_json(path) && !text_ends_with(path, ".animation.json");
}

typedef void FolderLister(PackIndex *index, const Site *site, SearchFolders *folders);
typedef void NameFinder(PackIndex *index, SearchFolder where, AssetName name, Relatives *found);

/* The files that `find` gives for the animation file's name, in the folders that `list` gives. */
static Relatives find_relatives(const RigRequest *request, FolderLister *list, NameFinder *find)
{
    Arena arena = {0};
    const char *own_path = layouts_absolute(request->index, request->path);
    const AssetName name = asset_name_of(&arena, own_path);
    SearchFolders folders = {0};
    list(request->index, layouts_site_of_clips(request->index, request->path), &folders);
    Relatives found = {0};
    ARRAY_EACH (const SearchFolder, folder, folders)
        find(request->index, *folder, name, &found);
    Relatives relatives = {0};
    ARRAY_EACH (const Relative, relative, found)
        if (may_be_rig(relative->file->path) && !text_equal(relative->file->path, own_path))
            ARRAY_PUSH(relatives, *relative);
    ARRAY_FREE(found);
    ARRAY_FREE(folders);
    arena_free(&arena);
    return relatives;
}

/* Every creature may have a folder with a main.geo.json. Only one of those need then be read. */
static bool has_same_subfolder(const Relative *namesake, const Site *site)
{
    return text_equal(namesake->file->subfolder, site->subfolder);
}

/* animations/block/newt.animation.json takes geo/block/newt.geo.json before geo/item/'s. */
static Rig *find_namesake(const RigJudge *judge, FolderLister *list, size_t least_bones)
{
    const RigRequest *request = judge->request;
    const Site *site = layouts_site_of_clips(request->index, request->path);
    Relatives namesakes = find_relatives(request, list, named_files_find_same);
    Best best = {0};
    if (namesakes.count == 1 && least_bones == 0)
        best.geometry = fittest_in_file(judge, namesakes.items[0].file->path);
    if (!best.geometry) {
        ARRAY_EACH (const Relative, namesake, namesakes)
            if (has_same_subfolder(namesake, site))
                offer_file(judge, namesake->file->path, 0, least_bones, &best);
    }
    if (!best.geometry) {
        ARRAY_EACH (const Relative, namesake, namesakes)
            offer_file(judge, namesake->file->path,
                       subfolder_likeness(site->subfolder, namesake->file->subfolder), least_bones,
                       &best);
    }
    ARRAY_FREE(namesakes);
    return build_best(request, best.geometry, RIG_SAME_NAME, NULL);
}

static Rig *find_near_namesake(const RigJudge *judge)
{
    return find_namesake(judge, layouts_rig_folders, 0);
}

/* In another namespace the same name may be chance, so the bones must bear it out. */
static Rig *find_far_namesake(const RigJudge *judge)
{
    return find_namesake(judge, layouts_far_rig_folders, most_bones(judge->request));
}

/* newt_male.geo.json for newt.animation.json, or newt.geo.json for newt_attacks.animation.json. */
static Rig *find_relative(const RigJudge *judge, size_t least_bones)
{
    const RigRequest *request = judge->request;
    Relatives relatives = find_relatives(request, layouts_rig_folders, named_files_find_similar);
    Best best = {0};
    ARRAY_EACH (const Relative, relative, relatives)
        offer_file(judge, relative->file->path, 0, least_bones, &best);
    ARRAY_FREE(relatives);
    return build_best(request, best.geometry, RIG_SIMILAR_NAME, NULL);
}

static Rig *find_fitting_relative(const RigJudge *judge)
{
    const bool has_bones = judge->request->bones->count > 0;
    return find_relative(judge, has_bones ? most_bones(judge->request) : 0);
}

static const Geometry *fittest_neighbour(const RigJudge *judge, Neighbours *neighbours,
                                         const NeighbourPlaces *places, size_t least_bones)
{
    const GeometrySet *set = neighbours_geometries(neighbours);
    Best best = {0};
    ARRAY_EACH (const size_t, place, *places) {
        const Geometry *geometry = &set->geometries.items[*place];
        const Rig *rig = neighbours_rig(neighbours, *place);
        /* Most rigs lose on their bones alone, which saves comparing their names. */
        const size_t shared = rig_judge_bones_shared(judge, rig);
        if (shared >= least_bones && shared >= best.fitness.bones_shared &&
            rig_request_allows(judge->request, geometry))
            offer(&best, geometry, 0, rig_judge_fitness(judge, rig));
    }
    return best.geometry;
}

/* geometry.newt in mobs.json, for newt.animation.json or for a request of that geometry. An id is
 * often left over from the model that it was copied from, so the bones must bear it out. */
static Rig *find_by_id(const RigJudge *judge)
{
    const RigRequest *request = judge->request;
    Neighbours *neighbours = neighbours_of(request->index, request->path);
    const char *name = request->geometry ? request->geometry : path_name(request->path);
    NeighbourPlaces places = neighbours_with_id_like(neighbours, name);
    const size_t least_bones = request->geometry ? 0 : most_bones(request);
    const Geometry *best = fittest_neighbour(judge, neighbours, &places, least_bones);
    ARRAY_FREE(places);
    return build_best(request, best, RIG_SIMILAR_NAME, NULL);
}

static Rig *find_stranger(const RigJudge *judge)
{
    const RigRequest *request = judge->request;
    Neighbours *neighbours = neighbours_of(request->index, request->path);
    NeighbourPlaces places =
        neighbours_that_may_have(neighbours, request->bones, most_bones(request));
    const Geometry *best = fittest_neighbour(judge, neighbours, &places, most_bones(request));
    ARRAY_FREE(places);
    return build_best(request, best, RIG_GUESSED, NULL);
}

static Rig *find_poor_relative(const RigJudge *judge)
{
    return find_relative(judge, 1);
}

/* The first that finds a rig decides. */
static Rig *(*const STEPS[])(const RigJudge *judge) = {
    find_by_entity,       find_by_sure_tie,      find_near_namesake,
    find_by_doubtful_tie, find_fitting_relative, find_far_namesake,
    find_by_id,           find_stranger,         find_poor_relative,
};

static Rig *find_in_pack(const RigJudge *judge)
{
    Rig *rig = NULL;
    for (size_t i = 0; judge->request->path && !rig && i < COUNT_OF(STEPS); i++)
        rig = STEPS[i](judge);
    return rig;
}

/* With no rig in the pack, a player needs more than half of the bones. A rig that is not surely the
 * file's own gives way only to a player that has every bone when it has not. */
static bool player_wins(const RigJudge *judge, const Rig *player, const Rig *found)
{
    const size_t wanted = judge->request->bones->count;
    const size_t shared = rig_judge_bones_shared(judge, player);
    if (!found)
        return shared >= most_bones(judge->request);
    return shared == wanted && rig_judge_bones_shared(judge, found) < wanted;
}

static Rig *find_in_pack_or_player(const RigJudge *judge)
{
    Rig *found = find_in_pack(judge);
    if (judge->request->geometry || (found && found->certainty >= RIG_SAME_NAME))
        return found;
    Rig *player = rig_judge_keep_fitter(judge, rig_player(PLAYER_BEDROCK), rig_player(PLAYER_JAVA));
    if (player_wins(judge, player, found)) {
        rig_free(found);
        return player;
    }
    rig_free(player);
    return found;
}

Rig *pack_find_rig(const RigRequest *request)
{
    const OwnPlayer own = request->target->player;
    if (!request->geometry && (own == OWN_PLAYER_JAVA || own == OWN_PLAYER_LIBRARY)) {
        Rig *player = own == OWN_PLAYER_JAVA ? rig_player(PLAYER_JAVA) : rig_library_player();
        player->certainty = RIG_OF_RUNTIME;
        return player;
    }
    RigJudge judge = rig_judge_make(request);
    Rig *rig = find_in_pack_or_player(&judge);
    rig_judge_free(&judge);
    if (rig && rig->path)
        ties_set_root_bone(request->index, rig, request->path);
    return rig;
}
