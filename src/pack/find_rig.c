/* Loads the rig that the user names, or finds the best one near an animation file. */
#include "keybone/pack/pack.h"

#include "entities.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const MODEL_FOLDERS[] = {"models", "geo", NULL};
static const char *const ANIMATION_FOLDERS[] = {"animations", NULL};

struct RigShelf {
    char *folder; /* of the file that it was stocked for */
    const char *base;
    Strings paths;
    GeometrySet set;
    ARRAY(Rig *) rigs; /* one for each geometry */
};

/* Earlier fields count first. */
typedef struct {
    size_t bones_shared;
    size_t name_likeness;
    size_t cubes_shown; /* on the shared bones, which sets a body above its armour */
} Fitness;

/* The nearest folder at or above `start` with one of the names, or NULL. */
static char *enclosing_folder(const char *start, const char *const *names)
{
    char *folder = mem_strdup(start);
    while (!text_is_one_of(path_name(folder), names)) {
        char *above = path_folder(folder);
        const bool top = text_equal(above, folder);
        free(folder);
        folder = above;
        if (top) {
            free(folder);
            return NULL;
        }
    }
    return folder;
}

static void list_model_folders(const char *folder, Strings *paths)
{
    for (const char *const *name = MODEL_FOLDERS; *name; name++)
        folder_find_json(folder, *name, paths);
}

static void list_rigs_beside(const char *folder, Strings *paths)
{
    Strings entries = {0};
    folder_list(folder, &entries);
    for (size_t i = 0; i < entries.count; i++)
        if (text_ends_with(entries.items[i], ".geo.json") &&
            file_is_in_pack(entries.items[i], folder))
            strings_add(paths, entries.items[i]);
    strings_free(&entries);
}

char *pack_around(const char *path)
{
    char *folder = path_absolute_folder(path);
    char *animations = enclosing_folder(folder, ANIMATION_FOLDERS);
    char *pack = path_folder(animations ? animations : folder);
    free(animations);
    free(folder);
    return pack;
}

static void list_neighbours(const char *path, Strings *paths)
{
    char *folder = path_absolute_folder(path);
    char *pack = pack_around(path);
    list_rigs_beside(folder, paths);
    list_model_folders(folder, paths);
    list_model_folders(pack, paths);
    free(pack);
    free(folder);
}

