/* Finds the cells that show each image, covers them with rectangles, and encodes those. */
#include "mosaic.h"

#include "encoders.h"

#include <stdlib.h>
#include <string.h>

/* Pixels. By default xterm cuts off a sixel image that is wider or taller. */
enum { LONGEST_SIXEL_SIDE = 1000 };

/* The last line is left out, since a sixel image there would scroll the screen. */
static bool cell_shows(const Canvas *canvas, size_t image, int x, int y)
{
    return y < canvas->height - 1 && canvas->cells[y * canvas->width + x].image == image + 1;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    static const uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15;
    hash = (hash ^ value) * GOLDEN_RATIO;
    return hash ^ hash >> 32;
}

static uint64_t mix_pixels(uint64_t hash, const Image *image)
{
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &image->pixels[i], sizeof bits);
        if (bits != 0)
            hash = mix(hash, (uint64_t)i << 32 | bits);
    }
    return mix(hash, (uint64_t)image->width);
}

uint64_t mosaic_fingerprint(const Canvas *canvas)
{
    if (canvas->images.count == 0)
        return 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++)
        if (canvas->cells[i].image)
            hash = mix(hash, (uint64_t)i << 32 | canvas->cells[i].image);
    if (hash == 0)
        return 0;
    ARRAY_EACH (const CanvasImage, placed, canvas->images) {
        hash = mix(mix(hash, placed->protocol), placed->is_moving);
        hash = mix_pixels(hash, &placed->image);
    }
    return hash;
}

static ImageSize cell_size_of(const CanvasImage *placed)
{
    return (ImageSize){placed->image.width / placed->cells.width,
                       placed->image.height / placed->cells.height};
}

/* Gives the smallest rectangle of the screen's cells that holds all that is not transparent. */
static Rectangle painted_cells(const CanvasImage *placed, const IndexedImage *image)
{
    const ImageSize cell = cell_size_of(placed);
    int left = image->width;
    int right = -1;
    int top = image->height;
    int bottom = -1;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (image->indices[y * image->width + x] == PALETTE_TRANSPARENT)
                continue;
            left = min_int(left, x);
            right = max_int(right, x);
            top = min_int(top, y);
            bottom = y;
        }
    }
    if (right < 0)
        return (Rectangle){placed->cells.x, placed->cells.y, 1, 1};
    return (Rectangle){placed->cells.x + left / cell.width, placed->cells.y + top / cell.height,
                       right / cell.width - left / cell.width + 1,
                       bottom / cell.height - top / cell.height + 1};
}

/* Lengthens the tile that ends just above this run of cells and is as wide, or starts a new one. */
static void add_run(Mosaic *mosaic, Tile run, int most_rows)
{
    ARRAY_EACH (Tile, tile, mosaic->tiles) {
        Rectangle *cells = &tile->cells;
        const bool is_above = cells->x == run.cells.x && cells->width == run.cells.width &&
                              cells->y + cells->height == run.cells.y;
        if (is_above && tile->image == run.image && cells->height < most_rows) {
            cells->height++;
            return;
        }
    }
    ARRAY_PUSH(mosaic->tiles, run);
}

static void cut_into_tiles(Mosaic *mosaic, const Canvas *canvas, size_t image)
{
    const CanvasImage *placed = &canvas->images.items[image];
    const Rectangle painted = painted_cells(placed, &mosaic->images.items[image]);
    const ImageSize cell = cell_size_of(placed);
    const int longest = mosaic->protocol == PIXELS_SIXEL ? LONGEST_SIXEL_SIDE : IMAGE_SIDE_LIMIT;
    const int end = painted.x + painted.width;
    for (int y = painted.y; y < painted.y + painted.height; y++) {
        for (int x = painted.x; x < end;) {
            const int most_columns = min_int(end - x, longest / cell.width);
            int columns = 0;
            while (columns < most_columns && cell_shows(canvas, image, x + columns, y))
                columns++;
            if (columns > 0)
                add_run(mosaic, (Tile){{x, y, columns, 1}, image}, longest / cell.height);
            x += max_int(columns, 1);
        }
    }
}

Mosaic mosaic_create(const Canvas *canvas, int most_colours, Colour background, unsigned first_id)
{
    Mosaic mosaic = {.protocol = canvas->images.items[0].protocol,
                     .background = background,
                     .first_id = first_id};
    for (size_t i = 0; i < canvas->images.count; i++) {
        ARRAY_PUSH(mosaic.images, indexed_from_image(&canvas->images.items[i].image, most_colours));
        cut_into_tiles(&mosaic, canvas, i);
    }
    return mosaic;
}

