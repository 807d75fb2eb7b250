/* Makes the fixes that the rules offer, and measures what they do to the motion. */
#ifndef KEYBONE_CHECK_FIX_H
#define KEYBONE_CHECK_FIX_H

#include "keybone/check/check.h"
#include "keybone/store/workspace.h"

typedef struct {
    Workspace *workspace; /* holds the document; the edits join its pending undo step */
    Document *document;
    CheckOptions options;
} Fixer;

/* What one rule has fixed in one clip. */
typedef struct {
    const Rule *rule;
    const char *clip; /* NULL if the rule is about the file */
    size_t count;
    /* How the motion changes, as a clause. It is NULL if the clip plays as before. */
    const char *motion;
} Fix;

/* A zeroed Fixes is empty. The arena owns the strings. */
typedef struct {
    Arena arena;
    ARRAY(Fix) list;
} Fixes;

/* Makes every safe fix in the file, and adds them to `made`. If `asked` names any rules, it makes
 * only their fixes, and then also those that are guesses. `asked` may be NULL. */
bool check_fix_all(Fixer fixer, const Strings *asked, Fixes *made, Error *error);
/* Fixes a finding and the repeats that it stands for, even if the fix is a guess. The finding must
 * have been found in the document's present text. */
bool check_fix_one(Fixer fixer, const Finding *finding, Fixes *made, Error *error);
/* Says how check_fix_one would change the motion of the finding's clip, or returns NULL if it would
 * not. Nothing is changed. */
const char *check_preview_fix(Arena *arena, Fixer fixer, const Finding *finding);

/* The number of findings that were fixed. */
size_t fixes_count(const Fixes *fixes);
/* Adds a sentence for each fix that changes the motion. */
void fixes_describe_motion(const Fixes *fixes, Strings *sentences);
void fixes_free(Fixes *fixes);

#endif
