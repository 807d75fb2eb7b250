/* What the preview tells those who point at the figure, pose it or measure it. */
#ifndef KEYBONE_TUI_PREVIEW_TOUCH_H
#define KEYBONE_TUI_PREVIEW_TOUCH_H

#include "../editor.h"

#include "keybone/render/pick.h"

#include <cglm/struct.h>

/* The figure at the playhead, over its base and with any edit that is being tried. */
typedef struct {
    const Pose *pose;  /* in the model's own space; it lasts until the preview is next used */
    const Side *sides; /* of each of the rig's bones */
    size_t bone;       /* the cursor's, or NOT_FOUND */
    /* The screen's directions in that space. A positive turn about `away` is anticlockwise. */
    vec3s right, up, away;
} Figure;

/* A `view` is an index among the preview's views, of which there is always a first. Gives false if
 * there is no rig. */
bool preview_figure(Editor *editor, size_t view, Figure *figure);
/* Whether the figure stands as the clip has it, and not as the stage or `spin` does. */
bool preview_shows_clip(const Editor *editor);

/* Where the last frame drew a view. The camera is in cells of the screen, not of the area. */
typedef struct {
    Area area;
    Camera camera;
} DrawnView;

/* NOT_FOUND if no figure was drawn there. */
size_t preview_view_under(const Editor *editor, Mouse mouse);
DrawnView preview_drawn_view(const Editor *editor, size_t view);
/* Adds the names of the bones under the pointer, nearest first, and then of the nearest one's
 * ancestors. */
void preview_pick(Editor *editor, size_t view, Mouse mouse, Strings *bones);
/* While the cameras are held, every view keeps the one of the last frame. */
void preview_hold_cameras(Editor *editor, bool held);

#endif
