/* Evaluates an expression by walking its tree. Arithmetic is done in doubles, but comparisons in
 * floats, as the games make them, so that 0.1 + 0.2 == 0.3 holds. A result that is NaN or too big
 * for a float becomes 0, though a dialect may carry infinity as far as the final result. */
#include "tree.h"
#include "vars.h"

#include "keybone/base/names.h"
#include "keybone/base/text.h"

#include <float.h>
#include <math.h>

/* LOOP_LIMIT is the game's limit on the rounds of one loop. The other two are ours: a step is a
 * visit to a node, and they bound the steps of one evaluation and of all loops in one scope. */
enum { LOOP_LIMIT = 1024, STEP_LIMIT = 1 << 17, SCOPE_STEP_LIMIT = 1 << 28 };

/* Any flow but FLOW_ON makes the enclosing blocks stop. */
typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct {
    MolangScope *scope;
    const MolangDialect *dialect;
    Flow flow;
    MolangValue returned;
    size_t steps;
} Run;

static MolangValue evaluate(Run *run, const MolangNode *node);

static MolangValue number(double value)
{
    return (MolangValue){fabs(value) <= (double)FLT_MAX ? value : 0, NULL};
}

/* The result of arithmetic. Where 5/0 is infinite, math.min(5/0, 3) must still be 3. */
static MolangValue computed(const Run *run, double value)
{
    if (fabs(value) <= (double)FLT_MAX)
        return (MolangValue){value, NULL};
    const bool keeps_it = isinf(value) && run->dialect->division == MOLANG_BY_ZERO_IS_INFINITE;
    return (MolangValue){keeps_it ? value : 0, NULL};
}

static bool splits_at_operators(const Run *run)
{
    return run->dialect->grammar == MOLANG_GRAMMAR_SPLIT_AT_OPERATORS;
}

static MolangValue truth(bool value)
{
    return number(value ? 1 : 0);
}

static double number_of(Run *run, const MolangNode *node)
{
    return evaluate(run, node).number;
}

/* Looks for a name with its argument, such as query.property('a'). */
static const MolangVar *find_keyed(const MolangScope *scope, const char *keyed_name)
{
    const uint32_t hash = name_hash(keyed_name);
    const MolangVar *var = vars_find(&scope->assigned, keyed_name, hash);
    return var ? var : vars_find(scope->given, keyed_name, hash);
}

static MolangVars *store_of(MolangScope *scope, const MolangNode *name)
{
    return name->name_kind == NAME_TEMPORARY ? &scope->temporary : &scope->assigned;
}

static double read_clock(const MolangScope *scope, NameKind kind)
{
    if (kind == NAME_ANIM_TIME)
        return scope->anim_time;
    if (kind == NAME_LIFE_TIME)
        return scope->life_time;
    if (kind == NAME_LIFE_TICKS)
        return scope->life_time * TICKS_IN_A_SECOND;
    return scope->key_progress;
}

/* Looks in the order that MolangScope describes. An unset name gives false, and the value 0. */
static bool read_name(Run *run, const MolangNode *node, MolangValue *value)
{
    MolangScope *scope = run->scope;
    const MolangVar *var = NULL;
    if (node->name_kind == NAME_UNDEFINED && !vars_find(scope->given, node->text, node->hash)) {
        *value = number(0);
        return false;
    }
    if (node->keyed_name)
        var = find_keyed(scope, node->keyed_name);
    if (!var)
        var = vars_find(store_of(scope, node), node->text, node->hash);
    if (!var)
        var = vars_find(scope->given, node->text, node->hash);
    if (!var && node->input_name)
        var = vars_find(scope->given, node->input_name, name_hash(node->input_name));
    if (var) {
        *value = var->value;
        return true;
    }
    if (node->name_kind >= NAME_ANIM_TIME) {
        *value = number(read_clock(scope, node->name_kind));
        return true;
    }
    if (node->first && scope->answer) {
        const double argument = number_of(run, node->first);
        double answer = 0;
        if (scope->answer(scope->answer_context, node->text, argument, &answer)) {
            *value = number(answer);
            return true;
        }
    }
    var = vars_find(scope->assumed, node->text, node->hash);
    *value = var ? var->value : number(0);
    return var != NULL;
}

/* To a grammar that has no structs, v.a.x is a name like any other. */
static bool may_have_structs(const Run *run)
{
    const MolangScope *scope = run->scope;
    const bool stored = scope->assigned.may_have_structs || scope->temporary.may_have_structs ||
                        (scope->given && scope->given->may_have_structs);
    return stored && !splits_at_operators(run);
}

static bool names_struct(const Run *run, const MolangNode *node)
{
    return may_have_structs(run) && scope_has_struct(run->scope, node->text);
}

