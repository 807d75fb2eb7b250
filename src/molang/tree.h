/* The compiled form of an expression. */
#ifndef KEYBONE_MOLANG_TREE_H
#define KEYBONE_MOLANG_TREE_H

#include "keybone/base/text.h"
#include "keybone/molang/molang.h"

enum { TICKS_IN_A_SECOND = 20 };

/* From NODE_POWER on, the operators are listed from the tightest to the loosest, as the standard
 * grammar has them. molang_level gives their order in any dialect.
 *
 * A node's range is in the source as it was written, spaces included. Text that the runtime ignores
 * at the end lies outside the root's range. */
typedef enum {
    NODE_NUMBER,
    NODE_STRING,
    NODE_THIS,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_NAME,  /* children: a query's arguments */
    NODE_MATH,  /* children: the arguments, which some grammars let be too many or too few */
    NODE_INDEX, /* array.name[child] */
    NODE_GROUP,
    NODE_BLOCK,
    NODE_RETURN,
    NODE_LOOP,
    NODE_FOR_EACH,
    NODE_ARROW,
    NODE_NOT,
    NODE_NEGATE,
    NODE_POWER,
    NODE_REMAINDER,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_LESS,
    NODE_LESS_EQUAL,
    NODE_GREATER,
    NODE_GREATER_EQUAL,
    NODE_EQUAL,
    NODE_NOT_EQUAL,
    NODE_AND,
    NODE_OR,
    NODE_CHOICE, /* children: condition, then, and perhaps else */
    NODE_FALLBACK,
    NODE_ASSIGN
} NodeKind;

/* The clocks come last, from NAME_ANIM_TIME on. */
typedef enum {
    NAME_PLAIN,
    NAME_TEMPORARY,
    /* A word that nothing defines, and so is 0: "NaN" or math.nope(2) in a grammar that takes them,
     * or one of the dialect's `undefined_names`. It is no input. */
    NAME_UNDEFINED,
    NAME_ANIM_TIME, /* the clip's clock, however the dialect spells it */
    NAME_LIFE_TIME, /* the entity's age in seconds */
    NAME_LIFE_TICKS,
    NAME_KEY_PROGRESS
} NameKind;

enum { MATH_MOST_ARGUMENTS = 3 };

typedef struct {
    const double *arguments;
    size_t argument_count;
    size_t variant; /* which easing */
    uint64_t *random_state;
} MathCall;

/* One meaning. Two dialects compute the same thing exactly if they share the row. */
typedef struct {
    const char *name; /* of the meaning, which a dialect may call something else */
    size_t argument_count;
    double (*call)(const MathCall *call);
    double (*plain)(double); /* in place of `call` */
    enum { MATH_SHARED, MATH_RANDOM, MATH_DIFFERS } trait;
} MathFunction;

typedef struct MolangNode {
    NodeKind kind;
    NameKind name_kind;
    size_t start, end; /* in the source */
    size_t height;
    double number;
    const char *text; /* a full name, or a string's contents */
    uint32_t hash;
    /* For v.x in a grammar where that is not variable.x: "variable.x", the input that feeds it. */
    const char *input_name;
    bool is_member;         /* of a struct, as variable.a.x is */
    const char *keyed_name; /* as in query.property('a'), if its first argument is a string */
    const MathFunction *function;
    size_t variant;
    struct MolangNode *first, *next;
} MolangNode;

static inline bool is_name_character(char c)
{
    return is_word_character(c) || c == '.';
}

static inline bool node_is_binary(const MolangNode *node)
{
    return node->kind >= NODE_POWER && node->kind <= NODE_OR;
}

static inline size_t node_child_count(const MolangNode *node)
{
    size_t count = 0;
    for (const MolangNode *child = node->first; child; child = child->next)
        count++;
    return count;
}

/* NULL if it has no children. */
static inline const MolangNode *node_last_child(const MolangNode *node)
{
    const MolangNode *child = node->first;
    while (child && child->next)
        child = child->next;
    return child;
}

/* The first of the children that are evaluated. The target of an assignment is not. */
static inline const MolangNode *node_first_read(const MolangNode *node)
{
    return node->kind == NODE_ASSIGN ? node->first->next : node->first;
}

/* For a NODE_NAME, the name under which the user gives it a value. */
static inline const char *node_input_name(const MolangNode *node)
{
    return node->input_name ? node->input_name : node->text;
}

/* Whether the pack asks for an engine older than `engine`, and so keeps that engine's quirks. */
static inline bool dialect_is_before(MolangDialect dialect, unsigned engine)
{
    return dialect.engine != 0 && dialect.engine < engine;
}

/* Whether the node, or one at any depth below it, is of that kind. */
bool node_holds(const MolangNode *node, NodeKind kind);
/* Whether the expression reads the name before it sets it. */
bool molang_has_input(const Molang *expression, const char *name);

/* The length of the name that starts the text, dots included; 0 if none does. */
size_t molang_name_length(const char *text);
/* How tightly a node of that kind binds; a higher level is tighter. Binary operators of one level
 * group to the left. What is no operator, such as a name or a bracket, has the highest level. */
int molang_level(const MolangDialect *dialect, NodeKind kind);

/* What the dialect means by math.NAME, or NULL. For an easing, `variant` is set to its index. */
const MathFunction *molang_find_function(const MolangDialect *dialect, const char *name,
                                         size_t *variant);
/* What follows "math." in the dialect's name for a meaning, or NULL if it has none. All easings
 * are "ease". */
const char *molang_function_name(const MolangDialect *dialect, const MathFunction *function);
/* The fewest arguments that the function takes. */
size_t molang_least_arguments(const MathFunction *function);
/* The name of the dialect's function that is spelled most like it, or NULL. */
const char *molang_suggest_function(const MolangDialect *dialect, const char *name);
/* Fills in the expression's uses and inputs from its tree. */
void molang_survey(Arena *arena, Molang *expression);

#endif
