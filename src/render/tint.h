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

void tint_merge(Tint *tint, Tint more);
/* Transparent if the tint is empty. */
Colour tint_average(Tint tint);

/* Whether both have a colour, and the two could share a run. */
bool tints_are_alike(Tint a, Tint b);

enum { MOST_MAIN_COLOURS = 3 };

/* Colours the cells of one picture, in reading order. */
typedef struct {
    const Paint *paint;
    Colour previous; /* the colour that was given last */
    Colour main[MOST_MAIN_COLOURS];
    size_t main_count; /* 0 if the cells may have any colour */
} Tinter;

Tinter tinter_for(const Paint *paint);

/* Does nothing unless the paint has `coloured_lines`. With an empty tint the run goes on. The
 * selection gets the colour that outlines it in the other styles, since its ink could vanish among
 * a texture's colours. */
void tint_cell(Tinter *tinter, PictureCell *cell, Tint tint);

#endif
