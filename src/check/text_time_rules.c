/* Rules about how the times of a channel's keys are written. A time is the name of a member, so it
 * may be no number, have two spellings, or stand out of order. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/selection.h"
#include "keybone/format/animation_members.h"
#include "keybone/format/animation_repair.h"

#include <string.h>

static bool is_named_by_time(const JsonNode *member)
{
    double time = 0;
    return number_parse(member->name, &time);
}

/* Mends a decimal comma, as in "0,5". Returns NULL if that gives no time, or one that is taken by a
 * key or by an earlier mended name. */
static const char *claim_mended_time(Checker *checker, const char *name)
{
    char *mended = arena_strdup(&checker->scratch, name);
    char *comma = strchr(mended, ',');
    if (!comma)
        return NULL;
    *comma = '.';
    double time = 0;
    if (!number_parse(mended, &time) || channel_key_at(checker->channel, time))
        return NULL;
    /* The channel is known by its place in the file. Its address may be that of a forgotten clip's.
     */
    const size_t channel_offset =
        document_offset(checker->document, checker->clip, checker->channel->node->start);
    const bool is_free = first_mention(checker, "time %.17g at %zu", time, channel_offset);
    return is_free ? mended : NULL;
}

/* Whether the channel is a key without a time, such as {"vector": [1, 2, 3]}. */
static bool is_wrapped_constant(const Channel *channel)
{
    const JsonNode *member = channel->node->first;
    return channel->node->count == 1 && member->kind == JSON_ARRAY &&
           member_holds_key_value(member);
}

/* A time that is read as 0 may cost more for coming after another key than for being no time. */
static Fault fault_of_bad_time(const Checker *checker, const JsonNode *member)
{
    const bool is_late = member != checker->channel->node->first;
    const bool late_is_worse = target_cost(checker->target, FAULT_LATE_ZERO) >
                               target_cost(checker->target, FAULT_BAD_TIME);
    return is_late && late_is_worse ? FAULT_LATE_ZERO : FAULT_BAD_TIME;
}

static void report_bad_time(Checker *checker, const JsonNode *member)
{
    const Fault fault = fault_of_bad_time(checker, member);
    if (fault != checker->rule->fault)
        return;
    const bool is_constant = is_wrapped_constant(checker->channel);
    const char *mended = claim_mended_time(checker, member->name);
    const bool fix =
        report_fixable(checker, is_constant || mended, member->member_start,
                       "\"%s\" is not a time, so %s", member->name, outcome_of(checker, fault));
    if (!fix)
        return;
    if (is_constant)
        repair_unwrap_constant(checker->edit, checker->channel);
    else
        json_edit_rename(checker->edit, member, mended);
}

static void look_bad_time(Checker *checker)
{
    const Channel *channel = checker->channel;
    if (channel->constant || channel->node->kind != JSON_OBJECT)
        return;
    /* A target that sorts keys skips one with a bad time, so most channels need no search. */
    if (channel->skipped_count == 0 && !checker->target->keeps_file_order)
        return;
    JSON_EACH (member, channel->node)
        if (!is_named_by_time(member))
            report_bad_time(checker, member);
}

/* `lost` is a member that was skipped because `kept` has the same time. */
static void report_collision(Checker *checker, const JsonNode *lost, const Key *kept)
{
    const JsonNode *winner = kept->text.node;
    /* The very same name twice is a duplicate member, and a name that is no time a bad time. */
    if (text_equal(lost->name, winner->name) || !is_named_by_time(lost) ||
        !is_named_by_time(winner))
        return;
    const char *outcome =
        checker->target->keeps_file_order ? "the motion jumps there" : "this key is lost";
    checker->key = kept;
    const bool fix = report_fixable(checker, json_same_meaning(lost, winner), lost->member_start,
                                    "\"%s\" and \"%s\" are the same time, so %s", lost->name,
                                    winner->name, outcome);
    checker->key = NULL;
    if (fix)
        json_edit_remove(checker->edit, lost);
}

static void look_colliding_times(Checker *checker)
{
    const Channel *channel = checker->channel;
    for (size_t i = 0; i < channel->skipped_count; i++) {
        const SkippedKey *skipped = &channel->skipped[i];
        if (skipped->reason != SKIP_SAME_TIME)
            continue;
        const Key *kept = channel_key_at(channel, skipped->time);
        if (kept)
            report_collision(checker, skipped->node, kept);
    }
}

/* A late key at time 0 comes before any other, since it may cost more. */
static const Key *first_key_out_of_order(const Channel *channel)
{
    const Key *first = NULL;
    for (size_t i = 1; i < channel->unsorted_count; i++) {
        const Key *key = &channel->unsorted[i];
        if (!is_named_by_time(key->text.node))
            continue;
        if (key->time == 0)
            return key;
        if (!first && key->time < channel->unsorted[i - 1].time)
            first = key;
    }
    return first;
}

static void look_unsorted_times(Checker *checker)
{
    const Channel *channel = checker->channel;
    const Key *key = first_key_out_of_order(channel);
    if (!key)
        return;
    const Fault fault = key->time == 0 ? FAULT_LATE_ZERO : FAULT_UNSORTED_TIMES;
    if (fault != checker->rule->fault)
        return;
    /* A skipped key has no place in the order, so its own fault must be mended first. */
    const bool fixable = channel->skipped_count == 0;
    checker->key = key;
    const bool fix = report_fixable(checker, fixable, key->text.node->member_start,
                                    "\"%s\" comes after a later time, so %s", key->text.node->name,
                                    outcome_of(checker, fault));
    checker->key = NULL;
    if (fix)
        repair_key_order(checker->edit, channel);
}

static const Rule ROWS[] = {
    {"bad-time", FAULT_BAD_TIME, SCOPE_CHANNEL, look_bad_time, 0,
     "A key's time is not a number, so the key is dropped or misplaced; {file|drops|drop} the "
     "whole file",
     "Mends a decimal comma, and unwraps a lone vector"},
    {"bad-time", FAULT_LATE_ZERO, SCOPE_CHANNEL, look_bad_time, 0, NULL, NULL},
    {"colliding-times", FAULT_COLLIDING_TIMES, SCOPE_CHANNEL, look_colliding_times, 0,
     "Of two keys at one time, the one written first is lost", "Removes it if both say the same"},
    {"unsorted-times", FAULT_UNSORTED_TIMES, SCOPE_CHANNEL, look_unsorted_times, 0, "{summaries}",
     "Sorts them"},
    {"unsorted-times", FAULT_LATE_ZERO, SCOPE_CHANNEL, look_unsorted_times, 0, NULL, NULL},
};

const RuleGroup TEXT_TIME_RULES = {ROWS, COUNT_OF(ROWS)};
