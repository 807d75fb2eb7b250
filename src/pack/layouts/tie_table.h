/* The ties of a whole pack, for the layouts that name files by their paths. */
#ifndef KEYBONE_PACK_LAYOUTS_TIE_TABLE_H
#define KEYBONE_PACK_LAYOUTS_TIE_TABLE_H

#include "../name_lists.h"
#include "ties.h"

/* Files the tie under its rig and under the animation file, which may be NULL. A tie with no rig
 * is dropped. */
void tie_table_add(PackIndex *index, NameLists *table, const char *animation_file, Tie tie);
/* Adds the ties that are filed under an absolute path. */
void tie_table_list(const NameLists *table, const char *path, Ties *ties);
/* The `release` of such a table's kind. */
void tie_table_release(void *table);

#endif
