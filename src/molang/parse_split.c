/* Parses MOLANG_GRAMMAR_SPLIT_AT_OPERATORS. The runtime removes all spaces before it reads an
 * expression, so here a space may stand inside any token: "1 0" is 10 and "> =" is ">=". Nodes keep
 * their places in the source as it was written. */
#include "operators.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const Operator OPERATORS[] = {
    {"+", NODE_ADD, 1, 0},        {"-", NODE_SUBTRACT, 1, 0},    {"*", NODE_MULTIPLY, 2, 0},
    {"/", NODE_DIVIDE, 2, 0},     {"%", NODE_REMAINDER, 2, 0},   {"^", NODE_POWER, 3, 0},
    {"||", NODE_OR, 4, 0},        {"&&", NODE_AND, 4, 0},        {"==", NODE_EQUAL, 4, 0},
    {"!=", NODE_NOT_EQUAL, 4, 0}, {"<=", NODE_LESS_EQUAL, 4, 0}, {">=", NODE_GREATER_EQUAL, 4, 0},
    {"<", NODE_LESS, 4, 0},       {">", NODE_GREATER, 4, 0},
};

static const char RETURN[] = "return ";

static MolangNode *parse_expression(Parser *parser);

/* Steps to `end`, which is just after a token, and over the space there. */
static void advance_to(Parser *parser, const char *end)
{
    parser->at = end;
    parser->consumed = offset_of(parser);
    while (is_space(*parser->at))
        parser->at++;
}

/* Where the token would end if it came next, or NULL if it does not. */
static const char *token_end(const Parser *parser, const char *spelling)
{
    const char *at = parser->at;
    for (; *spelling; spelling++, at++) {
        while (is_space(*at))
            at++;
        if (*at != *spelling)
            return NULL;
    }
    return at;
}

static bool accept(Parser *parser, const char *spelling)
{
    const char *end = token_end(parser, spelling);
    if (end)
        advance_to(parser, end);
    return end != NULL;
}

/* Fails with a message that begins with the runtime's title. */
static MolangNode *fail_lacking(Parser *parser, size_t offset, const char *what)
{
    const char *title = molang_dialect_title(&parser->result->dialect);
    return fail_at(parser, MOLANG_BAD_SYNTAX, offset,
                   arena_printf(parser->arena, "%s has no %s", title, what));
}

/* Fails at a token that cannot stand where it does. `otherwise` is the message, unless the token
 * belongs to a part of standard Molang that this grammar lacks. */
static MolangNode *fail_unexpected(Parser *parser, const char *otherwise)
{
    static const struct {
        const char *token, *what;
    } lacking[] = {{"'", "strings"}, {"{", "braces"}, {"}", "braces"},
                   {"[", "arrays"},  {"??", "'?\?'"}, {"+", "'+' before a value"}};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (token_end(parser, lacking[i].token))
            return fail_lacking(parser, offset_of(parser), lacking[i].what);
    return fail(parser, otherwise);
}

static bool ends_statement(const Parser *parser)
{
    return *parser->at == '\0' || *parser->at == ';';
}

static bool close_bracket(Parser *parser)
{
    if (accept(parser, ")"))
        return true;
    fail_unexpected(parser,
                    ends_statement(parser) ? "a ')' is missing" : "expected an operator here");
    return false;
}

/* Reads all that comes before the next operator, and gives it in lower case without spaces. */
static const char *read_word(Parser *parser)
{
    const char *end = parser->at;
    for (const char *at = end; is_name_character(*at) || is_space(*at); at++)
        if (!is_space(*at))
            end = at + 1;
    char *word = arena_alloc(parser->arena, (size_t)(end - parser->at) + 1, 1);
    size_t length = 0;
    for (const char *at = parser->at; at < end; at++)
        if (!is_space(*at))
            word[length++] = to_lower(*at);
    word[length] = '\0';
    advance_to(parser, end);
    return word;
}

static MolangNode *parse_call(Parser *parser, size_t start, const char *name,
                              const MathFunction *function)
{
    MolangNode *first = NULL;
    MolangNode **link = &first;
    size_t count = 0;
    if (accept(parser, "(") && !accept(parser, ")")) {
        do {
            *link = parse_expression(parser);
            if (!*link)
                return NULL;
            link = &(*link)->next;
            count++;
        } while (accept(parser, ","));
        if (!close_bracket(parser))
            return NULL;
    }
    if (count < molang_least_arguments(function))
        return parser_fail_arguments(parser, start, name, function->argument_count, count);
    MolangNode *node = make(parser, NODE_MATH, start, first);
    if (node)
        node->function = function;
    return node;
}

/* Explains why a word that is no function cannot have a '(' after it. */
static MolangNode *fail_call(Parser *parser, size_t start, const char *word)
{
    if (text_starts_with(word, "math."))
        return parser_fail_function(parser, start, word);
    if (text_starts_with(word, "q.") || text_starts_with(word, "query."))
        return fail_lacking(parser, start, "queries with arguments");
    if (text_starts_with(word, "return"))
        return fail_at(parser, MOLANG_BAD_SYNTAX, start,
                       "'return' counts only with no space before it and one after it");
    if (!is_letter(*word))
        return fail(parser, "expected an operator here");
    return fail_lacking(parser, start, arena_printf(parser->arena, "function %s", word));
}

/* Any word is a variable to the runtime, but these were plainly meant as something else, so no
 * mod's code will give them a value. */
