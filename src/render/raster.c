/* Seen without perspective, a face is a parallelogram: a corner and two edges. A sample is inside
 * it when both of its coordinates along those edges are between 0 and 1. */
#include "raster.h"

#include <math.h>
#include <stdlib.h>

const unsigned char FACE_RING[FACE_COUNT][FACE_CORNERS] = {
    {6, 2, 0, 4}, {2, 3, 1, 0}, {3, 7, 5, 1}, {7, 6, 4, 5}, {6, 7, 3, 2}, {0, 1, 5, 4}};

/* Of two faces in one plane the later shows, as in the games. In pixels of depth. */
static const float DEPTH_SLACK = 1e-3F;
/* Closes the cracks between faces that share an edge. */
static const float EDGE_SLACK = 1e-4F;
/* From the upper left, a little in front; in screen axes. */
static const float TO_LIGHT[AXIS_COUNT] = {-0.35F, -0.72F, -0.6F};

typedef struct {
    Point corner, u, v; /* in samples, and pixels of depth */
} Face;

float raster_x(const Raster *raster, float column)
{
    return (column + 0.5F) * (float)raster->x_samples - 0.5F;
}

float raster_y(const Raster *raster, float row)
{
    return (row + 0.5F) * (float)raster->y_samples - 0.5F;
}

static Point difference(Point a, Point b)
{
    return (Point){{a.axis[0] - b.axis[0], a.axis[1] - b.axis[1], a.axis[2] - b.axis[2]}};
}

static Face face_of(const Raster *raster, const ProjectedCube *cube, size_t face)
{
    Point ring[FACE_CORNERS];
    for (size_t i = 0; i < FACE_CORNERS; i++) {
        const Point *corner = &cube->corners[FACE_RING[face][i]];
        ring[i] = (Point){{raster_x(raster, corner->axis[0]), raster_y(raster, corner->axis[1]),
                           corner->axis[2]}};
    }
    return (Face){ring[0], difference(ring[1], ring[0]), difference(ring[3], ring[0])};
}

static float signed_area(const Face *face)
{
    return face->u.axis[0] * face->v.axis[1] - face->u.axis[1] * face->v.axis[0];
}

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

/* By whether it lies in front of the cube's middle, which also suits cubes that are inside out. */
static bool faces_the_eye(const Raster *raster, const ProjectedCube *cube, const Face *face)
{
    const Point *a = &cube->corners[0];
    const Point *b = &cube->corners[CORNER_COUNT - 1];
    if (!(fabsf(signed_area(face)) > 1e-3F))
        return false;
    const float in_plane = depth_at(face, raster_x(raster, (a->axis[0] + b->axis[0]) / 2),
                                    raster_y(raster, (a->axis[1] + b->axis[1]) / 2));
    return in_plane <= (a->axis[2] + b->axis[2]) / 2 + DEPTH_SLACK;
}

static float light_on(const Raster *raster, const Camera *camera, const Face *face)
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
    return lesser(greater((facing + 0.4F) / 1.4F, 0), 1);
}

/* The whole numbers that a face covers along one axis, within [0, size). */
static void find_span(const Face *face, size_t axis, int size, int *first, int *last)
{
    const float low =
        face->corner.axis[axis] + lesser(face->u.axis[axis], 0) + lesser(face->v.axis[axis], 0);
    const float high = low + fabsf(face->u.axis[axis]) + fabsf(face->v.axis[axis]);
    *first = (int)ceilf(lesser(greater(low - 0.01F, 0), (float)size));
    *last = (int)floorf(greater(lesser(high + 0.01F, (float)size - 1), -1));
}

static int texel_index(float start, float size, float share, float scale, int count)
{
    /* Keeps a sample on a face's edge out of the neighbouring face's texels. */
    static const float inset = 1e-3F;
    const float at = (start + size * lesser(greater(share, inset), 1 - inset)) * scale;
    return (int)lesser(greater(at, 0), (float)count - 1);
}

static Colour texel_at(const Raster *raster, const FaceUv *uv, float across, float down)
{
    const Image *texture = raster->texture;
    for (unsigned i = 0; i < uv->quarter_turns; i++) {
        const float turned = 1 - across;
        across = down;
        down = turned;
    }
    const int x = texel_index(uv->u, uv->width, across, raster->texel_scale[0], texture->width);
    const int y = texel_index(uv->v, uv->height, down, raster->texel_scale[1], texture->height);
    return texture->pixels[(size_t)y * (size_t)texture->width + (size_t)x];
}

/* Any alpha but 0 shows, since some mobs' textures use a low one to mean that they glow. Gives
 * false if a hole showed. */
