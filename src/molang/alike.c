/* Recognises the same calculation in two dialects, so that it need not be compared by sampling. It
 * keeps to what all dialects calculate alike. They differ in what becomes of an infinity, so
 * nothing is allowed that could give one. */
#include "tree.h"

static const MolangNode *without_brackets(const MolangNode *node)
{
    while (node->kind == NODE_GROUP)
        node = node->first;
    return node;
}

static bool stays_finite(const MathFunction *function)
{
    static const char *const meanings[] = {"sin", "cos", "abs", "min", "max", "clamp", NULL};
    return text_is_one_of(function->name, meanings);
}

/* For two nodes of one kind. Their children are not compared. */
static bool operations_alike(const MolangNode *a, const MolangNode *b)
{
    switch (a->kind) {
    case NODE_NUMBER:
        return a->number == b->number;
    case NODE_NAME:
        return a->name_kind >= NAME_ANIM_TIME && a->name_kind == b->name_kind;
    case NODE_MATH:
        return a->function == b->function && stays_finite(a->function);
    case NODE_DIVIDE:
        return a->first->next->kind == NODE_NUMBER && a->first->next->number >= 1;
    case NODE_NEGATE:
    case NODE_MULTIPLY:
    case NODE_ADD:
    case NODE_SUBTRACT:
        return true;
    default:
        return false;
    }
}

static bool trees_alike(const MolangNode *a, const MolangNode *b)
{
    a = without_brackets(a);
    b = without_brackets(b);
    if (a->kind != b->kind || !operations_alike(a, b))
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!trees_alike(a, b))
            return false;
    return !a && !b;
}

bool molang_surely_alike(const Molang *a, const Molang *b)
{
    return a->root && b->root && trees_alike(a->root, b->root);
}
