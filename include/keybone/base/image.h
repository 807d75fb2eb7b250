/* Pixels, and their files. A build without the libraries says which one it lacks. */
#ifndef KEYBONE_BASE_IMAGE_H
#define KEYBONE_BASE_IMAGE_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

#include <stdint.h>

/* Zeroed, it is transparent. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

enum { IMAGE_SIDE_LIMIT = 4096, OPAQUE = 255 };

typedef struct {
    int width, height;
    Colour *pixels; /* row by row from the top; NULL if there is no image */
} Image;

static inline uint32_t colour_rgb(Colour colour)
{
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

/* The nearest of a 256-colour terminal's colours 16 to 255. */
int colour_terminal_index(Colour colour);

/* PNG or TGA. The caller frees the image if this succeeds. */
bool image_read(const char *path, Image *image, Error *error);
bool image_read_data_url(const char *url, Image *image, Error *error);
bool image_add_png(const Image *image, Buffer *out, Error *error);
void image_free(Image *image);

typedef Image FrameSource(void *context, size_t frame);

/* Asks for each frame in turn, and frees it. All have one size. The GIF loops. */
bool image_add_gif(FrameSource *source, void *context, size_t frames, uint16_t centiseconds,
                   Buffer *out, Error *error);

#endif
