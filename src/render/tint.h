/* The texture's colours, for the styles that draw with thin glyphs. */
#ifndef KEYBONE_RENDER_TINT_H
#define KEYBONE_RENDER_TINT_H

#include "raster.h"

/* The sum of some samples' texels. Zeroed, it is empty. */
typedef struct {
    int64_t red, green, blue, count;
} Tint;

/* A sample with no texel adds nothing. */
static inline void tint_add(Tint *tint, const Sample *sample)
{
    if (!sample->texel.alpha)
        return;
    tint->red += sample->texel.red;
    tint->green += sample->texel.green;
    tint->blue += sample->texel.blue;
    tint->count++;
}

/* Transparent if the tint is empty. */
Colour tint_average(Tint tint);

/* Colours the cells of one picture, in reading order. */
typedef struct {
    const Paint *paint;
    bool is_dimmed;  /* there is a selection, so the cells that are tinted should recede */
    Colour previous; /* the colour that was given last */
} Tinter;

Tinter tinter_create(const Raster *raster, const Rig *rig);
/* Does nothing unless the paint has `coloured_lines`. The selection gets the colour that outlines
 * it in the other styles, since its ink could vanish among a texture's colours. */
void tint_cell(Tinter *tinter, PictureCell *cell, Tint tint);

#endif
