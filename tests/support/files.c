#include "support/files.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

void put_file(const char *path, const char *text)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_strndup(test_arena(), path, (size_t)(slash - path)), 0700);
    FILE *file = fopen(path, "wb");
    require(file, "cannot create %s", path);
    fputs(text, file);
    require(fclose(file) == 0, "cannot write %s", path);
}

const char *get_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    Buffer text = {0};
    for (int byte = getc(file); byte != EOF; byte = getc(file))
        buffer_add_char(&text, (char)byte);
    fclose(file);
    return kept(&text);
}

size_t count_entries(const char *folder)
{
    DIR *entries = opendir(folder);
    require(entries, "cannot list %s", folder);
    size_t count = 0;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
        count += !text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..");
    closedir(entries);
    return count;
}

const char *path_from_environment(const char *name)
{
    const char *path = getenv(name);
    require(path && *path == '/', "set %s to an absolute path, as `make check` does", name);
    return path;
}
