/* Draws one frame of the editor. */
#ifndef KEYBONE_TUI_SCREEN_H
#define KEYBONE_TUI_SCREEN_H

#include "editor.h"

bool screen_is_too_small(int width, int height);
void screen_draw(Editor *editor, Area screen);

#endif
