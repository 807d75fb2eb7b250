/* Parses the standard grammar, and its lenient form MOLANG_GRAMMAR_FIRST_EXPRESSION, by precedence
 * climbing. */
#include "operators.h"
#include "vars.h"

#include "keybone/base/names.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const Operator OPERATORS[] = {
    {"||", NODE_OR, 1, 2},        {"&&", NODE_AND, 2, 1},        {"==", NODE_EQUAL, 3, 3},
    {"!=", NODE_NOT_EQUAL, 3, 3}, {"<=", NODE_LESS_EQUAL, 4, 3}, {">=", NODE_GREATER_EQUAL, 4, 3},
    {"<", NODE_LESS, 4, 3},       {">", NODE_GREATER, 4, 3},     {"+", NODE_ADD, 5, 5},
    {"-", NODE_SUBTRACT, 5, 5},   {"*", NODE_MULTIPLY, 6, 6},    {"/", NODE_DIVIDE, 6, 6},
};

static MolangNode *parse_expression(Parser *parser);
static MolangNode *parse_statements(Parser *parser, size_t start, char close);

static bool is_lenient(const Parser *parser)
{
    return parser->result->dialect.grammar == MOLANG_GRAMMAR_FIRST_EXPRESSION;
}

/* Whether the lenient grammar passes over the character, as it does the '.' of ".5". */
static bool starts_no_token(const char *at)
{
    if (*at == '\0' || is_letter(*at) || is_digit(*at))
        return false;
    if (text_starts_with(at, "&&") || text_starts_with(at, "||"))
        return false;
    return !strchr("()[]{}<>=!+-*/?:;,'", *at);
}

static void advance(Parser *parser, size_t length)
{
    parser->at += length;
    parser->consumed = offset_of(parser);
    while (is_space(*parser->at))
        parser->at++;
    while (is_lenient(parser) && starts_no_token(parser->at))
        parser->at++;
}

/* Steps over the token if it comes next. */
static bool accept(Parser *parser, const char *spelling)
{
    if (*parser->at != *spelling || !text_starts_with(parser->at, spelling))
        return false;
    advance(parser, strlen(spelling));
    return true;
}

/* Reads "(a, b)" if it comes next. */
static MolangNode *parse_arguments(Parser *parser, size_t *count)
{
    MolangNode *first = NULL;
    MolangNode **link = &first;
    *count = 0;
    if (!accept(parser, "("))
        return NULL;
    if (accept(parser, ")"))
        return NULL;
    do {
        *link = parse_expression(parser);
        if (!*link)
            return NULL;
        link = &(*link)->next;
        (*count)++;
    } while (accept(parser, ","));
    if (!accept(parser, ")"))
        return fail(parser, "expected ',' or ')'");
    return first;
}

static MolangNode *parse_call(Parser *parser, NodeKind kind, size_t start, const char *name,
                              size_t wanted)
{
    size_t count = 0;
    MolangNode *arguments = parse_arguments(parser, &count);
    if (count != wanted)
        return parser_fail_arguments(parser, start, name, wanted, count);
    return make(parser, kind, start, arguments);
}

/* In the lenient grammar, an unknown word or function is 0 and its arguments are passed over. */
static MolangNode *parse_undefined(Parser *parser, size_t start, const char *word)
{
    size_t count = 0;
    return parser_make_name(parser, start, word, NAME_UNDEFINED, parse_arguments(parser, &count));
}

static MolangNode *parse_math(Parser *parser, size_t start, const char *name)
{
    size_t variant = 0;
    const MathFunction *function =
        molang_find_function(&parser->result->dialect, name + strlen("math."), &variant);
    if (!function && is_lenient(parser))
        return parse_undefined(parser, start, name);
    if (!function)
        return parser_fail_function(parser, start, name);
    size_t count = 0;
    MolangNode *arguments = parse_arguments(parser, &count);
    if (count != function->argument_count && !is_lenient(parser))
        return parser_fail_arguments(parser, start, name, function->argument_count, count);
    MolangNode *node = make(parser, NODE_MATH, start, arguments);
    if (node) {
        node->function = function;
        node->variant = variant;
    }
    return node;
}

static bool is_in_namespaces(const char *name, const char *const *namespaces)
{
    for (; *namespaces; namespaces++)
        if (text_starts_with(name, *namespaces))
            return true;
    return false;
}

