/* A hash table from a name to a list of items, for the tables that are built once for a pack. */
#ifndef KEYBONE_PACK_NAME_LISTS_H
#define KEYBONE_PACK_NAME_LISTS_H

#include "keybone/base/names.h"

typedef ARRAY(const void *) NameList;

/* A zeroed one is empty. It keeps pointers to the names and the items, not copies. */
typedef struct {
    NameIndex names;
    ARRAY(NameList) lists;
} NameLists;

/* Does nothing if the item is already the last of that name. */
void name_lists_add(NameLists *table, const char *name, const void *item);
/* The items in the order in which they were added. The list is empty for an unknown name. */
NameList name_lists_get(const NameLists *table, const char *name);
void name_lists_free(NameLists *table);

#endif
