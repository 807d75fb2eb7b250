/* How one runtime's Molang differs from the standard. doc/molang.md has examples of each trait. */
#ifndef KEYBONE_MOLANG_DIALECT_H
#define KEYBONE_MOLANG_DIALECT_H

#include <stdbool.h>

/* The runtime that defines the file format and standard Molang, and gives both its name. */
#define FORMAT_TITLE "Bedrock"

#define MOLANG_ENGINE(major, minor, patch) ((major)*1000000U + (minor)*1000U + (patch))

typedef enum {
    MOLANG_GRAMMAR_STANDARD,
    /* The standard operators, read leniently. Characters that start no token are skipped, so ".5"
     * is 5. Numbers have no exponent, a '+' may lead a value, and an unknown word or function is 0
     * in its place. Whatever follows the first whole expression is ignored, statements too. */
    MOLANG_GRAMMAR_FIRST_EXPRESSION,
    /* Spaces are removed and the text is split at its operators, which include '%' and '^'.
     * Comparisons bind tightest. A piece that is not digits or a function is a variable, and only
     * "q." is short for anything. There are no strings,
     * braces, loops, structs, temporaries, `this` or "??". */
    MOLANG_GRAMMAR_SPLIT_AT_OPERATORS
} MolangGrammar;

typedef enum {
    MOLANG_BY_ZERO_IS_ZERO,
    MOLANG_BY_ZERO_IS_DIVIDEND,
    MOLANG_BY_ZERO_IS_INFINITE
} MolangDivision;

typedef enum { MOLANG_THIS_IS_VALUE, MOLANG_THIS_IS_ONE, MOLANG_THIS_IS_UNKNOWN } MolangThis;

/* A math function that is added, missing or different. `meaning` names a row in one of math.c's
 * tables, and is NULL if the function is missing. The name "ease" stands for all the easings. */
typedef struct {
    const char *name, *meaning;
} MolangFunctionChange;

/* A zeroed dialect is that of the newest Bedrock. Each list may be NULL, and ends in a NULL name.
 */
typedef struct {
    const char *title; /* whose it is, in messages; NULL for the standard */
    MolangGrammar grammar;
    MolangDivision division;
    MolangThis this_word;
    unsigned engine; /* the pack's min_engine_version as MOLANG_ENGINE gives it, or 0 */
    const MolangFunctionChange *function_changes;
    /* Full names that are standard but that the runtime is known not to define. They read as 0. */
    const char *const *undefined_names;
    /* If there is a list, a name in any other namespace is a fault. Each ends in its dot. */
    const char *const *namespaces;
    /* variable.anim_time is the clip's clock. query.anim_time is then the entity's age in seconds,
     * and variable.age_in_ticks the same in ticks. */
    bool clock_is_variable;
    /* A text that is only a number is read in full (".5", "1e2"), whatever the grammar says. */
    bool reads_lone_numbers;
    bool last_statement_counts; /* statements with no return give the last one's value, not 0 */
    bool fault_plays_zero;      /* a part that does not parse is 0, even in a scale */
    bool pi_is_hidden;          /* an expression loaded earlier had MOLANG_HIDES_PI */
    /* The full names of the walk's phase and strength, where they are not the standard ones. */
    const char *limb_swing, *limb_swing_amount;
} MolangDialect;

static inline const char *molang_dialect_title(const MolangDialect *dialect)
{
    return dialect->title ? dialect->title : FORMAT_TITLE;
}

/* The full name of the clip's own clock. */
static inline const char *molang_clock_name(const MolangDialect *dialect)
{
    return dialect->clock_is_variable ? "variable.anim_time" : "query.anim_time";
}

/* What a message calls the time that runs on from clip to clip. */
static inline const char *molang_life_time_title(const MolangDialect *dialect)
{
    return dialect->clock_is_variable ? "the entity's age (query.anim_time)" : "query.life_time";
}

#endif
