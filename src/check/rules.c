/* The one table of rules, whose rows stand beside their functions. Errors are only for what the
 * runtime drops or rejects. Fixes are made in this order, so one that may uncover another comes
 * first. */
#include "checker.h"

#include "keybone/base/text.h"

static const RuleGroup *const GROUPS[] = {&TEXT_RULES,  &CLIP_RULES,   &KEY_RULES,
                                          &CURVE_RULES, &MOLANG_RULES, &PACK_RULES};

size_t check_rule_count(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++)
        count += GROUPS[i]->count;
    return count;
}

const Rule *check_rule_at(size_t index)
{
    const RuleGroup *const *group = GROUPS;
    for (; index >= (*group)->count; group++)
        index -= (*group)->count;
    return &(*group)->rows[index];
}

size_t rule_index(const Rule *rule)
{
    size_t index = 0;
    while (check_rule_at(index) != rule)
        index++;
    return index;
}

const Rule *check_find_rule(const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < check_rule_count(); i++) {
        if (text_equal(name, check_rule_at(i)->name))
            return check_rule_at(i);
        suggestion_offer(&suggestion, check_rule_at(i)->name);
    }
    error_set(error, ERROR_INPUT, "there is no rule '%s'%s", name,
              suggestion.best ? suggestion_text(&suggestion).text
                              : "; 'keybone check --rules' lists them");
    return NULL;
}

bool rule_applies(const Rule *rule, const Target *target)
{
    return target_cost(target, rule->fault) != COST_NOTHING;
}

Severity rule_severity(const Rule *rule, const Target *target)
{
    return cost_is_loss(target_cost(target, rule->fault)) ? SEVERITY_ERROR : SEVERITY_WARNING;
}

const char *severity_name(Severity severity)
{
    static const char *const NAMES[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return NAMES[severity];
}
