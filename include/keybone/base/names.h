/* A hash table from names to indexes. It keeps pointers to the names, not copies. */
#ifndef KEYBONE_BASE_NAMES_H
#define KEYBONE_BASE_NAMES_H

#include "keybone/base/memory.h"

#include <stdint.h>

/* A zeroed NameIndex is empty and case-sensitive. */
typedef struct {
    bool folded; /* letter case is ignored; set this before adding names */
    struct NameEntry *entries;
    size_t count;
    size_t capacity;
} NameIndex;

/* 64-bit FNV-1a. `hash` is BYTES_HASH_START, or the hash of the bytes that come before these. */
#define BYTES_HASH_START 0xCBF29CE484222325U
uint64_t bytes_hash(uint64_t hash, const char *bytes, size_t length);

/* The hash ignores letter case, so that it serves both kinds of table. */
uint32_t name_hash(const char *name);
/* Sets a name's index, and returns the one that it had before, or NOT_FOUND. */
size_t names_put(NameIndex *names, const char *name, size_t index);
/* Returns a name's index, or NOT_FOUND. */
size_t names_get(const NameIndex *names, const char *name);
/* The same with a ready name_hash, for a name that is looked up in many tables. */
size_t names_get_hashed(const NameIndex *names, const char *name, uint32_t hash);
void names_free(NameIndex *names);

#endif
