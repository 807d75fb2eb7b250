/* Makes the rules' fixes. A finding does not carry its fix: its rule is run again with an edit to
 * fill in. One edit holds one rule's fixes to one clip, and is applied before the next rule runs,
 * so the fixes of two rules never overlap. */
#include "keybone/check/fix.h"

#include "checker.h"
#include "keybone/base/text.h"

/* One fix may uncover another finding, so fixing goes in rounds until one fixes nothing. */
enum { MOST_FIX_ROUNDS = 8 };

/* Runs the finding's rule on its clip, or on the file. It fixes what the rule finds at `offset`, or
 * all that it finds if that is NOT_FOUND, and adds their number to `fixed`. */
static bool run_fix(Fixer fixer, const Finding *finding, size_t offset, size_t *fixed, Error *error)
{
    Document *document = fixer.document;
    const Rule *rule = finding->rule;
    if (rule->scope == SCOPE_FILE) {
        JsonEdit edit = json_edit_begin(document->file.text.data, "", document->style);
        *fixed += collect_fixes(document, NULL, fixer.options, rule, offset, &edit);
        return workspace_apply_edit(fixer.workspace, document, NULL, &edit, error);
    }
    const Clip *clip = document_clip(document, document_find_clip(document, finding->clip));
    JsonEdit edit = document_begin_clip_edit(document, clip);
    *fixed += collect_fixes(document, clip, fixer.options, rule, offset, &edit);
    return workspace_apply_edit(fixer.workspace, document, clip, &edit, error);
}

bool check_fix_one(Fixer fixer, const Finding *finding, Error *error)
{
    if (!finding->fixable)
        return REFUSE(error, "this one has no safe fix");
    size_t fixed = 0;
    return run_fix(fixer, finding, finding->offset, &fixed, error);
}

/* Whether one run of their rule reaches both findings. */
static bool are_fixed_together(const Finding *a, const Finding *b)
{
    return a->rule->scope == SCOPE_FILE || text_equal(a->clip, b->clip);
}

/* The findings are in the order of the text, so those of one clip follow each other. */
static bool fix_rule(Fixer fixer, const Rule *rule, const Findings *findings, size_t *fixed,
                     Error *error)
{
    const Finding *previous = NULL;
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (finding->rule != rule || !finding->fixable)
            continue;
        if (previous && are_fixed_together(previous, finding))
            continue;
        if (!run_fix(fixer, finding, NOT_FOUND, fixed, error))
            return false;
        previous = finding;
    }
    return true;
}

/* `only` is matched by name, since a rule has a row for each scope that it looks at. */
static bool fix_round(Fixer fixer, const Rule *only, size_t *fixed, Error *error)
{
    Findings findings = {0};
    check_document(fixer.document, NULL, fixer.options, &findings);
    bool applied = true;
    for (size_t i = 0; applied && i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        if (!only || text_equal(only->name, rule->name))
            applied = fix_rule(fixer, rule, &findings, fixed, error);
    }
    findings_free(&findings);
    return applied;
}

/* A loose file's target is guessed from its content, and a fix may remove the very sign that the
 * guess rests on. A second run would then fix the file for another target. */
static bool guess_has_changed(const Document *document)
{
    return document->target_source == TARGET_GUESSED &&
           document_target_at(document, document->file.path) != document->runtime.target;
}

bool check_fix_all(Fixer fixer, const Rule *only, size_t *fixed, Error *error)
{
    *fixed = 0;
    for (size_t round = 0; round < MOST_FIX_ROUNDS; round++) {
        const size_t fixed_before = *fixed;
        if (!fix_round(fixer, only, fixed, error))
            return false;
        if (*fixed == fixed_before)
            break;
    }
    if (*fixed > 0 && guess_has_changed(fixer.document))
        return REFUSE(
            error, "the fixes would leave no sign that this file is for %s; say so with --target",
            fixer.document->runtime.target->title);
    return true;
}
