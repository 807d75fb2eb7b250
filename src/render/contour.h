/* Where the styles of lines draw a line between two neighbouring samples. */
#ifndef KEYBONE_RENDER_CONTOUR_H
#define KEYBONE_RENDER_CONTOUR_H

#include "raster.h"

/* The later in this list, the more a line is needed. */
typedef enum {
    CONTOUR_NONE,
    CONTOUR_STEP,       /* one bone stands well in front of another */
    CONTOUR_SILHOUETTE, /* the figure ends */
    CONTOUR_SELECTION,  /* the selection ends, on the rest of the figure or on nothing */
    CONTOUR_COUNT
} ContourKind;

typedef struct {
    ContourKind kind;
    const Sample *owner; /* the one of the two samples whose edge it is; NULL for CONTOUR_NONE */
} Contour;

/* Either sample is NULL where no cube shows. A step must be `least_step` of the rig's pixels. */
Contour contour_between(const Raster *raster, const Sample *a, const Sample *b, float least_step);

#endif
