/* Commands that run the check rules on the open file, and fix what they find. */
#include "handlers.h"

#include "keybone/base/text.h"
#include "keybone/command/check_options.h"

CheckOptions session_check_options(const Session *session)
{
    return (CheckOptions){.ignored_rules = &session->ignored_rules,
                          .inputs = &session->inputs,
                          .forget_clips = session->in_script};
}

Fixer session_fixer(Session *session)
{
    return (Fixer){.workspace = &session->workspace,
                   .document = session->document,
                   .options = session_check_options(session)};
}

static bool run_check(const Call *call)
{
    Session *session = call->session;
    Findings findings = {0};
    const Finding *first_error = NULL;
    check_document(session->document, NULL, session_check_options(session), &findings);
    findings_locate(&findings, session->document);
    ARRAY_EACH (const Finding, finding, findings.list) {
        strings_printf(&session->notes, "line %zu: %s: %s [%s]", finding->line,
                       severity_name(finding->severity), finding->message, finding->rule->name);
        if (!first_error && finding->severity == SEVERITY_ERROR)
            first_error = finding;
    }
    const bool clean = first_error == NULL;
    if (!clean)
        error_set(call->error, ERROR_REFUSED, "line %zu of the file: %s [%s]", first_error->line,
                  first_error->message, first_error->rule->name);
    findings_free(&findings);
    return clean;
}

static bool run_fix(const Call *call)
{
    Strings asked = {0};
    if (call->count > 0) {
        if (!check_find_rule(call->arguments[0], call->error))
            return false;
        strings_add(&asked, call->arguments[0]);
    }
    Fixes made = {0};
    const bool applied = check_fix_all(session_fixer(call->session), &asked, &made, call->error);
    if (applied) {
        const size_t count = fixes_count(&made);
        strings_printf(&call->session->notes, "fixed %zu finding%s", count, text_plural(count));
        fixes_describe_motion(&made, &call->session->notes);
    }
    fixes_free(&made);
    strings_free(&asked);
    return applied;
}

static bool run_ignore(const Call *call)
{
    const Rule *rule = check_find_rule(call->arguments[0], call->error);
    if (!rule)
        return false;
    strings_add_once(&call->session->ignored_rules, rule->name);
    return true;
}

static const Command ROWS[] = {
    {"check", "", "List what the game will drop or misplay; it fails if there are errors",
     run_check, NULL, 0},
    {"fix", "[RULE]", "Make every safe fix in the file, or all the fixes of one rule", run_fix,
     NULL, CHANGES_TEXT},
    {"ignore", "RULE", "Stop reporting the findings of one rule", run_ignore, NULL, 0},
};

const CommandGroup CHECK_COMMANDS = {"Checking and fixing", ROWS, COUNT_OF(ROWS)};
