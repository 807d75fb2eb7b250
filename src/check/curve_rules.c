/* Rules about the motion from key to key: a jump that was not meant, and a spline that the target
 * refuses to make. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/format/animation_repair.h"

static void look_post_without_pre(Checker *checker)
{
    const Key *key = checker->key;
    if (!key->from_rest)
        return;
    /* Where the key's value is the default anyway, there is no jump. */
    const ChannelKind kind = checker->channel->kind;
    const Value rest = value_default(kind);
    if (value_equal(&key->post, &rest))
        return;
    const bool fix = report_fixable(
        checker, true, key->text.node->member_start,
        "\"post\" has no \"pre\" after a linear key, so %s moves toward %g and then jumps",
        checker->target->title, channel_default(kind));
    if (fix)
        repair_add_pre(checker->edit, key, key);
}

/* Returns the first smooth key whose spline is made from keys[index], or NULL. The spline that
 * leaves key i is made from keys i - 1 to i + 2, so the candidates are index - 2 to index + 1. */
static const Key *find_spline_using(const Channel *channel, size_t index)
{
    const size_t first = index > 2 ? index - 2 : 0;
    for (size_t i = first; i <= index + 1 && i < channel->count; i++)
        if (key_is_smooth(&channel->keys[i]))
            return &channel->keys[i];
    return NULL;
}

static void look_molang_near_smooth(Checker *checker)
{
    const Key *key = checker->key;
    if (!key_has_molang(key))
        return;
    const Key *smooth = find_spline_using(checker->channel, (size_t)(key - checker->channel->keys));
    if (smooth)
        report(checker, key->text.node->member_start,
               "%s rejects the Molang at %s s, since the catmullrom key at %s s needs "
               "plain numbers around it",
               checker->target->title, number_text(key->time).text, number_text(smooth->time).text);
}

static const Rule ROWS[] = {
    {"post-without-pre", FAULT_POST_WITHOUT_PRE, SCOPE_KEY, look_post_without_pre, 0,
     "After a linear key, {all|moves|move} toward the default and then jumps to 'post'",
     "Adds a 'pre' equal to 'post'"},
    {"molang-near-smooth", FAULT_MOLANG_NEAR_SMOOTH, SCOPE_KEY, look_molang_near_smooth,
     SOFT_IF_GUESSED | ONLY_WHEN_ASKED,
     "{all|rejects|reject} Molang in a catmullrom key, the key before it or the two after", NULL},
};

const RuleGroup CURVE_RULES = {ROWS, COUNT_OF(ROWS)};
