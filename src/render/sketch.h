/* An ASCII picture while it is being drawn: ascii.c fills its cells, and outline.c adds lines. */
#ifndef KEYBONE_RENDER_SKETCH_H
#define KEYBONE_RENDER_SKETCH_H

#include "picture.h"
#include "raster.h"

typedef struct {
    Raster raster;
    Picture picture;
    const Rig *rig;
    const Camera *camera;
    float nearest, furthest; /* the range of the samples' depths */
    bool *has_line;          /* for each cell, whether an outline passes through it */
} Sketch;

static inline Ink sketch_ink(const Sketch *sketch, size_t bone)
{
    return raster_ink(&sketch->raster, bone);
}

/* Returns NULL outside the picture. */
static inline PictureCell *sketch_cell(const Sketch *sketch, int x, int y)
{
    const Picture *picture = &sketch->picture;
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return NULL;
    return &picture->cells[y * picture->width + x];
}

static inline PictureCell ascii_cell(char glyph, Ink ink)
{
    return (PictureCell){.glyph = (unsigned char)glyph, .ink = ink};
}

/* Draws the visible edges of a cube. `index` is its place among the raster's cubes. */
void sketch_outline_cube(const Sketch *sketch, size_t index);
/* Draws a thin cube as one line along its length. */
void sketch_draw_stick(const Sketch *sketch, size_t index);
/* Adds hair and a face to a cube that is a built-in player's head, once all outlines are drawn. */
void sketch_draw_face(const Sketch *sketch, size_t index);

#endif
