/* Chooses the camera for a clip. One that holds every pose never has to move, and is taken if it
 * can be. But a lunge or a flight may span many times the figure's size. The figure then keeps a
 * fair size, and the camera gives way when the figure reaches the picture's edge. */
#include "keybone/render/framing.h"

#include "camera.h"
#include "raster.h"

#include <stdlib.h>

/* The figure is never drawn smaller than this share of the size that a usual pose alone would get.
 */
static const float FAIR_SIZE = 0.6F;
/* A figure of fewer cells than this is hard to make out, so the camera would rather move than let
 * it get smaller. It is still drawn at no more than the share below, which leaves it room to sway.
 */
static const float LEGIBLE_CELLS = 300;
static const float LARGEST_SIZE = 0.95F;
/* To bring the ground into the picture, the figure may shrink to this share of its size. */
static const float SIZE_FOR_GROUND = 0.7F;
/* The room to spare on a side that had to be widened, as a share of the size. */
static const float SPARE = 0.12F;
/* The bounds reach to the middles of the outermost cells, or very nearly. */
static const float MARGIN_CELLS = 1.1F;
/* A pose between two of those that were measured may stick out by this many cells, unheeded. */
static const float OVERHANG_CELLS = 1;
static const float SMALLEST_EXTENT = 0.5F;

typedef enum { MEASURE_X, MEASURE_Y, MEASURE_WIDTH, MEASURE_HEIGHT, MEASURE_COUNT } Measure;

static Bounds united(Bounds a, Bounds b)
{
    if (!a.filled || !b.filled)
        return a.filled ? a : b;
    return (Bounds){true, lesser(a.left, b.left), greater(a.right, b.right),
                    lesser(a.bottom, b.bottom), greater(a.top, b.top)};
}

static float width_of(Bounds bounds)
{
    return bounds.right - bounds.left;
}

static float tallness_of(Bounds bounds)
{
    return (bounds.top - bounds.bottom) / greater(width_of(bounds), SMALLEST_EXTENT);
}

/* A flat creature is best seen from above, and a long one, such as a dog, from the side. So is
 * a tall one that is very narrow, such as a hen or a llama. */
static View view_for_shape(const Bounds seen[VIEW_COUNT])
{
    const float length = width_of(seen[VIEW_LEFT]);
    const float height = seen[VIEW_LEFT].top - seen[VIEW_LEFT].bottom;
    if (length > 8 * height)
        return VIEW_TOP;
    const float width = width_of(seen[VIEW_FRONT]);
    const bool is_long = length > 1.2F * width && length > 0.75F * height;
    const bool is_narrow = length > 1.4F * width && length > 0.6F * height;
    return is_long || is_narrow ? VIEW_LEFT : VIEW_FRONT;
}

/* A picture is about as tall as it is wide, so a long tail or spread wings leave most of its rows
 * empty. The three-quarter view shortens both. The front shortens a tail even more and has fewer
 * parts overlapping, but is no use for a creature that is a mere post from there, as a serpent is.
 * A profile is given up for the three-quarter view only if it is very low, since there the legs,
 * the body and the tail run together into one lump. */
static View view_for_room(const Bounds seen[VIEW_COUNT], View view)
{
    static const float SQUAT = 0.75F;
    static const float LEAST_PROFILE = 0.42F;
    static const float POST = 1.5F;
    static const float WORTHWHILE_GAIN = 1.15F;
    const float slanted = tallness_of(seen[VIEW_THREE_QUARTER]);
    const float front = tallness_of(seen[VIEW_FRONT]);
    if (view == VIEW_TOP || tallness_of(seen[view]) >= SQUAT)
        return view;
    if (front >= slanted && front < POST)
        return VIEW_FRONT;
    if (view == VIEW_LEFT && tallness_of(seen[view]) >= LEAST_PROFILE)
        return view;
    return slanted > WORTHWHILE_GAIN * tallness_of(seen[view]) ? VIEW_THREE_QUARTER : view;
}

static float area_of(Bounds bounds)
{
    return width_of(bounds) * (bounds.top - bounds.bottom);
}

/* A fish that lies on its side, or a spider, is a strip from anywhere but above. */
static bool is_strip(const Bounds seen[VIEW_COUNT], View view)
{
    static const float STRIP = 0.45F;
    static const float WORTHWHILE_GAIN = 1.8F;
    return tallness_of(seen[view]) < STRIP &&
           area_of(seen[VIEW_TOP]) > WORTHWHILE_GAIN * area_of(seen[view]);
}

static void measure_views(const Solids *solids, Pose *pose, const Clip *clip, MolangScope *scope,
                          Bounds seen[VIEW_COUNT])
{
    enum { MOMENTS_A_LOOK = 4 };
    static const View JUDGED[] = {VIEW_FRONT, VIEW_LEFT, VIEW_TOP, VIEW_THREE_QUARTER};
    for (size_t i = 0; i < clip_framed_moments(pose_rig(pose), clip); i += MOMENTS_A_LOOK) {
        pose_framed_moment(pose, clip, i, scope, NULL);
        for (size_t k = 0; k < COUNT_OF(JUDGED); k++)
            seen[JUDGED[k]] = united(seen[JUDGED[k]], solids_bounds(solids, JUDGED[k], pose));
    }
}

