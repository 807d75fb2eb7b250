/* Draws a pose's cubes into samples that know their depth and their cube. */
#ifndef KEYBONE_RENDER_RASTER_H
#define KEYBONE_RENDER_RASTER_H

#include "keybone/render.h"

enum { FACE_COUNT = 6, FACE_CORNERS = 4 };

/* Each face's corners, in order around it. */
extern const unsigned char FACE_RING[FACE_COUNT][FACE_CORNERS];

typedef struct {
    size_t bone;
    Point corners[CORNER_COUNT]; /* projected */
    unsigned faces_shown;        /* a bit for each face that is turned to the eye */
    size_t samples_won;
} ProjectedCube;

typedef struct {
    float depth; /* HUGE_VALF where there is nothing */
    float light; /* 0 to 1 */
    uint32_t cube;
} Sample;

typedef struct {
    int width, height;        /* in samples */
    int x_samples, y_samples; /* a cell */
    Sample *samples;
    ARRAY(ProjectedCube) cubes;
} Raster;

Raster raster_draw(const Pose *pose, const Camera *camera, int x_samples, int y_samples);
/* NULL outside the raster, and where there is nothing. */
const Sample *raster_at(const Raster *raster, int x, int y);
/* From cells to samples. */
float raster_x(const Raster *raster, float column);
float raster_y(const Raster *raster, float row);
void raster_free(Raster *raster);

#endif
