/* Decides the target from the folders above a file. Each target knows its own signs. */
#include "keybone/pack/pack.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>

static const FolderClaim *claim_at_or_above(PackIndex *index, const char *folder);

/* The surest sign wins, and of two that are alike the nearer. */
static void find_claim(PackIndex *index, const char *folder, void *table)
{
    FolderClaim *claim = table;
    *claim = target_claim_folder(folder);
    char *above = path_folder(folder);
    if (!text_equal(above, folder)) {
        const FolderClaim *outer = claim_at_or_above(index, above);
        if (outer->sign > claim->sign)
            *claim = *outer;
    }
    free(above);
}

static const FolderClaim *claim_at_or_above(PackIndex *index, const char *folder)
{
    static const IndexTableKind kind = {sizeof(FolderClaim), find_claim, NULL};
    return pack_index_table(index, &kind, folder);
}

Place pack_index_place(PackIndex *index, const char *path)
{
    const FolderClaim *claim = claim_at_or_above(index, pack_index_folder_of(index, path));
    return (Place){.runtime = {.target = claim->target, .engine = claim->engine}};
}

Place pack_place_of(const char *path)
{
    PackIndex *index = pack_index_create(NULL);
    const Place place = pack_index_place(index, path);
    pack_index_free(index);
    return place;
}

unsigned pack_engine(const char *pack)
{
    char *manifest = path_join(pack, "manifest.json");
    const unsigned engine = pack_place_of(manifest).runtime.engine;
    free(manifest);
    return engine;
}
