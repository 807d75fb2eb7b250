/* Colours, images and image files. In a build that lacks stb or cgif, the functions that need it
 * fail with a message that names the library. */
#ifndef KEYBONE_BASE_IMAGE_H
#define KEYBONE_BASE_IMAGE_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

#include <stdint.h>

/* A zeroed Colour is transparent. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

enum { IMAGE_SIDE_LIMIT = 4096, OPAQUE = 255 };

typedef struct {
    int width, height;
    Colour *pixels; /* row by row from the top; NULL if there is no image */
} Image;

/* Returns 0xRRGGBB. */
static inline uint32_t colour_rgb(Colour colour)
{
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

/* Returns the nearest of a 256-colour terminal's colours 16 to 255. */
int colour_terminal_index(Colour colour);

typedef struct {
    int width, height;
} ImageSize;

/* Reads only the header of a PNG or TGA. The size is 0 by 0 if that fails. */
ImageSize image_read_size(const char *path);
/* Reads a PNG or TGA. The caller frees the image if this succeeds. */
bool image_read(const char *path, Image *image, Error *error);
/* The same for a URL such as "data:image/png;base64,...", as a .bbmodel holds its textures. */
bool image_read_data_url(const char *url, Image *image, Error *error);
bool image_add_png(const Image *image, Buffer *out, Error *error);
/* Gives a larger copy, in which pixels are repeated and not blended. */
Image image_enlarged(const Image *image, ImageSize size);
void image_free(Image *image);

typedef Image FrameSource(void *context, size_t frame);

/* Adds a GIF that loops. It asks `source` for each frame in turn, and frees it. All frames must
 * have the same size, and each is shown for `centiseconds`. */
bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error);

#endif
