/* Turns the raster into a line drawing in Braille characters, with one sample for each of a cell's
 * eight dots. A dot is set where its sample differs from a neighbour: at the figure's rim, at a
 * step in depth, or at a crease. The selected bone is also filled with a chequered pattern. */
#include "picture.h"
#include "raster.h"
#include "styles.h"

#include <math.h>

enum { BLANK_BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* Faces whose light differs by less than this count as one surface. */
static const float CREASE_LIGHT = 0.08F;
/* Two cubes have a step between them if their depths differ by more than this many pixels. */
static const float STEP_DEPTH = 1;

static bool is_step(const Sample *a, const Sample *b)
{
    return a->cube != b->cube && fabsf(a->depth - b->depth) > STEP_DEPTH;
}

/* The seam between two bones counts as a crease even where they lie in one plane. */
static bool is_crease(const Raster *raster, const Sample *a, const Sample *b)
{
    return raster_bone(raster, a) != raster_bone(raster, b) ||
           fabsf(a->light - b->light) > CREASE_LIGHT;
}

/* Where two surfaces meet only one of them draws the line, so that it is one dot wide. At a step
 * that is the nearer one, and at a crease it is the one to the left or above. */
static bool is_on_line(const Raster *raster, int x, int y, const Sample *sample)
{
    static const struct {
        int across, down;
        bool draws_crease;
    } NEIGHBOURS[] = {{1, 0, true}, {0, 1, true}, {-1, 0, false}, {0, -1, false}};
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        const Sample *other = raster_at(raster, x + NEIGHBOURS[i].across, y + NEIGHBOURS[i].down);
        if (!other)
            return true;
        if (is_step(sample, other)) {
            if (sample->depth < other->depth)
                return true;
        } else if (NEIGHBOURS[i].draws_crease && is_crease(raster, sample, other)) {
            return true;
        }
    }
    return false;
}

/* A cell has only one ink, which is that of its nearest dot. */
static PictureCell braille_cell(const Raster *raster, int column, int row)
{
    static const uint32_t DOT_BITS[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    PictureCell cell = {.glyph = BLANK_BRAILLE};
    float nearest = HUGE_VALF;
    for (int down = 0; down < DOTS_DOWN; down++) {
        for (int across = 0; across < DOTS_ACROSS; across++) {
            const int x = column * DOTS_ACROSS + across;
            const int y = row * DOTS_DOWN + down;
            const Sample *sample = raster_at(raster, x, y);
            if (!sample)
                continue;
            const size_t bone = raster_bone(raster, sample);
            const bool in_pattern = raster->focus[bone] == FOCUS_SELECTED && (x + y) % 2 == 0;
            if (!in_pattern && !is_on_line(raster, x, y, sample))
                continue;
            cell.glyph |= DOT_BITS[down][across];
            if (sample->depth < nearest) {
                nearest = sample->depth;
                cell.ink = raster_ink(raster, bone);
            }
        }
    }
    return cell;
}

Picture render_braille(const Pose *pose, const Camera *camera, const Paint *paint)
{
    Raster raster =
        raster_draw(pose, camera, paint, (Grain){DOTS_ACROSS, DOTS_DOWN, DOTS_ACROSS, DOTS_DOWN});
    Picture picture = picture_create(camera);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture.cells[y * picture.width + x] = braille_cell(&raster, x, y);
    picture_add_marks(&picture, &raster, PICTURE_BRAILLE);
    raster_free(&raster);
    return picture;
}
