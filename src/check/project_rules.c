/* The rules about how a Blockbench project is written. They stand in for those of text_*.c, which
 * read animation JSON, and have their names. The project's reader has already noted each fault. */
#include "flaws.h"

#include "keybone/format/project.h"

static void report_exponent(Checker *checker, const Flaw *flaw)
{
    if (report_fixable(checker, true, flaw->node->start, "%s", flaw->what))
        project_write_without_exponent(checker->edit, flaw->node);
}

static void look_exponent(Checker *checker)
{
    each_flaw(checker, report_exponent);
}

static void report_hidden_key(Checker *checker, const Flaw *flaw)
{
    report(checker, flaw->node->start, "%s, so this one never plays", flaw->what);
}

static void look_colliding_times(Checker *checker)
{
    each_flaw(checker, report_hidden_key);
}

static const Rule ROWS[] = {
    {"clip-not-object", FAULT_CLIP_NOT_OBJECT, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"bad-time", FAULT_BAD_TIME, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"colliding-times", FAULT_COLLIDING_TIMES, SCOPE_CLIP, look_colliding_times, 0, NULL, NULL},
    {"not-a-key", FAULT_NOT_A_KEY, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"bad-value", FAULT_BAD_VALUE, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"unknown-easing", FAULT_UNKNOWN_EASING, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"unknown-lerp-mode", FAULT_UNKNOWN_LERP_MODE, SCOPE_CLIP, look_at_flaws, 0, NULL, NULL},
    {"molang-number", FAULT_EXPONENT, SCOPE_CLIP, look_exponent, 0, NULL, NULL},
};

const RuleGroup PROJECT_RULES = {ROWS, COUNT_OF(ROWS)};
