/* An ASCII picture while it is being traced: traced.c draws its lines and its selection, and fill.c
 * chooses what goes between them. */
#ifndef KEYBONE_RENDER_TRACING_H
#define KEYBONE_RENDER_TRACING_H

#include "contour.h"
#include "picture.h"
#include "stroke.h"
#include "tint.h"

/* What a cell's samples show. */
typedef struct {
    int covered, selected; /* how many show a cube, and how many one of the selection's */
    Focus focus;           /* of most of them; FOCUS_PLAIN if the cell is mostly empty */
    const Sample *nearest;
    Tint tint;
} Interior;

typedef struct {
    Stroke strokes[CONTOUR_COUNT];
    Interior interior;
} TracedCell;

typedef struct {
    Raster raster;
    Picture picture;
    const Rig *rig;
    TracedCell *cells;
    float least_step; /* in the rig's pixels */
    float usual_brightness;
    bool has_dark_markings, has_light_markings;
    bool *skipped_rows; /* those between stripes, which are drawn as if nothing were selected */
    bool is_striped;    /* the selection, in place of a band */
    bool is_faint;      /* the fill, so that a selection can stand out from it */
} Tracing;

static inline bool is_mostly_covered(const Interior *interior)
{
    return interior->covered * 2 >= SAMPLES_A_CELL;
}

/* Returns NULL outside the picture. */
static inline const Interior *interior_at(const Tracing *tracing, int column, int row)
{
    const Picture *picture = &tracing->picture;
    if (column < 0 || row < 0 || column >= picture->width || row >= picture->height)
        return NULL;
    return &tracing->cells[row * picture->width + column].interior;
}

static inline Ink side_ink(const Raster *raster, const Sample *sample)
{
    return ink_of_side(raster->paint->sides[raster_bone(raster, sample)]);
}

/* Finds the figure's usual brightness and whether it has markings, once its interiors are known. */
void survey_tones(Tracing *tracing);
/* Returns the glyph for a cell of the face that differs strongly from the figure, or else 0. */
char marking_glyph(const Tracing *tracing, const Interior *interior);
/* The cell must show a cube. */
PictureCell filled_cell(const Tracing *tracing, int column, int row);

#endif
