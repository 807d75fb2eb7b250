/* What camera.c shares with the other files that measure a figure. */
#ifndef KEYBONE_RENDER_CAMERA_H
#define KEYBONE_RENDER_CAMERA_H

#include "keybone/render/render.h"

void bounds_add_point(Bounds *bounds, View view, Point point);

/* Returns how many moments of a clip are posed in order to frame it. `clip` may be NULL. */
size_t clip_framed_moments(const Rig *rig, const Clip *clip);
/* Poses one of those moments. The other arguments are as for bounds_add_clip. */
void pose_framed_moment(Pose *pose, const Clip *clip, size_t moment, MolangScope *scope,
                        MolangVars *assumed);

#endif
