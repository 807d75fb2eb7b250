/* Tells animation files from a pack's other JSON files, many of which have an `animations` member
 * too. An animation file has a clip in it, or is plainly one that is empty or damaged. */
#ifndef KEYBONE_PACK_FILE_KIND_H
#define KEYBONE_PACK_FILE_KIND_H

#include "keybone/json/json.h"

/* Says what a file is, as in "a rig (geometry) file", if it is of another kind. Returns NULL for an
 * animation file, and for a file that shows no sign of any kind. `root` must have nodes down to the
 * clips' members. */
const char *file_kind_if_other(const char *path, const JsonNode *root);

#endif
