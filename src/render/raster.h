/* Draws a pose's cubes into samples that know their depth and their cube. */
#ifndef KEYBONE_RENDER_RASTER_H
#define KEYBONE_RENDER_RASTER_H

#include "keybone/render/render.h"

#include <math.h>

enum { FACE_CORNERS = 4 };

/* Each face's corners, clockwise from the top left of its texture. */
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
    Colour texel; /* transparent where there is no texture */
} Sample;

typedef struct {
    int width, height;        /* in samples */
    int x_samples, y_samples; /* a cell */
    const Image *texture;     /* or NULL */
    float texel_scale[2];     /* texels to one of the rig's units, across and down */
    Sample *samples;
    ARRAY(ProjectedCube) cubes;
} Raster;

/* Unlike fminf and fmaxf these are no calls. If `a` is not a number they give `b`. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* With a texture, its transparent texels are holes. */
Raster raster_draw(const Pose *pose, const Camera *camera, const Image *texture, int x_samples,
                   int y_samples);
/* NULL outside the raster, and where there is nothing. */
static inline const Sample *raster_at(const Raster *raster, int x, int y)
{
    if (x < 0 || y < 0 || x >= raster->width || y >= raster->height)
        return NULL;
    const Sample *sample = &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
    return sample->depth < HUGE_VALF ? sample : NULL;
}
/* From cells to samples. */
float raster_x(const Raster *raster, float column);
float raster_y(const Raster *raster, float row);
void raster_free(Raster *raster);

/* What the styles share, and the styles themselves. */
Ink ink_of_bone(const Side *sides, size_t selected, size_t bone);
Picture picture_create(const Camera *camera);
Picture render_braille(const Pose *pose, const Camera *camera, const Paint *paint);
Picture render_blocks(const Pose *pose, const Camera *camera, const Paint *paint);

#endif
