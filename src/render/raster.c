/* Draws a pose's cubes into a raster, one face at a time, with a depth buffer.
 *
 * Seen without perspective, a face is a parallelogram: a corner and two edges, u and v. A sample is
 * inside it when both of its coordinates along those edges are between 0 and 1. The same two
 * coordinates give the sample's depth and its place in the texture. */
#include "raster_face.h"

#include "keybone/rig/bbmodel.h"
#include "raster_mesh.h"

#include <math.h>
#include <stdlib.h>

const unsigned char FACE_RING[FACE_COUNT][FACE_CORNERS] = {
    {6, 2, 0, 4}, {2, 3, 1, 0}, {3, 7, 5, 1}, {7, 6, 4, 5}, {6, 7, 3, 2}, {0, 1, 5, 4}};

/* The direction to the light, in screen axes: up, to the left and toward the viewer. */
static const float TO_LIGHT[AXIS_COUNT] = {-0.35F, -0.72F, -0.6F};

float raster_x(const Raster *raster, float column)
{
    return (column + 0.5F) * (float)raster->x_samples - 0.5F;
}

float raster_y(const Raster *raster, float row)
{
    return (row + 0.5F) * (float)raster->y_samples - 0.5F;
}

static inline Face face_of(const Raster *raster, const ProjectedCube *cube, size_t face)
{
    Point ring[FACE_CORNERS];
    for (size_t i = 0; i < FACE_CORNERS; i++) {
        const Point *corner = &cube->corners[FACE_RING[face][i]];
        ring[i] = (Point){{raster_x(raster, corner->axis[0]), raster_y(raster, corner->axis[1]),
                           corner->axis[2]}};
    }
    return (Face){ring[0],
                  difference(ring[1], ring[0]),
                  difference(ring[3], ring[0]),
                  raster_selects(raster, cube->bone),
                  {0}};
}

/* Returns the depth of the face's plane at a sample, which need not be inside the face. */
static float depth_at(const Face *face, float x, float y)
{
    const float area = signed_area(face);
    const float dx = x - face->corner.axis[0];
    const float dy = y - face->corner.axis[1];
    return face->corner.axis[2] +
           (face->u.axis[2] * (dx * face->v.axis[1] - dy * face->v.axis[0]) +
            face->v.axis[2] * (dy * face->u.axis[0] - dx * face->u.axis[1])) /
               area;
}

/* Whether the face lies in front of the cube's middle. Unlike shows_front, this also finds the
 * visible faces of a cube that is inside out. */
static bool is_on_near_side(const Raster *raster, const ProjectedCube *cube, const Face *face)
{
    if (!shows_front(face) && !shows_back(face))
        return false;
    const Point *corner = &cube->corners[0];
    const Point *opposite = &cube->corners[CORNER_COUNT - 1];
    const float middle_x = raster_x(raster, (corner->axis[0] + opposite->axis[0]) / 2);
    const float middle_y = raster_y(raster, (corner->axis[1] + opposite->axis[1]) / 2);
    const float middle_depth = (corner->axis[2] + opposite->axis[2]) / 2;
    return depth_at(face, middle_x, middle_y) <= middle_depth + DEPTH_SLACK;
}

/* The normal comes from how fast the depth changes across and down. */
float light_on(const Raster *raster, const Camera *camera, const Face *face)
{
    const float x = face->corner.axis[0];
    const float y = face->corner.axis[1];
    const float normal[AXIS_COUNT] = {
        (depth_at(face, x + 1, y) - face->corner.axis[2]) * camera->x_scale *
            (float)raster->x_samples,
        (depth_at(face, x, y + 1) - face->corner.axis[2]) * camera->y_scale *
            (float)raster->y_samples,
        -1,
    };
    const float facing =
        (normal[0] * TO_LIGHT[0] + normal[1] * TO_LIGHT[1] + normal[2] * TO_LIGHT[2]) /
        sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + 1);
    /* The light wraps a little way round, so faces just turned away from it still differ. */
    return clamped((facing + 0.4F) / 1.4F, 0, 1);
}