static void add_move(int x, int y, Buffer *out)
{
    buffer_printf(out, "\033[%d;%dH", y + 1, x + 1);
}

static void add_erasure(Rectangle cells, Buffer *out)
{
    buffer_add(out, "\033[m");
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        add_move(cells.x, y, out);
        buffer_printf(out, "\033[%dX", cells.width);
    }
}

static void add_tile(const Mosaic *mosaic, const Canvas *canvas, size_t index, Buffer *out)
{
    const Tile *tile = &mosaic->tiles.items[index];
    const Rectangle cells = tile->cells;
    const CanvasImage *placed = &canvas->images.items[tile->image];
    const ImageSize cell = cell_size_of(placed);
    const Rectangle pixels = {(cells.x - placed->cells.x) * cell.width,
                              (cells.y - placed->cells.y) * cell.height, cells.width * cell.width,
                              cells.height * cell.height};
    IndexedImage part = indexed_part(&mosaic->images.items[tile->image], pixels);
    /* Without a background to paint, the last picture would show through this one. */
    if (mosaic->protocol == PIXELS_SIXEL && !mosaic->background.alpha)
        add_erasure(cells, out);
    add_move(cells.x, cells.y, out);
    if (mosaic->protocol == PIXELS_SIXEL) {
        sixel_add(&part, mosaic->background, out);
    } else {
        /* With c and r the terminal fits it to the cells, even if their size was only guessed. */
        Buffer keys = {0};
        buffer_printf(&keys, ",C=1,i=%zu,c=%d,r=%d", mosaic->first_id + index, cells.width,
                      cells.height);
        kitty_add_indexed(&part, keys.data, out);
        buffer_free(&keys);
    }
    indexed_free(&part);
}

/* Cuts a tile in two, across its longer side: a square has fewer colours than a strip, and so a
 * shorter palette. A cell is about twice as tall as it is wide. Gives false for a single cell. */
static bool halve_tile(Mosaic *mosaic, size_t index)
{
    Tile rest = mosaic->tiles.items[index];
    Rectangle *first = &mosaic->tiles.items[index].cells;
    if (first->height > 1 && 2 * first->height >= first->width) {
        first->height /= 2;
        rest.cells.y += first->height;
        rest.cells.height -= first->height;
    } else if (first->width > 1) {
        first->width /= 2;
        rest.cells.x += first->width;
        rest.cells.width -= first->width;
    } else {
        return false;
    }
    ARRAY_PUSH(mosaic->tiles, rest);
    Tile *next = &mosaic->tiles.items[index + 1];
    memmove(next + 1, next, (mosaic->tiles.count - index - 2) * sizeof *next);
    *next = rest;
    return true;
}

void mosaic_add_tiles(Mosaic *mosaic, const Canvas *canvas, size_t room, Buffer *out)
{
    const size_t start = out->length;
    while (mosaic->sent < mosaic->tiles.count) {
        const size_t before = out->length;
        add_tile(mosaic, canvas, mosaic->sent, out);
        const bool fits = out->length - start <= room;
        if (!fits && before > start) {
            buffer_truncate(out, before);
            return;
        }
        if (!fits && halve_tile(mosaic, mosaic->sent))
            buffer_truncate(out, before);
        else
            mosaic->sent++;
    }
}

void mosaic_add_removal(const Mosaic *mosaic, Buffer *out)
{
    for (size_t i = 0; i < mosaic->sent; i++) {
        if (mosaic->protocol == PIXELS_SIXEL)
            add_erasure(mosaic->tiles.items[i].cells, out);
        else
            kitty_add_delete(mosaic->first_id + (unsigned)i, out);
    }
}

size_t mosaic_tile_at(const Mosaic *mosaic, int x, int y)
{
    for (size_t i = 0; i < mosaic->tiles.count; i++) {
        const Rectangle *cells = &mosaic->tiles.items[i].cells;
        if (x >= cells->x && x < cells->x + cells->width && y >= cells->y &&
            y < cells->y + cells->height)
            return i;
    }
    return NOT_FOUND;
}

void mosaic_free(Mosaic *mosaic)
{
    ARRAY_EACH (IndexedImage, image, mosaic->images)
        indexed_free(image);
    ARRAY_FREE(mosaic->images);
    ARRAY_FREE(mosaic->tiles);
    *mosaic = (Mosaic){0};
}
