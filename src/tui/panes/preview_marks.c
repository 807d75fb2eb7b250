/* What is drawn over the figure: its pivots and bounding box, and marks on the ground. */
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/number.h"
#include "keybone/render/render.h"
#include "keybone/stage/stage.h"

#include <math.h>

enum { PIXELS_A_BLOCK = 16 };

static int cell_of(float place)
{
    return (int)lround(number_limited((double)place));
}

void marks_draw_point(Area area, const Camera *camera, Point point, char mark, Style style)
{
    const Point at = camera_project(camera, point);
    area_put(area, cell_of(at.axis[0]), cell_of(at.axis[1]), (uint32_t)mark, style);
}

static void draw_box(Area area, const Camera *camera, Bounds box)
{
    const int left =
        clamp_int(cell_of(camera->x_origin + box.left * camera->x_scale) - 1, 0, area.width - 1);
    const int right =
        clamp_int(cell_of(camera->x_origin + box.right * camera->x_scale) + 1, 0, area.width - 1);
    const int top =
        clamp_int(cell_of(camera->y_origin - box.top * camera->y_scale) - 1, 0, area.height - 1);
    const int bottom =
        clamp_int(cell_of(camera->y_origin - box.bottom * camera->y_scale) + 1, 0, area.height - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (x == left || x == right || y == top || y == bottom)
                area_put(area, x, y, y == top || y == bottom ? '\'' : ':', STYLE_AXIS_Y);
    area_printf(area, left, top, STYLE_AXIS_Y, "%s x %s px ",
                number_fixed((double)(box.right - box.left), 1).text,
                number_fixed((double)(box.top - box.bottom), 1).text);
}

void marks_draw_rig(Area area, const Camera *camera, const Pose *pose, size_t selected)
{
    Bounds box = {0};
    bounds_add_pose(&box, camera->view, pose);
    if (box.filled)
        draw_box(area, camera, box);
    for (size_t i = 0; i < pose_rig(pose)->bone_count; i++)
        marks_draw_point(area, camera, pose_pivot(pose, i), 'o', STYLE_ERROR);
    if (selected != NOT_FOUND)
        marks_draw_point(area, camera, pose_pivot(pose, selected), 'O', STYLE_ERROR);
}

/* The camera goes along with the entity, so the edges of the blocks pass by. Seen from the front
 * it faces south, with east on the right. */
void marks_draw_ground(Area area, const Camera *camera, const StageFrame *frame)
{
    const int row = cell_of(camera->y_origin);
    const bool sideways = camera->view == VIEW_LEFT || camera->view == VIEW_RIGHT;
    const double place = frame->entity.position.axis[sideways ? 2 : 0] *
                         (camera->view == VIEW_LEFT || camera->view == VIEW_BACK ? -1 : 1);
    const double block = (double)camera->x_scale * PIXELS_A_BLOCK;
    for (int x = 0; x < area.width && !camera->tilted; x++) {
        const double at = place + (x - (double)camera->x_origin) / block;
        const bool edge = block > 2 && floor(at) != floor(at + 1 / block);
        if (frame->controls.water)
            area_put(area, x, row, edge ? ' ' : '~', STYLE_AXIS_Z);
        else if (edge)
            area_put(area, x, row + 1, '\'', STYLE_DIM);
    }
}
