/* Decides the target from the folders above a file. Each target knows its own signs. */
#include "keybone/pack/pack.h"

#include "keybone/base/file.h"

#include <stdlib.h>

Place pack_place_of(const char *path)
{
    Place place = {0};
    char *folder = path_absolute_folder(path);
    place.runtime.target = target_of_folder(folder, &place.runtime.engine);
    free(folder);
    return place;
}

static void recognise_folder(PackIndex *index, const char *folder, void *table)
{
    (void)index;
    Place *place = table;
    place->runtime.target = target_of_folder(folder, &place->runtime.engine);
}

Place pack_index_place(PackIndex *index, const char *path)
{
    static const IndexTableKind kind = {sizeof(Place), recognise_folder, NULL};
    return *(const Place *)pack_index_table(index, &kind, pack_index_folder_of(index, path));
}

unsigned pack_engine(const char *pack)
{
    char *manifest = path_join(pack, "manifest.json");
    const unsigned engine = pack_place_of(manifest).runtime.engine;
    free(manifest);
    return engine;
}
