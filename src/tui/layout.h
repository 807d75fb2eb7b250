/* The measures of the screen that panes and overlays share, and ways to divide an area. */
#ifndef KEYBONE_TUI_LAYOUT_H
#define KEYBONE_TUI_LAYOUT_H

#include "editor.h"

enum { HEADER_LINES = 1, FOOTER_LINES = 2 };

/* Each shrinks the area by so many lines or columns on one side, and gives the part cut off. */
Area area_cut_top(Area *area, int lines);
Area area_cut_bottom(Area *area, int lines);
Area area_cut_right(Area *area, int columns);

/* For overlays: the footer, and the two parts of what lies between it and the header. */
Area layout_footer(Area screen);
Area layout_preview(const Editor *editor, Area screen);
Area layout_beside_preview(const Editor *editor, Area screen);

#endif
