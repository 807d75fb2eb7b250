/* Gives a built-in player's head hair and a face in the ASCII outline, which shows no texture:
 *
 *     +-------+    +-------+    +-------+
 *     |"""""""|    |"""""""|    |"""""""|
 *     | o   o |    < o  """|    |"""""""|
 *     |  ---  |    |    """|    |"""""""|
 *     +-------+    +-------+    +-------+
 *       front        side         back
 */
#include "cube_place.h"
#include "sketch.h"

#include <math.h>

/* A place in the head runs from its right, from below, and from the front. */
enum { UPWARD = 1, BACKWARD = 2 };

/* Hair grows above this height, and behind this depth. */
static const float HAIRLINE = 0.64F, HAIR_DEPTH = 0.55F;
static const float EYE_HEIGHT = 0.5F, MOUTH_HEIGHT = 0.24F;
/* The head is drawn in profile once it has turned so far from the eye: the sine of 55 degrees. */
static const float PROFILE_TURN = 0.82F;

static Point project(const ProjectedCube *head, CubePlace place)
{
    Point point = head->corners[0];
    for (size_t edge = 0; edge < AXIS_COUNT; edge++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            point.axis[axis] += place.share[edge] * (head->corners[1U << edge].axis[axis] -
                                                     head->corners[0].axis[axis]);
    return point;
}

static bool shows_face(const ProjectedCube *head, size_t face)
{
    return head->faces_shown & (1U << face);
}

/* Finds the place on one of the head's faces that a cell's middle shows; false if there is none. */
static bool find_on_face(const ProjectedCube *head, size_t face, int x, int y, CubePlace *place)
{
    static const float SLACK = 0.01F;
    const unsigned char *ring = FACE_RING[face];
    const float *corner = head->corners[ring[0]].axis;
    const float *along = head->corners[ring[1]].axis;
    const float *below = head->corners[ring[3]].axis;
    const float u[2] = {along[0] - corner[0], along[1] - corner[1]};
    const float v[2] = {below[0] - corner[0], below[1] - corner[1]};
    const float offset[2] = {(float)x - corner[0], (float)y - corner[1]};
    const float area = u[0] * v[1] - u[1] * v[0];
    const float across = (offset[0] * v[1] - offset[1] * v[0]) / area;
    const float down = (offset[1] * u[0] - offset[0] * u[1]) / area;
    if (across < -SLACK || across > 1 + SLACK || down < -SLACK || down > 1 + SLACK)
        return false;
    *place = place_on_face(face, across, down);
    return true;
}

static bool shows_hair(const ProjectedCube *head, int x, int y)
{
    CubePlace place;
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (shows_face(head, face) && find_on_face(head, face, x, y, &place))
            return place.share[UPWARD] > HAIRLINE || place.share[BACKWARD] > HAIR_DEPTH;
    return false;
}

/* What shows in the middle of a cell, or NULL. */
static const Sample *sample_in(const Sketch *sketch, int x, int y)
{
    const Raster *raster = &sketch->raster;
    return raster_at(raster, x * raster->x_samples + raster->x_samples / 2,
                     y * raster->y_samples + raster->y_samples / 2);
}

/* A selected head keeps its fill as hair, and its face is cleared so that the eyes can be seen. */
static void draw_hair(const Sketch *sketch, size_t cube, Ink ink)
{
    const ProjectedCube *head = &sketch->raster.cubes.items[cube];
    for (int y = 0; y < sketch->picture.height; y++) {
        for (int x = 0; x < sketch->picture.width; x++) {
            const Sample *sample = sample_in(sketch, x, y);
            if (!sample || sample->cube != cube || sketch->has_line[y * sketch->picture.width + x])
                continue;
            if (!shows_hair(head, x, y))
                *sketch_cell(sketch, x, y) = ascii_cell(' ', ink);
            else if (ink != INK_SELECTED)
                *sketch_cell(sketch, x, y) = ascii_cell('"', ink);
        }
    }
}

/* Draws the glyph unless another cube is in front. Only a nose may break an outline. */
static void draw_feature(const Sketch *sketch, size_t cube, CubePlace place, char glyph,
                         bool is_nose)
{
    const ProjectedCube *head = &sketch->raster.cubes.items[cube];
    const Point at = project(head, place);
    const int x = nearest_cell(at.axis[0], sketch->camera->x_origin);
    const int y = nearest_cell(at.axis[1], sketch->camera->y_origin);
    PictureCell *cell = sketch_cell(sketch, x, y);
    const Sample *sample = sample_in(sketch, x, y);
    if (!cell || (sample && sample->cube != cube && sample->depth < at.axis[2]))
        return;
    if (is_nose || !sketch->has_line[cell - sketch->picture.cells])
        *cell = ascii_cell(glyph, sketch_ink(sketch, head->bone));
}

static void draw_front(const Sketch *sketch, size_t cube)
{
    /* The mouth is drawn in small steps, so that it has no gaps on a large head. */
    for (int step = -5; step <= 5; step++)
        draw_feature(sketch, cube, (CubePlace){{0.5F + 0.02F * (float)step, MOUTH_HEIGHT, 0}}, '-',
                     false);
    draw_feature(sketch, cube, (CubePlace){{0.27F, EYE_HEIGHT, 0}}, 'o', false);
    draw_feature(sketch, cube, (CubePlace){{0.73F, EYE_HEIGHT, 0}}, 'o', false);
}

/* The nose points the way that the head looks, which is `across` and `down` on the screen. */
static char nose_glyph(float across, float down)
{
    if (fabsf(across) >= fabsf(down))
        return across < 0 ? '<' : '>';
    return down < 0 ? '^' : 'v';
}

static void draw_profile(const Sketch *sketch, size_t cube, float across, float down)
{
    const ProjectedCube *head = &sketch->raster.cubes.items[cube];
    const char nose = nose_glyph(across, down);
    const bool is_seen_from_a_side = nose == '<' || nose == '>';
    if (is_seen_from_a_side && shows_face(head, FACE_EAST))
        draw_feature(sketch, cube, (CubePlace){{0, EYE_HEIGHT, 0.25F}}, 'o', false);
    if (is_seen_from_a_side && shows_face(head, FACE_WEST))
        draw_feature(sketch, cube, (CubePlace){{1, EYE_HEIGHT, 0.25F}}, 'o', false);
    draw_feature(sketch, cube, (CubePlace){{0.5F, EYE_HEIGHT, 0}}, nose, true);
}

void sketch_draw_face(const Sketch *sketch, size_t index)
{
    const ProjectedCube *head = &sketch->raster.cubes.items[index];
    draw_hair(sketch, index, sketch_ink(sketch, head->bone));

    /* The direction from the back of the head to its front, in the rig's pixels. */
    const Point front = project(head, (CubePlace){{0, 0, 0}});
    const Point back = project(head, (CubePlace){{0, 0, 1}});
    const float across = (front.axis[0] - back.axis[0]) / sketch->camera->x_scale;
    const float down = (front.axis[1] - back.axis[1]) / sketch->camera->y_scale;
    const float sideways = hypotf(across, down);
    if (sideways > PROFILE_TURN * hypotf(sideways, front.axis[2] - back.axis[2]))
        draw_profile(sketch, index, across, down);
    else if (shows_face(head, FACE_NORTH))
        draw_front(sketch, index);
}
