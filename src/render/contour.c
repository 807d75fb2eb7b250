/* Finds the edges that outline a figure and its parts. */
#include "contour.h"

static bool is_in_selection(const Raster *raster, const Sample *sample)
{
    return sample && raster_ink(raster, raster_bone(raster, sample)) == INK_SELECTED;
}

Contour contour_between(const Raster *raster, const Sample *a, const Sample *b, float least_step)
{
    static const Contour NO_CONTOUR = {CONTOUR_NONE, NULL};
    if (!a && !b)
        return NO_CONTOUR;
    if (a && b && raster_bone(raster, a) == raster_bone(raster, b))
        return NO_CONTOUR;
    const bool a_is_selected = is_in_selection(raster, a);
    if (a_is_selected != is_in_selection(raster, b))
        return (Contour){CONTOUR_SELECTION, a_is_selected ? a : b};
    if (!a || !b)
        return (Contour){CONTOUR_SILHOUETTE, a ? a : b};
    if (fabsf(a->depth - b->depth) < least_step)
        return NO_CONTOUR;
    return (Contour){CONTOUR_STEP, a->depth < b->depth ? a : b};
}
