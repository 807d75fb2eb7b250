/* Makes a texture's colour fit for a glyph. A glyph covers little of its cell, so it needs more
 * contrast than a block does. Every change of colour costs ten times the bytes of a character, so
 * the colours are few: those of the 256-colour palette, in runs as long as possible. */
#include "tint.h"

#include "keybone/base/terminal_colours.h"
#include "marks.h"

/* A cell keeps the colour of the one before it, if they differ by less than this. */
static const float LEAST_CHANGE = 0.16F;

void tint_merge(Tint *tint, Tint more)
{
    tint->red += more.red;
    tint->green += more.green;
    tint->blue += more.blue;
    tint->count += more.count;
}

Colour tint_average(Tint tint)
{
    if (tint.count == 0)
        return (Colour){0};
    return (Colour){(uint8_t)(tint.red / tint.count), (uint8_t)(tint.green / tint.count),
                    (uint8_t)(tint.blue / tint.count), OPAQUE};
}

bool tints_are_alike(Tint a, Tint b)
{
    return a.count > 0 && b.count > 0 &&
           colour_difference(tint_average(a), tint_average(b)) < LEAST_CHANGE / 2;
}

/* Squeezes the range of brightness into one that shows on the background, and keeps the hue. */
static Colour legible(Colour colour, Background background)
{
    /* The level of the strongest channel, for black and for white. */
    static const struct {
        float least, most;
    } RANGES[] = {[BACKGROUND_UNKNOWN] = {140, 235},
                  [BACKGROUND_DARK] = {160, 220},
                  [BACKGROUND_LIGHT] = {90, 165}};
    /* The hue of a colour that is nearly black is noise, so it is topped up to this with grey. */
    static const float DARKEST = 70;
    /* This share of the weakest channel is taken from all, since thin strokes look pale. */
    static const float DEEPENING = 0.3F;
    const float strongest = greater(colour.red, greater(colour.green, colour.blue));
    const float weakest = lesser(colour.red, lesser(colour.green, colour.blue));
    const float least = RANGES[background].least;
    const float most = RANGES[background].most;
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

static void continue_run(Tinter *tinter, Tint tint)
{
    const Background background = tinter->paint->background;
    const Colour wanted = lifted(legible(tint_average(tint), background), background);
    if (!tinter->previous.alpha || colour_difference(wanted, tinter->previous) >= LEAST_CHANGE)
        tinter->previous = colour_of_terminal_index(colour_terminal_index(wanted));
}

void tint_cell(Tinter *tinter, PictureCell *cell, Tint tint)
{
    if (!tinter->paint->coloured_lines)
        return;
    /* A run goes on under the selection, so that the cells after it keep their colour. */
    if (tint.count > 0)
        continue_run(tinter, tint);
    if (!tinter->previous.alpha || cell->ink == INK_NONE)
        return;
    cell->fore = tinter->previous;
    if (cell->ink == INK_SELECTED)
        cell->fore = mark_colour(MARK_OUTLINE, tinter->paint->background);
}
