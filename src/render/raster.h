/* A raster is a grid of samples, several to a cell. Each records the nearest cube at its place, and
 * that cube's depth, light and texel there. Every style of picture is made from one. */
#ifndef KEYBONE_RENDER_RASTER_H
#define KEYBONE_RENDER_RASTER_H

#include "keybone/render/render.h"

#include <math.h>

enum { FACE_CORNERS = 4 };

/* Each face's corners, clockwise from the top left of its texture. */
extern const unsigned char FACE_RING[FACE_COUNT][FACE_CORNERS];

typedef struct {
    size_t bone;
    Point corners[CORNER_COUNT]; /* as camera_project gives them */
    unsigned faces_shown;        /* a bit for each face that is turned to the eye; 0 if textured */
    size_t visible_samples;      /* how many samples show this cube */
} ProjectedCube;

typedef struct {
    float depth;   /* HUGE_VALF where there is nothing */
    float light;   /* 0 to 1 */
    uint32_t cube; /* an index into the raster's cubes */
    Colour texel;  /* transparent where there is no texture */
} Sample;

typedef struct {
    int width, height;        /* in samples */
    int x_samples, y_samples; /* in one cell */
    const Image *texture;     /* or NULL */
    float texel_scale[2];     /* texels in one UV unit of the rig, across and down */
    Sample *samples;
    ARRAY(ProjectedCube) cubes;
} Raster;

/* Unlike fminf and fmaxf, these need no call. If `a` is NaN they return `b`. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* Returns `low` for NaN. */
static inline float clamped(float value, float low, float high)
{
    return lesser(greater(value, low), high);
}

/* Whether a projected coordinate is safe to convert to an int. Molang can put a bone anywhere, even
 * at NaN. */
static inline bool is_drawable(float coordinate)
{
    return fabsf(coordinate) < 1e6F;
}

/* `texture` may be NULL. Its transparent texels are holes in the cubes. */
Raster raster_draw(const Pose *pose, const Camera *camera, const Image *texture, int x_samples,
                   int y_samples);
void raster_free(Raster *raster);

/* Returns NULL outside the raster, and where no cube shows. */
static inline const Sample *raster_at(const Raster *raster, int x, int y)
{
    if (x < 0 || y < 0 || x >= raster->width || y >= raster->height)
        return NULL;
    const Sample *sample = &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
    return sample->depth < HUGE_VALF ? sample : NULL;
}

static inline size_t raster_bone(const Raster *raster, const Sample *sample)
{
    return raster->cubes.items[sample->cube].bone;
}

/* These convert a coordinate in cells to one in samples. */
float raster_x(const Raster *raster, float column);
float raster_y(const Raster *raster, float row);

#endif