/* Reads the rest of array.name[index], after the opening bracket. */
static MolangNode *parse_index(Parser *parser, size_t start, const char *name)
{
    MolangNode *index = parse_expression(parser);
    if (!accept(parser, "]"))
        return fail(parser, "expected ']'");
    MolangNode *item = make(parser, NODE_INDEX, start, index);
    if (item)
        item->text = name;
    return item;
}

static MolangNode *parse_name(Parser *parser, size_t start, const char *name)
{
    const MolangDialect *dialect = &parser->result->dialect;
    if (dialect->namespaces && !is_in_namespaces(name, dialect->namespaces))
        return fail_at(parser, MOLANG_BAD_SYNTAX, start,
                       arena_printf(parser->arena, "%s has no namespace '%.*s'",
                                    molang_dialect_title(dialect), (int)strcspn(name, "."), name));
    if (accept(parser, "["))
        return parse_index(parser, start, name);
    size_t count = 0;
    MolangNode *node = parser_make_name(parser, start, name, parser_name_kind(parser, name),
                                        parse_arguments(parser, &count));
    if (node)
        node->is_member = name_is_member(name);
    return node;
}

static MolangNode *parse_this(Parser *parser, size_t start, const char *word)
{
    const MolangDialect *dialect = &parser->result->dialect;
    if (dialect->this_word == MOLANG_THIS_IS_ONE)
        return make_number(parser, start, 1);
    if (dialect->this_word == MOLANG_THIS_IS_UNKNOWN)
        return fail_at(
            parser, MOLANG_BAD_SYNTAX, start,
            arena_printf(parser->arena, "%s has no 'this'", molang_dialect_title(dialect)));
    return parse_call(parser, NODE_THIS, start, word, 0);
}

static MolangNode *parse_word(Parser *parser, size_t start)
{
    static const struct {
        const char *word;
        NodeKind kind;
        size_t argument_count;
    } keywords[] = {{"break", NODE_BREAK, 0},
                    {"continue", NODE_CONTINUE, 0},
                    {"loop", NODE_LOOP, 2},
                    {"for_each", NODE_FOR_EACH, 3}};
    const char *word = arena_strndup(parser->arena, parser->at, molang_name_length(parser->at));
    advance(parser, strlen(word));
    const char *name = molang_full_name(parser->arena, word);
    if (name && text_starts_with(name, "math."))
        return parse_math(parser, start, name);
    if (name)
        return parse_name(parser, start, name);
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (text_equal_folded(word, keywords[i].word))
            return parse_call(parser, keywords[i].kind, start, word, keywords[i].argument_count);
    if (text_equal_folded(word, "this"))
        return parse_this(parser, start, word);
    if (text_equal_folded(word, "true"))
        return make_number(parser, start, 1);
    if (text_equal_folded(word, "false"))
        return make_number(parser, start, 0);
    if (text_equal_folded(word, "return"))
        return make(parser, NODE_RETURN, start, parse_expression(parser));
    if (is_lenient(parser))
        return parse_undefined(parser, start, word);
    return fail_at(
        parser, MOLANG_BAD_SYNTAX, start,
        arena_printf(parser->arena, "'%s' is not a number or a name like query.x", word));
}

static MolangNode *parse_string(Parser *parser, size_t start)
{
    const char *close = strchr(parser->at + 1, '\'');
    if (!close)
        return fail(parser, "this string has no closing quote");
    const size_t length = (size_t)(close - parser->at) - 1;
    const char *text = arena_strndup(parser->arena, parser->at + 1, length);
    advance(parser, length + 2);
    MolangNode *node = make(parser, NODE_STRING, start, NULL);
    if (node)
        node->text = text;
    return node;
}

static MolangNode *fail_unexpected(Parser *parser, char expected)
{
    if (*parser->at == ')')
        return fail(parser, "this ')' closes nothing");
    if (*parser->at == '\0' || *parser->at == ';')
        return fail(parser, arena_printf(parser->arena, "a '%c' is missing", expected));
    return fail(parser, "expected an operator here");
}

