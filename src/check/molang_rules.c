/* Rules about one Molang expression. */
#include "checker.h"

#include "keybone/text.h"

#include <string.h>

void look_molang_ignored(Checker *checker)
{
    report(checker, checker->molang_node->start,
           "Moves does not evaluate \"%.40s\", and plays a fixed default in its place%s",
           checker->molang->source,
           checker->molang->root ? "; the bake command turns it into keys" : "");
}

static const char *fault_place(const Checker *checker)
{
    return json_string_place(checker->molang_node, checker->molang->fault_offset);
}

/* Other mods have parsers of their own, which may take more. */
void look_molang_syntax(Checker *checker)
{
    const bool other_mod = checker->document->place == PLACE_OTHER_MOD;
    if (checker->molang->fault != MOLANG_BAD_SYNTAX)
        return;
    Finding *finding = report(checker, fault_place(checker), "the Molang does not parse: %s%s",
                              checker->molang->fault_text,
                              checker->target->id == TARGET_BEDROCK && !other_mod
                                  ? ", so Bedrock rejects the whole file"
                                  : "");
    finding->severity = other_mod ? SEVERITY_WARNING : finding->severity;
}

void look_unknown_function(Checker *checker)
{
    if (checker->molang->fault == MOLANG_UNKNOWN_FUNCTION)
        report(checker, fault_place(checker), "%s", checker->molang->fault_text);
}

/* Other mods have namespaces of their own, so only a near miss is reported. */
void look_mistyped_namespace(Checker *checker)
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

void look_no_return(Checker *checker)
{
    const Molang *molang = checker->molang;
    Buffer mended = {0};
    if (!checker->molang_is_value || !molang->root || !molang_lacks_return(molang))
        return;
    if (report_fixable(checker, molang_add_return(molang, &mended), checker->molang_node->start,
                       "with a ';' and no 'return', Bedrock makes this 0"))
        json_edit_replace(checker->edit, checker->molang_node,
                          json_new_string(&checker->edit->arena, buffer_text(&mended)));
    buffer_free(&mended);
}
