/* Keeps one file's findings from one edit to the next, so that only what changed is checked again.
 */
#ifndef KEYBONE_CHECK_CACHE_H
#define KEYBONE_CHECK_CACHE_H

#include "keybone/check/check.h"

typedef struct CheckCache CheckCache;

/* The cache notices changes to the text by itself. It must be made anew for another document, and
 * when the target, the rig or the options change. */
NEVER_NULL CheckCache *check_cache_create(void);
void check_cache_free(CheckCache *cache);

/* Fills an empty list with just what check_document finds in the whole file. Its strings belong to
 * the cache, and last until the next call. Returns how many clips had to be checked. */
size_t check_cache_update(CheckCache *cache, Document *document, CheckOptions options,
                          Findings *findings);

#endif
