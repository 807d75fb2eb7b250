/* Tails that are the same each take one more folder, until none is the same or can grow. */
#include "keybone/base/path_tails.h"

#include "keybone/base/memory.h"
#include "keybone/base/names.h"
#include "keybone/base/path.h"

#include <stdlib.h>

/* `tail` starts after one of the path's slashes. */
static const char *with_folder(const char *path, const char *tail)
{
    tail--;
    while (tail > path && tail[-1] != '/')
        tail--;
    return tail;
}

/* Returns whether any tail has grown. */
static bool lengthen_repeated(const char *const *paths, const char **tails, size_t count)
{
    bool *is_repeated = mem_alloc(count, sizeof *is_repeated);
    NameIndex seen = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t earlier = names_put(&seen, tails[i], i);
        if (earlier != NOT_FOUND)
            is_repeated[earlier] = is_repeated[i] = true;
    }
    bool has_grown = false;
    for (size_t i = 0; i < count; i++) {
        if (is_repeated[i] && tails[i] > paths[i]) {
            tails[i] = with_folder(paths[i], tails[i]);
            has_grown = true;
        }
    }
    names_free(&seen);
    free(is_repeated);
    return has_grown;
}

const char **path_tails(const char *const *paths, size_t count)
{
    const char **tails = mem_alloc(count, sizeof *tails);
    for (size_t i = 0; i < count; i++)
        tails[i] = path_name(paths[i]);
    while (lengthen_repeated(paths, tails, count))
        continue;
    return tails;
}
