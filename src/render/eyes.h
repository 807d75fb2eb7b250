/* Marks a creature's eyes in a traced ASCII picture. */
#ifndef KEYBONE_RENDER_EYES_H
#define KEYBONE_RENDER_EYES_H

#include "raster.h"

enum { EYE_GLYPH = 'o', DARK_MARKING_GLYPH = '%', LIGHT_MARKING_GLYPH = 'o' };

/* Whether the bone is part of the head. A rig with no bone of that name may have a face anywhere.
 */
bool bone_may_have_face(const Rig *rig, const RigBone *bone);

/* An eye takes the place of a cell's fill, line or selection, but not of a mark, so this comes
 * before picture_add_marks. If the picture shows a face already, as dark markings, then a speck
 * is more likely its mouth or its nose, and is left alone. */
void picture_add_eyes(Picture *picture, const Raster *raster, const Rig *rig, bool shows_face);

#endif