/* A spear or a broom is often modelled pointing forward, and makes its bearer look long until a
 * clip takes it up. */
static bool loses_length(const Bounds resting[VIEW_COUNT], const Bounds moving[VIEW_COUNT])
{
    const float length = width_of(moving[VIEW_LEFT]);
    return length < 0.75F * width_of(resting[VIEW_LEFT]) && length < width_of(moving[VIEW_FRONT]);
}

/* A rig of many cubes is often modelled straight and bent into shape by its clips, so it is judged
 * as the clip moves it. A smaller one is judged at rest, since its clips may be mere fragments, and
 * it keeps a square view, in which lines read best. That is overruled only if the clip lays it
 * flat, or takes its length away. Its wings do not count toward its width: a bee is known by its
 * long body. */
View view_suiting(const Solids *solids, Pose *pose, const Clip *clip, MolangScope *scope)
{
    Bounds moving[VIEW_COUNT] = {0};
    measure_views(solids, pose, clip, scope, moving);
    if (pose_rig(pose)->cube_count > MANY_CUBES)
        return view_for_room(moving, view_for_shape(moving));
    Bounds resting[VIEW_COUNT] = {0};
    pose_framed_moment(pose, NULL, 0, scope, NULL);
    resting[VIEW_FRONT] = solids_bulk(solids, VIEW_FRONT, pose);
    resting[VIEW_LEFT] = solids_bounds(solids, VIEW_LEFT, pose);
    View view = view_for_shape(resting);
    if (view == VIEW_LEFT && loses_length(resting, moving))
        view = VIEW_FRONT;
    return is_strip(moving, view) ? VIEW_TOP : view;
}

static int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

/* The place is the median. The size is the upper quartile, since a figure that grows from nothing
 * is to be framed for when it is grown. This sorts the measures. */
