/* Names files as briefly as possible, but so that no two look the same. */
#ifndef KEYBONE_BASE_PATH_TAILS_H
#define KEYBONE_BASE_PATH_TAILS_H

#include <stddef.h>

/* Gives for each path its file's name, with as many folders before it as tell it from the others.
 * So p/cow/main.json, p/pig/main.json and p/pig/ears.json give cow/main.json, pig/main.json and
 * ears.json. The tails point into the paths, and the caller frees the array. */
const char **path_tails(const char *const *paths, size_t count);

#endif
