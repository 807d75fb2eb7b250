/* What a rule sees, and how it reports. A rule fixes where it finds: when `report_fixable` is
 * true, it goes on to make its change in checker->edit. */
#ifndef KEYBONE_CHECK_CHECKER_H
#define KEYBONE_CHECK_CHECKER_H

#include "keybone/check/check.h"
#include "keybone/edit/selection.h"

struct Checker {
    Document *document;
    CheckOptions options;
    const Target *target;
    Findings *findings;
    const Rule *rule;
    Arena scratch;

    const JsonNode *root; /* for SCOPE_FILE: down to the clips' names */
    const Clip *clip;
    const Bone *bone;
    const Channel *channel;
    const Key *key;
    const JsonNode *molang_node;
    const Molang *molang;
    bool molang_is_value; /* else it is a script, whose result is not used */

    JsonEdit *edit;    /* NULL unless fixing */
    size_t fix_offset; /* the one finding to fix, or NOT_FOUND for all of the rule's */
    size_t fixed;
    Strings said;
};

PRINTF_LIKE(3, 4) Finding *report(Checker *checker, const char *at, const char *format, ...);
PRINTF_LIKE(4, 5)
bool report_fixable(Checker *checker, bool fixable, const char *at, const char *format, ...);
/* Whether this has not been asked before, for things that are reported once. */
bool first_time(Checker *checker, const char *what);
/* Where a finding about a member or an item points. */
const char *start_of(const JsonNode *node);
const char *text_of(Checker *checker, const JsonNode *node);

/* What the target does about the fault, as a clause that follows "so". */
const char *fault_outcome(Arena *arena, const Target *target, Fault fault);
/* The same for the target in hand, and the name by which it pays for the rule in hand. */
const char *outcome_of(Checker *checker, Fault fault);
const char *who_pays(const Checker *checker);

typedef struct {
    const Rule *rows;
    size_t count;
} RuleGroup;

extern const RuleGroup TEXT_RULES, CLIP_RULES, KEY_RULES, CURVE_RULES, MOLANG_RULES, PACK_RULES;

/* Runs one rule on a clip, or on the file if `clip` is NULL, and adds its fixes to the edit.
 * `offset` picks one finding, or all if it is NOT_FOUND. Returns how many it fixed. */
size_t collect_fixes(Document *document, const Clip *clip, CheckOptions options, const Rule *rule,
                     size_t offset, JsonEdit *edit);

/* The inverse of check_rule_at. */
size_t rule_index(const Rule *rule);

#endif