static MolangNode *parse_primary(Parser *parser)
{
    const size_t start = offset_of(parser);
    const size_t digits =
        is_lenient(parser) ? decimal_length(parser->at) : number_length(parser->at);
    if (digits) {
        const double value = number_value(parser->at, digits);
        const bool has_suffix = to_lower(parser->at[digits]) == 'f'; /* as in 0.5f */
        advance(parser, has_suffix ? digits + 1 : digits);
        return make_number(parser, start, value);
    }
    if (molang_name_length(parser->at))
        return parse_word(parser, start);
    if (*parser->at == '\'')
        return parse_string(parser, start);
    if (accept(parser, "{"))
        return parse_statements(parser, start, '}');
    if (*parser->at == '\0')
        return fail(parser, "the expression ends too early");
    if (!accept(parser, "("))
        return fail(parser, "expected a value here");
    MolangNode *inner = parse_expression(parser);
    if (!accept(parser, ")"))
        return fail_unexpected(parser, ')');
    return make(parser, NODE_GROUP, start, inner);
}

static MolangNode *parse_unary(Parser *parser)
{
    const size_t start = offset_of(parser);
    if (accept(parser, "-"))
        return make(parser, NODE_NEGATE, start, nested(parser, parse_unary));
    if (accept(parser, "!"))
        return make(parser, NODE_NOT, start, nested(parser, parse_unary));
    if (is_lenient(parser) && accept(parser, "+"))
        return nested(parser, parse_unary);
    MolangNode *node = parse_primary(parser);
    while (node && accept(parser, "->"))
        node = join(parser, NODE_ARROW, node, parse_primary(parser));
    return node;
}

const Operators STANDARD_OPERATORS = {OPERATORS, COUNT_OF(OPERATORS), accept, parse_unary};

/* Before 1.18.10, a ? b : c ? d : e meant (a ? b : c) ? d : e. */
static MolangNode *parse_choice(Parser *parser)
{
    const bool groups_left = dialect_is_before(parser->result->dialect, MOLANG_ENGINE(1, 18, 10));
    MolangNode *node = operators_parse(&STANDARD_OPERATORS, parser);
    while (node && !text_starts_with(parser->at, "??") && accept(parser, "?")) {
        MolangNode *then = parse_expression(parser);
        if (then && accept(parser, ":"))
            then->next = groups_left ? operators_parse(&STANDARD_OPERATORS, parser)
                                     : nested(parser, parse_choice);
        node = join(parser, NODE_CHOICE, node, then);
    }
    return node;
}

static bool is_assignable(const MolangNode *node)
{
    if (node->kind == NODE_ARROW)
        return true;
    return node->kind == NODE_NAME && !node->first && !text_starts_with(node->text, "query.") &&
           !text_starts_with(node->text, "context.");
}

static MolangNode *parse_assignment(Parser *parser)
{
    MolangNode *node = parse_choice(parser);
    while (node && accept(parser, "??"))
        node = join(parser, NODE_FALLBACK, node, parse_choice(parser));
    if (!node || *parser->at != '=')
        return node;
    if (!is_assignable(node))
        return fail(parser, "only a variable can be assigned to");
    advance(parser, 1);
    return join(parser, NODE_ASSIGN, node, parse_expression(parser));
}

static MolangNode *parse_expression(Parser *parser)
{
    return nested(parser, parse_assignment);
}

/* Reads statements up to and including `close`, which is '}' for a block and '\0' for the whole
 * source. A source with no ';' gives its one expression and not a block, or 0 if it is empty. */
static MolangNode *parse_statements(Parser *parser, size_t start, char close)
{
    MolangNode *first = NULL;
    MolangNode **link = &first;
    bool has_semicolon = false;
    while (*parser->at != close) {
        if (accept(parser, ";")) {
            has_semicolon = true;
            continue;
        }
        if (*parser->at == '\0')
            return fail_unexpected(parser, close);
        *link = parse_expression(parser);
        if (!*link)
            return NULL;
        link = &(*link)->next;
        if (*parser->at != ';' && *parser->at != close)
            return fail_unexpected(parser, close);
    }
    if (close)
        advance(parser, 1);
    else if (!has_semicolon)
        return first ? first : make_number(parser, parser->consumed, 0);
    return make(parser, NODE_BLOCK, start, first);
}

MolangNode *parser_read_standard(Parser *parser)
{
    advance(parser, 0);
    if (!is_lenient(parser))
        return parse_statements(parser, 0, '\0');
    if (*parser->at == '\0')
        return fail(parser, "the expression is empty");
    return parse_expression(parser);
}
