/* Makes the safe fixes that the rules offer. */
#ifndef KEYBONE_CHECK_FIX_H
#define KEYBONE_CHECK_FIX_H

#include "keybone/check/check.h"
#include "keybone/store/workspace.h"

typedef struct {
    Workspace *workspace; /* holds the document; the edits join its pending undo step */
    Document *document;
    CheckOptions options;
} Fixer;

/* Makes every safe fix in the file, or only those of one rule if `only` is not NULL. Sets `fixed`
 * to the number of findings that it fixed. */
bool check_fix_all(Fixer fixer, const Rule *only, size_t *fixed, Error *error);
/* The finding must have been found in the document's present text. */
bool check_fix_one(Fixer fixer, const Finding *finding, Error *error);

#endif
