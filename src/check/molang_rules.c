/* Rules about one piece of Molang, be it a part of a key's value or a script of the clip. */
#include "checker.h"

#include "keybone/base/text.h"

#include <string.h>

static void look_molang_ignored(Checker *checker)
{
    const Molang *molang = checker->molang;
    const char *advice = molang->root ? "; the bake command turns it into keys" : "";
    const char *stand_in = checker->target->text_is_zero ? "0" : "a fixed default";
    /* Where it is an error, each place has to be mended. */
    if (!causes_loss(checker, FAULT_ANY_MOLANG))
        name_cause(checker, "Molang");
    report(checker, checker->molang_node->start,
           "%s does not evaluate \"%.40s\", and plays %s in its place%s", checker->target->title,
           molang->source, stand_in, advice);
}

/* Returns where a byte of the Molang's source is written, which escapes may have shifted. */
static const char *place_in_source(const Checker *checker, size_t offset)
{
    return json_string_place(checker->molang_node, offset);
}

/* Says what a fault in the Molang costs, in a clause that can follow "so". */
static const char *fault_cost(Checker *checker)
{
    const Molang *molang = checker->molang;
    const char *who = affected_runtime(checker);
    const Cost cost = target_cost(checker->target, checker->rule->fault);
    if (text_starts_with(molang->fault_text, who))
        who = "it";
    if (cost == COST_FILE)
        return arena_printf(&checker->scratch, "%s rejects the whole file", who);
    if (cost == COST_CLIP)
        return arena_printf(&checker->scratch, "%s drops the clip", who);
    return arena_printf(&checker->scratch, "%s plays the whole expression as %s", who,
                        molang->dialect.fault_plays_zero ? "0" : "the channel's default");
}

/* The cost goes before the "; did you mean" that may end the fault's text. */
static void report_fault(Checker *checker, const char *prefix)
{
    const Molang *molang = checker->molang;
    const char *suggestion = strstr(molang->fault_text, "; did you mean");
    if (!suggestion)
        suggestion = molang->fault_text + strlen(molang->fault_text);
    name_cause(checker, "%s", molang->source);
    report(checker, place_in_source(checker, molang->fault_offset), "%s%.*s, so %s%s", prefix,
           (int)(suggestion - molang->fault_text), molang->fault_text, fault_cost(checker),
           suggestion);
}

static void look_molang_syntax(Checker *checker)
{
    if (checker->molang->fault == MOLANG_BAD_SYNTAX)
        report_fault(checker, "the Molang does not parse: ");
}

static void look_unknown_function(Checker *checker)
{
    if (checker->molang->fault == MOLANG_UNKNOWN_FUNCTION)
        report_fault(checker, "");
    else
        report_functions_that_are_zero(checker);
}

/* Other mods have namespaces of their own, so only a near miss of a known one is reported. */
static void look_at_namespace(Checker *checker, const char *start, size_t length)
{
    static const char *const known[] = {"query", "variable", "math", "context"};
    Suggestion nearest = {.wanted = arena_strndup(&checker->scratch, start, length)};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        suggestion_offer(&nearest, known[i]);
    if (nearest.best && nearest.distance > 0)
        report(checker, place_in_source(checker, (size_t)(start - checker->molang->source)),
               "Molang has no '%s', so this name plays as 0%s", nearest.wanted,
               suggestion_text(&nearest).text);
}

/* `quote` opens a string. Returns what follows the string. */
static const char *skip_string(const char *quote)
{
    const char *close = strchr(quote + 1, '\'');
    return close ? close + 1 : quote + strlen(quote);
}

/* The namespace of a word such as query.anim_time is what comes before its first dot. */
static void look_mistyped_namespace(Checker *checker)
{
    static const char word_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const Molang *molang = checker->molang;
    if (!molang->root || !(molang->uses & MOLANG_USES_FOREIGN))
        return;
    const char *at = molang->source;
    while (*at) {
        const size_t length = strspn(at, word_characters);
        if (length > 0) {
            const char *dot = memchr(at, '.', length);
            if (dot)
                look_at_namespace(checker, at, (size_t)(dot - at));
            at += length;
        } else if (*at == '\'') {
            at = skip_string(at);
        } else {
            at++;
        }
    }
}

static void look_no_return(Checker *checker)
{
    const Molang *molang = checker->molang;
    if (!checker->molang_is_value || !molang->root || !molang_lacks_return(molang))
        return;
    Buffer mended = {0};
    const bool fixable = molang_add_return(molang, &mended);
    const bool fix =
        report_fixable(checker, fixable, checker->molang_node->start,
                       "with a ';' and no 'return', %s makes this 0", checker->target->title);
    if (fix)
        json_edit_replace(checker->edit, checker->molang_node,
                          json_new_string(&checker->edit->arena, buffer_text(&mended)));
    buffer_free(&mended);
}

static const Rule ROWS[] = {
    {"molang-ignored", FAULT_ANY_MOLANG, SCOPE_MOLANG, look_molang_ignored, 0,
     "{all|does|do} not evaluate Molang, and plays the default in its place", NULL},
    {"molang-syntax", FAULT_MOLANG_SYNTAX, SCOPE_MOLANG, look_molang_syntax, 0,
     "The Molang does not parse; in {file} the whole file fails to load", NULL},
    {"unknown-function", FAULT_UNKNOWN_FUNCTION, SCOPE_MOLANG, look_unknown_function, 0,
     "The target has no such math function", NULL},
    {"mistyped-namespace", FAULT_MISTYPED_NAMESPACE, SCOPE_MOLANG, look_mistyped_namespace, 0,
     "A name begins with what is almost query, variable or math, so the game does not know it",
     NULL},
    {"no-return", FAULT_NO_RETURN, SCOPE_MOLANG, look_no_return, 0,
     "Statements without a 'return' give 0",
     "Returns the last statement, unless it is an assignment"},
};

const RuleGroup MOLANG_RULES = {ROWS, COUNT_OF(ROWS)};
