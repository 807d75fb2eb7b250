#include "raster.h"

#include "keybone/base/text.h"
#include "keybone/stage/walk.h"

#include <math.h>

/* Moments of a clip that are looked at to frame it; fewer for a rig of many cubes. */
enum { MOST_MOMENTS = 96, FEWEST_MOMENTS = 12, CUBES_POSED = 12000 };

/* The directions of screen right, screen up and depth. */
static const struct {
    const char *name;
    float axes[3][AXIS_COUNT];
} VIEWS[VIEW_COUNT] = {
    {"front", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},  {"left", {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}},
    {"back", {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}, {"right", {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}},
    {"top", {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
};

const char *view_name(View view)
{
    return VIEWS[view].name;
}

bool view_find(const char *name, View *view, Error *error)
{
    for (View candidate = 0; candidate < VIEW_COUNT; candidate++) {
        if (text_equal_folded(name, VIEWS[candidate].name) ||
            (candidate == VIEW_LEFT && text_equal_folded(name, "side"))) {
            *view = candidate;
            return true;
        }
    }
    return BAD_INPUT(error, "there is no view '%s'; the views are front, back, left, right and top",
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

static void bounds_add_point(Bounds *bounds, View view, Point point)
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
            Point corners[CORNER_COUNT];
            pose_cube(pose, i, j, corners);
            for (size_t k = 0; k < CORNER_COUNT; k++)
                bounds_add_point(bounds, view, corners[k]);
        }
    }
}

void bounds_add_clip(Bounds *bounds, View view, Pose *pose, const Clip *clip, MolangScope *scope,
                     MolangVars *assumed)
{
    const size_t affordable = CUBES_POSED / (pose_rig(pose)->cube_count + 1);
    const size_t moments = !clip                         ? 1
                           : affordable < FEWEST_MOMENTS ? FEWEST_MOMENTS
                           : affordable > MOST_MOMENTS   ? MOST_MOMENTS
                                                         : affordable;
    /* A long clip often holds still after its last key. */
    const double span = !clip ? 0
                        : clip->last_key_time > 0 && !clip->molang_uses
                            ? fmin(clip->last_key_time, clip_span(clip))
                            : clip_span(clip);
    for (size_t i = 0; i <= moments; i++) {
        scope->life_time = span * (double)i / (double)moments;
        if (assumed && clip)
            walk_set_queries(assumed, clip->runtime.target, scope->life_time);
        pose_play(pose, clip, scope->life_time, scope);
        bounds_add_pose(bounds, view, pose);
    }
}

/* The origin is put on a cell, so that a symmetric rig gives a symmetric picture and the ground
 * has a row to itself. */
Camera camera_fit(View view, Bounds bounds, int width, int height, float cell_aspect)
{
    if (!bounds.filled)
        bounds = (Bounds){true, -8, 8, 0, 16};
    if (view != VIEW_TOP && bounds.bottom > 0 && bounds.bottom < bounds.top - bounds.bottom)
        bounds.bottom = 0;
    const float across = greater((float)width - 2, 1) / greater(bounds.right - bounds.left, 0.5F);
    const float down = greater((float)height - 2, 1) / greater(bounds.top - bounds.bottom, 0.5F);
    const float scale = lesser(across, down * cell_aspect);
    Camera camera = {view, width, height, scale, scale / cell_aspect, 0, 0, view == VIEW_TOP};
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
    const float pull = factor > 1 ? 1 - 1 / factor : 0;
    const float x = focus.axis[0] + ((float)camera->width / 2 - focus.axis[0]) * pull;
    const float y = focus.axis[1] + ((float)camera->height / 2 - focus.axis[1]) * pull;
    camera->x_origin = roundf(x + (camera->x_origin - focus.axis[0]) * factor);
    camera->y_origin = roundf(y + (camera->y_origin - focus.axis[1]) * factor);
    camera->x_scale *= factor;
    camera->y_scale *= factor;
}
