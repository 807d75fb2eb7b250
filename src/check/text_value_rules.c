/* Rules about how the values of keys are written. A value should be a list of three parts, each of
 * which is a scalar: a number, or a string of Molang. */
#include "flaws.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_repair.h"

static void report_bare(Checker *checker, const Flaw *flaw)
{
    /* Three copies of Molang are no help in a target that evaluates none. */
    const JsonNode *scalar = flaw->node;
    const char *string = string_of(checker, scalar);
    double number = 0;
    const bool would_play = !string || checker->target->molang || number_parse(string, &number);
    if (!report_flaw(checker, flaw, would_play))
        return;
    if (flaw->fault == FAULT_TEXT_CHANNEL)
        json_edit_replace(checker->edit, scalar, json_new_number(&checker->edit->arena, number));
    else
        repair_spread_value(checker->edit, scalar, scalar);
}

static void look_bare_value(Checker *checker)
{
    each_flaw(checker, report_bare);
}

/* Where the rest plays as 0, one value may have been meant for X alone. */
static void report_short_list(Checker *checker, const Flaw *flaw)
{
    const bool fixable =
        flaw->fault == FAULT_LIST_OF_ONE && checker->target->short_lists != SHORT_LIST_ZEROED;
    if (report_flawed_value(checker, flaw, fixable))
        repair_spread_value(checker->edit, flaw->node, flaw->node->first);
}

static void look_short_list(Checker *checker)
{
    each_flaw(checker, report_short_list);
}

static void report_long_list(Checker *checker, const Flaw *flaw)
{
    if (causes_loss(checker, flaw->fault))
        report_flaw(checker, flaw, false);
    else if (checker->target->newer_version)
        report(checker, flaw->node->start, "values after the third are ignored, but %s",
               outcome_of(checker, flaw->fault));
    else
        report(checker, flaw->node->start, "values after the third are ignored");
}

static void look_long_list(Checker *checker)
{
    each_flaw(checker, report_long_list);
}

static void report_quoted_number(Checker *checker, const Flaw *flaw)
{
    /* A channel that is one string has a finding of its own, and a worse one. */
    if (checker->channel && checker->channel->node == flaw->node)
        return;
    double number = 0;
    const bool is_number = number_parse(string_of(checker, flaw->node), &number);
    name_cause(checker, "quotes");
    if (report_flawed_value(checker, flaw, is_number))
        json_edit_replace(checker->edit, flaw->node,
                          json_new_number(&checker->edit->arena, number));
}

static void look_quoted_number(Checker *checker)
{
    each_flaw(checker, report_quoted_number);
}

static void report_empty_channel(Checker *checker, const Flaw *flaw)
{
    if (report_flaw(checker, flaw, true))
        json_edit_remove(checker->edit, flaw->node);
}

static void look_empty_channel(Checker *checker)
{
    each_flaw(checker, report_empty_channel);
}

/* A key with an easing would load as `post`, but without its curve, which only export can keep. */
static void report_vector_key(Checker *checker, const Flaw *flaw)
{
    const JsonNode *key = flaw->node->parent;
    const bool is_key = checker->channel && key->parent == checker->channel->node;
    const bool fixable = is_key && !json_get(key, "easing");
    name_cause(checker, "%s", fixable ? "plain" : "eased");
    if (report_flaw(checker, flaw, fixable))
        json_edit_rename(checker->edit, flaw->node, "post");
}

static void look_vector_key(Checker *checker)
{
    each_flaw(checker, report_vector_key);
}

static void report_nested_vector(Checker *checker, const Flaw *flaw)
{
    const JsonNode *outer = flaw->node->parent;
    const bool fixable = outer->count == 1 && flaw->node->kind == JSON_ARRAY;
    if (report_flaw(checker, flaw, fixable))
        json_edit_replace(checker->edit, outer, json_new_copy(&checker->edit->arena, flaw->node));
}

static void look_nested_vector(Checker *checker)
{
    each_flaw(checker, report_nested_vector);
}

static const Rule ROWS[] = {
    {"bare-value", FAULT_BARE_KEY, SCOPE_CLIP, look_bare_value, 0,
     "One number in place of three: {summaries}", "Writes it three times"},
    {"bare-value", FAULT_BARE_SIDE, SCOPE_CLIP, look_bare_value, 0, NULL, NULL},
    {"bare-value", FAULT_BARE_CHANNEL, SCOPE_CLIP, look_bare_value, 0, NULL, NULL},
    {"bare-value", FAULT_BARE_SCALE, SCOPE_CLIP, look_bare_value, 0, NULL, NULL},
    {"bare-value", FAULT_TEXT_CHANNEL, SCOPE_CLIP, look_bare_value, 0, NULL, NULL},
    {"not-a-key", FAULT_NOT_A_KEY, SCOPE_CLIP, look_at_flaws, 0,
     "A key or channel is null, true or false: {summaries}", NULL},
    {"bad-value", FAULT_BAD_VALUE, SCOPE_CLIP, look_at_flaws, 0,
     "The value is not three numbers; {clip|drops|drop} the clip, and {file} the whole file",
     "Writes a lone number three times, and unwraps a 'vector' in a 'vector'"},
    {"bad-value", FAULT_LIST_OF_ONE, SCOPE_CLIP, look_short_list, 0, NULL, NULL},
    {"bad-value", FAULT_SHORT_LIST, SCOPE_CLIP, look_short_list, 0, NULL, NULL},
    {"bad-value", FAULT_LONG_LIST, SCOPE_CLIP, look_long_list, 0, NULL, NULL},
    {"bad-value", FAULT_NESTED_VECTOR, SCOPE_CLIP, look_nested_vector, 0, NULL, NULL},
    {"quoted-number", FAULT_QUOTED_NUMBER, SCOPE_CLIP, look_quoted_number, 0,
     "{all|plays|play} a number in quotes as 0", "Takes it out of its quotes"},
    {"empty-key", FAULT_EMPTY_KEY, SCOPE_CLIP, look_at_flaws, 0,
     "A key has no value; {clip|drops|drop} the clip, and {file} the whole file", NULL},
    {"empty-channel", FAULT_EMPTY_CHANNEL, SCOPE_CLIP, look_empty_channel, 0,
     "A channel has no keys; {file|drops|drop} the whole file", "Removes it"},
    {"vector-key", FAULT_VECTOR_KEY, SCOPE_CLIP, look_vector_key, 0,
     "A key has its value under 'vector': {summaries}",
     "Renames it to 'post' if the key has no easing"},
};

const RuleGroup TEXT_VALUE_RULES = {ROWS, COUNT_OF(ROWS)};
