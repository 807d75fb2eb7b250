/* Lines of text to scroll through. */
#ifndef KEYBONE_TUI_PAGER_H
#define KEYBONE_TUI_PAGER_H

#include "../editor.h"

/* The title and the lines are copied. */
void pager_open(Editor *editor, const char *title, const Strings *lines);

#endif
