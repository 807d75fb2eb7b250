/* The services that every rule uses: adding a finding at the place that the walk has reached, and
 * asking the target what a fault costs. */
#include "checker.h"

#include <math.h>

const char *string_of(Checker *checker, const JsonNode *node)
{
    return json_string(&checker->scratch, node);
}

const char *source_of(Checker *checker, const JsonNode *node)
{
    return arena_strndup(&checker->scratch, node->start, (size_t)(node->end - node->start));
}

const char *outcome_of(Checker *checker, Fault fault)
{
    return fault_outcome(&checker->scratch, checker->target, fault);
}

bool causes_loss(const Checker *checker, Fault fault)
{
    return cost_is_loss(target_cost(checker->target, fault));
}

const char *affected_runtime(const Checker *checker)
{
    return target_fault(checker->target, checker->rule->fault).who;
}

void name_cause(Checker *checker, const char *format, ...)
{
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    checker->cause = buffer_move_to_arena(&cause, &checker->findings->arena);
}

bool first_mention(Checker *checker, const char *format, ...)
{
    Buffer subject = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&subject, format, arguments);
    va_end(arguments);
    const bool is_new = !strings_contain(&checker->mentioned, buffer_text(&subject));
    if (is_new)
        strings_add(&checker->mentioned, buffer_text(&subject));
    buffer_free(&subject);
    return is_new;
}

void point_at(Checker *checker, const Bone *bone, const Channel *channel, const Key *key)
{
    checker->bone = bone;
    checker->channel = channel;
    checker->key = key;
}

bool rule_is_soft(const Checker *checker, const Rule *rule)
{
    if (rule->traits & SOFT_UNLESS_GIVEN)
        return checker->document->target_source != TARGET_GIVEN;
    return (rule->traits & SOFT_IF_GUESSED) && checker->document->target_source == TARGET_GUESSED;
}

static Severity finding_severity(const Checker *checker)
{
    if (rule_is_soft(checker, checker->rule))
        return SEVERITY_NOTE;
    return rule_severity(checker->rule, checker->target);
}

/* A clip's nodes point into its own copy of its text. */
static size_t offset_in_file(const Checker *checker, const char *at)
{
    if (checker->clip)
        return document_offset(checker->document, checker->clip, at);
    return (size_t)(at - checker->document->file.text.data);
}

static PRINTF_LIKE(3, 0) Finding *add_finding(Checker *checker, const char *at, const char *format,
                                              va_list arguments)
{
    Findings *findings = checker->findings;
    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    Finding finding = {.rule = checker->rule,
                       .severity = finding_severity(checker),
                       .offset = offset_in_file(checker, at),
                       .message = buffer_move_to_arena(&message, &findings->arena),
                       .channel = CHANNEL_COUNT,
                       .time = (double)NAN,
                       .cause = checker->cause};
    checker->cause = NULL;
    if (rule_is_soft(checker, checker->rule))
        finding.cause = checker->rule->name;
    if (checker->clip)
        finding.clip = arena_strdup(&findings->arena, checker->clip->name);
    if (checker->bone)
        finding.bone = arena_strdup(&findings->arena, checker->bone->name);
    if (checker->channel) {
        finding.channel = checker->channel->kind;
        if (checker->key && !checker->channel->constant)
            finding.time = checker->key->time;
    }
    ARRAY_PUSH(findings->list, finding);
    return &findings->list.items[findings->list.count - 1];
}

Finding *report(Checker *checker, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = add_finding(checker, at, format, arguments);
    va_end(arguments);
    return finding;
}

bool report_fixable(Checker *checker, bool fixable, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = add_finding(checker, at, format, arguments);
    va_end(arguments);

    /* Where a rule is soft the file may be another mod's, for which the fix could be wrong. */
    if (!fixable || rule_is_soft(checker, checker->rule))
        return false;
    if (checker->rule->traits & FIX_IS_A_GUESS)
        finding->withheld = FIX_NEEDS_ASKING;
    else
        finding->fixable = true;

    if (!checker->edit || (checker->to_fix && !finding_stands_for(checker->to_fix, finding)))
        return false;
    checker->fixed++;
    return true;
}
