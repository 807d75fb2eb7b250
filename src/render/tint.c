/* Makes a texture's colour fit for a glyph. A glyph covers little of its cell, so it needs more
 * contrast than a block does. Every change of colour costs ten times the bytes of a character, so
 * the colours are few: those of the 256-colour palette, in runs as long as possible. */
#include "tint.h"

#include "keybone/base/terminal_colours.h"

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
static Colour legible(Colour colour, Background background)
{
    static const struct {
        float least, most; /* of the strongest channel */
    } RANGES[] = {[BACKGROUND_UNKNOWN] = {140, 235},
                  [BACKGROUND_DARK] = {150, 255},
                  [BACKGROUND_LIGHT] = {50, 165}};
    /* The hue of a colour that is nearly black is noise, which some grey drowns. */
    static const float ADDED_GREY = 16;
    const float red = (float)colour.red + ADDED_GREY;
    const float green = (float)colour.green + ADDED_GREY;
    const float blue = (float)colour.blue + ADDED_GREY;
    const float strongest = greater(red, greater(green, blue));
    const float least = RANGES[background].least;
    const float wanted =
        least + (RANGES[background].most - least) * (strongest - ADDED_GREY) / UINT8_MAX;
    const float gain = wanted / strongest;
    return (Colour){(uint8_t)(red * gain), (uint8_t)(green * gain), (uint8_t)(blue * gain), OPAQUE};
}

void tint_cell(PictureCell *cell, Tint tint, const Paint *paint, Colour *previous)
{
    if (!paint->coloured_lines || tint.count == 0)
        return;
    if (cell->ink == INK_NONE || cell->ink == INK_SELECTED)
        return;
    const Colour wanted = legible(tint_average(tint), paint->background);
    if (!previous->alpha || colour_difference(wanted, *previous) >= LEAST_CHANGE)
        *previous = colour_of_terminal_index(colour_terminal_index(wanted));
    cell->fore = *previous;
}
