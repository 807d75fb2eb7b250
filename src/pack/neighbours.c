/* Gathers the rigs near an animation file. The files of one pack mostly have the same neighbours,
 * even in different folders, and then they share one table. */
#include "neighbours.h"

#include "layouts.h"
#include "name_lists.h"

#include <stdlib.h>

struct Neighbours {
    PackIndex *index;
    Strings files;   /* they point into the index */
    GeometrySet set; /* it borrows from the sets of the single files */
    Rig **rigs;      /* one for each geometry, or NULL until the set is read; built on demand */
    /* These list pointers into `rigs`, and each is filled at its first search. */
    NameLists by_bone, by_id;
};

static void start_neighbours(PackIndex *index, const char *key, void *table)
{
    (void)key;
    Neighbours *neighbours = table;
    neighbours->index = index;
    neighbours->by_bone.names.folded = true;
}

static void release_neighbours(void *table)
{
    Neighbours *neighbours = table;
    for (size_t i = 0; i < neighbours->set.geometries.count; i++)
        rig_free(neighbours->rigs[i]);
    mem_free(neighbours->rigs);
    geometry_set_free(&neighbours->set);
    name_lists_free(&neighbours->by_bone);
    name_lists_free(&neighbours->by_id);
    ARRAY_FREE(neighbours->files);
}

typedef ARRAY(const Strings *) FileLists;

/* The index gives the same list for the same question, so a list's address stands for it. */
static char *key_of_lists(const FileLists *lists)
{
    Buffer key = {0};
    for (size_t i = 0; i < lists->count; i++)
        if (lists->items[i]->count > 0)
            buffer_printf(&key, "%p ", (const void *)lists->items[i]);
    return buffer_take(&key);
}

Neighbours *neighbours_of(PackIndex *index, const char *file)
{
    static const IndexTableKind kind = {sizeof(Neighbours), start_neighbours, release_neighbours};
    FileLists lists = {0};
    SearchFolders folders = {0};
    layouts_rig_folders(index, layouts_site_of_clips(index, file), &folders);
    ARRAY_EACH (const SearchFolder, folder, folders)
        ARRAY_PUSH(lists, layouts_rig_files(index, *folder));
    ARRAY_FREE(folders);
    char *key = key_of_lists(&lists);
    Neighbours *neighbours = pack_index_table(index, &kind, key);
    const bool is_new = neighbours->files.count == 0;
    for (size_t i = 0; is_new && i < lists.count; i++)
        for (size_t j = 0; j < lists.items[i]->count; j++)
            ARRAY_PUSH(neighbours->files, lists.items[i]->items[j]);
    free(key);
    ARRAY_FREE(lists);
    return neighbours;
}

const GeometrySet *neighbours_geometries(Neighbours *neighbours)
{
    if (neighbours->rigs)
        return &neighbours->set;
    for (size_t i = 0; i < neighbours->files.count; i++)
        geometry_set_borrow(&neighbours->set,
                            pack_index_geometries(neighbours->index, neighbours->files.items[i]));
    neighbours->rigs = mem_alloc(neighbours->set.geometries.count, sizeof(Rig *));
    return &neighbours->set;
}

const Rig *neighbours_rig(Neighbours *neighbours, size_t place)
{
    const GeometrySet *set = neighbours_geometries(neighbours);
    if (!neighbours->rigs[place])
        neighbours->rigs[place] = rig_build(set, &set->geometries.items[place], RIG_BONES);
    return neighbours->rigs[place];
}

static NameList rigs_with_bone(Neighbours *neighbours, const char *bone)
{
    const size_t count = neighbours_geometries(neighbours)->geometries.count;
    const bool is_filled = neighbours->by_bone.lists.count > 0;
    for (size_t i = 0; !is_filled && i < count; i++) {
        const Rig *rig = neighbours_rig(neighbours, i);
        for (size_t j = 0; j < rig->bone_count; j++)
            name_lists_add(&neighbours->by_bone, rig->bones[j].name, &neighbours->rigs[i]);
    }
    return name_lists_get(&neighbours->by_bone, bone);
}

bool neighbours_have_bone(Neighbours *neighbours, const char *bone)
{
    return rigs_with_bone(neighbours, bone).count > 0;
}

static void add_places(const Neighbours *neighbours, NameList rigs, NeighbourPlaces *places)
{
    for (size_t i = 0; i < rigs.count; i++)
        ARRAY_PUSH(*places, (size_t)((Rig *const *)rigs.items[i] - neighbours->rigs));
}

NeighbourPlaces neighbours_with_id_like(Neighbours *neighbours, const char *name)
{
    Arena *arena = pack_index_arena(neighbours->index);
    const GeometrySet *set = neighbours_geometries(neighbours);
    const bool is_filled = neighbours->by_id.lists.count > 0;
    for (size_t i = 0; !is_filled && i < set->geometries.count; i++) {
        const AssetName id = asset_name_parse(arena, set->geometries.items[i].id);
        name_lists_add(&neighbours->by_id, asset_name_key(arena, id), &neighbours->rigs[i]);
    }
    const char *key = asset_name_key(arena, asset_name_parse(arena, name));
    NeighbourPlaces places = {0};
    add_places(neighbours, name_lists_get(&neighbours->by_id, key), &places);
    return places;
}

static int compare_lengths(const void *first, const void *second)
{
    const NameList *a = first;
    const NameList *b = second;
    return (a->count > b->count) - (a->count < b->count);
}

static int compare_places(const void *first, const void *second)
{
    const size_t *a = first;
    const size_t *b = second;
    return (*a > *b) - (*a < *b);
}

/* A rig that has 6 of 10 bones has at least one of any 5 of them. Taking the rarest 5 leaves out
 * the many rigs that only have a `head` and a `body`. */
NeighbourPlaces neighbours_that_may_have(Neighbours *neighbours, const Strings *bones, size_t least)
{
    NameList *lists = mem_alloc(bones->count, sizeof *lists);
    for (size_t i = 0; i < bones->count; i++)
        lists[i] = rigs_with_bone(neighbours, bones->items[i]);
    array_sort(lists, bones->count, sizeof *lists, compare_lengths);
    NeighbourPlaces places = {0};
    for (size_t i = 0; i < bones->count && i + least <= bones->count; i++)
        add_places(neighbours, lists[i], &places);
    free(lists);

    array_sort(places.items, places.count, sizeof(size_t), compare_places);
    size_t distinct = 0;
    for (size_t i = 0; i < places.count; i++)
        if (distinct == 0 || places.items[i] != places.items[distinct - 1])
            places.items[distinct++] = places.items[i];
    places.count = distinct;
    return places;
}
