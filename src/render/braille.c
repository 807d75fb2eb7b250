/* The raster as a line drawing, eight dots to a cell. */
#include "raster.h"

#include <math.h>

enum { BLANK_BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* Faces that differ by less light than this are one surface. */
static const float CREASE = 0.08F;
/* In pixels: a smaller step between two cubes of one bone gets no line. */
static const float STEP = 1;

/* Of two surfaces that meet only one draws the line, so that it is one dot wide. */
static bool is_on_line(const Raster *raster, int x, int y, const Sample *sample)
{
    static const int around[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const Sample *other = raster_at(raster, x + around[i][0], y + around[i][1]);
        if (!other)
            return true;
        const bool other_bone =
            raster->cubes.items[other->cube].bone != raster->cubes.items[sample->cube].bone;
        const bool step = other->cube != sample->cube && fabsf(other->depth - sample->depth) > STEP;
        if (step ? sample->depth < other->depth
                 : i < 2 && (other_bone || fabsf(other->light - sample->light) > CREASE))
            return true;
    }
    return false;
}

static PictureCell cell_at(const Raster *raster, int column, int row, const Paint *paint)
{
    static const uint32_t bits[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    PictureCell cell = {.glyph = BLANK_BRAILLE};
    float nearest = HUGE_VALF;
    for (int i = 0; i < DOTS_ACROSS * DOTS_DOWN; i++) {
        const int x = column * DOTS_ACROSS + i % DOTS_ACROSS;
        const int y = row * DOTS_DOWN + i / DOTS_ACROSS;
        const Sample *sample = raster_at(raster, x, y);
        if (!sample)
            continue;
        const Ink ink =
            ink_of_bone(paint->sides, paint->selected, raster->cubes.items[sample->cube].bone);
        if (!(ink == INK_SELECTED && (x + y) % 2 == 0) && !is_on_line(raster, x, y, sample))
            continue;
        cell.glyph |= bits[i / DOTS_ACROSS][i % DOTS_ACROSS];
        cell.ink = sample->depth < nearest ? ink : cell.ink;
        nearest = fminf(nearest, sample->depth);
    }
    return cell;
}

Picture render_braille(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster = raster_draw(pose, camera, NULL, DOTS_ACROSS, DOTS_DOWN);
    Picture picture = picture_create(camera);
    for (int i = 0; i < picture.width * picture.height; i++)
        picture.cells[i] = cell_at(&raster, i % picture.width, i / picture.width, paint);
    raster_free(&raster);
    return picture;
}
