/* Runs an expression on trends in place of numbers. Every value is taken as slope * time plus a
 * rest that repeats. A clock has a slope, sums and constant factors keep one, and a function such
 * as sin or mod turns it into a frequency. Anything else that meets a slope does not repeat. */
#include "keybone/molang/cycles.h"

#include "tree.h"

#include <math.h>

/* Loops are unrolled, so the visits to nodes need a bound. */
enum { VISIT_LIMIT = 1 << 14 };

typedef struct {
    double slope;  /* for each second */
    bool is_known; /* it is always `value` */
    MolangValue value;
} Trend;

typedef struct {
    const char *name;
    Trend trend;
} Variable;

typedef struct {
    const Molang *expression;
    MolangScope scope; /* for working out known values */
    Frequencies *frequencies;
    ARRAY(Variable) variables;
    size_t visits;
    bool repeats;
    bool is_conditional; /* the code at hand may be skipped at some times */
    bool may_have_returned, has_returned;
    Trend returned;
} Analysis;

/* Some value that does not drift. */
static const Trend REPEATING = {0};

static Trend trend_of(Analysis *analysis, const MolangNode *node);

static Trend known(double number)
{
    return (Trend){.is_known = true, .value = {number, NULL}};
}

static bool is_zero(Trend trend)
{
    return trend.is_known && trend.value.number == 0;
}

static Trend give_up(Analysis *analysis)
{
    analysis->repeats = false;
    return REPEATING;
}

static void need_no_slope(Analysis *analysis, Trend trend)
{
    if (trend.slope != 0)
        analysis->repeats = false;
}

/* Notes that something repeats each time the trend has grown by `round`. */
static void add_cycle(Analysis *analysis, Trend trend, double round)
{
    if (trend.slope != 0)
        ARRAY_PUSH(*analysis->frequencies, fabs(trend.slope / round));
}

/* A value that is `a` at some times and `b` at others. */
static Trend either(Analysis *analysis, Trend a, Trend b)
{
    if (a.slope != b.slope)
        return give_up(analysis);
    return (Trend){.slope = a.slope};
}

static double evaluate_node(Analysis *analysis, MolangNode node)
{
    Molang part = *analysis->expression;
    part.root = &node;
    return molang_evaluate(&part, &analysis->scope);
}

/* What the operator or function gives for known operands. */
static Trend fold(Analysis *analysis, const MolangNode *node, const Trend *operands, size_t count)
{
    MolangNode leaves[MATH_MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++)
        leaves[i] = (MolangNode){.kind = operands[i].value.string ? NODE_STRING : NODE_NUMBER,
                                 .number = operands[i].value.number,
                                 .text = operands[i].value.string,
                                 .next = i + 1 < count ? &leaves[i + 1] : NULL};
    MolangNode folded = *node;
    folded.first = count > 0 ? leaves : NULL;
    return known(evaluate_node(analysis, folded));
}

static Variable *find_variable(const Analysis *analysis, const char *name)
{
    ARRAY_EACH (Variable, variable, analysis->variables)
        if (text_equal(variable->name, name))
            return variable;
    return NULL;
}

static const MolangValue *given_value(const Analysis *analysis, const MolangNode *name)
{
    const MolangVars *given = analysis->scope.given;
    const MolangValue *keyed = name->keyed_name ? molang_vars_get(given, name->keyed_name) : NULL;
    return keyed ? keyed : molang_vars_get(given, node_input_name(name));
}

static Trend name_trend(Analysis *analysis, const MolangNode *node)
{
    const Variable *variable = find_variable(analysis, node->text);
    if (variable)
        return variable->trend;
    const MolangValue *given = given_value(analysis, node);
    if (given)
        return (Trend){.is_known = true, .value = *given};
    if (node->name_kind == NAME_UNDEFINED || node->name_kind == NAME_TEMPORARY)
        return known(0);
    if (node->name_kind == NAME_PLAIN || node->name_kind == NAME_KEY_PROGRESS)
        return REPEATING;
    /* The scope's clocks stand at one second, so a clock's value is its slope. */
    return (Trend){.slope = evaluate_node(analysis, *node)};
}

static Trend assign(Analysis *analysis, const MolangNode *node)
{
    const MolangNode *target = node->first;
    const Trend value = trend_of(analysis, target->next);
    if (target->kind != NODE_NAME)
        return value;
    Trend stored = value;
    if (analysis->is_conditional || analysis->may_have_returned)
        stored = either(analysis, name_trend(analysis, target), value);
    Variable *variable = find_variable(analysis, target->text);
    if (variable)
        variable->trend = stored;
    else
        ARRAY_PUSH(analysis->variables, (Variable){target->text, stored});
    return value;
}

