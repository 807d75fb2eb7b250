/* The compiled form of an expression. */
#ifndef KEYBONE_MOLANG_TREE_H
#define KEYBONE_MOLANG_TREE_H

#include "keybone/molang/molang.h"

/* From NODE_MULTIPLY on, the operators are listed from the tightest to the loosest. rewrite.c
 * compares kinds to tell where it needs brackets. */
typedef enum {
    NODE_NUMBER,
    NODE_STRING,
    NODE_THIS,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_NAME,  /* children: a query's arguments */
    NODE_MATH,  /* children: the arguments */
    NODE_INDEX, /* array.name[child] */
    NODE_GROUP,
    NODE_BLOCK,
    NODE_RETURN,
    NODE_LOOP,
    NODE_FOR_EACH,
    NODE_ARROW,
    NODE_NOT,
    NODE_NEGATE,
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
    NAME_ANIM_TIME,
    NAME_LIFE_TIME,
    NAME_KEY_PROGRESS
} NameKind;

enum { MATH_MOST_ARGUMENTS = 3 };

typedef struct {
    const double *arguments;
    size_t variant; /* which easing */
    MolangDialect dialect;
    uint64_t *random_state;
} MathCall;

typedef struct {
    const char *name;
    size_t argument_count;
    double (*call)(const MathCall *call);
    double (*plain)(double); /* in place of `call` */
    enum { MATH_SHARED, MATH_RANDOM, MATH_DIFFERS, MATH_STANDARD_ONLY, MATH_JAVA_ONLY } trait;
} MathFunction;

typedef struct MolangNode {
    NodeKind kind;
    NameKind name_kind;
    size_t start, end; /* in the source */
    size_t height;
    double number;
    const char *text; /* a full name, or a string's contents */
    uint32_t hash;
    bool is_member;         /* of a struct, as variable.a.x is */
    const char *keyed_name; /* as in query.property('a'), if its first argument is a string */
    const MathFunction *function;
    size_t variant;
    struct MolangNode *first, *next;
} MolangNode;

/* Whether the pack asks for an engine older than `engine`, and so keeps that engine's quirks. */
static inline bool dialect_is_before(MolangDialect dialect, unsigned engine)
{
    return dialect.engine != 0 && dialect.engine < engine;
}

/* The length of the name that starts the text, dots included; 0 if none does. */
size_t molang_name_length(const char *text);
/* `name` is what follows "math.". For an easing, `variant` is set to its index. */
const MathFunction *molang_find_function(const char *name, size_t *variant);
/* The nearest function's name, or NULL. */
const char *molang_suggest_function(const char *name);
/* Fills in the expression's uses and inputs from its tree. */
void molang_survey(Arena *arena, Molang *expression);

#endif
