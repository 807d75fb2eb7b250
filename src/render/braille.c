/* Turns the raster into a line drawing in Braille characters, with one sample for each of a cell's
 * eight dots. A dot is set where its sample differs from a neighbour: at the figure's rim, at a
 * step in depth, at a crease, or at a sharp edge in the texture. The selected bone is also filled
 * with a chequered pattern, and the bones that it carries with a sparser one. */
#include "contour.h"
#include "picture.h"
#include "raster.h"
#include "styles.h"
#include "tint.h"

#include "keybone/base/braille.h"

#include <math.h>
#include <stdlib.h>

/* Faces whose light differs by less than this count as one surface. */
static const float CREASE_LIGHT = 0.08F;
/* Two cubes have a step between them if their depths differ by more than this many pixels. */
static const float STEP_DEPTH = 1;
/* In a crowded rig, a step must be as deep as this many columns are wide. */
static const float CROWDED_STEP_COLUMNS = 1.5F;
/* Two texels have an edge between them if their red, green and blue differ by this much in all. */
enum { TEXTURE_EDGE = 170 };

typedef struct {
    Raster raster;
    bool crowded;     /* so that lines on every cube would fill the figure */
    float least_step; /* of a crowded rig, in its pixels */
} Dots;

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

/* The darker side draws the line, so that an eye or a mouth comes out as itself. */
static bool owns_texture_edge(Colour own, Colour other)
{
    const int red = other.red - own.red;
    const int green = other.green - own.green;
    const int blue = other.blue - own.blue;
    return abs(red) + abs(green) + abs(blue) >= TEXTURE_EDGE && red + green + blue > 0;
}

/* Where two surfaces meet only one of them draws the line, so that it is one dot wide. At a step
 * that is the nearer one, and at a crease it is the one to the left or above. */
static bool owns_line(const Dots *dots, const Sample *sample, const Sample *other, bool is_first)
{
    if (!other)
        return true;
    const Contour contour = contour_between(&dots->raster, sample, other, dots->least_step);
    const bool is_one_surface = dots->crowded ? !contour.owner : sample->cube == other->cube;
    if (is_one_surface && owns_texture_edge(sample->texel, other->texel))
        return true;
    if (dots->crowded || contour.kind == CONTOUR_SELECTION)
        return contour.owner == sample;
    if (is_step(sample, other))
        return sample->depth < other->depth;
    return is_first && is_crease(&dots->raster, sample, other);
}

static bool is_on_line(const Dots *dots, int x, int y, const Sample *sample)
{
    const Raster *raster = &dots->raster;
    return owns_line(dots, sample, raster_at(raster, x + 1, y), true) ||
           owns_line(dots, sample, raster_at(raster, x, y + 1), true) ||
           owns_line(dots, sample, raster_at(raster, x - 1, y), false) ||
           owns_line(dots, sample, raster_at(raster, x, y - 1), false);
}

/* The outline of a covered selection is not enough here, since it often runs along another. */
static bool shows_through(const Raster *raster, const Sample *sample)
{
    return raster->selection_is_covered && sample->in_selection;
}

/* A crowded figure also has a dot in each cell, to carry the texture's colour. */
static bool is_in_pattern(const Dots *dots, const Sample *sample, int x, int y)
{
    const Raster *raster = &dots->raster;
    const Focus focus = raster->focus[raster_bone(raster, sample)];
    const bool is_on_lattice = y % 2 == 0 && (x + y / 2) % 2 == 0;
    if (focus == FOCUS_SELECTED)
        return (x + y) % 2 == 0;
    if (focus == FOCUS_CARRIED || shows_through(raster, sample))
        return is_on_lattice;
    const bool has_colour = raster->paint->coloured_lines && sample->texel.alpha;
    return dots->crowded && has_colour && x % BRAILLE_ACROSS == 0 && y % BRAILLE_DOWN == 1;
}

/* A cell has only one ink. It is the selection's if that has a dot there, and else that of the
 * nearest dot. */
static PictureCell braille_cell(const Dots *dots, int column, int row, Tinter *tinter)
{
    const Raster *raster = &dots->raster;
    PictureCell cell = {.glyph = BRAILLE_BLANK};
    float nearest = HUGE_VALF;
    Tint tint = {0};
    for (int down = 0; down < BRAILLE_DOWN; down++) {
        for (int across = 0; across < BRAILLE_ACROSS; across++) {
            const int x = column * BRAILLE_ACROSS + across;
            const int y = row * BRAILLE_DOWN + down;
            const Sample *sample = raster_at(raster, x, y);
            if (!sample)
                continue;
            tint_add(&tint, sample);
            const size_t bone = raster_bone(raster, sample);
            if (!is_in_pattern(dots, sample, x, y) && !is_on_line(dots, x, y, sample))
                continue;
            cell.glyph |= braille_dot(across, down);
            const Ink ink = shows_through(raster, sample) ? INK_SELECTED : raster_ink(raster, bone);
            if (ink == INK_SELECTED || (sample->depth < nearest && cell.ink != INK_SELECTED)) {
                nearest = sample->depth;
                cell.ink = ink;
            }
        }
    }
    tint_cell(tinter, &cell, tint);
    return cell;
}

Picture render_braille(const Pose *pose, const Camera *camera, const Paint *paint)
{
    const Grain grain = {BRAILLE_ACROSS, BRAILLE_DOWN, BRAILLE_ACROSS, BRAILLE_DOWN};
    const bool crowded = render_is_crowded(pose_rig(pose), camera);
    Paint own_paint = *paint;
    own_paint.short_axes = crowded;
    Dots dots = {.raster = raster_draw(pose, camera, &own_paint, grain),
                 .crowded = crowded,
                 .least_step = CROWDED_STEP_COLUMNS / camera->x_scale};
    Picture picture = picture_create(camera);
    Tinter tinter = {.paint = paint};
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture.cells[y * picture.width + x] = braille_cell(&dots, x, y, &tinter);
    picture_add_marks(&picture, &dots.raster, PICTURE_BRAILLE);
    /* The outline of a covered selection has come with the marks, and has no colour yet. */
    for (int i = 0; i < picture.width * picture.height; i++)
        if (picture.cells[i].ink == INK_SELECTED)
            tint_cell(&tinter, &picture.cells[i], (Tint){0});
    raster_free(&dots.raster);
    return picture;
}