/* For code that runs at some times only. NULL stands for a missing else, which gives 0. */
static Trend conditional_trend(Analysis *analysis, const MolangNode *node)
{
    if (!node)
        return known(0);
    const bool was_conditional = analysis->is_conditional;
    analysis->is_conditional = true;
    const Trend trend = trend_of(analysis, node);
    analysis->is_conditional = was_conditional;
    return trend;
}

static Trend choice_trend(Analysis *analysis, const MolangNode *node)
{
    const Trend condition = trend_of(analysis, node->first);
    const MolangNode *then = node->first->next;
    if (condition.is_known) {
        const MolangNode *branch = is_zero(condition) ? then->next : then;
        return branch ? trend_of(analysis, branch) : known(0);
    }
    need_no_slope(analysis, condition);
    const Trend first = conditional_trend(analysis, then);
    return either(analysis, first, conditional_trend(analysis, then->next));
}

static Trend logic_trend(Analysis *analysis, const MolangNode *node)
{
    Trend operands[2] = {trend_of(analysis, node->first)};
    const bool is_settled = is_zero(operands[0]) == (node->kind == NODE_AND);
    if (operands[0].is_known && is_settled)
        return known(node->kind == NODE_OR);
    operands[1] = conditional_trend(analysis, node->first->next);
    need_no_slope(analysis, operands[0]);
    need_no_slope(analysis, operands[1]);
    return operands[0].is_known && operands[1].is_known ? fold(analysis, node, operands, 2)
                                                        : REPEATING;
}

/* In "a ?? b", a name that nothing has set or given is passed over. */
static Trend fallback_trend(Analysis *analysis, const MolangNode *node)
{
    const MolangNode *left = node->first;
    const bool is_unset = left->kind == NODE_NAME && left->name_kind < NAME_ANIM_TIME &&
                          !find_variable(analysis, left->text) && !given_value(analysis, left);
    return trend_of(analysis, is_unset ? left->next : left);
}

static Trend block_trend(Analysis *analysis, const MolangNode *block)
{
    Trend last = known(0);
    for (const MolangNode *child = block->first; child && !analysis->has_returned;
         child = child->next)
        last = trend_of(analysis, child);
    return analysis->expression->dialect.last_statement_counts ? last : known(0);
}

static void note_result(Analysis *analysis, Trend result)
{
    if (analysis->has_returned)
        return;
    analysis->returned =
        analysis->may_have_returned ? either(analysis, analysis->returned, result) : result;
    analysis->may_have_returned = true;
    analysis->has_returned = !analysis->is_conditional;
}

static Trend loop_trend(Analysis *analysis, const MolangNode *node)
{
    const Trend rounds = trend_of(analysis, node->first);
    if (!rounds.is_known)
        return give_up(analysis);
    for (int round = 1; round <= rounds.value.number && analysis->visits < VISIT_LIMIT; round++)
        trend_of(analysis, node->first->next);
    return known(0);
}

static bool is_call_of(const MolangNode *node, const char *const *names)
{
    return node->kind == NODE_MATH && text_is_one_of(node->function->name, names);
}

/* Returns false unless the result is a sum of the operands, each times a known number. */
static bool find_linear_slope(const MolangNode *node, const Trend *operands, double *slope)
{
    const Trend a = operands[0];
    const Trend b = operands[1];
    const Trend share = operands[2];
    const bool is_lerp = is_call_of(node, (const char *const[]){"lerp", NULL});
    if (node->kind == NODE_NEGATE)
        *slope = -a.slope;
    else if (node->kind == NODE_ADD)
        *slope = a.slope + b.slope;
    else if (node->kind == NODE_SUBTRACT)
        *slope = a.slope - b.slope;
    else if (node->kind == NODE_MULTIPLY && a.is_known)
        *slope = a.value.number * b.slope;
    else if (node->kind == NODE_MULTIPLY && b.is_known)
        *slope = a.slope * b.value.number;
    else if (node->kind == NODE_DIVIDE && b.is_known && !is_zero(b))
        *slope = a.slope / b.value.number;
    else if (is_call_of(node, (const char *const[]){"to_deg", "to_rad", NULL}))
        *slope = node->function->plain(a.slope);
    else if (is_lerp && a.is_known && b.is_known)
        *slope = (b.value.number - a.value.number) * share.slope;
    else if (is_lerp && share.is_known)
        *slope = a.slope + (b.slope - a.slope) * share.value.number;
    else
        return false;
    return true;
}

