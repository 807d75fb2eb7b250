/* Draws into a grid of cells. A wide character takes two cells, of which the second has the code 0,
 * and a combining character joins the cell before it. */
#include "keybone/term/canvas.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { HORIZONTAL_LINE = 0x2500, ELLIPSIS = 0x2026 };

static void drop_images(Canvas *canvas)
{
    ARRAY_EACH (CanvasImage, placed, canvas->images)
        image_free(&placed->image);
    ARRAY_FREE(canvas->images);
}

Area canvas_begin(Canvas *canvas, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    canvas->cells = mem_resize(canvas->cells, count, sizeof(Cell));
    canvas->width = width;
    canvas->height = height;
    canvas->cursor_y = -1;
    drop_images(canvas);
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = (Cell){.code = ' '};
    return (Area){canvas, 0, 0, width, height};
}

void canvas_free(Canvas *canvas)
{
    drop_images(canvas);
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Area area_part(Area area, int x, int y, int width, int height)
{
    const int left = clamp_int(x, 0, area.width);
    const int top = clamp_int(y, 0, area.height);
    const int right = clamp_int(x + width, left, area.width);
    const int bottom = clamp_int(y + height, top, area.height);
    return (Area){area.canvas, area.x + left, area.y + top, right - left, bottom - top};
}

/* Gives NULL outside the area. */
static Cell *cell_at(Area area, int x, int y)
{
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return NULL;
    return &area.canvas->cells[(area.y + y) * area.canvas->width + area.x + x];
}

/* Writing over half of a wide character blanks its other half. */
void area_put(Area area, int x, int y, uint32_t code, Style style)
{
    Cell *cell = cell_at(area, x, y);
    if (!cell)
        return;
    if (cell->code == 0 && code != 0)
        cell[-1].code = ' ';
    if (area.x + x + 1 < area.canvas->width && cell[1].code == 0)
        cell[1].code = ' ';
    *cell = (Cell){.code = code, .style = style};
}

void area_put_coloured(Area area, int x, int y, uint32_t code, Colour fore, Colour back)
{
    Cell *cell = cell_at(area, x, y);
    area_put(area, x, y, code, CANVAS_PLAIN);
    if (cell) {
        cell->fore = fore;
        cell->back = back;
    }
}

void area_fill(Area area, uint32_t code, Style style)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            area_put(area, x, y, code, style);
}

void area_restyle(Area area, Style style)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            cell_at(area, x, y)->style = style;
}

void area_mark_picture(Area area)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            cell_at(area, x, y)->in_picture = 1;
}

void area_place_image(Area area, Image image, PixelProtocol protocol, bool is_moving)
{
    const Rectangle cells = {area.x, area.y, area.width, area.height};
    ARRAY_PUSH(area.canvas->images, (CanvasImage){cells, image, protocol, is_moving});
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            cell_at(area, x, y)->image = (uint32_t)area.canvas->images.count;
}

uint32_t area_glyph(Area area, uint32_t fancy, char plain)
{
    return area.canvas->unicode ? fancy : (uint32_t)plain;
}

void area_rule(Area area, int y)
{
    area_fill(area_part(area, 0, y, area.width, 1), area_glyph(area, HORIZONTAL_LINE, '-'),
              CANVAS_DIM);
}

void area_place_cursor(Area area, int x, int y)
{
    area.canvas->cursor_x = area.x + clamp_int(x, 0, area.width - 1);
    area.canvas->cursor_y = area.y + y;
}

/* Spells out what the terminal cannot print. The result is valid UTF-8, and the caller frees it. */
static Buffer printable(Area area, const char *text)
{
    Buffer escaped = {0};
    text_escape(&escaped, text, strlen(text));
    if (area.canvas->unicode)
        return escaped;
    Buffer ascii = {0};
    for (const char *at = buffer_text(&escaped), *end = at + escaped.length; at < end;) {
        const uint32_t code = utf8_decode(&at, end);
        if (code < 0x80)
            buffer_add_char(&ascii, (char)code);
        else
            buffer_printf(&ascii, "\\u%04x", code);
    }
    buffer_free(&escaped);
    return ascii;
}

/* A combining character after a wide one belongs in its first half. */
static void put_combining(Area area, int x, int y, uint32_t code)
{
    Cell *base = cell_at(area, x - 1, y);
    if (!base)
        return;
    if (base->code == 0)
        base--;
    base->combining = code;
}

/* A wide character of which only half would show is left out. */
static void put_wide(Area area, int x, int y, uint32_t code, Style style)
{
    if (x < 0 || x + 1 >= area.width)
        return;
    area_put(area, x, y, code, style);
    area_put(area, x + 1, y, 0, style);
}

