#include "keybone/names.h"

#include "keybone/text.h"

#include <stdlib.h>

struct NameEntry {
    const char *name;
    size_t index;
};

uint32_t name_hash(const char *name)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *name; name++)
        hash = (hash ^ (unsigned char)to_lower(*name)) * 16777619U;
    return hash;
}

static struct NameEntry *entry_for(const NameIndex *names, const char *name)
{
    const size_t mask = names->capacity - 1;
    for (size_t i = name_hash(name) & mask;; i = (i + 1) & mask) {
        struct NameEntry *entry = &names->entries[i];
        if (!entry->name || (names->folded ? text_equal_folded : text_equal)(entry->name, name))
            return entry;
    }
}

static void grow(NameIndex *names)
{
    struct NameEntry *old = names->entries;
    const size_t old_capacity = names->capacity;
    names->capacity = old_capacity ? old_capacity * 2 : 32;
    names->entries = mem_alloc(names->capacity, sizeof *old);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].name)
            *entry_for(names, old[i].name) = old[i];
    free(old);
}

size_t names_put(NameIndex *names, const char *name, size_t index)
{
    if (names->count * 2 >= names->capacity)
        grow(names);
    struct NameEntry *entry = entry_for(names, name);
    const size_t previous = entry->name ? entry->index : NOT_FOUND;
    if (!entry->name)
        names->count++;
    *entry = (struct NameEntry){name, index};
    return previous;
}

size_t names_get(const NameIndex *names, const char *name)
{
    if (names->count == 0)
        return NOT_FOUND;
    const struct NameEntry *entry = entry_for(names, name);
    return entry->name ? entry->index : NOT_FOUND;
}

void names_free(NameIndex *names)
{
    free(names->entries);
    *names = (NameIndex){.folded = names->folded};
}
