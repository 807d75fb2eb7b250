/* Images as the bytes that a terminal draws: kitty's graphics protocol, and sixel. */
#ifndef KEYBONE_TERM_GRAPHICS_H
#define KEYBONE_TERM_GRAPHICS_H

#include "keybone/base/image.h"

typedef enum { PIXELS_NONE, PIXELS_KITTY, PIXELS_SIXEL } PixelProtocol;
/* The names of the styles that use them. */
#define PIXEL_STYLES "kitty|sixel"

/* The protocol must not be PIXELS_NONE. */
const char *graphics_name(PixelProtocol protocol);
/* Accepts any letter case. Gives PIXELS_NONE for any other name. */
PixelProtocol graphics_find(const char *style);

/* Each protocol needs a library that a build may lack. */
bool graphics_is_built(PixelProtocol protocol);
/* The same, with a message that names the library. */
bool graphics_check_built(PixelProtocol protocol, Error *error);
/* Adds a picture that is drawn at the cursor and stays there, as text does. Kitty's has every
 * colour of the image, and sixel's has 255 at most. */
void graphics_add_still(PixelProtocol protocol, const Image *image, Buffer *out);

#endif
