/* Mirrors an expression, adds to it or multiplies it. The changes are splices into its source, so
 * the rest of its spelling survives. Text that the runtime ignores at the end stays at the end.
 * What is added means the same in every dialect: it has brackets round anything looser than a sum,
 * plain decimals, and no sign directly before a word or another sign.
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

static bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

static void wrap(Rewrite *rewrite, const MolangNode *node, const char *before, const char *after)
{
    splices_add_text(&rewrite->splices, node->start, node->start, before);
    splices_add_text(&rewrite->splices, node->end, node->end, after);
}

/* Where a result's text starts. A lenient grammar steps over the first character of "+5" and ".5",
 * so that is not part of the node. */
static size_t result_start(const Rewrite *rewrite, const MolangNode *result)
{
    const char *source = rewrite->expression->source;
    size_t start = result->start;
    while (start > 0 && strchr("+.", source[start - 1]))
        start--;
    return start;
}

static void wrap_result(Rewrite *rewrite, const MolangNode *result, const char *before)
{
    const size_t start = result_start(rewrite, result);
    splices_add_text(&rewrite->splices, start, start, before);
    splices_add_text(&rewrite->splices, result->end, result->end, ")");
}

/* Whether a node's last word would run into the text that follows its closing bracket. */
static bool runs_into_next(const char *after_bracket)
{
    return is_word_character(after_bracket[-2]) && is_digit(*after_bracket);
}

/* Turns "-(x)" or "(-x)" into "x". A space keeps x apart from "return" or from ignored digits. */
static void unwrap(Rewrite *rewrite, const MolangNode *node)
{
    const char *source = rewrite->expression->source;
    const bool follows_word = node->start > 0 && is_letter(source[node->start - 1]);
    splices_add_text(&rewrite->splices, node->start, node->start + 2, follows_word ? " " : "");
    splices_add_text(&rewrite->splices, node->end - 1, node->end,
                     runs_into_next(source + node->end) ? " " : "");
}

static bool is_signed_number(const MolangNode *node)
{
    return node && (node->kind == NODE_NEGATE ? node->first : node)->kind == NODE_NUMBER;
}

/* Whether the node would mean something else with nothing around it. In some dialects ".5" is 0
 * inside an expression but a half on its own, and "return" counts only with no space before it. */
static bool changes_when_alone(const Rewrite *rewrite, const MolangNode *node)
{
    const Molang *expression = rewrite->expression;
    const char *text = expression->source + node->start;
    const bool is_at_start = strspn(expression->source, " -(") >= node->start;
    if (text_starts_with(text, "return")) {
        while (text > expression->source && strchr("-(", text[-1]))
            text--;
        return text == expression->source || !is_space(text[-1]);
    }
    if (!expression->dialect.reads_lone_numbers || !is_at_start || is_signed_number(node))
        return false;
    Arena arena = {0};
    const char *alone = arena_strndup(&arena, text, node->end - node->start);
    const bool changes = is_signed_number(molang_compile(&arena, alone, expression->dialect)->root);
    arena_free(&arena);
    return changes;
}

/* Respells a lone number such as "1.5f", which would not be read in full with more around it. */
static const Molang *with_plain_number(Arena *arena, const Molang *expression)
{
    if (!expression->dialect.reads_lone_numbers || !is_signed_number(expression->root))
        return expression;
    const double value = molang_evaluate(expression, &(MolangScope){0});
    return molang_compile(arena, number_text(value).text, expression->dialect);
}

/* For "-(x)" or "(-x)", spelled without spaces, gives x. `outer` says which of the two is looked
 * for. Gives NULL for anything else. */
static const MolangNode *negated_operand(const Rewrite *rewrite, const MolangNode *node,
                                         NodeKind outer)
{
    const bool is_result = outer == NODE_NEGATE;
    if (node->kind != outer || node->first->kind != (is_result ? NODE_GROUP : NODE_NEGATE))
        return NULL;
    const MolangNode *core = node->first->first;
    const size_t start = is_result ? result_start(rewrite, core) : core->start;
    const bool is_tight = start == node->start + 2 && core->end + 1 == node->end;
    return is_tight && !changes_when_alone(rewrite, core) ? core : NULL;
}

