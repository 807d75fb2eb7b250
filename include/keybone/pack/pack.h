/* What the files around an animation file say about it: its target, rig and texture. */
#ifndef KEYBONE_PACK_PACK_H
#define KEYBONE_PACK_PACK_H

#include "keybone/pack/index.h"

typedef struct {
    Runtime runtime; /* no target if the file is loose */
} Place;

/* The file need not exist. */
Place pack_place_of(const char *path);
/* The same, worked out once for each folder. */
Place pack_index_place(PackIndex *index, const char *path);
/* The min_engine_version that applies in a folder, or 0. */
unsigned pack_engine(const char *pack);
/* The folder above its `animations`, or else above its own. The caller frees it. */
char *pack_around(const char *path);
/* An animation file's root, `animations`, a clip, its `bones`, and then the bones. */
enum { BONE_LEVEL = 4 };

/* Judges a loose file, which must be valid JSON, by its content. `outline` is its nodes down to
 * BONE_LEVEL, or NULL. */
const Target *pack_guess_target(const char *text, size_t length, const JsonNode *outline);
/* For a file that holds no clips: "a rig (geometry) file" and the like, or NULL if unknown. */
const char *pack_describe_other_file(const JsonNode *root);
/* For a file found in a folder. One with a syntax error counts if it shows signs of being one. */
bool pack_looks_like_animations(const char *path, const char *text, size_t length);
/* Adds the bones that a file's clips key, each once. */
void pack_list_bones(const JsonNode *outline, Strings *bones);

/* What a rig is chosen for. */
typedef struct {
    const char *path; /* of the animation file, or NULL */
    const Target *target;
    const Strings *bones;
    const char *geometry; /* the id that the user asked for, or NULL */
    PackIndex *index;     /* pack_load_rig can do without one */
    const char *clip;     /* the one to be shown, or NULL */
    RigDetail detail;
    const Buffer *text; /* in place of what pack_load_rig would read, or NULL */
} RigRequest;

/* `name` is a file or a built-in rig. The caller frees the rig. */
Rig *pack_load_rig(const char *name, const RigRequest *request, Error *error);
/* The rig that the pack names, else one of the same name, else one that has most of the bones,
 * which may be a built-in player. Its `certainty` says which. NULL if there is none. */
Rig *pack_find_rig(const RigRequest *request);

#endif
