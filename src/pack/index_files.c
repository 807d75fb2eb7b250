/* The index's lists of files. A folder is read once, into a Listing, and every other list is made
 * from those. The lists point into the listings, so only their arrays are ever freed. */
#include "keybone/pack/index.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FolderEntries entries;
    NameIndex by_name; /* to places in `entries` */
    Strings files, folders;
} Listing;

static void fill_listing(PackIndex *index, const char *folder, void *table)
{
    Listing *listing = table;
    folder_read(folder, pack_index_arena(index), &listing->entries);
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FolderEntry *entry = &listing->entries.items[i];
        names_put(&listing->by_name, entry->name, i);
        if (entry->kind == FOLDER_ENTRY_FOLDER)
            ARRAY_PUSH(listing->folders, entry->path);
        else if (folder_entry_is_file_of(entry, folder))
            ARRAY_PUSH(listing->files, entry->path);
    }
}

static void release_listing(void *table)
{
    Listing *listing = table;
    ARRAY_FREE(listing->entries);
    names_free(&listing->by_name);
    ARRAY_FREE(listing->files);
    ARRAY_FREE(listing->folders);
}

static const Listing *listing_of(PackIndex *index, const char *folder)
{
    static const IndexTableKind kind = {sizeof(Listing), fill_listing, release_listing};
    return pack_index_table(index, &kind, folder);
}

const Strings *pack_index_files_in(PackIndex *index, const char *folder)
{
    return &listing_of(index, folder)->files;
}

const Strings *pack_index_folders_in(PackIndex *index, const char *folder)
{
    return &listing_of(index, folder)->folders;
}

/* NULL if the folder has none of that name. */
static const FolderEntry *entry_named(PackIndex *index, const char *folder, const char *name)
{
    const Listing *listing = listing_of(index, folder);
    const size_t place = names_get(&listing->by_name, name);
    return place == NOT_FOUND ? NULL : &listing->entries.items[place];
}

/* Follows a path down from the pack, and gives the entry that it ends at, or NULL. `is_plain` is
 * cleared if the listings cannot tell, because the path has a link or a name such as "..". */
static const FolderEntry *follow(PackIndex *index, const char *pack, const char *relative,
                                 bool *is_plain)
{
    char *names = mem_strdup(relative);
    char *rest = NULL;
    const FolderEntry *entry = NULL;
    *is_plain = true;
    for (char *name = strtok_r(names, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
        entry = entry_named(index, entry ? entry->path : pack, name);
        if (name[0] == '.' || (entry && entry->kind == FOLDER_ENTRY_LINK))
            *is_plain = false;
        if (!entry || !*is_plain)
            break;
    }
    free(names);
    return entry;
}

const char *pack_index_find(PackIndex *index, const char *pack, const char *relative)
{
    bool is_plain = true;
    const FolderEntry *entry = follow(index, pack, relative, &is_plain);
    if (is_plain)
        return entry && entry->kind == FOLDER_ENTRY_FILE ? entry->path : NULL;
    char *path = path_join(pack, relative);
    const char *found = NULL;
    if (file_is_in_pack(path, pack))
        found = arena_strdup(pack_index_arena(index), path);
    free(path);
    return found;
}

/* The files below one part of a pack. */
typedef struct {
    bool is_listed;
    Strings files, json_files;
} PackPart;

static void release_part(void *table)
{
    PackPart *part = table;
    ARRAY_FREE(part->files);
    ARRAY_FREE(part->json_files);
}

static void add_files_below(PackIndex *index, const char *pack, const char *folder, PackPart *part)
{
    ARRAY_EACH (const FolderEntry, entry, listing_of(index, folder)->entries) {
        if (entry->kind == FOLDER_ENTRY_FOLDER) {
            add_files_below(index, pack, entry->path, part);
        } else if (folder_entry_is_file_of(entry, pack)) {
            ARRAY_PUSH(part->files, entry->path);
            if (path_is_json(entry->name))
                ARRAY_PUSH(part->json_files, entry->path);
        }
    }
}

static bool has_part(PackIndex *index, const char *pack, const char *name, const char *folder)
{
    if (!*name)
        return true;
    bool is_plain = true;
    const FolderEntry *entry = follow(index, pack, name, &is_plain);
    if (!is_plain)
        return path_lies_within(folder, pack);
    return entry && entry->kind != FOLDER_ENTRY_FILE;
}

/* Which links count depends on the pack, so the key keeps the pack and the part apart. */
static PackPart *part_of(PackIndex *index, const char *pack, const char *name)
{
    static const IndexTableKind kind = {sizeof(PackPart), NULL, release_part};
    Buffer key = {0};
    buffer_add(&key, pack);
    buffer_add(&key, "/./");
    buffer_add(&key, name);
    PackPart *part = pack_index_table(index, &kind, key.data);
    buffer_free(&key);
    if (!part->is_listed) {
        char *folder = *name ? path_join(pack, name) : mem_strdup(pack);
        if (has_part(index, pack, name, folder))
            add_files_below(index, pack, folder, part);
        free(folder);
        part->is_listed = true;
    }
    return part;
}

const Strings *pack_index_files(PackIndex *index, const char *pack, const char *part)
{
    return &part_of(index, pack, part)->files;
}

const Strings *pack_index_json_files(PackIndex *index, const char *pack, const char *part)
{
    return &part_of(index, pack, part)->json_files;
}

/* Resolving a path costs a call for each of its parts, so the folder above is built on. */
static void resolve_folder(PackIndex *index, const char *folder, void *table)
{
    char *absolute = NULL;
    if (path_is_plain_subfolder(folder)) {
        absolute = path_join(pack_index_folder_of(index, folder), path_name(folder));
    } else {
        char *any_file = path_join(folder, "file");
        absolute = path_absolute_folder(any_file);
        free(any_file);
    }
    *(const char **)table = arena_strdup(pack_index_arena(index), absolute);
    free(absolute);
}

static const char *absolute_folder(PackIndex *index, const char *folder)
{
    static const IndexTableKind kind = {sizeof(const char *), resolve_folder, NULL};
    return *(const char **)pack_index_table(index, &kind, folder);
}

const char *pack_index_folder_of(PackIndex *index, const char *path)
{
    char *folder = path_folder(path);
    const char *absolute = absolute_folder(index, folder);
    free(folder);
    return absolute;
}

void pack_index_list_named(PackIndex *index, const char *folder,
                           bool (*is_wanted)(const char *path), Strings *paths)
{
    const char *absolute = absolute_folder(index, folder);
    const Strings *files = pack_index_files(index, absolute, "");
    for (size_t i = 0; i < files->count; i++) {
        if (!is_wanted(files->items[i]))
            continue;
        const char *below = files->items[i] + strlen(absolute);
        ARRAY_PUSH(*paths, path_join(folder, below + strspn(below, "/")));
    }
}

void pack_index_list_json(PackIndex *index, const char *folder, Strings *paths)
{
    pack_index_list_named(index, folder, path_is_json, paths);
}
