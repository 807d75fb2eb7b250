/* Keeps the rigs near an animation file in memory. The files of one pack mostly have the same
 * neighbours, so a walk over the pack reads its rigs once. */
#include "shelf.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "layouts.h"

#include <stdlib.h>

bool geometry_set_read_file(GeometrySet *set, const char *path, Error *error)
{
    Buffer text = {0};
    const bool added = file_read(path, &text, error) &&
                       geometry_set_add(set, path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return added;
}

void geometry_set_read_files(GeometrySet *set, const Strings *paths)
{
    Error ignored;
    for (size_t i = 0; i < paths->count; i++)
        geometry_set_read_file(set, paths->items[i], &ignored);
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
    for (size_t i = 0; i < shelf->rigs.count; i++)
        if (rig_find_bone(shelf->rigs.items[i], bone))
            return true;
    return false;
}

static bool same_paths(const Strings *a, const Strings *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!text_equal(a->items[i], b->items[i]))
            return false;
    return true;
}

static void read_neighbours(RigShelf *shelf, const char *file)
{
    Strings paths = {0};
    layouts_list_rigs(file, &paths);
    if (shelf->base)
        layouts_list_rigs_of_pack(shelf->base, &paths);
    if (same_paths(&paths, &shelf->paths)) {
        strings_free(&paths);
        return;
    }
    empty_shelf(shelf);
    shelf->paths = paths;
    geometry_set_read_files(&shelf->set, &paths);
    ARRAY_EACH (const Geometry, geometry, shelf->set.geometries)
        ARRAY_PUSH(shelf->rigs, rig_build(&shelf->set, geometry, RIG_BONES));
}

const GeometrySet *rig_shelf_geometries(RigShelf *shelf, const char *path)
{
    char *folder = path_folder(path);
    if (!shelf->folder || !text_equal(shelf->folder, folder))
        read_neighbours(shelf, path);
    free(shelf->folder);
    shelf->folder = folder;
    return &shelf->set;
}
