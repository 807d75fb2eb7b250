/* Writes a constant channel's value on its track. Only dopesheet_row.c uses it. */
#ifndef KEYBONE_TUI_DOPESHEET_VALUE_H
#define KEYBONE_TUI_DOPESHEET_VALUE_H

#include "../rows.h"

/* Draws the numbers and Molang of a channel without times, from the left of a one-line area. Gives
 * the next column. */
int dopesheet_draw_value(Editor *editor, Area area, const Row *row, const Channel *channel);

#endif
