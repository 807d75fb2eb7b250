/* Parses binary operators by precedence climbing, for every grammar. */
#ifndef KEYBONE_MOLANG_OPERATORS_H
#define KEYBONE_MOLANG_OPERATORS_H

#include "parser.h"

typedef struct {
    const char *spelling;
    NodeKind kind;
    int level;                /* from 1 up; a higher level binds tighter */
    int level_before_1_18_20; /* 0 if the engine's version makes no difference */
} Operator;

/* A grammar's operators, and how it reads what stands around them. */
typedef struct {
    const Operator *items; /* longer spellings come before their prefixes */
    size_t count;
    bool (*accept)(Parser *parser, const char *spelling);
    MolangNode *(*parse_operand)(Parser *parser);
} Operators;

extern const Operators STANDARD_OPERATORS, SPLIT_OPERATORS;

/* Reads operands for as long as operators join them. */
MolangNode *operators_parse(const Operators *operators, Parser *parser);
/* Returns 0 if the grammar has no such operator. */
int operators_level(const Operators *operators, const MolangDialect *dialect, NodeKind kind);

#endif
