/* Lines of text to scroll through. */
#ifndef KEYBONE_TUI_PAGER_H
#define KEYBONE_TUI_PAGER_H

#include "../editor.h"

/* The title and the lines are copied. A line that starts with '#' is a heading. In a line such as
 * "HEAD\tTEXT", the text is wrapped so that all of it lines up after the head. */
void pager_open(Editor *editor, const char *title, const Strings *lines);

#endif
