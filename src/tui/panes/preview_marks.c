/* What is drawn over the figure: its pivots and bounding box, and marks on the ground. */
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/number.h"
#include "keybone/render/render.h"
#include "keybone/stage/stage.h"

#include <math.h>

/* Rounds a column or a row, which may be far off the screen or not a number at all. */
static int cell_of(float place)
{
    return (int)lround(number_limited((double)place));
}

void marks_draw_point(Area area, const Camera *camera, Point point, char mark, Style style)
{
    const Point at = camera_project(camera, point);
    area_put(area, cell_of(at.axis[0]), cell_of(at.axis[1]), (uint32_t)mark, style);
}

/* The outline runs one cell outside the figure, or along the edge of the area if that is nearer. */
static void draw_box(Area area, const Camera *camera, Bounds box)
{
    const int first_column = cell_of(camera->x_origin + box.left * camera->x_scale);
    const int last_column = cell_of(camera->x_origin + box.right * camera->x_scale);
    const int first_row = cell_of(camera->y_origin - box.top * camera->y_scale);
    const int last_row = cell_of(camera->y_origin - box.bottom * camera->y_scale);
    const int left = clamp_int(first_column - 1, 0, area.width - 1);
    const int right = clamp_int(last_column + 1, 0, area.width - 1);
    const int top = clamp_int(first_row - 1, 0, area.height - 1);
    const int bottom = clamp_int(last_row + 1, 0, area.height - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (y == top || y == bottom)
                area_put(area, x, y, '\'', STYLE_AXIS_Y);
            else if (x == left || x == right)
                area_put(area, x, y, ':', STYLE_AXIS_Y);
        }
    }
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

/* Gives how far the entity has gone toward the right of the pane, in blocks. Seen from the front it
 * faces south, with east on the right. */
static double distance_to_right(View view, Vec3 position)
{
    const double east = position.axis[0];
    const double south = position.axis[2];
    switch (view) {
    case VIEW_LEFT:
        return -south;
    case VIEW_RIGHT:
        return south;
    case VIEW_BACK:
        return -east;
    default:
        return east;
    }
}

/* The camera goes along with the entity, so its motion shows only in the edges of the blocks that
 * pass by. They are left out when a block is too narrow for them to be told apart. */
void marks_draw_ground(Area area, const Camera *camera, const StageFrame *frame)
{
    if (camera->tilted)
        return;
    const int row = cell_of(camera->y_origin);
    const double entity_at = distance_to_right(camera->view, frame->entity.position);
    const double block_columns = (double)camera->x_scale * PIXELS_PER_BLOCK;
    for (int x = 0; x < area.width; x++) {
        const double at = entity_at + (x - (double)camera->x_origin) / block_columns;
        const bool edge = block_columns > 2 && floor(at) != floor(at + 1 / block_columns);
        if (frame->controls.water)
            area_put(area, x, row, edge ? ' ' : '~', STYLE_AXIS_Z);
        else if (edge)
            area_put(area, x, row + 1, '\'', STYLE_DIM);
    }
}
