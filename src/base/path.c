/* Takes paths apart and puts them together. Nothing here opens a file or knows of archives. */
#include "keybone/base/path.h"

#include "keybone/base/text.h"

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
    if (slash == path)
        return mem_strdup("/");
    return mem_strndup(path, (size_t)(slash - path));
}

char *path_join(const char *folder, const char *name)
{
    Buffer path = {0};
    buffer_add(&path, folder);
    if (!text_ends_with(folder, "/"))
        buffer_add_char(&path, '/');
    buffer_add(&path, name);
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
    if (!absolute) {
        const bool at_top = text_equal(folder, path);
        if (at_top)
            return folder;
        /* The folder does not exist, so the nearest one above it that does is resolved. */
        char *above = path_absolute_folder(folder);
        absolute = path_join(above, path_name(folder));
        free(above);
    }
    free(folder);
    return absolute;
}

bool path_is_plain_subfolder(const char *path)
{
    const char *name = path_name(path);
    struct stat status;
    return name[0] != '\0' && name[0] != '.' && lstat(path, &status) == 0 &&
           S_ISDIR(status.st_mode);
}

const char *path_of_temporaries(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

char *path_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    if (text_starts_with(path, "~/") && home && *home)
        return path_join(home, path + strlen("~/"));
    return mem_strdup(path);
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
