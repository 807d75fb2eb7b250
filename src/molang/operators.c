/* Every binary operator groups to the left, so its right side takes only those that bind tighter.
 */
#include "operators.h"

static int level_of(const Operator *binary, const MolangDialect *dialect)
{
    if (binary->level_before_1_18_20 && dialect_is_before(*dialect, MOLANG_ENGINE(1, 18, 20)))
        return binary->level_before_1_18_20;
    return binary->level;
}

/* Steps over the next token if it is an operator of at least that level. Gives NULL otherwise. */
static const Operator *accept_operator(const Operators *operators, Parser *parser, int least_level)
{
    for (size_t i = 0; i < operators->count; i++) {
        const Operator *binary = &operators->items[i];
        if (*parser->at != *binary->spelling ||
            level_of(binary, &parser->result->dialect) < least_level)
            continue;
        if (operators->accept(parser, binary->spelling))
            return binary;
    }
    return NULL;
}

static MolangNode *parse_from_level(const Operators *operators, Parser *parser, int least_level)
{
    MolangNode *left = operators->parse_operand(parser);
    while (left) {
        const Operator *binary = accept_operator(operators, parser, least_level);
        if (!binary)
            break;
        const int tighter = level_of(binary, &parser->result->dialect) + 1;
        left = join(parser, binary->kind, left, parse_from_level(operators, parser, tighter));
    }
    return left;
}

MolangNode *operators_parse(const Operators *operators, Parser *parser)
{
    return parse_from_level(operators, parser, 1);
}

int operators_level(const Operators *operators, const MolangDialect *dialect, NodeKind kind)
{
    for (size_t i = 0; i < operators->count; i++)
        if (operators->items[i].kind == kind)
            return level_of(&operators->items[i], dialect);
    return 0;
}
