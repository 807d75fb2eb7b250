/* Rewrites an expression by splices, so its spelling survives.
 *
 * A mirror must undo itself. So a negation that is already there an odd number of times is taken
 * off, and otherwise one more is put on. */
#include "tree.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Molang *expression;
    MolangMirror mirror;
    double amount;
    Splices splices;
} Rewrite;

typedef void ResultChange(Rewrite *rewrite, const MolangNode *result);

static void wrap(Rewrite *rewrite, const MolangNode *node, const char *before, const char *after)
{
    splices_add_text(&rewrite->splices, node->start, node->start, before);
    splices_add_text(&rewrite->splices, node->end, node->end, after);
}

/* Removes two characters at the start and one at the end. */
static void unwrap(Rewrite *rewrite, const MolangNode *node)
{
    splices_add_text(&rewrite->splices, node->start, node->start + 2, "");
    splices_add_text(&rewrite->splices, node->end - 1, node->end, "");
}

/* For "-(x)" or "(-x)", spelled without spaces, gives x. */
static const MolangNode *inside(const MolangNode *node, NodeKind outer, NodeKind inner)
{
    if (node->kind != outer || node->first->kind != inner)
        return NULL;
    const MolangNode *core = node->first->first;
    return core->start == node->start + 2 && core->end + 1 == node->end ? core : NULL;
}

/* Steps into such wrappings, and tells whether there is an odd number of them. */
static bool peel(const MolangNode **node, NodeKind outer, NodeKind inner)
{
    bool odd = false;
    for (const MolangNode *core = inside(*node, outer, inner); core;
         core = inside(core, outer, inner)) {
        *node = core;
        odd = !odd;
    }
    return odd;
}

static void finish(Rewrite *rewrite, Buffer *out)
{
    Buffer text = {0};
    buffer_add(&text, rewrite->expression->source);
    splices_apply(&rewrite->splices, &text, NULL);
    buffer_add(out, buffer_text(&text));
    buffer_free(&text);
    splices_free(&rewrite->splices);
}

static bool changes_sign(const Rewrite *rewrite, const MolangNode *node)
{
    if (node->kind == NODE_THIS)
        return rewrite->mirror.negate_result;
    if (node->kind == NODE_ARROW)
        return changes_sign(rewrite, node->first->next);
    if (node->kind != NODE_NAME || !rewrite->mirror.inputs ||
        !strings_contain(rewrite->mirror.inputs, node->text))
        return false;
    /* A variable that the expression sets before reading is no input. */
    for (size_t i = 0; i < rewrite->expression->input_count; i++)
        if (text_equal(rewrite->expression->inputs[i], node->text))
            return true;
    return false;
}

static void negate_inputs(Rewrite *rewrite, const MolangNode *node)
{
    const MolangNode *core = node;
    const bool odd = peel(&core, NODE_GROUP, NODE_NEGATE);
    const MolangNode *fallback = core->kind == NODE_GROUP ? core->first : core;
    /* The left side of ?? must stay a bare name, so the whole of it is negated. */
    if (changes_sign(rewrite, core) ||
        (fallback->kind == NODE_FALLBACK && changes_sign(rewrite, fallback->first))) {
        if (odd)
            unwrap(rewrite, node);
        else if (core->kind == NODE_FALLBACK)
            wrap(rewrite, node, "(-(", "))");
        else
            wrap(rewrite, node, "(-", ")");
        return;
    }
    for (const MolangNode *child = node->kind == NODE_ASSIGN ? node->first->next : node->first;
         child; child = child->next)
        negate_inputs(rewrite, child);
}

static void change_returns(Rewrite *rewrite, const MolangNode *node, ResultChange *change)
{
    if (node->kind == NODE_RETURN) {
        change(rewrite, node->first);
        return;
    }
    for (const MolangNode *child = node->first; child; child = child->next)
        change_returns(rewrite, child, change);
}

static const MolangNode *last_child(const MolangNode *node)
{
    const MolangNode *child = node->first;
    while (child && child->next)
        child = child->next;
    return child;
}

static const MolangNode *last_value(const MolangNode *root)
{
    const MolangNode *last = root && root->kind == NODE_BLOCK ? last_child(root) : NULL;
    return last && last->kind != NODE_ASSIGN && last->kind != NODE_LOOP &&
                   last->kind != NODE_FOR_EACH && last->kind != NODE_BLOCK
               ? last
               : NULL;
}

static void negate_result(Rewrite *rewrite, const MolangNode *result)
{
    const MolangNode *core = result;
    if (peel(&core, NODE_NEGATE, NODE_GROUP))
        unwrap(rewrite, result);
    else if (core->start < core->end)
        wrap(rewrite, result, "-(", ")");
}

