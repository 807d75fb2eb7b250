/* Walks an expression for its doubts, and finds those about its structure. doubt_words.c has the
 * ones about single words. */
#include "doubter.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"
#include "keybone/base/text.h"

#include <string.h>

/* A quotation keeps this many bytes of each end. */
enum { QUOTED_END = 24 };

typedef void Look(Doubter *doubter, const MolangNode *node);

Doubt *doubt_add(Doubter *doubter, size_t start, size_t end, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Doubt doubt = {start, end, arena_vprintf(doubter->arena, format, arguments), NULL};
    va_end(arguments);
    ARRAY_PUSH(*doubter->doubts, doubt);
    return &doubter->doubts->items[doubter->doubts->count - 1];
}

const char *doubt_quote(const Doubter *doubter, size_t start, size_t end)
{
    const char *source = doubter->source;
    if (end - start <= 2 * (size_t)QUOTED_END + strlen(" ... "))
        return arena_strndup(doubter->arena, source + start, end - start);
    size_t head_end = start + QUOTED_END;
    size_t tail_start = end - QUOTED_END;
    while (head_end > start && utf8_continues(source[head_end]))
        head_end--;
    while (tail_start < end && utf8_continues(source[tail_start]))
        tail_start++;
    return arena_printf(doubter->arena, "%.*s ... %.*s", (int)(head_end - start), source + start,
                        (int)(end - tail_start), source + tail_start);
}

static void walk(Doubter *doubter, const MolangNode *node, Look *look)
{
    look(doubter, node);
    for (const MolangNode *child = node->first; child; child = child->next)
        walk(doubter, child, look);
}

/* The standard lacks '^' and '%', which any author expects to bind as tightly as '*' at least. */
static int expected_level(NodeKind kind)
{
    const int product = molang_level(&(MolangDialect){0}, NODE_MULTIPLY);
    if (kind == NODE_POWER)
        return product + 1;
    return kind == NODE_REMAINDER ? product : molang_level(&(MolangDialect){0}, kind);
}

/* Whether an operand would need brackets to stay one, given its level and its operator's. */
static bool needs_brackets(bool is_left, int operand_level, int operator_level)
{
    return is_left ? operand_level < operator_level : operand_level <= operator_level;
}

/* The first operand that the standard would not have kept together, or NULL. */
static const MolangNode *find_regrouped(const MolangNode *node, const MolangNode **parent)
{
    for (const MolangNode *child = node->first; child; child = child->next) {
        if (node_is_binary(node) && node_is_binary(child) &&
            needs_brackets(child == node->first, expected_level(child->kind),
                           expected_level(node->kind))) {
            *parent = node;
            return child;
        }
        const MolangNode *inner = find_regrouped(child, parent);
        if (inner)
            return inner;
    }
    return NULL;
}

/* Adds the brackets with which the dialect reads the text as the standard tree `node`. */
static void add_brackets(const MolangDialect *dialect, const MolangNode *node, Splices *splices)
{
    for (const MolangNode *child = node->first; child; child = child->next) {
        const bool wraps = node_is_binary(node) && node_is_binary(child) &&
                           needs_brackets(child == node->first, molang_level(dialect, child->kind),
                                          molang_level(dialect, node->kind));
        if (wraps)
            splices_add_text(splices, child->start, child->start, "(");
        add_brackets(dialect, child, splices);
        if (wraps)
            splices_add_text(splices, child->end, child->end, ")");
    }
}

/* Brackets the source so that it groups as in the standard. Gives the new text from the first
 * change on, and sets `start` to that place. Gives NULL if the standard cannot parse the source. */
static const char *bracketed_source(const Doubter *doubter, size_t *start)
{
    const MolangDialect *dialect = &doubter->expression->dialect;
    const MolangDialect standard = {.function_changes = dialect->function_changes};
    const Molang *meant = molang_compile(doubter->arena, doubter->source, standard);
    if (!meant->root)
        return NULL;
    Splices splices = {0};
    Buffer text = {0};
    add_brackets(dialect, meant->root, &splices);
    buffer_add(&text, doubter->source);
    splices_apply(&splices, &text, NULL);
    splices_free(&splices);
    const char *whole = buffer_move_to_arena(&text, doubter->arena);
    *start = 0;
    while (doubter->source[*start] && doubter->source[*start] == whole[*start])
        (*start)++;
    return whole + *start;
}

