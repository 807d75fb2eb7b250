/* Draws the ground behind the figure: a line where it is seen edge on, and otherwise a patch of
 * grid. If it is out of the picture, a dotted line along the nearest edge says where it went. */
#include "marks.h"

enum { PIXELS_A_BLOCK = 16 };
/* The grid reaches about this share of the picture's width to each side of its middle. */
static const float GRID_REACH = 0.36F;
/* Beyond this openness the ground counts as seen from straight above. */
static const float FROM_ABOVE = 0.98F;
/* The most squares that there are from the grid's middle to its side. */
enum { MOST_SQUARES = 4, MOST_SQUARES_IN_CELLS = 2, MOST_SQUARES_FROM_ABOVE = 64 };

/* The ground in the picture. Its directions are east and north, for a figure that faces south. */
typedef struct {
    Point origin;        /* under the figure, in dots */
    Point step[2];       /* the dots that one of the rig's pixels spans in each direction */
    double travelled[2]; /* by the figure in each direction, in the rig's pixels */
    float openness;      /* 0 if it is seen edge on, and 1 if from straight above or below */
    Pen pen;
} Ground;

static bool find_ground(const Drawing *drawing, Ground *ground)
{
    static const Travel STILL = {0};
    static const double RADIANS_A_DEGREE = 3.14159265358979323846 / 180;
    const Travel *travel = drawing->paint->travel ? drawing->paint->travel : &STILL;
    /* The pose's turn includes the figure's heading, which the ground does not share. */
    const float cosine = (float)cos(travel->heading * RADIANS_A_DEGREE);
    const float sine = (float)sin(travel->heading * RADIANS_A_DEGREE);
    *ground = (Ground){.step = {drawing_step(drawing, (Point){{cosine, 0, sine}}),
                                drawing_step(drawing, (Point){{-sine, 0, cosine}})},
                       .travelled = {travel->east, -travel->south},
                       .openness = fabsf(drawing_step(drawing, (Point){{0, 1, 0}}).axis[2]),
                       .pen = {MARK_GROUND, '~', .behind = true}};
    if (travel->in_water)
        ground->pen.mark = MARK_WATER;
    return drawing_project(drawing, (Point){{0}}, &ground->origin);
}

static bool draw_level_line(const Drawing *drawing, Pen pen, int row)
{
    return pen_line(drawing, pen, (Point){{0, (float)row, 0}},
                    (Point){{(float)drawing->width, (float)row, 0}});
}

/* A walking figure's motion shows only in the edges of the blocks that pass under it. They are left
 * out when a block is too narrow for them to be told apart. */
static void draw_block_edges(const Drawing *drawing, const Ground *ground, int row)
{
    const size_t way = fabsf(ground->step[0].axis[0]) >= fabsf(ground->step[1].axis[0]) ? 0U : 1U;
    const double step = (double)ground->step[way].axis[0];
    if (fabs(step) * PIXELS_A_BLOCK <= 2 * drawing->grain.x_dots)
        return;
    const int length = drawing->raster->is_pixels ? 4 * drawing_boldness(drawing) : 1;
    Pen pen = ground->pen;
    pen.stroke = '\'';
    for (int x = 0; x < drawing->width; x++) {
        const double here = ground->travelled[way] + (x - (double)ground->origin.axis[0]) / step;
        const double next = here + 1 / step;
        if (floor(here / PIXELS_A_BLOCK) == floor(next / PIXELS_A_BLOCK))
            continue;
        for (int down = 1; down <= length; down++)
            pen_dot(drawing, pen, x, row + down);
    }
}

/* A line of blocks would be a heavy bar, so the ground is a thin character in each empty cell. It
 * runs along the top of the cell or through its middle, whichever the dot's top is nearer. */
static bool label_level_line(const Drawing *drawing, int dot_row)
{
    const int dots = drawing->grain.y_dots;
    if (dot_row < 0 || dot_row >= drawing->height)
        return false;
    const char glyph = dot_row % dots == 0 ? GROUND_AT_TOP : GROUND_IN_MIDDLE;
    for (int column = 0; column < drawing->camera->width; column++)
        ARRAY_PUSH(drawing->raster->labels, ((Label){column, dot_row / dots, glyph, MARK_GROUND}));
    return true;
}

static bool draw_edge_on(const Drawing *drawing, const Ground *ground)
{
    const int row = (int)ceilf(ground->origin.axis[1]);
    Pen pen = ground->pen;
    /* A figure swims in water, and so is crossed by its surface. */
    pen.behind = pen.mark != MARK_WATER;
    if (drawing->paint->travel)
        draw_block_edges(drawing, ground, row);
    if (drawing_is_blocks(drawing) && pen.behind)
        return label_level_line(drawing, row);
    return draw_level_line(drawing, pen, row);
}

/* `place` is in the rig's pixels from the origin, in each of the ground's directions. */
static Point ground_point(const Ground *ground, const float place[2])
{
    Point point = ground->origin;
    for (size_t axis = 0; axis < 2; axis++)
        point.axis[axis] +=
            place[0] * ground->step[0].axis[axis] + place[1] * ground->step[1].axis[axis];
    return point;
}

/* The square of ground that the grid covers, in the rig's pixels. */
typedef struct {
    float middle[2];
    float spacing;
    int squares; /* from the middle to a side */
} Patch;

/* The inverse of ground_point. The ground must not be seen edge on. */
static void find_place(const Ground *ground, float x, float y, float place[2])
{
    const float *east = ground->step[0].axis;
    const float *north = ground->step[1].axis;
    const float across = x - ground->origin.axis[0];
    const float down = y - ground->origin.axis[1];
    const float area = east[0] * north[1] - east[1] * north[0];
    place[0] = (across * north[1] - down * north[0]) / area;
    place[1] = (down * east[0] - across * east[1]) / area;
}

