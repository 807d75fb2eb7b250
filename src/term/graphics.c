/* What the two graphics protocols have in common. */
#include "encoders.h"

#include "keybone/base/text.h"

#ifdef HAVE_PNG
static const bool HAS_KITTY = true;
#else
static const bool HAS_KITTY = false;
#endif

#ifdef HAVE_SIXEL
static const bool HAS_SIXEL = true;
#else
static const bool HAS_SIXEL = false;
#endif

const char *graphics_name(PixelProtocol protocol)
{
    return protocol == PIXELS_KITTY ? "kitty" : "sixel";
}

PixelProtocol graphics_find(const char *style)
{
    if (text_equal_folded(style, "kitty"))
        return PIXELS_KITTY;
    return text_equal_folded(style, "sixel") ? PIXELS_SIXEL : PIXELS_NONE;
}

bool graphics_is_built(PixelProtocol protocol)
{
    return (protocol == PIXELS_KITTY && HAS_KITTY) || (protocol == PIXELS_SIXEL && HAS_SIXEL);
}

bool graphics_check_built(PixelProtocol protocol, Error *error)
{
    if (protocol == PIXELS_NONE || graphics_is_built(protocol))
        return true;
    if (protocol == PIXELS_KITTY)
        return BAD_INPUT(error, "this build has no kitty style; " LACKING("libpng-dev"));
    return BAD_INPUT(error, "this build has no sixel style; " LACKING("libsixel-dev"));
}

void graphics_add_still(PixelProtocol protocol, const Image *image, Buffer *out)
{
    IndexedImage indexed = indexed_from_image(image, PALETTE_LIMIT);
    if (protocol == PIXELS_SIXEL)
        sixel_add(&indexed, (Colour){0}, out);
    else if (indexed.is_exact)
        kitty_add_indexed(&indexed, "", out);
    else
        kitty_add_image(image, "", out);
    indexed_free(&indexed);
}

/* A frame may take 22 kB, which with its text is under 6 Mbit/s at 30 frames a second. One that is
 * larger than 480x480 pixels may take more in proportion. */
bool graphics_cut_colours(int *colours, size_t pixel_count, size_t bytes)
{
    enum { FRAME_BYTES = 22000, FRAME_PIXELS = 480 * 480, FEWEST_COLOURS = 8 };
    const bool fits = bytes <= FRAME_BYTES || bytes <= pixel_count * FRAME_BYTES / FRAME_PIXELS;
    const int fewer = *colours * 3 / 4;
    if (fits || fewer < FEWEST_COLOURS)
        return false;
    *colours = fewer;
    return true;
}
