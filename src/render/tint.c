/* Makes a texture's colour fit for a glyph. A glyph covers little of its cell, so it needs more
 * contrast than a block does. Every change of colour costs ten times the bytes of a character, so
 * the colours are few: those of the 256-colour palette, in runs as long as possible. */
#include "tint.h"

#include "keybone/base/terminal_colours.h"
#include "marks.h"

/* A cell keeps the colour of the one before it, if they differ by less than this. */
static const float LEAST_CHANGE = 0.11F;

Colour tint_average(Tint tint)
{
    if (tint.count == 0)
        return (Colour){0};
    return (Colour){(uint8_t)(tint.red / tint.count), (uint8_t)(tint.green / tint.count),
                    (uint8_t)(tint.blue / tint.count), OPAQUE};
}

/* Squeezes the range of brightness into one that shows on the background, and keeps the hue. */
static Colour legible(Colour colour, Background background, bool is_dimmed)
{
    /* The level of the strongest channel, for black and for white. */
    static const struct {
        float least, most, least_dimmed, most_dimmed;
    } RANGES[] = {[BACKGROUND_UNKNOWN] = {140, 235, 140, 200},
                  [BACKGROUND_DARK] = {150, 255, 140, 200},
                  [BACKGROUND_LIGHT] = {50, 170, 105, 165}};
    /* The hue of a colour that is nearly black is noise, so it is topped up to this with grey. */
    static const float DARKEST = 70;
    /* This share of the weakest channel is taken from all, since thin strokes look pale. */
    static const float DEEPENING = 0.3F;
    const float strongest = greater(colour.red, greater(colour.green, colour.blue));
    const float weakest = lesser(colour.red, lesser(colour.green, colour.blue));
    const float least = is_dimmed ? RANGES[background].least_dimmed : RANGES[background].least;
    const float most = is_dimmed ? RANGES[background].most_dimmed : RANGES[background].most;
    const float grey = greater(DARKEST - strongest, 0) - DEEPENING * weakest;
    const float gain = (least + (most - least) * strongest / UINT8_MAX) / (strongest + grey);
    return (Colour){(uint8_t)(((float)colour.red + grey) * gain),
                    (uint8_t)(((float)colour.green + grey) * gain),
                    (uint8_t)(((float)colour.blue + grey) * gain), OPAQUE};
}

/* Even at full strength, blue is too dark for a dark background. */
static Colour lifted(Colour colour, Background background)
{
    enum { WHITE_SHARE = 56 }; /* in 256ths */
    static const float LEAST_LIGHTNESS = 0.54F;
    if (background == BACKGROUND_LIGHT || colour_lightness(colour) >= LEAST_LIGHTNESS)
        return colour;
    return colour_mixed(colour, (Colour){255, 255, 255, OPAQUE}, WHITE_SHARE);
}

Tinter tinter_create(const Raster *raster, const Rig *rig)
{
    Tinter tinter = {.paint = raster->paint};
    for (size_t i = 0; i < rig->bone_count; i++)
        if (raster->focus[i] == FOCUS_DIMMED)
            tinter.is_dimmed = true;
    return tinter;
}

void tint_cell(Tinter *tinter, PictureCell *cell, Tint tint)
{
    const Background background = tinter->paint->background;
    if (!tinter->paint->coloured_lines || tint.count == 0 || cell->ink == INK_NONE)
        return;
    if (cell->ink == INK_SELECTED) {
        cell->fore = mark_colour(MARK_OUTLINE, background);
        return;
    }
    const Colour wanted =
        lifted(legible(tint_average(tint), background, tinter->is_dimmed), background);
    if (!tinter->previous.alpha || colour_difference(wanted, tinter->previous) >= LEAST_CHANGE)
        tinter->previous = colour_of_terminal_index(colour_terminal_index(wanted));
    cell->fore = tinter->previous;
}
