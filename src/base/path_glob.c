/* Matches paths name by name. fnmatch matches each name, since it has no `**` of its own. */
#include "keybone/base/path_glob.h"

#include "keybone/base/text.h"

#include <limits.h>
#include <string.h>

static size_t name_length(const char *path)
{
    return strcspn(path, "/");
}

/* The rest of the path after its first name; "" after the last. */
static const char *after_name(const char *path)
{
    const char *end = path + name_length(path);
    return *end ? end + 1 : end;
}

/* Compares the first name of each. */
static bool name_matches(const char *path, const char *pattern)
{
    /* Most patterns are settled by the plain letters that they start with. */
    while (*pattern && !strchr("/*?[", *pattern))
        if (to_lower(*pattern++) != to_lower(*path++))
            return false;
    const size_t length = name_length(path);
    const size_t pattern_length = name_length(pattern);
    if (pattern_length == 0)
        return length == 0;
    if (length > NAME_MAX || pattern_length > NAME_MAX)
        return false;
    char name[NAME_MAX + 1] = {0};
    char glob[NAME_MAX + 1] = {0};
    memcpy(name, path, length);
    memcpy(glob, pattern, pattern_length);
    return text_matches_glob(name, glob);
}

bool path_matches(const char *path, const char *pattern)
{
    /* Where to try again, one folder deeper, if what follows the latest `**` does not match. */
    const char *retry_path = NULL;
    const char *retry_pattern = NULL;
    while (*pattern) {
        if (text_starts_with(pattern, "**")) {
            /* In "**.json" the stars also begin the name, so one of them stays in the pattern. */
            if (name_length(pattern) == strlen("**"))
                pattern = after_name(pattern);
            else
                pattern++;
            retry_path = path;
            retry_pattern = pattern;
        } else if (*path && name_matches(path, pattern)) {
            path = after_name(path);
            pattern = after_name(pattern);
        } else if (retry_pattern && *retry_path) {
            retry_path = after_name(retry_path);
            path = retry_path;
            pattern = retry_pattern;
        } else {
            return false;
        }
    }
    return true;
}

void path_add_as_pattern(Buffer *out, const char *path)
{
    for (; *path; path++) {
        if (strchr("*?[", *path))
            buffer_printf(out, "[%c]", *path);
        else
            buffer_add_char(out, *path);
    }
}

/* Takes the last name off a tidy path, unless it has none or that is "..". */
static bool drop_last_name(Buffer *path)
{
    const char *text = buffer_text(path);
    const char *slash = strrchr(text, '/');
    const char *name = slash ? slash + 1 : text;
    if (!*name || text_equal(name, ".."))
        return false;
    buffer_truncate(path, slash ? (size_t)(slash - text) : 0);
    return true;
}

char *path_tidy(const char *path)
{
    const bool is_absolute = path[0] == '/';
    Buffer tidy = {0};
    for (; *path; path = after_name(path)) {
        const size_t length = name_length(path);
        const bool stays = length == 0 || (length == 1 && path[0] == '.');
        const bool goes_up = length == strlen("..") && text_starts_with(path, "..");
        if (stays || (goes_up && drop_last_name(&tidy)))
            continue;
        if (is_absolute || tidy.length > 0)
            buffer_add_char(&tidy, '/');
        buffer_append(&tidy, path, length);
    }
    if (is_absolute && tidy.length == 0)
        buffer_add_char(&tidy, '/');
    return buffer_take(&tidy);
}

const char *path_below(const char *path, const char *folder)
{
    const size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
    if (!text_starts_with(path, folder) || path[length] != '/')
        return NULL;
    return path + length + 1;
}

char *path_relative(const char *path, const char *folder)
{
    Buffer way = {0};
    Buffer above = {0};
    buffer_add(&above, folder);
    while (!path_below(path, buffer_text(&above)) && drop_last_name(&above))
        buffer_add(&way, "../");
    buffer_add(&way, path_below(path, buffer_text(&above)));
    buffer_free(&above);
    return buffer_take(&way);
}
