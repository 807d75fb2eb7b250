/* Makes a clip that was made for one rig move another. */
#ifndef KEYBONE_EDIT_RETARGET_H
#define KEYBONE_EDIT_RETARGET_H

#include "keybone/edit/session.h"
#include "keybone/rig/bone_map.h"

/* What became of a bone's keys, from the least change to the most. */
typedef enum {
    RETARGET_UNKEYED,  /* it had none, and needs none */
    RETARGET_KEPT,     /* only its name may have changed */
    RETARGET_ADJUSTED, /* a number was added to its values, or they were multiplied by one */
    RETARGET_BAKED,
    RETARGET_DROPPED, /* it has no partner */
    RETARGET_OUTCOME_COUNT
} RetargetOutcome;

/* Loads a rig that the user names as the other end of a retarget. "FILE#ID" is one of a file's
 * several geometries, and an animation file stands for its rig. The caller frees the rig. */
Rig *retarget_load_rig(Session *session, const char *name, Error *error);
/* Changes a clip of the session's document. `outcomes` has an entry for each bone of the map's
 * source, which is raised to what became of that bone here. */
bool retarget_clip(Session *session, const char *clip, const BoneMap *map, double tolerance,
                   RetargetOutcome *outcomes, Error *error);

/* One word, such as "baked". */
const char *retarget_outcome_name(RetargetOutcome outcome);
/* Adds a sentence that counts the pairs and the outcomes. */
void retarget_summarise(const BoneMap *map, const RetargetOutcome *outcomes, Buffer *out);
/* Adds a note if the rig, which may be NULL, lacks some of the bones that were brought into a clip.
 */
void retarget_suggest(const Rig *rig, const Clip *clip, const Strings *bones, Strings *notes);

#endif
