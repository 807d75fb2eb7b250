/* Writes what a rule's fault does in the game, with the targets' own names.
 *
 * A mark in the rule's text stands for the targets in which the fault has a certain cost, as in
 * "{file} drops the file". A mark such as "{all|does|do}" adds the verb that agrees with their
 * number. "{summaries}" stands for a clause from each target. */
#include "checker.h"

#include "keybone/base/text.h"

#include <string.h>

/* A mark stands for the targets in which the fault costs from `least` to `most`. */
typedef struct {
    const char *word;
    Cost least, most;
} Mark;

static const Mark MARKS[] = {
    {"all", COST_RISK, COST_FILE},
    {"risk", COST_RISK, COST_RISK},
    {"loss", COST_VALUE, COST_FILE},
    {"clip", COST_CLIP, COST_CLIP},
    {"later clips", COST_LATER_CLIPS, COST_LATER_CLIPS},
    {"file", COST_FILE, COST_FILE},
};

/* Adds "A and B drop the clip", for the targets that pay one cost and have no words of their own.
 */
static void add_shared_summary(Fault fault, Cost cost, Buffer *clauses)
{
    Strings titles = {0};
    for (size_t i = 0; i < target_count(); i++) {
        const FaultCost stated = target_fault(target_at(i), fault);
        const bool has_own_words = stated.summary || stated.outcome;
        if (stated.cost == cost && stated.newer_cost == COST_UNSTATED && !has_own_words)
            strings_add(&titles, stated.who);
    }
    if (titles.count > 0) {
        /* An outcome starts with its verb, whose plural is the same without an s. */
        const char *outcome = cost_outcome(cost);
        const char *rest = strchr(outcome, ' ');
        const bool loses_s = titles.count > 1 && rest[-1] == 's';
        const int verb_length = (int)(rest - outcome) - (loses_s ? 1 : 0);
        buffer_add_listed(clauses, "; ", "");
        strings_join_with(&titles, "and", clauses);
        buffer_printf(clauses, " %.*s%s", verb_length, outcome, rest);
    }
    strings_free(&titles);
}

static void add_summaries(Fault fault, Buffer *out)
{
    Buffer clauses = {0};
    for (size_t i = 0; i < target_count(); i++) {
        const FaultCost stated = target_fault(target_at(i), fault);
        const char *own_words = stated.summary ? stated.summary : stated.outcome;
        if (own_words && stated.newer_cost == COST_UNSTATED)
            buffer_add_listed(&clauses, "; ", own_words);
    }
    for (Cost cost = COST_RISK; cost <= COST_FILE; cost++)
        add_shared_summary(fault, cost, &clauses);
    buffer_add(out, buffer_text(&clauses));
    buffer_free(&clauses);
}

/* `verbs` is "|singular|plural". */
static void add_verb(const char *verbs, size_t subjects, Buffer *out)
{
    const char *singular = verbs + 1;
    const char *plural = strrchr(verbs, '|') + 1;
    const char *verb = subjects == 1 ? singular : plural;
    buffer_printf(out, " %.*s", (int)strcspn(verb, "|"), verb);
}

/* `verbs` is as for add_verb, or empty. */
static void add_targets(Fault fault, const Mark *mark, const char *verbs, Buffer *out)
{
    Strings titles = {0};
    for (size_t i = 0; i < target_count(); i++) {
        const FaultCost stated = target_fault(target_at(i), fault);
        /* The newer version has a row of its own. */
        if (stated.newer_cost != COST_UNSTATED)
            continue;
        if (stated.cost >= mark->least && stated.cost <= mark->most)
            strings_add(&titles, stated.who);
    }
    strings_join_with(&titles, "and", out);
    if (*verbs)
        add_verb(verbs, titles.count, out);
    strings_free(&titles);
}

/* `inside` is what stands between the braces. */
static void add_mark(Arena *arena, Fault fault, const char *inside, Buffer *out)
{
    const char *word = arena_strndup(arena, inside, strcspn(inside, "|"));
    if (text_equal(word, "summaries"))
        add_summaries(fault, out);
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (text_equal(word, MARKS[i].word))
            add_targets(fault, &MARKS[i], inside + strlen(word), out);
}

void rule_add_effect(const Rule *rule, Buffer *out)
{
    Arena arena = {0};
    const char *rest = rule->effect;
    for (const char *open = strchr(rest, '{'); open; open = strchr(rest, '{')) {
        const char *close = strchr(open, '}');
        buffer_append(out, rest, (size_t)(open - rest));
        add_mark(&arena, rule->fault, arena_strndup(&arena, open + 1, (size_t)(close - open - 1)),
                 out);
        rest = close + 1;
    }
    buffer_add(out, rest);
    arena_free(&arena);
}

const char *fault_outcome(Arena *arena, const Target *target, Fault fault)
{
    const FaultCost stated = target_fault(target, fault);
    if (stated.outcome)
        return stated.outcome;
    const Cost cost = stated.newer_cost == COST_UNSTATED ? stated.cost : stated.newer_cost;
    return arena_printf(arena, "%s %s", stated.who, cost_outcome(cost));
}
