/* Lists of times, and the sorting of plain numbers. */
#ifndef KEYBONE_EDIT_TIME_LIST_H
#define KEYBONE_EDIT_TIME_LIST_H

#include "keybone/base/memory.h"

typedef ARRAY(double) TimeList;

void numbers_sort(double *numbers, size_t count);
/* Sorts the times, and drops each that is within `reach` of the one that is kept before it. */
void time_list_tidy(TimeList *times, double reach);

#endif
