/* The hash table gives a name's place in an array of lists. */
#include "name_lists.h"

void name_lists_add(NameLists *table, const char *name, const void *item)
{
    size_t place = names_get(&table->names, name);
    if (place == NOT_FOUND) {
        place = table->lists.count;
        names_put(&table->names, name, place);
        ARRAY_PUSH(table->lists, (NameList){0});
    }
    NameList *list = &table->lists.items[place];
    if (list->count == 0 || list->items[list->count - 1] != item)
        ARRAY_PUSH(*list, item);
}

NameList name_lists_get(const NameLists *table, const char *name)
{
    const size_t place = names_get(&table->names, name);
    return place == NOT_FOUND ? (NameList){0} : table->lists.items[place];
}

void name_lists_free(NameLists *table)
{
    ARRAY_EACH (NameList, list, table->lists)
        ARRAY_FREE(*list);
    ARRAY_FREE(table->lists);
    names_free(&table->names);
}
