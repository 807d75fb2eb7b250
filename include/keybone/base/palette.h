/* Images whose pixels are indices into a palette. */
#ifndef KEYBONE_BASE_PALETTE_H
#define KEYBONE_BASE_PALETTE_H

#include "keybone/base/image.h"

enum { PALETTE_LIMIT = 256, PALETTE_TRANSPARENT = 0 };

typedef struct {
    int width, height;
    uint8_t *indices;              /* row by row from the top */
    Colour colours[PALETTE_LIMIT]; /* the first is always transparent */
    int colour_count;
    bool is_exact; /* every pixel has kept its colour */
} IndexedImage;

typedef struct {
    int x, y, width, height;
} Rectangle;

/* `most_colours` is from 2 to PALETTE_LIMIT, and counts the transparent one. The caller frees what
 * these return. */
IndexedImage indexed_from_image(const Image *image, int most_colours);
/* Copies a part that lies within the image. Its palette has only the colours that it uses. */
IndexedImage indexed_part(const IndexedImage *image, Rectangle part);
void indexed_free(IndexedImage *image);

#endif
