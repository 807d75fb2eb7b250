/* The screen as plain cells. Views draw here, and only the terminal knows about curses. */
#ifndef KEYBONE_TERM_CANVAS_H
#define KEYBONE_TERM_CANVAS_H

#include "keybone/base/palette.h"
#include "keybone/term/graphics.h"

#include <stdint.h>

/* An index into the caller's StyleSheet, whose first two entries the canvas uses itself. */
typedef uint32_t Style;
enum { CANVAS_PLAIN, CANVAS_DIM };

typedef enum { HUE_DEFAULT, HUE_RED, HUE_GREEN, HUE_YELLOW, HUE_BLUE, HUE_CYAN } Hue;
typedef enum {
    EMPHASIS_NORMAL,
    EMPHASIS_DIM,
    EMPHASIS_BOLD,
    EMPHASIS_REVERSE,
    EMPHASIS_BOLD_UNDERLINE
} Emphasis;

typedef struct {
    Hue hue;
    Emphasis with_colour, without_colour;
} StyleLook;

typedef struct {
    const StyleLook *looks;
    size_t count;
} StyleSheet;

/* Cells are compared with memcmp, so they must have no padding. */
typedef struct {
    uint32_t code;      /* 0 in the second half of a wide character */
    uint32_t combining; /* or 0 */
    Style style;
    Colour fore, back;   /* in place of the style, unless `fore` is transparent */
    uint32_t in_picture; /* 1 if it may be sent late on a slow link, else 0 */
    uint32_t image;      /* which of the canvas's images lies over it, from 1; or 0 */
} Cell;

typedef struct {
    Rectangle cells;
    Image image;
    PixelProtocol protocol; /* the same for all of a canvas's images */
    bool is_moving;         /* so it may have fewer colours, and a slow link never gets it */
} CanvasImage;

typedef struct {
    int width, height;
    Cell *cells;
    ARRAY(CanvasImage) images;
    bool unicode;
    int cursor_x, cursor_y; /* cursor_y is -1 while there is no text cursor */
} Canvas;

/* A rectangle of a canvas. Drawing is clipped to it, and counts from its top left. */
typedef struct {
    Canvas *canvas;
    int x, y, width, height;
} Area;

/* Gives the canvas a size, blanks it, and returns the whole of it. */
Area canvas_begin(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* The part is clipped to the area. */
Area area_part(Area area, int x, int y, int width, int height);
void area_put(Area area, int x, int y, uint32_t code, Style style);
void area_put_coloured(Area area, int x, int y, uint32_t code, Colour fore, Colour back);
void area_fill(Area area, uint32_t code, Style style);
/* On a slow link, these cells are sent after all the others. */
void area_mark_picture(Area area);
/* Lays an image over the area, and takes ownership of it. It must have a whole number of pixels for
 * each cell. What the area holds stands in for the image until the link has carried it. Whatever is
 * drawn later covers the image, cell by cell. */
void area_place_image(Area area, Image image, PixelProtocol protocol, bool is_moving);
void area_restyle(Area area, Style style);
/* Gives `fancy` if the terminal has Unicode, and else `plain`. */
uint32_t area_glyph(Area area, uint32_t fancy, char plain);
/* Draws a dim horizontal line. */
void area_rule(Area area, int y);
void area_place_cursor(Area area, int x, int y);

/* Text may hold any bytes: what is not printable is spelled out. These give the next column. */
int area_text(Area area, int x, int y, Style style, const char *text);
PRINTF_LIKE(5, 6) int area_printf(Area area, int x, int y, Style style, const char *format, ...);
/* Shortens a text that is too wide by cutting its middle, where names differ least. */
int area_text_fitted(Area area, int x, int y, int width, Style style, const char *text);
int area_text_width(Area area, const char *text);
/* Breaks text into lines no wider than `width`, at spaces where it can. */
void area_wrap(Area area, const char *text, int width, Strings *lines);
/* Draws a sentence on one line. If it runs past the area's right edge, it ends with an ellipsis. */
void area_sentence(Area area, int x, int y, Style style, const char *text);
/* Wraps text into the area, and gives the number of lines that it took. If the area is too small,
 * its last line ends with an ellipsis. */
int area_paragraph(Area area, Style style, const char *text);

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int least, int most)
{
    return max_int(least, min_int(value, most));
}

#endif
