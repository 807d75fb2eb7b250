/* Walks the tree. Arithmetic is in doubles, and comparisons in floats as the games make them, so
 * that 0.1 + 0.2 == 0.3 holds. Whatever is not finite becomes 0. */
#include "tree.h"
#include "vars.h"

#include "keybone/base/names.h"
#include "keybone/base/text.h"

#include <float.h>
#include <math.h>

/* The game's limit on one loop, and ours on the nodes visited by one expression and in one scope.
 */
enum { LOOP_LIMIT = 1024, STEP_LIMIT = 1 << 17, SCOPE_STEP_LIMIT = 1 << 28 };

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct {
    MolangScope *scope;
    MolangDialect dialect;
    Flow flow;
    MolangValue returned;
    size_t steps;
} Run;

static MolangValue evaluate(Run *run, const MolangNode *node);

static MolangValue number(double value)
{
    return (MolangValue){fabs(value) <= (double)FLT_MAX ? value : 0, NULL};
}

static MolangValue truth(bool value)
{
    return number(value ? 1 : 0);
}

static double number_of(Run *run, const MolangNode *node)
{
    return evaluate(run, node).number;
}

/* Gives false, and 0, for a name that is unset. */
static bool read_name(Run *run, const MolangNode *node, MolangValue *value)
{
    const MolangScope *scope = run->scope;
    const MolangVar *var = node->keyed_name ? vars_find(&scope->assigned, node->keyed_name,
                                                        name_hash(node->keyed_name))
                                            : NULL;
    if (!var && node->keyed_name)
        var = vars_find(scope->given, node->keyed_name, name_hash(node->keyed_name));
    if (!var)
        var = vars_find(node->name_kind == NAME_TEMPORARY ? &scope->temporary : &scope->assigned,
                        node->text, node->hash);
    if (!var)
        var = vars_find(scope->given, node->text, node->hash);
    if (!var && node->name_kind >= NAME_ANIM_TIME) {
        *value = number(node->name_kind == NAME_ANIM_TIME   ? scope->anim_time
                        : node->name_kind == NAME_LIFE_TIME ? scope->life_time
                                                            : scope->key_progress);
        return true;
    }
    double answer = 0;
    if (!var && node->first && scope->answer &&
        scope->answer(scope->answer_context, node->text, number_of(run, node->first), &answer)) {
        *value = number(answer);
        return true;
    }
    if (!var)
        var = vars_find(scope->assumed, node->text, node->hash);
    *value = var ? var->value : number(0);
    return var != NULL;
}

/* GeckoLib's Molang has no structs: to it, v.a.x is a name like any other. */
static bool may_have_structs(const Run *run)
{
    const MolangScope *scope = run->scope;
    const bool stored = scope->assigned.may_have_structs || scope->temporary.may_have_structs ||
                        (scope->given && scope->given->may_have_structs);
    return stored && !run->dialect.geckolib;
}

static bool names_struct(const Run *run, const MolangNode *node)
{
    return may_have_structs(run) && scope_has_struct(run->scope, node->text);
}

/* The left side of ??: false if it is unset or on an entity that is not there. */
static bool try_evaluate(Run *run, const MolangNode *node, MolangValue *value)
{
    if (node->kind == NODE_NAME)
        return read_name(run, node, value) || names_struct(run, node);
    if (node->kind == NODE_GROUP)
        return try_evaluate(run, node->first, value);
    if (node->kind == NODE_FALLBACK)
        return try_evaluate(run, node->first, value) || try_evaluate(run, node->first->next, value);
    *value = evaluate(run, node);
    return node->kind != NODE_ARROW;
}

static MolangValue call_math(Run *run, const MolangNode *node)
{
    double arguments[MATH_MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (const MolangNode *argument = node->first; argument; argument = argument->next)
        arguments[count++] = number_of(run, argument);
    const MathCall call = {arguments, node->variant, run->dialect, &run->scope->random_state};
    return number(node->function->call ? node->function->call(&call)
                                       : node->function->plain(arguments[0]));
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
    return node->kind == NODE_GROUP || node->kind == NODE_NEGATE ? is_literal(node->first)
                                                                 : node->kind == NODE_NUMBER;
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
    const bool drops_sign = run->dialect.engine && run->dialect.engine < MOLANG_ENGINE(1, 19, 60);
    const double a = left.number;
    const double b = right.number;
    switch (node->kind) {
    case NODE_MULTIPLY:
        return number(a * b);
    case NODE_DIVIDE:
        return number(b == 0 ? 0
                             : a / (drops_sign && !is_literal(node->first->next) ? fabs(b) : b));
    case NODE_ADD:
        return number(a + b);
    case NODE_SUBTRACT:
        return number(a - b);
    case NODE_LESS:
        return truth((float)a < (float)b);
    case NODE_LESS_EQUAL:
        return truth((float)a <= (float)b);
    case NODE_GREATER:
        return truth((float)a > (float)b);
    case NODE_GREATER_EQUAL:
        return truth((float)a >= (float)b);
    default:
        return truth(are_equal(left, right) == (node->kind == NODE_EQUAL));
    }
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
        const MolangNode *branch = node->first->next;
        if (number_of(run, node->first) == 0)
            branch = branch->next;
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
    MolangVars *store = target->name_kind == NAME_TEMPORARY ? &scope->temporary : &scope->assigned;
    const bool may_replace_struct = store->may_have_structs && !run->dialect.geckolib;
    if ((target->is_member || may_replace_struct) && !vars_find(store, target->text, target->hash))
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

static MolangValue run_statement(Run *run, const MolangNode *node)
{
    const MolangNode *child = node->first;
    MolangValue value = number(0);
    if (node->kind == NODE_BLOCK) {
        for (; child && run->flow == FLOW_ON; child = child->next)
            evaluate(run, child);
    } else if (node->kind == NODE_LOOP) {
        run_loop(run, node);
    } else if (node->kind == NODE_RETURN) {
        run->returned = evaluate(run, child);
        run->flow = FLOW_RETURN;
    } else if (node->kind == NODE_ASSIGN) {
        value = assign(run, node);
    } else {
        run->flow = node->kind == NODE_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
    }
    return value;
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
        return number(-number_of(run, child));
    case NODE_AND:
        return truth(number_of(run, child) != 0 && number_of(run, child->next) != 0);
    case NODE_OR:
        return truth(number_of(run, child) != 0 || number_of(run, child->next) != 0);
    case NODE_CHOICE:
        child = number_of(run, child) != 0 ? child->next : child->next->next;
        return child ? evaluate(run, child) : value;
    case NODE_BLOCK:
    case NODE_LOOP:
    case NODE_RETURN:
    case NODE_ASSIGN:
    case NODE_BREAK:
    case NODE_CONTINUE:
        return run_statement(run, node);
    default:
        return apply_operator(run, node);
    }
}

double molang_evaluate(const Molang *expression, MolangScope *scope)
{
    if (!expression->root)
        return 0;
    Run run = {.scope = scope, .dialect = expression->dialect};
    scope->temporary.count = 0;
    const MolangValue value = evaluate(&run, expression->root);
    return run.flow == FLOW_RETURN ? run.returned.number : value.number;
}
