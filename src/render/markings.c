/* Adds what a texture says about a creature to its ASCII outline. Each cube has one usual colour,
 * and only what differs strongly from it, such as an eye or a stripe, gets a glyph. So a mottled
 * hide stays calm, and a cube's cells share a run of colour. */
#include "keybone/base/terminal_colours.h"
#include "sketch.h"
#include "tint.h"

#include <stdlib.h>

/* A texel belongs to a marking if it is this far from its cube's usual colour, in Oklab. */
static const float MARKING_DIFFERENCE = 0.25F;
/* A cell shows a marking that covers this many of its nine samples. */
enum { MARKING_SAMPLES = 4 };
enum { DARK_MARKING = '%', LIGHT_MARKING = 'o' };
enum { BRIGHTNESS_LEVELS = 32 };

/* The texels that a cube shows, sorted by brightness. */
typedef struct {
    Tint levels[BRIGHTNESS_LEVELS];
    int64_t count;
} Histogram;

static size_t brightness_level(Colour colour)
{
    const size_t sum = (size_t)colour.red + 2 * (size_t)colour.green + colour.blue;
    return sum * BRIGHTNESS_LEVELS / (4 * UINT8_MAX + 1);
}

/* Unlike the mean, the median is not moved by the markings themselves. */
static Tint median_of(const Histogram *histogram)
{
    int64_t passed = 0;
    for (size_t level = 0; level < BRIGHTNESS_LEVELS; level++) {
        passed += histogram->levels[level].count;
        if (2 * passed > histogram->count)
            return histogram->levels[level];
    }
    return (Tint){0};
}

/* Returns each cube's usual colour, in an array that the caller frees. */
static Tint *find_usual_tints(const Raster *raster)
{
    Histogram *histograms = mem_alloc(raster->cubes.count, sizeof *histograms);
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            const Sample *sample = raster_at(raster, x, y);
            if (!sample || !sample->texel.alpha)
                continue;
            Histogram *histogram = &histograms[sample->cube];
            tint_add(&histogram->levels[brightness_level(sample->texel)], sample);
            histogram->count++;
        }
    }
    Tint *usual = mem_alloc(raster->cubes.count, sizeof *usual);
    for (size_t i = 0; i < raster->cubes.count; i++)
        usual[i] = median_of(&histograms[i]);
    free(histograms);
    return usual;
}

/* What the samples of one cell show. */
typedef struct {
    const Sample *nearest; /* or NULL */
    Tint marking;          /* the texels that differ strongly from their cubes */
} CellTexels;

static CellTexels texels_in_cell(const Raster *raster, const Tint *usual, int x, int y)
{
    CellTexels texels = {0};
    for (int down = 0; down < raster->y_samples; down++) {
        for (int across = 0; across < raster->x_samples; across++) {
            const Sample *sample =
                raster_at(raster, x * raster->x_samples + across, y * raster->y_samples + down);
            if (!sample)
                continue;
            if (!texels.nearest || sample->depth < texels.nearest->depth)
                texels.nearest = sample;
            const Colour around = tint_average(usual[sample->cube]);
            if (colour_difference(sample->texel, around) >= MARKING_DIFFERENCE)
                tint_add(&texels.marking, sample);
        }
    }
    return texels;
}

/* In a dense fill, a dark marking is a gap: another dense glyph would not be seen there. The
 * selection keeps its fill over light markings, or little of it might be left. */
static uint32_t marking_glyph(uint32_t fill, Colour marking, Colour around)
{
    if (colour_lightness(marking) > colour_lightness(around))
        return fill == '@' ? fill : LIGHT_MARKING;
    return fill == '@' || fill == '#' ? ' ' : DARK_MARKING;
}

void sketch_draw_markings(const Sketch *sketch)
{
    const Raster *raster = &sketch->raster;
    Tint *usual = find_usual_tints(raster);
    Tinter tinter = {.paint = raster->paint};
    for (int y = 0; y < sketch->picture.height; y++) {
        for (int x = 0; x < sketch->picture.width; x++) {
            PictureCell *cell = sketch_cell(sketch, x, y);
            const CellTexels texels = texels_in_cell(raster, usual, x, y);
            const Tint tint = texels.nearest ? usual[texels.nearest->cube] : (Tint){0};
            const bool is_fill =
                cell->ink != INK_NONE && !sketch->has_line[y * sketch->picture.width + x];
            if (is_fill && texels.marking.count >= MARKING_SAMPLES)
                cell->glyph =
                    marking_glyph(cell->glyph, tint_average(texels.marking), tint_average(tint));
            tint_cell(&tinter, cell, tint);
        }
    }
    free(usual);
}
