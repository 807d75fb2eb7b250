/* Puts marks on a raster, and says what colour each has. */
#include "marks.h"

/* The axes have the hues of the editor's X, Y and Z fields. */
static const struct {
    Colour on_dark, on_light;
} MARK_COLOURS[MARK_COUNT] = {
    [MARK_GROUND] = {{88, 88, 88, OPAQUE}, {178, 178, 178, OPAQUE}},
    [MARK_RIM] = {{138, 138, 138, OPAQUE}, {118, 118, 118, OPAQUE}},
    [MARK_ONION_EARLIER] = {{95, 135, 175, OPAQUE}, {95, 135, 215, OPAQUE}},
    [MARK_ONION_LATER] = {{175, 95, 135, OPAQUE}, {215, 95, 135, OPAQUE}},
    [MARK_OUTLINE] = {{255, 255, 95, OPAQUE}, {135, 0, 175, OPAQUE}},
    [MARK_TRAIL] = {{135, 215, 215, OPAQUE}, {0, 135, 135, OPAQUE}},
    [MARK_HIDDEN_OUTLINE] = {{255, 255, 95, OPAQUE}, {135, 0, 175, OPAQUE}},
    [MARK_AXIS_X] = {{255, 70, 70, OPAQUE}, {215, 0, 0, OPAQUE}},
    [MARK_AXIS_Y] = {{70, 225, 70, OPAQUE}, {0, 150, 0, OPAQUE}},
    [MARK_AXIS_Z] = {{95, 150, 255, OPAQUE}, {0, 70, 235, OPAQUE}},
    [MARK_PIVOT] = {{255, 255, 255, OPAQUE}, {0, 0, 0, OPAQUE}},
};

Colour mark_colour(Mark mark, Background background)
{
    if (background == BACKGROUND_LIGHT)
        return MARK_COLOURS[mark].on_light;
    return MARK_COLOURS[mark].on_dark;
}

bool drawing_project(const Drawing *drawing, Point point, Point *at)
{
    *at = camera_project(drawing->camera, point);
    at->axis[0] = (at->axis[0] + 0.5F) * (float)drawing->grain.x_dots - 0.5F;
    at->axis[1] = (at->axis[1] + 0.5F) * (float)drawing->grain.y_dots - 0.5F;
    return is_drawable(at->axis[0]) && is_drawable(at->axis[1]);
}

bool drawing_find_cell(const Drawing *drawing, Point point, int *column, int *row)
{
    const Camera *camera = drawing->camera;
    const Point at = camera_project(camera, point);
    if (!is_drawable(at.axis[0]) || !is_drawable(at.axis[1]))
        return false;
    *column = nearest_cell(at.axis[0], camera->x_origin);
    *row = nearest_cell(at.axis[1], camera->y_origin);
    return *column >= 0 && *row >= 0 && *column < camera->width && *row < camera->height;
}

void pen_dot(const Drawing *drawing, Pen pen, int x, int y)
{
    const Raster *raster = drawing->raster;
    if (x < 0 || y < 0 || x >= drawing->width || y >= drawing->height)
        return;
    const Colour colour = mark_colour(pen.mark, drawing->paint->background);
    for (int down = 0; down < raster->dot_height; down++) {
        for (int across = 0; across < raster->dot_width; across++) {
            Sample *sample = raster_sample(raster, x * raster->dot_width + across,
                                           y * raster->dot_height + down);
            if (sample->mark > pen.mark || (pen.behind && sample->depth < HUGE_VALF))
                continue;
            sample->mark = (uint8_t)pen.mark;
            sample->stroke = pen.stroke;
            sample->colour = colour;
        }
    }
}
