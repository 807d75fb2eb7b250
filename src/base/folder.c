/* Lists folders, on disk or within a zip archive, and keeps a search from leaving its pack. */
#include "keybone/base/file.h"

#include "archive.h"
#include "keybone/base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void list_names(const char *folder, Strings *names)
{
    DIR *directory = opendir(folder);
    if (!directory) {
        archive_list(folder, names);
        return;
    }
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory))
        if (entry->d_name[0] != '.')
            strings_add(names, entry->d_name);
    closedir(directory);
}

void folder_list(const char *folder, Strings *paths)
{
    Strings names = {0};
    list_names(folder, &names);
    strings_sort(&names);
    for (size_t i = 0; i < names.count; i++)
        ARRAY_PUSH(*paths, path_join(folder, names.items[i]));
    strings_free(&names);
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

static bool lies_within(const char *path, const char *pack)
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
    return file_is_regular(path) && lies_within(path, pack);
}

static bool is_named_json(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && text_equal_folded(extension, ".json");
}

static void find_json(const char *pack, const char *folder, Strings *paths)
{
    Strings entries = {0};
    folder_list(folder, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        struct stat status;
        const bool on_disk = lstat(path, &status) == 0;
        const bool is_folder = on_disk ? S_ISDIR(status.st_mode) : file_is_folder(path);
        const bool is_plain_file = on_disk && S_ISREG(status.st_mode);
        if (is_folder)
            find_json(pack, path, paths);
        else if (is_named_json(path) && (is_plain_file || file_is_in_pack(path, pack)))
            strings_add(paths, path);
    }
    strings_free(&entries);
}

void folder_find_json(const char *pack, const char *part, Strings *paths)
{
    char *folder = *part ? path_join(pack, part) : mem_strdup(pack);
    if (lies_within(folder, pack))
        find_json(pack, folder, paths);
    free(folder);
}
