/* What the searches for each kind of doubt share. */
#ifndef KEYBONE_MOLANG_DOUBTER_H
#define KEYBONE_MOLANG_DOUBTER_H

#include "tree.h"

#include "keybone/molang/doubts.h"

typedef struct {
    Arena *arena;
    const Molang *expression;
    const char *source;
    const char *title; /* of the runtime */
    const NameIndex *assigned;
    Doubts *doubts;
} Doubter;

/* The result, which has no replacement yet, is valid until the next doubt is added. */
PRINTF_LIKE(4, 5)
Doubt *doubt_add(Doubter *doubter, size_t start, size_t end, const char *format, ...);
/* A range of the source for a message. The middle of a long one is left out. */
const char *doubt_quote(const Doubter *doubter, size_t start, size_t end);

static inline bool doubter_has_grammar(const Doubter *doubter, MolangGrammar grammar)
{
    return doubter->expression->dialect.grammar == grammar;
}

/* Each looks at one node, and not at its children. */
void doubt_number(Doubter *doubter, const MolangNode *node);
void doubt_name(Doubter *doubter, const MolangNode *node);
void doubt_unknown_function(Doubter *doubter, const MolangNode *node);
void doubt_spaced_return(Doubter *doubter, const MolangNode *node);
void doubt_other_spelling(Doubter *doubter, const MolangNode *node);
void doubt_bare_word(Doubter *doubter, const MolangNode *node);

/* The length of the number at `start` if that has an exponent, as "1e-2" has, and else 0. */
size_t doubt_exponent_length(const Doubter *doubter, size_t start);

#endif
