/* The styles that are reached only through render_picture. */
#ifndef KEYBONE_RENDER_STYLES_H
#define KEYBONE_RENDER_STYLES_H

#include "keybone/render/render.h"

Picture render_sketch(const Pose *pose, const Camera *camera, const Paint *paint);
Picture render_traced(const Pose *pose, const Camera *camera, const Paint *paint);
Picture render_braille(const Pose *pose, const Camera *camera, const Paint *paint);
Picture render_blocks(const Pose *pose, const Camera *camera, const Paint *paint);

#endif
