/* Tidies the members of an animation file for the target that it is exported to. What that target
 * would reject or misread is removed or respelled, and a report says what was lost. The motion of
 * the keys is not touched here. */
#ifndef KEYBONE_FORMAT_TIDY_H
#define KEYBONE_FORMAT_TIDY_H

#include "keybone/anim/clip.h"
#include "keybone/json/json_edit.h"

typedef struct {
    const char *what; /* such as "a comment" */
    size_t count;
} Dropped;

typedef struct {
    const char *clip;
    const char *place; /* in the clip, such as "head rotation at 1 s"; NULL for all of it */
    const char *reason;
    /* NULL, or the reason without this place's particulars. Refusals are counted by it. */
    const char *cause;
} Refusal;

/* Zeroed, it is empty. Each list is in the order that its entries were first met. */
typedef struct {
    Arena arena;
    ARRAY(Dropped) dropped;
    Strings warnings;
    ARRAY(Refusal) refusals;
    Strings missing_inputs; /* of all the Molang that was refused for lack of them */
} TidyReport;

/* Counts one more thing of this description as dropped. The text is copied. */
void tidy_note_dropped(TidyReport *report, const char *what);
/* The texts are copied. */
void tidy_refuse(TidyReport *report, Refusal refusal);
/* Adds "clip 'a', head rotation". */
void refusal_add_place(const Refusal *refusal, Buffer *out);
void tidy_report_free(TidyReport *report);

typedef struct {
    const Target *from, *to; /* they may be the same */
    TidyReport *report;
} Tidier;

typedef ARRAY(const JsonNode *) MemberList;

/* Tidies the file's own members, and returns the entries of its table of clips that no later entry
 * hides. The caller frees the list. */
MemberList tidy_file(const Tidier *tidier, JsonEdit *edit, const JsonNode *root);
/* Returns whether one of those entries is a clip. If it is not, it is removed. */
bool tidy_keep_if_clip(const Tidier *tidier, JsonEdit *edit, const JsonNode *entry);

typedef struct {
    const Clip *source;    /* as it was before its channels were converted */
    const Clip *converted; /* as it is since, read by the new target */
    double length;         /* to be written, in seconds; 0 for a clip without end */
    bool is_period;        /* the source has no length, and repeats after this one */
    /* Is called for each bone that stays, in file order. It returns a new name, or NULL. */
    const char *(*rename_bone)(void *context, const Clip *source, const Bone *bone);
    void *context;
} TidyClip;

/* Tidies all of a clip but its channels. The edit is to the text of the converted clip. */
void tidy_clip(const Tidier *tidier, JsonEdit *edit, const TidyClip *clip);

/* Reports the members of a key that the new target does not know. */
void tidy_note_lost_key_members(const Tidier *tidier, const Key *key);
/* Whether a key's own text can stay, in an export to the target that it is already for. The arena
 * is for scratch strings. */
bool tidy_key_is_plain(const Tidier *tidier, Arena *arena, const Channel *channel, const Key *key);

#endif
