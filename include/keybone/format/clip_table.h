/* Where the clips of one file stand in its text. A clip is read when it is first needed, and again
 * only if a change touches it. The table does not hold the text, so callers pass that in. */
#ifndef KEYBONE_FORMAT_CLIP_TABLE_H
#define KEYBONE_FORMAT_CLIP_TABLE_H

#include "keybone/anim/clip.h"

/* The offsets are in the file's text. */
typedef struct {
    char *name;
    size_t name_start;
    size_t start, end; /* of the clip's value */
    Clip *clip;        /* NULL until it is needed */
    size_t edition; /* while it stays the same, so does the clip's text; no two slots share one */
} ClipSlot;

/* A zeroed table is empty. It is an ARRAY of slots, so ARRAY_EACH walks it. */
typedef struct {
    ClipSlot *items; /* in file order; of two clips with one name, only the later */
    size_t count, capacity;
    const Format *format; /* NULL until the table is filled */
    FileHeader *header;   /* NULL if the format's read_header gave nothing */
    NameIndex index;
    bool hides_clips; /* the file has clips that a later one of the same name hides */
    size_t last_edition;
    ARRAY(Clip *) retired; /* outdated, but kept until the command that holds them is over */
} ClipTable;

/* Lists the clips of a text afresh. `outline` is its parsed root, which the format recognises. */
void clip_table_fill(ClipTable *table, const Format *format, const char *text,
                     const JsonNode *outline);
void clip_table_free(ClipTable *table);

/* Returns the index of the clip, or NOT_FOUND. `name` may be NULL. */
size_t clip_table_find(const ClipTable *table, const char *name);
/* Finds the clip that the user means: NULL stands for the only one, and a glob must match one. */
size_t clip_table_choose(const ClipTable *table, const char *name, Error *error);
/* Whether a pattern that may stand for many clips stands for this one. The exact name of a clip
 * is never read as a glob. */
bool clip_table_matches(const ClipTable *table, const char *pattern, const char *name);
/* Returns the clip, and reads it from the file's text if that has not been done. */
NEVER_NULL const Clip *clip_table_get(ClipTable *table, size_t index, const char *text,
                                      Runtime runtime);
/* Reads a clip's text, which must be valid JSON, as if it stood in this file. It serves for an
 * earlier or a changed version of one of the file's clips. The caller frees the clip. */
NEVER_NULL Clip *clip_table_read(const ClipTable *table, const char *name, const char *text,
                                 size_t length, Runtime runtime);

/* Returns the clip whose braces hold all the bytes from `start` to `end`, or NOT_FOUND. */
size_t clip_table_enclosing(const ClipTable *table, size_t start, size_t end);
/* Whether a change inside one clip, which made `text` of a text of `old_length` bytes, may have
 * given the clip another name. The table then has to be filled afresh. */
bool clip_table_name_may_differ(const ClipTable *table, size_t index, const Buffer *text,
                                size_t old_length);
/* Follows a change inside one clip that made `text` of a text of `old_length` bytes. If the clip
 * has stopped being JSON, it fails and leaves the table as it was. */
bool clip_table_follow_change(ClipTable *table, size_t index, const Buffer *text, size_t old_length,
                              Error *error);

/* Frees a clip at once, so that a walk over a large file needs the memory of only one. */
void clip_table_forget(ClipTable *table, size_t index);
/* Has every clip read again when it is next needed, as after a change of target. */
void clip_table_retire_all(ClipTable *table);
/* Frees the outdated clips. No pointer to one of them may be left. */
void clip_table_release_retired(ClipTable *table);

#endif
