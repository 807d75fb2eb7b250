/* An open-addressed hash table with linear probing. Its capacity is a power of two and it is kept
 * at most half full, so a search always ends at a free entry. Names are never removed. */
#include "keybone/base/names.h"

#include "keybone/base/text.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 32 };

struct NameEntry {
    const char *name; /* NULL in a free entry */
    size_t index;
    uint32_t hash;
};

uint64_t bytes_hash(uint64_t hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    return hash;
}

uint32_t name_hash(const char *name)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *name; name++)
        hash = (hash ^ (unsigned char)to_lower(*name)) * 16777619U;
    return hash;
}

static bool same_name(const NameIndex *names, const char *a, const char *b)
{
    if (names->folded)
        return text_equal_folded(a, b);
    return text_equal(a, b);
}

/* Returns the entry that holds the name, or else the free one where it belongs. */
static struct NameEntry *entry_for(const NameIndex *names, const char *name, uint32_t hash)
{
    const size_t mask = names->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        struct NameEntry *entry = &names->entries[i];
        if (!entry->name || (entry->hash == hash && same_name(names, entry->name, name)))
            return entry;
    }
}

static void grow(NameIndex *names)
{
    struct NameEntry *old = names->entries;
    const size_t old_capacity = names->capacity;
    names->capacity = old_capacity ? old_capacity * 2 : FIRST_CAPACITY;
    names->entries = mem_alloc(names->capacity, sizeof *old);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].name)
            *entry_for(names, old[i].name, old[i].hash) = old[i];
    free(old);
}

size_t names_put(NameIndex *names, const char *name, size_t index)
{
    if (names->count * 2 >= names->capacity)
        grow(names);
    const uint32_t hash = name_hash(name);
    struct NameEntry *entry = entry_for(names, name, hash);
    size_t previous = NOT_FOUND;
    if (entry->name)
        previous = entry->index;
    else
        names->count++;
    *entry = (struct NameEntry){name, index, hash};
    return previous;
}

size_t names_get_hashed(const NameIndex *names, const char *name, uint32_t hash)
{
    if (names->count == 0)
        return NOT_FOUND;
    const struct NameEntry *entry = entry_for(names, name, hash);
    return entry->name ? entry->index : NOT_FOUND;
}

size_t names_get(const NameIndex *names, const char *name)
{
    return names_get_hashed(names, name, name_hash(name));
}

void names_free(NameIndex *names)
{
    free(names->entries);
    *names = (NameIndex){.folded = names->folded};
}
