/* Makes the rules' fixes. A finding does not carry its fix: its rule is run again with an edit to
 * fill in. One edit holds one rule's fixes to one clip, and is applied before the next rule runs,
 * so the fixes of two rules never overlap. */
#include "keybone/check/fix.h"

#include "checker.h"
#include "fix_trial.h"
#include "keybone/base/text.h"

/* One fix may uncover another finding, so fixing goes in rounds until one fixes nothing. */
enum { MOST_FIX_ROUNDS = 8 };

/* The clip that the finding's rule runs on, or NULL if it runs on the file. */
static const Clip *clip_of(Document *document, const Finding *finding)
{
    if (finding->rule->scope == SCOPE_FILE)
        return NULL;
    return document_clip(document, document_find_clip(document, finding->clip));
}

/* Runs the finding's rule where the finding is. It fixes `only` and its repeats, or all that it
 * finds if that is NULL. */
static bool run_fix(Fixer fixer, const Finding *finding, const Finding *only, Fixes *made,
                    Error *error)
{
    Document *document = fixer.document;
    const Clip *clip = clip_of(document, finding);
    JsonEdit edit = clip ? document_begin_clip_edit(document, clip)
                         : json_edit_begin(document->file.text.data, "", document->style);
    Fix fix = {.rule = finding->rule};
    fix.count = collect_fixes(document, clip, fixer.options, fix.rule, only, &edit);
    /* An earlier fix may have uncovered findings whose own fixes have not been tried yet. */
    if (clip && fix_objector(document, clip, fix.rule, &edit)) {
        json_edit_free(&edit);
        return true;
    }
    if (clip && fix.count > 0) {
        fix.clip = arena_strdup(&made->arena, clip->name);
        fix.motion = trial_motion(&made->arena, document, clip, &edit);
    }
    if (fix.count > 0)
        ARRAY_PUSH(made->list, fix);
    return workspace_apply_edit(fixer.workspace, document, clip, &edit, error);
}

static bool is_fixed_on_request(const Finding *finding)
{
    return finding->fixable || finding->withheld == FIX_NEEDS_ASKING;
}

/* Whether one run of their rule reaches both findings. */
static bool are_fixed_together(const Finding *a, const Finding *b)
{
    return a->rule->scope == SCOPE_FILE || text_equal(a->clip, b->clip);
}

/* Those of the findings that are in one clip follow each other. `only` is as for run_fix. */
static bool fix_rule(Fixer fixer, const Rule *rule, const Findings *findings, const Finding *only,
                     Fixes *made, Error *error)
{
    const Finding *previous = NULL;
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (finding->rule != rule || !is_fixed_on_request(finding))
            continue;
        if (only && !finding_stands_for(only, finding))
            continue;
        if (previous && are_fixed_together(previous, finding))
            continue;
        if (!run_fix(fixer, finding, only, made, error))
            return false;
        previous = finding;
    }
    return true;
}

bool check_fix_one(Fixer fixer, const Finding *finding, Fixes *made, Error *error)
{
    if (finding->withheld == FIX_NEEDS_TARGET)
        return REFUSE(error, "the target is only a guess; if it is right, say so with 'target %s'",
                      fixer.document->runtime.target->name);
    if (!is_fixed_on_request(finding))
        return REFUSE(error, "this one has no safe fix");
    if (finding->repeats == 0)
        return run_fix(fixer, finding, finding, made, error);

    Findings all = {0};
    check_all_parts(fixer.document, fixer.options, &all);
    const bool applied = fix_rule(fixer, finding->rule, &all, finding, made, error);
    findings_free(&all);
    return applied;
}

const char *check_preview_fix(Arena *arena, Fixer fixer, const Finding *finding)
{
    const Clip *clip = is_fixed_on_request(finding) ? clip_of(fixer.document, finding) : NULL;
    if (!clip)
        return NULL;
    JsonEdit edit = document_begin_clip_edit(fixer.document, clip);
    collect_fixes(fixer.document, clip, fixer.options, finding->rule, finding, &edit);
    const char *motion = trial_motion(arena, fixer.document, clip, &edit);
    json_edit_free(&edit);
    return motion;
}

/* Rules are matched by name, since a rule has a row for each scope that it looks at. */
static bool is_wanted(const Rule *rule, const Strings *asked)
{
    if (asked && asked->count > 0)
        return strings_contain(asked, rule->name);
    return !(rule->traits & FIX_IS_A_GUESS);
}

static bool fix_round(Fixer fixer, const Strings *asked, Fixes *made, Error *error)
{
    Findings findings = {0};
    check_all_parts(fixer.document, fixer.options, &findings);
    bool applied = true;
    for (size_t i = 0; applied && i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        if (is_wanted(rule, asked))
            applied = fix_rule(fixer, rule, &findings, NULL, made, error);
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

bool check_fix_all(Fixer fixer, const Strings *asked, Fixes *made, Error *error)
{
    const size_t made_at_start = made->list.count;
    for (size_t round = 0; round < MOST_FIX_ROUNDS; round++) {
        const size_t made_before = made->list.count;
        if (!fix_round(fixer, asked, made, error))
            return false;
        if (made->list.count == made_before)
            break;
    }
    if (made->list.count > made_at_start && guess_has_changed(fixer.document))
        return REFUSE(
            error, "the fixes would leave no sign that this file is for %s; say so with --target",
            fixer.document->runtime.target->title);
    return true;
}

size_t fixes_count(const Fixes *fixes)
{
    size_t count = 0;
    ARRAY_EACH (const Fix, fix, fixes->list)
        count += fix->count;
    return count;
}

void fixes_describe_motion(const Fixes *fixes, Strings *sentences)
{
    ARRAY_EACH (const Fix, fix, fixes->list)
        if (fix->motion)
            strings_printf(sentences, "fixing %s changes the motion of '%s': %s", fix->rule->name,
                           fix->clip, fix->motion);
}

void fixes_free(Fixes *fixes)
{
    ARRAY_FREE(fixes->list);
    arena_free(&fixes->arena);
}
