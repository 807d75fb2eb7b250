/* Shows an expression's value, or what is wrong with it, while it is being typed. */
#ifndef KEYBONE_TUI_MOLANG_LINE_H
#define KEYBONE_TUI_MOLANG_LINE_H

#include "../editor.h"
#include "line_edit.h"

/* Draws on the footer's upper line. The text being typed starts at column x of the lower one. Gives
 * false, and draws nothing, if the text is empty or a plain number. */
bool molang_line_draw(Editor *editor, const LineEdit *line, Area footer, int x);

#endif
