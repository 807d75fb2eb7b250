/* Reads the images out of what is sent to a terminal, by the two protocols' own definitions. */
#ifndef KEYBONE_TESTS_SUPPORT_GRAPHICS_H
#define KEYBONE_TESTS_SUPPORT_GRAPHICS_H

#include "keybone/base/image.h"
#include "support/files.h"

typedef struct {
    Image image;
    int column, row; /* from 0, where the last absolute move put the cursor */
    long id;         /* kitty's, or 0 */
    size_t bytes;    /* that it took to send */
    bool is_deleted; /* by a later kitty command, or by another image with its id */
} SentImage;

typedef struct {
    SentImage *items;
    size_t count;
} SentImages;

/* An image that has not been sent to its end is left out. The result lasts until the test ends. */
SentImages read_sent_images(const char *bytes);
size_t count_undeleted(SentImages images);
/* Lays the images that are not deleted on a transparent screen, in the order of sending. */
Image lay_out_images(SentImages images, ImageSize cell, int columns, int rows);
/* The image lasts until the test ends. */
Image read_png(const char *path);
/* The largest difference in any channel of any pixel, which is 255 if the sizes differ. */
int image_difference(const Image *a, const Image *b);

#endif
