/* The table of tied values, which is searched by the address of a value's text. */
#include "merger.h"

#include <stdlib.h>

Tie *tie_create(Merger *merger, const char *reason)
{
    Tie *tie = arena_alloc(merger->arena, 1, sizeof *tie);
    tie->reason = reason;
    return tie;
}

void tie_add(Merger *merger, Tie *tie, const char *start)
{
    ARRAY_PUSH(merger->tied, (TiedValue){start, tie});
}

static int compare_addresses(const void *first, const void *second)
{
    const uintptr_t a = (uintptr_t)((const TiedValue *)first)->start;
    const uintptr_t b = (uintptr_t)((const TiedValue *)second)->start;
    return (a > b) - (a < b);
}

void ties_sort(Merger *merger)
{
    array_sort(merger->tied.items, merger->tied.count, sizeof(TiedValue), compare_addresses);
}

Tie *tie_of(const Merger *merger, const JsonNode *node)
{
    if (!node || merger->tied.count == 0)
        return NULL;
    const TiedValue wanted = {.start = node->start};
    const TiedValue *found =
        bsearch(&wanted, merger->tied.items, merger->tied.count, sizeof wanted, compare_addresses);
    return found ? found->tie : NULL;
}
