/* Marks the pivots of bones, the axes of the selected one, and the box that holds the figure. Among
 * cells the pivots and the axes' names are characters. In an image they are drawn. */
#include "marks.h"

#include <string.h>

/* The strokes of X, Y and Z, between points of a square that reaches from -1 to 1. */
enum { LETTER_STROKES = 3 };
static const float LETTERS[AXIS_COUNT][LETTER_STROKES][4] = {
    {{-1, -1, 1, 1}, {1, -1, -1, 1}, {0, 0, 0, 0}},
    {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
    {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}},
};

/* An axis that shows less than this share of its length points at the eye, or away from it. */
static const float END_ON = 0.4F;

static Point moved(Point point, float across, float down)
{
    return (Point){{point.axis[0] + across, point.axis[1] + down, point.axis[2]}};
}

/* In an image a line has a halo, so that it shows on a texture of its own colour. */
static void draw_line(const Drawing *drawing, Mark mark, int thickness, Point from, Point to)
{
    if (drawing->raster->is_pixels)
        pen_line(drawing, (Pen){MARK_HALO, .spread = thickness + 1}, from, to);
    pen_line(drawing, (Pen){mark, STROKE_BY_SLOPE, .spread = thickness - 1}, from, to);
}

static void mark_pivot(const Drawing *drawing, size_t bone, char glyph, Mark mark)
{
    const Point pivot = pose_pivot(drawing->pose, bone);
    if (drawing->raster->is_pixels) {
        const int size = drawing_boldness(drawing) + (bone == drawing->paint->selected ? 3 : 1);
        Point at;
        if (drawing_project(drawing, pivot, &at))
            draw_line(drawing, MARK_PIVOT, size, at, at);
        return;
    }
    Label label = {.glyph = glyph, .mark = mark};
    if (drawing_find_cell(drawing, pivot, &label.column, &label.row))
        ARRAY_PUSH(drawing->raster->labels, label);
}

static float letter_reach(const Drawing *drawing)
{
    return 2 + (float)drawing_boldness(drawing);
}

static void draw_letter(const Drawing *drawing, size_t axis, Point middle)
{
    const float reach = letter_reach(drawing);
    const float margin = reach + 2;
    middle.axis[0] = roundf(clamped(middle.axis[0], margin, (float)drawing->width - margin));
    middle.axis[1] = roundf(clamped(middle.axis[1], margin, (float)drawing->height - margin));
    for (size_t i = 0; i < LETTER_STROKES; i++) {
        const float *ends = LETTERS[axis][i];
        draw_line(drawing, (Mark)(MARK_AXIS_X + axis), drawing_boldness(drawing),
                  moved(middle, ends[0] * reach, ends[1] * reach),
                  moved(middle, ends[2] * reach, ends[3] * reach));
    }
}

/* Only the selected pivot and the axes' names count. Any other label may be covered. */
static bool has_label(const Raster *raster, int column, int row)
{
    ARRAY_EACH (const Label, label, raster->labels)
        if (label->column == column && label->row == row && strchr("OXYZ", label->glyph))
            return true;
    return false;
}

/* Whether the middle of the label's cell shows the selection. The styles of lines have only the
 * cells to mark it with, so there it counts even behind other bones. */
static bool covers_selection(const Drawing *drawing, Label label)
{
    const Raster *raster = drawing->raster;
    const Sample *sample =
        raster_at(raster, label.column * raster->x_samples + raster->x_samples / 2,
                  label.row * raster->y_samples + raster->y_samples / 2);
    if (!sample)
        return false;
    if (drawing_is_blocks(drawing))
        return raster_selects(raster, raster_bone(raster, sample));
    return sample->in_selection;
}