static Bounds usual_bounds(float *const measures[MEASURE_COUNT], size_t count)
{
    if (count == 0)
        return (Bounds){0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        qsort(measures[measure], count, sizeof(float), compare_floats);
    const float x = measures[MEASURE_X][count / 2];
    const float y = measures[MEASURE_Y][count / 2];
    const float half_width = measures[MEASURE_WIDTH][count * 3 / 4] / 2;
    const float half_height = measures[MEASURE_HEIGHT][count * 3 / 4] / 2;
    return (Bounds){true, x - half_width, x + half_width, y - half_height, y + half_height};
}

Framing framing_of_clip(const Solids *solids, View view, Pose *pose, const Clip *clip,
                        MolangScope *scope, MolangVars *assumed)
{
    const size_t moments = clip_framed_moments(pose_rig(pose), clip);
    float *measures[MEASURE_COUNT];
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        measures[measure] = mem_alloc(moments, sizeof(float));
    Framing framing = {0};
    size_t count = 0;
    for (size_t i = 0; i < moments; i++) {
        pose_framed_moment(pose, clip, i, scope, assumed);
        const Bounds bounds = solids_bounds(solids, view, pose);
        if (!bounds.filled)
            continue;
        framing.whole = united(framing.whole, bounds);
        measures[MEASURE_X][count] = bounds.left / 2 + bounds.right / 2;
        measures[MEASURE_Y][count] = bounds.bottom / 2 + bounds.top / 2;
        measures[MEASURE_WIDTH][count] = bounds.right - bounds.left;
        measures[MEASURE_HEIGHT][count] = bounds.top - bounds.bottom;
        count++;
    }
    framing.usual = usual_bounds(measures, count);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        free(measures[measure]);
    return framing;
}

void framing_widen(Framing *framing, Bounds bounds)
{
    Bounds *whole = &framing->whole;
    if (!bounds.filled)
        return;
    if (!whole->filled) {
        *framing = (Framing){bounds, bounds};
        return;
    }
    const float spare_width = SPARE * (bounds.right - bounds.left);
    const float spare_height = SPARE * (bounds.top - bounds.bottom);
    if (bounds.left < whole->left)
        whole->left = bounds.left - spare_width;
    if (bounds.right > whole->right)
        whole->right = bounds.right + spare_width;
    if (bounds.bottom < whole->bottom)
        whole->bottom = bounds.bottom - spare_height;
    if (bounds.top > whole->top)
        whole->top = bounds.top + spare_height;
}

static float usable_cells(int cells)
{
    return greater((float)cells - MARGIN_CELLS, 1);
}

/* Returns the columns to one of the rig's pixels at which the bounds just fit. */
static float scale_to_fit(Bounds bounds, Viewport viewport)
{
    const float width = greater(bounds.right - bounds.left, SMALLEST_EXTENT);
    const float height = greater(bounds.top - bounds.bottom, SMALLEST_EXTENT);
    return lesser(usable_cells(viewport.width) / width,
                  usable_cells(viewport.height) / height * viewport.cell_aspect);
}

/* Returns the least scale at which a usual pose is drawn, whatever the clip reaches. */
static float fair_scale(Bounds usual, Viewport viewport)
{
    const float full = scale_to_fit(usual, viewport);
    const float area = greater(area_of(usual), SMALLEST_EXTENT * SMALLEST_EXTENT);
    const float legible = sqrtf(LEGIBLE_CELLS * viewport.cell_aspect / area);
    return clamped(legible, FAIR_SIZE * full, LARGEST_SIZE * full);
}

static Bounds with_ground(Bounds bounds)
{
    bounds.bottom = lesser(bounds.bottom, 0);
    bounds.top = greater(bounds.top, 0);
    return bounds;
}

/* Returns the middle of a window that reaches `reach` to each side. It is the middle of `low` to
 * `high` if they fit, and otherwise the nearest to `usual` that wastes no room outside them. */
static float window_middle(float low, float high, float usual, float reach)
{
    if (high - low <= 2 * reach)
        return (low + high) / 2;
    return clamped(usual, low + reach, high - reach);
}

/* The origin is put on a cell, as camera_fit puts it and for the same reasons. */
Camera framing_camera(const Framing *framing, View view, Viewport viewport)
{
    Camera camera =
        camera_fit(view, framing->whole, viewport.width, viewport.height, viewport.cell_aspect);
    if (!framing->whole.filled)
        return camera;
    const Bounds usual = framing->usual;
    Bounds whole = framing->whole;
    const float grounded_scale = scale_to_fit(with_ground(whole), viewport);
    if (view != VIEW_TOP && grounded_scale >= SIZE_FOR_GROUND * scale_to_fit(whole, viewport))
        whole = with_ground(whole);
    camera.x_scale = greater(scale_to_fit(whole, viewport), fair_scale(usual, viewport));
    camera.y_scale = camera.x_scale / viewport.cell_aspect;
    const float x = window_middle(whole.left, whole.right, (usual.left + usual.right) / 2,
                                  usable_cells(viewport.width) / camera.x_scale / 2);
    const float y = window_middle(whole.bottom, whole.top, (usual.bottom + usual.top) / 2,
                                  usable_cells(viewport.height) / camera.y_scale / 2);
    camera.x_origin = roundf(((float)viewport.width - 1) / 2 - x * camera.x_scale);
    camera.y_origin = roundf(((float)viewport.height - 1) / 2 + y * camera.y_scale);
    return camera;
}

/* Returns the least shift that brings `first` to `last` within a row or column of so many cells. */
static float shift_into(float first, float last, int cells)
{
    return greater(-OVERHANG_CELLS - first, 0) -
           greater(last - ((float)cells - 1 + OVERHANG_CELLS), 0);
}

static float column_of(const Camera *camera, float x)
{
    return camera->x_origin + x * camera->x_scale;
}

static float row_of(const Camera *camera, float y)
{
    return camera->y_origin - y * camera->y_scale;
}

bool camera_shows(const Camera *camera, Bounds bounds)
{
    return !bounds.filled ||
           (column_of(camera, bounds.left) >= -OVERHANG_CELLS &&
            row_of(camera, bounds.top) >= -OVERHANG_CELLS &&
            column_of(camera, bounds.right) <= (float)camera->width - 1 + OVERHANG_CELLS &&
            row_of(camera, bounds.bottom) <= (float)camera->height - 1 + OVERHANG_CELLS);
}

/* Zooms out about the middle of the picture until the bounds are no larger than it. */
static void zoom_out_for(Camera *camera, Bounds bounds)
{
    const float columns = (bounds.right - bounds.left) * camera->x_scale;
    const float rows = (bounds.top - bounds.bottom) * camera->y_scale;
    const float excess = greater(columns / ((float)camera->width - 1 + 2 * OVERHANG_CELLS),
                                 rows / ((float)camera->height - 1 + 2 * OVERHANG_CELLS));
    if (excess <= 1)
        return;
    const float middle_x = ((float)camera->width - 1) / 2;
    const float middle_y = ((float)camera->height - 1) / 2;
    camera->x_origin = middle_x + (camera->x_origin - middle_x) / excess;
    camera->y_origin = middle_y + (camera->y_origin - middle_y) / excess;
    camera->x_scale /= excess;
    camera->y_scale /= excess;
}

void camera_follow(Camera *camera, Bounds bounds)
{
    if (!bounds.filled || !is_drawable(bounds.right - bounds.left) ||
        !is_drawable(bounds.top - bounds.bottom))
        return;
    zoom_out_for(camera, bounds);
    camera->x_origin +=
        shift_into(column_of(camera, bounds.left), column_of(camera, bounds.right), camera->width);
    camera->y_origin +=
        shift_into(row_of(camera, bounds.top), row_of(camera, bounds.bottom), camera->height);
}
