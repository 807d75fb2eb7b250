/* Lets an overlay draw a pose of its own in cells, so that it looks as the preview does. */
#ifndef KEYBONE_TUI_PREVIEW_CELLS_H
#define KEYBONE_TUI_PREVIEW_CELLS_H

#include "preview.h"

#include "keybone/render/render.h"

/* A cell's height over its width. */
enum { CELL_ASPECT = 2 };

/* The style for a figure that is shown without pixels. */
PictureStyle preview_cell_style(const Preview *preview, bool is_crowded);
Background preview_background(const Preview *preview);
/* It fills in the parts of the paint that depend on the terminal. */
void preview_draw_pose(Editor *editor, Area area, const Pose *pose, const Camera *camera,
                       Paint paint);

#endif
