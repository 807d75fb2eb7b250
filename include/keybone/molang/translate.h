/* Translates Molang from one dialect to another. The author's text stays wherever it already means
 * the same. */
#ifndef KEYBONE_MOLANG_TRANSLATE_H
#define KEYBONE_MOLANG_TRANSLATE_H

#include "keybone/molang/molang.h"

typedef struct {
    MolangDialect to;
    /* What stands for `this` if the new dialect has none, or NULL if that is not known. */
    const double *this_value;
} MolangRequest;

/* Exactly one of the two is set. */
typedef struct {
    const Molang *expression; /* compiled in the new dialect */
    const char *obstacle; /* a clause such as "NAME has no strings", with the new dialect's title */
} MolangTranslation;

/* The expression must have no fault. The result lives in the arena. */
MolangTranslation molang_translate(Arena *arena, const Molang *expression, MolangRequest request);

/* The full name by which a translation reads one of its source's inputs. For example, the bare word
 * "tempo" becomes "variable.tempo" in a dialect that has no bare words. */
const char *molang_translate_input(Arena *arena, const char *input, MolangDialect from,
                                   MolangDialect to);

/* Adds the full names of the variables that it sets, temporary ones aside. */
void molang_list_assigned(const Molang *expression, Strings *names);

#endif
