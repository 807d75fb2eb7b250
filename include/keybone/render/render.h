/* Pictures of a pose: an orthographic camera, a depth-buffered rasteriser, and cells or pixels. */
#ifndef KEYBONE_RENDER_RENDER_H
#define KEYBONE_RENDER_RENDER_H

#include "keybone/base/image.h"
#include "keybone/rig/pose.h"
#include "keybone/rig/sides.h"

/* A view is named for the side of the creature that it shows. The three-quarter view is from
 * between its front and its left, and a little above. */
typedef enum {
    VIEW_FRONT,
    VIEW_LEFT,
    VIEW_BACK,
    VIEW_RIGHT,
    VIEW_TOP,
    VIEW_THREE_QUARTER,
    VIEW_COUNT
} View;

/* A place round the rig, in degrees, as for pose_set_turn. */
typedef struct {
    double yaw, pitch;
} Orbit;

Orbit view_orbit(View view);
const char *view_name(View view);
/* Accepts any letter case, and "side" for left. */
bool view_find(const char *name, View *view, Error *error);

/* A rectangle in the plane of a view, in the rig's pixels with Y up. Zeroed, it is empty. */
typedef struct {
    bool filled;
    float left, right, bottom, top;
} Bounds;

/* Widens the bounds to hold the whole of a clip, or the rest pose if `clip` is NULL. If `assumed`
 * is given, the queries of the preview's walk are set in it at each moment. This changes the pose,
 * so the caller must pose it again before drawing. */
void bounds_add_clip(Bounds *bounds, View view, Pose *pose, const Clip *clip, MolangScope *scope,
                     MolangVars *assumed);
void bounds_add_pose(Bounds *bounds, View view, const Pose *pose);

typedef struct {
    View view;
    int width, height;        /* in cells */
    float x_scale, y_scale;   /* cells to one of the rig's pixels */
    float x_origin, y_origin; /* the column and row of the rig's origin */
} Camera;

/* Centres the bounds in a picture of that size. `cell_aspect` is a cell's height over its width. */
Camera camera_fit(View view, Bounds bounds, int width, int height, float cell_aspect);
/* Zooms about a projected point, which drifts toward the middle as the factor grows. */
void camera_magnify(Camera *camera, float factor, Point focus);
/* Returns a point's column, row and depth. A cell's middle has whole coordinates, and depth grows
 * away from the eye. */
Point camera_project(const Camera *camera, Point point);

/* What a cell shows, for choosing its colour. */
typedef enum {
    INK_NONE,
    INK_CENTRE,
    INK_LEFT,
    INK_RIGHT,
    INK_SELECTED,
    INK_PIVOT,
    INK_GROUND,
    INK_ONION,
    INK_TRAIL,
    INK_WATER,
    INK_BOX,
    INK_AXIS_X,
    INK_AXIS_Y,
    INK_AXIS_Z,
    INK_COUNT
} Ink;

typedef struct {
    uint32_t glyph;
    Ink ink;
    Colour fore, back; /* transparent unless the style has colours of its own */
} PictureCell;

typedef struct {
    int width, height;
    PictureCell *cells;
} Picture;

/* Returns the side of each of the rig's bones, in an array that the caller frees. A bone whose name
 * has no side takes its parent's. Failing that, one that has a twin goes by where its pivot is. */
NEVER_NULL Side *render_find_sides(const Rig *rig);

typedef enum { PICTURE_ASCII, PICTURE_BRAILLE, PICTURE_BLOCKS, PICTURE_STYLE_COUNT } PictureStyle;
#define PICTURE_STYLES "ascii|braille|blocks"

/* What the picture will be shown on. If that is known, a figure that would merge with it gets a
 * rim. Otherwise the figure keeps its own colours, and marks have those for a dark background. */
typedef enum { BACKGROUND_UNKNOWN, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;

/* A transparent colour counts as dark. */
Background background_of_colour(Colour colour);

typedef enum { ONION_EARLIER, ONION_LATER, ONION_COUNT } OnionSkin;

/* Where the figure has walked to. The camera goes along with it, so it is the ground that moves. */
typedef struct {
    double east, south; /* in the rig's pixels */
    double heading;     /* the degrees of the pose's turn that are the figure's own */
    bool in_water;
} Travel;

/* The characters that the style of blocks chooses from. Not every font has the last two sets. */
typedef enum { GLYPHS_QUADRANTS, GLYPHS_HALVES, GLYPHS_EIGHTHS, GLYPHS_SEXTANTS } BlockGlyphs;
#define BLOCK_GLYPHS "quadrants|halves|eighths|sextants"

/* What a picture shows with its pose, whatever the style. Bones are hidden in the pose itself, with
 * pose_set_hidden, so that the camera leaves them out too. */
typedef struct {
    const Side *sides;
    size_t selected;      /* a bone, or NOT_FOUND */
    const Image *texture; /* NULL for flat colours */
    bool unshaded;
    Background background;
    bool ground;
    const Travel *travel;           /* NULL if the ground stands still */
    bool axes;                      /* of the selected bone, at its pivot */
    bool short_axes;                /* among cells: half as long, and off a tiny selection */
    bool pivots;                    /* every bone's, with the box that holds the figure */
    const Pose *onion[ONION_COUNT]; /* each may be NULL */
    const Point *trail;             /* places in the pose's space, drawn as dots */
    size_t trail_count;
    bool coloured_lines; /* ASCII and Braille take the texture's colours, besides their inks */
    /* ASCII keeps to the texture's main colours, since a moving figure sends each change of colour
     * again in every frame. */
    bool main_colours_only;
    /* ASCII gives any textured figure a fill, and not only a crowded one. The fill is faint even
     * with no selection, so that one which comes and goes does not repaint the whole figure. */
    bool faint_fill;
    /* In a filled figure's ASCII, a large selection is a stripe on every second or fourth row,
     * so that moving the selection repaints less. */
    bool stripes_large_selection;
    BlockGlyphs block_glyphs;
} Paint;

/* Whether the rig's cubes are too many, or too small at this camera's scale, for ASCII to outline
 * each. */
bool render_is_crowded(const Rig *rig, const Camera *camera);

/* The caller frees the picture or image. The image has a pixel for each of the camera's cells. */
Picture render_picture(PictureStyle style, const Pose *pose, const Camera *camera,
                       const Paint *paint);
Image render_image(const Pose *pose, const Camera *camera, const Paint *paint);
/* Adds the picture as lines for a terminal, with codes for 24-bit colour if `direct_colour` is set,
 * and otherwise for the nearest of 256 colours. */
void picture_add_text(const Picture *picture, bool direct_colour, Buffer *out);
void picture_free(Picture *picture);

#endif
