/* The measures of the screen that panes and overlays share, and ways to divide an area. */
#include "layout.h"

#include "panes/divider.h"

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

Area layout_preview(const Editor *editor, Area screen)
{
    Area body = body_of(screen);
    return area_cut_right(&body, divider_preview_width(editor, screen));
}

Area layout_beside_preview(const Editor *editor, Area screen)
{
    Area body = body_of(screen);
    area_cut_right(&body, divider_preview_width(editor, screen));
    return body;
}