static bool add_file(GeometrySet *set, const char *path, Error *error)
{
    Buffer text = {0};
    const bool added = file_read(path, &text, error) &&
                       geometry_set_add(set, path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return added;
}

/* A neighbour that cannot be read is no reason to stop. */
static void add_files(GeometrySet *set, const Strings *paths)
{
    Error ignored;
    for (size_t i = 0; i < paths->count; i++)
        add_file(set, paths->items[i], &ignored);
}

/* The same file name beats the same stem, which beats a common beginning. */
static size_t stem_likeness(const Rig *rig, const char *own)
{
    const char *name = path_name(rig->path);
    const char *id = rig->id + (text_starts_with(rig->id, "geometry.") ? strlen("geometry.") : 0);
    const size_t stem = strcspn(own, ".");
    size_t common = 0;
    while (common < stem && to_lower(own[common]) == to_lower(name[common]))
        common++;
    const bool same_stem = common == stem && name[stem] == '.';
    const bool same_name =
        same_stem && (text_equal(name + stem, ".geo.json") || text_equal(name + stem, ".json"));
    const bool same_id = strlen(id) == stem && strncmp(id, own, stem) == 0;
    return 8 * (common >= 3 || same_stem ? common : 0) + (same_stem ? 4U : 0U) +
           (same_name ? 2U : 0U) + (same_id ? 1U : 0U);
}

/* A name such as fp.arm.animation.json may have the rig's as its second word. */
static size_t name_likeness(const Rig *rig, const char *path)
{
    if (!path || !rig->path)
        return 0;
    const char *dot = strchr(path_name(path), '.');
    const size_t first = stem_likeness(rig, path_name(path));
    const size_t second = first == 0 && dot ? stem_likeness(rig, dot + 1) % 8 : 0;
    return first + (second >= 4 ? 4 : 0);
}

static Fitness count_shared(const Rig *rig, const Strings *bones, const uint32_t *hashes)
{
    Fitness fitness = {0};
    for (size_t i = 0; i < bones->count; i++) {
        const size_t index = names_get_hashed(&rig->index, bones->items[i], hashes[i]);
        fitness.bones_shared += index != NOT_FOUND ? 1 : 0;
        fitness.cubes_shown +=
            index != NOT_FOUND && !rig->bones[index].never_render && rig->bones[index].has_cubes
                ? 1
                : 0;
    }
    return fitness;
}

static uint32_t *hash_each(const Strings *names)
{
    uint32_t *hashes = mem_alloc(names->count, sizeof *hashes);
    for (size_t i = 0; i < names->count; i++)
        hashes[i] = name_hash(names->items[i]);
    return hashes;
}

static Fitness fitness_of(const Rig *rig, const RigRequest *request)
{
    uint32_t *hashes = hash_each(request->bones);
    Fitness fitness = count_shared(rig, request->bones, hashes);
    fitness.name_likeness = name_likeness(rig, request->path);
    free(hashes);
    return fitness;
}

static bool is_fitter(Fitness a, Fitness b)
{
    if (a.bones_shared != b.bones_shared)
        return a.bones_shared > b.bones_shared;
    return a.name_likeness != b.name_likeness ? a.name_likeness > b.name_likeness
                                              : a.cubes_shown > b.cubes_shown;
}

/* Keeps the fitter rig, the earlier on a tie, and frees the other. */
static Rig *fitter(Rig *best, Rig *rig, const RigRequest *request)
{
    const bool better = !best || is_fitter(fitness_of(rig, request), fitness_of(best, request));
    rig_free(better ? best : rig);
    return better ? rig : best;
}

static bool is_asked_for(const Geometry *geometry, const char *id)
{
    return !id || text_equal_folded(geometry->id, id) ||
           (text_starts_with(geometry->id, "geometry.") &&
            text_equal_folded(geometry->id + strlen("geometry."), id));
}

/* Chooses among the set's first `count` geometries. */
static Rig *best_of(const GeometrySet *set, size_t count, const RigRequest *request)
{
    Rig *best = NULL;
    for (size_t i = 0; i < count; i++)
        if (is_asked_for(&set->geometries.items[i], request->geometry))
            best =
                fitter(best, rig_build(set, &set->geometries.items[i], request->detail), request);
    return best;
}

/* A legacy geometry may inherit from one in any file of its pack. */
static void add_ancestors(GeometrySet *set, const char *path)
{
    bool needed = false;
    ARRAY_EACH (const Geometry, geometry, set->geometries)
        needed =
            needed || (geometry->inherits && !geometry_set_find(set, geometry->inherits, NULL));
    if (!needed)
        return;
    Strings paths = {0};
    char *folder = path_absolute_folder(path);
    char *models = enclosing_folder(folder, MODEL_FOLDERS);
    if (models)
        folder_find_json(models, "", &paths);
    else
        list_rigs_beside(folder, &paths);
    add_files(set, &paths);
    strings_free(&paths);
    free(models);
    free(folder);
}

static void explain_missing_geometry(const GeometrySet *set, size_t count, const char *id,
                                     Error *error)
{
    Strings ids = {0};
    Buffer list = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&ids, set->geometries.items[i].id);
    strings_join(&ids, 8, &list);
    error_set(error, ERROR_INPUT, "there is no geometry '%s'; the file has %s", id,
              buffer_text(&list));
    buffer_free(&list);
    strings_free(&ids);
}

Rig *pack_load_rig(const char *name, const RigRequest *request, Error *error)
{
    if (text_equal(name, "player") || text_equal(name, "bedrock-player"))
        return rig_player(text_equal(name, "player") ? PLAYER_MOVES : PLAYER_BEDROCK);
    GeometrySet set = {0};
    Rig *rig = NULL;
    if (request->text
            ? geometry_set_add(&set, name, request->text->data, request->text->length, error)
            : add_file(&set, name, error)) {
        const size_t own = set.geometries.count;
        add_ancestors(&set, name);
        rig = best_of(&set, own, request);
        if (!rig) {
            explain_missing_geometry(&set, own, request->geometry, error);
            error_in_file(error, name);
        }
    }
    geometry_set_free(&set);
    return rig;
}

RigShelf *rig_shelf_create(const char *base)
{
    RigShelf *shelf = mem_alloc(1, sizeof *shelf);
    shelf->base = base;
    return shelf;
}

static void empty_shelf(RigShelf *shelf)
{
    for (size_t i = 0; i < shelf->rigs.count; i++)
        rig_free(shelf->rigs.items[i]);
    ARRAY_FREE(shelf->rigs);
    geometry_set_free(&shelf->set);
    strings_free(&shelf->paths);
}

