/* Makes folders and lists them, on disk or within a zip archive, and keeps a search from leaving
 * its pack. */
#include "keybone/base/file.h"

#include "archive.h"
#include "keybone/base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_entry(FolderEntries *entries, Arena *arena, const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    FolderEntry entry = {.path = arena_strdup(arena, path)};
    entry.name = path_name(entry.path);
    ARRAY_PUSH(*entries, entry);
    free(path);
}

/* Most file systems give the type with the name, which saves a call for each file. */
static FolderEntryKind kind_of(unsigned char type, const char *path)
{
    struct stat status;
    if (type == DT_UNKNOWN && lstat(path, &status) == 0)
        type = (unsigned char)IFTODT(status.st_mode);
    switch (type) {
    case DT_REG:
        return FOLDER_ENTRY_FILE;
    case DT_DIR:
        return FOLDER_ENTRY_FOLDER;
    case DT_LNK:
        return FOLDER_ENTRY_LINK;
    default:
        return FOLDER_ENTRY_SPECIAL;
    }
}

static void read_from_disk(DIR *directory, const char *folder, Arena *arena, FolderEntries *entries)
{
    for (const struct dirent *found = readdir(directory); found; found = readdir(directory)) {
        if (found->d_name[0] == '.')
            continue;
        add_entry(entries, arena, folder, found->d_name);
        FolderEntry *entry = &entries->items[entries->count - 1];
        entry->kind = kind_of(found->d_type, entry->path);
    }
}

static void read_from_archive(const char *folder, Arena *arena, FolderEntries *entries)
{
    Strings names = {0};
    archive_list(folder, &names);
    for (size_t i = 0; i < names.count; i++)
        add_entry(entries, arena, folder, names.items[i]);
    ARRAY_EACH (FolderEntry, entry, *entries)
        entry->kind = file_is_folder(entry->path) ? FOLDER_ENTRY_FOLDER : FOLDER_ENTRY_FILE;
    strings_free(&names);
}

/* A folder called "build" may be a part of a pack. It is output only beside a Gradle script, where
 * Gradle and the IDEs copy a mod's resources into it. The game that Gradle starts keeps its own
 * copies in "run". */
static void mark_build_output(FolderEntries *entries)
{
    static const char *const scripts[] = {"build.gradle", "build.gradle.kts", NULL};
    static const char *const outputs[] = {"build", "out", "bin", "run", "runs", NULL};
    bool has_script = false;
    ARRAY_EACH (const FolderEntry, entry, *entries)
        if (text_is_one_of(entry->name, scripts))
            has_script = true;
    ARRAY_EACH (FolderEntry, entry, *entries)
        if (has_script && entry->kind == FOLDER_ENTRY_FOLDER &&
            text_is_one_of(entry->name, outputs))
            entry->kind = FOLDER_ENTRY_BUILD_OUTPUT;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

void folder_read(const char *folder, Arena *arena, FolderEntries *entries)
{
    DIR *directory = opendir(folder);
    if (directory) {
        read_from_disk(directory, folder, arena, entries);
        closedir(directory);
    } else {
        read_from_archive(folder, arena, entries);
    }
    array_sort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    mark_build_output(entries);
}

void folder_list(const char *folder, Strings *paths)
{
    Arena arena = {0};
    FolderEntries entries = {0};
    folder_read(folder, &arena, &entries);
    ARRAY_EACH (const FolderEntry, entry, entries)
        strings_add(paths, entry->path);
    ARRAY_FREE(entries);
    arena_free(&arena);
}

/* By the spelling alone. A name that starts with a dot does not count, since it may be "..". */
static bool is_directly_in(const char *path, const char *folder)
{
    const char *name = path_name(path);
    return text_starts_with(path, folder) && name == path + strlen(folder) + 1 && name[0] != '.';
}

static bool really_lies_within(const char *path, const char *folder)
{
    char *real = realpath(path, NULL);
    char *root = realpath(folder, NULL);
    bool within = false;
    if (real && root && text_starts_with(real, root)) {
        const char next = real[strlen(root)];
        within = next == '/' || next == '\0' || text_equal(root, "/");
    }
    free(real);
    free(root);
    return within;
}

bool path_lies_within(const char *path, const char *pack)
{
    /* An archive has no links, and its entries' names are taken as they are. */
    if (file_is_archived(pack))
        return file_is_archived(path) && !strstr(path + strlen(pack), "/../");
    if (text_equal(path, pack))
        return true;
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    /* Resolving a path costs a call for each of its parts, so the common case is settled first. */
    if (is_directly_in(path, pack) && !S_ISLNK(status.st_mode))
        return true;
    return really_lies_within(path, pack);
}

bool file_is_in_pack(const char *path, const char *pack)
{
    return file_is_regular(path) && path_lies_within(path, pack);
}

bool folder_entry_is_file_of(const FolderEntry *entry, const char *pack)
{
    if (entry->kind == FOLDER_ENTRY_LINK)
        return file_is_in_pack(entry->path, pack);
    return entry->kind == FOLDER_ENTRY_FILE;
}

bool path_is_json(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && text_equal_folded(extension, ".json");
}

static void find_json(const char *pack, const char *folder, Arena *arena, Strings *paths)
{
    FolderEntries entries = {0};
    folder_read(folder, arena, &entries);
    ARRAY_EACH (const FolderEntry, entry, entries) {
        if (entry->kind == FOLDER_ENTRY_FOLDER)
            find_json(pack, entry->path, arena, paths);
        else if (path_is_json(entry->name) && folder_entry_is_file_of(entry, pack))
            strings_add(paths, entry->path);
    }
    ARRAY_FREE(entries);
}

void folder_find_json(const char *pack, const char *part, Strings *paths)
{
    Arena arena = {0};
    char *folder = *part ? path_join(pack, part) : mem_strdup(pack);
    if (path_lies_within(folder, pack))
        find_json(pack, folder, &arena, paths);
    free(folder);
    arena_free(&arena);
}

void folders_make_for(const char *path, Strings *made)
{
    char *folder = mem_strdup(path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, ACCESSPERMS) == 0 && made)
            strings_add(made, folder);
        *slash = '/';
    }
    free(folder);
}

void folders_remove(const Strings *made)
{
    for (size_t i = made->count; i-- > 0;)
        rmdir(made->items[i]);
}
