/* Adds a number to an expression, multiplies it by one, or joins two expressions. */
#include "rewrite.h"

#include "keybone/base/number.h"

#include <math.h>
#include <string.h>

/* Whether the result ends in a number that a new one can be folded into, as "x + 3" does. */
static bool can_fold(const Rewrite *rewrite, const MolangNode *result)
{
    return result->first->next->kind == NODE_NUMBER &&
           !rewrite_changes_when_alone(rewrite, result->first);
}

/* Replaces the result's text from `start` on by the term, and frees that. */
static void end_result_with(Rewrite *rewrite, const MolangNode *result, size_t start, Buffer *term)
{
    /* Ignored text must not run into the new number, as the 2 of "(x)2" would. */
    if (is_name_character(rewrite->expression->source[result->end]))
        buffer_add(term, " ");
    splices_add_text(&rewrite->splices, start, result->end, buffer_text(term));
    buffer_free(term);
}

/* Folds the amount into a trailing "+ 3", so that repeated nudges leave one term. */
static void add_to_result(Rewrite *rewrite, const MolangNode *result)
{
    double amount = rewrite->amount;
    const bool sum = result->kind == NODE_ADD || result->kind == NODE_SUBTRACT;
    const bool needs_brackets = result->kind > NODE_SUBTRACT;
    size_t start = result->end;
    if (sum && can_fold(rewrite, result)) {
        const double written = result->first->next->number;
        amount += result->kind == NODE_ADD ? written : -written;
        start = result->first->end;
    }
    const NumberText magnitude = number_text(fabs(amount));
    Buffer term = {0};
    if (node_is_empty(result))
        buffer_add(&term, number_text(amount).text);
    else if (!text_equal(magnitude.text, "0"))
        buffer_printf(&term, " %c %s", amount < 0 ? '-' : '+', magnitude.text);
    if (needs_brackets)
        rewrite_wrap_result(rewrite, result, "(");
    end_result_with(rewrite, result, start, &term);
}

static void calculate(const Molang *expression, ResultChange *change, double amount, Buffer *out)
{
    Arena arena = {0};
    Rewrite rewrite = {.expression = molang_with_plain_number(&arena, expression),
                       .amount = amount};
    rewrite_results(&rewrite, change);
    rewrite_finish(&rewrite, out);
    arena_free(&arena);
}

void molang_add_number(const Molang *expression, double amount, Buffer *out)
{
    const MolangNode *root = expression->root;
    const MolangNode *last = node_last_child(root);
    const bool is_only_semicolons = root->kind == NODE_BLOCK && !last;
    if (is_only_semicolons) {
        buffer_add(out, number_text(amount).text);
        return;
    }
    calculate(expression, add_to_result, amount, out);
    if (!molang_may_end_in_zero(expression) || last->kind == NODE_RETURN)
        return;
    /* Statements that run to their end give 0, and the amount must be added to that too. */
    if (expression->source[root->end - 1] != ';')
        buffer_add(out, ";");
    buffer_printf(out, " return %s;", number_text(amount).text);
}

/* Folds the factor into a trailing "* 3", so that repeated scalings leave one factor. */
static void multiply_result(Rewrite *rewrite, const MolangNode *result)
{
    if (node_is_empty(result))
        return;
    double factor = rewrite->amount;
    size_t start = result->end;
    if (result->kind == NODE_MULTIPLY && can_fold(rewrite, result)) {
        factor *= result->first->next->number;
        start = result->first->end;
    }
    const NumberText text = number_text(factor);
    Buffer term = {0};
    if (!text_equal(text.text, "1"))
        buffer_printf(&term, " * %s", text.text);
    if (result->kind > NODE_DIVIDE)
        rewrite_wrap_result(rewrite, result, "(");
    end_result_with(rewrite, result, start, &term);
}

void molang_multiply(const Molang *expression, double factor, Buffer *out)
{
    calculate(expression, multiply_result, factor, out);
}

static bool has_statements(const Molang *expression)
{
    return expression->root->kind == NODE_BLOCK || (expression->uses & MOLANG_USES_RETURN);
}

static void add_operand(const Molang *expression, bool bracket, Buffer *out)
{
    Arena arena = {0};
    const Molang *operand = molang_with_plain_number(&arena, expression);
    const MolangNode *root = operand->root;
    if (node_is_empty(root))
        buffer_add(out, "0");
    else
        buffer_printf(out, bracket ? "(%.*s)" : "%.*s", (int)(root->end - root->start),
                      operand->source + root->start);
    arena_free(&arena);
}

/* A leading minus is bracketed, since "+ -" is more than some parsers take. So is a factor with a
 * remainder, since a * b % c is not a * (b % c). */
bool molang_join(const Molang *a, char operation, const Molang *b, Buffer *out)
{
    const NodeKind loosest = operation == '*' ? NODE_DIVIDE : NODE_SUBTRACT;
    if (has_statements(a) || has_statements(b))
        return false;
    add_operand(a, a->root->kind > loosest, out);
    buffer_printf(out, " %c ", operation);
    const bool is_negative = b->source[b->root->start] == '-';
    const bool has_remainder = operation == '*' && strchr(b->source, '%');
    add_operand(b, b->root->kind > loosest || is_negative || has_remainder, out);
    return true;
}
