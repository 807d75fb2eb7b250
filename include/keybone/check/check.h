/* Finds what a game will drop, reject, or play in another way than its author meant. */
#ifndef KEYBONE_CHECK_CHECK_H
#define KEYBONE_CHECK_CHECK_H

#include "keybone/check/rule.h"
#include "keybone/store/document.h"

/* Why a plain --fix leaves alone a finding that has a fix. */
typedef enum {
    FIX_NOT_WITHHELD,
    FIX_NEEDS_ASKING, /* it is a guess; see FIX_IS_A_GUESS */
    FIX_NEEDS_TARGET  /* the target is guessed, and another one would play the result differently */
} FixWithheld;

typedef struct {
    const Rule *rule;
    Severity severity;
    const char *file;    /* NULL unless the finding is about a pack */
    size_t offset;       /* in bytes from the start of the file */
    size_t line, column; /* check_document leaves these 0, for findings_locate to set */
    const char *message;
    const char *clip, *bone; /* NULL where they do not apply */
    ChannelKind channel;     /* CHANNEL_COUNT where it does not apply */
    double time;             /* NAN unless the finding is about a timed key */
    bool fixable;            /* a plain --fix mends it */
    FixWithheld withheld;
    /* Of a file's findings with one rule and one cause, only the first is listed. It is NULL for a
     * finding that stands alone. */
    const char *cause;
    size_t repeats; /* how many later findings this one stands for */
    /* The title of the rig, if the finding is only that the rig lacks `bone`; otherwise NULL. */
    const char *lacking_rig;
    size_t listed_as; /* for one of Findings.folded: the index of the finding that stands for it */
} Finding;

/* A zeroed Findings is empty. The arena owns all the findings' strings. */
typedef struct {
    Arena arena;
    ARRAY(Finding) list;
    /* With keep_places: the repeats that were taken out of the list, in the order of the text. */
    ARRAY(Finding) folded;
} Findings;

/* A zeroed CheckOptions runs every rule, and sets no Molang input. */
typedef struct {
    const Strings *ignored_rules; /* their names, or NULL */
    const MolangInputs *inputs;   /* for the rules that play a clip, or NULL */
    /* A clip that was read only to be checked is freed at once, so that a large file needs the
     * memory of one clip. It has to be read again by whoever wants it next. */
    bool forget_clips;
    bool keep_repeats; /* list every place, even where many have one cause */
    bool keep_places;  /* fold repeats, but keep them in Findings.folded */
} CheckOptions;

/* Adds what the rules find in one clip, or in the whole file if `clip` is NULL. The findings are
 * in the order of the text. */
void check_document(Document *document, const char *clip, CheckOptions options, Findings *findings);
/* A sound clip never plays if a fault elsewhere in its file stops the runtime from loading it. This
 * adds a finding for the first such fault, if there is one. It reads all the file's clips. */
void check_loss_from_elsewhere(Document *document, const Clip *clip, CheckOptions options,
                               Findings *findings);
/* If the folder is a pack, adds the faults that show only when its files are compared. The index's
 * base is loaded beneath it. The `open` documents, if there are any,
 * are read in place of their files. */
void check_pack(PackIndex *index, const char *folder, const Documents *open, Findings *findings);
/* The same for the posers among some files, which may lie at any depth in a mod's repository. */
void check_posers(PackIndex *index, const Strings *paths, const Documents *open,
                  Findings *findings);
/* Spares those two reading the file again for the names of its clips, which must not change. */
void check_remember_clips(const Document *document);
/* Does both for the pack that holds the document, if one does. */
void check_pack_around(const Document *document, Findings *findings);
/* Adds the finding for a file that could not be opened. */
void check_unopened(const Error *error, Findings *findings);

/* Sets the line and column of each finding from its offset. */
void findings_locate(Findings *findings, const Document *document);
size_t findings_count(const Findings *findings, Severity severity);
void findings_free(Findings *findings);

#endif