void rig_shelf_free(RigShelf *shelf)
{
    if (!shelf)
        return;
    empty_shelf(shelf);
    free(shelf->folder);
    free(shelf);
}

const char *rig_shelf_base(const RigShelf *shelf)
{
    return shelf->base;
}

bool rig_shelf_has_bone(const RigShelf *shelf, const char *bone)
{
    for (size_t i = 0; shelf && i < shelf->rigs.count; i++)
        if (rig_find_bone(shelf->rigs.items[i], bone))
            return true;
    return false;
}

static void stock_shelf(RigShelf *shelf, const char *path)
{
    char *folder = path_folder(path);
    const bool same_folder = shelf->folder && text_equal(shelf->folder, folder);
    free(shelf->folder);
    shelf->folder = folder;
    if (same_folder)
        return;
    Strings paths = {0};
    list_neighbours(path, &paths);
    if (shelf->base)
        list_model_folders(shelf->base, &paths);
    bool same = paths.count == shelf->paths.count;
    for (size_t i = 0; same && i < paths.count; i++)
        same = text_equal(paths.items[i], shelf->paths.items[i]);
    if (same) {
        strings_free(&paths);
        return;
    }
    empty_shelf(shelf);
    shelf->paths = paths;
    add_files(&shelf->set, &paths);
    ARRAY_EACH (const Geometry, geometry, shelf->set.geometries)
        ARRAY_PUSH(shelf->rigs, rig_build(&shelf->set, geometry, RIG_BONES));
}

const GeometrySet *rig_shelf_geometries(RigShelf *shelf, const char *path)
{
    stock_shelf(shelf, path);
    return &shelf->set;
}

static Rig *find_neighbour(const RigRequest *request)
{
    RigShelf *shelf = request->shelf ? request->shelf : rig_shelf_create(NULL);
    const Geometry *best = NULL;
    Fitness most = {0};
    stock_shelf(shelf, request->path);
    uint32_t *hashes = hash_each(request->bones);
    for (size_t i = 0; i < shelf->rigs.count; i++) {
        Fitness fitness = count_shared(shelf->rigs.items[i], request->bones, hashes);
        if (fitness.bones_shared >= most.bones_shared)
            fitness.name_likeness = name_likeness(shelf->rigs.items[i], request->path);
        if (is_asked_for(&shelf->set.geometries.items[i], request->geometry) &&
            (!best || is_fitter(fitness, most))) {
            best = &shelf->set.geometries.items[i];
            most = fitness;
        }
    }
    /* With no bones to go by, only the same name will do. */
    const bool fits = request->geometry || most.bones_shared > 0 ||
                      (request->bones->count == 0 && most.name_likeness % 8 >= 4);
    Rig *rig = best && fits ? rig_build(&shelf->set, best, request->detail) : NULL;
    rig_shelf_free(request->shelf ? NULL : shelf);
    free(hashes);
    return rig;
}

static Rig *find_by_entity(const RigRequest *request)
{
    if (!request->clip || !request->path || !request->shelf || request->geometry)
        return NULL;
    const GeometrySet *set = rig_shelf_geometries(request->shelf, request->path);
    char *pack = pack_around(request->path);
    Look look = entities_find_look(&(LookRequest){pack, request->path, request->clip, NULL, set});
    Rig *rig = look.geometry
                   ? rig_build(set, geometry_set_find(set, look.geometry, NULL), request->detail)
                   : NULL;
    if (rig)
        rig->named_by_entity = true;
    look_free(&look);
    free(pack);
    return rig;
}

Rig *pack_find_rig(const RigRequest *request)
{
    if (request->target->player_only && !request->geometry)
        return rig_player(PLAYER_MOVES);
    Rig *named = find_by_entity(request);
    if (named)
        return named;
    Rig *neighbour = request->path ? find_neighbour(request) : NULL;
    if (request->geometry)
        return neighbour;
    Rig *player = fitter(rig_player(PLAYER_BEDROCK), rig_player(PLAYER_MOVES), request);
    const size_t shared = fitness_of(player, request).bones_shared;
    /* A neighbour gives way only to a player that has every bone when it has not. */
    const bool take_player = neighbour ? shared == request->bones->count &&
                                             shared > fitness_of(neighbour, request).bones_shared
                                       : shared * 2 > request->bones->count;
    rig_free(take_player ? neighbour : player);
    return take_player ? player : neighbour;
}
