/* Draws a function as a line, one sample for each column of dots.
 *
 * A cell is divided into levels, which are counted from the top of the area. A braille character
 * has four levels and two columns of dots. In ASCII a cell has one column and three levels: ' - _
 */
#include "plot.h"

#include "keybone/base/braille.h"

#include <math.h>

enum { ASCII_LEVELS = 3 };

/* Samples the function at `step` of so many equal steps. */
static double sample(const Plot *plot, int step, int steps)
{
    return plot->at(plot->context, (double)step / max_int(steps, 1));
}

void plot_measure(Plot *plot, int columns)
{
    const int steps = columns * BRAILLE_ACROSS;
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
    const int levels = area.canvas->unicode ? BRAILLE_DOWN : ASCII_LEVELS;
    return level_of(plot, value, area.height * levels) / levels;
}

/* The dots that the cell has already are kept. */
static void add_dot(Area area, int x, int level, Style style)
{
    const int column = x / BRAILLE_ACROSS;
    const int row = level / BRAILLE_DOWN;
    uint32_t code = area.canvas->cells[(area.y + row) * area.canvas->width + area.x + column].code;
    const bool is_braille = code >= BRAILLE_BLANK && code <= BRAILLE_FULL;
    if (!is_braille)
        code = BRAILLE_BLANK;
    area_put(area, column, row, code | braille_dot(x % BRAILLE_ACROSS, level % BRAILLE_DOWN),
             style);
}

/* A steep stretch is joined up with the dots between its two levels. */
static void draw_braille(Area area, const Plot *plot, Style style)
{
    const int columns = area.width * BRAILLE_ACROSS;
    int previous = 0;
    for (int x = 0; x < columns; x++) {
        const int level = level_of(plot, sample(plot, x, columns - 1), area.height * BRAILLE_DOWN);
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

void plot_draw_line(Area area, const Plot *plot, PlotPoint from, PlotPoint to, Style style)
{
    /* There is a step for every dot, unless the line runs far out of the area. */
    const int steps = 2 * (area.width * BRAILLE_ACROSS + area.height * BRAILLE_DOWN);
    for (int step = 0; area.width > 0 && area.height > 0 && step <= steps; step++) {
        const double share = (double)step / steps;
        const double u = from.u + (to.u - from.u) * share;
        const double value = from.value + (to.value - from.value) * share;
        if (!(u >= 0 && u <= 1))
            continue;
        if (area.canvas->unicode)
            add_dot(area, (int)lround(u * (area.width * BRAILLE_ACROSS - 1)),
                    level_of(plot, value, area.height * BRAILLE_DOWN), style);
        else
            area_put(area, (int)lround(u * (area.width - 1)), plot_row(area, plot, value), '.',
                     style);
    }
}
