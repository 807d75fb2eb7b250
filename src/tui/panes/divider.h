/* The line between the preview and the panes to its left, which the user can move. */
#ifndef KEYBONE_TUI_DIVIDER_H
#define KEYBONE_TUI_DIVIDER_H

#include "../editor.h"

/* The columns that the preview takes of the screen, with the divider. Gives 0 if the screen is too
 * narrow for a preview. */
int divider_preview_width(const Editor *editor, Area screen);
/* Gives the preview a share of the screen's width, from 0 to 1. A share of 0 means the default. */
void divider_set_share(Editor *editor, double share);
/* Widens the preview by so many columns, or narrows it if that is negative. Gives false if the
 * divider cannot go that way. */
bool divider_move(Editor *editor, Area screen, int columns);

#endif
