/* The piece of a contour that falls in one cell, and the ASCII glyph that follows it best. */
#ifndef KEYBONE_RENDER_STROKE_H
#define KEYBONE_RENDER_STROKE_H

#include "raster.h"

/* The samples are square, since a cell is twice as high as it is wide. */
enum { ACROSS = 3, DOWN = 6, SAMPLES_A_CELL = ACROSS * DOWN };

/* The steps of contour in one cell. Places are in samples, from the cell's top left corner. */
typedef struct {
    int upright, level; /* how many steps run down, and how many across */
    float x_sum, y_sum, xy_sum;
    const Sample *owner; /* the nearest of the samples whose edge it is */
} Stroke;

/* `across` and `down` are the middle of the step. */
void stroke_add_step(Stroke *stroke, float across, float down, bool upright);
void stroke_merge(Stroke *stroke, const Stroke *more);
/* In cells, whether it runs across or down. */
float stroke_length(const Stroke *stroke);
char stroke_glyph(const Stroke *stroke);

#endif
