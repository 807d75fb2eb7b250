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
} Drawing;

/* pen.c */

typedef struct {
    Mark mark;
    char stroke; /* see Sample */
    bool behind; /* it leaves the samples that show a cube alone */
} Pen;

Colour mark_colour(Mark mark, Background background);
/* Like camera_project, but in dots. Returns false if the point is too far off to be drawn. */
bool drawing_project(const Drawing *drawing, Point point, Point *at);
/* Finds the cell that a point is in. Returns false if that is outside the picture. */
bool drawing_find_cell(const Drawing *drawing, Point point, int *column, int *row);
/* Does nothing outside the picture. */
void pen_dot(const Drawing *drawing, Pen pen, int x, int y);

/* focus.c */

/* Returns each bone's part in the selection, in an array that the caller frees. */
NEVER_NULL Focus *focus_find(const Pose *pose, size_t selected);

/* ground.c */

void mark_ground(const Drawing *drawing);

/* pivot.c */

/* Marks the selected bone's pivot, and every pivot of a rig that has no cubes. */
void mark_pivots(const Drawing *drawing);

#endif