static int put_printable(Area area, int x, int y, Style style, const char *at, const char *end)
{
    while (at < end) {
        const uint32_t code = utf8_decode(&at, end);
        const int width = text_char_width(code);
        if (width == 0)
            put_combining(area, x, y, code);
        else if (width == 1)
            area_put(area, x, y, code, style);
        else if (width == 2)
            put_wide(area, x, y, code, style);
        x += width;
    }
    return x;
}

int area_text(Area area, int x, int y, Style style, const char *text)
{
    Buffer shown = printable(area, text);
    x = put_printable(area, x, y, style, buffer_text(&shown), buffer_text(&shown) + shown.length);
    buffer_free(&shown);
    return x;
}

int area_printf(Area area, int x, int y, Style style, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    x = area_text(area, x, y, style, buffer_text(&text));
    buffer_free(&text);
    return x;
}

int area_text_width(Area area, const char *text)
{
    Buffer shown = printable(area, text);
    const int width = text_width(buffer_text(&shown));
    buffer_free(&shown);
    return width;
}

/* Steps over as many characters as fit in so many columns. */
static const char *skip_columns(const char *at, const char *end, int columns)
{
    while (at < end) {
        const char *next = at;
        columns -= text_char_width(utf8_decode(&next, end));
        if (columns < 0)
            break;
        at = next;
    }
    return at;
}

int area_text_fitted(Area area, int x, int y, int width, Style style, const char *text)
{
    Buffer shown = printable(area, text);
    const char *start = buffer_text(&shown);
    const char *end = start + shown.length;
    const int whole = text_width(start);
    const Area room = area_part(area, 0, 0, x + width, area.height);
    if (whole > width && width > 2) {
        const int head = (width - 1) / 3;
        const int tail = width - 1 - head;
        x = put_printable(room, x, y, style, start, skip_columns(start, end, head));
        area_put(room, x, y, area_glyph(area, ELLIPSIS, '~'), style);
        x++;
        start = skip_columns(start, end, whole - tail);
    }
    x = put_printable(room, x, y, style, start, end);
    buffer_free(&shown);
    return min_int(x, room.width);
}

/* Gives the last space at which the line fits, or cuts a word that is too long for any line. */
static const char *find_line_end(const char *start, const char *end, int width)
{
    const char *limit = skip_columns(start, end, width);
    if (limit == end)
        return end;
    for (const char *at = limit; at > start; at--)
        if (*at == ' ')
            return at;
    return limit;
}

/* Gives the start of the line after the one that ends at `cut`. */
static const char *skip_spaces(const char *cut)
{
    return cut + strspn(cut, " ");
}

void area_wrap(Area area, const char *text, int width, Strings *lines)
{
    Buffer shown = printable(area, text);
    const char *at = buffer_text(&shown);
    const char *end = at + shown.length;
    do {
        /* Two columns hold any character, so every line makes progress. */
        const char *cut = find_line_end(at, end, max_int(width, 2));
        strings_printf(lines, "%.*s", (int)(cut - at), at);
        at = skip_spaces(cut);
    } while (at < end);
    buffer_free(&shown);
}

static void put_sentence(Area area, int x, int y, Style style, const char *start, const char *end)
{
    const int width = area.width - x;
    if (skip_columns(start, end, width) == end) {
        put_printable(area, x, y, style, start, end);
        return;
    }
    /* Without Unicode the ellipsis is three dots. */
    const int ellipsis_width = area.canvas->unicode ? 1 : 3;
    x = put_printable(area, x, y, style, start, skip_columns(start, end, width - ellipsis_width));
    area_fill(area_part(area, x, y, ellipsis_width, 1), area_glyph(area, ELLIPSIS, '.'), style);
}

void area_sentence(Area area, int x, int y, Style style, const char *text)
{
    Buffer shown = printable(area, text);
    put_sentence(area, x, y, style, buffer_text(&shown), buffer_text(&shown) + shown.length);
    buffer_free(&shown);
}

int area_paragraph(Area area, Style style, const char *text)
{
    Buffer shown = printable(area, text);
    const char *at = buffer_text(&shown);
    const char *end = at + shown.length;
    int y = 0;
    for (; y < area.height && at < end; y++) {
        /* The last line is given all the rest, so that it is cut if that is too much. */
        const bool last_line = y == area.height - 1;
        const char *cut = last_line ? end : find_line_end(at, end, area.width);
        put_sentence(area, 0, y, style, at, cut);
        at = skip_spaces(cut);
    }
    buffer_free(&shown);
    return y;
}
