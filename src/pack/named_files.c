/* Each folder has two tables, which are filled at their first use. One has the files by their
 * whole names, and answers most questions. The other has them by every part of their names. */
#include "named_files.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "name_lists.h"

#include <stdlib.h>
#include <string.h>

/* A name of n words has n * (n + 1) / 2 runs, so the words beyond this many are left out. */
enum { MOST_WORDS = 8 };
/* A part of a name with fewer letters than this is shared by chance. */
enum { SHORTEST_PART = 3 };

typedef struct {
    NamedFile *files;
    size_t count;
    NameLists by_name;
    bool has_parts; /* the two tables below are filled */
    NameLists by_part, by_folder;
} NameTable;

const Strings *search_folder_files(PackIndex *index, SearchFolder where)
{
    if (where.shallow)
        return pack_index_files_in(index, where.folder);
    /* The index follows links only within a pack, for which the folder above stands here. */
    char *pack = path_folder(where.folder);
    const Strings *files = pack_index_files(index, pack, path_name(where.folder));
    free(pack);
    return files;
}

static const char *subfolder_of(Arena *arena, const char *path, const char *folder)
{
    const char *below = path + strlen(folder) + strlen("/");
    const char *name = path_name(path);
    return name > below ? arena_strndup(arena, below, (size_t)(name - below) - 1) : "";
}

static void fill_names(PackIndex *index, SearchFolder where, NameTable *table)
{
    Arena *arena = pack_index_arena(index);
    const Strings *paths = search_folder_files(index, where);
    table->count = paths->count;
    table->files = arena_alloc(arena, paths->count, sizeof *table->files);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        NamedFile *file = &table->files[i];
        *file =
            (NamedFile){path, subfolder_of(arena, path, where.folder), asset_name_of(arena, path)};
        name_lists_add(&table->by_name, asset_name_key(arena, file->name), file);
    }
}

static void fill_deep(PackIndex *index, const char *folder, void *table)
{
    fill_names(index, (SearchFolder){.folder = folder}, table);
}

static void fill_shallow(PackIndex *index, const char *folder, void *table)
{
    fill_names(index, (SearchFolder){.folder = folder, .shallow = true}, table);
}

static void release_names(void *names)
{
    NameTable *table = names;
    name_lists_free(&table->by_name);
    name_lists_free(&table->by_part);
    name_lists_free(&table->by_folder);
}

static NameTable *table_of(PackIndex *index, SearchFolder where)
{
    static const IndexTableKind deep = {sizeof(NameTable), fill_deep, release_names};
    static const IndexTableKind shallow = {sizeof(NameTable), fill_shallow, release_names};
    return pack_index_table(index, where.shallow ? &shallow : &deep, where.folder);
}

typedef ARRAY(const char *) NameParts;

/* The runs of a name's words that are shorter than the name. */
static NameParts parts_of(Arena *arena, AssetName name)
{
    NameParts parts = {0};
    const size_t words = name.count < MOST_WORDS ? name.count : MOST_WORDS;
    for (size_t first = 0; first < words; first++) {
        for (size_t count = 1; first + count <= words && count < name.count; count++) {
            const char *part = asset_name_run(arena, name, first, count);
            if (strlen(part) >= SHORTEST_PART && !is_digit(part[0]))
                ARRAY_PUSH(parts, part);
        }
    }
    return parts;
}

/* A folder's name may start with a number, as 0012_newt does. */
static const char *folder_key(Arena *arena, const NamedFile *file)
{
    AssetName name = asset_name_parse(arena, path_name(file->subfolder));
    const size_t first = name.count > 1 && is_digit(name.words[0][0]) ? 1 : 0;
    return asset_name_run(arena, name, first, name.count - first);
}

static void fill_parts(Arena *arena, NameTable *table)
{
    table->has_parts = true;
    for (const NamedFile *file = table->files; file < table->files + table->count; file++) {
        NameParts parts = parts_of(arena, file->name);
        ARRAY_EACH (const char *, part, parts)
            name_lists_add(&table->by_part, *part, file);
        ARRAY_FREE(parts);
        if (file->subfolder[0])
            name_lists_add(&table->by_folder, folder_key(arena, file), file);
    }
}

static void add_relatives(NameList files, Kinship kinship, AssetName wanted, Relatives *found)
{
    for (size_t i = 0; i < files.count; i++) {
        const NamedFile *file = files.items[i];
        const size_t words = file->name.count;
        Relative relative = {.file = file, .kinship = kinship};
        if (kinship == KIN_IN_FOLDER)
            relative.distance = words;
        else if (kinship != KIN_SAME)
            relative.distance = words > wanted.count ? words - wanted.count : wanted.count - words;
        ARRAY_PUSH(*found, relative);
    }
}

void named_files_find_same(PackIndex *index, SearchFolder where, AssetName name, Relatives *found)
{
    Arena arena = {0};
    const NameTable *table = table_of(index, where);
    add_relatives(name_lists_get(&table->by_name, asset_name_key(&arena, name)), KIN_SAME, name,
                  found);
    arena_free(&arena);
}

void named_files_find_similar(PackIndex *index, SearchFolder where, AssetName name,
                              Relatives *found)
{
    NameTable *table = table_of(index, where);
    if (!table->has_parts)
        fill_parts(pack_index_arena(index), table);
    Arena arena = {0};
    const char *key = asset_name_key(&arena, name);
    add_relatives(name_lists_get(&table->by_part, key), KIN_LONGER, name, found);
    add_relatives(name_lists_get(&table->by_folder, key), KIN_IN_FOLDER, name, found);
    NameParts parts = parts_of(&arena, name);
    ARRAY_EACH (const char *, part, parts)
        add_relatives(name_lists_get(&table->by_name, *part), KIN_SHORTER, name, found);
    ARRAY_FREE(parts);
    arena_free(&arena);
}

void named_files_list(PackIndex *index, SearchFolder where, Relatives *found)
{
    const NameTable *table = table_of(index, where);
    for (size_t i = 0; i < table->count; i++)
        ARRAY_PUSH(*found, (Relative){.file = &table->files[i]});
}
