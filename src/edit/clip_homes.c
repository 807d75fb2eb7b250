/* Files each clip under its pack and its name, so that a search does not go through every file. */
#include "keybone/edit/clip_homes.h"

#include "keybone/base/file.h"

#include <stdlib.h>

typedef struct {
    Document *document;
    size_t next; /* the home of that clip in a later file, or NOT_FOUND */
} Home;

struct ClipHomes {
    PackIndex *index;
    const Strings *paths;
    bool are_open;
    Documents documents;
    ARRAY(Home) homes;
    NameIndex first_home; /* by key_of */
    Arena arena;
};

ClipHomes *clip_homes_create(PackIndex *index, const Strings *paths)
{
    ClipHomes *homes = mem_alloc(1, sizeof *homes);
    homes->index = index;
    homes->paths = paths;
    return homes;
}

void clip_homes_free(ClipHomes *homes)
{
    for (size_t i = 0; i < homes->documents.count; i++)
        document_free(homes->documents.items[i]);
    ARRAY_FREE(homes->documents);
    ARRAY_FREE(homes->homes);
    names_free(&homes->first_home);
    arena_free(&homes->arena);
    free(homes);
}

/* Only in some kinds of pack does a clip's name mean the same in every file. */
static bool shares_clip_names(ClipHomes *homes, const char *file)
{
    const Place place = pack_index_place(homes->index, file);
    return target_layout(place.runtime.target) != PACK_OF_SEPARATE_FILES;
}

static const char *key_of(ClipHomes *homes, const char *pack, const char *clip)
{
    return arena_printf(&homes->arena, "%s\n%s", pack, clip);
}

static void add_file(ClipHomes *homes, const char *path)
{
    /* A pipe can be read only once, so it is left for its own turn. */
    if (!file_is_regular(path))
        return;
    Error ignored;
    Document *document = document_open(path, (OpenOptions){.index = homes->index}, &ignored);
    if (!document)
        return;
    ARRAY_PUSH(homes->documents, document);
    char *pack = pack_around(path);
    ARRAY_EACH (const ClipSlot, slot, document->clips) {
        const size_t next =
            names_put(&homes->first_home, key_of(homes, pack, slot->name), homes->homes.count);
        ARRAY_PUSH(homes->homes, (Home){document, next});
    }
    free(pack);
}

/* A new home goes to the front of its chain, so the last file is added first. */
static void open_files(ClipHomes *homes)
{
    for (size_t i = homes->paths->count; i-- > 0;)
        add_file(homes, homes->paths->items[i]);
    homes->are_open = true;
}

Document *clip_homes_find(ClipHomes *homes, const char *file, const char *clip, const char *unless)
{
    if (homes->paths->count < 2 || !shares_clip_names(homes, file))
        return NULL;
    if (!homes->are_open)
        open_files(homes);
    char *pack = pack_around(file);
    size_t place = names_get(&homes->first_home, key_of(homes, pack, clip));
    free(pack);
    for (; place != NOT_FOUND; place = homes->homes.items[place].next) {
        Document *document = homes->homes.items[place].document;
        if (document_find_clip(document, unless) == NOT_FOUND)
            return document;
    }
    return NULL;
}
