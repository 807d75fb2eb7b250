/* Finds the bones that a picture shows at one of its cells. */
#ifndef KEYBONE_RENDER_PICK_H
#define KEYBONE_RENDER_PICK_H

#include "keybone/render/render.h"

typedef ARRAY(size_t) PickedBones;

/* Returns the bone that is seen in the cell, and then those behind it, nearest first. If the cell
 * is empty, a bone in a neighbouring cell counts, since a thin limb is hard to hit. A transparent
 * texel is no part of a bone; `texture` may be NULL. The caller frees the array. */
PickedBones render_pick(const Pose *pose, const Camera *camera, const Image *texture, int column,
                        int row);

#endif