static void doubt_precedence(Doubter *doubter)
{
    if (!doubter_has_grammar(doubter, MOLANG_GRAMMAR_SPLIT_AT_OPERATORS))
        return;
    const MolangNode *parent = NULL;
    const MolangNode *operand = find_regrouped(doubter->expression->root, &parent);
    if (!operand)
        return;
    const char *rule = parent->kind >= NODE_LESS ? "from left to right" : "before arithmetic";
    size_t start = operand->start;
    const char *replacement = bracketed_source(doubter, &start);
    doubt_add(doubter, start, strlen(doubter->source),
              "%s applies comparisons, && and || %s, so this plays as \"%s(%s)%s\"; add brackets",
              doubter->title, rule, doubt_quote(doubter, parent->start, operand->start),
              doubt_quote(doubter, operand->start, operand->end),
              doubt_quote(doubter, operand->end, parent->end))
        ->replacement = replacement;
}

/* Names the function to use for an operator that only another grammar has. */
static const char *advice_for(char character)
{
    if (character == '%')
        return "; use math.mod";
    return character == '^' ? "; use math.pow" : "";
}

static void doubt_skipped_operator(Doubter *doubter)
{
    bool in_string = false;
    for (size_t i = 0; i < doubter->expression->root->end; i++) {
        const char character = doubter->source[i];
        in_string ^= character == '\'';
        if (!in_string && (character == '%' || character == '^'))
            doubt_add(doubter, i, i + 1, "%s has no '%c', and plays this as if it were not there%s",
                      doubter->title, character, advice_for(character));
    }
}

/* Whether the text after the root is the "e2" of "1e2", which is a doubt about that number. */
static bool ends_inside_number(const Doubter *doubter)
{
    const MolangNode *last = doubter->expression->root;
    while (last->first)
        last = node_last_child(last);
    return last->kind == NODE_NUMBER && doubt_exponent_length(doubter, last->start) > 0;
}

static void doubt_ignored_end(Doubter *doubter)
{
    const MolangNode *root = doubter->expression->root;
    const char *source = doubter->source;
    const size_t length = strlen(source);
    const size_t start = root->end + strspn(source + root->end, " \t\r\n");
    const bool is_harmless = start + strspn(source + start, ";. \t\r\n") == length;
    if (is_harmless || ends_inside_number(doubter))
        return;
    if (start + strspn(source + start, "); \t\r\n") == length) {
        doubt_add(doubter, start, length,
                  "this ')' closes nothing; %s ignores it, but is a '(' missing?", doubter->title);
        return;
    }
    const char *where = "after the first whole expression";
    if (source[start] == ')')
        where = "at this ')', which closes nothing";
    else if (source[start] == ';')
        where = "after the first statement";
    doubt_add(doubter, start, length,
              "%s stops reading %s, so it ignores \"%s\" and plays only \"%s\"%s", doubter->title,
              where, doubt_quote(doubter, start, length), doubt_quote(doubter, 0, root->end),
              advice_for(source[start]));
}

static void doubt_arguments(Doubter *doubter, const MolangNode *node)
{
    if (node->kind != NODE_MATH)
        return;
    const size_t wanted = node->function->argument_count;
    const size_t count = node_child_count(node);
    if (count == wanted)
        return;
    const char *name = molang_function_name(&doubter->expression->dialect, node->function);
    if (count > wanted)
        doubt_add(doubter, node->start, node->end,
                  "math.%s takes %zu argument%s, not %zu, and %s ignores the rest", name, wanted,
                  text_plural(wanted), count, doubter->title);
    else if (count < molang_least_arguments(node->function))
        doubt_add(doubter, node->start, node->end,
                  "math.%s takes %zu argument%s, not %zu; the preview plays a missing one as 0",
                  name, wanted, text_plural(wanted), count);
}