/* How a face's shares, from 0 to 1, become the texture's columns or rows. */
typedef struct {
    float start, size; /* the face's UV range */
    float scale;       /* texels in one UV unit */
    float last;        /* the texture's last column or row */
} TexelAxis;

/* What a face needs to find its texels. It is worked out once for all of the face's samples. */
typedef struct {
    const Colour *pixels;
    size_t width;
    TexelAxis across, down;
    unsigned quarter_turns;
} TexelMap;

static inline TexelMap texel_map_of(const Skin *whole, const FaceUv *uv)
{
    const Skin skin = skin_for(whole, uv->texture);
    const Image *texture = skin.texture;
    return (TexelMap){texture->pixels,
                      (size_t)texture->width,
                      {uv->u, uv->width, skin.texel_scale[0], (float)texture->width - 1},
                      {uv->v, uv->height, skin.texel_scale[1], (float)texture->height - 1},
                      uv->quarter_turns};
}

static inline size_t texel_index(const TexelAxis *axis, float share)
{
    /* The inset keeps a sample on a face's edge out of the neighbouring face's texels. */
    static const float INSET = 1e-3F;
    const float at = (axis->start + axis->size * clamped(share, INSET, 1 - INSET)) * axis->scale;
    return (size_t)(int)clamped(at, 0, axis->last);
}

static inline Colour texel_at(const TexelMap *map, float across, float down)
{
    for (unsigned i = 0; i < map->quarter_turns; i++) {
        const float turned = 1 - across;
        across = down;
        down = turned;
    }
    return map
        ->pixels[texel_index(&map->down, down) * map->width + texel_index(&map->across, across)];
}

Skin skin_of(const Rig *rig, const Image *texture)
{
    if (!texture || rig->texture_width < 1 || rig->texture_height < 1)
        return (Skin){rig, texture, {1, 1}};
    return (Skin){rig,
                  texture,
                  {(float)(texture->width / rig->texture_width),
                   (float)(texture->height / rig->texture_height)}};
}

Skin skin_for(const Skin *skin, uint16_t texture)
{
    if (texture == skin->rig->main_texture)
        return *skin;
    const ProjectTexture *other = rig_texture(skin->rig, texture);
    return (Skin){skin->rig,
                  &other->image,
                  {(float)(other->image.width / other->uv_size.width),
                   (float)(other->image.height / other->uv_size.height)}};
}

Colour skin_texel(const Skin *skin, const FaceUv *uv, float across, float down)
{
    const TexelMap map = texel_map_of(skin, uv);
    return texel_at(&map, across, down);
}

/* One of a face's two coordinates, which is 0 at its corner, as it grows from sample to sample. */
typedef struct {
    float a_column, a_row;
    float columns; /* that it takes to grow by 1; 0 if it hardly changes along a row */
} Gradient;

static Gradient gradient_of(float a_column, float a_row)
{
    return (Gradient){a_column, a_row, fabsf(a_column) < 1e-5F ? 0 : 1 / a_column};
}

/* Narrows a row's columns to about those where a face's coordinate is from 0 to 1. The coordinate
 * is `at_corner` in the corner's column. A slanting face fills little of the rectangle round it, so
 * this saves most of the tests, unless the row is short anyway. */
static inline Span narrowed(Span columns, float corner, float at_corner, Gradient gradient)
{
    enum { SHORT_ROW = 4 };
    static const float SLACK = 1e-2F;
    if (columns.last - columns.first < SHORT_ROW || gradient.columns == 0)
        return columns;
    const float start = corner + (-SLACK - at_corner) * gradient.columns;
    const float end = corner + (1 + SLACK - at_corner) * gradient.columns;
    const float first = (float)columns.first;
    const float last = (float)columns.last;
    return (Span){(int)clamped(lesser(start, end), first, last + 1),
                  (int)lesser(greater(greater(start, end) + 1, first - 1), last)};
}

