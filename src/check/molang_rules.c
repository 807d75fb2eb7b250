/* Rules about one Molang expression. */
#include "checker.h"

#include "keybone/base/text.h"

#include <string.h>

static void look_molang_ignored(Checker *checker)
{
    report(checker, checker->molang_node->start,
           "%s does not evaluate \"%.40s\", and plays a fixed default in its place%s",
           checker->target->title, checker->molang->source,
           checker->molang->root ? "; the bake command turns it into keys" : "");
}

static const char *fault_place(const Checker *checker)
{
    return json_string_place(checker->molang_node, checker->molang->fault_offset);
}

/* A loosely known mod has a parser of its own, which may take more. In its folders that holds
 * whichever target was asked for. */
static void look_molang_syntax(Checker *checker)
{
    const Target *place = checker->document->place;
    if (checker->molang->fault != MOLANG_BAD_SYNTAX)
        return;
    const char *outcome = "";
    if (target_cost(checker->target, FAULT_MOLANG_SYNTAX) == COST_FILE)
        outcome =
            arena_printf(&checker->scratch, ", so %s rejects the whole file", who_pays(checker));
    Finding *finding = report(checker, fault_place(checker), "the Molang does not parse: %s%s",
                              checker->molang->fault_text, outcome);
    if (place && place->loosely_known)
        finding->severity = SEVERITY_WARNING;
}

static void look_unknown_function(Checker *checker)
{
    if (checker->molang->fault == MOLANG_UNKNOWN_FUNCTION)
        report(checker, fault_place(checker), "%s", checker->molang->fault_text);
}

/* Other mods have namespaces of their own, so only a near miss is reported. */
static void look_mistyped_namespace(Checker *checker)
{
    static const char *const known[] = {"query", "variable", "math", "context"};
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const Molang *molang = checker->molang;
    if (!molang->root || !(molang->uses & MOLANG_USES_FOREIGN))
        return;
    for (const char *at = molang->source; *at;) {
        const size_t length = *at == '\'' ? strcspn(at + 1, "'") + 1 : strspn(at, letters);
        const size_t dot = strcspn(at, ".");
        if (*at != '\'' && dot < length) {
            Suggestion nearest = {.wanted = arena_strndup(&checker->scratch, at, dot)};
            for (size_t i = 0; i < COUNT_OF(known); i++)
                suggestion_offer(&nearest, known[i]);
            if (nearest.best && nearest.distance > 0)
                report(checker,
                       json_string_place(checker->molang_node, (size_t)(at - molang->source)),
                       "Molang has no '%s'%s", nearest.wanted, suggestion_text(&nearest).text);
        }
        at += length + (at[length] && (*at == '\'' || length == 0) ? 1 : 0);
    }
}

static void look_no_return(Checker *checker)
{
    const Molang *molang = checker->molang;
    Buffer mended = {0};
    if (!checker->molang_is_value || !molang->root || !molang_lacks_return(molang))
        return;
    if (report_fixable(checker, molang_add_return(molang, &mended), checker->molang_node->start,
                       "with a ';' and no 'return', %s makes this 0", checker->target->title))
        json_edit_replace(checker->edit, checker->molang_node,
                          json_new_string(&checker->edit->arena, buffer_text(&mended)));
    buffer_free(&mended);
}

static const Rule ROWS[] = {
    {"molang-ignored", FAULT_ANY_MOLANG, SCOPE_MOLANG, look_molang_ignored, 0,
     "{all|does|do} not evaluate Molang, and plays the default in its place", NULL},
    {"molang-syntax", FAULT_MOLANG_SYNTAX, SCOPE_MOLANG, look_molang_syntax, 0,
     "The Molang does not parse; in {file} the whole file fails to load", NULL},
    {"unknown-function", FAULT_UNKNOWN_FUNCTION, SCOPE_MOLANG, look_unknown_function,
     SOFT_IN_OTHER_MODS, "The target has no such math function", NULL},
    {"mistyped-namespace", FAULT_MISTYPED_NAMESPACE, SCOPE_MOLANG, look_mistyped_namespace,
     SOFT_IN_OTHER_MODS,
     "A name begins with what is almost query, variable or math, so the game does not know it",
     NULL},
    {"no-return", FAULT_NO_RETURN, SCOPE_MOLANG, look_no_return, SOFT_IN_OTHER_MODS,
     "Statements without a 'return' give 0",
     "Returns the last statement, unless it is an assignment"},
};

const RuleGroup MOLANG_RULES = {ROWS, COUNT_OF(ROWS)};
