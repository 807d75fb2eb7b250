/* Molang: compiled once into a tree that keeps its place in the source, so that it can be
 * evaluated, and rewritten without disturbing the rest of the text. */
#ifndef KEYBONE_MOLANG_MOLANG_H
#define KEYBONE_MOLANG_MOLANG_H

#include "keybone/base/buffer.h"
#include "keybone/base/names.h"
#include "keybone/molang/dialect.h"

#include <stdint.h>

typedef enum { MOLANG_VALID, MOLANG_BAD_SYNTAX, MOLANG_UNKNOWN_FUNCTION } MolangFault;

/* What an expression uses, as bits. */
typedef enum {
    MOLANG_USES_CLOCK = 1 << 0,     /* the clip's clock, or query.key_frame_lerp_time */
    MOLANG_USES_LIFE_TIME = 1 << 1, /* the entity's age, by whatever name */
    MOLANG_USES_THIS = 1 << 2,
    MOLANG_USES_RANDOM = 1 << 3,
    MOLANG_USES_DIALECT = 1 << 4, /* a function that the dialects do not share */
    MOLANG_USES_FOREIGN = 1 << 5, /* another mod's namespace */
    MOLANG_USES_STATEMENTS = 1 << 6,
    MOLANG_USES_RETURN = 1 << 7,
    MOLANG_USES_KEY_PROGRESS = 1 << 8,
    MOLANG_SETS_VARIABLE = 1 << 9, /* one that outlives the evaluation */
    MOLANG_HIDES_PI = 1 << 10      /* it has "-math.pi", where that makes every later math.pi 0 */
} MolangUse;

typedef struct {
    const char *source;
    MolangDialect dialect;
    MolangFault fault;
    const char *fault_text;
    size_t fault_offset;
    unsigned uses;
    const char *const *inputs; /* full names that it reads and does not set, clocks aside */
    size_t input_count;
    struct MolangNode *root; /* NULL if it has a fault */
} Molang;

/* Always gives a result, which lives in the arena; look at its `fault`. */
NEVER_NULL const Molang *molang_compile(Arena *arena, const char *source, MolangDialect dialect);
/* "Q.Foo" gives "query.foo". NULL if the text is not NAMESPACE.NAME or QUERY('TEXT'). */
const char *molang_full_name(Arena *arena, const char *name);
/* The same for a name that the user gives a value to. It may be a bare word where the dialect has
 * such variables. */
const char *molang_input_name(Arena *arena, MolangDialect dialect, const char *name);
/* Whether the dialect reads the text as the number that it seems to be, and if so sets `value`.
 * ".5" is a half in the standard, but 5 or 0 elsewhere, and must be compiled there. */
bool molang_read_number(MolangDialect dialect, const char *text, double *value);
/* Whether two expressions, perhaps of different dialects, are sure to give the same value at every
 * time. It knows this only of plain arithmetic on the clocks, and gives false for anything else. */
bool molang_surely_alike(const Molang *a, const Molang *b);
/* Adds the entity properties that it reads, each as query.property('NAME'). */
void molang_list_properties(const Molang *expression, Strings *names);

typedef struct {
    double number;
    const char *string; /* NULL for a number */
} MolangValue;

typedef struct {
    const char *name;
    uint32_t hash;
    MolangValue value;
} MolangVar;

/* Values by full name. It keeps pointers to names and strings, not copies. */
typedef struct {
    MolangVar *items; /* the first three members make it an ARRAY */
    size_t count, capacity;
    bool may_have_structs; /* false saves the search for them */
} MolangVars;

void molang_vars_set(MolangVars *vars, const char *name, MolangValue value);
const MolangValue *molang_vars_get(const MolangVars *vars, const char *name);
/* Whether the name has a value or is a struct. */
bool molang_vars_have(const MolangVars *vars, const char *name);

/* What expressions see. A name is looked for in `assigned`, `given`, the clocks and `assumed`,
 * in that order, and is 0 if none has it. */
typedef struct {
    const MolangVars *given, *assumed; /* either may be NULL */
    MolangVars assigned, temporary;
    Strings copied_names; /* of the members that copies of structs have made */
    NameIndex copied_name_index;
    double anim_time, life_time, key_progress;
    double this_value;
    uint64_t random_state;
    uint64_t loop_work; /* steps taken in loops so far */
    bool overworked;    /* a limit on work was reached, so all later loops are skipped */
    /* Answers queries that have arguments, and is asked before `assumed`. It may be NULL. */
    bool (*answer)(const void *context, const char *name, double argument, double *value);
    const void *answer_context;
} MolangScope;

/* What the user gives to expressions: values for their names, and a seed for random functions. */
typedef struct {
    MolangVars vars;
    uint64_t seed;
    bool seed_given;
} MolangInputs;

/* A fresh scope that reads the inputs, which must outlive it. The caller frees it. */
static inline MolangScope molang_scope_for(const MolangInputs *inputs)
{
    return (MolangScope){.given = &inputs->vars, .random_state = inputs->seed};
}

/* Always finite; 0 for an expression with a fault. */
double molang_evaluate(const Molang *expression, MolangScope *scope);
/* The copy has variables of its own, and may outlive the original. The caller frees it. */
MolangScope molang_scope_copy(const MolangScope *scope);
void molang_scope_free(MolangScope *scope);

/* How a mirror changes an expression. Applying one twice gives the first text back. */
typedef struct {
    bool negate_result;    /* which also negates `this` */
    const Strings *inputs; /* full names that change sign */
} MolangMirror;

/* These add the new source to `out`. The expression must have no fault. */
void molang_mirror(const Molang *expression, MolangMirror mirror, Buffer *out);
void molang_add_number(const Molang *expression, double amount, Buffer *out);

/* Whether it is a list of statements with no return, which always gives 0. */
bool molang_lacks_return(const Molang *expression);
/* Makes it return its last statement; false if that has no value. */
bool molang_add_return(const Molang *expression, Buffer *out);

/* Whether two expressions are the same but for spaces, letter case, short names and brackets. */
bool molang_same(const Molang *a, const Molang *b);

/* Adds the source for the expression times a number. */
void molang_multiply(const Molang *expression, double factor, Buffer *out);
/* Adds the source for a + b or a * b; false if either has statements. */
bool molang_join(const Molang *a, char operation, const Molang *b, Buffer *out);

/* What replaces query.anim_time: anim_time * scale + offset, taken modulo `wrap` unless `wrap`
 * is 0. */
typedef struct {
    double scale, offset, wrap;
} MolangClock;

void molang_retime(const Molang *expression, MolangClock clock, Buffer *out);
/* Makes the expression read the entity's age as so many seconds less. */
void molang_delay_life_time(const Molang *expression, double seconds, Buffer *out);

#endif
