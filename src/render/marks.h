/* The steps that turn a raster of cubes into a whole picture. compose.c takes them in order. */
#ifndef KEYBONE_RENDER_MARKS_H
#define KEYBONE_RENDER_MARKS_H

#include "raster.h"

/* A raster while it is being marked. Marks are placed in dots, counted from the top left. */
typedef struct {
    Raster *raster;
    const Pose *pose;
    const Camera *camera;
    const Paint *paint;
    Grain grain;
    int width, height; /* in dots */
    uint8_t *cover;    /* for each dot, the COVER_ bits of what is there */
} Drawing;

enum { COVER_FIGURE = 1, COVER_SELECTION = 2, COVER_SELECTION_SEEN = 4 };

/* Returns 0 outside the picture. */
static inline unsigned drawing_cover(const Drawing *drawing, int x, int y)
{
    if (x < 0 || y < 0 || x >= drawing->width || y >= drawing->height)
        return 0;
    return drawing->cover[(size_t)y * (size_t)drawing->width + (size_t)x];
}

/* Whether a dot is a whole cell, as it is in ASCII. */
static inline bool drawing_is_coarse(const Drawing *drawing)
{
    return !drawing->raster->is_pixels && drawing->grain.x_dots * drawing->grain.y_dots == 1;
}

/* Whether the style averages samples into coloured blocks. The other styles of cells draw lines. */
static inline bool drawing_is_blocks(const Drawing *drawing)
{
    return !drawing_is_coarse(drawing) &&
           drawing->raster->dot_width * drawing->raster->dot_height > 1;
}

/* pen.c */

typedef struct {
    Mark mark;
    char stroke;   /* see Sample; a line chooses one by its slope if this is STROKE_BY_SLOPE */
    bool behind;   /* it leaves the samples that show a cube alone */
    int faintness; /* how much of what is under it shows through, in 256ths */
    int spread;    /* how many dots wider and taller than one it is */
    int gap;       /* the dots that a line skips after each that it draws */
} Pen;

enum { STROKE_BY_SLOPE = 1 };
enum { FAINT = 110, VERY_FAINT = 160, BARELY_SEEN = 208 };

Colour mark_colour(Mark mark, Background background);
/* Like camera_project, but in dots. Returns false if the point is too far off to be drawn. */
bool drawing_project(const Drawing *drawing, Point point, Point *at);
/* Returns the dots and the depth that a step spans. The step is in the rig's axes, and takes the
 * pose's turn. */
Point drawing_step(const Drawing *drawing, Point direction);
/* Finds the cell that a point is in. Returns false if that is outside the picture. */
bool drawing_find_cell(const Drawing *drawing, Point point, int *column, int *row);
/* Does nothing outside the picture. */
void pen_dot(const Drawing *drawing, Pen pen, int x, int y);
/* `across` and `down` are in cells, which are twice as tall as they are wide. */
char stroke_of_slope(float across, float down);
/* The ends are in dots. Returns false if none of the line is inside the picture. */
bool pen_line(const Drawing *drawing, Pen pen, Point from, Point to);
/* The thickness of a bold line, in dots. It is more than 1 only in a large image. */
int drawing_boldness(const Drawing *drawing);

/* edge_on.c */

/* Draws as lines the textured cubes that are seen edge on, where no other cube is. */
void raster_add_edge_on_cubes(const Raster *raster);

/* tone.c */

/* `share` is how much of `other` there is, in 256ths. */
Colour colour_mixed(Colour colour, Colour other, int share);
/* A colour near that of a terminal's background. */
Colour background_colour(Background background);
/* Gives each sample that shows a cube its colour. */
void tone_cubes(const Raster *raster);
/* Moves a sample on the figure's edge away from the background's brightness, if it is too near. */
void tone_rim(const Raster *raster, Sample *sample);

/* silhouette.c */

/* Returns the COVER_ bits of each dot, in an array that the caller frees. */
NEVER_NULL uint8_t *cover_find(const Raster *raster);
void mark_rim(const Drawing *drawing);
void mark_selection(const Drawing *drawing);
void mark_onion_skin(const Drawing *drawing, OnionSkin skin);
void mark_trail(const Drawing *drawing);

/* focus.c */

/* Returns each bone's part in the selection, in an array that the caller frees. */
NEVER_NULL Focus *focus_find(const Pose *pose, size_t selected);
/* Whether the selected bone carries every cube that is shown. */
bool focus_is_whole_figure(const Pose *pose, size_t selected);

/* ground.c */

/* The glyphs of the labels that stand for the ground among blocks. */
enum { GROUND_AT_TOP = '^', GROUND_IN_MIDDLE = '-' };

void mark_ground(const Drawing *drawing);

/* pivot.c */

/* Marks the selected bone's pivot and axes. Other pivots are marked if the paint asks for them, or
 * if the rig has no cubes to show. */
void mark_pivots(const Drawing *drawing);

#endif
