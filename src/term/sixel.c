/* Sixel, which libsixel writes. It is given the palette, since its own choice of one is slow. */
#include "encoders.h"

#ifdef HAVE_SIXEL

/* libsixel's header defines this too. */
#undef PACKAGE_VERSION
#include <sixel.h>
#include <string.h>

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

/* libsixel fails only for lack of memory, and the picture is then left out. It leaves a pixel
 * unpainted if its index is not below `count`. */
static void encode(const IndexedImage *image, uint8_t *palette, int count, int policy, Buffer *out)
{
    sixel_dither_t *dither = NULL;
    sixel_output_t *output = NULL;
    if (SIXEL_SUCCEEDED(sixel_dither_new(&dither, count > 0 ? count : 1, NULL)) &&
        SIXEL_SUCCEEDED(sixel_output_new(&output, append_to_buffer, out, NULL))) {
        sixel_dither_set_palette(dither, palette);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        sixel_output_set_encode_policy(output, policy);
        /* libsixel's own start lacks the 1, which says that unpainted pixels stay as they are. */
        sixel_output_set_skip_dcs_envelope(output, 1);
        buffer_add(out, "\033P0;1");
        sixel_encode(image->indices, image->width, image->height, 1, dither, output);
        buffer_add(out, "\033\\");
    }
    sixel_output_unref(output);
    sixel_dither_unref(dither);
}

/* libsixel 1.10 loses a column if it is told of a transparent index. So all indices move down by
 * one, which takes the transparent one round to 255 and out of the palette. */
static void encode_transparent(const IndexedImage *image, uint8_t palette[][3], Buffer *out)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    IndexedImage moved = *image;
    moved.indices = mem_resize(NULL, count, 1);
    for (size_t i = 0; i < count; i++)
        moved.indices[i] = (uint8_t)(image->indices[i] - 1);
    encode(&moved, palette[1], image->colour_count - 1, SIXEL_ENCODEPOLICY_FAST, out);
    indexed_free(&moved);
}

void sixel_add(const IndexedImage *image, Colour background, Buffer *out)
{
    enum { BAND_HEIGHT = 6 };
    const size_t start = out->length;
    uint8_t palette[PALETTE_LIMIT][3] = {{0}};
    fill_palette(image, background, palette);
    /* The smaller encoding paints some pixels twice, so it needs an opaque image. */
    if (background.alpha)
        encode(image, palette[0], image->colour_count, SIXEL_ENCODEPOLICY_SIZE, out);
    else
        encode_transparent(image, palette, out);
    /* libsixel moves down a band before it paints an image that is lower than one. */
    const size_t first_move = start + strcspn(buffer_text(out) + start, "-");
    if (image->height < BAND_HEIGHT && first_move < out->length)
        buffer_replace(out, first_move, first_move + 1, "", 0);
}

#else

/* graphics_is_built keeps this from being called. */
void sixel_add(const IndexedImage *image, Colour background, Buffer *out)
{
    (void)image, (void)background, (void)out;
}

#endif