static bool is_on_face(float coordinate)
{
    return fabsf(coordinate - 0.5F) <= 0.5F + EDGE_SLACK;
}

/* No sample of the face is nearer than this. The margin is for EDGE_SLACK and for rounding. */
static float nearest_depth(const Face *face)
{
    const float corner = face->corner.axis[2];
    const float along_u = face->u.axis[2];
    const float along_v = face->v.axis[2];
    const float margin = 10 * EDGE_SLACK * (fabsf(corner) + fabsf(along_u) + fabsf(along_v));
    return corner + lesser(along_u, 0) + lesser(along_v, 0) - margin;
}

/* Whether a face that is no nearer than `nearest` would leave the sample as it is. */
static inline bool hides(const Sample *sample, float nearest, float slack, bool selected)
{
    return nearest > sample->depth + slack && (!selected || sample->in_selection);
}

/* Draws a face of the cube that is about to be added to the raster. `uv` is NULL for no texture.
 * The face covers a sample if it is less than `slack` behind it. Returns false if a transparent
 * texel left a hole. Any alpha but 0 is opaque, since some mobs use a low one to mean "glowing".
 *
 * The face is a copy, which the compiler need not read again after each sample. */
static bool fill_face(Raster *raster, const Camera *camera, Face face, const FaceUv *uv,
                      float slack)
{
    const Span columns = span_of(&face, 0, raster->width);
    const Span rows = span_of(&face, 1, raster->height);
    if (columns.last < columns.first || rows.last < rows.first)
        return true;
    const TexelMap map = uv ? texel_map_of(&raster->skin, uv) : (TexelMap){0};
    const float nearest = nearest_depth(&face);
    const uint32_t cube = (uint32_t)raster->cubes.count;
    const float scale = 1 / signed_area(&face);
    const Gradient along_u = gradient_of(face.v.axis[1] * scale, -face.v.axis[0] * scale);
    const Gradient along_v = gradient_of(-face.u.axis[1] * scale, face.u.axis[0] * scale);
    const float left = face.corner.axis[0];
    float light = -1; /* until it is needed, since most faces of a crowded rig are covered */
    bool solid = true;
    for (int y = rows.first; y <= rows.last; y++) {
        /* Most rows of a crowded rig's faces are behind what has been drawn. */
        Sample *samples = raster_sample(raster, 0, y);
        Span open = columns;
        while (open.first <= open.last &&
               hides(&samples[open.first], nearest, slack, face.selected))
            open.first++;
        if (open.first > open.last)
            continue;
        const float dy = (float)y - face.corner.axis[1];
        const float row_u = dy * along_u.a_row;
        const float row_v = dy * along_v.a_row;
        const Span row = narrowed(narrowed(open, left, row_u, along_u), left, row_v, along_v);
        for (int x = row.first; x <= row.last; x++) {
            const float dx = (float)x - left;
            const float u = row_u + dx * along_u.a_column;
            const float v = row_v + dx * along_v.a_column;
            const float depth = face.corner.axis[2] + u * face.u.axis[2] + v * face.v.axis[2];
            Sample *sample = &samples[x];
            const bool is_covered = depth > sample->depth + slack;
            if (is_covered && (!face.selected || sample->in_selection))
                continue;
            if (!is_on_face(u) || !is_on_face(v))
                continue;
            const Colour texel = uv ? texel_at(&map, u, v) : face.flat;
            if (uv && !texel.alpha) {
                solid = false;
                continue;
            }
            if (face.selected)
                sample->in_selection = true;
            if (is_covered)
                continue;
            if (light < 0)
                light = light_on(raster, camera, &face);
            sample->depth = depth;
            sample->light = light;
            sample->cube = cube;
            sample->texel = texel;
        }
    }
    return solid;
}

/* A cube of negative size is inside out: the textured sides of its faces point inward. */
static bool is_inside_out(const Raster *raster, const ProjectedCube *cube, const Face *faces)
{
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (shows_front(&faces[i]))
            return !is_on_near_side(raster, cube, &faces[i]);
    return true;
}