/* From straight above, the grid fills the picture, wherever the figure has gone. */
static void spread_under_picture(const Drawing *drawing, const Ground *ground, Patch *patch)
{
    const Camera *camera = drawing->camera;
    find_place(ground, (float)drawing->width / 2, (float)drawing->height / 2, patch->middle);
    for (size_t way = 0; way < 2; way++)
        patch->middle[way] = roundf(patch->middle[way] / patch->spacing) * patch->spacing;
    const float diagonal =
        hypotf((float)camera->width / camera->x_scale, (float)camera->height / camera->y_scale);
    patch->squares = (int)lesser(diagonal / 2 / patch->spacing + 2, MOST_SQUARES_FROM_ABOVE);
}

/* The spacing is a block, halved or doubled until it suits the picture. It depends on the camera
 * alone, so the grid holds still while a clip plays. */
static Patch choose_patch(const Drawing *drawing, const Ground *ground)
{
    const Camera *camera = drawing->camera;
    const float reach = GRID_REACH * (float)camera->width / camera->x_scale;
    const float most = drawing->raster->is_pixels ? MOST_SQUARES : MOST_SQUARES_IN_CELLS;
    Patch patch = {.spacing = PIXELS_A_BLOCK * exp2f(ceilf(log2f(reach / most / PIXELS_A_BLOCK)))};
    patch.squares = (int)clamped(roundf(reach / patch.spacing), 1, most);
    if (ground->openness > FROM_ABOVE)
        spread_under_picture(drawing, ground, &patch);
    return patch;
}

/* Draws the line of the grid that is `offset` from the patch's middle in one direction. */
static bool draw_grid_line(const Drawing *drawing, const Ground *ground, const Patch *patch,
                           Pen pen, size_t way, float offset)
{
    const size_t along = 1 - way;
    const float reach = patch->spacing * (float)patch->squares;
    float from[2];
    float to[2];
    from[way] = patch->middle[way] + offset;
    to[way] = from[way];
    from[along] = patch->middle[along] - reach;
    to[along] = patch->middle[along] + reach;
    const Point start = ground_point(ground, from);
    const Point end = ground_point(ground, to);
    for (size_t axis = 0; axis < 2; axis++)
        if (!is_drawable(start.axis[axis]) || !is_drawable(end.axis[axis]))
            return false;
    return fabsf(offset) <= reach && pen_line(drawing, pen, start, end);
}

/* A line of blocks is as thick as a limb, so there the grid's squares are shaded in turn. From
 * above they are behind the whole figure, so they are fainter, or a dark figure would be lost in
 * them. */
static bool draw_chequers(const Drawing *drawing, const Ground *ground, const Patch *patch)
{
    const float reach = patch->spacing * (float)patch->squares;
    const double spacing = (double)patch->spacing;
    const bool is_from_above = ground->openness > FROM_ABOVE;
    Pen pen = ground->pen;
    bool is_inside = false;
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            float place[2];
            find_place(ground, (float)x, (float)y, place);
            const bool is_on_patch = fabsf(place[0] - patch->middle[0]) <= reach &&
                                     fabsf(place[1] - patch->middle[1]) <= reach;
            if (!is_on_patch)
                continue;
            const double square = floor(((double)place[0] + ground->travelled[0]) / spacing) +
                                  floor(((double)place[1] + ground->travelled[1]) / spacing);
            is_inside = true;
            const bool is_bolder = fmod(square, 2) == 0;
            pen.faintness = is_bolder && !is_from_above ? VERY_FAINT : BARELY_SEEN;
            if (is_bolder || !is_from_above)
                pen_dot(drawing, pen, x, y);
        }
    }
    return is_inside;
}

static bool draw_grid(const Drawing *drawing, const Ground *ground)
{
    const Patch patch = choose_patch(drawing, ground);
    if (drawing_is_blocks(drawing))
        return draw_chequers(drawing, ground, &patch);
    Pen pen = ground->pen;
    pen.stroke = '.';
    /* Among cells, full lines would be as heavy as the figure's own. */
    if (!drawing->raster->is_pixels)
        pen.gap = 1;
    bool is_inside = false;
    for (size_t way = 0; way < 2; way++) {
        const float passed = (float)fmod(ground->travelled[way], (double)patch.spacing);
        for (int i = -patch.squares; i <= patch.squares; i++)
            if (draw_grid_line(drawing, ground, &patch, pen, way,
                               patch.spacing * (float)i - passed))
                is_inside = true;
    }
    return is_inside;
}

static void draw_out_of_picture(const Drawing *drawing, bool is_above)
{
    Pen pen = {MARK_GROUND, is_above ? '^' : 'v', .behind = true,
               .gap = 4 * drawing->grain.x_dots - 1};
    if (drawing->raster->is_pixels) {
        pen.spread = 2 * drawing_boldness(drawing);
        pen.gap = 4 * pen.spread;
    }
    draw_level_line(drawing, pen, is_above ? 0 : drawing->height - 1);
}

void mark_ground(const Drawing *drawing)
{
    static const float EDGE_ON = 0.02F;
    Ground ground;
    bool is_inside = false;
    if (find_ground(drawing, &ground)) {
        const bool is_edge_on = ground.openness < EDGE_ON;
        is_inside = is_edge_on ? draw_edge_on(drawing, &ground) : draw_grid(drawing, &ground);
    }
    if (!is_inside)
        draw_out_of_picture(drawing, ground.origin.axis[1] < 0);
}
