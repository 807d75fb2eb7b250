/* Draws a function as a line, one sample for each column of dots.
 *
 * A cell is divided into levels, which are counted from the top of the area. A braille character
 * has four levels and two columns of dots. In ASCII a cell has one column and three levels: ' - _
 */
#include "plot.h"

#include <math.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, ASCII_LEVELS = 3 };
/* The low byte of a braille character has one bit for each dot. */
enum { EMPTY_BRAILLE = 0x2800, ALL_DOTS = 0xFF };

/* Samples the function at `step` of so many equal steps. */
static double sample(const Plot *plot, int step, int steps)
{
    return plot->at(plot->context, (double)step / max_int(steps, 1));
}

void plot_measure(Plot *plot, int columns)
{
    const int steps = columns * DOTS_ACROSS;
    for (int i = 0; i <= steps; i++) {
        const double value = sample(plot, i, steps);
        plot->low = fmin(plot->low, value);
        plot->high = fmax(plot->high, value);
    }
}

/* A function that never changes is drawn in the middle. */
static int level_of(const Plot *plot, double value, int levels)
{
    const double range = plot->high - plot->low;
    const double share = range > 1e-9 ? (plot->high - value) / range : 0.5;
    return (int)lround(fmin(fmax(share, 0), 1) * (levels - 1));
}

int plot_row(Area area, const Plot *plot, double value)
{
    const int levels = area.canvas->unicode ? DOTS_DOWN : ASCII_LEVELS;
    return level_of(plot, value, area.height * levels) / levels;
}

/* The dots that the cell has already are kept. */
static void add_dot(Area area, int x, int level, Style style)
{
    static const uint32_t bits[DOTS_ACROSS][DOTS_DOWN] = {{0x01, 0x02, 0x04, 0x40},
                                                          {0x08, 0x10, 0x20, 0x80}};
    const int column = x / DOTS_ACROSS;
    const int row = level / DOTS_DOWN;
    uint32_t code = area.canvas->cells[(area.y + row) * area.canvas->width + area.x + column].code;
    const bool is_braille = code >= EMPTY_BRAILLE && code <= EMPTY_BRAILLE + ALL_DOTS;
    if (!is_braille)
        code = EMPTY_BRAILLE;
    area_put(area, column, row, code | bits[x % DOTS_ACROSS][level % DOTS_DOWN], style);
}

/* A steep stretch is joined up with the dots between its two levels. */
static void draw_braille(Area area, const Plot *plot, Style style)
{
    const int columns = area.width * DOTS_ACROSS;
    int previous = 0;
    for (int x = 0; x < columns; x++) {
        const int level = level_of(plot, sample(plot, x, columns - 1), area.height * DOTS_DOWN);
        if (x > 0)
            for (int y = min_int(level, previous) + 1; y < max_int(level, previous); y++)
                add_dot(area, x, y, style);
        add_dot(area, x, level, style);
        previous = level;
    }
}

/* A steep stretch is joined up with bars on the rows between its two ends. */
static void draw_ascii(Area area, const Plot *plot, Style style)
{
    static const uint32_t marks[ASCII_LEVELS] = {'\'', '-', '_'};
    int previous_row = 0;
    for (int x = 0; x < area.width; x++) {
        const double value = sample(plot, x, area.width - 1);
        const int level = level_of(plot, value, area.height * ASCII_LEVELS);
        const int row = level / ASCII_LEVELS;
        if (x > 0)
            for (int y = min_int(row, previous_row) + 1; y < max_int(row, previous_row); y++)
                area_put(area, x, y, '|', style);
        area_put(area, x, row, marks[level % ASCII_LEVELS], style);
        previous_row = row;
    }
}

void plot_draw(Area area, const Plot *plot, Style style)
{
    if (area.height <= 0)
        return;
    if (area.canvas->unicode)
        draw_braille(area, plot, style);
    else
        draw_ascii(area, plot, style);
}
