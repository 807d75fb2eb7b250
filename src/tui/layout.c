/* The measures of the screen that panes and overlays share, and ways to divide an area. */
#include "layout.h"

Area area_cut_top(Area *area, int lines)
{
    const Area cut = area_part(*area, 0, 0, area->width, lines);
    *area = area_part(*area, 0, lines, area->width, area->height - lines);
    return cut;
}

Area area_cut_bottom(Area *area, int lines)
{
    const Area cut = area_part(*area, 0, area->height - lines, area->width, lines);
    area->height -= cut.height;
    return cut;
}

Area area_cut_right(Area *area, int columns)
{
    const Area cut = area_part(*area, area->width - columns, 0, columns, area->height);
    area->width -= cut.width;
    return cut;
}

/* About a third of the screen, and a larger share of a wide one. A cell is twice as tall as it is
 * wide, so twice the height in columns is a square. */
int layout_preview_width(Area screen)
{
    enum { LEAST_SCREEN_WIDTH = 64, WIDE_SCREEN = 100 };
    if (screen.width < LEAST_SCREEN_WIDTH)
        return 0;
    const int share = screen.width * 7 / 20 + max_int(screen.width - WIDE_SCREEN, 0) / 8;
    return min_int(share, screen.height * 2);
}

Area layout_footer(Area screen)
{
    return area_cut_bottom(&screen, FOOTER_LINES);
}

static Area body_of(Area screen)
{
    area_cut_top(&screen, HEADER_LINES);
    area_cut_bottom(&screen, FOOTER_LINES);
    return screen;
}

Area layout_preview(Area screen)
{
    Area body = body_of(screen);
    return area_cut_right(&body, layout_preview_width(screen));
}

Area layout_beside_preview(Area screen)
{
    Area body = body_of(screen);
    area_cut_right(&body, layout_preview_width(screen));
    return body;
}
