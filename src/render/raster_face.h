/* A flat face in a raster: a corner and two edges. raster.c fills the parallelogram that they span,
 * and raster_mesh.c the triangle. */
#ifndef KEYBONE_RENDER_RASTER_FACE_H
#define KEYBONE_RENDER_RASTER_FACE_H

#include "raster.h"

/* Faces within this many pixels of depth are in one plane, and the later shows, as in the games. */
static const float DEPTH_SLACK = 1e-3F;
/* Faces grow by this share of their size, to close the cracks along shared edges. */
static const float EDGE_SLACK = 1e-4F;
/* A face that covers no more than this many samples is seen edge on, and is not drawn. */
static const float EDGE_ON_AREA = 1e-3F;

typedef struct {
    Point corner, u, v; /* x and y are in samples, and depth is in the rig's pixels */
    bool selected;
    Colour flat; /* stands for its texels if it has no texture */
} Face;

/* A range of columns or rows, with both ends included. It is empty if last < first. */
typedef struct {
    int first, last;
} Span;

static inline Point difference(Point a, Point b)
{
    return (Point){{a.axis[0] - b.axis[0], a.axis[1] - b.axis[1], a.axis[2] - b.axis[2]}};
}

/* The area is positive if the face's textured side is turned to the eye. */
static inline float signed_area(const Face *face)
{
    return face->u.axis[0] * face->v.axis[1] - face->u.axis[1] * face->v.axis[0];
}

static inline bool shows_front(const Face *face)
{
    return signed_area(face) > EDGE_ON_AREA;
}

static inline bool shows_back(const Face *face)
{
    return signed_area(face) < -EDGE_ON_AREA;
}

/* Returns the columns (axis 0) or rows (axis 1) that a face may cover, clipped to [0, size). */
static inline Span span_of(const Face *face, size_t axis, int size)
{
    static const float SAMPLE_SLACK = 0.01F;
    const float low =
        face->corner.axis[axis] + lesser(face->u.axis[axis], 0) + lesser(face->v.axis[axis], 0);
    const float high = low + fabsf(face->u.axis[axis]) + fabsf(face->v.axis[axis]);
    return (Span){.first = (int)ceilf(clamped(low - SAMPLE_SLACK, 0, (float)size)),
                  .last = (int)floorf(greater(lesser(high + SAMPLE_SLACK, (float)size - 1), -1))};
}

/* Returns a value from 0 to 1. */
float light_on(const Raster *raster, const Camera *camera, const Face *face);

#endif
