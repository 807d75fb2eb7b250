/* A raster is a grid of samples, several to a cell. Each records the nearest cube at its place, the
 * mark that is drawn there, and the colour that results. Every style of picture is made from one.
 * A mark leaves its sample's depth and cube alone, so the bone at any place can be looked up. */
#ifndef KEYBONE_RENDER_RASTER_H
#define KEYBONE_RENDER_RASTER_H

#include "keybone/render/render.h"

#include <math.h>

enum { FACE_CORNERS = 4 };

/* Each face's corners, clockwise from the top left of its texture. */
extern const unsigned char FACE_RING[FACE_COUNT][FACE_CORNERS];

typedef struct {
    size_t bone;
    const Cube *shape;
    Point corners[CORNER_COUNT]; /* as camera_project gives them */
    unsigned faces_shown;        /* a bit for each face that is turned to the eye */
    size_t visible_samples;      /* how many samples show this cube; 0 in an image */
} ProjectedCube;

/* What is drawn besides the cubes. Where two marks meet, the later in this list shows. */
typedef enum {
    MARK_NONE,
    MARK_GROUND,
    MARK_WATER,
    MARK_BOX,
    MARK_ONION_EARLIER,
    MARK_ONION_LATER,
    MARK_OUTLINE, /* round what can be seen of the selection */
    MARK_TRAIL,
    MARK_HIDDEN_OUTLINE, /* round the part of the selection that other bones cover */
    MARK_HALO,           /* sets an axis or a pivot off from what is behind it */
    MARK_AXIS_X,
    MARK_AXIS_Y,
    MARK_AXIS_Z,
    MARK_PIVOT,
    MARK_COUNT
} Mark;

typedef struct {
    float depth;   /* HUGE_VALF where there is no cube */
    float light;   /* 0 to 1 */
    uint32_t cube; /* an index into the raster's cubes */
    Colour texel;  /* transparent where there is no texture */
    Colour colour; /* lit, dimmed and marked; transparent where there is neither cube nor mark */
    uint8_t mark;  /* a Mark */
    char stroke;   /* the ASCII character that stands for the mark here, or 0 if none does */
    bool in_selection; /* a cube of the selection is here, though it may be behind another */
} Sample;

/* How finely a style divides a cell. A dot is the least that the style can show, and is a whole
 * number of samples. Marks fill whole dots, so that averaging does not wash them out. */
typedef struct {
    int x_samples, y_samples;
    int x_dots, y_dots;
} Grain;

/* A bone's part in the selection. */
typedef enum {
    FOCUS_PLAIN,    /* nothing is selected, or the selection carries the whole figure */
    FOCUS_SELECTED, /* the selected bone, or the nearest descendants of one that has no cubes */
    FOCUS_CARRIED,  /* any other descendant */
    FOCUS_DIMMED
} Focus;

/* A texture as a rig wears it. */
typedef struct {
    const Rig *rig;
    const Image *texture; /* or NULL */
    float texel_scale[2]; /* texels in one UV unit of the rig, across and down */
} Skin;

Skin skin_of(const Rig *rig, const Image *texture);
/* A project's faces may wear other textures than its main one. This gives the skin of a face's
 * `texture`, from a skin that has the main one. */
Skin skin_for(const Skin *skin, uint16_t texture);
/* `across` and `down` are shares of the face, from the first corner of its ring. */
Colour skin_texel(const Skin *skin, const FaceUv *uv, float across, float down);

/* A character that a mark puts in a cell, such as the name of an axis. */
typedef struct {
    int column, row;
    char glyph;
    Mark mark;
} Label;

typedef struct {
    int width, height;         /* in samples */
    int x_samples, y_samples;  /* in one cell */
    int dot_width, dot_height; /* in samples */
    bool is_pixels;            /* the camera's cells are pixels, so there is no room for labels */
    bool selection_is_covered; /* among cells: at least half of it is behind other bones */
    const Paint *paint;
    Skin skin;
    Sample *samples;
    ARRAY(ProjectedCube) cubes;
    Focus *focus; /* of each of the rig's bones */
    ARRAY(Label) labels;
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

/* Rounds a column or row. Halves round away from the camera's origin, even if they are a rounding
 * error short of a half, so that a symmetric rig gives a symmetric picture. */
static inline int nearest_cell(float coordinate, float origin)
{
    return (int)(origin + roundf((coordinate - origin) * 1.0001F));
}

/* Draws all that the paint describes. Transparent texels leave no sample. The paint must outlive
 * the raster. */
Raster raster_draw(const Pose *pose, const Camera *camera, const Paint *paint, Grain grain);
/* Draws the cubes alone, with no colours or marks. The raster takes over `focus`, which may be
 * NULL. */
Raster raster_draw_cubes(const Pose *pose, const Camera *camera, const Image *texture, Grain grain,
                         Focus *focus);
void raster_free(Raster *raster);

/* The place must be inside the raster. */
static inline Sample *raster_sample(const Raster *raster, int x, int y)
{
    return &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
}

/* Returns NULL outside the raster, and where no cube shows. */
static inline const Sample *raster_at(const Raster *raster, int x, int y)
{
    if (x < 0 || y < 0 || x >= raster->width || y >= raster->height)
        return NULL;
    const Sample *sample = raster_sample(raster, x, y);
    return sample->depth < HUGE_VALF ? sample : NULL;
}

static inline size_t raster_bone(const Raster *raster, const Sample *sample)
{
    return raster->cubes.items[sample->cube].bone;
}

static inline bool raster_selects(const Raster *raster, size_t bone)
{
    return raster->focus &&
           (raster->focus[bone] == FOCUS_SELECTED || raster->focus[bone] == FOCUS_CARRIED);
}

/* INK_SELECTED for the selection with all that it carries, and otherwise the ink of the side. */
Ink raster_ink(const Raster *raster, size_t bone);

/* These convert a coordinate in cells to one in samples. */
float raster_x(const Raster *raster, float column);
float raster_y(const Raster *raster, float row);

#endif
