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

#define PROJECT_IS_COMPRESSED                                                                      \
    "this is a compressed Blockbench project (LZUTF8); save it again without compression"

#endif
