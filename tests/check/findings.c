/* Opens a text as a document with the built-in player as its rig, and checks or fixes it. */
#include "check/findings.h"

#include "keybone/command/check_options.h"

static void release_findings(void *findings)
{
    findings_free(findings);
}

static bool start(Session *session, TargetId target, const char *text, Error *error)
{
    Buffer copy = {0};
    buffer_add(&copy, text);
    Document *document = document_from_text("a.json", &copy, target_get(target), error);
    if (!document)
        return false;
    session_start(session, document);
    require(document_load_rig(document, "player", NULL, error), "%s", error->message);
    return true;
}

const Findings *findings_in(TargetId target, const char *text)
{
    Findings *findings = arena_alloc(test_arena(), 1, sizeof *findings);
    Session session;
    Error error = {0};
    test_release_later(release_findings, findings);
    if (!start(&session, target, text, &error)) {
        check_unopened(&error, findings);
        return findings;
    }
    check_document(session.document, NULL, (CheckOptions){0}, findings);
    findings_locate(findings, session.document);
    session_free(&session);
    return findings;
}

size_t count_of_rule(const Findings *findings, const char *rule)
{
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings->list)
        if (text_equal(finding->rule->name, rule))
            count++;
    return count;
}

const char *findings_text(const Findings *findings)
{
    Buffer text = {0};
    ARRAY_EACH (const Finding, finding, findings->list)
        buffer_printf(&text, "%zu:%zu: %s: %s [%s]\n", finding->line, finding->column,
                      severity_name(finding->severity), finding->message, finding->rule->name);
    return kept(&text);
}

const char *fixed_text(TargetId target, const char *text, const char *rule)
{
    Session session;
    Error error = {0};
    Strings asked = {0};
    Fixes made = {0};
    if (!start(&session, target, text, &error))
        return text;
    if (rule)
        strings_add(&asked, rule);
    const bool done = check_fix_all(session_fixer(&session), &asked, &made, &error);
    const size_t fixed = fixes_count(&made);
    fixes_free(&made);
    strings_free(&asked);
    const char *result = arena_strdup(test_arena(), session.document->file.text.data);
    session_free(&session);
    expect_that(done, "%s", error.message);
    expect_that((fixed == 0) == text_equal(result, text), "%zu fixes in %s", fixed, text);
    return result;
}
