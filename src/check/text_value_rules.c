/* Rules about how the values of keys are written. A value should be a list of three parts, each of
 * which is a scalar: a number, or a string of Molang. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/format/animation_members.h"
#include "keybone/format/animation_repair.h"

static bool is_scalar(const JsonNode *node)
{
    return json_is(node, JSON_NUMBER) || json_is(node, JSON_STRING);
}

static void report_bare(Checker *checker, const JsonNode *scalar, Fault fault)
{
    /* Three copies of Molang are no help in a target that evaluates none. */
    const char *string = string_of(checker, scalar);
    double number = 0;
    const bool would_play = !string || checker->target->molang || number_parse(string, &number);
    const bool fix =
        report_fixable(checker, would_play, scalar->member_start,
                       "one value in place of three, so %s", outcome_of(checker, fault));
    if (fix)
        repair_spread_value(checker->edit, scalar, scalar);
}

/* A target that reads no bare values has skipped them. */
static void find_skipped_bare_values(Checker *checker)
{
    const Channel *channel = checker->channel;
    if (is_scalar(channel->node))
        report_bare(checker, channel->node, FAULT_BARE_CHANNEL);
    for (size_t i = 0; i < channel->skipped_count; i++) {
        const SkippedKey *skipped = &channel->skipped[i];
        if (skipped->reason == SKIP_BAD_VALUE && is_scalar(skipped->node))
            report_bare(checker, skipped->node, FAULT_BARE_KEY);
    }
}

static void find_bare_values_in_keys(Checker *checker)
{
    const Channel *channel = checker->channel;
    for (size_t i = 0; i < channel->count; i++) {
        checker->key = &channel->keys[i];
        const JsonNode *node = checker->key->text.node;
        if (is_scalar(node))
            report_bare(checker, node, FAULT_BARE_KEY);
        if (node->kind != JSON_OBJECT)
            continue;
        JSON_EACH (member, node)
            if (is_scalar(member) && member_holds_key_value(member))
                report_bare(checker, member, FAULT_BARE_KEY);
    }
    checker->key = NULL;
}

/* A target may take one value for a whole channel, and still fail on one for a timed key. */
static void look_bare_value(Checker *checker)
{
    if (!checker->target->bare_values)
        find_skipped_bare_values(checker);
    else if (!checker->channel->constant)
        find_bare_values_in_keys(checker);
}

static void look_not_a_key(Checker *checker)
{
    const Channel *channel = checker->channel;
    const JsonKind kind = channel->node->kind;
    if (kind == JSON_NULL || kind == JSON_FALSE || kind == JSON_TRUE)
        report(checker, channel->node->member_start,
               "\"%s\" holds neither a value nor keys, so it is dropped", channel->node->name);
    for (size_t i = 0; i < channel->skipped_count; i++) {
        const SkippedKey *skipped = &channel->skipped[i];
        if (skipped->reason == SKIP_BAD_VALUE && !is_scalar(skipped->node))
            report(checker, skipped->node->member_start,
                   "the key \"%s\" is neither three values nor an object, so it is dropped",
                   skipped->node->name);
    }
}

static void look_at_parts(Checker *checker, const JsonNode *list)
{
    size_t axis = 0;
    JSON_EACH (part, list) {
        if (axis == AXIS_COUNT) {
            Finding *finding = report(checker, part->start, "values after the third are ignored");
            finding->severity = SEVERITY_WARNING;
            return;
        }
        if (!is_scalar(part))
            report(checker, part->start, "this is not a number, so it plays as the default");
        axis++;
    }
}

static void look_at_list(Checker *checker, const JsonNode *list)
{
    if (list->count >= AXIS_COUNT) {
        look_at_parts(checker, list);
        return;
    }
    const bool is_list_of_one = list->count == 1 && is_scalar(list->first);
    if (is_list_of_one && target_cost(checker->target, FAULT_LIST_OF_ONE) == COST_NOTHING)
        return;
    const bool fix = report_fixable(checker, is_list_of_one, list->start,
                                    "the list has %u of three values, so %s", list->count,
                                    outcome_of(checker, FAULT_BAD_VALUE));
    if (fix)
        repair_spread_value(checker->edit, list, list->first);
}

/* A member may wrap its value once more, as in "post": {"vector": [1, 2, 3]}. */
static void look_at_value_member(Checker *checker, const JsonNode *member)
{
    if (member->kind == JSON_ARRAY) {
        look_at_list(checker, member);
        return;
    }
    const JsonNode *wrapped = json_get(member, "vector");
    if (wrapped)
        look_at_value_member(checker, wrapped);
    else if (!is_scalar(member))
        report(checker, member->member_start, "\"%s\" is not a value, so it plays as the default",
               member->name);
}

static void look_bad_value(Checker *checker)
{
    const JsonNode *node = checker->key->text.node;
    if (node->kind == JSON_ARRAY) {
        look_at_list(checker, node);
        return;
    }
    JSON_EACH (member, node)
        if (member_holds_key_value(member))
            look_at_value_member(checker, member);
}

static void look_empty_key(Checker *checker)
{
    const JsonNode *node = checker->key->text.node;
    const bool was_read = checker->key->post.part[0].node != NULL;
    if (node->kind != JSON_OBJECT || was_read)
        return;
    JSON_EACH (member, node)
        if (member_holds_key_value(member))
            return;
    report(checker, node->member_start, "the key has no value, so %s",
           outcome_of(checker, FAULT_EMPTY_KEY));
}

static const Rule ROWS[] = {
    {"bare-value", FAULT_BARE_KEY, SCOPE_CHANNEL, look_bare_value, 0,
     "One number in place of three: {summaries}", "Writes it three times"},
    {"not-a-key", FAULT_NOT_A_KEY, SCOPE_CHANNEL, look_not_a_key, 0,
     "A key or channel that is null, true or false is dropped", NULL},
    {"bad-value", FAULT_BAD_VALUE, SCOPE_KEY, look_bad_value, 0,
     "The value is not three numbers, and what is missing plays as the default",
     "Writes a lone number three times"},
    {"empty-key", FAULT_EMPTY_KEY, SCOPE_KEY, look_empty_key, 0,
     "A key has no value; {clip|drops|drop} the clip", NULL},
};

const RuleGroup TEXT_VALUE_RULES = {ROWS, COUNT_OF(ROWS)};
