/* Finds what a runtime loads without complaint but reads in a way that the author cannot have
 * meant, such as ".25" where that is 0. The standard dialect rejects such text, so it has none. */
#ifndef KEYBONE_MOLANG_DOUBTS_H
#define KEYBONE_MOLANG_DOUBTS_H

#include "keybone/molang/molang.h"

typedef enum {
    DOUBT_NUMBER,           /* a spelling that is read as another number */
    DOUBT_NAME,             /* a word that has no value, or not the one that it has elsewhere */
    DOUBT_UNKNOWN_FUNCTION, /* one that counts as 0 */
    DOUBT_PRECEDENCE,       /* operators that group unlike the standard's */
    DOUBT_UNREAD,           /* text that has no effect */
    DOUBT_RESULT,           /* a function or a division that gives something unexpected */
    DOUBT_OTHER_SPELLING,   /* v.x is read where only variable.x is set, or the reverse */
    DOUBT_BARE_WORD         /* a variable with no namespace, which only a mod's code could set */
} DoubtKind;

typedef struct {
    size_t start, end;   /* in the source */
    const char *message; /* says what it plays as */
    /* What to write in place of the range, or NULL if the author's meaning is not clear. */
    const char *replacement;
} Doubt;

typedef ARRAY(Doubt) Doubts;

/* Adds the expression's doubts of one kind, whose ranges do not overlap if they have replacements.
 * `assigned` has the names that this and the expressions around it assign to; only the last two
 * kinds need it. The texts live in the arena, and the caller frees the array. */
void molang_find_doubts(Arena *arena, const Molang *expression, DoubtKind kind,
                        const NameIndex *assigned, Doubts *doubts);
/* Adds the names that the expression assigns to. They live as long as it does. */
void molang_index_assigned(const Molang *expression, NameIndex *names);

#endif
