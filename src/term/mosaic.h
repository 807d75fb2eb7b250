/* A canvas's images, cut into tiles that can be sent one by one.
 *
 * A tile is a rectangle of cells. No tile includes a cell that has been drawn over, so text and
 * pixels never share a cell. Tiles also keep a slow link free: a key is answered between two. */
#ifndef KEYBONE_TERM_MOSAIC_H
#define KEYBONE_TERM_MOSAIC_H

#include "keybone/base/palette.h"
#include "keybone/term/canvas.h"

typedef struct {
    Rectangle cells; /* on the screen */
    size_t image;    /* its index in the canvas */
} Tile;

/* Zeroed, it is empty. */
typedef struct {
    PixelProtocol protocol;
    Colour background;          /* of the terminal; transparent if it is not known */
    ARRAY(IndexedImage) images; /* one for each of the canvas's */
    ARRAY(Tile) tiles;
    size_t sent;       /* so many of the first tiles are on the screen */
    unsigned first_id; /* kitty knows each tile by this number plus its index */
} Mosaic;

/* A number that changes when any pixel that the canvas shows does. It is 0 if there are none. */
uint64_t mosaic_fingerprint(const Canvas *canvas);
/* The canvas must have an image. The functions below take the same canvas, or one with the same
 * fingerprint. */
Mosaic mosaic_create(const Canvas *canvas, int most_colours, Colour background, unsigned first_id);
/* Adds the bytes that draw the next tiles, as many as fit in `room`, and counts them as sent. The
 * first is cut down until it fits or is a single cell. This moves the cursor. */
void mosaic_add_tiles(Mosaic *mosaic, const Canvas *canvas, size_t room, Buffer *out);
/* Adds the bytes that take the sent tiles off the screen. This moves the cursor. */
void mosaic_add_removal(const Mosaic *mosaic, Buffer *out);
/* Gives the index of the tile that has this cell, or NOT_FOUND. */
size_t mosaic_tile_at(const Mosaic *mosaic, int x, int y);
void mosaic_free(Mosaic *mosaic);

#endif