static bool fill_face(Raster *raster, const Face *face, const FaceUv *uv, float light, float slack)
{
    const uint32_t cube = (uint32_t)raster->cubes.count;
    bool solid = true;
    const float scale = 1 / signed_area(face);
    int left = 0;
    int right = 0;
    int top = 0;
    int bottom = 0;
    find_span(face, 0, raster->width, &left, &right);
    find_span(face, 1, raster->height, &top, &bottom);
    for (int y = top; y <= bottom; y++) {
        const float dy = (float)y - face->corner.axis[1];
        for (int x = left; x <= right; x++) {
            const float dx = (float)x - face->corner.axis[0];
            const float u = (dx * face->v.axis[1] - dy * face->v.axis[0]) * scale;
            const float v = (dy * face->u.axis[0] - dx * face->u.axis[1]) * scale;
            if (u < -EDGE_SLACK || u > 1 + EDGE_SLACK || v < -EDGE_SLACK || v > 1 + EDGE_SLACK)
                continue;
            const float depth = face->corner.axis[2] + u * face->u.axis[2] + v * face->v.axis[2];
            Sample *sample = &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
            if (depth > sample->depth + slack)
                continue;
            const Colour texel = uv ? texel_at(raster, uv, u, v) : (Colour){0};
            if (!uv || texel.alpha)
                *sample = (Sample){depth, light, cube, texel};
            else
                solid = false;
        }
    }
    return solid;
}

/* As is a cube of negative size, whose outsides face inward. */
static bool is_inside_out(const Raster *raster, const ProjectedCube *cube, const Face *faces)
{
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (signed_area(&faces[i]) > 1e-3F)
            return !faces_the_eye(raster, cube, &faces[i]);
    return true;
}

/* The inside shows through holes. It is drawn last, when the depth buffer hides most of it; so on a
 * flat cube it must be truly nearer to win. */
static void draw_textured(Raster *raster, const Camera *camera, const ProjectedCube *cube,
                          const FaceUv *uvs)
{
    Face faces[FACE_COUNT];
    bool has_holes = false;
    for (size_t i = 0; i < FACE_COUNT; i++) {
        faces[i] = face_of(raster, cube, i);
        if (signed_area(&faces[i]) > 1e-3F)
            has_holes = !uvs[i].drawn ||
                        !fill_face(raster, &faces[i], &uvs[i], light_on(raster, camera, &faces[i]),
                                   DEPTH_SLACK) ||
                        has_holes;
    }
    const bool inside_shows = has_holes || is_inside_out(raster, cube, faces);
    for (size_t i = 0; inside_shows && i < FACE_COUNT; i++)
        if (uvs[i].drawn && signed_area(&faces[i]) < -1e-3F)
            fill_face(raster, &faces[i], &uvs[i], light_on(raster, camera, &faces[i]),
                      -DEPTH_SLACK);
}

static void draw_cube(Raster *raster, const Pose *pose, const Camera *camera, size_t bone,
                      size_t index)
{
    ProjectedCube cube = {.bone = bone};
    pose_cube(pose, bone, index, cube.corners);
    for (size_t k = 0; k < CORNER_COUNT; k++) {
        cube.corners[k] = camera_project(camera, cube.corners[k]);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (!(fabsf(cube.corners[k].axis[axis]) < 1e6F))
                return;
    }
    const Cube *shape = &pose_rig(pose)->bones[bone].cubes[index];
    const bool textured = raster->texture && shape->has_uv;
    if (textured)
        draw_textured(raster, camera, &cube, shape->faces);
    for (size_t i = 0; !textured && i < FACE_COUNT; i++) {
        const Face face = face_of(raster, &cube, i);
        if (!faces_the_eye(raster, &cube, &face))
            continue;
        cube.faces_shown |= 1U << i;
        fill_face(raster, &face, NULL, light_on(raster, camera, &face), DEPTH_SLACK);
    }
    ARRAY_PUSH(raster->cubes, cube);
}

Raster raster_draw(const Pose *pose, const Camera *camera, const Image *texture, int x_samples,
                   int y_samples)
{
    const Rig *rig = pose_rig(pose);
    Raster raster = {.width = camera->width * x_samples,
                     .height = camera->height * y_samples,
                     .x_samples = x_samples,
                     .y_samples = y_samples,
                     .texture = texture,
                     .texel_scale = {1, 1}};
    if (texture && rig->texture_width >= 1 && rig->texture_height >= 1) {
        raster.texel_scale[0] = (float)(texture->width / rig->texture_width);
        raster.texel_scale[1] = (float)(texture->height / rig->texture_height);
    }
    const size_t count = (size_t)raster.width * (size_t)raster.height;
    raster.samples = mem_resize(NULL, count, sizeof(Sample));
    for (size_t i = 0; i < count; i++)
        raster.samples[i] = (Sample){.depth = HUGE_VALF};
    for (size_t bone = 0; bone < rig->bone_count; bone++)
        for (size_t i = 0; i < rig->bones[bone].cube_count && pose_shows_bone(pose, bone); i++)
            draw_cube(&raster, pose, camera, bone, i);
    for (size_t i = 0; raster.cubes.count && i < count; i++)
        if (raster.samples[i].depth < HUGE_VALF)
            raster.cubes.items[raster.samples[i].cube].samples_won++;
    return raster;
}

void raster_free(Raster *raster)
{
    free(raster->samples);
    ARRAY_FREE(raster->cubes);
}
