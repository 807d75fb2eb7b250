/* Rules about keys' times and values. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const VALUE_MEMBERS[] = {"pre", "post", "vector", NULL};

static bool is_scalar(const JsonNode *node)
{
    return json_is(node, JSON_NUMBER) || json_is(node, JSON_STRING);
}

static const JsonNode *timed_members(const Checker *checker)
{
    return checker->channel->constant || checker->channel->node->kind != JSON_OBJECT
               ? NULL
               : checker->channel->node;
}

static void write_three_times(Checker *checker, const JsonNode *whole, const JsonNode *scalar)
{
    JsonNew *list = json_new_container(&checker->edit->arena, JSON_NEW_LIST);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(list, NULL, json_new_copy(&checker->edit->arena, scalar));
    json_edit_replace(checker->edit, whole, list);
}

static void look_bad_time(Checker *checker)
{
    const Channel *channel = checker->channel;

    JSON_EACH (member, channel->skipped_count || checker->target->keeps_file_order
                           ? timed_members(checker)
                           : NULL) {
        double time = 0;
        if (number_parse(member->name, &time))
            continue;
        char *mended = arena_strdup(&checker->scratch, member->name);
        mended[strcspn(mended, ",")] = strchr(mended, ',') ? '.' : '\0';
        const bool lone_value = channel->node->count == 1 && member->kind == JSON_ARRAY &&
                                text_is_one_of(member->name, VALUE_MEMBERS);
        const bool comma = number_parse(mended, &time) && !channel_key_at(channel, time) &&
                           first_time(checker, arena_printf(&checker->scratch, "time %.17g in %p",
                                                            time, (const void *)channel));
        if (!report_fixable(checker, lone_value || comma, start_of(member),
                            "\"%s\" is not a time, so %s", member->name,
                            outcome_of(checker, FAULT_BAD_TIME)))
            continue;
        if (lone_value)
            json_edit_replace(checker->edit, channel->node,
                              json_new_copy(&checker->edit->arena, member));
        else
            json_edit_rename(checker->edit, member, mended);
    }
}

/* The very same name twice is a duplicate member. */
static void look_colliding_times(Checker *checker)
{
    const Channel *channel = checker->channel;
    for (size_t i = 0; i < channel->skipped_count; i++) {
        const SkippedKey *lost = &channel->skipped[i];
        double time = 0;
        checker->key = lost->reason == SKIP_SAME_TIME ? channel_key_at(channel, lost->time) : NULL;
        if (!checker->key || text_equal(lost->node->name, checker->key->text.node->name) ||
            !number_parse(lost->node->name, &time) ||
            !number_parse(checker->key->text.node->name, &time))
            continue;
        if (report_fixable(checker, json_same_meaning(lost->node, checker->key->text.node),
                           start_of(lost->node), "\"%s\" and \"%s\" are the same time, so %s",
                           lost->node->name, checker->key->text.node->name,
                           checker->target->keeps_file_order ? "the motion jumps there"
                                                             : "this key is lost"))
            json_edit_remove(checker->edit, lost->node);
    }
    checker->key = NULL;
}

static void look_unsorted_times(Checker *checker)
{
    const Channel *channel = checker->channel;
    const Key *early = NULL;
    double time = 0;
    for (size_t i = 1; !early && i < channel->unsorted_count; i++)
        if (channel->unsorted[i].time < channel->unsorted[i - 1].time &&
            number_parse(channel->unsorted[i].text.node->name, &time))
            early = &channel->unsorted[i];
    if (!early)
        return;
    checker->key = early;
    const Fault fault = early->time == 0 ? FAULT_LATE_ZERO : FAULT_UNSORTED_TIMES;
    const bool fixing =
        report_fixable(checker, channel->skipped_count == 0, start_of(early->text.node),
                       "\"%s\" comes after a later time, so %s", early->text.node->name,
                       outcome_of(checker, fault));
    checker->key = NULL;
    const JsonNode *after = NULL;
    for (size_t i = 0; fixing && i < channel->count; i++) {
        const JsonNode *node = channel->keys[i].text.node;
        if (after && node->start < after->start)
            json_edit_move(checker->edit, node, after, node->name,
                           json_new_copy(&checker->edit->arena, node));
        else
            after = node;
    }
}

static void report_bare(Checker *checker, const JsonNode *node, Fault fault)
{
    double number = 0;
    const char *text = text_of(checker, node);
    const bool plays = !text || checker->target->molang || number_parse(text, &number);
    if (report_fixable(checker, plays, start_of(node), "one value in place of three, so %s",
                       outcome_of(checker, fault)))
        write_three_times(checker, node, node);
}

