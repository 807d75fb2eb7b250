/* A Blockbench project (.bbmodel), which holds its clips beside its model and textures. Its clips
 * are read into Bedrock's signs, whichever signs the file has, and are written back in the file's.
 */
#ifndef KEYBONE_FORMAT_PROJECT_H
#define KEYBONE_FORMAT_PROJECT_H

#include "keybone/format/format.h"

extern const Format PROJECT_FORMAT;

/* Whether the path has a project's extension, in any letter case. */
bool project_is_named(const char *path);
/* Whether the text is that of a compressed project, which is not JSON. */
bool project_is_compressed(const char *text);

/* A project's clip as animation JSON has it, with its bones but without their keys. Null objects,
 * markers and effects that have no name are left out. */
JsonNew *project_clip_without_keys(Arena *arena, const Clip *clip);
/* A whole animation file of such clips. */
void project_write_without_keys(const Clip *const *clips, size_t count, Buffer *out);
/* The text of one of a project's fields, with spaces for its line ends and none around it. */
const char *project_on_one_line(Arena *arena, const char *text);

/* Adds the changed keys and settings, each on a line under its place. Returns false, and adds
 * nothing, unless both texts are projects and the first is on one line. */
bool project_show_change(const char *path, const Buffer *before, const Buffer *after, Buffer *out);

/* The root's members that can hold Molang or name an effect. The list ends in NULL. */
extern const char *const PROJECT_PLAYED_MEMBERS[];

/* A change of one name throughout a project. */
typedef struct {
    JsonEdit *edit;       /* of the whole text */
    const JsonNode *root; /* with nodes for all its levels */
    const char *from, *to;
    Strings *warnings;

    bool found;        /* the project has the old name */
    const char *clash; /* why the edit must not be applied, or NULL; it is in the edit's arena */
} ProjectRename;

/* Renames a group or a null object with its animators, or animators that have no group. */
void project_rename_group(ProjectRename *rename);
void project_rename_listed_clip(ProjectRename *rename);
/* Renames a sound, a particle or a timeline's instruction, in clips and controllers. */
void project_rename_effect(ProjectRename *rename);

/* Respells a number, which may be in quotes, in plain digits. */
void project_write_without_exponent(JsonEdit *edit, const JsonNode *node);

#define PROJECT_IS_COMPRESSED                                                                      \
    "this is a compressed Blockbench project (LZUTF8); save it again without compression"

#endif
