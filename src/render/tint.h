/* The texture's colours, for the styles that draw with thin glyphs. */
#ifndef KEYBONE_RENDER_TINT_H
#define KEYBONE_RENDER_TINT_H

#include "raster.h"

/* The sum of some samples' texels. Zeroed, it is empty. */
typedef struct {
    int red, green, blue, count;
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
/* Gives a cell the tint as its colour, if the paint asks for that and the cell is not part of the
 * selection. `previous` is the colour that was given last in the row, and is brought up to date. */
void tint_cell(PictureCell *cell, Tint tint, const Paint *paint, Colour *previous);

#endif
