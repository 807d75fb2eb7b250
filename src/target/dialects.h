/* Each runtime's Molang, as the value of its row's `dialect`. */
#ifndef KEYBONE_TARGET_DIALECTS_H
#define KEYBONE_TARGET_DIALECTS_H

#include "keybone/molang/dialect.h"

extern const MolangFunctionChange GECKOLIB_FUNCTIONS[], COBBLEMON_FUNCTIONS[], YSM_FUNCTIONS[];
extern const char *const COBBLEMON_UNDEFINED_NAMES[];
extern const char *const YSM_NAMESPACES[];

#define GECKOLIB_MOLANG                                                                            \
    .title = "GeckoLib", .grammar = MOLANG_GRAMMAR_SPLIT_AT_OPERATORS,                             \
    .division = MOLANG_BY_ZERO_IS_DIVIDEND, .this_word = MOLANG_THIS_IS_UNKNOWN,                   \
    .function_changes = GECKOLIB_FUNCTIONS, .last_statement_counts = true

#define DIALECT_GECKOLIB4                                                                          \
    {                                                                                              \
        GECKOLIB_MOLANG, .reads_lone_numbers = true                                                \
    }
#define DIALECT_GECKOLIB5                                                                          \
    {                                                                                              \
        GECKOLIB_MOLANG                                                                            \
    }

#define DIALECT_COBBLEMON                                                                          \
    {                                                                                              \
        .title = "Cobblemon", .grammar = MOLANG_GRAMMAR_FIRST_EXPRESSION,                          \
        .division = MOLANG_BY_ZERO_IS_INFINITE, .this_word = MOLANG_THIS_IS_ONE,                   \
        .function_changes = COBBLEMON_FUNCTIONS, .undefined_names = COBBLEMON_UNDEFINED_NAMES,     \
        .clock_is_variable = true, .limb_swing = "variable.limb_swing",                            \
        .limb_swing_amount = "variable.limb_swing_amount"                                          \
    }

/* That the last statement counts is inferred: real models end many values in ";" with no return. */
#define DIALECT_YSM                                                                                \
    {                                                                                              \
        .title = "YSM", .this_word = MOLANG_THIS_IS_UNKNOWN, .function_changes = YSM_FUNCTIONS,    \
        .namespaces = YSM_NAMESPACES, .last_statement_counts = true, .fault_plays_zero = true      \
    }

/* Its last statement is taken to count, as in the GeckoLib that it follows. */
#define DIALECT_PAL                                                                                \
    {                                                                                              \
        .title = "PAL", .last_statement_counts = true, .limb_swing = "query.limb_swing",           \
        .limb_swing_amount = "query.limb_swing_amount"                                             \
    }

#endif
