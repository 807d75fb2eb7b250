/* A list in which a command is found by a few letters. */
#ifndef KEYBONE_TUI_PALETTE_H
#define KEYBONE_TUI_PALETTE_H

#include "../editor.h"

void palette_open(Editor *editor);

#endif
