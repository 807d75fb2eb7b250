/* Lines of text to scroll through. */
#ifndef KEYBONE_TUI_PAGER_H
#define KEYBONE_TUI_PAGER_H

#include "../editor.h"

/* The title and the lines are copied. */
void pager_open(Editor *editor, const char *title, const Strings *lines);

/* The pager's keys, for another overlay that has a title, a page of text and a bottom line. `top`
 * is the first line in view. It may go past the end, so drawing must bring it back. */
void pager_scroll(int *top, KeyPress press);
bool pager_is_closed_by(KeyPress press);

#endif
