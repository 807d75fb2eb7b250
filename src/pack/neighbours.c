/* Gathers the rigs near an animation file. The files of one pack mostly have the same neighbours,
 * even in different folders, and then they share one table. */
#include "neighbours.h"

#include "layouts.h"

#include <stdlib.h>

struct Neighbours {
    PackIndex *index;
    Strings files;   /* they point into the index */
    GeometrySet set; /* it borrows from the sets of the single files */
    Rig **rigs;      /* one for each geometry, or NULL until the set is read; built on demand */
    NameIndex bones; /* of all the rigs; it is filled at the first search */
};

static void start_neighbours(PackIndex *index, const char *key, void *table)
{
    (void)key;
    Neighbours *neighbours = table;
    neighbours->index = index;
    neighbours->bones.folded = true;
}

static void release_neighbours(void *table)
{
    Neighbours *neighbours = table;
    for (size_t i = 0; i < neighbours->set.geometries.count; i++)
        rig_free(neighbours->rigs[i]);
    mem_free(neighbours->rigs);
    geometry_set_free(&neighbours->set);
    names_free(&neighbours->bones);
    ARRAY_FREE(neighbours->files);
}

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
    layouts_list_rigs(index, file, &lists);
    if (pack_index_base(index))
        layouts_list_rigs_of_pack(index, pack_index_base(index), &lists);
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

const Strings *neighbours_files(const Neighbours *neighbours)
{
    return &neighbours->files;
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

static void gather_bones(Neighbours *neighbours)
{
    for (size_t i = 0; i < neighbours_geometries(neighbours)->geometries.count; i++) {
        const Rig *rig = neighbours_rig(neighbours, i);
        for (size_t j = 0; j < rig->bone_count; j++)
            names_put(&neighbours->bones, rig->bones[j].name, i);
    }
}

bool neighbours_have_bone(Neighbours *neighbours, const char *bone)
{
    if (neighbours->bones.count == 0)
        gather_bones(neighbours);
    return names_get(&neighbours->bones, bone) != NOT_FOUND;
}
