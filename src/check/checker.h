/* What a rule sees, and how it reports.
 *
 * A rule has one function both to find and to fix. It reports what it finds, and if report_fixable
 * returns true it goes on to add its change to checker->edit.
 *
 * The rules in the files named text_*.c are about how the file is written, so they read JSON nodes
 * and spell the format's members. The others read the Clip, and use a node only to point at. */
#ifndef KEYBONE_CHECK_CHECKER_H
#define KEYBONE_CHECK_CHECKER_H

#include "keybone/check/check.h"

struct Checker {
    Document *document;
    CheckOptions options;
    const Target *target;
    Findings *findings;
    const Rule *rule; /* the one that is running */
    Arena scratch;    /* lasts until the end of the walk */

    /* What the rule is called for. A finding takes its clip, bone, channel and time from here. */
    const JsonNode *root; /* for SCOPE_FILE; it has nodes down to the clips' names */
    const Clip *clip;
    const Bone *bone;
    const Channel *channel;
    const Key *key;
    const JsonNode *molang_node;
    const Molang *molang;
    bool molang_is_value; /* false for a script, whose result is not used */

    const char *cause; /* of the next finding; see name_cause */

    JsonEdit *edit;        /* NULL unless fixing */
    const Finding *to_fix; /* with its repeats, or NULL to fix all that the rule finds */
    size_t fixed;
    Strings mentioned; /* see first_mention */
};

/* Adds a finding that points at a place in the clip's text, or in the file's if there is no clip.
 * The result is valid until the next finding is added. */
PRINTF_LIKE(3, 4) Finding *report(Checker *checker, const char *at, const char *format, ...);
/* The same for a finding that may have a safe fix. Returns whether to make that fix now. */
PRINTF_LIKE(4, 5)
bool report_fixable(Checker *checker, bool fixable, const char *at, const char *format, ...);
/* Names what the next finding is an instance of, such as a bone that the rig lacks. A file's
 * findings with one rule and one cause are listed as one, which counts the others. */
PRINTF_LIKE(2, 3) void name_cause(Checker *checker, const char *format, ...);
/* Remembers a subject for the rest of the clip, and returns whether it is new. A rule uses it to
 * report or fix something only once. */
PRINTF_LIKE(2, 3) bool first_mention(Checker *checker, const char *format, ...);
/* Sets the place that the next findings are about. Any of the three may be NULL. */
void point_at(Checker *checker, const Bone *bone, const Channel *channel, const Key *key);
/* See RuleTrait. */
bool rule_is_soft(const Checker *checker, const Rule *rule);

/* Returns the decoded string, or NULL if the node is NULL or not a string. */
const char *string_of(Checker *checker, const JsonNode *node);
/* Returns the value as it is written, with any quotes. */
const char *source_of(Checker *checker, const JsonNode *node);

/* Says what the target does about a fault, in a clause that can follow "so". */
const char *fault_outcome(Arena *arena, const Target *target, Fault fault);
/* The same for the checker's target. */
const char *outcome_of(Checker *checker, Fault fault);
/* Whether the checker's target drops or rejects something for the fault. */
bool causes_loss(const Checker *checker, Fault fault);
/* Names the runtime that suffers the running rule's fault, with its version if that matters. */
const char *affected_runtime(const Checker *checker);

/* Adds what the rules find in a clip, or outside the clips if `clip` is NULL. The findings are in
 * no order, and repeats are still among them. Those of a clip do not depend on other clips' keys.
 */
void check_part(Document *document, const Clip *clip, CheckOptions options, Findings *findings);
/* The same for the clip at an index, which is freed afterwards if the options say so. */
void check_clip_at(Document *document, size_t index, CheckOptions options, Findings *findings);
/* The same for the whole file. */
void check_all_parts(Document *document, CheckOptions options, Findings *findings);
/* Sorts one file's findings into the order of its text, and folds repeats into their first. */
void findings_tidy(Findings *findings, CheckOptions options);
/* Where a rig lacks many of the bones that a file keys, gives those findings one cause, and words
 * the first of them for all. The findings are sorted, and not yet folded. */
void gather_missing_bones(Findings *findings);
bool sums_up_missing_bones(const Finding *finding);
/* Whether `other` is the listed finding itself, or one of the repeats that it stands for. */
bool finding_stands_for(const Finding *listed, const Finding *other);

/* Runs one rule on a clip, or on the file if `clip` is NULL, and adds its fixes to the edit. `only`
 * picks one finding with its repeats, or all if it is NULL. Returns how many it fixed. */
size_t collect_fixes(Document *document, const Clip *clip, CheckOptions options, const Rule *rule,
                     const Finding *only, JsonEdit *edit);

/* The rows of one file. rules.c puts the groups in order. */
typedef struct {
    const Rule *rows;
    size_t count;
} RuleGroup;

extern const RuleGroup TEXT_FILE_RULES, TEXT_MEMBER_RULES, TEXT_CLIP_RULES, TEXT_TIME_RULES,
    TEXT_VALUE_RULES, TEXT_CURVE_RULES;
extern const RuleGroup TIMING_RULES, BONE_RULES, CURVE_RULES, MOLANG_RULES, MOLANG_DOUBT_RULES,
    PACK_RULES, PROJECT_RULES;

/* The part of the rule unknown-function for a dialect that loads such a function as 0. */
void report_functions_that_are_zero(Checker *checker);

/* Whether the rule can look at a project, or else at an animation file. */
bool rule_suits_format(const Rule *rule, bool is_project);
/* The inverse of check_rule_at. */
size_t rule_index(const Rule *rule);

#endif
