/* Brings a clip from another file into a project. Its keys are written as any others are. */
#ifndef KEYBONE_FORMAT_PROJECT_IMPORT_H
#define KEYBONE_FORMAT_PROJECT_IMPORT_H

#include "keybone/format/format.h"

/* A project's clip with the loop mode, the length and the properties of an animation file's, and
 * no keys. It is for put_clip, which gives it a name and a uuid. */
JsonNew *project_clip_like(Arena *arena, const Clip *source);
/* Gives such a clip the source's effects and its bones' settings, once it has the keys. */
void project_take_members(JsonEdit *edit, const Clip *clip, const Clip *source);
/* Gives each animator of a copy from another project the uuid that its group has in this one. */
void project_link_to_groups(JsonEdit *edit, const Clip *copy, const Clip *source);

#endif
