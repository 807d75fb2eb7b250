/* Finds and adds members of a compat file by their path. */
#ifndef KEYBONE_EDIT_COMPAT_EDIT_H
#define KEYBONE_EDIT_COMPAT_EDIT_H

#include "compat_files.h"

enum { LONGEST_PATH = 4 };

/* The names of the members that lead from a file's root to a value. */
typedef struct {
    const char *names[LONGEST_PATH];
    size_t count;
} MemberPath;

/* NULL if the path leads nowhere. */
const JsonNode *member_path_follow(const JsonNode *node, const MemberPath *path);
/* Adds the value at the end of a path that leads nowhere yet, with the objects that it lacks. */
bool member_path_add(JsonEdit *edit, const CompatFile *file, const MemberPath *path, JsonNew *value,
                     Error *error);

/* Applies the edit if it is valid, and frees it either way. */
bool compat_file_finish_edit(CompatFiles *compat, const CompatFile *file, JsonEdit *edit,
                             bool valid, Error *error);
/* With its folder, as in compat/player.json, since the open file often has the same name. */
const char *compat_file_name_in_pack(const CompatFiles *compat, const CompatFile *file);

#endif