/* Moves *node inside all such negations, and tells whether there was an odd number of them. */
static bool skip_negations(const Rewrite *rewrite, const MolangNode **node, NodeKind outer)
{
    bool odd = false;
    const MolangNode *core = negated_operand(rewrite, *node, outer);
    while (core) {
        *node = core;
        odd = !odd;
        core = negated_operand(rewrite, core, outer);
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
    if (node->kind != NODE_NAME || !rewrite->mirror.inputs)
        return false;
    const char *name = node->input_name ? node->input_name : node->text;
    if (!strings_contain(rewrite->mirror.inputs, name))
        return false;
    /* A variable that the expression sets before reading is no input. */
    for (size_t i = 0; i < rewrite->expression->input_count; i++)
        if (text_equal(rewrite->expression->inputs[i], name))
            return true;
    return false;
}

static void negate_inputs(Rewrite *rewrite, const MolangNode *node)
{
    const MolangNode *core = node;
    const bool odd = skip_negations(rewrite, &core, NODE_GROUP);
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

/* Whether it is a list of statements that gives 0 if it runs to its end. */
static bool may_end_in_zero(const Molang *expression)
{
    const MolangDialect *dialect = &expression->dialect;
    return expression->root->kind == NODE_BLOCK && dialect->grammar == MOLANG_GRAMMAR_STANDARD &&
           !dialect->last_statement_counts;
}

/* What gives the value if no `return` does, or NULL. */
static const MolangNode *final_result(const Molang *expression)
{
    const MolangNode *last = expression->root;
    if (may_end_in_zero(expression))
        return NULL;
    if (last->kind == NODE_BLOCK && expression->dialect.last_statement_counts)
        last = last_child(last);
    return last && last->kind != NODE_RETURN ? last : NULL;
}

static void change_results(Rewrite *rewrite, ResultChange *change)
{
    const MolangNode *last = final_result(rewrite->expression);
    change_returns(rewrite, rewrite->expression->root, change);
    if (last)
        change(rewrite, last);
}

static void negate_result(Rewrite *rewrite, const MolangNode *result)
{
    const MolangNode *core = result;
    const bool odd = skip_negations(rewrite, &core, NODE_NEGATE);
    if (odd)
        unwrap(rewrite, result);
    else if (!is_empty(core))
        wrap_result(rewrite, result, "-(");
}

static void negate_results(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    if (expression->root)
        change_results(&rewrite, negate_result);
    /* Without a return the standard gives 0, but the author meant the last statement's value. */
    const MolangNode *meant = last_value(expression->root);
    if (expression->root && meant && molang_lacks_return(expression))
        negate_result(&rewrite, meant);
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
    const Molang *parsed = molang_compile(&arena, buffer_text(&halfway), expression->dialect);
    negate_results(with_plain_number(&arena, parsed), out);
    arena_free(&arena);
    buffer_free(&halfway);
}

/* Whether the result ends in a number that a new one can be folded into, as "x + 3" does. */
static bool can_fold(const Rewrite *rewrite, const MolangNode *result)
{
    return result->first->next->kind == NODE_NUMBER && !changes_when_alone(rewrite, result->first);
}

/* Replaces the result's text from `start` on by the term, and frees that. */
static void end_result_with(Rewrite *rewrite, const MolangNode *result, size_t start, Buffer *term)
{
    /* Ignored text must not run into the new number, as the 2 of "(x)2" would. */
    if (is_word_character(rewrite->expression->source[result->end]))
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
    if (is_empty(result))
        buffer_add(&term, number_text(amount).text);
    else if (!text_equal(magnitude.text, "0"))
        buffer_printf(&term, " %c %s", amount < 0 ? '-' : '+', magnitude.text);
    if (needs_brackets)
        wrap_result(rewrite, result, "(");
    end_result_with(rewrite, result, start, &term);
}

static void calculate(const Molang *expression, ResultChange *change, double amount, Buffer *out)
{
    Arena arena = {0};
    Rewrite rewrite = {.expression = with_plain_number(&arena, expression), .amount = amount};
    change_results(&rewrite, change);
    finish(&rewrite, out);
    arena_free(&arena);
}

void molang_add_number(const Molang *expression, double amount, Buffer *out)
{
    const MolangNode *root = expression->root;
    const MolangNode *last = last_child(root);
    const bool is_only_semicolons = root->kind == NODE_BLOCK && !last;
    if (is_only_semicolons) {
        buffer_add(out, number_text(amount).text);
        return;
    }
    calculate(expression, add_to_result, amount, out);
    if (!may_end_in_zero(expression) || last->kind == NODE_RETURN)
        return;
    /* Statements that run to their end give 0, and the amount must be added to that too. */
    if (expression->source[root->end - 1] != ';')
        buffer_add(out, ";");
    buffer_printf(out, " return %s;", number_text(amount).text);
}

bool molang_lacks_return(const Molang *expression)
{
    return may_end_in_zero(expression) && !(expression->uses & MOLANG_USES_RETURN);
}

bool molang_add_return(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *last = last_value(expression->root);
    /* The other grammars need no return, and one of them misreads it after a space. */
    if (last && may_end_in_zero(expression)) {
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
    if (result->kind == NODE_MULTIPLY && can_fold(rewrite, result)) {
        factor *= result->first->next->number;
        start = result->first->end;
    }
    const NumberText text = number_text(factor);
    Buffer term = {0};
    if (!text_equal(text.text, "1"))
        buffer_printf(&term, " * %s", text.text);
    if (result->kind > NODE_DIVIDE)
        wrap_result(rewrite, result, "(");
    end_result_with(rewrite, result, start, &term);
}

void molang_multiply(const Molang *expression, double factor, Buffer *out)
{
    calculate(expression, multiply_result, factor, out);
}

static void add_operand(const Molang *expression, bool bracket, Buffer *out)
{
    Arena arena = {0};
    const Molang *operand = with_plain_number(&arena, expression);
    const MolangNode *root = operand->root;
    if (is_empty(root))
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
