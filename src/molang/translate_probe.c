/* Asks a dialect's own parser and evaluator what it makes of a text. */
#include "translate_parts.h"

#include "keybone/base/text.h"

#include <math.h>

enum { ARGUMENT_COUNT = 3 };

/* They take in the places where dialects are known to part: zero, negative halves, shares outside
 * 0 to 1, and angles past half a turn. */
static const double ARGUMENTS[][ARGUMENT_COUNT] = {
    {0, 2, 0},       {0.25, 3, 0.25},  {-0.75, -2, 0.4}, {-2.5, 0, 0.7},
    {2.5, -0.5, 1},  {-1.5, 4, -0.5},  {350, 20, 0.5},   {-190, 545, 0.9},
    {0.9, 0.6, 1.5}, {180, -360, 0.1}, {0, 0, 0.6},      {3, 183, 0.3},
};

/* Results are clamped to this, so that an infinite one can be told from 0. */
#define PROBE_LIMIT "1000000000000000"
static const double LARGEST_FINITE = 1e14;
/* Two results agree within this share of their size, or this much if they are below 1. */
static const double SLACK = 1e-5;

const char *translate_sign(NodeKind kind)
{
    static const char *const signs[] = {
        [NODE_ARROW] = "->",         [NODE_NOT] = "!",         [NODE_NEGATE] = "-",
        [NODE_POWER] = "^",          [NODE_REMAINDER] = "%",   [NODE_MULTIPLY] = "*",
        [NODE_DIVIDE] = "/",         [NODE_ADD] = "+",         [NODE_SUBTRACT] = "-",
        [NODE_LESS] = "<",           [NODE_LESS_EQUAL] = "<=", [NODE_GREATER] = ">",
        [NODE_GREATER_EQUAL] = ">=", [NODE_EQUAL] = "==",      [NODE_NOT_EQUAL] = "!=",
        [NODE_AND] = "&&",           [NODE_OR] = "||",         [NODE_CHOICE] = "?",
        [NODE_FALLBACK] = "??",      [NODE_ASSIGN] = "="};
    return signs[kind];
}

const char *translate_fail(Translator *translator, const char *format, ...)
{
    if (translator->obstacle)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    translator->obstacle = arena_vprintf(translator->arena, format, arguments);
    va_end(arguments);
    return NULL;
}

const char *translate_source_text(const Translator *translator, size_t start, size_t end)
{
    return arena_strndup(translator->arena, translator->source->source + start, end - start);
}

const MolangNode *probe_tree(const Translator *translator, const char *text)
{
    const MolangNode *root = molang_compile(translator->arena, text, translator->request.to)->root;
    if (!root)
        return NULL;
    for (const char *rest = text + root->end; *rest; rest++)
        if (!is_space(*rest) && *rest != ';')
            return NULL;
    return root;
}

const char *probe_bracketed(const Translator *translator, const char *text)
{
    const MolangNode *root = probe_tree(translator, text);
    const bool is_whole = root && root->kind <= NODE_GROUP && text[root->start] != '-';
    return is_whole ? text : arena_printf(translator->arena, "(%s)", text);
}

bool probe_constant(MolangDialect dialect, const char *text, double *value)
{
    Arena arena = {0};
    MolangScope scope = {0};
    const Molang *expression = molang_compile(&arena, text, dialect);
    const bool is_constant = expression->root && !node_holds(expression->root, NODE_NAME) &&
                             !node_holds(expression->root, NODE_THIS) &&
                             !(expression->uses & MOLANG_USES_RANDOM);
    if (is_constant)
        *value = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    arena_free(&arena);
    return is_constant;
}

static const Molang *compile_clamped(Arena *arena, const char *text, MolangDialect dialect)
{
    const char *clamped =
        arena_printf(arena, "math.clamp(%s, -" PROBE_LIMIT ", " PROBE_LIMIT ")", text);
    return molang_compile(arena, clamped, dialect);
}

static double evaluate_with(const Molang *expression, const double arguments[ARGUMENT_COUNT])
{
    static const char *const names[ARGUMENT_COUNT] = {"variable.a", "variable.b", "variable.c"};
    MolangScope scope = {0};
    for (size_t i = 0; i < ARGUMENT_COUNT; i++)
        molang_vars_set(&scope.assigned, names[i], (MolangValue){.number = arguments[i]});
    const double value = molang_evaluate(expression, &scope);
    molang_scope_free(&scope);
    return value;
}

/* No pose can be infinite, so where the old result is, the new one may be anything. */
static bool results_agree(double old_value, double new_value)
{
    return fabs(old_value) > LARGEST_FINITE ||
           fabs(old_value - new_value) <= SLACK * fmax(1, fabs(old_value));
}

bool probe_agree(const Translator *translator, const char *old_text, const char *new_text)
{
    Arena arena = {0};
    const Molang *before = compile_clamped(&arena, old_text, translator->source->dialect);
    const Molang *after = compile_clamped(&arena, new_text, translator->request.to);
    bool agree = before->root && after->root;
    for (size_t i = 0; agree && i < COUNT_OF(ARGUMENTS); i++)
        agree =
            results_agree(evaluate_with(before, ARGUMENTS[i]), evaluate_with(after, ARGUMENTS[i]));
    arena_free(&arena);
    return agree;
}

bool probe_has_effects(const Translator *translator, const char *text)
{
    const Molang *expression = molang_compile(translator->arena, text, translator->request.to);
    const bool assigns = expression->root && node_holds(expression->root, NODE_ASSIGN);
    return assigns || (expression->uses & MOLANG_USES_RANDOM);
}
