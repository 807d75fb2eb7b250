/* A hash table from names to indexes. It keeps pointers to the names, not copies. */
#ifndef KEYBONE_BASE_NAMES_H
#define KEYBONE_BASE_NAMES_H

#include "keybone/base/memory.h"

#include <stdint.h>

/* Zeroed, it is empty and tells letter case apart. */
typedef struct {
    bool folded;
    struct NameEntry *entries;
    size_t count;
    size_t capacity;
} NameIndex;

/* Ignores letter case. */
uint32_t name_hash(const char *name);
/* Both give the index that the name had, or NOT_FOUND. */
size_t names_put(NameIndex *names, const char *name, size_t index);
size_t names_get(const NameIndex *names, const char *name);
/* For a name that is looked for in many tables. */
size_t names_get_hashed(const NameIndex *names, const char *name, uint32_t hash);
void names_free(NameIndex *names);

#endif
