#include "plot.h"

#include <math.h>

enum { BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4, ASCII_LEVELS = 3 };

void plot_measure(Plot *plot, int columns)
{
    for (int i = 0; i <= columns * DOTS_ACROSS; i++) {
        const double value = plot->at(plot->context, (double)i / max_int(columns * DOTS_ACROSS, 1));
        plot->low = fmin(plot->low, value);
        plot->high = fmax(plot->high, value);
    }
}

/* From 0 at the top; a level line lies in the middle. */
static int level_of(const Plot *plot, double value, int levels)
{
    const double share =
        plot->high - plot->low > 1e-9 ? (plot->high - value) / (plot->high - plot->low) : 0.5;
    return (int)lround(fmin(fmax(share, 0), 1) * (levels - 1));
}

int plot_row(Area area, const Plot *plot, double value)
{
    const int levels = area.canvas->unicode && !plot->coarse ? DOTS_DOWN : ASCII_LEVELS;
    return level_of(plot, value, area.height * levels) / levels;
}

static void add_dot(Area area, int x, int y, Style style)
{
    static const uint32_t bits[DOTS_ACROSS][DOTS_DOWN] = {{0x01, 0x02, 0x04, 0x40},
                                                          {0x08, 0x10, 0x20, 0x80}};
    const uint32_t old =
        area.canvas->cells[(area.y + y / DOTS_DOWN) * area.canvas->width + area.x + x / DOTS_ACROSS]
            .code;
    area_put(area, x / DOTS_ACROSS, y / DOTS_DOWN,
             ((old & ~0xFFU) == BRAILLE ? old : BRAILLE) | bits[x % DOTS_ACROSS][y % DOTS_DOWN],
             style);
}

void plot_draw(Area area, const Plot *plot, Style style)
{
    const bool dots = area.canvas->unicode && !plot->coarse;
    const int columns = area.width * (dots ? DOTS_ACROSS : 1);
    const int levels = dots ? DOTS_DOWN : ASCII_LEVELS;
    for (int x = 0, previous = 0; x < columns && area.height > 0; x++) {
        const int level =
            level_of(plot, plot->at(plot->context, (double)x / max_int(columns - 1, 1)),
                     area.height * levels);
        /* A steep stretch is joined up. */
        for (int y = min_int(level, previous) + 1; x > 0 && y < max_int(level, previous); y++) {
            if (dots)
                add_dot(area, x, y, style);
            else if (y / levels != level / levels && y / levels != previous / levels)
                area_put(area, x, y / levels, '|', style);
        }
        if (dots)
            add_dot(area, x, level, style);
        else
            area_put(area, x, level / levels, (uint32_t) "'-_"[level % levels], style);
        previous = level;
    }
}
