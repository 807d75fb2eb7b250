/* Turns the raster into block characters. A cell has one glyph and two colours, so each glyph is a
 * way to cut the cell in two. The cut that leaves the least error is chosen, and each side gets the
 * average colour of its samples. */
#include "picture.h"
#include "raster.h"
#include "styles.h"

#include <math.h>
#include <string.h>

enum { MOST_PARTS = 64, MOST_SHAPES = 32 };
enum {
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    FULL_BLOCK = 0x2588,
    LEFT_HALF = 0x258C,
    RIGHT_HALF = 0x2590,
    FIRST_SEXTANT = 0x1FB00
};

/* The error of leaving out a sample of the figure, and of painting one that is empty, in the units
 * of a squared distance between colours. A part is painted if a third of it is covered, so that
 * thin limbs survive. The selection's outline goes by the same share, or a gap would open inside
 * it. */
static const float DROP_ERROR = 52000;
static const float SPILL_ERROR = 25000;
/* A mark counts as this many samples, so that it keeps its colour in a cell that has several. */
enum { MARK_WEIGHT = 12 };
/* For each sample, a glyph must beat the earlier ones by this much. Otherwise a grainy texture
 * would turn into a scatter of corners. */
static const float LEAST_GAIN = 25;

typedef struct {
    uint64_t parts;   /* a bit for each part that the glyph covers, row by row from the top */
    uint32_t glyph;   /* covers those parts */
    uint32_t inverse; /* covers the others; 0 if there is no such character */
} Shape;

/* A cell is divided into a grid of parts, of which every shape covers a whole number. */
typedef struct {
    Grain grain;
    int columns, rows;
    Shape shapes[MOST_SHAPES];
    int count;
} ShapeSet;

/* The weighted sums of some samples. */
typedef struct {
    int covered, red, green, blue;
    int empty;
} Sums;

static void add_shape(ShapeSet *set, uint64_t parts, uint32_t glyph, uint32_t inverse)
{
    set->shapes[set->count++] = (Shape){parts, glyph, inverse};
}

/* Returns the parts from column `left` and row `top`, up to but not including the other two. */
static uint64_t rectangle(const ShapeSet *set, int left, int top, int right, int bottom)
{
    uint64_t parts = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            parts |= UINT64_C(1) << (y * set->columns + x);
    return parts;
}

static void add_halves(ShapeSet *set)
{
    add_shape(set, rectangle(set, 0, 0, set->columns, set->rows / 2), UPPER_HALF, LOWER_HALF);
}

static void add_quadrants(ShapeSet *set)
{
    const int x = set->columns / 2;
    const int y = set->rows / 2;
    const uint64_t upper_left = rectangle(set, 0, 0, x, y);
    const uint64_t upper_right = rectangle(set, x, 0, set->columns, y);
    const uint64_t lower_left = rectangle(set, 0, y, x, set->rows);
    const uint64_t lower_right = rectangle(set, x, y, set->columns, set->rows);
    add_halves(set);
    add_shape(set, upper_left | lower_left, LEFT_HALF, RIGHT_HALF);
    add_shape(set, upper_left, U'▘', U'▟');
    add_shape(set, upper_right, U'▝', U'▙');
    add_shape(set, lower_left, U'▖', U'▜');
    add_shape(set, lower_right, U'▗', U'▛');
    add_shape(set, upper_left | lower_right, U'▚', U'▞');
}

/* The bars that grow from the bottom follow the upper half in Unicode, and those that shrink to the
 * left follow the full block. Of their inverses only the thinnest are in common fonts. */
static void add_eighths(ShapeSet *set)
{
    enum { WHOLE = 8 };
    add_quadrants(set);
    for (int size = 1; size < WHOLE; size++) {
        if (size == WHOLE / 2)
            continue;
        const bool is_largest = size == WHOLE - 1;
        add_shape(set, rectangle(set, 0, WHOLE - size, WHOLE, WHOLE), (uint32_t)(UPPER_HALF + size),
                  is_largest ? U'▔' : 0);
        add_shape(set, rectangle(set, 0, 0, size, WHOLE), (uint32_t)(FULL_BLOCK + WHOLE - size),
                  is_largest ? U'▕' : 0);
    }
}

enum { LEFT_SEXTANTS = 0x15, RIGHT_SEXTANTS = 0x2A, ALL_SEXTANTS = 0x3F };

/* Unicode has the sextants in the order of their bits, without the four that it had already. */
static uint32_t sextant_glyph(uint32_t parts)
{
    if (parts == LEFT_SEXTANTS)
        return LEFT_HALF;
    if (parts == RIGHT_SEXTANTS)
        return RIGHT_HALF;
    return FIRST_SEXTANT + parts - 1 - (parts > LEFT_SEXTANTS) - (parts > RIGHT_SEXTANTS);
}

static void add_sextants(ShapeSet *set)
{
    for (uint32_t parts = 1; parts <= ALL_SEXTANTS / 2; parts++)
        add_shape(set, parts, sextant_glyph(parts), sextant_glyph(ALL_SEXTANTS - parts));
}

static ShapeSet shapes_of(BlockGlyphs glyphs)
{
    static const struct {
        Grain grain;
        int columns, rows;
        void (*add)(ShapeSet *set);
    } SETS[] = {
        [GLYPHS_HALVES] = {{3, 6, 1, 2}, 1, 2, add_halves},
        [GLYPHS_QUADRANTS] = {{4, 4, 2, 2}, 2, 2, add_quadrants},
        [GLYPHS_EIGHTHS] = {{8, 8, 2, 2}, 8, 8, add_eighths},
        [GLYPHS_SEXTANTS] = {{4, 6, 2, 3}, 2, 3, add_sextants},
    };
    ShapeSet set = {
        .grain = SETS[glyphs].grain, .columns = SETS[glyphs].columns, .rows = SETS[glyphs].rows};
    SETS[glyphs].add(&set);
    return set;
}

