/* Gives the cubes their colours: lights them, dims those that are not selected, and keeps them
 * apart from the background. */
#include "marks.h"
#include "picture.h"

/* The colours of cubes that have no texture. */
static const Colour FLAT_COLOURS[INK_COUNT] = {[INK_CENTRE] = {200, 195, 185, OPAQUE},
                                               [INK_LEFT] = {90, 185, 215, OPAQUE},
                                               [INK_RIGHT] = {110, 200, 110, OPAQUE},
                                               [INK_SELECTED] = {255, 200, 0, OPAQUE}};
static const Colour BLACK = {0, 0, 0, OPAQUE};
static const Colour WHITE = {255, 255, 255, OPAQUE};
/* The share of a face's colour that the darkest shade keeps. */
static const float AMBIENT = 0.45F;
/* The share that full light adds to that. The brightest faces are lighter than their texture. */
static const float DIFFUSE = 0.75F;

/* These shares are in 256ths. */
enum {
    WHOLE = 256,
    DIMMED_GREYNESS = 56,
    DIMMED_FADE = 84,
    SHOWING_THROUGH = 50, /* of the outline's colour, where other bones cover the selection */
};
/* The least contrast with the background, in levels of brightness. A pale figure needs less than a
 * dark one, because its shading adds to it. */
enum { BODY_CONTRAST = 64, PALE_CONTRAST = 32, RIM_CONTRAST = 96 };

static uint8_t mixed_channel(uint8_t own, uint8_t other, int share)
{
    return (uint8_t)((own * (WHOLE - share) + other * share) / WHOLE);
}

Colour colour_mixed(Colour colour, Colour other, int share)
{
    return (Colour){mixed_channel(colour.red, other.red, share),
                    mixed_channel(colour.green, other.green, share),
                    mixed_channel(colour.blue, other.blue, share), OPAQUE};
}

Colour background_colour(Background background)
{
    return mark_colour(MARK_HALO, background);
}

/* Returns a value from 0 to 255, by the weights of Rec. 601. */
static int brightness_of(Colour colour)
{
    return (77 * colour.red + 150 * colour.green + 29 * colour.blue) / WHOLE;
}

Background background_of_colour(Colour colour)
{
    return colour.alpha && brightness_of(colour) > UINT8_MAX / 2 ? BACKGROUND_LIGHT
                                                                 : BACKGROUND_DARK;
}

/* Returns how far a colour is from black on a dark background, or from white on a light one. */
static int contrast_of(Colour colour, Background background)
{
    if (background == BACKGROUND_LIGHT)
        return UINT8_MAX - brightness_of(colour);
    return brightness_of(colour);
}

static Colour with_more_contrast(Colour colour, Background background, int levels)
{
    if (levels <= 0)
        return colour;
    const Colour opposite = background == BACKGROUND_LIGHT ? BLACK : WHITE;
    return colour_mixed(colour, opposite,
                        levels * WHOLE / (UINT8_MAX - contrast_of(colour, background)));
}

static uint8_t lit_channel(uint8_t channel, float light)
{
    return (uint8_t)lesser((float)channel * light + 0.5F, UINT8_MAX);
}

static Colour lit(Colour colour, float light)
{
    const float share = AMBIENT + DIFFUSE * light;
    return (Colour){lit_channel(colour.red, share), lit_channel(colour.green, share),
                    lit_channel(colour.blue, share), OPAQUE};
}

static Colour dimmed(Colour colour, Background background)
{
    const uint8_t level = (uint8_t)brightness_of(colour);
    const Colour greyer =
        colour_mixed(colour, (Colour){level, level, level, OPAQUE}, DIMMED_GREYNESS);
    return colour_mixed(greyer, background_colour(background), DIMMED_FADE);
}

static Colour colour_of(const Raster *raster, const Sample *sample)
{
    const Paint *paint = raster->paint;
    const size_t bone = raster_bone(raster, sample);
    Colour colour = sample->texel.alpha ? sample->texel : FLAT_COLOURS[raster_ink(raster, bone)];
    colour.alpha = OPAQUE;
    /* Not all that is lacking is added, so that the darkest texels still differ. The light comes
     * afterwards, and so tells the faces of a black cube apart. */
    if (paint->background != BACKGROUND_UNKNOWN) {
        const int wanted = paint->background == BACKGROUND_LIGHT ? PALE_CONTRAST : BODY_CONTRAST;
        const int lacking = wanted - contrast_of(colour, paint->background);
        colour = with_more_contrast(colour, paint->background, lacking * 2 / 3);
    }
    if (!paint->unshaded)
        colour = lit(colour, sample->light);
    if (raster->focus[bone] == FOCUS_DIMMED) {
        colour = dimmed(colour, paint->background);
        if (sample->in_selection)
            colour =
                colour_mixed(colour, mark_colour(MARK_OUTLINE, paint->background), SHOWING_THROUGH);
    }
    return colour;
}

static bool look_alike(const Sample *a, const Sample *b)
{
    return a->cube == b->cube && a->light == b->light && a->in_selection == b->in_selection &&
           colour_rgb(a->texel) == colour_rgb(b->texel);
}

/* A texel usually spans many samples, so each run of like ones is worked out once. */
void tone_cubes(const Raster *raster)
{
    const Sample *previous = NULL;
    const size_t count = (size_t)raster->width * (size_t)raster->height;
    for (size_t i = 0; i < count; i++) {
        Sample *sample = &raster->samples[i];
        if (sample->depth == HUGE_VALF)
            continue;
        if (previous && look_alike(sample, previous))
            sample->colour = previous->colour;
        else
            sample->colour = colour_of(raster, sample);
        previous = sample;
    }
}

void tone_rim(const Raster *raster, Sample *sample)
{
    const Background background = raster->paint->background;
    /* Among cells the rim is a large share of the figure, and a strong one would hide its colours.
     */
    const int wanted = raster->is_pixels ? RIM_CONTRAST : (RIM_CONTRAST + BODY_CONTRAST) / 2;
    sample->colour = with_more_contrast(sample->colour, background,
                                        wanted - contrast_of(sample->colour, background));
}
