/* What the preview's own files share. Other files use preview.h. */
#ifndef KEYBONE_TUI_PREVIEW_PARTS_H
#define KEYBONE_TUI_PREVIEW_PARTS_H

#include "preview.h"

#include "keybone/render/render.h"
#include "keybone/stage/stage.h"

struct Preview {
    View view;
    bool view_chosen;
    PictureStyle style;
    size_t view_count; /* 1, 2 or 4 */
    bool full_screen, onion, trail, pivots;
    size_t spin_axis; /* about which the cursor's bone spins, or AXIS_COUNT */
    double spin_start;
    bool orbiting;
    double yaw, pitch; /* of the orbit, in degrees */
    double magnification;
    Mouse pointer; /* where the drag in hand was last */
    Strings muted, soloed;
    const Document *document; /* that the pose was made for */
    Pose *pose;
    Side *sides;
    unsigned rig_version;  /* of the rig that the pose was made for */
    const Rig *staged_rig; /* in place of the document's, or NULL */
    Bounds bounds[4];      /* for each view */
    char *framed_clip;
    uint64_t framed_revision;
};

/* preview_text.c */

void preview_draw_caption(const Preview *preview, Area area, View view, bool with_rig);
void preview_draw_no_rig(Area area);
/* Lines that name what the clip or the stage reads and nobody has set. Either may be NULL. */
Strings preview_list_unset(Area area, const Clip *clip, const MolangScope *scope, Stage *stage);

/* preview_marks.c */

void marks_draw_point(Area area, const Camera *camera, Point point, char mark, Style style);
void marks_draw_rig(Area area, const Camera *camera, const Pose *pose, size_t selected);
void marks_draw_ground(Area area, const Camera *camera, const StageFrame *frame);

#endif
