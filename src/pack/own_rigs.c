/* Lists the rigs that share a clip. Each is built once, and kept in the index. */
#include "keybone/pack/own_rigs.h"

#include "entities.h"
#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "layouts/ties.h"

/* The rigs of one file, in the order of its geometries. Each is NULL until it is needed. */
typedef struct {
    ARRAY(Rig *) rigs;
} BuiltRigs;

static void reserve_rigs(PackIndex *index, const char *path, void *table)
{
    BuiltRigs *built = table;
    while (built->rigs.count < pack_index_geometries(index, path)->geometries.count)
        ARRAY_PUSH(built->rigs, NULL);
}

static void release_rigs(void *table)
{
    BuiltRigs *built = table;
    for (size_t i = 0; i < built->rigs.count; i++)
        rig_free(built->rigs.items[i]);
    ARRAY_FREE(built->rigs);
}

/* Adds the rigs of a file: all of them, or only those with an id. `set` has what they may inherit
 * from. */
static void add_from_file(PackIndex *index, const char *path, const char *id,
                          const GeometrySet *set, OwnRigs *rigs)
{
    static const IndexTableKind kind = {sizeof(BuiltRigs), reserve_rigs, release_rigs};
    BuiltRigs *built = pack_index_table(index, &kind, path);
    const GeometrySet *own = pack_index_geometries(index, path);
    for (size_t i = 0; i < built->rigs.count; i++) {
        const Geometry *geometry = &own->geometries.items[i];
        if (id && !text_equal(geometry->id, id))
            continue;
        if (!built->rigs.items[i])
            built->rigs.items[i] = rig_build(set, geometry, RIG_BONES);
        ARRAY_PUSH(*rigs, built->rigs.items[i]);
    }
}

static void add_whole_file(PackIndex *index, const char *path, OwnRigs *rigs)
{
    add_from_file(index, path, NULL, pack_index_geometries(index, path), rigs);
}

static bool add_from_entity(PackIndex *index, const char *pack, const ClientEntity *entity,
                            OwnRigs *rigs)
{
    const GeometrySet *set = entities_geometries(index, pack);
    Arena arena = {0};
    bool found_all = true;
    JSON_EACH (entry, json_get(entity->description, "geometry")) {
        const char *id = json_string(&arena, entry);
        const Geometry *geometry = id ? geometry_set_find(set, id, NULL) : NULL;
        if (geometry)
            add_from_file(index, geometry->path, geometry->id, set, rigs);
        else
            found_all = false;
    }
    arena_free(&arena);
    return found_all;
}

bool own_rigs_of_entities(PackIndex *index, const char *file, const char *clip, OwnRigs *rigs)
{
    const char *pack = layouts_site_of_clips(index, file)->pack;
    const NameList entities = entities_with_clip(index, pack, clip);
    bool found_all = true;
    for (size_t i = 0; i < entities.count; i++)
        if (!add_from_entity(index, pack, entities.items[i], rigs))
            found_all = false;
    return found_all;
}

void own_rigs_of_file(PackIndex *index, const char *file, OwnRigs *rigs)
{
    Ties ties = {0};
    ties_of_clips(index, file, &ties);
    ARRAY_EACH (const Tie, tie, ties)
        if (!tie->is_doubtful)
            add_whole_file(index, tie->rig, rigs);
    ARRAY_FREE(ties);
}

void own_rigs_of_variants(PackIndex *index, const char *file, OwnRigs *rigs)
{
    Arena arena = {0};
    const AssetName name = asset_name_of(&arena, layouts_absolute(index, file));
    char *stem = path_stem(file);
    SearchFolders folders = {0};
    Relatives relatives = {0};
    layouts_rig_folders(index, layouts_site_of_clips(index, file), &folders);
    ARRAY_EACH (const SearchFolder, folder, folders)
        named_files_find_similar(index, *folder, name, &relatives);
    ARRAY_EACH (const Relative, relative, relatives) {
        const char *path = relative->file->path;
        if (text_ends_with(path, ".geo.json") && text_contains_folded(path_name(path), stem))
            add_whole_file(index, path, rigs);
    }
    ARRAY_FREE(relatives);
    ARRAY_FREE(folders);
    mem_free(stem);
    arena_free(&arena);
}