/* Draws the fronts of the faces, and then their backs if any can be seen. By then the depth buffer
 * hides most of the backs. They get a negative slack so that they do not cover the front of a cube
 * that has no thickness. */
static void draw_textured(Raster *raster, const Camera *camera, ProjectedCube *cube,
                          const FaceUv *uvs)
{
    Face faces[FACE_COUNT];
    bool has_holes = false;
    for (size_t i = 0; i < FACE_COUNT; i++) {
        faces[i] = face_of(raster, cube, i);
        if (!shows_front(&faces[i]))
            continue;
        cube->faces_shown |= 1U << i;
        bool solid = false;
        if (uvs[i].drawn)
            solid = fill_face(raster, camera, faces[i], &uvs[i], DEPTH_SLACK);
        if (!solid)
            has_holes = true;
    }
    if (!has_holes && !is_inside_out(raster, cube, faces))
        return;
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (uvs[i].drawn && shows_back(&faces[i]))
            fill_face(raster, camera, faces[i], &uvs[i], -DEPTH_SLACK);
}

static void draw_untextured(Raster *raster, const Camera *camera, ProjectedCube *cube, Colour flat)
{
    for (size_t i = 0; i < FACE_COUNT; i++) {
        Face face = face_of(raster, cube, i);
        face.flat = flat;
        if (!is_on_near_side(raster, cube, &face))
            continue;
        cube->faces_shown |= 1U << i;
        fill_face(raster, camera, face, NULL, DEPTH_SLACK);
    }
}

static void draw_cube(Raster *raster, const Pose *pose, const Camera *camera, size_t bone,
                      size_t index)
{
    const Cube *shape = &pose_rig(pose)->bones[bone].cubes[index];
    ProjectedCube cube = {.bone = bone, .shape = shape};
    pose_cube(pose, bone, index, cube.corners);
    for (size_t k = 0; k < CORNER_COUNT; k++) {
        cube.corners[k] = camera_project(camera, cube.corners[k]);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (!is_drawable(cube.corners[k].axis[axis]))
                return;
    }
    if (shape->mesh)
        raster_draw_mesh(raster, camera, &cube);
    else if (raster->skin.texture && shape->has_uv)
        draw_textured(raster, camera, &cube, shape->faces);
    else
        draw_untextured(raster, camera, &cube, shape->colour);
    ARRAY_PUSH(raster->cubes, cube);
}

Raster raster_draw_cubes(const Pose *pose, const Camera *camera, const Image *texture, Grain grain,
                         Focus *focus)
{
    const Rig *rig = pose_rig(pose);
    Raster raster = {.width = camera->width * grain.x_samples,
                     .height = camera->height * grain.y_samples,
                     .x_samples = grain.x_samples,
                     .y_samples = grain.y_samples,
                     .dot_width = grain.x_samples / grain.x_dots,
                     .dot_height = grain.y_samples / grain.y_dots,
                     .is_pixels = grain.x_samples == 1 && grain.y_samples == 1,
                     .skin = skin_of(rig, texture)};
    raster.focus = focus;
    const size_t count = (size_t)raster.width * (size_t)raster.height;
    raster.samples = mem_resize(NULL, count, sizeof(Sample));
    for (size_t i = 0; i < count; i++)
        raster.samples[i] = (Sample){.depth = HUGE_VALF};
    for (size_t bone = 0; bone < rig->bone_count; bone++) {
        if (!pose_shows_bone(pose, bone))
            continue;
        for (size_t i = 0; i < rig->bones[bone].cube_count; i++)
            draw_cube(&raster, pose, camera, bone, i);
    }
    return raster;
}

void raster_free(Raster *raster)
{
    free(raster->samples);
    free(raster->focus);
    ARRAY_FREE(raster->cubes);
    ARRAY_FREE(raster->labels);
}