static void doubt_unread(Doubter *doubter)
{
    walk(doubter, doubter->expression->root, doubt_arguments);
    walk(doubter, doubter->expression->root, doubt_spaced_return);
    if (doubter_has_grammar(doubter, MOLANG_GRAMMAR_FIRST_EXPRESSION)) {
        doubt_skipped_operator(doubter);
        doubt_ignored_end(doubter);
    }
}

static void doubt_division(Doubter *doubter, const MolangNode *node)
{
    const MolangNode *divisor = node->first->next;
    const MolangDivision division = doubter->expression->dialect.division;
    if (divisor->kind != NODE_NUMBER || divisor->number != 0 || division == MOLANG_BY_ZERO_IS_ZERO)
        return;
    doubt_add(doubter, divisor->start, divisor->end, "this divides by 0, which in %s %s",
              doubter->title,
              division == MOLANG_BY_ZERO_IS_DIVIDEND
                  ? "leaves the number as it is"
                  : "gives infinity; the preview shows an infinite result as 0");
}

/* Only the meanings that are of no use to anyone are listed. Arcs in radians can be worked with. */
static void doubt_result(Doubter *doubter, const MolangNode *node)
{
    static const struct {
        const char *meaning, *what;
    } surprises[] = {
        {"acos_of_degrees", "scales its argument by pi/180 and gives radians, so math.acos(0.5) "
                            "plays as 1.56, not 60"},
        {"asin_of_degrees", "scales its argument by pi/180 and gives radians, so math.asin(0.5) "
                            "plays as 0.0087, not 30"},
        {"atan_of_degrees", "scales its argument by pi/180 and gives radians, so math.atan(1) "
                            "plays as 0.017, not 45; math.atan2(x, 1) gives degrees"},
        {"hermite_of_ceiling", "rounds its argument up first, so it jumps from 0 to 1 and does "
                               "not blend"},
    };
    if (node->kind == NODE_DIVIDE || node->kind == NODE_REMAINDER)
        doubt_division(doubter, node);
    if (node->kind != NODE_MATH || node->function->trait != MATH_DIFFERS)
        return;
    const size_t length = molang_name_length(doubter->source + node->start);
    for (size_t i = 0; i < COUNT_OF(surprises); i++)
        if (text_equal(node->function->name, surprises[i].meaning))
            doubt_add(doubter, node->start, node->end, "in %s %s %s", doubter->title,
                      doubt_quote(doubter, node->start, node->start + length), surprises[i].what);
}

void molang_find_doubts(Arena *arena, const Molang *expression, DoubtKind kind,
                        const NameIndex *assigned, Doubts *doubts)
{
    static Look *const looks[] = {[DOUBT_NUMBER] = doubt_number,
                                  [DOUBT_NAME] = doubt_name,
                                  [DOUBT_UNKNOWN_FUNCTION] = doubt_unknown_function,
                                  [DOUBT_RESULT] = doubt_result,
                                  [DOUBT_OTHER_SPELLING] = doubt_other_spelling,
                                  [DOUBT_BARE_WORD] = doubt_bare_word};
    if (!expression->root || !expression->dialect.title)
        return;
    Doubter doubter = {.arena = arena,
                       .expression = expression,
                       .source = expression->source,
                       .title = expression->dialect.title,
                       .assigned = assigned,
                       .doubts = doubts};
    if (kind == DOUBT_PRECEDENCE)
        doubt_precedence(&doubter);
    else if (kind == DOUBT_UNREAD)
        doubt_unread(&doubter);
    else
        walk(&doubter, expression->root, looks[kind]);
}

static void list_assigned(const MolangNode *node, NameIndex *names)
{
    for (; node; node = node->next) {
        if (node->kind == NODE_ASSIGN && node->first->kind == NODE_NAME)
            names_put(names, node->first->text, 0);
        list_assigned(node->first, names);
    }
}

void molang_index_assigned(const Molang *expression, NameIndex *names)
{
    if (expression->uses & MOLANG_SETS_VARIABLE)
        list_assigned(expression->root, names);
}
