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

static Colour glyph_colour(Tint tint, Background background)
{
    return lifted(legible(tint_average(tint), background), background);
}

static Colour in_palette(Colour colour)
{
    return colour_of_terminal_index(colour_terminal_index(colour));
}

/* A group of a texture's texels that look alike as glyphs. */
typedef struct {
    Colour first; /* of the texel that began it */
    Tint tint;
} Hue;

enum { MOST_HUES = 16 };

/* Sorts a grid of the texture's texels into hues, and returns how many of those there are. */
static size_t find_hues(const Paint *paint, Hue hues[MOST_HUES])
{
    enum { GRID = 16 };
    const Image *texture = paint->texture;
    size_t count = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        const int x = (2 * (i % GRID) + 1) * texture->width / (2 * GRID);
        const int y = (2 * (i / GRID) + 1) * texture->height / (2 * GRID);
        const Colour texel = texture->pixels[(size_t)y * (size_t)texture->width + (size_t)x];
        if (!texel.alpha)
            continue;
        const Tint tint = {texel.red, texel.green, texel.blue, 1};
        const Colour colour = glyph_colour(tint, paint->background);
        size_t k = 0;
        while (k < count && colour_difference(colour, hues[k].first) >= LEAST_CHANGE * 2 / 3)
            k++;
        if (k == count && count < MOST_HUES)
            hues[count++] = (Hue){.first = colour};
        if (k < count)
            tint_merge(&hues[k].tint, tint);
    }
    return count;
}

/* The main colours are the commonest hue, and any other that has over a quarter of the texels. They
 * go by the texture and not by the picture, so that they are the same in every frame. */
Tinter tinter_for(const Paint *paint)
{
    Tinter tinter = {.paint = paint};
    if (!paint->coloured_lines || !paint->main_colours_only || !paint->texture)
        return tinter;
    Hue hues[MOST_HUES];
    const size_t count = find_hues(paint, hues);
    int64_t texels = 0;
    size_t commonest = 0;
    for (size_t i = 0; i < count; i++) {
        texels += hues[i].tint.count;
        if (hues[i].tint.count > hues[commonest].tint.count)
            commonest = i;
    }
    for (size_t i = 0; i < count; i++)
        if (i == commonest || hues[i].tint.count * (MOST_MAIN_COLOURS + 1) > texels)
            tinter.main[tinter.main_count++] =
                in_palette(glyph_colour(hues[i].tint, paint->background));
    return tinter;
}

static Colour nearest_main_colour(const Tinter *tinter, Colour wanted)
{
    Colour nearest = tinter->main[0];
    for (size_t i = 1; i < tinter->main_count; i++)
        if (colour_difference(wanted, tinter->main[i]) < colour_difference(wanted, nearest))
            nearest = tinter->main[i];
    return nearest;
}

static void continue_run(Tinter *tinter, Tint tint)
{
    const Colour wanted = glyph_colour(tint, tinter->paint->background);
    if (tinter->previous.alpha && colour_difference(wanted, tinter->previous) < LEAST_CHANGE)
        return;
    tinter->previous =
        tinter->main_count > 0 ? nearest_main_colour(tinter, wanted) : in_palette(wanted);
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