/* Evaluates the left side of ??. Gives false if that is unset, or belongs to another entity. */
static bool try_evaluate(Run *run, const MolangNode *node, MolangValue *value)
{
    if (node->kind == NODE_NAME)
        return read_name(run, node, value) || names_struct(run, node);
    if (node->kind == NODE_GROUP)
        return try_evaluate(run, node->first, value);
    if (node->kind == NODE_FALLBACK) {
        if (try_evaluate(run, node->first, value))
            return true;
        return try_evaluate(run, node->first->next, value);
    }
    *value = evaluate(run, node);
    return node->kind != NODE_ARROW;
}

static MolangValue call_math(Run *run, const MolangNode *node)
{
    double arguments[MATH_MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (const MolangNode *argument = node->first; argument; argument = argument->next)
        if (count < node->function->argument_count)
            arguments[count++] = number_of(run, argument);
    if (node->function->plain)
        return computed(run, node->function->plain(arguments[0]));
    const MathCall call = {arguments, count, node->variant, &run->scope->random_state};
    return computed(run, node->function->call(&call));
}

static void run_loop(Run *run, const MolangNode *node)
{
    const double rounds = fmin(number_of(run, node->first), LOOP_LIMIT);
    for (int round = 1; round <= rounds && !run->scope->overworked; round++) {
        const size_t before = run->steps;
        evaluate(run, node->first->next);
        run->scope->loop_work += run->steps - before;
        if (run->steps >= STEP_LIMIT || run->scope->loop_work >= SCOPE_STEP_LIMIT)
            run->scope->overworked = true;
        const Flow flow = run->flow;
        if (flow != FLOW_RETURN)
            run->flow = FLOW_ON;
        if (flow == FLOW_RETURN || flow == FLOW_BREAK)
            return;
    }
}

static bool is_literal(const MolangNode *node)
{
    while (node->kind == NODE_GROUP || node->kind == NODE_NEGATE)
        node = node->first;
    return node->kind == NODE_NUMBER;
}

static double divide_by_zero(const Run *run, double dividend)
{
    if (run->dialect->division == MOLANG_BY_ZERO_IS_DIVIDEND)
        return dividend;
    if (run->dialect->division == MOLANG_BY_ZERO_IS_INFINITE)
        return dividend * HUGE_VAL;
    return 0;
}

/* Before 1.19.60 Bedrock dropped the sign of a divisor that was not a literal. */
static double divide(const Run *run, double dividend, double divisor, const MolangNode *written)
{
    if (divisor == 0)
        return divide_by_zero(run, dividend);
    if (dialect_is_before(*run->dialect, MOLANG_ENGINE(1, 19, 60)) && !is_literal(written))
        return dividend / fabs(divisor);
    return dividend / divisor;
}

static bool are_equal(MolangValue a, MolangValue b)
{
    if (a.string || b.string)
        return a.string && b.string && text_equal(a.string, b.string);
    return (float)a.number == (float)b.number;
}

static MolangValue apply_operator(Run *run, const MolangNode *node)
{
    const MolangValue left = evaluate(run, node->first);
    const MolangValue right = evaluate(run, node->first->next);
    const double a = left.number;
    const double b = right.number;
    switch (node->kind) {
    case NODE_POWER:
        return computed(run, pow(a, b));
    case NODE_REMAINDER:
        return computed(run, b == 0 ? divide_by_zero(run, a) : fmod(a, b));
    case NODE_MULTIPLY:
        return computed(run, a * b);
    case NODE_DIVIDE:
        return computed(run, divide(run, a, b, node->first->next));
    case NODE_ADD:
        return computed(run, a + b);
    case NODE_SUBTRACT:
        return computed(run, a - b);
    case NODE_LESS:
        return truth((float)a < (float)b);
    case NODE_LESS_EQUAL:
        return truth((float)a <= (float)b);
    case NODE_GREATER:
        return truth((float)a > (float)b);
    case NODE_GREATER_EQUAL:
        return truth((float)a >= (float)b);
    case NODE_EQUAL:
        return truth(are_equal(left, right));
    default:
        return truth(!are_equal(left, right));
    }
}

/* The branch of a conditional that is taken. It is NULL for "0 ? a", which has no else. */
static const MolangNode *choose_branch(Run *run, const MolangNode *choice)
{
    const MolangNode *then = choice->first->next;
    return number_of(run, choice->first) != 0 ? then : then->next;
}

/* What is assigned: a value, or a whole struct. */
typedef struct {
    MolangValue value;
    const char *struct_name; /* or NULL */
    bool is_set;             /* as ?? sees it */
} Operand;

static Operand assign_operand(Run *run, const MolangNode *node);

/* A struct passes through brackets, conditionals, ?? and other assignments. Any other operator
 * sees it as 0. */
static Operand evaluate_operand(Run *run, const MolangNode *node)
{
    Operand operand = {.is_set = true};
    run->steps++;
    switch (node->kind) {
    case NODE_GROUP:
        return evaluate_operand(run, node->first);
    case NODE_ASSIGN:
        return assign_operand(run, node);
    case NODE_FALLBACK:
        operand = evaluate_operand(run, node->first);
        return operand.is_set ? operand : evaluate_operand(run, node->first->next);
    case NODE_CHOICE: {
        const MolangNode *branch = choose_branch(run, node);
        if (branch)
            operand = evaluate_operand(run, branch);
        operand.is_set = true;
        return operand;
    }
    default:
        if (node->kind == NODE_NAME && names_struct(run, node))
            operand.struct_name = node->text;
        else
            operand.is_set = try_evaluate(run, node, &operand.value);
        return operand;
    }
}

static void store_value(Run *run, const MolangNode *target, MolangValue value)
{
    MolangScope *scope = run->scope;
    MolangVars *store = store_of(scope, target);
    const bool may_replace_struct = store->may_have_structs && !splits_at_operators(run);
    const bool may_change_shape = target->is_member || may_replace_struct;
    /* A name that already holds a value has no members, so there is nothing to clear. */
    if (may_change_shape && !vars_find(store, target->text, target->hash))
        scope_clear_name(scope, target->text);
    vars_set_hashed(store, target->text, target->hash, value);
}

static Operand assign_operand(Run *run, const MolangNode *node)
{
    const MolangNode *target = node->first;
    Operand operand = evaluate_operand(run, target->next);
    operand.is_set = true;
    if (target->kind != NODE_NAME)
        return operand;
    if (!operand.struct_name) {
        store_value(run, target, operand.value);
        return operand;
    }
    scope_copy_struct(run->scope, target->text, operand.struct_name);
    run->steps += run->scope->assigned.count + run->scope->temporary.count;
    operand.struct_name = target->text;
    return operand;
}

/* An assignment to another entity's variable, through ->, stores nothing. */
static MolangValue assign(Run *run, const MolangNode *node)
{
    if (may_have_structs(run))
        return assign_operand(run, node).value;
    const MolangNode *target = node->first;
    const MolangValue value = evaluate(run, target->next);
    if (target->kind == NODE_NAME)
        store_value(run, target, value);
    return value;
}

static MolangValue run_block(Run *run, const MolangNode *block)
{
    MolangValue last = number(0);
    for (const MolangNode *child = block->first; child && run->flow == FLOW_ON; child = child->next)
        last = evaluate(run, child);
    return run->dialect->last_statement_counts ? last : number(0);
}

static MolangValue evaluate(Run *run, const MolangNode *node)
{
    const MolangNode *child = node->first;
    MolangValue value = number(0);
    run->steps++;
    switch (node->kind) {
    case NODE_NUMBER:
        return number(node->number);
    case NODE_STRING:
        return (MolangValue){0, node->text};
    case NODE_THIS:
        return number(run->scope->this_value);
    case NODE_NAME:
        read_name(run, node, &value);
        return value;
    case NODE_FALLBACK:
        try_evaluate(run, node, &value);
        return value;
    case NODE_MATH:
        return call_math(run, node);
    case NODE_GROUP:
        return evaluate(run, child);
    case NODE_INDEX: /* a clip has no arrays and no other entities */
    case NODE_FOR_EACH:
    case NODE_ARROW:
        return value;
    case NODE_NOT:
        return truth(number_of(run, child) == 0);
    case NODE_NEGATE:
        return computed(run, -number_of(run, child));
    case NODE_AND:
        return truth(number_of(run, child) != 0 && number_of(run, child->next) != 0);
    case NODE_OR:
        return truth(number_of(run, child) != 0 || number_of(run, child->next) != 0);
    case NODE_CHOICE:
        child = choose_branch(run, node);
        return child ? evaluate(run, child) : value;
    case NODE_ASSIGN:
        return assign(run, node);
    case NODE_BLOCK:
        return run_block(run, node);
    case NODE_LOOP:
        run_loop(run, node);
        return value;
    case NODE_RETURN:
        run->returned = evaluate(run, child);
        run->flow = FLOW_RETURN;
        return value;
    case NODE_BREAK:
        run->flow = FLOW_BREAK;
        return value;
    case NODE_CONTINUE:
        run->flow = FLOW_CONTINUE;
        return value;
    default:
        return apply_operator(run, node);
    }
}

double molang_evaluate(const Molang *expression, MolangScope *scope)
{
    if (!expression->root)
        return 0;
    Run run = {.scope = scope, .dialect = &expression->dialect};
    scope->temporary.count = 0;
    const MolangValue value = evaluate(&run, expression->root);
    return number(run.flow == FLOW_RETURN ? run.returned.number : value.number).number;
}