/* The name goes in the cell of that dot, or in the nearest that is free and inside the picture. */
static void label_axis(const Drawing *drawing, size_t axis, Point at)
{
    static const int TRIED[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    const Camera *camera = drawing->camera;
    const float column = (at.axis[0] + 0.5F) / (float)drawing->grain.x_dots;
    const float row = (at.axis[1] + 0.5F) / (float)drawing->grain.y_dots;
    for (size_t i = 0; i < COUNT_OF(TRIED); i++) {
        const Label label = {
            .column =
                (int)clamped(floorf(column) + (float)TRIED[i][0], 0, (float)camera->width - 1),
            .row = (int)clamped(floorf(row) + (float)TRIED[i][1], 0, (float)camera->height - 1),
            .glyph = "XYZ"[axis],
            .mark = (Mark)(MARK_AXIS_X + axis)};
        if (!has_label(drawing->raster, label.column, label.row)) {
            ARRAY_PUSH(drawing->raster->labels, label);
            return;
        }
    }
}

/* Returns an axis's length in the camera's columns. It goes by the picture and not by the rig. */
static float axis_columns(const Drawing *drawing)
{
    const Camera *camera = drawing->camera;
    const float rows_as_columns = (float)camera->height * camera->x_scale / camera->y_scale;
    const float length = lesser((float)camera->width, rows_as_columns) / 9;
    if (drawing->raster->is_pixels)
        return greater(length, 12);
    if (drawing->paint->short_axes)
        return clamped(roundf(length / 2), 2, 4);
    return clamped(roundf(length), 4, 8);
}

static Point axis_direction(const Drawing *drawing, size_t axis)
{
    const Rotation rotation = pose_rotation(drawing->pose, drawing->paint->selected);
    Point direction;
    for (size_t i = 0; i < AXIS_COUNT; i++)
        direction.axis[i] = rotation.raw[axis][i];
    return direction;
}

static Label label_at(const Drawing *drawing, Point dot, char glyph, Mark mark)
{
    return (Label){(int)floorf((dot.axis[0] + 0.5F) / (float)drawing->grain.x_dots),
                   (int)floorf((dot.axis[1] + 0.5F) / (float)drawing->grain.y_dots), glyph, mark};
}

static bool is_in_picture(const Drawing *drawing, Label label)
{
    return label.column >= 0 && label.row >= 0 && label.column < drawing->camera->width &&
           label.row < drawing->camera->height;
}

static bool is_on_selection(const Drawing *drawing, Point dot)
{
    return covers_selection(drawing, label_at(drawing, dot, 0, MARK_NONE));
}

static Point partway(Point from, Point to, float share)
{
    return moved(from, (to.axis[0] - from.axis[0]) * share, (to.axis[1] - from.axis[1]) * share);
}

/* Lengthens an axis until its end is off the selection. Returns false, and leaves `end` alone, if
 * the selection reaches too far for that. */
static bool clear_selection(const Drawing *drawing, Point start, Point *end)
{
    enum { STEPS_A_LENGTH = 8, MOST_STEPS = 14 };
    for (int step = STEPS_A_LENGTH; step <= MOST_STEPS; step++) {
        const Point tried = partway(start, *end, (float)step / STEPS_A_LENGTH);
        if (!is_on_selection(drawing, tried)) {
            *end = tried;
            return true;
        }
    }
    return false;
}

/* A line of blocks would be as thick as a limb, so among blocks an axis is a row of characters.
 * Each takes a whole cell, so a small selection is spared: the axis passes under it, and is named
 * on the far side. */
static void mark_axis_among_blocks(const Drawing *drawing, size_t axis, Point start, Point end)
{
    const bool passes_under = clear_selection(drawing, start, &end);
    label_axis(drawing, axis, end);
    const float across = (end.axis[0] - start.axis[0]) / (float)drawing->grain.x_dots;
    const float down = (end.axis[1] - start.axis[1]) / (float)drawing->grain.y_dots;
    const int cells = (int)roundf(greater(fabsf(across), fabsf(down)));
    for (int i = 1; i < cells; i++) {
        const Label label = label_at(drawing, partway(start, end, (float)i / (float)cells),
                                     stroke_of_slope(across, down), (Mark)(MARK_AXIS_X + axis));
        if (!is_in_picture(drawing, label) || (passes_under && covers_selection(drawing, label)))
            continue;
        /* Labels are drawn in order, and a name or a pivot must not be lost under a line. */
        if (!has_label(drawing->raster, label.column, label.row))
            ARRAY_PUSH(drawing->raster->labels, label);
    }
}

/* A paw or a fin may have so few cells that three axes would take most of them. */
static bool selection_is_tiny(const Drawing *drawing)
{
    enum { MOST_CELLS = 12 };
    int cells = 0;
    for (int row = 0; row < drawing->camera->height; row++)
        for (int column = 0; column < drawing->camera->width; column++)
            cells += covers_selection(drawing, (Label){.column = column, .row = row});
    return cells <= MOST_CELLS;
}

/* An axis that can get clear of the selection shows only from there on. */
static void mark_axis_beyond_selection(const Drawing *drawing, size_t axis, Point start, Point end)
{
    enum { STEPS = 16 };
    int step = 0;
    if (clear_selection(drawing, start, &end)) {
        step = STEPS;
        while (step > 0 &&
               !is_on_selection(drawing, partway(start, end, (float)(step - 1) / STEPS)))
            step--;
    }
    draw_line(drawing, (Mark)(MARK_AXIS_X + axis), 1, partway(start, end, (float)step / STEPS),
              end);
    label_axis(drawing, axis, end);
}

/* `start` is the pivot, in dots. */
static void mark_axis(const Drawing *drawing, size_t axis, Point start)
{
    const Camera *camera = drawing->camera;
    const Point step = drawing_step(drawing, axis_direction(drawing, axis));
    const float length = axis_columns(drawing) / camera->x_scale;
    const Point end = moved(start, step.axis[0] * length, step.axis[1] * length);
    if (!is_drawable(end.axis[0]) || !is_drawable(end.axis[1]))
        return;
    if (drawing_is_blocks(drawing)) {
        mark_axis_among_blocks(drawing, axis, start, end);
        return;
    }
    if (drawing->paint->short_axes && selection_is_tiny(drawing)) {
        mark_axis_beyond_selection(drawing, axis, start, end);
        return;
    }
    const float shown = sqrtf(greater(1 - step.axis[2] * step.axis[2], 0));
    draw_line(drawing, (Mark)(MARK_AXIS_X + axis), drawing_boldness(drawing), start, end);
    if (!drawing->raster->is_pixels) {
        label_axis(drawing, axis, end);
        return;
    }
    const float clearance = 2 * letter_reach(drawing) + 2;
    if (shown < END_ON) {
        draw_letter(drawing, axis, moved(end, -clearance, clearance));
        return;
    }
    const float beyond = clearance / (shown * camera->x_scale);
    draw_letter(drawing, axis, moved(end, step.axis[0] * beyond, step.axis[1] * beyond));
}

static void mark_axes(const Drawing *drawing)
{
    const Point pivot = pose_pivot(drawing->pose, drawing->paint->selected);
    int column = 0;
    int row = 0;
    Point start;
    if (!drawing_find_cell(drawing, pivot, &column, &row) ||
        !drawing_project(drawing, pivot, &start))
        return;
    /* The axes start from the middle of the cell that holds the pivot's character. */
    start.axis[0] = ((float)column + 0.5F) * (float)drawing->grain.x_dots - 0.5F;
    start.axis[1] = ((float)row + 0.5F) * (float)drawing->grain.y_dots - 0.5F;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        mark_axis(drawing, axis, start);
}

/* Returns the dot just outside a side of the figure, or that at the picture's edge if it is nearer.
 */
static float box_side(float cells, int dots_a_cell, float outward, int dots)
{
    const float dot = (cells + 0.5F) * (float)dots_a_cell - 0.5F;
    return clamped(roundf(dot) + outward, 0, (float)dots - 1);
}

static void mark_box(const Drawing *drawing)
{
    const Camera *camera = drawing->camera;
    const Grain grain = drawing->grain;
    Bounds box = {0};
    bounds_add_pose(&box, camera->view, drawing->pose);
    if (!box.filled)
        return;
    const float left =
        box_side(camera->x_origin + box.left * camera->x_scale, grain.x_dots, -1, drawing->width);
    const float right =
        box_side(camera->x_origin + box.right * camera->x_scale, grain.x_dots, 1, drawing->width);
    const float top =
        box_side(camera->y_origin - box.top * camera->y_scale, grain.y_dots, -1, drawing->height);
    const float bottom =
        box_side(camera->y_origin - box.bottom * camera->y_scale, grain.y_dots, 1, drawing->height);
    const Pen upright = {MARK_BOX, ':', .behind = true};
    const Pen level = {MARK_BOX, '\'', .behind = true};
    pen_line(drawing, upright, (Point){{left, top, 0}}, (Point){{left, bottom, 0}});
    pen_line(drawing, upright, (Point){{right, top, 0}}, (Point){{right, bottom, 0}});
    pen_line(drawing, level, (Point){{left, top, 0}}, (Point){{right, top, 0}});
    pen_line(drawing, level, (Point){{left, bottom, 0}}, (Point){{right, bottom, 0}});
}

void mark_pivots(const Drawing *drawing)
{
    const Paint *paint = drawing->paint;
    const Rig *rig = pose_rig(drawing->pose);
    /* An image for a file shows cubes and nothing else. */
    const bool shows_bare_bones = rig->cube_count == 0 && paint->ground;
    if (paint->pivots)
        mark_box(drawing);
    for (size_t i = 0; i < rig->bone_count && (paint->pivots || shows_bare_bones); i++)
        mark_pivot(drawing, i, 'o', paint->pivots ? MARK_PIVOT : MARK_NONE);
    if (paint->selected == NOT_FOUND)
        return;
    mark_pivot(drawing, paint->selected, 'O', MARK_PIVOT);
    if (paint->axes)
        mark_axes(drawing);
}
