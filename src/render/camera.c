/* An orthographic camera. A view turns the rig's axes into the screen's, bounds collect the
 * rectangle that a pose or a clip fills in that view, and the camera scales that to the picture. */
#include "camera.h"
#include "raster.h"

#include "keybone/base/text.h"
#include "keybone/rig/mesh.h"
#include "keybone/stage/walk.h"

#include <math.h>

/* A clip is framed by posing it at evenly spaced moments. A rig of many cubes gets fewer moments,
 * so that about CUBES_POSED cubes are posed in all. */
enum { MOST_MOMENTS = 96, FEWEST_MOMENTS = 12, CUBES_POSED = 12000 };

/* For each view, the directions of screen right, screen up and depth, in the rig's axes. */
static const struct {
    const char *name;
    Orbit orbit;
    float axes[3][AXIS_COUNT];
} VIEWS[VIEW_COUNT] = {
    {"front", {0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"left", {90, 0}, {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}},
    {"back", {180, 0}, {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
    {"right", {270, 0}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}},
    {"top", {0, 90}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    {"three-quarter",
     {30, 15},
     {{0.86602540F, 0, 0.5F},
      {-0.12940952F, 0.96592583F, 0.22414387F},
      {-0.48296291F, -0.25881905F, 0.83651630F}}},
};

Orbit view_orbit(View view)
{
    return VIEWS[view].orbit;
}

const char *view_name(View view)
{
    return VIEWS[view].name;
}

bool view_find(const char *name, View *view, Error *error)
{
    if (text_equal_folded(name, "side")) {
        *view = VIEW_LEFT;
        return true;
    }
    for (View candidate = 0; candidate < VIEW_COUNT; candidate++) {
        if (text_equal_folded(name, VIEWS[candidate].name)) {
            *view = candidate;
            return true;
        }
    }
    return BAD_INPUT(error,
                     "there is no view '%s'; the views are front, back, left, right, top and "
                     "three-quarter",
                     name);
}

static Point in_view(View view, Point point)
{
    Point result;
    for (size_t i = 0; i < 3; i++) {
        const float *direction = VIEWS[view].axes[i];
        result.axis[i] = direction[0] * point.axis[0] + direction[1] * point.axis[1] +
                         direction[2] * point.axis[2];
    }
    return result;
}

void bounds_add_point(Bounds *bounds, View view, Point point)
{
    const Point seen = in_view(view, point);
    const float x = seen.axis[0];
    const float y = seen.axis[1];
    if (!isfinite(x) || !isfinite(y))
        return;
    if (!bounds->filled)
        *bounds = (Bounds){true, x, x, y, y};
    *bounds = (Bounds){true, lesser(bounds->left, x), greater(bounds->right, x),
                       lesser(bounds->bottom, y), greater(bounds->top, y)};
}

void bounds_add_pose(Bounds *bounds, View view, const Pose *pose)
{
    const Rig *rig = pose_rig(pose);
    for (size_t i = 0; i < rig->bone_count; i++) {
        if (rig->cube_count == 0)
            bounds_add_point(bounds, view, pose_pivot(pose, i));
        for (size_t j = 0; j < rig->bones[i].cube_count && pose_shows_bone(pose, i); j++) {
            const Cube *cube = &rig->bones[i].cubes[j];
            Point corners[CORNER_COUNT];
            pose_cube(pose, i, j, corners);
            for (size_t k = 0; k < cube_point_count(cube); k++)
                bounds_add_point(bounds, view, cube_point(cube, corners, k));
        }
    }
}

static size_t moments_to_pose(const Rig *rig)
{
    const size_t affordable = CUBES_POSED / (rig->cube_count + 1);
    if (affordable < FEWEST_MOMENTS)
        return FEWEST_MOMENTS;
    if (affordable > MOST_MOMENTS)
        return MOST_MOMENTS;
    return affordable;
}

/* Returns the seconds in which a clip moves. Without Molang it holds still after its last key. */
static double moving_span(const Clip *clip)
{
    if (clip->last_key_time > 0 && !clip->molang_uses)
        return fmin(clip->last_key_time, clip_span(clip));
    return clip_span(clip);
}

size_t clip_framed_moments(const Rig *rig, const Clip *clip)
{
    return clip ? moments_to_pose(rig) + 1 : 1;
}

void pose_framed_moment(Pose *pose, const Clip *clip, size_t moment, MolangScope *scope,
                        MolangVars *assumed)
{
    scope->life_time = 0;
    if (clip)
        scope->life_time =
            moving_span(clip) * (double)moment / (double)moments_to_pose(pose_rig(pose));
    if (assumed && clip)
        walk_set_queries(assumed, clip->runtime.target, scope->life_time);
    pose_play(pose, clip, scope->life_time, scope);
}

void bounds_add_clip(Bounds *bounds, View view, Pose *pose, const Clip *clip, MolangScope *scope,
                     MolangVars *assumed)
{
    const size_t moments = clip_framed_moments(pose_rig(pose), clip);
    for (size_t i = 0; i < moments; i++) {
        pose_framed_moment(pose, clip, i, scope, assumed);
        bounds_add_pose(bounds, view, pose);
    }
}

/* The origin is put on a cell, so that a symmetric rig gives a symmetric picture and the ground
 * has a row to itself. */
Camera camera_fit(View view, Bounds bounds, int width, int height, float cell_aspect)
{
    static const Bounds ONE_BLOCK = {
        .filled = true, .left = -8, .right = 8, .bottom = 0, .top = 16};
    static const float MARGIN_CELLS = 2; /* one on each side */
    static const float SMALLEST_EXTENT = 0.5F;
    if (!bounds.filled)
        bounds = ONE_BLOCK;
    /* The ground stays in the picture unless the figure is more than its own height above it. */
    if (view != VIEW_TOP && bounds.bottom > 0 && bounds.bottom < bounds.top - bounds.bottom)
        bounds.bottom = 0;
    const float columns = greater((float)width - MARGIN_CELLS, 1);
    const float rows = greater((float)height - MARGIN_CELLS, 1);
    const float columns_a_pixel = columns / greater(bounds.right - bounds.left, SMALLEST_EXTENT);
    const float rows_a_pixel = rows / greater(bounds.top - bounds.bottom, SMALLEST_EXTENT);
    const float scale = lesser(columns_a_pixel, rows_a_pixel * cell_aspect);
    Camera camera = {.view = view,
                     .width = width,
                     .height = height,
                     .x_scale = scale,
                     .y_scale = scale / cell_aspect};
    camera.x_origin =
        roundf(((float)width - 1 - (bounds.left + bounds.right) * camera.x_scale) / 2);
    camera.y_origin =
        roundf(((float)height - 1 + (bounds.bottom + bounds.top) * camera.y_scale) / 2);
    return camera;
}

Point camera_project(const Camera *camera, Point point)
{
    const Point seen = in_view(camera->view, point);
    return (Point){{camera->x_origin + seen.axis[0] * camera->x_scale,
                    camera->y_origin - seen.axis[1] * camera->y_scale, seen.axis[2]}};
}

void camera_magnify(Camera *camera, float factor, Point focus)
{
    /* The focus moves this share of the way to the middle of the picture. */
    const float pull = factor > 1 ? 1 - 1 / factor : 0;
    const float x = focus.axis[0] + ((float)camera->width / 2 - focus.axis[0]) * pull;
    const float y = focus.axis[1] + ((float)camera->height / 2 - focus.axis[1]) * pull;
    camera->x_origin = roundf(x + (camera->x_origin - focus.axis[0]) * factor);
    camera->y_origin = roundf(y + (camera->y_origin - focus.axis[1]) * factor);
    camera->x_scale *= factor;
    camera->y_scale *= factor;
}
