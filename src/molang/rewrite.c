/* Mirrors an expression, adds to it or multiplies it. The changes are splices into its source, so
 * the rest of its spelling survives.
 *
 * Mirroring twice must give the original text. So where a value is already wrapped in an odd
 * number of negations, one is taken off, and otherwise one more is put on: x, -(x), and x again. */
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

/* Changes one expression whose value is the result, such as the operand of a return. */
typedef void ResultChange(Rewrite *rewrite, const MolangNode *result);

static void wrap(Rewrite *rewrite, const MolangNode *node, const char *before, const char *after)
{
    splices_add_text(&rewrite->splices, node->start, node->start, before);
    splices_add_text(&rewrite->splices, node->end, node->end, after);
}

/* Turns "-(x)" or "(-x)" into "x". */
static void unwrap(Rewrite *rewrite, const MolangNode *node)
{
    splices_add_text(&rewrite->splices, node->start, node->start + 2, "");
    splices_add_text(&rewrite->splices, node->end - 1, node->end, "");
}

/* For "-(x)" or "(-x)", spelled without spaces, gives x. `outer` and `inner` say which of the two
 * is looked for. Gives NULL for anything else. */
static const MolangNode *negated_operand(const MolangNode *node, NodeKind outer, NodeKind inner)
{
    if (node->kind != outer || node->first->kind != inner)
        return NULL;
    const MolangNode *core = node->first->first;
    return core->start == node->start + 2 && core->end + 1 == node->end ? core : NULL;
}

/* Moves *node inside all such negations, and tells whether there was an odd number of them. */
static bool skip_negations(const MolangNode **node, NodeKind outer, NodeKind inner)
{
    bool odd = false;
    const MolangNode *core = negated_operand(*node, outer, inner);
    while (core) {
        *node = core;
        odd = !odd;
        core = negated_operand(core, outer, inner);
    }
    return odd;
}

/* Adds the rewritten source to `out`, and frees the splices. */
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
    const bool odd = skip_negations(&core, NODE_GROUP, NODE_NEGATE);
    const MolangNode *fallback = core->kind == NODE_GROUP ? core->first : core;
    /* The left side of ?? must stay a bare name, so the whole of it is negated. */
    const bool fallback_changes =
        fallback->kind == NODE_FALLBACK && changes_sign(rewrite, fallback->first);
    if (changes_sign(rewrite, core) || fallback_changes) {
        if (odd)
            unwrap(rewrite, node);
        else if (core->kind == NODE_FALLBACK)
            wrap(rewrite, node, "(-(", "))");
        else
            wrap(rewrite, node, "(-", ")");
        return;
    }
    /* The target of an assignment is not read, so it keeps its sign. */
    const MolangNode *first_read = node->kind == NODE_ASSIGN ? node->first->next : node->first;
    for (const MolangNode *child = first_read; child; child = child->next)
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

/* The last statement of a block, if it is one that has a value. Gives NULL otherwise. */
static const MolangNode *last_value(const MolangNode *root)
{
    if (!root || root->kind != NODE_BLOCK)
        return NULL;
    const MolangNode *last = last_child(root);
    if (!last)
        return NULL;
    const bool has_no_value = last->kind == NODE_ASSIGN || last->kind == NODE_LOOP ||
                              last->kind == NODE_FOR_EACH || last->kind == NODE_BLOCK;
    return has_no_value ? NULL : last;
}

/* An empty source is parsed as a 0 that has no text. */
static bool is_empty(const MolangNode *node)
{
    return node->start == node->end;
}

static bool has_statements(const Molang *expression)
{
    return expression->root->kind == NODE_BLOCK || (expression->uses & MOLANG_USES_RETURN);
}

static void change_results(Rewrite *rewrite, ResultChange *change)
{
    if (has_statements(rewrite->expression))
        change_returns(rewrite, rewrite->expression->root, change);
    else
        change(rewrite, rewrite->expression->root);
}

static void negate_result(Rewrite *rewrite, const MolangNode *result)
{
    const MolangNode *core = result;
    const bool odd = skip_negations(&core, NODE_NEGATE, NODE_GROUP);
    if (odd)
        unwrap(rewrite, result);
    else if (!is_empty(core))
        wrap(rewrite, result, "-(", ")");
}

static void negate_results(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *root = expression->root;
    const MolangNode *last = last_value(root);
    if (root && (expression->uses & MOLANG_USES_RETURN))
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
    /* The text is parsed again, so that the second set of splices cannot overlap the first. */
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
    const bool needs_brackets = result->kind > NODE_SUBTRACT;
    size_t start = result->end;
    if (sum && result->first->next->kind == NODE_NUMBER) {
        const double written = result->first->next->number;
        amount += result->kind == NODE_ADD ? written : -written;
        start = result->first->end;
    }
    const NumberText magnitude = number_text(fabs(amount));
    Buffer term = {0};
    if (is_empty(result))
        buffer_add(&term, number_text(amount).text);
    else if (!text_equal(magnitude.text, "0"))
        buffer_printf(&term, " %c %s", amount < 0 ? '-' : '+', magnitude.text);
    if (needs_brackets)
        wrap(rewrite, result, "(", ")");
    splices_add_text(&rewrite->splices, start, result->end, buffer_text(&term));
    buffer_free(&term);
}

static bool ends_in_return(const MolangNode *root)
{
    const MolangNode *last = root->kind == NODE_BLOCK ? last_child(root) : root;
    return last && last->kind == NODE_RETURN;
}

void molang_add_number(const Molang *expression, double amount, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .amount = amount};
    const MolangNode *root = expression->root;
    change_results(&rewrite, add_to_result);
    finish(&rewrite, out);
    if (!has_statements(expression) || ends_in_return(root))
        return;
    /* Statements that run to their end give 0, and the amount must be added to that too. */
    if (expression->source[root->end - 1] != ';')
        buffer_add(out, ";");
    buffer_printf(out, " return %s;", number_text(amount).text);
}

bool molang_lacks_return(const Molang *expression)
{
    return expression->root->kind == NODE_BLOCK && !(expression->uses & MOLANG_USES_RETURN);
}

bool molang_add_return(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *last = last_value(expression->root);
    if (last) {
        const bool has_semicolon = strchr(expression->source + last->end, ';') != NULL;
        wrap(&rewrite, last, "return ", has_semicolon ? "" : ";");
    }
    finish(&rewrite, out);
    return last != NULL;
}

/* Folds the factor into a trailing "* 3", so that repeated scalings leave one factor. */
static void multiply_result(Rewrite *rewrite, const MolangNode *result)
{
    if (is_empty(result))
        return;
    double factor = rewrite->amount;
    size_t start = result->end;
    if (result->kind == NODE_MULTIPLY && result->first->next->kind == NODE_NUMBER) {
        factor *= result->first->next->number;
        start = result->first->end;
    }
    const NumberText text = number_text(factor);
    Buffer term = {0};
    if (!text_equal(text.text, "1"))
        buffer_printf(&term, " * %s", text.text);
    if (result->kind > NODE_DIVIDE)
        wrap(rewrite, result, "(", ")");
    splices_add_text(&rewrite->splices, start, result->end, buffer_text(&term));
    buffer_free(&term);
}

void molang_multiply(const Molang *expression, double factor, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .amount = factor};
    change_results(&rewrite, multiply_result);
    finish(&rewrite, out);
}

static void add_operand(const Molang *expression, bool bracket, Buffer *out)
{
    const MolangNode *root = expression->root;
    if (is_empty(root))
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
