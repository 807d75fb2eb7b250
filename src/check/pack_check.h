/* What the rules about a whole pack see, and how they report. They compare the pack's files, and
 * fix nothing. */
#ifndef KEYBONE_CHECK_PACK_CHECK_H
#define KEYBONE_CHECK_PACK_CHECK_H

#include "keybone/check/check.h"

/* The number of levels from the root of an animation file down to its clips' names. */
enum { CLIP_LEVEL = 2 };

typedef struct {
    const char *path;
    const char *within; /* the path from the pack's folder */
    const char *text;
    const JsonNode *root; /* in an animation file, it has nodes only down to the clips' names */
    bool in_base;         /* a file of the base pack supplies names, and is not itself checked */
    bool has_clips;
    const Strings *clip_names; /* if the file was not read again; it then has no text or root */
} PackFile;

typedef struct {
    PackIndex *index;
    const Target *target;
    Arena arena;
    ARRAY(PackFile) files; /* the base's come first, and each pack's are sorted by path */
    bool has_base;
    const Documents *open; /* or NULL */
    Findings *findings;
} PackCheck;

/* Appends the text of a file, with its unsaved changes if it is open. */
bool pack_read(const PackCheck *pack, const char *path, Buffer *text);

/* The names that check_remember_clips was given for a file, or NULL. */
const Strings *pack_remembered_clips(const PackCheck *pack, const char *path);

/* Adds a warning and returns it. For a file of the base it adds nothing, and returns NULL. */
PRINTF_LIKE(5, 6)
Finding *pack_report(PackCheck *pack, const char *rule, const PackFile *file, const JsonNode *node,
                     const char *format, ...);

/* Leaves out the files of other mods, before any is read. */
void compat_pack_drop_foreign_files(PackCheck *pack);
/* One for each PackLayout in which files name each other's clips. */
void look_at_compat_pack(PackCheck *pack);
void look_at_entity_pack(PackCheck *pack);

#endif
