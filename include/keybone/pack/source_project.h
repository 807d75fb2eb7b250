/* Finds the Blockbench project that an animation file was exported from. */
#ifndef KEYBONE_PACK_SOURCE_PROJECT_H
#define KEYBONE_PACK_SOURCE_PROJECT_H

#include "keybone/format/clip_table.h"
#include "keybone/pack/index.h"

/* Looks through the file's pack, or the folder of a loose file. Returns a path that belongs to the
 * index, or NULL. `clips` are the file's. */
const char *pack_find_source_project(PackIndex *index, const char *path, const ClipTable *clips);

#endif
