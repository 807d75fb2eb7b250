/* The doubts about one word: a number, a name or a function. */
#include "doubter.h"
#include "parser.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const char *written(const Doubter *doubter, const MolangNode *node)
{
    return doubt_quote(doubter, node->start, node->end);
}

static bool is_undefined(const MolangNode *node)
{
    return node->kind == NODE_NAME && node->name_kind == NAME_UNDEFINED;
}

static bool is_malformed_number(const MolangNode *node)
{
    return is_undefined(node) && (is_digit(*node->text) || *node->text == '.');
}

static bool is_spaced_return(const Doubter *doubter, const MolangNode *node)
{
    return is_undefined(node) && text_starts_with_folded(doubter->source + node->start, "return ");
}

size_t doubt_exponent_length(const Doubter *doubter, size_t start)
{
    const char *text = doubter->source + start;
    const size_t length = number_length(text);
    return strcspn(text, "eE") < length ? length : 0;
}

/* The standard number that starts at `start`, as plain digits. It is NULL if those would not be
 * exact, as for 1e-20. */
static const char *plain_spelling(const Doubter *doubter, size_t start, size_t length)
{
    const double value = number_value(doubter->source + start, length);
    const NumberText plain = number_text(value);
    const size_t digits = decimal_length(plain.text);
    const bool is_exact = plain.text[digits] == '\0' && number_value(plain.text, digits) == value;
    return is_exact ? arena_strdup(doubter->arena, plain.text) : NULL;
}

static void add_misread_number(Doubter *doubter, size_t start, size_t end, const char *reading)
{
    const size_t length = number_length(doubter->source + start);
    const bool has_suffix = start + length + 1 == end && to_lower(doubter->source[end - 1]) == 'f';
    const bool is_standard = length > 0 && (start + length == end || has_suffix);
    const char *plain = is_standard ? plain_spelling(doubter, start, length) : NULL;
    const char *advice = plain ? arena_printf(doubter->arena, "; write %s", plain) : "";
    doubt_add(doubter, start, end, "%s reads \"%s\" as %s%s", doubter->title,
              doubt_quote(doubter, start, end), reading, advice)
        ->replacement = plain;
}

/* "1e-2" is split into the word "1e", which is 0, and "-2". */
static void doubt_split_number(Doubter *doubter, const MolangNode *node)
{
    const size_t end = node->start + doubt_exponent_length(doubter, node->start);
    if (end <= node->end) {
        add_misread_number(doubter, node->start, node->end, "0");
        return;
    }
    const char *reading = arena_printf(doubter->arena, "0 %c %s", doubter->source[node->end],
                                       doubt_quote(doubter, node->end + 1, end));
    add_misread_number(doubter, node->start, end, reading);
}

static void doubt_lenient_number(Doubter *doubter, const MolangNode *node)
{
    const bool lost_point = node->start > 0 && doubter->source[node->start - 1] == '.';
    const size_t start = lost_point ? node->start - 1 : node->start;
    const size_t exponent_end = start + doubt_exponent_length(doubter, start);
    if (lost_point || exponent_end > node->end)
        add_misread_number(doubter, start, exponent_end > node->end ? exponent_end : node->end,
                           number_text(node->number).text);
}

static bool has_inner_space(const Doubter *doubter, const MolangNode *node)
{
    for (size_t i = node->start; i < node->end; i++)
        if (is_space(doubter->source[i]))
            return true;
    return false;
}

void doubt_number(Doubter *doubter, const MolangNode *node)
{
    if (is_malformed_number(node))
        doubt_split_number(doubter, node);
    if (node->kind != NODE_NUMBER)
        return;
    if (doubter_has_grammar(doubter, MOLANG_GRAMMAR_FIRST_EXPRESSION))
        doubt_lenient_number(doubter, node);
    else if (has_inner_space(doubter, node))
        doubt_add(doubter, node->start, node->end,
                  "%s removes spaces, so it reads \"%s\" as %s; is an operator missing?",
                  doubter->title, written(doubter, node), number_text(node->number).text);
}

static void doubt_undefined_word(Doubter *doubter, const MolangNode *node)
{
    const bool is_true = text_equal(node->text, "true");
    const MolangDialect *dialect = &doubter->expression->dialect;
    const char *advice = "";
    if (is_true)
        advice = "; write 1";
    else if (text_equal_folded(node->text, "nan"))
        advice = "; write the number that was meant";
    else if (text_equal(node->text, "query.life_time") && dialect->clock_is_variable)
        advice = "; the entity's age is q.anim_time there";
    else if (text_equal(node->text, "query.modified_distance_moved") && dialect->limb_swing)
        advice = arena_printf(doubter->arena, "; use %s", dialect->limb_swing);
    const char *name = node->first ? node->text : written(doubter, node);
    Doubt *doubt =
        doubt_add(doubter, node->start, node->end, "%s does not define \"%s\", so it plays as 0%s",
                  doubter->title, name, advice);
    doubt->replacement = is_true ? "1" : NULL;
}

/* A mod may add queries, so only a slip in the name of the clock is reported: one wrong letter, or
 * a number with no '*' before it. */
