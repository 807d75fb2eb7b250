/* Fills a traced figure in three tones, and marks the strong features of its face. */
#include "eyes.h"
#include "tracing.h"

/* A cell is dark or light if its brightness differs from the usual by more than this share. */
static const float TONE_MARGIN = 0.3F;
/* A dark marking on a face is at least this many times darker than the usual. A light one is as
 * white as the white of an eye: it has at least this much of red, of green and of blue. */
static const float DARK_MARKING = 1.7F;
enum { LIGHT_MARKING_LEVEL = 190 };
/* If more than this share of the cells are so, they are the figure's pattern and no marking. */
static const float MOST_MARKED = 0.12F;

typedef enum { TONE_DARK, TONE_USUAL, TONE_LIGHT } Tone;

/* Some light is added, so that the grain of a nearly black texture is no great difference. */
static float brightness_of(Tint tint)
{
    const Colour colour = tint_average(tint);
    return 0.3F * (float)colour.red + 0.6F * (float)colour.green + 0.1F * (float)colour.blue + 25;
}

/* A texture's markings show by being darker or lighter than the figure as a whole. Without a
 * texture, the tones tell left from right. */
static Tone tone_of(const Tracing *tracing, Tint tint, Ink side)
{
    const float share = brightness_of(tint) / tracing->usual_brightness;
    if (tint.count == 0 && side != INK_CENTRE)
        return side == INK_LEFT ? TONE_DARK : TONE_LIGHT;
    if (share < 1 - TONE_MARGIN)
        return TONE_DARK;
    return share > 1 + TONE_MARGIN ? TONE_LIGHT : TONE_USUAL;
}

static bool is_white(Colour colour)
{
    return lesser(colour.red, lesser(colour.green, colour.blue)) >= LIGHT_MARKING_LEVEL;
}

char marking_glyph(const Tracing *tracing, const Interior *interior)
{
    if (interior->tint.count == 0 || interior->covered < SAMPLES_A_CELL)
        return 0;
    const float share = brightness_of(interior->tint) / tracing->usual_brightness;
    char glyph = 0;
    if (tracing->has_dark_markings && share * DARK_MARKING <= 1)
        glyph = DARK_MARKING_GLYPH;
    if (tracing->has_light_markings && share > 1 + TONE_MARGIN &&
        is_white(tint_average(interior->tint)))
        glyph = LIGHT_MARKING_GLYPH;
    if (!glyph)
        return 0;
    const RigBone *bone = &tracing->rig->bones[raster_bone(&tracing->raster, interior->nearest)];
    if (!bone_may_have_face(tracing->rig, bone))
        return 0;
    return glyph;
}

static float usual_brightness(const Tracing *tracing)
{
    Tint all = {0};
    for (int i = 0; i < tracing->picture.width * tracing->picture.height; i++)
        tint_merge(&all, tracing->cells[i].interior.tint);
    return brightness_of(all);
}

void survey_tones(Tracing *tracing)
{
    tracing->usual_brightness = usual_brightness(tracing);
    /* Only a faint fill lets a marking stand out. Both kinds are allowed while they are counted. */
    tracing->has_dark_markings = tracing->has_light_markings = tracing->is_faint;
    int covered = 0;
    int dark = 0;
    int light = 0;
    for (int i = 0; i < tracing->picture.width * tracing->picture.height; i++) {
        const Interior *interior = &tracing->cells[i].interior;
        const char glyph = marking_glyph(tracing, interior);
        covered += is_mostly_covered(interior);
        dark += glyph == DARK_MARKING_GLYPH;
        light += glyph == LIGHT_MARKING_GLYPH;
    }
    const int most = (int)(MOST_MARKED * (float)covered);
    tracing->has_dark_markings = dark > 0 && dark <= most;
    tracing->has_light_markings = light > 0 && light <= most;
}

/* Outside the figure this is the usual tone. */
static Tone tone_at(const Tracing *tracing, int column, int row)
{
    const Interior *interior = interior_at(tracing, column, row);
    if (!interior || !interior->nearest)
        return TONE_USUAL;
    return tone_of(tracing, interior->tint, side_ink(&tracing->raster, interior->nearest));
}

/* A tone that fewer than two of a cell's neighbours share is the texture's grain, and is left out.
 */
static Tone calm_tone_at(const Tracing *tracing, int column, int row)
{
    static const int NEIGHBOURS[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Tone tone = tone_at(tracing, column, row);
    int alike = 0;
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS) && tone != TONE_USUAL; i++)
        alike += tone_at(tracing, column + NEIGHBOURS[i][0], row + NEIGHBOURS[i][1]) == tone;
    return alike >= 2 ? tone : TONE_USUAL;
}

/* A figure looks most solid in dense glyphs, but beside a selection it must be faint. */
PictureCell filled_cell(const Tracing *tracing, int column, int row)
{
    const char *fills = tracing->is_faint ? ".:=" : ":#%";
    const Ink side = side_ink(&tracing->raster, interior_at(tracing, column, row)->nearest);
    const char glyph = fills[calm_tone_at(tracing, column, row)];
    return (PictureCell){.glyph = (unsigned char)glyph, .ink = side};
}
