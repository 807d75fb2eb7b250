/* Finds the parts of a rig that the user names, as for hiding them. */
#ifndef KEYBONE_RIG_BONE_MATCH_H
#define KEYBONE_RIG_BONE_MATCH_H

#include "keybone/rig/rig.h"

/* `marks` has an entry for each of the rig's bones. These only ever set entries. */

/* Marks a bone and its descendants. */
void rig_mark_subtree(const Rig *rig, size_t bone, bool *marks);
/* The same for each bone in a list of names or globs, with commas between them. It fails if one of
 * those matches no bone. */
bool rig_mark_matches(const Rig *rig, const char *list, bool *marks, Error *error);

#endif
