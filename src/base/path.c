#include "keybone/file.h"

#include "archive.h"
#include "keybone/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return mem_strdup(".");
    return mem_strndup(path, slash == path ? 1 : (size_t)(slash - path));
}

char *path_join(const char *folder, const char *name)
{
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
    return buffer_take(&path);
}

char *path_stem(const char *path)
{
    const char *name = path_name(path);
    return mem_strndup(name, strcspn(name, "."));
}

char *path_absolute_folder(const char *path)
{
    char *folder = path_folder(path);
    char *absolute = realpath(folder, NULL);
    if (!absolute && !text_equal(folder, path)) {
        char *above = path_absolute_folder(folder);
        absolute = path_join(above, path_name(folder));
        free(above);
    }
    if (!absolute)
        return folder;
    free(folder);
    return absolute;
}

void folder_list(const char *folder, Strings *paths)
{
    DIR *directory = opendir(folder);
    Strings names = {0};
    for (const struct dirent *entry = NULL; directory && (entry = readdir(directory));)
        if (entry->d_name[0] != '.')
            strings_add(&names, entry->d_name);
    if (directory)
        closedir(directory);
    else
        archive_list(folder, &names);
    strings_sort(&names);
    for (size_t i = 0; i < names.count; i++)
        ARRAY_PUSH(*paths, path_join(folder, names.items[i]));
    strings_free(&names);
}

void folder_find_json(const char *folder, Strings *paths)
{
    Strings entries = {0};
    folder_list(folder, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        const char *extension = strrchr(path, '.');
        struct stat status;
        if (lstat(path, &status) == 0 ? S_ISDIR(status.st_mode) : file_is_folder(path))
            folder_find_json(path, paths);
        else if (extension && text_equal_folded(extension, ".json") && file_is_regular(path))
            strings_add(paths, path);
    }
    strings_free(&entries);
}

bool path_stays_inside(const char *path)
{
    return path[0] != '/' && !text_equal(path, "..") && !text_starts_with(path, "../") &&
           !strstr(path, "/../") && !text_ends_with(path, "/..");
}
