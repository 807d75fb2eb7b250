/* Works out what an expression depends on, without running it. */
#include "tree.h"

#include "keybone/base/names.h"
#include "keybone/base/text.h"

typedef struct {
    unsigned uses;
    NameIndex seen; /* names already listed, or assigned before they are read */
    ARRAY(const char *) inputs;
    Arena *arena;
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

static void survey_node(Survey *survey, MolangNode *node)
{
    if (node->kind == NODE_NAME && node->first && node->first->kind == NODE_STRING)
        node->keyed_name = arena_printf(survey->arena, "%s('%s')", node->text, node->first->text);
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
    for (MolangNode *child = node->first; child; child = child->next)
        survey_node(survey, child);
}

void molang_survey(Arena *arena, Molang *expression)
{
    Survey survey = {.arena = arena};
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

static void list_keyed(const MolangNode *node, Strings *names)
{
    for (; node; node = node->next) {
        if (node->keyed_name && text_equal(node->text, "query.property"))
            strings_add_once(names, node->keyed_name);
        list_keyed(node->first, names);
    }
}

void molang_list_properties(const Molang *expression, Strings *names)
{
    list_keyed(expression->root, names);
}
