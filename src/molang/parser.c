/* Chooses a grammar, and holds the steps that the grammars share. */
#include "parser.h"

#include "keybone/base/names.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "operators.h"

#include <string.h>

/* The levels around those of the binary operators. */
enum {
    LEVEL_RETURN = -3,
    LEVEL_ASSIGN,
    LEVEL_FALLBACK,
    LEVEL_CHOICE,
    LEVEL_UNARY = 10,
    LEVEL_PRIMARY
};

int molang_level(const MolangDialect *dialect, NodeKind kind)
{
    switch (kind) {
    case NODE_RETURN:
        return LEVEL_RETURN;
    case NODE_ASSIGN:
        return LEVEL_ASSIGN;
    case NODE_FALLBACK:
        return LEVEL_FALLBACK;
    case NODE_CHOICE:
        return LEVEL_CHOICE;
    case NODE_NOT:
    case NODE_NEGATE:
        return LEVEL_UNARY;
    default:
        if (kind < NODE_POWER)
            return LEVEL_PRIMARY;
        if (dialect->grammar == MOLANG_GRAMMAR_SPLIT_AT_OPERATORS)
            return operators_level(&SPLIT_OPERATORS, dialect, kind);
        return operators_level(&STANDARD_OPERATORS, dialect, kind);
    }
}

size_t decimal_length(const char *text)
{
    size_t length = 0;
    while (is_digit(text[length]))
        length++;
    if (length == 0 || text[length] != '.' || !is_digit(text[length + 1]))
        return length;
    length++;
    while (is_digit(text[length]))
        length++;
    return length;
}

NameKind parser_name_kind(const Parser *parser, const char *full_name)
{
    const MolangDialect *dialect = &parser->result->dialect;
    if (text_equal(full_name, molang_clock_name(dialect)))
        return NAME_ANIM_TIME;
    if (dialect->undefined_names && text_is_one_of(full_name, dialect->undefined_names))
        return NAME_UNDEFINED;
    if (text_equal(full_name, dialect->clock_is_variable ? "query.anim_time" : "query.life_time"))
        return NAME_LIFE_TIME;
    if (dialect->clock_is_variable && text_equal(full_name, "variable.age_in_ticks"))
        return NAME_LIFE_TICKS;
    if (text_equal(full_name, "query.key_frame_lerp_time"))
        return NAME_KEY_PROGRESS;
    const bool has_temporaries = dialect->grammar != MOLANG_GRAMMAR_SPLIT_AT_OPERATORS;
    return has_temporaries && text_starts_with(full_name, "temp.") ? NAME_TEMPORARY : NAME_PLAIN;
}

MolangNode *parser_make_name(Parser *parser, size_t start, const char *name, NameKind kind,
                             MolangNode *arguments)
{
    MolangNode *node = make(parser, NODE_NAME, start, arguments);
    if (node) {
        node->text = name;
        node->hash = name_hash(name);
        node->name_kind = kind;
    }
    return node;
}

/* The functions that some dialect adds and that are worth knowing by name. */
static bool is_known_elsewhere(const char *name)
{
    size_t variant = 0;
    return molang_find_function(&(MolangDialect){0}, name, &variant) ||
           text_equal(name, "to_deg") || text_equal(name, "to_rad");
}

MolangNode *parser_fail_function(Parser *parser, size_t start, const char *name)
{
    const MolangDialect *dialect = &parser->result->dialect;
    const char *short_name = name + strlen("math.");
    if (is_known_elsewhere(short_name))
        return fail_at(parser, MOLANG_UNKNOWN_FUNCTION, start,
                       arena_printf(parser->arena, "%s has no function %s",
                                    molang_dialect_title(dialect), name));
    const Suggestion nearest = {.best = molang_suggest_function(dialect, short_name)};
    return fail_at(parser, MOLANG_UNKNOWN_FUNCTION, start,
                   arena_printf(parser->arena, "there is no function %s%s", name,
                                suggestion_text(&nearest).text));
}

MolangNode *parser_fail_arguments(Parser *parser, size_t start, const char *name, size_t wanted,
                                  size_t count)
{
    return fail_at(parser, MOLANG_BAD_SYNTAX, start,
                   arena_printf(parser->arena, "%s takes %zu argument%s, not %zu", name, wanted,
                                text_plural(wanted), count));
}

static const char *skip_space(const char *text)
{
    while (is_space(*text))
        text++;
    return text;
}

bool molang_read_number(MolangDialect dialect, const char *text, double *value)
{
    if (dialect.grammar == MOLANG_GRAMMAR_STANDARD || dialect.reads_lone_numbers)
        return number_parse(text, value);
    const char *digits = skip_space(text);
    if (*digits == '-')
        digits++;
    const bool is_decimal = *skip_space(digits + decimal_length(digits)) == '\0';
    return is_decimal && number_parse(text, value);
}

/* Reads a source that is one number as Java spells it, such as "+.5" or "1e2f". Gives NULL for any
 * other. */
static MolangNode *read_lone_number(Parser *parser)
{
    const char *source = parser->result->source;
    const char *start = skip_space(source);
    const char *digits = *start == '-' || *start == '+' ? start + 1 : start;
    const size_t length = number_length(digits);
    const char *end = digits + length;
    if (to_lower(*end) == 'f' || to_lower(*end) == 'd')
        end++;
    if (length == 0 || *skip_space(end) != '\0')
        return NULL;
    parser->consumed = (size_t)(end - source);
    const double value = number_value(digits, length);
    if (*start != '-')
        return make_number(parser, (size_t)(start - source), value);
    MolangNode *magnitude = make_number(parser, (size_t)(digits - source), value);
    return make(parser, NODE_NEGATE, (size_t)(start - source), magnitude);
}

static MolangNode *read_source(Parser *parser)
{
    const MolangDialect *dialect = &parser->result->dialect;
    MolangNode *number = dialect->reads_lone_numbers ? read_lone_number(parser) : NULL;
    if (number)
        return number;
    if (dialect->grammar == MOLANG_GRAMMAR_SPLIT_AT_OPERATORS)
        return parser_read_split(parser);
    return parser_read_standard(parser);
}

const Molang *molang_compile(Arena *arena, const char *source, MolangDialect dialect)
{
    Molang *result = arena_alloc(arena, 1, sizeof *result);
    result->source = arena_strdup(arena, source);
    result->dialect = dialect;
    Parser parser = {.arena = arena,
                     .result = result,
                     .at = result->source,
                     .pi_is_hidden = dialect.pi_is_hidden};
    result->root = read_source(&parser);
    if (result->root)
        molang_survey(arena, result);
    return result;
}