static bool is_almost_the_clock(const char *name)
{
    static const char clock[] = "query.anim_time";
    if (!text_starts_with(name, "query."))
        return false;
    if (text_starts_with(name, clock) && is_digit(name[strlen(clock)]))
        return true;
    Suggestion nearest = {.wanted = name};
    suggestion_offer(&nearest, clock);
    return nearest.best && nearest.distance == 1;
}

static bool is_hidden_pi(const MolangNode *node)
{
    return is_undefined(node) && text_equal(node->text, "math.pi");
}

/* Whether it is one of the undefined words that another kind of doubt is about, or one whose 0 is
 * what was meant. */
static bool is_explained(const Doubter *doubter, const MolangNode *node)
{
    return is_malformed_number(node) || is_spaced_return(doubter, node) ||
           text_starts_with(node->text, "math.") || text_equal(node->text, "false");
}

void doubt_name(Doubter *doubter, const MolangNode *node)
{
    if (node->kind == NODE_NEGATE && is_hidden_pi(node->first))
        doubt_add(doubter, node->start, node->end,
                  "%s takes \"-math.pi\" for a variable, so it plays as 0, and so does every "
                  "math.pi that is loaded after it, in any file; write -(math.pi)",
                  doubter->title)
            ->replacement = "-(math.pi)";
    else if (is_undefined(node) && !is_explained(doubter, node))
        doubt_undefined_word(doubter, node);
    else if (node->kind == NODE_NUMBER && to_lower(doubter->source[node->start]) == 't' &&
             text_equal_folded(written(doubter, node), "this"))
        doubt_add(doubter, node->start, node->end,
                  "in %s \"this\" is always 1, and not the value so far", doubter->title);
    else if (node->kind == NODE_NAME && node->name_kind == NAME_PLAIN &&
             is_almost_the_clock(node->text))
        doubt_add(doubter, node->start, node->end,
                  "%s does not define \"%s\", so it plays as 0; did you mean query.anim_time?",
                  doubter->title, written(doubter, node));
}

void doubt_unknown_function(Doubter *doubter, const MolangNode *node)
{
    if (!is_undefined(node) || !text_starts_with(node->text, "math.") || is_hidden_pi(node))
        return;
    const MolangDialect *dialect = &doubter->expression->dialect;
    const char *name = node->text + strlen("math.");
    size_t variant = 0;
    const MathFunction *standard = molang_find_function(&(MolangDialect){0}, name, &variant);
    const char *own_name = standard ? molang_function_name(dialect, standard) : NULL;
    const Suggestion nearest = {.best =
                                    standard ? own_name : molang_suggest_function(dialect, name)};
    const size_t end = node->start + molang_name_length(doubter->source + node->start);
    doubt_add(doubter, node->start, end, "%s has no function %s, so it plays as 0%s",
              doubter->title, node->text, suggestion_text(&nearest).text);
}

void doubt_spaced_return(Doubter *doubter, const MolangNode *node)
{
    if (!is_spaced_return(doubter, node))
        return;
    size_t start = node->start;
    while (start > 0 && is_space(doubter->source[start - 1]))
        start--;
    const bool starts_statement = start == 0 || doubter->source[start - 1] == ';';
    const char *why = start < node->start ? "with a space before it" : "with a capital letter";
    if (!starts_statement)
        why = "inside a statement";
    doubt_add(doubter, start, node->start + strlen("return"),
              "%s does not see a 'return' %s, so \"%s\" is one unknown word and plays as 0",
              doubter->title, why, written(doubter, node))
        ->replacement = starts_statement ? "return" : NULL;
}

static bool is_assigned(const Doubter *doubter, const char *name)
{
    return names_get(doubter->assigned, name) != NOT_FOUND;
}

static bool is_unset_variable(const Doubter *doubter, const MolangNode *node)
{
    return node->kind == NODE_NAME && node->name_kind == NAME_PLAIN &&
           doubter_has_grammar(doubter, MOLANG_GRAMMAR_SPLIT_AT_OPERATORS) &&
           !is_assigned(doubter, node->text);
}

void doubt_other_spelling(Doubter *doubter, const MolangNode *node)
{
    if (!is_unset_variable(doubter, node))
        return;
    const char *other = node->input_name;
    if (text_starts_with(node->text, "variable.") || text_starts_with(node->text, "temp."))
        other = arena_printf(doubter->arena, "%c%s", *node->text, strchr(node->text, '.'));
    if (other && is_assigned(doubter, other))
        doubt_add(doubter, node->start, node->end,
                  "in %s %s and %s are two variables, and this clip sets only %s, so %s plays as 0",
                  doubter->title, node->text, other, other, node->text)
            ->replacement = other;
}

void doubt_bare_word(Doubter *doubter, const MolangNode *node)
{
    if (is_unset_variable(doubter, node) && !strchr(node->text, '.'))
        doubt_add(doubter, node->start, node->end,
                  "%s takes \"%s\" for a variable, which plays as 0 unless the mod sets it",
                  doubter->title, written(doubter, node));
}
