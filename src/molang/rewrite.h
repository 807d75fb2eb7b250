/* What mirror.c and arithmetic.c share. Their changes are splices into an expression's source, so
 * the rest of its spelling survives. Text that the runtime ignores at the end stays at the end.
 * What is added means the same in every dialect: it has brackets round anything looser than a sum,
 * plain decimals, and no sign directly before a word or another sign. */
#ifndef KEYBONE_MOLANG_REWRITE_H
#define KEYBONE_MOLANG_REWRITE_H

#include "tree.h"

#include "keybone/base/splice.h"

typedef struct {
    const Molang *expression;
    MolangMirror mirror;
    double amount;
    Splices splices;
} Rewrite;

/* Changes one expression whose value is the result, such as the operand of a return. */
typedef void ResultChange(Rewrite *rewrite, const MolangNode *result);

/* An empty source is parsed as a 0 that has no text. */
static inline bool node_is_empty(const MolangNode *node)
{
    return node->start == node->end;
}

/* Puts texts before and after a node. */
void rewrite_wrap(Rewrite *rewrite, const MolangNode *node, const char *before, const char *after);
/* Puts a text that ends in "(" before a result, and ")" after it. */
void rewrite_wrap_result(Rewrite *rewrite, const MolangNode *result, const char *before);
/* Where a result's text starts. A lenient grammar steps over the first character of "+5" and ".5",
 * so that is not part of the node. */
size_t rewrite_result_start(const Rewrite *rewrite, const MolangNode *result);
/* Whether the node would mean something else with nothing around it. In some dialects ".5" is 0
 * inside an expression but a half on its own, and "return" counts only with no space before it. */
bool rewrite_changes_when_alone(const Rewrite *rewrite, const MolangNode *node);
/* Respells a lone number such as "1.5f", which would not be read in full with more around it. */
const Molang *molang_with_plain_number(Arena *arena, const Molang *expression);
/* Adds the rewritten source to `out`, and frees the splices. */
void rewrite_finish(Rewrite *rewrite, Buffer *out);
/* Calls `change` for each expression whose value can be the result. */
void rewrite_results(Rewrite *rewrite, ResultChange *change);
/* The last statement of a block, if it is one that has a value. Gives NULL otherwise. */
const MolangNode *node_last_value(const MolangNode *root);
/* Whether it is a list of statements that gives 0 if it runs to its end. */
bool molang_may_end_in_zero(const Molang *expression);

#endif
