/* Translates a whole expression. Between two grammars, its statements are taken as assignments that
 * lead up to one result, which each grammar spells in its own way:
 *
 *     t.k = q.x + 2; return t.k * 4;      the standard
 *     temp.k = q.x + 2; temp.k * 4        where the last statement gives the value
 *     (q.x + 2) * 4                       where only the first expression is read
 */
#include "translate_parts.h"

#include "keybone/base/text.h"

/* A variable that is read before it is set keeps a value from frame to frame, and a random one
 * would be drawn again wherever it is read. Neither can be written out. */
static bool substitute(Translator *translator, const MolangNode *assignment)
{
    const MolangNode *target = assignment->first;
    const char *text = translate_node(translator, target->next);
    if (!text)
        return false;
    if (target->kind != NODE_NAME ||
        molang_has_input(translator->source, node_input_name(target)) ||
        probe_has_effects(translator, text))
        return translate_fail(translator, "has no statements") != NULL;
    strings_add_once(&translator->assigned, target->text);
    ARRAY_PUSH(translator->substitutions, (Substitution){target->text, text});
    return true;
}

/* Adds a statement that comes before the result to `steps`, or has it substituted. */
static bool translate_step(Translator *translator, const MolangNode *statement, Buffer *steps)
{
    const bool has_statements = translator->request.to.grammar != MOLANG_GRAMMAR_FIRST_EXPRESSION;
    if (!has_statements && statement->kind == NODE_ASSIGN)
        return substitute(translator, statement);
    const char *text = translate_node(translator, statement);
    if (!text)
        return false;
    if (has_statements)
        buffer_printf(steps, "%s; ", text);
    else if (probe_has_effects(translator, text))
        return translate_fail(translator, "has no statements") != NULL;
    return true;
}

/* For "return x" or "{ return x; }" gives x, and otherwise NULL. */
static const MolangNode *returned_by(const MolangNode *node)
{
    if (node && node->kind == NODE_BLOCK)
        node = node->first;
    return node && node->kind == NODE_RETURN ? node->first : NULL;
}

static const char *translate_from(Translator *translator, const MolangNode *statement,
                                  Buffer *steps);

/* "c ? { return a; }; return b;" is "c ? a : b". No step may follow, as it would always be run. */
static const char *translate_early_return(Translator *translator, const MolangNode *choice)
{
    const MolangNode *then = choice->first->next;
    const char *condition = translate_node(translator, choice->first);
    const char *early = translate_node(translator, returned_by(then));
    Buffer steps = {0};
    const char *late = NULL;
    if (returned_by(then->next))
        late = translate_node(translator, returned_by(then->next));
    else if (!then->next)
        late = translate_from(translator, choice->next, &steps);
    const bool has_steps = steps.length > 0;
    buffer_free(&steps);
    if (!condition || !early || !late || has_steps)
        return translate_fail(translator, "cannot return early");
    return arena_printf(translator->arena, "%s ? %s : %s", probe_bracketed(translator, condition),
                        probe_bracketed(translator, early), probe_bracketed(translator, late));
}

/* Gives the result of the statements from this one on. */
static const char *translate_from(Translator *translator, const MolangNode *statement,
                                  Buffer *steps)
{
    const Molang *source = translator->source;
    const bool gives_last =
        source->dialect.last_statement_counts || source->root->kind != NODE_BLOCK;
    for (; statement; statement = statement->next) {
        if (statement->kind == NODE_RETURN)
            return translate_node(translator, statement->first);
        if (statement->kind == NODE_CHOICE && returned_by(statement->first->next))
            return translate_early_return(translator, statement);
        if (node_holds(statement, NODE_RETURN))
            return translate_fail(translator, "cannot return early");
        const bool is_result = gives_last && !statement->next;
        if (is_result && statement->kind != NODE_ASSIGN)
            return translate_node(translator, statement);
        if (!translate_step(translator, statement, steps))
            return NULL;
        if (is_result)
            return translate_node(translator, statement->first);
    }
    return "0";
}

/* Whether the root can be translated as it stands, with the author's own statements. */
static bool keeps_its_form(const Molang *source, const MolangDialect *to)
{
    const MolangNode *root = source->root;
    const bool same_grammar = source->dialect.grammar == to->grammar;
    if (root->kind == NODE_BLOCK || root->kind == NODE_RETURN)
        return same_grammar;
    /* Where the text is split at its operators, an assignment is not known to have a value. */
    return root->kind != NODE_ASSIGN || same_grammar ||
           to->grammar != MOLANG_GRAMMAR_SPLIT_AT_OPERATORS;
}

/* Within one grammar, dialects differ only in what statements give if they run to their end. */
static const char *with_same_ending(Translator *translator, const char *text)
{
    const Molang *source = translator->source;
    const bool gave_last = source->dialect.last_statement_counts;
    const MolangNode *last = node_last_child(source->root);
    if (source->root->kind != NODE_BLOCK || !last || last->kind == NODE_RETURN ||
        gave_last == translator->request.to.last_statement_counts)
        return text;
    const MolangNode *read = node_last_child(probe_tree(translator, text));
    const int start = (int)read->start;
    const int end = (int)read->end;
    if (!gave_last)
        return arena_printf(translator->arena, "%.*s; return 0;", end, text);
    if (read->kind == NODE_ASSIGN)
        return arena_printf(translator->arena, "%.*s; return %.*s;", end, text,
                            (int)(read->first->end - read->start), text + start);
    return arena_printf(translator->arena, "%.*sreturn %.*s;", start, text, end - start,
                        text + start);
}

static const char *translate_root(Translator *translator)
{
    const MolangNode *root = translator->source->root;
    const MolangGrammar grammar = translator->request.to.grammar;
    if (keeps_its_form(translator->source, &translator->request.to)) {
        const char *text = translate_node(translator, root);
        return text ? with_same_ending(translator, text) : NULL;
    }

    Buffer text = {0};
    const char *result =
        translate_from(translator, root->kind == NODE_BLOCK ? root->first : root, &text);
    if (result) {
        const bool needs_return = text.length > 0 && grammar == MOLANG_GRAMMAR_STANDARD;
        buffer_printf(&text, needs_return ? "return %s;" : "%s", result);
        result = buffer_move_to_arena(&text, translator->arena);
    }
    buffer_free(&text);
    return result;
}

MolangTranslation molang_translate(Arena *arena, const Molang *expression, MolangRequest request)
{
    Arena scratch = {0};
    Translator translator = {.arena = &scratch, .source = expression, .request = request};
    const char *text = translate_root(&translator);
    const Molang *result = text ? molang_compile(arena, text, request.to) : NULL;
    if (result && !result->root)
        translate_fail(&translator, "rejects it: %s", result->fault_text);

    MolangTranslation translation = {.expression = result};
    if (translator.obstacle) {
        const char *title = molang_dialect_title(&request.to);
        translation = (MolangTranslation){
            .obstacle = arena_printf(arena, "%s %s", title, translator.obstacle)};
    }
    ARRAY_FREE(translator.substitutions);
    strings_free(&translator.assigned);
    arena_free(&scratch);
    return translation;
}
