/* Sorts lists of times. */
#include "time_list.h"

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

void numbers_sort(double *numbers, size_t count)
{
    array_sort(numbers, count, sizeof *numbers, compare_numbers);
}

void time_list_tidy(TimeList *times, double reach)
{
    numbers_sort(times->items, times->count);
    size_t kept = 0;
    for (size_t i = 0; i < times->count; i++)
        if (kept == 0 || times->items[i] - times->items[kept - 1] > reach)
            times->items[kept++] = times->items[i];
    times->count = kept;
}
