/* Sixel, which libsixel writes. It is given the palette, since its own choice of one is slow. */
#include "encoders.h"

#ifdef HAVE_SIXEL

/* libsixel's header defines this too. */
#undef PACKAGE_VERSION
#include <sixel.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): libsixel gives the type */
static int append_to_buffer(char *bytes, int length, void *out)
{
    buffer_append(out, bytes, (size_t)length);
    return length;
}

static uint8_t blend(uint8_t front, uint8_t back, uint8_t alpha)
{
    return (uint8_t)((front * alpha + back * (OPAQUE - alpha)) / OPAQUE);
}

/* Sixel has no partial transparency. An unknown background is taken to be a middle grey, so that a
 * faint line is faint on both dark and light. */
static void fill_palette(const IndexedImage *image, Colour background, uint8_t palette[][3])
{
    static const Colour GREY = {128, 128, 128, OPAQUE};
    const Colour back = background.alpha ? background : GREY;
    for (int i = 0; i < image->colour_count; i++) {
        const Colour colour = image->colours[i];
        palette[i][0] = blend(colour.red, back.red, colour.alpha);
        palette[i][1] = blend(colour.green, back.green, colour.alpha);
        palette[i][2] = blend(colour.blue, back.blue, colour.alpha);
    }
}

/* libsixel fails only for lack of memory, and the picture is then left out. */
void sixel_add(const IndexedImage *image, Colour background, Buffer *out)
{
    /* libsixel writes no palette for two colours of which one is transparent. */
    enum { FEWEST_COLOURS = 3 };
    const int count = image->colour_count < FEWEST_COLOURS ? FEWEST_COLOURS : image->colour_count;
    uint8_t palette[PALETTE_LIMIT][3] = {{0}};
    fill_palette(image, background, palette);
    sixel_dither_t *dither = NULL;
    sixel_output_t *output = NULL;
    if (SIXEL_SUCCEEDED(sixel_dither_new(&dither, count, NULL)) &&
        SIXEL_SUCCEEDED(sixel_output_new(&output, append_to_buffer, out, NULL))) {
        sixel_dither_set_palette(dither, &palette[0][0]);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        /* The smaller encoding paints over pixels twice, so it needs an opaque image. */
        if (background.alpha)
            sixel_output_set_encode_policy(output, SIXEL_ENCODEPOLICY_SIZE);
        else
            sixel_dither_set_transparent(dither, PALETTE_TRANSPARENT);
        /* libsixel's own start lacks the 1, which says that unpainted pixels stay as they are. */
        sixel_output_set_skip_dcs_envelope(output, 1);
        buffer_add(out, "\033P0;1");
        sixel_encode(image->indices, image->width, image->height, 1, dither, output);
        buffer_add(out, "\033\\");
    }
    sixel_output_unref(output);
    sixel_dither_unref(dither);
}

#else

/* graphics_is_built keeps this from being called. */
void sixel_add(const IndexedImage *image, Colour background, Buffer *out)
{
    (void)image, (void)background, (void)out;
}

#endif
