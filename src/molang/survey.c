/* Answers questions about an expression without running it: what it uses, which names are its
 * inputs, and whether it is the same as another. */
#include "tree.h"

#include "keybone/base/names.h"
#include "keybone/base/text.h"

#include <string.h>

/* Only so many of the structs around a member are looked at, which bounds the work on one name. */
enum { STRUCT_DEPTH_LIMIT = 32 };

typedef struct {
    unsigned uses;
    NameIndex seen; /* names already listed, or assigned before they are read */
    NameIndex assigned;
    bool has_twins;   /* two names may share an input, as v.x and variable.x do */
    NameIndex listed; /* the inputs, kept only if so */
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

/* Adds variable.a and variable.a.b for the member variable.a.b.c. */
static void list_outer_structs(const MolangNode *member, Strings *names)
{
    const char *namespace_end = strchr(member->text, '.');
    for (const char *dot = strchr(namespace_end + 1, '.'); dot && names->count < STRUCT_DEPTH_LIMIT;
         dot = strchr(dot + 1, '.'))
        strings_printf(names, "%.*s", (int)(dot - member->text), member->text);
}

/* After "v.b = v.a", v.b.x is no input. */
static bool is_in_assigned_struct(const Survey *survey, const MolangNode *node)
{
    if (!node->is_member)
        return false;
    Strings outer = {0};
    bool assigned = false;
    list_outer_structs(node, &outer);
    for (size_t i = 0; i < outer.count && !assigned; i++)
        assigned = names_get(&survey->assigned, outer.items[i]) != NOT_FOUND;
    strings_free(&outer);
    return assigned;
}

/* After "v.a.x = 3", neither v.a.x nor v.a is an input. */
static void note_assignment(Survey *survey, const MolangNode *target)
{
    names_put(&survey->seen, target->text, 0);
    names_put(&survey->assigned, target->text, 0);
    if (target->name_kind != NAME_TEMPORARY)
        survey->uses |= MOLANG_SETS_VARIABLE;
    if (!target->is_member)
        return;
    Strings outer = {0};
    list_outer_structs(target, &outer);
    for (size_t i = 0; i < outer.count; i++)
        names_put(&survey->seen, arena_strdup(survey->arena, outer.items[i]), 0);
    strings_free(&outer);
}

static void note_input(Survey *survey, const MolangNode *node)
{
    if (is_in_assigned_struct(survey, node))
        return;
    const bool is_new = names_put(&survey->seen, node->text, 0) == NOT_FOUND;
    const char *input = node_input_name(node);
    if (is_new && (!survey->has_twins || names_put(&survey->listed, input, 0) == NOT_FOUND))
        ARRAY_PUSH(survey->inputs, input);
}

static void survey_name(Survey *survey, const MolangNode *node)
{
    if (node->name_kind == NAME_ANIM_TIME)
        survey->uses |= MOLANG_USES_CLOCK;
    else if (node->name_kind == NAME_KEY_PROGRESS)
        survey->uses |= MOLANG_USES_CLOCK | MOLANG_USES_KEY_PROGRESS;
    else if (node->name_kind == NAME_LIFE_TIME || node->name_kind == NAME_LIFE_TICKS)
        survey->uses |= MOLANG_USES_LIFE_TIME;
    else if (node->name_kind == NAME_PLAIN)
        note_input(survey, node);
    if (node->name_kind == NAME_UNDEFINED && text_equal(node->text, "math.pi"))
        survey->uses |= MOLANG_HIDES_PI;
    const char *name = node_input_name(node);
    if (node->name_kind != NAME_UNDEFINED && is_foreign(name))
        survey->uses |= MOLANG_USES_FOREIGN;
}

static void survey_node(Survey *survey, MolangNode *node)
{
    if (node->kind == NODE_NAME && node->first && node->first->kind == NODE_STRING)
        node->keyed_name = arena_printf(survey->arena, "%s('%s')", node->text, node->first->text);
    if (node->kind == NODE_ASSIGN && node->first->kind == NODE_NAME) {
        survey_node(survey, node->first->next);
        note_assignment(survey, node->first);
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
    else if (node->kind == NODE_MATH && node->function->trait == MATH_RANDOM)
        survey->uses |= MOLANG_USES_RANDOM;
    else if (node->kind == NODE_MATH && node->function->trait != MATH_SHARED)
        survey->uses |= MOLANG_USES_DIALECT;
    for (MolangNode *child = node->first; child; child = child->next)
        survey_node(survey, child);
}

void molang_survey(Arena *arena, Molang *expression)
{
    Survey survey = {.arena = arena};
    survey.has_twins = expression->dialect.grammar == MOLANG_GRAMMAR_SPLIT_AT_OPERATORS;
    survey_node(&survey, expression->root);
    expression->uses = survey.uses;
    expression->inputs =
        arena_copy(arena, survey.inputs.items, survey.inputs.count, sizeof(char *));
    expression->input_count = survey.inputs.count;
    ARRAY_FREE(survey.inputs);
    names_free(&survey.seen);
    names_free(&survey.assigned);
    names_free(&survey.listed);
}

static bool same_node(const MolangNode *a, const MolangNode *b)
{
    while (a->kind == NODE_GROUP)
        a = a->first;
    while (b->kind == NODE_GROUP)
        b = b->first;
    if (a->kind != b->kind || a->number != b->number)
        return false;
    if (a->function != b->function || a->variant != b->variant)
        return false;
    if (a->text && !text_equal(a->text, b->text))
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!same_node(a, b))
            return false;
    return !a && !b;
}

bool molang_same(const Molang *a, const Molang *b)
{
    if (text_equal(a->source, b->source))
        return true;
    return a->root && b->root && same_node(a->root, b->root);
}

static void list_properties(const MolangNode *node, Strings *names)
{
    for (; node; node = node->next) {
        if (node->keyed_name && text_equal(node->text, "query.property"))
            strings_add_once(names, node->keyed_name);
        list_properties(node->first, names);
    }
}

void molang_list_properties(const Molang *expression, Strings *names)
{
    list_properties(expression->root, names);
}

bool node_holds(const MolangNode *node, NodeKind kind)
{
    if (node->kind == kind)
        return true;
    for (const MolangNode *child = node->first; child; child = child->next)
        if (node_holds(child, kind))
            return true;
    return false;
}

bool molang_has_input(const Molang *expression, const char *name)
{
    for (size_t i = 0; i < expression->input_count; i++)
        if (text_equal(expression->inputs[i], name))
            return true;
    return false;
}
