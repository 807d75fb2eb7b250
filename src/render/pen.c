/* Puts marks on a raster, and says what colour each has. */
#include "marks.h"

/* An image gets bolder lines for each so many pixels of its shorter side. */
enum { PIXELS_A_BOLDNESS = 320 };

/* The axes have the hues of the editor's X, Y and Z fields. */
static const struct {
    Colour on_dark, on_light;
} MARK_COLOURS[MARK_COUNT] = {
    [MARK_GROUND] = {{88, 88, 88, OPAQUE}, {168, 168, 168, OPAQUE}},
    [MARK_WATER] = {{50, 105, 200, OPAQUE}, {95, 150, 235, OPAQUE}},
    [MARK_BOX] = {{70, 135, 70, OPAQUE}, {95, 175, 95, OPAQUE}},
    [MARK_ONION_EARLIER] = {{75, 110, 160, OPAQUE}, {125, 160, 225, OPAQUE}},
    [MARK_ONION_LATER] = {{155, 85, 120, OPAQUE}, {225, 135, 170, OPAQUE}},
    [MARK_OUTLINE] = {{255, 255, 95, OPAQUE}, {135, 0, 175, OPAQUE}},
    [MARK_TRAIL] = {{85, 165, 165, OPAQUE}, {40, 150, 150, OPAQUE}},
    [MARK_HIDDEN_OUTLINE] = {{255, 255, 95, OPAQUE}, {135, 0, 175, OPAQUE}},
    [MARK_HALO] = {{18, 18, 18, OPAQUE}, {250, 250, 250, OPAQUE}},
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

Point drawing_step(const Drawing *drawing, Point direction)
{
    /* Without its origin the camera projects directions, with no loss of precision. */
    Camera camera = *drawing->camera;
    camera.x_origin = 0;
    camera.y_origin = 0;
    const Point step = camera_project(&camera, pose_turned(drawing->pose, direction));
    return (Point){{step.axis[0] * (float)drawing->grain.x_dots,
                    step.axis[1] * (float)drawing->grain.y_dots, step.axis[2]}};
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

static Colour colour_under(const Sample *sample, Background background)
{
    return sample->depth < HUGE_VALF ? sample->colour : background_colour(background);
}

static void fill_dot(const Drawing *drawing, Pen pen, int x, int y)
{
    const Raster *raster = drawing->raster;
    if (x < 0 || y < 0 || x >= drawing->width || y >= drawing->height)
        return;
    const Background background = drawing->paint->background;
    const Colour colour = mark_colour(pen.mark, background);
    for (int down = 0; down < raster->dot_height; down++) {
        for (int across = 0; across < raster->dot_width; across++) {
            Sample *sample = raster_sample(raster, x * raster->dot_width + across,
                                           y * raster->dot_height + down);
            /* A faint mark would grow stronger each time that it was drawn over itself. */
            const bool is_taken =
                pen.faintness > 0 ? sample->mark >= pen.mark : sample->mark > pen.mark;
            if (is_taken || (pen.behind && sample->depth < HUGE_VALF))
                continue;
            sample->mark = (uint8_t)pen.mark;
            sample->stroke = pen.stroke;
            sample->colour = colour_mixed(colour, colour_under(sample, background), pen.faintness);
        }
    }
}

void pen_dot(const Drawing *drawing, Pen pen, int x, int y)
{
    const int back = pen.spread / 2;
    for (int down = 0; down <= pen.spread; down++)
        for (int across = 0; across <= pen.spread; across++)
            fill_dot(drawing, pen, x + across - back, y + down - back);
}

char stroke_of_slope(float across, float down)
{
    if (fabsf(across) > 4 * fabsf(down))
        return '-';
    if (fabsf(across) < 0.7F * fabsf(down))
        return '|';
    return (across > 0) == (down > 0) ? '\\' : '/';
}

/* The line is walked along its longer axis, and only where that is inside the picture. */
bool pen_line(const Drawing *drawing, Pen pen, Point from, Point to)
{
    const int size[2] = {drawing->width, drawing->height};
    const float reach[2] = {to.axis[0] - from.axis[0], to.axis[1] - from.axis[1]};
    const size_t along = fabsf(reach[0]) >= fabsf(reach[1]) ? 0U : 1U;
    const size_t aside = 1 - along;
    const float slope = reach[along] == 0 ? 0 : reach[aside] / reach[along];
    if (pen.stroke == STROKE_BY_SLOPE)
        pen.stroke = stroke_of_slope(reach[0] / (float)drawing->grain.x_dots,
                                     reach[1] / (float)drawing->grain.y_dots);
    const int first = (int)roundf(greater(lesser(from.axis[along], to.axis[along]), 0));
    const int last =
        (int)roundf(lesser(greater(from.axis[along], to.axis[along]), (float)size[along] - 1));
    bool is_inside = false;
    for (int step = first; step <= last; step++) {
        int at[2];
        at[along] = step;
        at[aside] = (int)roundf(from.axis[aside] + ((float)step - from.axis[along]) * slope);
        if (at[aside] < 0 || at[aside] >= size[aside])
            continue;
        is_inside = true;
        if (step % (pen.gap + 1) == 0)
            pen_dot(drawing, pen, at[0], at[1]);
    }
    return is_inside;
}

int drawing_boldness(const Drawing *drawing)
{
    if (!drawing->raster->is_pixels)
        return 1;
    const int side = drawing->width < drawing->height ? drawing->width : drawing->height;
    return 1 + side / PIXELS_A_BOLDNESS;
}
