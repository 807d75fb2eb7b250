/* Rules about Molang that loads, but does not play as its author meant. src/molang/doubts.c finds
 * and words these, since that takes the expression's tree. */
#include "checker.h"

#include "keybone/base/splice.h"
#include "keybone/molang/doubts.h"

static void apply_fixes(Checker *checker, Splices *fixes)
{
    Buffer mended = {0};
    buffer_add(&mended, checker->molang->source);
    splices_apply(fixes, &mended, NULL);
    json_edit_replace(checker->edit, checker->molang_node,
                      json_new_string(&checker->edit->arena, buffer_text(&mended)));
    buffer_free(&mended);
}

/* One slip is often pasted into many keys, so findings with the same words are listed as one. */
static void report_doubts(Checker *checker, DoubtKind kind, const NameIndex *assigned)
{
    Doubts doubts = {0};
    Splices fixes = {0};
    molang_find_doubts(&checker->scratch, checker->molang, kind, assigned, &doubts);
    for (size_t i = 0; i < doubts.count; i++) {
        const Doubt *doubt = &doubts.items[i];
        const char *at = json_string_place(checker->molang_node, doubt->start);
        name_cause(checker, "%s", doubt->message);
        /* A mod may well set such a variable, so nothing need be wrong. */
        if (kind == DOUBT_BARE_WORD)
            report(checker, at, "%s", doubt->message)->severity = SEVERITY_NOTE;
        else if (report_fixable(checker, doubt->replacement != NULL, at, "%s", doubt->message))
            splices_add_text(&fixes, doubt->start, doubt->end, doubt->replacement);
    }
    if (fixes.list.count > 0)
        apply_fixes(checker, &fixes);
    splices_free(&fixes);
    ARRAY_FREE(doubts);
}

void report_functions_that_are_zero(Checker *checker)
{
    report_doubts(checker, DOUBT_UNKNOWN_FUNCTION, NULL);
}

static void look_number(Checker *checker)
{
    report_doubts(checker, DOUBT_NUMBER, NULL);
}

static void look_name(Checker *checker)
{
    report_doubts(checker, DOUBT_NAME, NULL);
}

static void look_precedence(Checker *checker)
{
    report_doubts(checker, DOUBT_PRECEDENCE, NULL);
}

static void look_unread(Checker *checker)
{
    report_doubts(checker, DOUBT_UNREAD, NULL);
}

static void look_result(Checker *checker)
{
    report_doubts(checker, DOUBT_RESULT, NULL);
}

typedef struct {
    Checker *checker;
    NameIndex assigned; /* anywhere in the clip */
} ClipVariables;

static void add_assigned(void *context, const Bone *bone, const Channel *channel, const Key *key,
                         const Part *part)
{
    ClipVariables *variables = context;
    (void)bone, (void)channel, (void)key;
    molang_index_assigned(part->molang, &variables->assigned);
}

static void report_unset(void *context, const Bone *bone, const Channel *channel, const Key *key,
                         const Part *part)
{
    ClipVariables *variables = context;
    Checker *checker = variables->checker;
    point_at(checker, bone, channel, key);
    checker->molang = part->molang;
    checker->molang_node = part->node;
    report_doubts(checker, DOUBT_OTHER_SPELLING, &variables->assigned);
    report_doubts(checker, DOUBT_BARE_WORD, &variables->assigned);
}

/* One key may set what another reads, so this rule looks at a whole clip. */
static void look_variables(Checker *checker)
{
    if (checker->target->dialect.grammar != MOLANG_GRAMMAR_SPLIT_AT_OPERATORS)
        return;
    ClipVariables variables = {.checker = checker};
    clip_each_molang(checker->clip, add_assigned, &variables);
    clip_each_molang(checker->clip, report_unset, &variables);
    point_at(checker, NULL, NULL, NULL);
    names_free(&variables.assigned);
}

static const Rule ROWS[] = {
    {"molang-number", FAULT_LIKELY_MISTAKE, SCOPE_MOLANG, look_number, NEEDS_DIALECT,
     "A number such as .25 or 1e2 is read as another", "Writes it in plain digits"},
    {"molang-name", FAULT_LIKELY_MISTAKE, SCOPE_MOLANG, look_name, NEEDS_DIALECT,
     "A word such as NaN, true, this or -math.pi does not have the value that was meant",
     "Writes 1 for true, and -(math.pi)"},
    {"molang-variable", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_variables, NEEDS_DIALECT,
     "v.x is read where only variable.x is set, or a word has no namespace",
     "Spells the variable as the clip sets it"},
    {"molang-precedence", FAULT_LIKELY_MISTAKE, SCOPE_MOLANG, look_precedence,
     NEEDS_DIALECT | FIX_IS_A_GUESS,
     "A comparison binds tighter than the arithmetic or the comparison beside it",
     "Adds the brackets that standard Molang implies"},
    {"molang-unread", FAULT_LIKELY_MISTAKE, SCOPE_MOLANG, look_unread, NEEDS_DIALECT,
     "Text after a stray bracket, an extra argument or a spaced 'return' has no effect",
     "Removes the space before 'return'"},
    {"molang-result", FAULT_LIKELY_MISTAKE, SCOPE_MOLANG, look_result, NEEDS_DIALECT,
     "A function such as math.atan, or a division by 0, does not give what it seems to", NULL},
};

const RuleGroup MOLANG_DOUBT_RULES = {ROWS, COUNT_OF(ROWS)};
