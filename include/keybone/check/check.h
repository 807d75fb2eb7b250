/* What a game will drop, reject or play otherwise than its author meant. */
#ifndef KEYBONE_CHECK_CHECK_H
#define KEYBONE_CHECK_CHECK_H

#include "keybone/store/document.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Checker Checker;

/* What a rule is shown, one at a time. */
typedef enum {
    SCOPE_NONE,
    SCOPE_PACK,
    SCOPE_FILE,
    SCOPE_CLIP,
    SCOPE_BONE,
    SCOPE_CHANNEL,
    SCOPE_KEY,
    SCOPE_MOLANG,
    SCOPE_COUNT
} Scope;

typedef enum {
    /* In a target that is only loosely known, the rule gives one note. */
    SOFT_IN_OTHER_MODS = 1 << 0,
    /* The same also for a file that was only guessed to be its target's. */
    SOFT_UNLESS_CERTAIN = 1 << 1,
    /* Subcommands that only play a clip do not warn of it. */
    ONLY_WHEN_ASKED = 1 << 2
} RuleTrait;

typedef struct {
    const char *name; /* stable: scripts depend on it */
    Fault fault; /* its cost in a target decides whether the rule applies, and how severe it is */
    Scope scope;
    void (*look)(Checker *checker);
    unsigned traits;
    const char *effect; /* what the game does, with marks that rule_add_effect fills in */
    const char *fix;    /* what --fix does, or NULL */
} Rule;

size_t check_rule_count(void);
const Rule *check_rule_at(size_t index);
/* NULL, with an error, if there is none. */
const Rule *check_find_rule(const char *name, Error *error);
bool rule_applies(const Rule *rule, const Target *target);
/* An error if the target drops or rejects something, and else a warning. */
Severity rule_severity(const Rule *rule, const Target *target);
void rule_add_effect(const Rule *rule, Buffer *out);
const char *severity_name(Severity severity);

typedef struct {
    const Rule *rule;
    Severity severity;
    const char *file;    /* only in a finding about a pack */
    size_t offset;       /* in the file */
    size_t line, column; /* 0 until findings_locate */
    const char *message;
    const char *clip, *bone; /* either may be NULL */
    ChannelKind channel;     /* CHANNEL_COUNT if none */
    double time;             /* NAN if none */
    bool fixable;
} Finding;

typedef struct {
    Arena arena;
    ARRAY(Finding) list;
} Findings;

/* A zeroed CheckOptions runs every rule, and sets no Molang input. */
typedef struct {
    const Strings *ignored_rules; /* their names, or NULL */
    const MolangInputs *inputs;   /* for the rules that play a clip, or NULL */
    /* A clip that was read only to be checked is freed at once, so that a large file needs the
     * memory of one clip. It has to be read again by whoever wants it next. */
    bool forget_clips;
} CheckOptions;

/* Adds what the rules find in one clip, or in the whole file if `clip` is NULL. The findings are
 * in the order of the text. */
void check_document(Document *document, const char *clip, CheckOptions options, Findings *findings);
/* If the folder is a pack, adds what comparing its files shows. `base`, or NULL, is a pack below
 * it. */
void check_pack(const char *folder, const char *base, Findings *findings);
/* Adds the finding for a file that could not be opened. */
void check_unopened(const Error *error, Findings *findings);
void findings_locate(Findings *findings, const Document *document);
size_t findings_count(const Findings *findings, Severity severity);
void findings_free(Findings *findings);

#endif
