/* No file is both a rig and an animation file, so one table serves for both. */
#include "tie_table.h"

void tie_table_add(PackIndex *index, NameLists *table, const char *animation_file, Tie tie)
{
    if (!tie.rig)
        return;
    const Tie *kept = arena_copy(pack_index_arena(index), &tie, 1, sizeof tie);
    name_lists_add(table, tie.rig, kept);
    if (animation_file)
        name_lists_add(table, animation_file, kept);
}

void tie_table_list(const NameLists *table, const char *path, Ties *ties)
{
    const NameList list = name_lists_get(table, path);
    for (size_t i = 0; i < list.count; i++)
        ARRAY_PUSH(*ties, *(const Tie *)list.items[i]);
}

void tie_table_release(void *table)
{
    name_lists_free(table);
}
