/* What the grammars share. Only the first fault is recorded; after it no node can be made, so every
 * function gives NULL and the parse unwinds. */
#ifndef KEYBONE_MOLANG_PARSER_H
#define KEYBONE_MOLANG_PARSER_H

#include "tree.h"

/* These keep the stack small. The first bounds the parser's recursion, and the second that of
 * everything that walks the tree. */
enum { NESTING_LIMIT = 256, HEIGHT_LIMIT = 2048 };

typedef struct {
    Arena *arena;
    Molang *result;
    const char *at;  /* at a token, never at space */
    size_t consumed; /* where the previous token ended */
    size_t nesting;
    bool pi_is_hidden; /* by a variable of that name; see parse_split.c */
} Parser;

static inline size_t offset_of(const Parser *parser)
{
    return (size_t)(parser->at - parser->result->source);
}

static inline MolangNode *fail_at(Parser *parser, MolangFault fault, size_t offset,
                                  const char *text)
{
    if (parser->result->fault == MOLANG_VALID) {
        parser->result->fault = fault;
        parser->result->fault_offset = offset;
        parser->result->fault_text = text;
    }
    return NULL;
}

static inline MolangNode *fail(Parser *parser, const char *text)
{
    return fail_at(parser, MOLANG_BAD_SYNTAX, offset_of(parser), text);
}

/* Makes a node that ends at the last token read, from children linked by `next`. */
static inline MolangNode *make(Parser *parser, NodeKind kind, size_t start, MolangNode *children)
{
    if (parser->result->fault != MOLANG_VALID)
        return NULL;
    MolangNode *node = arena_alloc(parser->arena, 1, sizeof *node);
    *node = (MolangNode){.kind = kind, .start = start, .end = parser->consumed, .first = children};
    for (; children; children = children->next)
        if (children->height >= node->height)
            node->height = children->height + 1;
    if (node->height > HEIGHT_LIMIT)
        return fail(parser, "more than the limit of 2048 operators in a row");
    return node;
}

static inline MolangNode *join(Parser *parser, NodeKind kind, MolangNode *left, MolangNode *right)
{
    if (!left || !right)
        return NULL;
    left->next = right;
    return make(parser, kind, left->start, left);
}

static inline MolangNode *make_number(Parser *parser, size_t start, double value)
{
    MolangNode *node = make(parser, NODE_NUMBER, start, NULL);
    if (node)
        node->number = value;
    return node;
}

/* Calls `parse` one level deeper. All recursion in a grammar passes through here, so that the
 * limit on nesting holds. */
static inline MolangNode *nested(Parser *parser, MolangNode *(*parse)(Parser *))
{
    if (parser->nesting == NESTING_LIMIT)
        return fail(parser, "nested deeper than the limit of 256 levels");
    parser->nesting++;
    MolangNode *node = parse(parser);
    parser->nesting--;
    return node;
}

/* The length of the digits that start the text, with a '.' and more digits if those follow. */
size_t decimal_length(const char *text);
NameKind parser_name_kind(const Parser *parser, const char *full_name);
MolangNode *parser_make_name(Parser *parser, size_t start, const char *name, NameKind kind,
                             MolangNode *arguments);
/* In these two, `name` begins with "math.". */
MolangNode *parser_fail_function(Parser *parser, size_t start, const char *name);
MolangNode *parser_fail_arguments(Parser *parser, size_t start, const char *name, size_t wanted,
                                  size_t count);

/* Each grammar reads a whole source. */
MolangNode *parser_read_standard(Parser *parser);
MolangNode *parser_read_split(Parser *parser);

#endif
