/* Draws the ground behind the figure. */
#include "marks.h"

void mark_ground(const Drawing *drawing)
{
    const Pen pen = {MARK_GROUND, '~', .behind = true};
    Point origin;
    if (drawing->camera->tilted || !drawing_project(drawing, (Point){{0}}, &origin))
        return;
    for (int x = 0; x < drawing->width; x++)
        pen_dot(drawing, pen, x, (int)ceilf(origin.axis[1]));
}