/* For an operator or a function, of whose operands at least one is not known. */
static Trend varying_trend(Analysis *analysis, const MolangNode *node, const Trend *operands)
{
    static const char *const of_angles[] = {"sin", "cos", "min_angle", NULL};
    static const char *const roundings[] = {"floor",         "ceil",  "round",
                                            "round_half_up", "trunc", NULL};
    const bool is_remainder =
        node->kind == NODE_REMAINDER || is_call_of(node, (const char *const[]){"mod", NULL});
    Trend result = REPEATING;
    if (is_call_of(node, of_angles)) {
        add_cycle(analysis, operands[0], 360);
    } else if (is_remainder && operands[1].is_known && !is_zero(operands[1])) {
        add_cycle(analysis, operands[0], operands[1].value.number);
    } else if (is_call_of(node, roundings)) {
        add_cycle(analysis, operands[0], 1);
        result.slope = operands[0].slope;
    } else if (!find_linear_slope(node, operands, &result.slope)) {
        for (size_t i = 0; i < MATH_MOST_ARGUMENTS; i++)
            need_no_slope(analysis, operands[i]);
    }
    return result;
}

static Trend operation_trend(Analysis *analysis, const MolangNode *node)
{
    const size_t frequency_count = analysis->frequencies->count;
    const bool repeated = analysis->repeats;
    Trend operands[MATH_MOST_ARGUMENTS] = {known(0), known(0), known(0)};
    size_t count = 0;
    bool all_known = true;
    for (const MolangNode *child = node->first; child && count < MATH_MOST_ARGUMENTS;
         child = child->next) {
        operands[count] = trend_of(analysis, child);
        all_known = all_known && operands[count].is_known;
        count++;
    }
    const bool is_random = node->kind == NODE_MATH && node->function->trait == MATH_RANDOM;
    if (all_known)
        return is_random ? REPEATING : fold(analysis, node, operands, count);
    /* Authors switch a term off by a factor of 0, and its rhythm must not lengthen the period. */
    const bool is_switched_off =
        node->kind == NODE_MULTIPLY && (is_zero(operands[0]) || is_zero(operands[1]));
    if (is_switched_off && !node_holds(node, NODE_ASSIGN)) {
        analysis->frequencies->count = frequency_count;
        analysis->repeats = repeated;
        return known(0);
    }
    return varying_trend(analysis, node, operands);
}

static Trend trend_of(Analysis *analysis, const MolangNode *node)
{
    analysis->visits++;
    switch (node->kind) {
    case NODE_NUMBER:
        return known(node->number);
    case NODE_STRING:
        return (Trend){.is_known = true, .value = {0, node->text}};
    case NODE_THIS:
    case NODE_INDEX:
    case NODE_FOR_EACH:
    case NODE_ARROW:
        return REPEATING;
    case NODE_NAME:
        return name_trend(analysis, node);
    case NODE_GROUP:
        return trend_of(analysis, node->first);
    case NODE_FALLBACK:
        return fallback_trend(analysis, node);
    case NODE_AND:
    case NODE_OR:
        return logic_trend(analysis, node);
    case NODE_CHOICE:
        return choice_trend(analysis, node);
    case NODE_ASSIGN:
        return assign(analysis, node);
    case NODE_BLOCK:
        return block_trend(analysis, node);
    case NODE_LOOP:
        return loop_trend(analysis, node);
    case NODE_RETURN:
        note_result(analysis, trend_of(analysis, node->first));
        return known(0);
    case NODE_BREAK:
    case NODE_CONTINUE:
        return give_up(analysis);
    default:
        return operation_trend(analysis, node);
    }
}

static bool expression_repeats(Analysis *analysis, const Molang *expression, bool is_angle)
{
    if (!expression->root)
        return true;
    analysis->expression = expression;
    analysis->may_have_returned = analysis->has_returned = false;
    note_result(analysis, trend_of(analysis, expression->root));
    if (is_angle)
        add_cycle(analysis, analysis->returned, 360);
    else
        need_no_slope(analysis, analysis->returned);
    return analysis->repeats && analysis->visits < VISIT_LIMIT;
}

const Molang *molang_find_cycles(MolangSeries series, const MolangVars *given,
                                 Frequencies *frequencies)
{
    Analysis analysis = {.scope = {.given = given, .anim_time = 1, .life_time = 1},
                         .frequencies = frequencies,
                         .repeats = true};
    const Molang *drifting = NULL;
    for (size_t i = 0; i < series.count && !drifting; i++)
        if (!expression_repeats(&analysis, series.expressions[i], series.are_angles))
            drifting = series.expressions[i];
    ARRAY_FREE(analysis.variables);
    molang_scope_free(&analysis.scope);
    return drifting;
}
