/* Finds the parts of an expression that give its result, and splices text round them. */
#include "rewrite.h"

#include "keybone/base/number.h"

#include <string.h>

void rewrite_wrap(Rewrite *rewrite, const MolangNode *node, const char *before, const char *after)
{
    splices_add_text(&rewrite->splices, node->start, node->start, before);
    splices_add_text(&rewrite->splices, node->end, node->end, after);
}

size_t rewrite_result_start(const Rewrite *rewrite, const MolangNode *result)
{
    const char *source = rewrite->expression->source;
    size_t start = result->start;
    while (start > 0 && strchr("+.", source[start - 1]))
        start--;
    return start;
}

void rewrite_wrap_result(Rewrite *rewrite, const MolangNode *result, const char *before)
{
    const size_t start = rewrite_result_start(rewrite, result);
    splices_add_text(&rewrite->splices, start, start, before);
    splices_add_text(&rewrite->splices, result->end, result->end, ")");
}

static bool is_signed_number(const MolangNode *node)
{
    return node && (node->kind == NODE_NEGATE ? node->first : node)->kind == NODE_NUMBER;
}

bool rewrite_changes_when_alone(const Rewrite *rewrite, const MolangNode *node)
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

const Molang *molang_with_plain_number(Arena *arena, const Molang *expression)
{
    if (!expression->dialect.reads_lone_numbers || !is_signed_number(expression->root))
        return expression;
    const double value = molang_evaluate(expression, &(MolangScope){0});
    return molang_compile(arena, number_text(value).text, expression->dialect);
}

void rewrite_finish(Rewrite *rewrite, Buffer *out)
{
    Buffer text = {0};
    buffer_add(&text, rewrite->expression->source);
    splices_apply(&rewrite->splices, &text, NULL);
    buffer_add(out, buffer_text(&text));
    buffer_free(&text);
    splices_free(&rewrite->splices);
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

const MolangNode *node_last_value(const MolangNode *root)
{
    if (!root || root->kind != NODE_BLOCK)
        return NULL;
    const MolangNode *last = node_last_child(root);
    if (!last)
        return NULL;
    const bool has_no_value = last->kind == NODE_ASSIGN || last->kind == NODE_LOOP ||
                              last->kind == NODE_FOR_EACH || last->kind == NODE_BLOCK;
    return has_no_value ? NULL : last;
}

bool molang_may_end_in_zero(const Molang *expression)
{
    const MolangDialect *dialect = &expression->dialect;
    return expression->root->kind == NODE_BLOCK && dialect->grammar == MOLANG_GRAMMAR_STANDARD &&
           !dialect->last_statement_counts;
}

/* What gives the value if no `return` does, or NULL. */
static const MolangNode *final_result(const Molang *expression)
{
    const MolangNode *last = expression->root;
    if (molang_may_end_in_zero(expression))
        return NULL;
    if (last->kind == NODE_BLOCK && expression->dialect.last_statement_counts)
        last = node_last_child(last);
    return last && last->kind != NODE_RETURN ? last : NULL;
}

void rewrite_results(Rewrite *rewrite, ResultChange *change)
{
    const MolangNode *last = final_result(rewrite->expression);
    change_returns(rewrite, rewrite->expression->root, change);
    if (last)
        change(rewrite, last);
}

bool molang_lacks_return(const Molang *expression)
{
    return molang_may_end_in_zero(expression) && !(expression->uses & MOLANG_USES_RETURN);
}

bool molang_add_return(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    const MolangNode *last = node_last_value(expression->root);
    /* The other grammars need no return, and one of them misreads it after a space. */
    if (last && molang_may_end_in_zero(expression)) {
        const bool has_semicolon = strchr(expression->source + last->end, ';') != NULL;
        rewrite_wrap(&rewrite, last, "return ", has_semicolon ? "" : ";");
    }
    rewrite_finish(&rewrite, out);
    return last != NULL;
}