static void look_bare_value(Checker *checker)
{
    const Channel *channel = checker->channel;
    if (!checker->target->bare_values) {
        if (is_scalar(channel->node))
            report_bare(checker, channel->node, FAULT_BARE_CHANNEL);
        for (size_t i = 0; i < channel->skipped_count; i++)
            if (channel->skipped[i].reason == SKIP_BAD_VALUE && is_scalar(channel->skipped[i].node))
                report_bare(checker, channel->skipped[i].node, FAULT_BARE_KEY);
        return;
    }
    for (size_t i = 0; !channel->constant && i < channel->count; i++) {
        checker->key = &channel->keys[i];
        const JsonNode *node = checker->key->text.node;
        if (is_scalar(node))
            report_bare(checker, node, FAULT_BARE_KEY);
        JSON_EACH (member, node)
            if (member->name && is_scalar(member) && text_is_one_of(member->name, VALUE_MEMBERS))
                report_bare(checker, member, FAULT_BARE_KEY);
    }
    checker->key = NULL;
}

static void look_not_a_key(Checker *checker)
{
    const Channel *channel = checker->channel;
    if (channel->node->kind < JSON_NUMBER)
        report(checker, start_of(channel->node),
               "\"%s\" holds neither a value nor keys, so it is dropped", channel->node->name);
    for (size_t i = 0; i < channel->skipped_count; i++)
        if (channel->skipped[i].reason == SKIP_BAD_VALUE && !is_scalar(channel->skipped[i].node))
            report(checker, start_of(channel->skipped[i].node),
                   "the key \"%s\" is neither three values nor an object, so it is dropped",
                   channel->skipped[i].node->name);
}

static void look_at_value(Checker *checker, const JsonNode *node)
{
    if (node->kind != JSON_ARRAY) {
        if (json_get(node, "vector"))
            look_at_value(checker, json_get(node, "vector"));
        else if (!is_scalar(node))
            report(checker, start_of(node), "\"%s\" is not a value, so it plays as the default",
                   node->name);
        return;
    }
    const bool lone = node->count == 1 && is_scalar(node->first);
    const bool harmless = lone && target_cost(checker->target, FAULT_LIST_OF_ONE) == COST_NOTHING;
    if (node->count < AXIS_COUNT && !harmless) {
        if (report_fixable(checker, lone, node->start, "the list has %u of three values, so %s",
                           node->count, outcome_of(checker, FAULT_BAD_VALUE)))
            write_three_times(checker, node, node->first);
        return;
    }
    size_t axis = 0;
    JSON_EACH (item, node) {
        if (axis++ == AXIS_COUNT) {
            report(checker, item->start, "values after the third are ignored")->severity =
                SEVERITY_WARNING;
            return;
        }
        if (!is_scalar(item))
            report(checker, item->start, "this is not a number, so it plays as the default");
    }
}

static void look_bad_value(Checker *checker)
{
    const JsonNode *node = checker->key->text.node;
    if (node->kind == JSON_ARRAY)
        look_at_value(checker, node);
    JSON_EACH (member, node->kind == JSON_OBJECT ? node : NULL)
        if (text_is_one_of(member->name, VALUE_MEMBERS))
            look_at_value(checker, member);
}

static void look_empty_key(Checker *checker)
{
    const JsonNode *node = checker->key->text.node;
    if (node->kind == JSON_OBJECT && !checker->key->post.part[0].node && !json_get(node, "post") &&
        !json_get(node, "vector") && !json_get(node, "pre"))
        report(checker, start_of(node), "the key has no value, so %s",
               outcome_of(checker, FAULT_EMPTY_KEY));
}

static const Rule ROWS[] = {
    {"bad-time", FAULT_BAD_TIME, SCOPE_CHANNEL, look_bad_time, 0,
     "A key's time is not a number, so the key is dropped or misplaced",
     "Mends a decimal comma, and unwraps a lone vector"},
    {"colliding-times", FAULT_COLLIDING_TIMES, SCOPE_CHANNEL, look_colliding_times, 0,
     "Of two keys at one time, the one written first is lost", "Removes it if both say the same"},
    {"unsorted-times", FAULT_UNSORTED_TIMES, SCOPE_CHANNEL, look_unsorted_times, 0, "{summaries}",
     "Sorts them"},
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

const RuleGroup KEY_RULES = {ROWS, COUNT_OF(ROWS)};
