/* Works out what an expression depends on, without running it. */
#include "tree.h"

#include "keybone/names.h"
#include "keybone/text.h"

typedef struct {
    unsigned uses;
    NameIndex seen; /* names already listed, or assigned before they are read */
    ARRAY(const char *) inputs;
} Survey;

static bool is_foreign(const char *name)
{
    static const char *const own[] = {"query.",    "variable.", "temp.",    "context.",
                                      "geometry.", "material.", "texture.", "array."};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (text_starts_with(name, own[i]))
            return false;
    return true;
}

static void survey_name(Survey *survey, const MolangNode *node)
{
    if (node->name_kind == NAME_ANIM_TIME)
        survey->uses |= MOLANG_USES_CLOCK;
    else if (node->name_kind == NAME_KEY_PROGRESS)
        survey->uses |= MOLANG_USES_CLOCK | MOLANG_USES_KEY_PROGRESS;
    else if (node->name_kind == NAME_LIFE_TIME)
        survey->uses |= MOLANG_USES_LIFE_TIME;
    else if (node->name_kind == NAME_PLAIN && names_put(&survey->seen, node->text, 0) == NOT_FOUND)
        ARRAY_PUSH(survey->inputs, node->text);
    if (is_foreign(node->text))
        survey->uses |= MOLANG_USES_FOREIGN;
}

static void survey_node(Survey *survey, const MolangNode *node)
{
    if (node->kind == NODE_ASSIGN && node->first->kind == NODE_NAME) {
        survey_node(survey, node->first->next);
        names_put(&survey->seen, node->first->text, 0);
        if (node->first->name_kind != NAME_TEMPORARY)
            survey->uses |= MOLANG_SETS_VARIABLE;
        return;
    }
    if (node->kind == NODE_NAME)
        survey_name(survey, node);
    else if (node->kind == NODE_THIS)
        survey->uses |= MOLANG_USES_THIS;
    else if (node->kind == NODE_BLOCK)
        survey->uses |= MOLANG_USES_STATEMENTS;
    else if (node->kind == NODE_RETURN)
        survey->uses |= MOLANG_USES_RETURN;
    else if (node->kind == NODE_MATH && node->function->trait != MATH_SHARED)
        survey->uses |=
            node->function->trait == MATH_RANDOM ? MOLANG_USES_RANDOM : MOLANG_USES_DIALECT;
    for (const MolangNode *child = node->first; child; child = child->next)
        survey_node(survey, child);
}

void molang_survey(Arena *arena, Molang *expression)
{
    Survey survey = {0};
    survey_node(&survey, expression->root);
    expression->uses = survey.uses;
    expression->inputs =
        arena_copy(arena, survey.inputs.items, survey.inputs.count, sizeof(char *));
    expression->input_count = survey.inputs.count;
    ARRAY_FREE(survey.inputs);
    names_free(&survey.seen);
}

static bool same_node(const MolangNode *a, const MolangNode *b)
{
    while (a->kind == NODE_GROUP)
        a = a->first;
    while (b->kind == NODE_GROUP)
        b = b->first;
    if (a->kind != b->kind || a->number != b->number || a->function != b->function ||
        a->variant != b->variant || (a->text && !text_equal(a->text, b->text)))
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!same_node(a, b))
            return false;
    return !a && !b;
}

bool molang_same(const Molang *a, const Molang *b)
{
    return text_equal(a->source, b->source) || (a->root && b->root && same_node(a->root, b->root));
}
