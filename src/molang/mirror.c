/* Mirrors an expression. Mirroring twice must give the original text. So where a value is already
 * wrapped in an odd number of negations, one is taken off, and otherwise one more is put on: x,
 * -(x), and x again. */
#include "rewrite.h"

/* Whether a node's last word would run into the text that follows its closing bracket. */
static bool runs_into_next(const char *after_bracket)
{
    return is_name_character(after_bracket[-2]) && is_digit(*after_bracket);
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

/* For "-(x)" or "(-x)", spelled without spaces, gives x. `outer` says which of the two is looked
 * for. Gives NULL for anything else. */
static const MolangNode *negated_operand(const Rewrite *rewrite, const MolangNode *node,
                                         NodeKind outer)
{
    const bool is_result = outer == NODE_NEGATE;
    if (node->kind != outer || node->first->kind != (is_result ? NODE_GROUP : NODE_NEGATE))
        return NULL;
    const MolangNode *core = node->first->first;
    const size_t start = is_result ? rewrite_result_start(rewrite, core) : core->start;
    const bool is_tight = start == node->start + 2 && core->end + 1 == node->end;
    return is_tight && !rewrite_changes_when_alone(rewrite, core) ? core : NULL;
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

static bool changes_sign(const Rewrite *rewrite, const MolangNode *node)
{
    if (node->kind == NODE_THIS)
        return rewrite->mirror.negate_result;
    if (node->kind == NODE_ARROW)
        return changes_sign(rewrite, node->first->next);
    if (node->kind != NODE_NAME || !rewrite->mirror.inputs)
        return false;
    const char *name = node_input_name(node);
    return strings_contain(rewrite->mirror.inputs, name) &&
           molang_has_input(rewrite->expression, name);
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
            rewrite_wrap(rewrite, node, "(-(", "))");
        else
            rewrite_wrap(rewrite, node, "(-", ")");
        return;
    }
    for (const MolangNode *child = node_first_read(node); child; child = child->next)
        negate_inputs(rewrite, child);
}

static void negate_result(Rewrite *rewrite, const MolangNode *result)
{
    const MolangNode *core = result;
    const bool odd = skip_negations(rewrite, &core, NODE_NEGATE);
    if (odd)
        unwrap(rewrite, result);
    else if (!node_is_empty(core))
        rewrite_wrap_result(rewrite, result, "-(");
}

static void negate_results(const Molang *expression, Buffer *out)
{
    Rewrite rewrite = {.expression = expression};
    if (expression->root)
        rewrite_results(&rewrite, negate_result);
    /* Without a return the standard gives 0, but the author meant the last statement's value. */
    const MolangNode *meant = node_last_value(expression->root);
    if (expression->root && meant && molang_lacks_return(expression))
        negate_result(&rewrite, meant);
    rewrite_finish(&rewrite, out);
}

void molang_mirror(const Molang *expression, MolangMirror mirror, Buffer *out)
{
    Rewrite rewrite = {.expression = expression, .mirror = mirror};
    negate_inputs(&rewrite, expression->root);
    if (!mirror.negate_result) {
        rewrite_finish(&rewrite, out);
        return;
    }
    /* The text is parsed again, so that the second set of splices cannot overlap the first. */
    Buffer halfway = {0};
    Arena arena = {0};
    rewrite_finish(&rewrite, &halfway);
    const Molang *parsed = molang_compile(&arena, buffer_text(&halfway), expression->dialect);
    negate_results(molang_with_plain_number(&arena, parsed), out);
    arena_free(&arena);
    buffer_free(&halfway);
}
