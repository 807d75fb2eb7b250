/* The models of Blockbench projects, in parts. Texts are written as for quoted(). */
#ifndef KEYBONE_SUPPORT_MODELS_H
#define KEYBONE_SUPPORT_MODELS_H

#include "support/clips.h"

/* An image with a letter for each texel, row by row: r, g, b, w, or '.' for a transparent one. */
Image lettered_image(int width, const char *letters);
char letter_of(Colour colour);
/* These two need a build that writes PNG. The entry of `textures` has the image embedded. */
void put_png(const char *path, int width, const char *letters);
const char *texture_entry(const char *name, int width, const char *letters, int uv_width,
                          int uv_height);

/* A flat cube that faces the front. `x` is its left edge as seen from there, in a rig's
 * coordinates, and `face` is the inside of its northern face. */
const char *card_element(const char *uuid, int x, int width, int height, const char *face);
/* A generic project whose group `body` holds the elements with these uuids. It has one clip. */
const char *project_with(const char *elements, const char *children, const char *textures);
const Rig *project_rig(const char *project);

#endif
