/* The one table of rules, put together from the rows that stand beside the rules' functions. */
#include "checker.h"

#include "keybone/base/text.h"

/* Rules are listed and fixed in this order, so a fix that may uncover another comes before it. */
static const RuleGroup *const GROUPS[] = {
    &TEXT_FILE_RULES,    &TEXT_MEMBER_RULES, &TEXT_CLIP_RULES,  &TIMING_RULES, &BONE_RULES,
    &TEXT_TIME_RULES,    &TEXT_VALUE_RULES,  &TEXT_CURVE_RULES, &CURVE_RULES,  &MOLANG_RULES,
    &MOLANG_DOUBT_RULES, &PACK_RULES,        &PROJECT_RULES,
};

/* These read the members of animation JSON. */
static const RuleGroup *const NOT_FOR_PROJECTS[] = {
    &TEXT_MEMBER_RULES, &TEXT_CLIP_RULES,  &TEXT_TIME_RULES,
    &TEXT_VALUE_RULES,  &TEXT_CURVE_RULES, &PACK_RULES,
};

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
    while (index >= (*group)->count) {
        index -= (*group)->count;
        group++;
    }
    return &(*group)->rows[index];
}

size_t rule_index(const Rule *rule)
{
    size_t index = 0;
    for (size_t group = 0; group < COUNT_OF(GROUPS); group++) {
        for (size_t row = 0; row < GROUPS[group]->count; row++) {
            if (&GROUPS[group]->rows[row] == rule)
                return index;
            index++;
        }
    }
    return index;
}

const Rule *check_find_rule(const char *name, Error *error)
{
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        if (text_equal(name, rule->name))
            return rule;
        suggestion_offer(&nearest, rule->name);
    }
    const SuggestionText suggestion = suggestion_text(&nearest);
    const char *advice = nearest.best ? suggestion.text : "; 'keybone check --rules' lists them";
    error_set(error, ERROR_INPUT, "there is no rule '%s'%s", name, advice);
    return NULL;
}

static bool is_in_group(const Rule *rule, const RuleGroup *group)
{
    for (size_t i = 0; i < group->count; i++)
        if (&group->rows[i] == rule)
            return true;
    return false;
}

bool rule_suits_format(const Rule *rule, bool is_project)
{
    if (!is_project)
        return !is_in_group(rule, &PROJECT_RULES);
    for (size_t i = 0; i < COUNT_OF(NOT_FOR_PROJECTS); i++)
        if (is_in_group(rule, NOT_FOR_PROJECTS[i]))
            return false;
    return true;
}

bool rule_applies(const Rule *rule, const Target *target)
{
    if ((rule->traits & NEEDS_DIALECT) && !target->dialect.title)
        return false;
    return target_cost(target, rule->fault) != COST_NOTHING;
}

Severity rule_severity(const Rule *rule, const Target *target)
{
    if (rule->fault == FAULT_ONLY_PREVIEWED)
        return SEVERITY_NOTE;
    if ((rule->traits & NEEDS_LOOPING) && target->code_decides_loop)
        return SEVERITY_NOTE;
    return cost_is_loss(target_cost(target, rule->fault)) ? SEVERITY_ERROR : SEVERITY_WARNING;
}

const char *severity_name(Severity severity)
{
    static const char *const NAMES[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return NAMES[severity];
}
