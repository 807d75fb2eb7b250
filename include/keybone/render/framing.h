/* Aims the camera of a small picture that is looked at for long, where every cell counts. Unlike
 * camera_fit, it leaves out what cannot be seen, has almost no margin, and follows a figure that
 * goes too far to be shown from one place. */
#ifndef KEYBONE_RENDER_FRAMING_H
#define KEYBONE_RENDER_FRAMING_H

#include "keybone/render/render.h"

/* The part of each of a rig's cubes that its texture does not make transparent. */
typedef struct Solids Solids;

/* With a NULL texture every cube is solid. The texture is not kept. */
NEVER_NULL Solids *solids_find(const Rig *rig, const Image *texture);
void solids_free(Solids *solids);
/* Returns the bounds of what can be seen of a pose of that rig. */
Bounds solids_bounds(const Solids *solids, View view, const Pose *pose);
/* The same without the sheets, such as wings and fins, unless the figure is nothing else. */
Bounds solids_bulk(const Solids *solids, View view, const Pose *pose);

/* A rig of more cubes than this is too fine for a small picture to outline. */
enum { MANY_CUBES = 32 };

/* Returns the view that shows the figure best. `clip` may be NULL. This changes the pose. */
View view_suiting(const Solids *solids, Pose *pose, const Clip *clip, MolangScope *scope);

/* What a clip fills in one view. Zeroed, it is empty. */
typedef struct {
    Bounds whole; /* holds every pose */
    Bounds usual; /* has the size and the place of a usual pose */
} Framing;

/* The arguments from `pose` on are as for bounds_add_clip, and the pose is changed likewise. */
Framing framing_of_clip(const Solids *solids, View view, Pose *pose, const Clip *clip,
                        MolangScope *scope, MolangVars *assumed);
/* Makes room for bounds that stick out, and some to spare, so that the next small edit fits. */
void framing_widen(Framing *framing, Bounds bounds);

/* The size of a picture in cells, and a cell's height over its width. */
typedef struct {
    int width, height;
    float cell_aspect;
} Viewport;

/* Returns a camera that stands still for the whole clip, if that leaves the figure a fair size.
 * Otherwise it stands where the figure usually is. */
Camera framing_camera(const Framing *framing, View view, Viewport viewport);
/* Whether the bounds are inside the camera's picture. */
bool camera_shows(const Camera *camera, Bounds bounds);
/* Moves and zooms out by the least that brings the bounds into the picture. A smooth motion of the
 * bounds gives a smooth one of the camera, so its origin may end up between cells. */
void camera_follow(Camera *camera, Bounds bounds);

#endif
