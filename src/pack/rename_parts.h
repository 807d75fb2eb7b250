/* What the sources of a rename share. rename.c goes through the files, rename_clip.c,
 * rename_bone.c and rename_effect.c change one file each time, and rename_creature.c says which
 * files are one creature's. */
#ifndef KEYBONE_PACK_RENAME_PARTS_H
#define KEYBONE_PACK_RENAME_PARTS_H

#include "keybone/base/splice.h"
#include "keybone/pack/rename.h"

/* Where a clip is defined. It is known before any file is changed, since it decides which mentions
 * of the name mean that clip. */
typedef struct {
    Strings groups;  /* by which a poser reaches the definitions that are renamed */
    bool keeps_name; /* a file of another creature has a clip of that name too */
} ClipSurvey;

/* The state for one file. */
typedef struct {
    const PackRename *rename;
    const ClipSurvey *survey;
    Strings *warnings;
    Arena *arena;
    const char *path, *text;
    const JsonNode *root;
    const Target *target; /* by the project or the file's place, or NULL */
    const Target *owner;  /* the runtime in whose own namespace the file is, or NULL */
    bool is_chosen;       /* false if it is not the creature's */

    Splices splices;
    size_t definitions; /* how often the file defines the old name, and does not just use it */
    const char *clash;  /* why the rename cannot be made, or NULL */
} Renamer;

void renamer_replace(Renamer *renamer, const char *start, const char *end, const char *text);
void renamer_replace_name(Renamer *renamer, const JsonNode *member, const char *name);
void renamer_replace_value(Renamer *renamer, const JsonNode *node, const char *text);
/* Whether the node so many levels above this one is a member of that name. */
bool node_is_within(const JsonNode *node, size_t levels, const char *name);
bool file_is_poser(const char *path, const JsonNode *root);
/* NULL if neither a project nor the file's folders say. */
const Target *file_target(PackIndex *index, const char *path);
/* Whether the runtime's clips and bones are named by code, which a rename cannot follow. */
bool code_names_clips(const Target *target);
void warn_of_code(const PackRename *rename, Strings *warnings);
/* Fails, and says that the pack or the project at `path` lacks the old name. */
bool rename_refuse_missing(const char *path, const PackRename *rename, Error *error);
/* Says why a clip whose name the game accepts cannot have the new one, or returns NULL. */
const char *rename_refuse_clip_name(const char *from, const char *to);

void rename_survey_clip(const Renamer *renamer, ClipSurvey *survey);
void rename_clip_in_file(Renamer *renamer);
void rename_bone_in_file(Renamer *renamer);
void rename_effect_in_file(Renamer *renamer);
/* The part of rename_bone_in_file that is for a poser. */
void rename_bone_in_poser(Renamer *renamer);
/* Renames the bone only in the Molang of the node and of all below it. `node` may be NULL. */
void rename_bone_in_molang_below(Renamer *renamer, const JsonNode *node);

/* How a file stands to the creatures that a rename is limited to. */
typedef enum {
    OWNER_OTHER,
    OWNER_SHARED,  /* theirs, but other creatures' too */
    OWNER_RELATED, /* another creature's that uses a file of theirs, or that is named like them */
    OWNER_CREATURE
} Ownership;

/* Sets one Ownership for each path. It fails if one of `only` names nothing. */
bool creature_find_files(PackIndex *index, const char *pack, const Strings *paths,
                         const Strings *only, Ownership *ownerships, Error *error);

#endif
