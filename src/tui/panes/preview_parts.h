/* What the preview's own files share. Other files use preview.h. */
#ifndef KEYBONE_TUI_PREVIEW_PARTS_H
#define KEYBONE_TUI_PREVIEW_PARTS_H

#include "../posing/drag.h"
#include "preview_scene.h"
#include "preview_touch.h"

#include "keybone/render/framing.h"
#include "keybone/stage/stage.h"

enum { MOST_VIEWS = 4, PIXELS_PER_BLOCK = 16, DIVIDER_GLYPH = 0x2502 };

#define PREVIEW_STYLES PICTURE_STYLES "|" PIXEL_STYLES "|auto"

typedef struct {
    bool is_chosen; /* by the user; if not, the style is automatic */
    PictureStyle chosen;
    PixelProtocol chosen_pixels; /* which are drawn over that style */
    BlockGlyphs block_glyphs;
    /* The rig is only compared. Its count of cubes tells it from a later one at that address. */
    const Rig *judged_rig;
    size_t judged_cubes;
    bool is_crowded;
} StyleChoice;

/* The coarse picture that stands in for the sharp one during a drag. */
typedef struct {
    bool is_wanted;
    bool is_shown; /* which it never is in a style of cells */
    double until;  /* on the monotonic clock */
} PreviewDraft;

struct Preview {
    View view;
    bool view_chosen; /* by the user, so it is not guessed from the rig's shape */
    StyleChoice style;
    Background background; /* as the user set it; BACKGROUND_UNKNOWN leaves it to the terminal */
    size_t view_count;     /* 1, 2 or 4 */
    bool full_screen, onion, trail, pivots;
    size_t spin_axis;  /* the axis about which the cursor's bone spins, or AXIS_COUNT for none */
    double spin_start; /* on the monotonic clock */
    bool orbiting;
    double yaw, pitch; /* of the orbit, in degrees */
    double magnification;
    Touch touch;
    PreviewDraft draft;
    Strings muted, soloed;
    PreviewScene scene;

    /* The pose is kept between frames, with what it was made for. */
    Pose *pose;
    Side *sides; /* of each of the rig's bones */
    const Document *document;
    unsigned rig_version;
    const Rig *staged_rig; /* the stage's rig if that is posed, or NULL for the document's */

    /* So is the part of space that each view shows. */
    Framing framings[MOST_VIEWS];
    Bounds clip_bounds[MOST_VIEWS]; /* as they were last measured, which may be after edits */
    Solids *solids;                 /* NULL if the framings are stale */
    const Colour *framed_texels;    /* of the texture that those are of, only to be compared */
    char *framed_clip; /* its name, "" for the rest pose, or NULL if the framings are stale */
    uint64_t framed_revision;

    /* The views of the last frame, for the mouse. */
    size_t drawn_count;
    DrawnView drawn[MOST_VIEWS];
    Camera cameras[MOST_VIEWS]; /* as shot_camera gave them */
    bool holds_cameras;
};

/* What is being drawn in this frame. */
typedef struct {
    Editor *editor;
    Preview *preview;
    Document *document;
    const Clip *clip;        /* NULL for the rest pose, and for the stage */
    const char *clip_name;   /* NULL if `clip` is; the resolver takes that for the open clip */
    const StageFrame *frame; /* NULL unless the stage is shown */
    const Clip *unedited;    /* `clip` without the edit that is being tried */
    const BaseClips *base;   /* NULL for a stage that mixes the entity's clips itself */
    double time;
    size_t selected; /* a bone of the rig, or NOT_FOUND */
    MolangScope scope;
    PictureStyle style;
    PixelProtocol pixels; /* which are drawn over that style */
    bool coloured_lines;  /* as in Paint */
} Shot;

/* preview.c */

/* Gathers a shot of a clip and prepares the pose for it. Gives false if there is no rig, and
 * otherwise the caller frees the shot's scope. */
bool shot_begin(Shot *shot, Editor *editor, Document *document, const Clip *clip, double time);

/* preview_pose.c */

/* Tells a pose which of its bones are muted, and which are hidden. */
void preview_mark_bones(const Preview *preview, Pose *pose);
/* Makes sure that the pose is of this rig, and gives it the shot's base, turn and scale, and the
 * muted and hidden bones. */
void shot_prepare_pose(const Shot *shot, const Rig *rig);
/* Moves the bones to where they are at a time of the clip, or in the stage's frame. */
void shot_pose_at(Shot *shot, double time);

/* preview_camera.c */

/* An `index` is that of a view, from 0 to below `view_count`. */
View preview_view_at(const Preview *preview, size_t index);
/* Brings the framing of every view up to date, and returns whether it was stale. Both of these
 * change the pose. The camera's origin may lie between cells. */
bool shot_frame_clip(const Shot *shot);
Camera shot_camera(Shot *shot, Area area, size_t index);

/* preview_figure.c */

/* Returns NULL if the figure has no texture. */
const Image *shot_texture(const Shot *shot);
/* The same, with the reason for a missing one in `notes`, which may be NULL. */
const Image *shot_find_texture(const Shot *shot, Strings *notes);
/* Returns the camera as the style has fitted it to the area's cells. */
Camera shot_draw_figure(Shot *shot, Area area, const Camera *camera);

/* preview_style.c */

/* Sets the shot's style. The camera is that of its first view. */
void shot_choose_style(Shot *shot, const Camera *camera);
const char *shot_style_name(const Shot *shot);
/* Whether the figure at rest needs its texture. ASCII of a rig that is not crowded does not. */
bool preview_uses_texture(const Preview *preview);
/* Changes to a style that shows the texture, if the terminal has one. */
void preview_show_texture(Preview *preview);
bool preview_do_style(const Call *call);
bool preview_do_block_glyphs(const Call *call);

/* preview_pixels.c */

/* Call it for each move of a drag. */
void preview_start_draft(Preview *preview);
/* Returns as shot_draw_figure does. */
Camera shot_draw_pixels(const Shot *shot, Area area, const Camera *camera, Paint paint);

/* preview_text.c */

void shot_draw_caption(const Shot *shot, Area area, View view, bool with_rig);
void preview_draw_no_rig(Area area);
/* Gives the lines that go below the figure. The caller frees them. */
Strings shot_list_footnotes(const Shot *shot, Area area);

/* preview_marks.c */

enum { TRAIL_POINTS = 97 };

/* What a Paint points to. */
typedef struct {
    Pose *onion[ONION_COUNT];
    Point trail[TRAIL_POINTS];
    Travel travel;
} Marks;

/* Describes the shot's picture, but for its texture, and leaves the pose at the shot's time.
 * `marks` must be zeroed, and the caller frees it when done with the paint. */
Paint shot_paint(Shot *shot, Marks *marks);
void marks_free(Marks *marks);
/* Writes the figure's width and height in the area's top line. */
void marks_draw_size(Area area, const Camera *camera, const Pose *pose);
#define BACKGROUNDS "auto|dark|light"
bool preview_do_background(const Call *call);

#endif
