/* The table of rules. A rule looks for one kind of fault, and the target says what that fault
 * costs, which decides whether the rule applies and how severe its findings are. */
#ifndef KEYBONE_CHECK_RULE_H
#define KEYBONE_CHECK_RULE_H

#include "keybone/target/target.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Checker Checker;

/* What a rule is called for. One of SCOPE_BONE is called once for each bone, and so on. Rules of
 * the first two scopes have no function: their findings are made elsewhere. */
typedef enum {
    SCOPE_NONE, /* a file that does not open; see check_unopened */
    SCOPE_PACK, /* see check_pack */
    SCOPE_FILE,
    SCOPE_CLIP,
    SCOPE_BONE,
    SCOPE_CHANNEL,
    SCOPE_KEY,
    SCOPE_MOLANG,
    SCOPE_COUNT
} Scope;

/* Where a rule is "soft" it may be mistaken, so all its findings in a file become one note, and
 * none of them is fixed. */
typedef enum {
    /* The rule is soft in a file whose target was guessed from its content. */
    SOFT_IF_GUESSED = 1 << 0,
    /* It is soft unless the user has named the target. A library's forks and older versions share
     * its folders, and what suits its newer version may break them. */
    SOFT_UNLESS_GIVEN = 1 << 1,
    /* Subcommands that only play a clip do not warn of its findings. */
    ONLY_WHEN_ASKED = 1 << 2,
    /* The author may have meant something else, so the fix is made only if the rule is named. */
    FIX_IS_A_GUESS = 1 << 3,
    /* It matters only if the clip loops, so it is a note where a mod's code decides about that. */
    NEEDS_LOOPING = 1 << 4,
    /* It is about how a runtime misreads standard Molang, so it needs one with a dialect. */
    NEEDS_DIALECT = 1 << 5
} RuleTrait;

/* A rule that looks at two scopes has two rows of one name. The second has no `effect` or `fix`. */
typedef struct {
    const char *name; /* stable: scripts depend on it */
    Fault fault;
    Scope scope;
    void (*look)(Checker *checker);
    unsigned traits;    /* a set of RuleTrait */
    const char *effect; /* what the game does, with marks that rule_add_effect fills in */
    const char *fix;    /* what --fix does, or NULL */
} Rule;

size_t check_rule_count(void);
const Rule *check_rule_at(size_t index);
/* Returns the first row of that name, or NULL with an error. */
const Rule *check_find_rule(const char *name, Error *error);
bool rule_applies(const Rule *rule, const Target *target);
/* A finding is an error if the target drops or rejects something, and otherwise a warning; but see
 * NEEDS_LOOPING. */
Severity rule_severity(const Rule *rule, const Target *target);
/* Adds the rule's `effect`, with the names of the targets in place of its marks. */
void rule_add_effect(const Rule *rule, Buffer *out);
const char *severity_name(Severity severity);

#endif