static bool is_never_defined(const Parser *parser, size_t start, const char *word)
{
    static const char *const words[] = {"true",  "false",    "this",      "nan",    "infinity",
                                        "break", "continue", "undefined", "return", NULL};
    return is_digit(*word) || *word == '.' || text_is_one_of(word, words) ||
           text_starts_with(word, "math.") ||
           text_starts_with_folded(parser->result->source + start, RETURN);
}

static MolangNode *make_variable(Parser *parser, size_t start, const char *word)
{
    if (is_never_defined(parser, start, word))
        return parser_make_name(parser, start, word, NAME_UNDEFINED, NULL);
    const char *standard = molang_full_name(parser->arena, word);
    const char *name = standard && text_starts_with(word, "q.") ? standard : word;
    MolangNode *node = parser_make_name(parser, start, name, parser_name_kind(parser, name), NULL);
    if (node && standard && !text_equal(standard, name))
        node->input_name = standard;
    return node;
}

/* The runtime looks for a function with the '-' still on its name. So it takes "-math.pi" for a
 * variable, which from then on hides the function. */
static MolangNode *parse_word(Parser *parser, bool follows_minus)
{
    const size_t start = offset_of(parser);
    const char *word = read_word(parser);
    const size_t digits = decimal_length(word);
    const bool is_called = *parser->at == '(';
    if (word[digits] == '\0' && !is_called)
        return make_number(parser, start, number_value(word, digits));
    if (text_equal(word, "math.pi") && !is_called) {
        parser->pi_is_hidden |= follows_minus;
        if (parser->pi_is_hidden)
            return make_variable(parser, start, word);
    }
    size_t variant = 0;
    const MathFunction *function = NULL;
    if (text_starts_with(word, "math."))
        function = molang_find_function(&parser->result->dialect, word + strlen("math."), &variant);
    if (function)
        return parse_call(parser, start, word, function);
    return is_called ? fail_call(parser, start, word) : make_variable(parser, start, word);
}

static MolangNode *parse_primary(Parser *parser, bool follows_minus)
{
    const size_t start = offset_of(parser);
    if (is_name_character(*parser->at))
        return parse_word(parser, follows_minus);
    if (ends_statement(parser))
        return fail(parser, "the expression ends too early");
    if (!accept(parser, "("))
        return fail_unexpected(parser, "expected a value here");
    MolangNode *inner = parse_expression(parser);
    return close_bracket(parser) ? make(parser, NODE_GROUP, start, inner) : NULL;
}

/* A sign is part of the word that it stands before, so -2^2 is 4. */
static MolangNode *parse_unary(Parser *parser)
{
    const size_t start = offset_of(parser);
    if (accept(parser, "!"))
        return make(parser, NODE_NOT, start, nested(parser, parse_unary));
    if (!accept(parser, "-"))
        return parse_primary(parser, false);
    if (*parser->at == '-')
        return fail_lacking(parser, start, "'--' before a value");
    if (*parser->at == '!')
        return make(parser, NODE_NEGATE, start, nested(parser, parse_unary));
    return make(parser, NODE_NEGATE, start, parse_primary(parser, true));
}

const Operators SPLIT_OPERATORS = {OPERATORS, COUNT_OF(OPERATORS), accept, parse_unary};

static MolangNode *parse_choice(Parser *parser)
{
    MolangNode *condition = operators_parse(&SPLIT_OPERATORS, parser);
    const size_t question = offset_of(parser);
    if (!condition || token_end(parser, "??") || !accept(parser, "?"))
        return condition;
    MolangNode *then = parse_expression(parser);
    if (!then)
        return NULL;
    if (!accept(parser, ":"))
        return fail_lacking(parser, question, "'?' without ':'");
    then->next = nested(parser, parse_choice);
    return join(parser, NODE_CHOICE, condition, then);
}

static MolangNode *parse_assignment(Parser *parser)
{
    MolangNode *node = parse_choice(parser);
    if (!node || *parser->at != '=')
        return node;
    if (node->kind != NODE_NAME)
        return fail(parser, "only a variable can be assigned to");
    accept(parser, "=");
    return join(parser, NODE_ASSIGN, node, parse_expression(parser));
}

static MolangNode *parse_expression(Parser *parser)
{
    return nested(parser, parse_assignment);
}

/* `return` is looked for before the spaces are removed, at the very start of a statement. Anywhere
 * else it merges with the word after it. */
static MolangNode *parse_statement(Parser *parser)
{
    const size_t start = offset_of(parser);
    const bool returns = start == parser->consumed && text_starts_with(parser->at, RETURN);
    if (returns)
        advance_to(parser, parser->at + strlen(RETURN));
    MolangNode *node = parse_expression(parser);
    if (node && *parser->at == ')')
        return fail(parser, "this ')' closes nothing");
    if (node && !ends_statement(parser))
        return fail_unexpected(parser, "expected an operator here");
    return returns ? make(parser, NODE_RETURN, start, node) : node;
}

/* A source with no ';' gives its one statement and not a block, or 0 if it is empty. What follows
 * a return is never read. */
MolangNode *parser_read_split(Parser *parser)
{
    MolangNode *first = NULL;
    MolangNode **link = &first;
    bool has_semicolon = false;
    bool returned = false;
    advance_to(parser, parser->at);
    while (*parser->at != '\0' && !returned) {
        if (*parser->at != ';') {
            *link = parse_statement(parser);
            if (!*link)
                return NULL;
            returned = (*link)->kind == NODE_RETURN;
            link = &(*link)->next;
        }
        has_semicolon |= accept(parser, ";");
    }
    if (has_semicolon)
        return make(parser, NODE_BLOCK, 0, first);
    return first ? first : make_number(parser, parser->consumed, 0);
}