static void negate_results(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *root = expression->root;
    const MolangNode *last = last_value(root);
    if (root && expression->uses & MOLANG_USES_RETURN)
        change_returns(&rewrite, root, negate_result);
    else if (root && root->kind != NODE_BLOCK)
        negate_result(&rewrite, root);
    /* Without a return Bedrock gives 0, but some mods give the last statement's value. */
    else if (last)
        negate_result(&rewrite, last);
    finish(&rewrite, out);
}

void molang_mirror(const Molang *expression, MolangMirror mirror, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .mirror = mirror};
    negate_inputs(&rewrite, expression->root);
    if (!mirror.negate_result) {
        finish(&rewrite, out);
        return;
    }
    Buffer halfway = {0};
    Arena arena = {0};
    finish(&rewrite, &halfway);
    negate_results(molang_compile(&arena, buffer_text(&halfway), expression->dialect), out);
    arena_free(&arena);
    buffer_free(&halfway);
}

/* Folds the amount into a trailing "+ 3", so that repeated nudges leave one term. */
static void add_to_result(Rewrite *rewrite, const MolangNode *result)
{
    double amount = rewrite->amount;
    const bool sum = result->kind == NODE_ADD || result->kind == NODE_SUBTRACT;
    const bool loose = result->kind > NODE_SUBTRACT;
    size_t start = result->end;
    if (sum && result->first->next->kind == NODE_NUMBER) {
        amount += (result->kind == NODE_ADD ? 1 : -1) * result->first->next->number;
        start = result->first->end;
    }
    const NumberText magnitude = number_text(fabs(amount));
    Buffer term = {0};
    if (result->start == result->end)
        buffer_add(&term, number_text(amount).text);
    else if (!text_equal(magnitude.text, "0"))
        buffer_printf(&term, " %c %s", amount < 0 ? '-' : '+', magnitude.text);
    if (loose)
        wrap(rewrite, result, "(", ")");
    splices_add_text(&rewrite->splices, start, result->end, buffer_text(&term));
    buffer_free(&term);
}

void molang_add_number(const Molang *expression, double amount, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .amount = amount};
    const MolangNode *root = expression->root;
    const bool statements = root->kind == NODE_BLOCK || expression->uses & MOLANG_USES_RETURN;
    if (statements)
        change_returns(&rewrite, root, add_to_result);
    else
        add_to_result(&rewrite, root);
    finish(&rewrite, out);
    /* Statements that run to their end give 0, which has to move too. */
    const MolangNode *last = root->kind == NODE_BLOCK ? last_child(root) : root;
    if (statements && (!last || last->kind != NODE_RETURN))
        buffer_printf(out, "%s return %s;", expression->source[root->end - 1] == ';' ? "" : ";",
                      number_text(amount).text);
}

bool molang_lacks_return(const Molang *expression)
{
    return expression->root->kind == NODE_BLOCK && !(expression->uses & MOLANG_USES_RETURN);
}

bool molang_add_return(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *last = last_value(expression->root);
    if (last)
        wrap(&rewrite, last, "return ", strchr(expression->source + last->end, ';') ? "" : ";");
    finish(&rewrite, out);
    return last != NULL;
}

static void multiply_result(Rewrite *rewrite, const MolangNode *result)
{
    const bool product = result->kind == NODE_MULTIPLY && result->first->next->kind == NODE_NUMBER;
    const double factor = rewrite->amount * (product ? result->first->next->number : 1);
    const NumberText text = number_text(factor);
    Buffer term = {0};
    if (result->start == result->end)
        return;
    if (!text_equal(text.text, "1"))
        buffer_printf(&term, " * %s", text.text);
    if (result->kind > NODE_DIVIDE)
        wrap(rewrite, result, "(", ")");
    splices_add_text(&rewrite->splices, product ? result->first->end : result->end, result->end,
                     buffer_text(&term));
    buffer_free(&term);
}

static bool has_statements(const Molang *expression)
{
    return expression->root->kind == NODE_BLOCK || expression->uses & MOLANG_USES_RETURN;
}

void molang_multiply(const Molang *expression, double factor, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .amount = factor};
    if (has_statements(expression))
        change_returns(&rewrite, expression->root, multiply_result);
    else
        multiply_result(&rewrite, expression->root);
    finish(&rewrite, out);
}

static void add_operand(const Molang *expression, bool bracket, Buffer *out)
{
    const MolangNode *root = expression->root;
    if (root->start == root->end)
        buffer_add(out, "0");
    else
        buffer_printf(out, bracket ? "(%.*s)" : "%.*s", (int)(root->end - root->start),
                      expression->source + root->start);
}

/* A leading minus is bracketed, since "+ -" is more than some parsers take. */
bool molang_join(const Molang *a, char operation, const Molang *b, Buffer *out)
{
    const NodeKind loosest = operation == '*' ? NODE_DIVIDE : NODE_SUBTRACT;
    if (has_statements(a) || has_statements(b))
        return false;
    add_operand(a, a->root->kind > loosest, out);
    buffer_printf(out, " %c ", operation);
    add_operand(b, b->root->kind > loosest || b->source[b->root->start] == '-', out);
    return true;
}
