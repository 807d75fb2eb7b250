#include "keybone/base/file.h"

#include "archive.h"
#include "keybone/base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* An archive has no links, and its entries' names are taken as they are. */
static bool lies_within(const char *path, const char *pack)
{
    if (file_is_archived(pack))
        return file_is_archived(path) && !strstr(path + strlen(pack), "/../");
    struct stat status;
    const char *name = path_name(path);
    const bool directly_in =
        (size_t)(name - path) == strlen(pack) + 1 && text_starts_with(path, pack) && name[0] != '.';
    if (text_equal(path, pack) || lstat(path, &status) != 0 ||
        (directly_in && !S_ISLNK(status.st_mode)))
        return text_equal(path, pack) || access(path, F_OK) == 0;
    char *real = realpath(path, NULL);
    char *root = realpath(pack, NULL);
    const bool within = real && root && text_starts_with(real, root) &&
                        (strchr("/", real[strlen(root)]) || text_equal(root, "/"));
    free(real);
    free(root);
    return within;
}

bool file_is_in_pack(const char *path, const char *pack)
{
    return file_is_regular(path) && lies_within(path, pack);
}

static void find_json(const char *pack, const char *folder, Strings *paths)
{
    Strings entries = {0};
    folder_list(folder, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        const char *extension = strrchr(path, '.');
        struct stat status;
        const bool on_disk = lstat(path, &status) == 0;
        if (on_disk ? S_ISDIR(status.st_mode) : file_is_folder(path))
            find_json(pack, path, paths);
        else if (extension && text_equal_folded(extension, ".json") &&
                 ((on_disk && S_ISREG(status.st_mode)) || file_is_in_pack(path, pack)))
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

const char *path_of_temporaries(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

char *path_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    return path[0] == '~' && path[1] == '/' && home && *home ? path_join(home, path + 2)
                                                             : mem_strdup(path);
}

char *path_of_user(const char *variable, const char *in_home)
{
    const char *folder = getenv(variable);
    const char *home = getenv("HOME");
    Buffer path = {0};
    if (folder && folder[0] == '/')
        buffer_printf(&path, "%s/keybone", folder);
    else if (home && *home)
        buffer_printf(&path, "%s/%s/keybone", home, in_home);
    return path.data;
}
