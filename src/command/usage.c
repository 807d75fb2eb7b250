/* A usage text has one word for each argument. The arguments may end before any '[', so "X [Y Z]"
 * allows one or three. */
#include "usage.h"

#include <string.h>

static const char *next_word(const char *usage)
{
    usage += strcspn(usage, " ");
    return usage + strspn(usage, " ");
}

bool usage_allows(const char *usage, size_t count)
{
    size_t words = 0;
    for (; *usage; usage = next_word(usage)) {
        if (*usage == '[' && words == count)
            return true;
        words++;
    }
    return words == count;
}

const char *usage_word(Arena *arena, const char *usage, size_t index)
{
    for (size_t i = 0; i < index; i++)
        usage = next_word(usage);
    usage += strspn(usage, "[");
    return arena_strndup(arena, usage, strcspn(usage, " ]"));
}

void usage_split_choices(const char *word, Strings *choices)
{
    while (*word) {
        const size_t length = strcspn(word, "|");
        ARRAY_PUSH(*choices, mem_strndup(word, length));
        word += length;
        word += strspn(word, "|");
    }
}