/* The ground and the onion skins lie beside the figure, and must not crowd it out of a cell. */
static int weight_of(const Sample *sample)
{
    return sample->mark >= MARK_OUTLINE ? MARK_WEIGHT : 1;
}

static void add_sample(Sums *sums, const Sample *sample)
{
    if (!sample->colour.alpha) {
        sums->empty++;
        return;
    }
    const int weight = weight_of(sample);
    sums->covered += weight;
    sums->red += weight * sample->colour.red;
    sums->green += weight * sample->colour.green;
    sums->blue += weight * sample->colour.blue;
}

static Sums sums_plus(Sums a, Sums b)
{
    return (Sums){a.covered + b.covered, a.red + b.red, a.green + b.green, a.blue + b.blue,
                  a.empty + b.empty};
}

static Sums sums_minus(Sums a, Sums b)
{
    return (Sums){a.covered - b.covered, a.red - b.red, a.green - b.green, a.blue - b.blue,
                  a.empty - b.empty};
}

static uint8_t average_level(int sum, int count)
{
    return (uint8_t)((float)sum / (float)count + 0.5F);
}

static Colour average_colour(Sums sums)
{
    return (Colour){average_level(sums.red, sums.covered), average_level(sums.green, sums.covered),
                    average_level(sums.blue, sums.covered), OPAQUE};
}

static bool is_better_painted(Sums side)
{
    return (float)side.covered * DROP_ERROR > (float)side.empty * SPILL_ERROR;
}

/* The squared error of a side's samples about their average is the sum of their squares, less the
 * square of their sum over their number. The first term adds up to the same for every cut, so it
 * is left out, and the result may be negative. The eye is most sensitive to green. */
static inline float side_error(Sums side)
{
    if (side.covered == 0)
        return 0;
    const float covered = (float)side.covered;
    float error = lesser(covered * DROP_ERROR, (float)side.empty * SPILL_ERROR);
    error -= 0.9F * (float)side.red * (float)side.red / covered;
    error -= 1.5F * (float)side.green * (float)side.green / covered;
    error -= 0.6F * (float)side.blue * (float)side.blue / covered;
    return error;
}

/* Only a cell's background can be left transparent, so the glyph goes on a side that is painted.
 * Returns false if that needs an inverse that the shape lacks. */
static bool paint_sides(const Shape *shape, Sums inside, Sums outside, PictureCell *cell)
{
    *cell = (PictureCell){0};
    if (is_better_painted(inside)) {
        *cell = (PictureCell){shape->glyph, INK_CENTRE, .fore = average_colour(inside)};
        if (is_better_painted(outside))
            cell->back = average_colour(outside);
    } else if (is_better_painted(outside)) {
        *cell = (PictureCell){shape->inverse, INK_CENTRE, .fore = average_colour(outside)};
        return shape->inverse != 0;
    }
    return true;
}

/* `chosen` has a bit for each part that is wanted. */
static inline Sums sums_of_parts(const Sums *parts, uint64_t chosen)
{
    Sums sums = {0};
    for (; chosen; chosen &= chosen - 1)
        sums = sums_plus(sums, parts[__builtin_ctzll(chosen)]);
    return sums;
}

static PictureCell best_cell(const ShapeSet *set, const Sums *parts)
{
    const float least_gain = LEAST_GAIN * (float)(set->grain.x_samples * set->grain.y_samples);
    const Sums whole = sums_of_parts(parts, UINT64_MAX >> (MOST_PARTS - set->columns * set->rows));
    PictureCell best = {0};
    float least_error = HUGE_VALF;
    for (const Shape *shape = set->shapes; shape < set->shapes + set->count; shape++) {
        const Sums inside = sums_of_parts(parts, shape->parts);
        const Sums outside = sums_minus(whole, inside);
        const float error = side_error(inside) + side_error(outside);
        PictureCell cell;
        if (error < least_error - least_gain && paint_sides(shape, inside, outside, &cell)) {
            best = cell;
            least_error = error;
        }
    }
    return best;
}

static bool is_empty(const Raster *raster, int column, int row)
{
    for (int down = 0; down < raster->y_samples; down++) {
        const Sample *samples =
            raster_sample(raster, column * raster->x_samples, row * raster->y_samples + down);
        for (int across = 0; across < raster->x_samples; across++)
            if (samples[across].colour.alpha)
                return false;
    }
    return true;
}

static PictureCell block_cell(const Raster *raster, const ShapeSet *set, int column, int row)
{
    if (is_empty(raster, column, row))
        return (PictureCell){0};
    Sums parts[MOST_PARTS];
    memset(parts, 0, (size_t)(set->columns * set->rows) * sizeof *parts);
    const int part_width = raster->x_samples / set->columns;
    for (int down = 0; down < raster->y_samples; down++) {
        const Sample *sample =
            raster_sample(raster, column * raster->x_samples, row * raster->y_samples + down);
        const int first_part = down * set->rows / raster->y_samples * set->columns;
        for (int part = first_part; part < first_part + set->columns; part++)
            for (int i = 0; i < part_width; i++)
                add_sample(&parts[part], sample++);
    }
    return best_cell(set, parts);
}

Picture render_blocks(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const ShapeSet set = shapes_of(paint->block_glyphs);
    Raster raster = raster_draw(pose, camera, paint, set.grain);
    Picture picture = picture_create(camera);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture.cells[y * picture.width + x] = block_cell(&raster, &set, x, y);
    picture_add_marks(&picture, &raster, PICTURE_BLOCKS);
    raster_free(&raster);
    return picture;
}
